//! `Debug` for objects, which leaves out empty fields and hides secrets.
//!
//! It is written once over shapes, so a type's `Debug` is one call.

mod redact;

use std::fmt::{self, Debug, Formatter};

use redact::REDACTED;

use crate::format::model;
use crate::reflect::{Atom, Class, Field, Fields, Raw, Ref, SerdeOnly, StructShape};
use crate::{Bytes, Error, Map, Reflect, Value, cbor};

/// The `Debug` of a type with `#[api(debug)]`.
pub fn debug(value: Ref<'_>, f: &mut Formatter<'_>) -> fmt::Result {
    Typed(value).fmt(f)
}

/// Prints an untyped object, or a patch for one, without its secrets.
pub(crate) fn document(mut value: Value) -> impl Debug {
    redact::document(&mut value);
    Untyped(value)
}

/// Prints another crate's object by its `own` impl, unless it holds a secret.
///
/// That impl cannot be made to skip a field. Nor can the JSON be printed in its place, since the
/// impl may hide something that we know nothing of. So an object with a secret shows only its head.
pub(crate) fn foreign(object: Ref<'_>, own: &dyn Debug, f: &mut Formatter<'_>) -> fmt::Result {
    let mut content = match object {
        Ref::SerdeOnly(object) => content_of(object),
        _ => None,
    };
    if content.as_mut().is_some_and(|content| !redact::document(content)) {
        return f.debug_tuple("Foreign").field(own).finish();
    }
    let content = content.unwrap_or_default();
    let mut out = f.debug_struct("Foreign");
    for name in ["apiVersion", "kind", "metadata"] {
        if !content[name].is_null() {
            out.field(name, &Untyped(&content[name]));
        }
    }
    out.finish_non_exhaustive()
}

fn content_of(value: &dyn SerdeOnly) -> Option<Value> {
    let content: serde_json::Value = serde_json::from_str(&value.to_json().ok()?).ok()?;
    Some(content.into())
}

/// A value of any reflected type.
struct Typed<'a>(Ref<'a>);

impl Debug for Typed<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Ref::Null | Ref::Unknown(_) => f.write_str("None"),
            Ref::Bool(flag) => flag.fmt(f),
            Ref::Int(number) => number.fmt(f),
            Ref::Uint(number) => number.fmt(f),
            Ref::Float32(number) => number.fmt(f),
            Ref::Float64(number) => number.fmt(f),
            Ref::Str(text) => text.fmt(f),
            Ref::Bytes(bytes) => Bytes::copy_from_slice(bytes).fmt(f),
            Ref::List(list) => f.debug_list().entries((0..list.count()).map(|index| Typed(list.item(index)))).finish(),
            Ref::Map(_) => match untyped_members(self.0) {
                Some(members) => part(members.into()).fmt(f),
                None => entries(self.0, |_, _| false, f),
            },
            Ref::Struct(shape, fields) => {
                let mut out = f.debug_struct(shape.name);
                add_fields(shape, fields, &mut out);
                out.finish()
            }
            Ref::Enum(shape, variants) => match variants.variant() {
                // A variant with named fields has a shape that bears its name.
                (_, payload @ Ref::Struct(fields, _)) if fields.is(StructShape::VARIANT) => Typed(payload).fmt(f),
                (index, payload) => f.debug_tuple(shape.variants[index].name).field(&Typed(payload)).finish(),
            },
            Ref::Scalar(scalar) => match scalar.to_atom(&mut String::new()) {
                Atom::Null => f.write_str("None"),
                Atom::Int(number) => number.fmt(f),
                Atom::Number(text) => f.write_str(text),
                Atom::Str(text) => text.fmt(f),
            },
            Ref::Raw(raw) => fragment(raw, f),
            Ref::Value(value) => part(value.clone()).fmt(f),
            Ref::SerdeOnly(value) => match content_of(value) {
                Some(content) => part(content).fmt(f),
                None => f.write_str(".."),
            },
        }
    }
}

/// Adds the fields that are not empty, under their names in JSON.
fn add_fields(shape: &StructShape, fields: &dyn Fields, out: &mut fmt::DebugStruct<'_, '_>) {
    for (field, value) in filled_fields(shape, fields) {
        match value {
            _ if field.is(Field::SENSITIVE) => out.field(field.name, &fmt::from_fn(|f| entries(value, |_, _| true, f))),
            Ref::Struct(shape, fields) if field.is(Field::INLINE) => {
                add_fields(shape, fields, out);
                continue;
            }
            Ref::Map(_) if field.name == "annotations" => {
                out.field(field.name, &fmt::from_fn(|f| entries(value, is_hidden_annotation, f)))
            }
            _ => out.field(field.name, &Typed(value)),
        };
    }
    let Some(unknown) = fields.unknown() else { return };
    // An unknown field beside a sensitive one may be a misspelling of it.
    let is_sensitive = shape.fields.iter().any(|field| field.is(Field::SENSITIVE));
    if !unknown.named.is_empty() {
        if shape.identity.is_some() && !is_sensitive {
            // A Secret that is read as another kind, such as `PartialObjectMetadata`, has its data here.
            out.field("unknown", &document(unknown.named.clone().into()));
        } else {
            out.field("unknown", &fmt::from_fn(|f| entries(unknown.named.view(), |_, _| is_sensitive, f)));
        }
    }
    if !unknown.records.is_empty() {
        out.field("unknownProtobuf", &format_args!("<{} bytes>", unknown.records.len()));
    }
}

