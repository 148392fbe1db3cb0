//! Which fields of a struct are written: Go's omit rules.

use crate::reflect::{Class, Field, Fields, Kept, Ref, StructShape};

const UNKNOWN_BIT: u128 = 1 << StructShape::UNKNOWN;

/// The fields of one struct that are written, in declaration order. Inline ones are not opened.
pub(crate) struct Members<'a> {
    shape: &'static StructShape,
    fields: &'a dyn Fields,
    present: u128,
    left: u128,
}

impl<'a> Members<'a> {
    #[inline]
    pub(crate) fn new(shape: &'static StructShape, fields: &'a dyn Fields) -> Self {
        let present = fields.presence();
        Self { shape, fields, present, left: (present | shape.always) & !UNKNOWN_BIT }
    }

    /// What the struct keeps besides its fields.
    #[inline]
    pub(crate) fn kept(&self) -> Option<&'a Kept> {
        if self.present & UNKNOWN_BIT == 0 { None } else { self.fields.unknown() }
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = (&'static Field, Ref<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        while self.left != 0 {
            let index = self.left.trailing_zeros() as usize;
            self.left &= self.left - 1;
            let field = &self.shape.fields[index];
            let value = self.fields.field(index);
            match value {
                Ref::Null if field.is(Field::NULLABLE) => {}
                Ref::Null if self.present >> index & 1 == 0 => continue,
                Ref::List(_) | Ref::Map(_) | Ref::Bytes(_)
                    if field.is(Field::NULLABLE) && self.present >> index & 1 == 0 =>
                {
                    return Some((field, Ref::Null));
                }
                Ref::SerdeOnly(value) if is_omitted_json(field, &value.to_json().unwrap_or_default()) => continue,
                _ if field.is(Field::OMIT_ZERO) && is_zero(field.class, value) => continue,
                _ => {}
            }
            return Some((field, value));
        }
        None
    }
}

/// Whether a value that is present is nonetheless Go's zero value.
fn is_zero(class: Class, value: Ref<'_>) -> bool {
    match (class, value) {
        (Class::Option, _) => false,
        (_, Ref::Scalar(scalar)) => scalar.is_zero(),
        (_, Ref::Raw(raw)) => raw.bytes().is_empty(),
        (_, Ref::Struct(shape, fields)) => {
            let present = fields.presence();
            let is_unset = |(index, field): (usize, &Field)| {
                present >> index & 1 == 0 || is_zero(field.class, fields.field(index))
            };
            present & UNKNOWN_BIT == 0 && shape.fields.iter().enumerate().all(is_unset)
        }
        _ => false,
    }
}

/// A serde-only value shows only in its JSON whether it is empty.
fn is_omitted_json(field: &Field, json: &str) -> bool {
    match json {
        "null" => !field.is(Field::NULLABLE),
        "false" | "0" | "0.0" | "\"\"" | "[]" | "{}" => field.is(Field::OMIT_EMPTY | Field::OMIT_ZERO),
        _ => false,
    }
}

/// The field that a union is written as: the last that is set, or else the first.
pub(crate) fn alternative(fields: &dyn Fields) -> Ref<'_> {
    fields.field((fields.presence() & !UNKNOWN_BIT).checked_ilog2().unwrap_or(0) as usize)
}
