//! Decoding a [`Source`] into a reflected value, by the rules of Go's `encoding/json`.

use std::borrow::Cow;
use std::collections::HashSet;
use std::mem;

use super::scratch::Scratch;
use super::{Source, Token, UnknownPolicy, leaves, misplaced};
use crate::base::error::did_you_mean;
use crate::base::identity::TypeMeta;
use crate::format::document::{Reading, duplicate_field, unknown_field};
use crate::reflect::{
    Atom, Field, Fields, Integer, Kept, Mapping, Mut, Optional, Raw, Scalar, Sequence, SerdeOnly, Shape, StructShape,
};
use crate::{Error, ErrorKind, Result, Segment, Str, Value, json};

/// Reads the next value of `source` into `place`. If that is a kind, `reading` learns what the
/// document called itself, even when reading fails.
pub(crate) fn read<'a, S: Source<'a> + Clone>(
    source: &mut S,
    mut place: Mut<'_>,
    reading: &mut Reading<'_>,
) -> Result<()> {
    let mut start = source.clone();
    reading.expansion.start_at(source.progress());
    let (is_kind, by_serde) = match &place {
        Mut::Struct(shape, _) => (shape.identity.is_some(), false),
        Mut::SerdeOnly(_) => (true, true),
        _ => (false, false),
    };
    let at_root = is_kind && !by_serde;
    let (root, mark) = (if let Mut::Struct(shape, _) = place { Some(shape) } else { None }, reading.findings.mark());
    let outcome = Decoder { source, reading, scratch: Scratch::default(), at_root }.value(&mut place);
    if let Some(root) = root.filter(|_| reading.findings.mark() > mark) {
        misplaced::explain(root, reading.findings.since(mark));
    }
    if is_kind && (by_serde || outcome.is_err()) {
        reading.type_meta = sniff(&mut start, true).unwrap_or_default();
    }
    outcome
}

/// Finds `apiVersion` and `kind`. Unless `to_the_end`, it stops once it has both, and so does not
/// see a later duplicate.
pub(crate) fn sniff<'a>(source: &mut impl Source<'a>, to_the_end: bool) -> Result<TypeMeta> {
    let token = source.peek()?;
    if token != Token::Map {
        return Err(placed(Error::mismatch("an object", token.name()), source.offset()));
    }
    source.enter()?;
    let mut found = TypeMeta::default();
    let mut first = true;
    while let Some(name) = source.next_key(mem::take(&mut first))? {
        match (found.part_mut(&name), source.peek()?) {
            (Some(part), Token::Str) => *part = source.string()?.into(),
            (None, _) | (_, Token::Null) => source.skip()?,
            (Some(_), other) => {
                return Err(placed(Error::mismatch("a string", other.name()).in_member(&name), source.offset()));
            }
        }
        if !to_the_end && found.members().count() == 2 {
            break;
        }
    }
    Ok(found)
}

#[cold]
pub(super) fn placed(error: Error, offset: Option<usize>) -> Error {
    match offset {
        Some(offset) => error.at(offset),
        None => error,
    }
}

pub(super) struct Decoder<'d, 'l, S> {
    pub(super) source: &'d mut S,
    pub(super) reading: &'d mut Reading<'l>,
    pub(super) scratch: Scratch,
    /// The next struct is the document itself.
    at_root: bool,
}

/// The members of one struct that have been read, besides its own fields.
#[derive(Default)]
pub(super) struct Others<'a> {
    /// Inline fields and TypeMeta; there are few.
    known: [Option<&'static str>; 4],
    rest: Option<HashSet<Cow<'a, str>>>,
}