fn filled_fields<'a>(shape: &StructShape, fields: &'a dyn Fields) -> impl Iterator<Item = (&'static Field, Ref<'a>)> {
    let present = fields.presence();
    shape.fields.iter().enumerate().filter_map(move |(index, field)| {
        let value = fields.field(index);
        // An option that is set means something even if its content is empty, as `emptyDir: {}` does.
        let is_filled = present >> index & 1 == 1 && (field.class == Class::Option || !is_empty(value));
        is_filled.then_some((field, value))
    })
}

/// Whether a value of a type that always counts as present has nothing to show.
fn is_empty(value: Ref<'_>) -> bool {
    match value {
        Ref::Scalar(scalar) => scalar.is_zero(),
        Ref::Raw(raw) => raw.bytes().is_empty(),
        Ref::Value(value) => value.is_null(),
        Ref::SerdeOnly(value) => value.to_json().is_ok_and(|json| matches!(&*json, "null" | "\"\"" | "[]" | "{}")),
        Ref::Struct(shape, fields) => {
            let has_unknown = matches!(fields.field(StructShape::UNKNOWN), Ref::Unknown(it) if !it.is_empty());
            !has_unknown && filled_fields(shape, fields).next().is_none()
        }
        _ => false,
    }
}

/// The members of a map of untyped values, such as an `Unstructured`. Only together do they show a Secret.
fn untyped_members(map: Ref<'_>) -> Option<Map<Value>> {
    let Ref::Map(map) = map else { return None };
    let mut members = Map::new();
    let visited = map.each(&mut |key, value| {
        if let Ref::Value(value) = value {
            members.insert(key, value.clone());
        }
        Ok(())
    });
    (visited.is_ok() && !members.is_empty()).then_some(members)
}

fn is_hidden_annotation(key: &str, value: Ref<'_>) -> bool {
    redact::hides_annotation(key, &value.to_text().unwrap_or_default())
}

/// Prints the keys of a map, and the values that are not hidden. What is no map is hidden whole.
fn entries(map: Ref<'_>, is_hidden: impl Fn(&str, Ref<'_>) -> bool, f: &mut Formatter<'_>) -> fmt::Result {
    let Ref::Map(map) = map else { return f.write_str(REDACTED) };
    let mut out = f.debug_map();
    let visited = map.each(&mut |key, value| {
        if is_hidden(key, value) {
            out.entry(&key, &format_args!("{REDACTED}"));
        } else {
            out.entry(&key, &Typed(value));
        }
        Ok(())
    });
    visited.map_err(|_: Error| fmt::Error)?;
    out.finish()
}

/// Prints a raw fragment as JSON on one line. Bytes that we cannot search for secrets are only counted.
fn fragment(raw: &Raw, f: &mut Formatter<'_>) -> fmt::Result {
    match redacted_json(raw) {
        Ok(text) => f.write_str(&text),
        Err(_) => write!(f, "<{} bytes>", raw.bytes().len()),
    }
}

fn redacted_json(raw: &Raw) -> crate::Result<String> {
    let mut text = raw.bytes().clone();
    if text.starts_with(cbor::MAGIC) {
        text = cbor::fragment_to_json(&text, raw.max_depth())?.bytes().clone();
    }
    let mut value = model::parse_fragment(&text, raw.max_depth())?;
    redact::document(&mut value);
    // serde_json does not escape the brackets of the marker, as our writer would.
    Ok(serde_json::Value::from(value).to_string())
}

/// Prints an untyped field of a typed object, without the secrets of any objects in it.
fn part(mut value: Value) -> impl Debug {
    redact::part(&mut value);
    Untyped(value)
}

/// A value whose secrets have been replaced.
struct Untyped<V>(V);

impl<V: std::borrow::Borrow<Value>> Debug for Untyped<V> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0.borrow() {
            Value::Null => f.write_str("null"),
            Value::Bool(flag) => flag.fmt(f),
            Value::Int(number) => number.fmt(f),
            Value::Float(number) => number.fmt(f),
            Value::Str(text) if text == REDACTED => f.write_str(REDACTED),
            Value::Str(text) => text.fmt(f),
            Value::List(items) => f.debug_list().entries(items.iter().map(Untyped)).finish(),
            Value::Map(map) => f.debug_map().entries(map.iter().map(|(key, value)| (key, Untyped(value)))).finish(),
        }
    }
}
