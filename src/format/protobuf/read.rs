//! Decoding a protobuf message into a reflected value.

use std::borrow::Cow;
use std::mem::discriminant;

use super::form::unreadable;
use super::fragments::Fragments;
use super::texts::Texts;
use super::wire::{self, Payload, Records};
use crate::format::document::{Reading, unknown_tag};
use crate::reflect::{
    Class, EnumShape, Field, Fields, Integer, Mapping, Mut, Optional, Raw, Sequence, StructShape, Variants,
};
use crate::{Bytes, Error, ErrorKind, Result, json};

/// Reads a bare message into the struct at `place`.
pub(crate) fn read(message: &[u8], place: Mut<'_>, reading: &mut Reading<'_>) -> Result<()> {
    reading.expansion.earn(message.len());
    let Mut::Struct(shape, fields) = place else {
        return Err(unreadable("this type"));
    };
    let mut decoder = Decoder {
        depth_left: reading.limits.max_depth,
        in_order: true,
        texts: Texts::new(message),
        fragments: Fragments::default(),
        reading,
    };
    decoder.message(shape, fields, message)
}

struct Decoder<'d, 'l> {
    reading: &'d mut Reading<'l>,
    texts: Texts<'d>,
    fragments: Fragments,
    depth_left: usize,
    /// Tags have ascended in every message so far, so no field has been set before its record.
    in_order: bool,
}

