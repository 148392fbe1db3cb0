//! Keeps a conversion from filling in the optional fields that an object lacks.
//!
//! A Rust type writes a zero for an absent field that is no `Option`. A server that converts an object
//! to see what an apply has removed would take that zero for a field that is still wanted, and would
//! keep the field's old value.

use crate::reflect::{Field, ScalarShape, Shape};
use crate::{Map, Value};

/// Removes from `converted` the optional zeros whose namesakes `original` could have and does not.
/// `shapes` are the types of the two.
pub(super) fn keep_absent(original: &Value, converted: &mut Value, shapes: [Shape; 2]) {
    let Value::Map(entries) = converted else { return };
    // Every object has these two, and a server expects nothing of them.
    let is_kept = |name: &str| name == "metadata" || name == "status";
    members(original, entries, shapes, &is_kept);
}

fn within(original: &Value, converted: &mut Value, [from, to]: [Shape; 2]) {
    match (converted, from.required(), to.required()) {
        (Value::Map(entries), Shape::Map(from), Shape::Map(to)) => {
            for (key, value) in entries {
                within(&original[key.as_str()], value, [from(), to()]);
            }
        }
        (Value::Map(entries), ..) => members(original, entries, [from, to], &|_| false),
        (Value::List(items), Shape::List(from), Shape::List(to))
            if original.as_list().is_some_and(|originals| originals.len() == items.len()) =>
        {
            for (at, item) in items.iter_mut().enumerate() {
                within(&original[at], item, [from(), to()]);
            }
        }
        _ => {}
    }
}

fn members(original: &Value, entries: &mut Map<Value>, [from, to]: [Shape; 2], is_kept: &dyn Fn(&str) -> bool) {
    let key = discriminator(to).and_then(|key| entries.get(key)).cloned().unwrap_or_default();
    let original_key = discriminator(from).map_or(&Value::Null, |key| &original[key]);
    entries.retain(|name, value| {
        let (Some(old), Some(new)) = (field(from, original_key, name), field(to, &key, name)) else { return true };
        let before = &original[name.as_str()];
        let is_variant = matches!(to.required(), Shape::Enum(shape) if shape.discriminator.is_none());
        // A `Some` is there because the conversion wants it.
        let is_filler = !is_variant && !new.is_required() && !matches!((new.shape)().unwrapped(), Shape::Option(_));
        if before.is_null() && is_filler && !is_kept(name) && is_zero(value, (new.shape)()) {
            return false;
        }
        within(before, value, [(old.shape)(), (new.shape)()]);
        true
    });
}

fn discriminator(shape: Shape) -> Option<&'static str> {
    match shape.required() {
        Shape::Enum(shape) => shape.discriminator,
        _ => None,
    }
}

/// The member `name` of a struct or an enum. `variant` is the value of its discriminator, if it has one.
fn field(holder: Shape, variant: &Value, name: &str) -> Option<&'static Field> {
    match holder.required() {
        Shape::Struct(shape) => shape.member(name),
        Shape::Enum(shape) => match shape.variants.iter().find(|it| variant.as_str() == Some(it.name)) {
            Some(variant) => variant.inlined()?.member(name),
            None => shape.member(name),
        },
        _ => None,
    }
}

fn is_zero(value: &Value, shape: Shape) -> bool {
    match (value, shape.unwrapped()) {
        (Value::Null, _) => true,
        (_, Shape::Option(_) | Shape::Value | Shape::Raw | Shape::SerdeOnly(_)) => false,
        (Value::Str(text), Shape::Scalar(ScalarShape::Quantity)) => text == "0",
        (Value::Str(text), Shape::Scalar(ScalarShape::Duration)) => text == "0s",
        (Value::Str(text), _) => text.is_empty(),
        (Value::Bool(flag), _) => !flag,
        (Value::Int(_) | Value::Float(_), _) => value.as_f64() == Some(0.0),
        (Value::List(items), _) => items.is_empty(),
        (Value::Map(entries), Shape::Struct(shape)) => {
            entries.iter().all(|(name, value)| shape.member(name).is_some_and(|it| is_zero(value, (it.shape)())))
        }
        (Value::Map(entries), _) => entries.is_empty(),
    }
}
