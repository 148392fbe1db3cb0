//! [`Slot`]: putting a value of a known type into a place of an erased one.

use std::any::{Any, TypeId};

use crate::reflect::{Mut, Ref, StructShape};
use crate::{Error, ErrorKind, Limits, Object, Reflect, Result, json};

/// Where a generated value goes.
pub(super) enum Slot<'a> {
    Object(&'a mut dyn Object),
    Whole(&'a mut dyn Whole),
    /// Within another value, where newtypes and collections have no `Any`.
    Part(Mut<'a>),
}

/// A value of any reflected type.
pub(super) trait Whole: Any {
    fn whole_place(&mut self) -> Mut<'_>;
}

impl<T: Reflect> Whole for T {
    fn whole_place(&mut self) -> Mut<'_> {
        self.place()
    }
}

impl<'a> Slot<'a> {
    pub(super) fn place(self) -> Mut<'a> {
        match self {
            Self::Object(object) => object.erased_place(),
            Self::Whole(whole) => whole.whole_place(),
            Self::Part(place) => place,
        }
    }

    fn as_any(&mut self) -> Option<&mut dyn Any> {
        match self {
            Self::Object(object) => Some(&mut **object),
            Self::Whole(whole) => Some(&mut **whole),
            Self::Part(Mut::Struct(_, fields)) => Some(&mut **fields),
            Self::Part(Mut::Enum(_, variants)) => Some(&mut **variants),
            Self::Part(_) => None,
        }
    }

    /// The type of a value that is no part of another.
    pub(super) fn whole_type(&mut self) -> Option<TypeId> {
        if matches!(self, Self::Part(_)) { None } else { self.as_any().map(|any| (*any).type_id()) }
    }

    /// Moves `value` in if the slot shows its type, which also keeps what reflection cannot see.
    pub(super) fn put<T: Reflect>(mut self, value: T) -> Result<()> {
        match self.as_any().and_then(|any| any.downcast_mut()) {
            Some(place) => *place = value,
            None => copy(value.view(), self.place())?,
        }
        Ok(())
    }
}

/// Copies into a zero place of the same shape, or through JSON into a serde-only one.
fn copy(value: Ref<'_>, place: Mut<'_>) -> Result<()> {
    match (value, place) {
        (_, Mut::SerdeOnly(place)) => {
            let mut text = Vec::new();
            json::write(&mut text, value, None, false)?;
            if let Some(ignored) = place.set_json(json::utf8(&text)?, 1)?.first() {
                return Err(Error::new(ErrorKind::UnknownField, "the type does not read this field").within(ignored));
            }
        }
        (Ref::Null, _) => {}
        (_, Mut::Option(option)) => copy(value, option.get_or_zero())?,
        (Ref::Bool(flag), Mut::Bool(place)) => *place = flag,
        // The two have the same type, so the number fits.
        (Ref::Int(number), Mut::Int(place)) => {
            place.set(number.into());
        }
        (Ref::Uint(number), Mut::Int(place)) => {
            place.set(number.into());
        }
        (Ref::Float32(number), Mut::Float32(place)) => *place = number,
        (Ref::Float64(number), Mut::Float64(place)) => *place = number,
        (Ref::Str(text), Mut::Str(place)) => *place = text.into(),
        (Ref::Str(text), Mut::String(place)) => *place = text.into(),
        (Ref::Str(name), Mut::Enum(shape, place)) => place.select(shape.index_of(name)?),
        (Ref::Bytes(bytes), Mut::Bytes(place)) => *place = bytes.to_vec().into(),
        (Ref::Scalar(scalar), Mut::Scalar(place)) => {
            place.set_atom(scalar.to_atom(&mut String::new()), &Limits::DEFAULT)?
        }
        (Ref::Raw(raw), Mut::Raw(place)) => *place = raw.clone(),
        (Ref::Value(value), Mut::Value(place)) => *place = value.clone(),
        (Ref::Unknown(unknown), Mut::Unknown(place)) => *place = unknown.clone(),
        (Ref::List(list), Mut::List(place)) => {
            for index in 0..list.count() {
                copy(list.item(index), place.push_zero())?;
            }
        }
        (Ref::Map(map), Mut::Map(place)) => map.each(&mut |key, value| copy(value, place.insert_zero(key).0))?,
        (Ref::Struct(shape, fields), Mut::Struct(_, place)) => {
            for index in (0..shape.fields.len()).chain([StructShape::UNKNOWN]) {
                copy(fields.field(index), place.field_mut(index))?;
            }
        }
        (Ref::Enum(_, variants), Mut::Enum(_, place)) => {
            let (index, payload) = variants.variant();
            place.select(index);
            copy(payload, place.variant_mut().1)?;
        }
        _ => return Err(Error::new(ErrorKind::Type, "the strategy's values are of another type")),
    }
    Ok(())
}
