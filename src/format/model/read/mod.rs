//! Decoding a [`Source`] into a reflected value, by the rules of Go's `encoding/json`.
//!
//! This file chooses what to do by the type of the place. Its children hold the longer cases. The `inline`
//! attributes are deliberate: a string is read within its caller's loop, and every other type has a small
//! function of its own, which keeps the recursive frames small.

mod fragments;
mod json_text;
mod leaves;
mod misplaced;
mod scratch;
mod sniff;
mod structs;
mod untyped;
mod variants;

use std::borrow::Cow;
use std::mem;

pub(crate) use json_text::{parse_fragment, read_json};
use scratch::Scratch;
pub(crate) use sniff::sniff;

use crate::format::document::{Reading, duplicate_field};
use crate::format::syntax::{Source, Token};
use crate::reflect::{Atom, Fields, Integer, Mapping, Mut, Optional, Scalar, Sequence, StructShape};
use crate::{Error, Result, Value};

/// Reads the next value of `source` into `place`. If that is a kind, `reading.type_meta` is set to
/// the document's `apiVersion` and `kind`, even when reading fails.
pub(crate) fn read<'a, S: Source<'a> + Clone>(
    source: &mut S,
    mut place: Mut<'_>,
    reading: &mut Reading<'_>,
) -> Result<()> {
    let mut start = source.clone();
    reading.expansion.start_at(source.progress());
    let root = match place {
        Mut::Struct(shape, _) => Some(shape),
        _ => None,
    };
    let is_kind = root.is_some_and(|shape| shape.identity.is_some());
    let is_serde_only = matches!(place, Mut::SerdeOnly(_));
    let mark = reading.findings.mark();
    let outcome = Decoder { source, reading, scratch: Scratch::default(), at_root: is_kind }.value(&mut place);
    if let Some(root) = root
        && reading.findings.mark() > mark
    {
        misplaced::explain(root, reading.findings.since(mark));
    }
    // serde does not tell us the TypeMeta, and an error may have come before it. So it takes a pass of its own.
    if is_serde_only || (is_kind && outcome.is_err()) {
        reading.type_meta = sniff(&mut start, true).unwrap_or_default();
    }
    outcome
}

/// Gives `error` its offset, if the source has offsets.
#[cold]
fn placed(error: Error, offset: Option<usize>) -> Error {
    match offset {
        Some(offset) => error.at(offset),
        None => error,
    }
}

struct Decoder<'d, 'l, S> {
    source: &'d mut S,
    reading: &'d mut Reading<'l>,
    scratch: Scratch,
    /// The next struct is the document itself, and a kind.
    at_root: bool,
}