impl<'a> Others<'a> {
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
    /// Reads the commonest value, a plain string, which can have no error and no finding.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn took_text(&mut self, place: &mut Mut<'_>) -> bool {
        let Mut::Str(text) = place else { return false };
        self.source.take_str().map(|plain| text.assign(plain)).is_some()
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
        self.source.boolean().map(|read| *flag = read)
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
        match self.source.peek()? {
            Token::Null => self.any_value(Mut::Option(option)),
            _ => {
                let place = &mut option.get_or_zero();
                if self.took_text(place) {
                    return Ok(());
                }
                self.charge(place.boxed_size())?;
                self.value(place)
            }
        }
    }

    #[inline(never)]
    fn object(&mut self, shape: &'static StructShape, fields: &mut dyn Fields) -> Result<()> {
        if self.source.peek()? != Token::Map || shape.is(StructShape::UNION) {
            return self.any_value(Mut::Struct(shape, fields));
        }
        self.structure(shape, fields)
    }

    /// All that [`value`](Self::value) has no shortcut for.
    #[inline(never)]
    fn any_value(&mut self, place: Mut<'_>) -> Result<()> {
        let (token, offset) = (self.source.peek()?, self.source.offset());
        self.peeked(token, place).map_err(|error| placed(error, offset))?;
        self.note_repair();
        Ok(())
    }

    /// A repair of the key is reported at once, or it would be blamed on a later value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn next_key(&mut self, first: bool) -> Result<Option<Cow<'a, str>>> {
        let key = self.source.next_key(first)?;
        self.note_repair();
        Ok(key)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn note_repair(&mut self) {
        if self.source.take_repaired() {
            self.reading.findings.report(crate::base::text::repaired);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn charge(&mut self, bytes: usize) -> Result<()> {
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
            Mut::Value(value) => self.untyped().map(|read| *value = read),
            _ => self.leaf(token, place),
        }
    }

    #[inline]
    fn leaf(&mut self, token: Token, place: Mut<'_>) -> Result<()> {
        let (source, limits) = (&mut *self.source, self.reading.limits);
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
            Mut::Float64(float) if token == Token::Number => *float = leaves::parse_float(source.number()?)?,
            Mut::Float32(float) if token == Token::Number => *float = leaves::parse_float32(source.number()?)?,
            Mut::Scalar(scalar) if token == Token::Number => {
                leaves::set_scalar_number(scalar, source.number()?, limits)?
            }
            Mut::Raw(raw) => *raw = self.raw()?,
            Mut::SerdeOnly(value) => self.serde_only(value)?,
            place => {
                // What only starts like a boolean or a number is a syntax error.
                if matches!(token, Token::Bool | Token::Number) {
                    source.skip()?;
                }
                return Err(leaves::mismatch(&place, token));
            }
        }
        Ok(())
    }

    /// Whoever reads the fragment later may have no findings, so its duplicates are reported now.
    #[inline(never)]
    fn raw(&mut self) -> Result<Raw> {
        let (start, raw) = (self.source.offset(), self.source.raw()?.within(self.reading.limits));
        // Servers write field sets, which are large and are not content.
        let is_field_set = raw.bytes().starts_with(json::scan::FIELD_SET);
        if let Some(start) = start.filter(|_| !is_field_set && self.reading.findings.wants_all()) {
            self.reading.with_offsets(
                |offset| Some(start + offset),
                |reading| json::utf8(raw.bytes()).map(|text| json::duplicates::report(text, &mut reading.findings)),
            )?;
        }
        Ok(raw)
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
            // A type that cannot be null stays as it is.
            Mut::SerdeOnly(value) => drop(value.set_json("null", 0)),
            _ => {}
        }
        Ok(())
    }

    /// Reads the value of the member `name`, which becomes part of the path of any problem.
    #[inline(always)]
    pub(super) fn member(&mut self, name: &str, mut place: Mut<'_>) -> Result<()> {
        if self.took_text(&mut place) {
            return Ok(());
        }
        let mark = self.reading.findings.mark();
        self.value(&mut place).map_err(|error| error.in_member(name))?;
        self.reading.findings.in_member(mark, name);
        Ok(())
    }

    #[cold]
    pub(super) fn duplicate(&mut self, name: &str, offset: Option<usize>) -> Result<()> {
        if S::IS_CBOR {
            return Err(duplicate_field(name));
        }
        self.reading.findings.report(|| placed(duplicate_field(name), offset));
        Ok(())
    }

    #[inline(always)]
    fn structure(&mut self, shape: &'static StructShape, fields: &mut dyn Fields) -> Result<()> {
        let is_root = mem::take(&mut self.at_root);
        self.source.enter()?;
        let (mut seen, mut others) = ([0_u64; 2], None);
        let (mut first, mut guess) = (true, 0);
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
            let (name, word, bit) = (shape.fields[index].name, &mut seen[index / 64 % 2], 1 << (index % 64));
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
        others: &mut Others<'a>,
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
        match if self.reading.drop_unknown { None } else { unknown_holder(shape, fields) } {
            Some(kept) => self.member(&name, Mut::Value(kept.named.replace((*name).into(), Value::Null).0)),
            None => self.skip_member(&name),
        }
    }

    fn skip_member(&mut self, name: &str) -> Result<()> {
        self.source.peek().and_then(|_| self.source.skip()).map_err(|error| error.in_member(name))
    }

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

    #[inline(never)]
    fn list(&mut self, list: &mut dyn Sequence) -> Result<()> {
        if self.source.peek()? != Token::List {
            return self.any_value(Mut::List(list));
        }
        self.source.enter()?;
        list.clear();
        let (mut index, size) = (0, list.item_facts().1);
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
        let (mut first, is_new, size) = (true, map.count() == 0, map.entry_size());
        while let Some(key) = self.next_key(mem::take(&mut first))? {
            self.charge(size)?;
            let (place, replaced) = map.insert_zero(&key);
            if replaced {
                self.duplicate(&key, self.source.key_offset())?;
            }
            self.member(&key, place)?;
        }
        // A repeated key merges into the map, and shrinking it each time would take quadratic time.
        if is_new {
            map.shrink();
        }
        Ok(())
    }

    /// The token decides which of a union's fields is meant.
    #[inline(never)]
    fn union(&mut self, token: Token, shape: &'static StructShape, fields: &mut dyn Fields) -> Result<()> {
        let token_of = |field: &Field| match (field.shape)().required() {
            Shape::Bool => Token::Bool,
            Shape::List(_) => Token::List,
            _ => Token::Map,
        };
        let Some(chosen) = shape.fields.iter().position(|field| token_of(field) == token) else {
            let names: Vec<&str> = shape.fields.iter().map(|field| token_of(field).name()).collect();
            return Err(Error::mismatch(&names.join(" or "), token.name()));
        };
        // Unlike a struct, a union that is given twice starts afresh, as in Go.
        for index in 0..shape.fields.len() {
            match fields.field_mut(index) {
                // A schema for additional properties also allows them.
                Mut::Bool(allows) => *allows = true,
                Mut::Option(option) => option.clear(),
                Mut::List(list) => list.clear(),
                _ => {}
            }
        }
        self.value(&mut fields.field_mut(chosen))
    }

    #[inline(never)]
    fn serde_only(&mut self, value: &mut dyn SerdeOnly) -> Result<()> {
        let offset = self.source.offset();
        let raw = self.source.raw()?;
        // Two may be TypeMeta, and one more shows that there are further findings.
        let most = self.reading.limits.max_findings.saturating_add(3);
        let _policy = UnknownPolicy::enter(self.reading.drop_unknown);
        for path in value.set_json(&String::from_utf8_lossy(raw.bytes()), most)? {
            let is_type_meta = matches!(path.segments(), [Segment::Field(name)] if TypeMeta::is_member(name));
            if !is_type_meta {
                let finding = || placed(Error::new(ErrorKind::UnknownField, "unknown field").within(&path), offset);
                self.reading.findings.report_unknown(false, finding);
            }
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
