//! Decoding an object into a struct: its own fields, inline ones, TypeMeta and unknown members.

use std::borrow::Cow;
use std::collections::HashSet;
use std::mem;

use super::{Decoder, placed};
use crate::base::error::did_you_mean;
use crate::base::identity::TypeMeta;
use crate::format::document::unknown_field;
use crate::format::syntax::{Source, Token};
use crate::reflect::{Field, Fields, Kept, Mut, StructShape};
use crate::{Error, Result, Str, Value};

/// The names that one object has had so far, apart from the struct's own fields. They serve to find duplicates.
#[derive(Default)]
pub(super) struct SeenNames<'a> {
    /// The first few inline fields and members of TypeMeta, which need no allocation.
    known: [Option<&'static str>; 4],
    rest: Option<HashSet<Cow<'a, str>>>,
}

impl<'a> SeenNames<'a> {
    /// Notes a name that the struct declares, and tells whether it was there already.
    pub(super) fn repeats_known(&mut self, name: &'static str) -> bool {
        match self.known.iter_mut().find(|slot| slot.is_none_or(|seen| seen == name)) {
            Some(slot) => slot.replace(name).is_some(),
            None => self.repeats(name.into()),
        }
    }

    fn repeats(&mut self, name: Cow<'a, str>) -> bool {
        !self.rest.get_or_insert_default().insert(name)
    }
}

impl<'a, S: Source<'a> + Clone> Decoder<'_, '_, S> {
    #[inline(always)]
    pub(super) fn structure(&mut self, shape: &'static StructShape, fields: &mut dyn Fields) -> Result<()> {
        let is_root = mem::take(&mut self.at_root);
        self.source.enter()?;
        // A bit for each of the struct's own fields that has been read.
        let mut seen = [0_u64; 2];
        let mut others = None;
        let mut first = true;
        // Documents mostly follow the order of declaration, so the search for a key starts at the next field.
        let mut guess = 0;
        loop {
            let was_first = mem::take(&mut first);
            let index = match self.source.take_field(was_first, shape, guess) {
                Some(index) => index,
                None => {
                    let Some(name) = self.next_key(was_first)? else { return Ok(()) };
                    let Some(index) = shape.index_of(&name, guess) else {
                        self.other_member(shape, fields, name, is_root, others.get_or_insert_default())?;
                        continue;
                    };
                    index
                }
            };
            let name = shape.fields[index].name;
            // The `% 2` spares a bounds check.
            let word = &mut seen[index / 64 % 2];
            let bit = 1 << (index % 64);
            if *word & bit != 0 {
                self.duplicate(name, self.source.key_offset())?;
            }
            *word |= bit;
            guess = index + 1;
            self.member(name, fields.field_mut(index))?;
        }
    }

    /// A member that is none of the struct's own fields: an inline one, TypeMeta or an unknown one.
    #[inline(never)]
    pub(super) fn other_member(
        &mut self,
        shape: &'static StructShape,
        fields: &mut dyn Fields,
        name: Cow<'a, str>,
        is_root: bool,
        others: &mut SeenNames<'a>,
    ) -> Result<()> {
        let offset = self.source.key_offset();
        if shape.is(StructShape::HAS_INLINE)
            && let Some((field, place)) = inline_member(shape, fields, &name)
        {
            if others.repeats_known(field.name) {
                self.duplicate(&name, offset)?;
            }
            return self.member(&name, place);
        }
        if shape.identity.is_some()
            && let Some(name) = [TypeMeta::KIND, TypeMeta::API_VERSION].into_iter().find(|known| *known == name)
        {
            if others.repeats_known(name) {
                self.duplicate(name, offset)?;
            }
            return self.type_meta(fields, name, is_root);
        }
        if self.reading.is_partial(shape) {
            return self.skip_member(&name);
        }
        if others.repeats(name.clone()) {
            self.duplicate(&name, offset)?;
        } else {
            let is_kept = keeps_unknown(shape);
            self.reading.findings.report_unknown(is_kept, || placed(unknown_member(shape, &name), offset));
        }
        if !self.reading.drop_unknown
            && let Some(kept) = unknown_holder(shape, fields)
        {
            let (value, _) = kept.named.replace((*name).into(), Value::Null);
            return self.member(&name, Mut::Value(value));
        }
        self.skip_member(&name)
    }

    fn skip_member(&mut self, name: &str) -> Result<()> {
        self.source.peek().and_then(|_| self.source.skip()).map_err(|error| error.in_member(name))
    }

    /// Reads `apiVersion` or `kind`. A nested kind keeps them beside its unknown fields, to write them back.
    fn type_meta(&mut self, fields: &mut dyn Fields, name: &str, is_root: bool) -> Result<()> {
        if self.source.peek()? == Token::Null {
            return self.source.null();
        }
        let mut text = Str::new();
        self.member(name, Mut::Str(&mut text))?;
        let type_meta = if is_root {
            Some(&mut self.reading.type_meta)
        } else {
            fields.unknown_mut().map(|kept| &mut kept.type_meta)
        };
        if let Some(part) = type_meta.and_then(|type_meta| type_meta.part_mut(name)) {
            *part = text;
        }
        Ok(())
    }
}

/// The field called `name` in one of the struct's inline structs, and its place.
fn inline_member<'f>(shape: &StructShape, fields: &'f mut dyn Fields, name: &str) -> Option<(&'static Field, Mut<'f>)> {
    let (holder, own_index) = shape.fields.iter().enumerate().find_map(|(holder, field)| {
        let inner = field.inlined()?;
        let own_index = inner.index_of(name, 0);
        (own_index.is_some() || inner.member(name).is_some()).then_some((holder, own_index))
    })?;
    let Mut::Struct(inner, fields) = fields.field_mut(holder) else { return None };
    match own_index {
        Some(index) => Some((&inner.fields[index], fields.field_mut(index))),
        None => inline_member(inner, fields, name),
    }
}

/// Whether the struct, or one that is inline in it, has a member for unknown fields.
fn keeps_unknown(shape: &StructShape) -> bool {
    shape.is(StructShape::KEEPS_UNKNOWN) || shape.fields.iter().filter_map(Field::inlined).any(keeps_unknown)
}

/// Where the struct keeps unknown fields: in its own member, or else in that of an inline struct.
fn unknown_holder<'f>(shape: &StructShape, fields: &'f mut dyn Fields) -> Option<&'f mut Kept> {
    if shape.is(StructShape::KEEPS_UNKNOWN) {
        return fields.unknown_mut();
    }
    let holder = shape.fields.iter().position(|field| field.inlined().is_some_and(keeps_unknown))?;
    let Mut::Struct(inner, fields) = fields.field_mut(holder) else { return None };
    unknown_holder(inner, fields)
}

fn unknown_member(shape: &StructShape, name: &str) -> Error {
    let type_meta = shape.identity.iter().flat_map(|_| [TypeMeta::KIND, TypeMeta::API_VERSION]);
    match did_you_mean(name, shape.members().iter().map(|field| field.name).chain(type_meta)) {
        Some(hint) => unknown_field(name).with_hint(hint),
        None => unknown_field(name),
    }
}
