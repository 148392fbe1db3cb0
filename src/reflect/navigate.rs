//! Reaching into a value of any reflected type by the names that JSON has.

use super::{Atom, Fields, Mut, Ref, StructShape};
use crate::{Str, Value};

impl<'a> Ref<'a> {
    /// The member `name` of a struct, an enum or a map; a kept unknown one too.
    pub(crate) fn member(self, name: &str) -> Option<Self> {
        match self {
            Self::Struct(shape, fields) => match holder_of(shape, name) {
                Some((index, false)) => Some(fields.field(index)),
                Some((index, true)) => fields.field(index).member(name),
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
    let (index, is_inline) = holder_of(shape, name)?;
    if is_inline { fields.field_mut(index).into_field(name) } else { Some(fields.field_mut(index)) }
}

/// The index of the field that is `name`, or of the inline one that has it, and which of the two.
fn holder_of(shape: &StructShape, name: &str) -> Option<(usize, bool)> {
    let own = shape.index_of(name, 0).map(|index| (index, false));
    own.or_else(|| {
        let inline = shape.fields.iter().position(|field| field.inlined().is_some_and(|it| it.member(name).is_some()));
        inline.map(|index| (index, true))
    })
}