impl<'d> Decoder<'d, '_> {
    #[inline(always)]
    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.depth_left == 0 {
            return Err(self.reading.limits.too_deep());
        }
        self.depth_left -= 1;
        read(self)?;
        self.depth_left += 1;
        Ok(())
    }

    /// Accounts for `count` values of `size` bytes, before there is room for them.
    #[inline(always)]
    fn charge(&mut self, count: usize, size: usize) -> Result<()> {
        self.reading.expansion.charge(count.saturating_mul(size), 0)
    }

    fn message(&mut self, shape: &'static StructShape, fields: &mut dyn Fields, message: &[u8]) -> Result<()> {
        if shape.by_tag.len() != shape.fields.len() {
            return Err(unreadable(shape.name));
        }
        self.nested(|this| {
            let mut records = Records::new(message);
            let mut last_tag = 0;
            // The fields with tags above `last_tag`. Writers go in tag order, so the next field is near the front.
            let mut later = shape.by_tag;
            loop {
                let before = records.rest();
                let Some((tag, payload)) = records.next_record()? else { return Ok(()) };
                if tag <= last_tag {
                    this.in_order = false;
                    later = shape.by_tag;
                }
                let is_repeat = tag == last_tag;
                last_tag = tag;
                let Some((index, field)) = advance_to(tag, &mut later, shape.fields) else {
                    if !this.reading.is_partial(shape) {
                        let record = &before[..before.len() - records.rest().len()];
                        // The items of an unknown list share a tag, and are reported once.
                        this.unknown(fields, record, (!is_repeat).then_some(tag));
                    }
                    continue;
                };
                // Go writes every zero, which makes a third of all records. The field is still zero, so skip them.
                if let (Class::Text, Payload::Delimited([])) | (Class::Varint, Payload::Varint(0)) =
                    (field.class, payload)
                    && this.in_order
                {
                    continue;
                }
                let place = &mut fields.field_mut(index);
                if this.took_text(place, &payload) {
                    continue;
                }
                let mark = this.reading.findings.mark();
                // `&{ payload }` lends a copy, for the same reason as `with_copy`: the original stays in registers.
                let outcome = match (place, payload) {
                    (Mut::Struct(shape, fields), Payload::Delimited(bytes)) => this.message(shape, *fields, bytes),
                    (Mut::Scalar(scalar), Payload::Delimited(bytes)) => scalar.read_message(bytes, this.reading.limits),
                    (Mut::Int(integer), Payload::Varint(number)) => set_integer(*integer, number),
                    (Mut::Option(option), _) => {
                        records.with_copy(|rest| this.option(field, *option, &{ payload }, rest))
                    }
                    (place, _) => records.with_copy(|rest| this.repeatable(field, place, &{ payload }, rest)),
                };
                // An inline struct is a message of its own here, but has no part in a path.
                if field.is(Field::INLINE) {
                    outcome?;
                } else {
                    outcome.map_err(|error| error.in_member(field.name))?;
                    this.reading.findings.in_member(mark, field.name);
                }
            }
        })
    }

    #[cold]
    fn unknown(&mut self, fields: &mut dyn Fields, record: &[u8], to_report: Option<u32>) {
        let kept = if self.reading.drop_unknown { None } else { fields.unknown_mut() };
        if let Some(tag) = to_report {
            self.reading.findings.report_unknown(kept.is_some(), || unknown_tag(tag));
        }
        if let Some(kept) = kept {
            kept.records.extend_from_slice(record);
            kept.is_printable = self.reading.is_printable;
        }
    }

    #[inline(never)]
    fn option<'a>(
        &mut self,
        field: &Field,
        option: &mut dyn Optional,
        payload: &Payload<'a>,
        records: &mut Records<'a>,
    ) -> Result<()> {
        let place = &mut option.get_or_zero();
        self.charge(1, place.boxed_size())?;
        match (place, *payload) {
            (Mut::Struct(shape, fields), Payload::Delimited(bytes)) => self.message(shape, *fields, bytes),
            (place @ (Mut::Option(_) | Mut::List(_) | Mut::Map(_)), _) => {
                self.repeatable(field, place, payload, records)
            }
            (place, _) => self.single(place, payload),
        }
    }

    /// A field's value. A list or a map also takes the records with the same tag that follow.
    #[inline(never)]
    fn repeatable<'a>(
        &mut self,
        field: &Field,
        place: &mut Mut<'_>,
        payload: &Payload<'a>,
        records: &mut Records<'a>,
    ) -> Result<()> {
        match place {
            Mut::Option(option) => self.option(field, *option, payload, records),
            Mut::List(list) if !field.is(Field::WRAPPED) => {
                let (class, size) = list.item_class_and_size();
                let more = records.count_run(field.tag);
                self.charge(1 + more, size)?;
                if more > 0 {
                    list.reserve(1 + more);
                }
                self.item(*list, class, payload)?;
                for _ in 0..more {
                    self.item(*list, class, &records.next_payload()?)?;
                }
                Ok(())
            }
            Mut::Map(map) => {
                let more = records.count_run(field.tag);
                self.charge(1 + more, map.entry_size())?;
                map.reserve(1 + more);
                self.entry(*map, payload.bytes()?)?;
                for _ in 0..more {
                    self.entry(*map, records.next_payload()?.bytes()?)?;
                }
                // Shrinking a map whose entries come in many runs would take quadratic time.
                if self.in_order {
                    map.shrink();
                }
                Ok(())
            }
            place => self.single(place, payload),
        }
    }

    #[inline(always)]
    fn item(&mut self, list: &mut dyn Sequence, class: Class, payload: &Payload<'_>) -> Result<()> {
        let mark = self.reading.findings.mark();
        let outcome = match (class, *payload) {
            (Class::Varint, Payload::Delimited(packed)) => self.packed(list, packed, wire::VARINT),
            (Class::Fixed32, Payload::Delimited(packed)) => self.packed(list, packed, wire::FIXED32),
            (Class::Fixed64, Payload::Delimited(packed)) => self.packed(list, packed, wire::FIXED64),
            (_, _) => match (&mut list.push_zero(), *payload) {
                (Mut::Struct(shape, fields), Payload::Delimited(bytes)) => self.message(shape, *fields, bytes),
                (place, _) => self.single(place, payload),
            },
        };
        if outcome.is_ok() && self.reading.findings.mark() == mark {
            return Ok(());
        }
        let index = list.count().saturating_sub(1);
        self.reading.findings.in_item(mark, index);
        outcome.map_err(|error| error.in_item(index))
    }

    /// Numbers that other writers pack into one record.
    #[cold]
    fn packed(&mut self, list: &mut dyn Sequence, packed: &[u8], wire_type: u8) -> Result<()> {
        let mut numbers = Records::new(packed);
        let (_, size) = list.item_class_and_size();
        while !numbers.rest().is_empty() {
            self.charge(1, size)?;
            self.single(&mut list.push_zero(), &numbers.payload(wire_type)?)?;
        }
        Ok(())
    }

    /// An entry of a map is a message, with the key under tag 1 and the value under tag 2.
    fn entry(&mut self, map: &mut dyn Mapping, entry: &[u8]) -> Result<()> {
        // `Texts` finds a string by its address, so even an absent key must be a slice of the message.
        let mut key = &entry[..0];
        let mut value = None;
        let mut has_several_values = false;
        let mut records = Records::new(entry);
        while let Some((tag, payload)) = records.next_record()? {
            match tag {
                1 => key = payload.bytes()?,
                // The later value counts, but Go would have misread an earlier one of another wire type.
                2 if value.as_ref().is_some_and(|earlier| discriminant(earlier) != discriminant(&payload)) => {
                    return Err(Error::syntax("invalid protobuf: a map entry has values of two wire types"));
                }
                2 => {
                    has_several_values |= value.is_some();
                    value = Some(payload);
                }
                _ => {}
            }
        }
        let mark = self.reading.findings.mark();
        let key = self.text(key);
        let (mut place, replaced) = map.insert_zero(&key);
        if has_several_values {
            self.check_values(map, &key, entry).map_err(|error| error.in_member(&key))?;
            place = map.insert_zero(&key).0;
        }
        let place = &mut place;
        if replaced {
            self.reading.findings.report(|| Error::new(ErrorKind::DuplicateField, "duplicate field"));
        }
        if let Some(value) = &value
            && !self.took_text(place, value)
        {
            self.nested(|this| this.single(place, value)).map_err(|error| error.in_member(&key))?;
        }
        self.reading.findings.in_member(mark, &key);
        Ok(())
    }

    /// Reads all the values of an entry that has several. Only the last counts, but each must be well-formed.
    #[cold]
    fn check_values(&mut self, map: &mut dyn Mapping, key: &str, entry: &[u8]) -> Result<()> {
        let mark = self.reading.findings.mark();
        let mut records = Records::new(entry);
        while let Some((tag, payload)) = records.next_record()? {
            if tag == 2 {
                // The key is looked up for each value, which must not add up to quadratic time.
                self.charge(1, key.len())?;
                let place = &mut map.insert_zero(key).0;
                self.nested(|this| this.single(place, &payload))?;
            }
        }
        self.reading.findings.rewind(mark);
        Ok(())
    }

    /// A value that is exactly one record.
    #[inline(never)]
    fn single(&mut self, place: &mut Mut<'_>, payload: &Payload<'_>) -> Result<()> {
        match place {
            Mut::Struct(shape, fields) => self.message(shape, *fields, payload.bytes()?),
            Mut::Str(text) => {
                text.assign(&self.text(payload.bytes()?));
                Ok(())
            }
            Mut::Bool(flag) => {
                **flag = payload.varint()? != 0;
                Ok(())
            }
            Mut::Int(integer) => set_integer(*integer, payload.varint()?),
            Mut::Scalar(scalar) => scalar.read_message(payload.bytes()?, self.reading.limits),
            Mut::Option(option) => {
                let place = &mut option.get_or_zero();
                self.charge(1, place.boxed_size())?;
                self.single(place, payload)
            }
            rare => self.rare(std::mem::replace(rare, Mut::Nowhere), *payload),
        }
    }

    /// The rarer cases of [`single`](Self::single). A list or a map that is one record is wrapped in a message.
    #[inline(never)]
    fn rare(&mut self, place: Mut<'_>, payload: Payload<'_>) -> Result<()> {
        match place {
            Mut::List(list) => {
                let (class, size) = list.item_class_and_size();
                self.wrapped(payload, |this, payload| {
                    this.charge(1, size)?;
                    this.item(list, class, &payload)
                })
            }
            Mut::Map(map) => self.wrapped(payload, |this, payload| {
                this.charge(1, map.entry_size())?;
                this.entry(map, payload.bytes()?)
            }),
            Mut::Enum(shape, variants) if !shape.plain => self.variant(shape, variants, payload.bytes()?),
            leaf => self.leaf(leaf, payload),
        }
    }

    fn leaf(&mut self, place: Mut<'_>, payload: Payload<'_>) -> Result<()> {
        match (place, payload) {
            (Mut::String(text), _) => *text = self.text(payload.bytes()?).into_owned(),
            (Mut::Float64(float), Payload::Fixed64(bits)) => *float = f64::from_bits(bits),
            (Mut::Float32(float), Payload::Fixed32(bits)) => *float = f32::from_bits(bits),
            (Mut::Float64(_) | Mut::Float32(_), _) => return Err(payload.mismatch("a float")),
            (Mut::Bytes(bytes), _) => *bytes = Bytes::copy_from_slice(payload.bytes()?),
            // Go writes an enum that is not set as the empty string.
            (Mut::Enum(shape, _), Payload::Delimited([])) if shape.variants.iter().all(|it| !it.name.is_empty()) => {}
            (Mut::Enum(shape, variants), _) => variants.select(shape.index_of(payload.text()?)?),
            (place, _) => {
                let mut content = None;
                self.wrapped(payload, |_, payload| {
                    content = Some(payload.bytes()?);
                    Ok(())
                })?;
                if let Some(content) = content {
                    self.embedded_json(place, content)?;
                }
            }
        }
        Ok(())
    }

    /// A type without a protobuf form travels as JSON, as the content of a `RawExtension` does.
    fn embedded_json(&mut self, place: Mut<'_>, content: &[u8]) -> Result<()> {
        if let Mut::Raw(raw) = place {
            let bytes = match self.reading.fragment_pool {
                Some(pool) => pool.copy(content),
                None => self.fragments.copy(content),
            };
            *raw = Raw::new(bytes).within(self.reading.limits);
            return Ok(());
        }
        // Reading a serde-only value sets `type_meta`, which must stay that of the envelope.
        let type_meta = std::mem::take(&mut self.reading.type_meta);
        let outcome = json::read(json::utf8(content)?, place, self.reading);
        self.reading.type_meta = type_meta;
        outcome
    }

    /// Visits the records of a message that wraps one field, tagged 1.
    fn wrapped<'a>(
        &mut self,
        payload: Payload<'a>,
        mut visit: impl FnMut(&mut Self, Payload<'a>) -> Result<()>,
    ) -> Result<()> {
        let mut records = Records::new(payload.bytes()?);
        self.nested(|this| {
            while let Some((tag, payload)) = records.next_record()? {
                match tag {
                    1 => visit(this, payload)?,
                    _ => this.reading.findings.report_unknown(false, || unknown_tag(tag)),
                }
            }
            Ok(())
        })
    }

    /// An enum with payloads is a message with one field set, like protobuf's `oneof`.
    fn variant(&mut self, shape: &'static EnumShape, variants: &mut dyn Variants, message: &[u8]) -> Result<()> {
        if shape.variants.iter().any(|variant| variant.tag == 0) {
            return Err(unreadable(shape.name));
        }
        let mut records = Records::new(message);
        self.nested(|this| {
            while let Some((tag, payload)) = records.next_record()? {
                let Some(index) = shape.variants.iter().position(|variant| variant.tag == tag) else {
                    return Err(Error::invalid(format!("expected {}, found protobuf tag {tag}", shape.choices())));
                };
                let variant = &shape.variants[index];
                let mark = this.reading.findings.mark();
                variants.select(index);
                this.single(&mut variants.variant_mut().1, &payload).map_err(|error| error.in_member(variant.name))?;
                this.reading.findings.in_member(mark, variant.name);
            }
            Ok(())
        })
    }

    /// Go lets any bytes into a string, such as a log line that was cut within a character.
    #[inline(always)]
    fn text(&mut self, bytes: &[u8]) -> Cow<'d, str> {
        match self.texts.get(bytes) {
            Some(text) => Cow::Borrowed(text),
            None => Cow::Owned(self.repaired(bytes)),
        }
    }

    #[cold]
    fn repaired(&mut self, bytes: &[u8]) -> String {
        self.reading.findings.report(crate::base::text::repaired);
        crate::base::text::repair(bytes)
    }

    /// The fast path for the commonest value: a valid string, which can have no error and no finding.
    /// Returns `false`, having set nothing, for anything else.
    #[inline(always)]
    fn took_text(&mut self, place: &mut Mut<'_>, payload: &Payload<'_>) -> bool {
        let (Mut::Str(text), Payload::Delimited(bytes)) = (place, payload) else { return false };
        let Some(valid) = self.texts.get(bytes) else { return false };
        text.assign(valid);
        true
    }
}

/// Finds the field with `tag` in `later`, which is a tail of `by_tag`, and moves `later` past it.
#[inline(always)]
fn advance_to(tag: u32, later: &mut &[u8], fields: &'static [Field]) -> Option<(usize, &'static Field)> {
    while let [index, rest @ ..] = *later {
        let field = &fields[usize::from(*index)];
        if field.tag > tag {
            break;
        }
        *later = rest;
        if field.tag == tag {
            return Some((usize::from(*index), field));
        }
    }
    None
}

fn set_integer(place: &mut dyn Integer, varint: u64) -> Result<()> {
    // A varint does not say whether it is signed, so the field takes whichever reading fits. As in Go, a 32-bit
    // field takes the low half of a number that is too large.
    let fits = place.set((varint as i64).into())
        || place.set(varint.into())
        || (place.shape().bits == 32 && (place.set((varint as i32).into()) || place.set((varint as u32).into())));
    if fits { Ok(()) } else { Err(place.shape().overflow()) }
}