impl<'a, S: Source<'a> + Clone> Decoder<'_, '_, S> {
    /// The fast path for the commonest value: a plain string, which can have no error and no finding.
    /// Returns `false`, having read nothing, for anything else.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn took_text(&mut self, place: &mut Mut<'_>) -> bool {
        let Mut::Str(text) = place else { return false };
        let Some(plain) = self.source.take_str() else { return false };
        text.assign(plain);
        true
    }

    #[inline(always)]
    fn value(&mut self, place: &mut Mut<'_>) -> Result<()> {
        match place {
            Mut::Struct(shape, fields) => self.object(shape, *fields),
            Mut::Option(option) => self.option(*option),
            Mut::List(list) => self.list(*list),
            Mut::Map(map) => self.map(*map),
            Mut::Int(integer) if !S::IS_CBOR => self.integer(*integer),
            Mut::Scalar(scalar) => self.scalar(*scalar),
            Mut::Bool(flag) => self.boolean(flag),
            other => self.any_value(mem::replace(other, Mut::Nowhere)),
        }
    }

    #[inline(never)]
    fn boolean(&mut self, flag: &mut bool) -> Result<()> {
        if self.source.peek()? != Token::Bool {
            return self.any_value(Mut::Bool(flag));
        }
        *flag = self.source.boolean()?;
        Ok(())
    }

    #[inline(never)]
    fn integer(&mut self, integer: &mut dyn Integer) -> Result<()> {
        if self.source.peek()? != Token::Number {
            return self.any_value(Mut::Int(integer));
        }
        let offset = self.source.offset();
        leaves::set_integer(integer, self.source.number()?).map_err(|error| placed(error, offset))
    }

    #[inline(never)]
    fn scalar(&mut self, scalar: &mut dyn Scalar) -> Result<()> {
        let offset = self.source.offset();
        match self.source.take_str() {
            Some(text) => scalar.set_atom(Atom::Str(text), self.reading.limits).map_err(|error| placed(error, offset)),
            None => self.any_value(Mut::Scalar(scalar)),
        }
    }

    #[inline(never)]
    fn option(&mut self, option: &mut dyn Optional) -> Result<()> {
        if self.source.peek()? == Token::Null {
            return self.any_value(Mut::Option(option));
        }
        let place = &mut option.get_or_zero();
        if self.took_text(place) {
            return Ok(());
        }
        self.charge(place.boxed_size())?;
        self.value(place)
    }

    #[inline(never)]
    fn object(&mut self, shape: &'static StructShape, fields: &mut dyn Fields) -> Result<()> {
        if self.source.peek()? != Token::Map || shape.is(StructShape::UNION) {
            return self.any_value(Mut::Struct(shape, fields));
        }
        self.structure(shape, fields)
    }

    /// The general path, for rarer types, for `null`, and for a token that does not suit its place.
    #[inline(never)]
    fn any_value(&mut self, place: Mut<'_>) -> Result<()> {
        let token = self.source.peek()?;
        let offset = self.source.offset();
        self.peeked(token, place).map_err(|error| placed(error, offset))?;
        self.note_repair();
        Ok(())
    }

    /// A repair of the key is reported at once, or it would be blamed on a later value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_key(&mut self, first: bool) -> Result<Option<Cow<'a, str>>> {
        let key = self.source.next_key(first)?;
        self.note_repair();
        Ok(key)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note_repair(&mut self) {
        if self.source.take_repaired() {
            self.reading.findings.report(crate::base::text::repaired);
        }
    }

    /// Counts `bytes` of memory against the limit, before they are allocated.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn charge(&mut self, bytes: usize) -> Result<()> {
        self.reading.expansion.charge(bytes, self.source.progress())
    }

    #[inline(always)]
    fn peeked(&mut self, token: Token, place: Mut<'_>) -> Result<()> {
        match place {
            _ if token == Token::Null => self.null(place),
            Mut::Struct(shape, fields) if shape.is(StructShape::UNION) => self.union(token, shape, fields),
            Mut::Enum(shape, variants) if token == Token::Map && !shape.plain => match shape.discriminator {
                Some(key) => self.discriminated(shape, key, variants),
                None => self.variant(shape, variants),
            },
            Mut::Value(value) => {
                *value = self.untyped()?;
                Ok(())
            }
            _ => self.leaf(token, place),
        }
    }

    #[inline]
    fn leaf(&mut self, token: Token, place: Mut<'_>) -> Result<()> {
        let source = &mut *self.source;
        let limits = self.reading.limits;
        match place {
            Mut::Str(text) if token == Token::Str => match source.string()? {
                Cow::Borrowed(plain) => text.assign(plain),
                Cow::Owned(built) => *text = built.into(),
            },
            Mut::String(text) if token == Token::Str => *text = source.string()?.into_owned(),
            Mut::Bytes(bytes) if token == Token::Str => *bytes = source.bytes()?,
            Mut::Bytes(bytes) if token == Token::List && S::IS_CBOR => *bytes = source.bytes()?,
            Mut::Scalar(scalar) if token == Token::Str => scalar.set_atom(Atom::Str(&source.string()?), limits)?,
            Mut::Enum(shape, variants) if token == Token::Str && shape.plain => {
                variants.select(shape.index_of(&source.string()?)?)
            }
            place @ (Mut::Int(_) | Mut::Scalar(_)) if token == Token::Number && S::IS_CBOR => {
                leaves::set_cbor_integer(place, source.number()?, limits)?
            }
            Mut::Int(integer) if token == Token::Number => leaves::set_integer(integer, source.number()?)?,
            Mut::Float64(float) if token == Token::Number => *float = source.number()?.to_f64()?,
            Mut::Float32(float) if token == Token::Number => *float = source.number()?.to_f32()?,
            Mut::Scalar(scalar) if token == Token::Number => {
                leaves::set_scalar_number(scalar, source.number()?, limits)?
            }
            Mut::Raw(raw) => *raw = self.raw()?,
            Mut::SerdeOnly(value) => self.serde_only(value)?,
            place => {
                // Text such as `tru` only starts like a boolean. Skipping it reports that, in place of a mismatch.
                if matches!(token, Token::Bool | Token::Number) {
                    source.skip()?;
                }
                return Err(leaves::mismatch(&place, token));
            }
        }
        Ok(())
    }

    /// `null` empties what Go can set to nil, and leaves the rest as it is.
    #[inline(never)]
    fn null(&mut self, place: Mut<'_>) -> Result<()> {
        self.source.null()?;
        match place {
            Mut::Option(option) => option.clear(),
            Mut::List(list) => list.clear(),
            Mut::Map(map) => map.clear(),
            Mut::Bytes(bytes) => bytes.clear(),
            Mut::Value(value) => *value = Value::Null,
            Mut::Scalar(scalar) if S::IS_CBOR => scalar.set_cbor_atom(Atom::Null, self.reading.limits)?,
            Mut::Scalar(scalar) => scalar.set_atom(Atom::Null, self.reading.limits)?,
            Mut::SerdeOnly(value) => {
                // A type that cannot be null refuses this, and stays as it is.
                let _ = value.set_json("null", 0);
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads the value of the member `name`, which becomes part of the path of any error or finding.
    #[inline(always)]
    fn member(&mut self, name: &str, mut place: Mut<'_>) -> Result<()> {
        if self.took_text(&mut place) {
            return Ok(());
        }
        let mark = self.reading.findings.mark();
        self.value(&mut place).map_err(|error| error.in_member(name))?;
        self.reading.findings.in_member(mark, name);
        Ok(())
    }

    /// A duplicate key is an error in CBOR, and a finding elsewhere.
    #[cold]
    fn duplicate(&mut self, name: &str, offset: Option<usize>) -> Result<()> {
        if S::IS_CBOR {
            return Err(duplicate_field(name));
        }
        self.reading.findings.report(|| placed(duplicate_field(name), offset));
        Ok(())
    }

    #[inline(never)]
    fn list(&mut self, list: &mut dyn Sequence) -> Result<()> {
        if self.source.peek()? != Token::List {
            return self.any_value(Mut::List(list));
        }
        self.source.enter()?;
        list.clear();
        let (_, size) = list.item_class_and_size();
        let mut index = 0;
        while self.source.next_item(index == 0)? {
            self.charge(size)?;
            let place = &mut list.push_zero();
            if !self.took_text(place) {
                let mark = self.reading.findings.mark();
                self.value(place).map_err(|error| error.in_item(index))?;
                self.reading.findings.in_item(mark, index);
            }
            index += 1;
        }
        // A list of one item has no spare room.
        if index > 1 {
            list.shrink();
        }
        Ok(())
    }

    #[inline(never)]
    fn map(&mut self, map: &mut dyn Mapping) -> Result<()> {
        if self.source.peek()? != Token::Map {
            return self.any_value(Mut::Map(map));
        }
        self.source.enter()?;
        let is_new = map.count() == 0;
        let size = map.entry_size();
        let mut first = true;
        while let Some(key) = self.next_key(mem::take(&mut first))? {
            self.charge(size)?;
            let (place, replaced) = map.insert_zero(&key);
            if replaced {
                self.duplicate(&key, self.source.key_offset())?;
            }
            self.member(&key, place)?;
        }
        // A field that is given again merges into its map. Shrinking it each time would take quadratic time.
        if is_new {
            map.shrink();
        }
        Ok(())
    }
}
