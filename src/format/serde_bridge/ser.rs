//! Serializing a reflected value with serde, as our JSON would show it.
//!
//! Unknown fields that came from protobuf have no names, and are left out where an encoder would
//! refuse them. Objects are printed and logged through serde, and `serde_json::json!` panics on an
//! error, so failing would break a program on the day that its server gains a field.

use serde_core::ser::{Error as _, SerializeMap};
use serde_core::{Serialize, Serializer};

use super::fragment;
use crate::base::identity::TypeMeta;
use crate::format::model::{Members, UnknownPolicy, alternative, encode_base64, to_value};
use crate::json::number::not_finite;
use crate::reflect::{Atom, Field, Fields, Mapping, Ref, StructShape};
use crate::{Error, Reflect, Value, cbor};

/// A kind gets its `kind` and `apiVersion`, without which kube-rs could not send it.
pub fn serialize<S: Serializer>(value: Ref<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    match value {
        Ref::Struct(shape @ StructShape { identity: Some(identity), .. }, fields) => {
            serializer.collect_map(entries(shape, fields, Some(&TypeMeta::from(&identity().gvk))))
        }
        _ => Nested(value).serialize(serializer),
    }
}

/// A value below the root. A kind there gets no `apiVersion` and `kind`, unless it was read with them.
struct Nested<'a>(Ref<'a>);

impl Serialize for Nested<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Ref::Null | Ref::Unknown(_) | Ref::Value(Value::Null) => serializer.serialize_unit(),
            Ref::Bool(flag) | Ref::Value(&Value::Bool(flag)) => serializer.serialize_bool(flag),
            Ref::Int(number) | Ref::Value(&Value::Int(number)) => serializer.serialize_i64(number),
            Ref::Uint(number) => serializer.serialize_u64(number),
            // serde_json would write `null`, which unsets the field.
            Ref::Float32(number) if !number.is_finite() => Err(S::Error::custom(not_finite())),
            Ref::Float64(number) | Ref::Value(&Value::Float(number)) if !number.is_finite() => {
                Err(S::Error::custom(not_finite()))
            }
            Ref::Float32(number) => serializer.serialize_f32(number),
            Ref::Float64(number) | Ref::Value(&Value::Float(number)) => serializer.serialize_f64(number),
            Ref::Str(text) => serializer.serialize_str(text),
            Ref::Bytes(bytes) => serializer.serialize_str(&encode_base64(bytes)),
            Ref::List(list) => serializer.collect_seq((0..list.count()).map(|index| Nested(list.item(index)))),
            Ref::Map(map) => serialize_map(map, serializer),
            Ref::Struct(shape, fields) if shape.is(StructShape::UNION) => {
                Nested(alternative(fields)).serialize(serializer)
            }
            Ref::Struct(shape, fields) => serializer.collect_map(entries(shape, fields, None)),
            Ref::Enum(shape, variants) => {
                let (index, payload) = variants.variant();
                let variant = shape.variants[index].name;
                match (shape.discriminator, payload) {
                    (Some(key), Ref::Struct(shape, fields)) => {
                        let rest = entries(shape, fields, None).into_iter().filter(|(name, _)| *name != key);
                        serializer.collect_map([(key, Nested(Ref::Str(variant)))].into_iter().chain(rest))
                    }
                    _ => serializer.collect_map([(variant, Nested(payload))]),
                }
            }
            Ref::Value(Value::Str(text)) => serializer.serialize_str(text),
            Ref::Value(Value::List(items)) => Nested(items.view()).serialize(serializer),
            Ref::Value(Value::Map(entries)) => Nested(entries.view()).serialize(serializer),
            Ref::Scalar(scalar) if let Atom::Str(text) = scalar.to_atom(&mut String::new()) => {
                serializer.serialize_str(text)
            }
            Ref::Raw(raw) if raw.bytes().is_empty() => serializer.serialize_unit(),
            Ref::Raw(raw) if raw.bytes().starts_with(cbor::MAGIC) => {
                let json = cbor::fragment_to_json(raw.bytes(), raw.max_depth()).map_err(S::Error::custom)?;
                fragment::serialize(json.bytes(), raw.max_depth(), serializer)
            }
            Ref::Raw(raw) => fragment::serialize(raw.bytes(), raw.max_depth(), serializer),
            Ref::SerdeOnly(value) => {
                fragment::serialize(value.to_json().map_err(S::Error::custom)?.as_bytes(), usize::MAX, serializer)
            }
            Ref::Scalar(_) => {
                let value = to_value(self.0, None, true).map_err(S::Error::custom)?;
                Nested(Ref::Value(&value)).serialize(serializer)
            }
        }
    }
}

fn serialize_map<S: Serializer>(map: &dyn Mapping, serializer: S) -> Result<S::Ok, S::Error> {
    let mut entries = serializer.serialize_map(Some(map.count()))?;
    // `each` passes on only our own error type, so the serializer's error waits here.
    let mut serializer_error = None;
    let outcome = map.each(&mut |key, value| {
        if let Err(error) = entries.serialize_entry(key, &Nested(value)) {
            serializer_error = Some(error);
            return Err(Error::invalid("the serializer failed"));
        }
        Ok(())
    });
    if let Err(error) = outcome {
        return Err(serializer_error.unwrap_or_else(|| S::Error::custom(error)));
    }
    entries.end()
}

/// The members of a struct, in the order that JSON has them.
fn entries<'a>(
    shape: &'static StructShape,
    fields: &'a dyn Fields,
    type_meta: Option<&'a TypeMeta>,
) -> Vec<(&'a str, Nested<'a>)> {
    let members = Members::new(shape, fields);
    let type_meta = type_meta.or(members.kept().map(|kept| &kept.type_meta));
    let mut all = Vec::new();
    if let Some(type_meta) = type_meta {
        for (name, text) in type_meta.members() {
            all.push((name, Nested(Ref::Str(text))));
        }
    }
    gather(members, &mut all);
    all
}

fn gather<'a>(members: Members<'a>, all: &mut Vec<(&'a str, Nested<'a>)>) {
    let kept = members.kept();
    for (field, value) in members {
        match value {
            Ref::Struct(shape, fields) if field.is(Field::INLINE) => gather(Members::new(shape, fields), all),
            _ => all.push((field.name, Nested(value))),
        }
    }
    if let Some(kept) = kept
        && !UnknownPolicy::drops()
    {
        for (name, value) in &kept.named {
            all.push((name, Nested(Ref::Value(value))));
        }
    }
}
