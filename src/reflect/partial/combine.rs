//! Making one object of the results for several readings.

use crate::reflect::{EnumShape, Shape};
use crate::{Map, Value};

/// Adds what only `other` has, and tells whether the two also disagree somewhere.
///
/// Where they disagree, `object` keeps its value. A discriminator becomes `null` instead, because the server
/// would conclude from either name that this variant is still wanted.
pub(super) fn add_rival(object: &mut Value, other: Value, shape: Shape) -> bool {
    let mut disagree = false;
    match (object, other) {
        (Value::Map(entries), Value::Map(others)) => {
            let discriminator = enum_of(shape).and_then(|shape| shape.discriminator);
            for (name, other) in others {
                match entries.get_mut(&name) {
                    Some(value) if discriminator == Some(name.as_str()) && *value != other => {
                        *value = Value::Null;
                        disagree = true;
                    }
                    Some(value) => disagree |= add_rival(value, other, member_shape(shape, &name)),
                    None => {
                        entries.insert(name, other);
                    }
                }
            }
        }
        (Value::List(items), Value::List(others)) if items.len() == others.len() => {
            for (item, other) in items.iter_mut().zip(others) {
                disagree |= add_rival(item, other, item_shape(shape));
            }
        }
        (_, Value::Null) => {}
        (object @ Value::Null, other) => *object = other,
        (object, other) => disagree = *object != other,
    }
    disagree
}

/// Adds what only `other` has.
pub(super) fn add_missing(object: &mut Value, other: Value) {
    match (object, other) {
        (Value::Map(entries), Value::Map(others)) => {
            for (name, other) in others {
                add_missing(entries.get_or_insert_with(&name, Value::default), other);
            }
        }
        (Value::List(items), Value::List(others)) if items.len() == others.len() => {
            for (item, other) in items.iter_mut().zip(others) {
                add_missing(item, other);
            }
        }
        (object @ Value::Null, other) => *object = other,
        _ => {}
    }
}

/// Removes from `object` each enum whose variant differs between the results of two guesses, and
/// tells whether `object` itself is one. With `keeps_outline` such an enum is not removed, and keeps the
/// members on which the guesses agree.
pub(super) fn forget_guesses(object: &mut Value, [a, b]: [&Value; 2], shape: Shape, keeps_outline: bool) -> bool {
    if a == b {
        return false;
    }
    match object {
        Value::Map(entries) if enum_of(shape).is_some_and(|shape| !is_same_variant(shape, a, b)) => {
            entries.retain(|name, value| keeps_outline && a[name.as_str()] == *value && b[name.as_str()] == *value);
            return !keeps_outline;
        }
        Value::Map(entries) => entries.retain(|name, value| {
            let guesses = [&a[name.as_str()], &b[name.as_str()]];
            !forget_guesses(value, guesses, member_shape(shape, name), keeps_outline)
        }),
        Value::List(items) => {
            for (at, item) in items.iter_mut().enumerate() {
                forget_guesses(item, [&a[at], &b[at]], item_shape(shape), keeps_outline);
            }
        }
        _ => {}
    }
    false
}

fn is_same_variant(shape: &EnumShape, a: &Value, b: &Value) -> bool {
    match shape.discriminator {
        Some(key) => a[key] == b[key],
        None => a.as_map().into_iter().flat_map(Map::keys).eq(b.as_map().into_iter().flat_map(Map::keys)),
    }
}

fn enum_of(shape: Shape) -> Option<&'static EnumShape> {
    match shape.required() {
        Shape::Enum(shape) if !shape.plain => Some(shape),
        _ => None,
    }
}

fn member_shape(parent: Shape, name: &str) -> Shape {
    let field = match parent.required() {
        Shape::Struct(shape) => shape.member(name),
        Shape::Enum(shape) => shape.member(name),
        Shape::Map(values) => return values(),
        _ => None,
    };
    field.map_or(Shape::Value, |field| (field.shape)())
}

fn item_shape(list: Shape) -> Shape {
    match list.required() {
        Shape::List(items) => items(),
        _ => Shape::Value,
    }
}
