//! Which fields of a struct are written: Go's omit rules.

use crate::reflect::{Class, Field, Fields, Kept, Ref, StructShape};

const UNKNOWN_BIT: u128 = 1 << StructShape::UNKNOWN;

/// The fields of one struct that are written, in declaration order. Inline ones are not opened.
pub(crate) struct Members<'a> {
    shape: &'static StructShape,
    pub(super) fields: &'a dyn Fields,
    /// A bit for each field that is not empty.
    present: u128,
    /// A bit for each candidate that is yet to come: the 64 fields from `base` on, and then the rest. Two words
    /// are quicker to walk than a `u128`.
    left: [u64; 2],
    base: usize,
}

impl<'a> Members<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(shape: &'static StructShape, fields: &'a dyn Fields) -> Self {
        let present = fields.presence();
        let left = (present | shape.always) & !UNKNOWN_BIT;
        Self { shape, fields, present, left: [left as u64, (left >> 64) as u64], base: 0 }
    }

    /// What the struct keeps besides its fields.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn kept(&self) -> Option<&'a Kept> {
        if self.present & UNKNOWN_BIT == 0 { None } else { self.fields.unknown() }
    }

    /// The next candidate: a field that is set, or that has no omit rule. [`written`](Self::written) has the last
    /// word on it, except that a string is always written.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn next_candidate(&mut self) -> Option<(usize, &'static Field)> {
        if self.left[0] == 0 {
            if self.left[1] == 0 {
                return None;
            }
            self.left = [self.left[1], 0];
            self.base = 64;
        }
        let index = self.base + self.left[0].trailing_zeros() as usize;
        // Clears the lowest bit.
        self.left[0] &= self.left[0] - 1;
        Some((index, &self.shape.fields[index]))
    }

    /// All the candidates, in CBOR's order of their names.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn candidates_by_name(&self) -> impl Iterator<Item = (usize, &'static Field)> {
        let indices = self.shape.by_name.iter().map(|&index| usize::from(index));
        // The `% 2` spares a bounds check.
        let is_candidate = |index: &usize| self.left[index / 64 % 2] >> (index % 64) & 1 == 1;
        indices.filter(is_candidate).map(|index| (index, &self.shape.fields[index]))
    }

    /// What is written for a candidate, if anything.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn written<'v>(&self, index: usize, field: &Field, value: &'v Ref<'a>) -> Option<&'v Ref<'a>> {
        let is_empty = || self.present >> index & 1 == 0;
        match value {
            Ref::SerdeOnly(value) if is_omitted_json(field, &value.to_json().unwrap_or_default()) => None,
            // `None` is left out, unless the field is nullable.
            Ref::Null if !field.is(Field::NULLABLE) && is_empty() => None,
            _ if !field.is(Field::NULLABLE | Field::OMIT_ZERO) => Some(value),
            // An empty collection is a candidate only if it is nullable. Go writes a nil one as `null`.
            Ref::List(_) | Ref::Map(_) | Ref::Bytes(_) if is_empty() => Some(&Ref::Null),
            _ if field.is(Field::OMIT_ZERO) && is_zero(field.class, *value) => None,
            _ => Some(value),
        }
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = (&'static Field, Ref<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (index, field) = self.next_candidate()?;
            if let Some(value) = self.written(index, field, &self.fields.field(index)) {
                return Some((field, *value));
            }
        }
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
