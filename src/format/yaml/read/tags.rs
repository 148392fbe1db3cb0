//! The value of a scalar, given its style and its tag, and the JSON name of a key.

use std::borrow::Cow;

use granit_parser::Tag;

use super::tree::Value;
use crate::format::syntax::base64::decode_base64;
use crate::yaml::scalar::{self, Meaning};
use crate::yaml::timestamp::is_timestamp;

/// The name of a tag in YAML's own namespace: `int` for `!!int`.
pub(super) fn standard_name(tag: &Tag) -> Option<Cow<'_, str>> {
    tag.suffix_in_namespace("tag:yaml.org,2002:")
}

pub(super) fn plain(text: Cow<'_, str>) -> Value<'_> {
    match scalar::resolve(&text) {
        Meaning::Null => Value::Null,
        Meaning::Bool(value) => Value::Bool(value),
        Meaning::Int(value) => Value::Int(value),
        Meaning::Float(value) => Value::Float(value),
        Meaning::Text => Value::String(text),
    }
}

/// Whether the standard tag `name` has a meaning on a scalar.
pub(super) fn is_for_scalars(name: &str) -> bool {
    matches!(name, "str" | "null" | "bool" | "int" | "float" | "timestamp" | "binary" | "merge")
}

/// The value of `text` under a standard tag, or what is wrong with it.
pub(super) fn tagged<'a>(name: &str, text: Cow<'a, str>) -> Result<Value<'a>, &'static str> {
    match name {
        "str" | "merge" => Ok(Value::String(text)),
        "timestamp" if is_timestamp(&text) => Ok(Value::String(text)),
        "binary" => binary(&text),
        _ => match (name, plain(text)) {
            ("float", Value::Int(value)) => Ok(Value::Float(value as f64)),
            ("null", value @ Value::Null)
            | ("bool", value @ Value::Bool(_))
            | ("int", value @ Value::Int(_))
            | ("float", value @ Value::Float(_)) => Ok(value),
            _ => Err("the value is not of the type that its tag names"),
        },
    }
}

fn binary(text: &str) -> Result<Value<'static>, &'static str> {
    let bytes = decode_base64(text).map_err(|_| "a !!binary value is not valid base64")?;
    match String::from_utf8(bytes.into()) {
        Ok(text) => Ok(Value::String(text.into())),
        Err(_) => {
            Err("a !!binary value is not UTF-8 text, and JSON cannot hold it; remove the tag to keep it as base64")
        }
    }
}

/// Whether `float` loses digits as a key, which Go prints as an `f32`.
pub(super) fn is_narrowed_as_key(float: f64) -> bool {
    float.is_finite() && scalar::spell_float(float as f32).parse() != Ok(float)
}

/// The string that a key becomes in JSON, or why it cannot.
pub(super) fn key_name(value: Value<'_>) -> Result<Cow<'_, str>, &'static str> {
    Ok(match value {
        Value::String(text) => text,
        Value::Bool(value) => value.to_string().into(),
        Value::Int(value) => value.to_string().into(),
        // Go narrows a float that is a key.
        Value::Float(value) => scalar::spell_float(value as f32).into(),
        Value::Null => return Err("a key is missing or null; quote it if it is a word"),
        Value::Sequence(_) | Value::Mapping(_) => {
            return Err("a key is a list or a mapping; quote it if it is text");
        }
    })
}
