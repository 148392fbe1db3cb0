//! Finding a member of a reflected value by its name in JSON.

use super::{Atom, Field, Fields, Mut, Ref, StructShape};
use crate::{Str, Value};

impl<'a> Ref<'a> {
    /// The member `name` of a struct, an enum or a map. It may be one of a struct's unknown fields.
    pub(crate) fn member(self, name: &str) -> Option<Self> {
        match self {
            Self::Struct(shape, fields) => match locate(shape, name) {
                Some(Location::Own(index)) => Some(fields.field(index)),
                Some(Location::Inline(index)) => fields.field(index).member(name),
                None => fields.unknown()?.named.get(name).map(Self::Value),
            },
            Self::Enum(shape, variants) => {
                let (index, payload) = variants.variant();
                let variant = shape.variants[index].name;
                match shape.discriminator {
                    Some(key) if key == name => Some(Self::Str(variant)),
                    Some(_) => payload.member(name),
                    None => (variant == name).then_some(payload),
                }
            }
            Self::Value(value) => value.as_map()?.get(name).map(Self::Value),
            Self::Map(map) => map.entry_at(name),
            _ => None,
        }
    }

    /// A string, a boolean, a number or a scalar such as a time, as text without quotes.
    pub(crate) fn to_text(self) -> Option<Str> {
        Some(match self {
            Self::Str(text) => text.into(),
            Self::Value(Value::Str(text)) => text.clone(),
            Self::Bool(flag) | Self::Value(&Value::Bool(flag)) => if flag { "true" } else { "false" }.into(),
            Self::Int(number) | Self::Value(&Value::Int(number)) => number.to_string().into(),
            Self::Uint(number) => number.to_string().into(),
            Self::Float32(number) => number.to_string().into(),
            Self::Float64(number) | Self::Value(&Value::Float(number)) => number.to_string().into(),
            Self::Scalar(scalar) => match scalar.to_atom(&mut String::new()) {
                Atom::Null => Str::new(),
                Atom::Int(number) => number.to_string().into(),
                Atom::Number(text) | Atom::Str(text) => text.into(),
            },
            _ => return None,
        })
    }
}

impl<'a> Mut<'a> {
    /// The place of the declared field `name` of a struct. An absent struct is created.
    pub(crate) fn into_field(self, name: &str) -> Option<Self> {
        match self {
            Self::Option(option) => option.get_or_zero().into_field(name),
            Self::Struct(shape, fields) => field_mut(shape, fields, name),
            _ => None,
        }
    }
}

fn field_mut<'a>(shape: &StructShape, fields: &'a mut dyn Fields, name: &str) -> Option<Mut<'a>> {
    match locate(shape, name)? {
        Location::Own(index) => Some(fields.field_mut(index)),
        Location::Inline(index) => fields.field_mut(index).into_field(name),
    }
}

/// Where a struct has a member.
enum Location {
    /// It is the field with this index.
    Own(usize),
    /// It is within the inline field with this index.
    Inline(usize),
}

fn locate(shape: &StructShape, name: &str) -> Option<Location> {
    if let Some(index) = shape.index_of(name, 0) {
        return Some(Location::Own(index));
    }
    let has_member = |field: &Field| field.inlined().is_some_and(|inner| inner.member(name).is_some());
    shape.fields.iter().position(has_member).map(Location::Inline)
}
