//! Encoding a reflected value as a protobuf message, as Go's generated code does.

use super::no_form;
use super::wire::{self, Records};
use crate::base::error::Subject;
use crate::base::order;
use crate::format::document::{Writing, unknown_field};
use crate::reflect::{Class, Field, Fields, Kept, Mapping, Ref, Sequence, StructShape};
use crate::{Error, ErrorKind, Result, json};

/// Appends the struct `value` as a bare message.
pub(crate) fn write(out: &mut Vec<u8>, value: Ref<'_>, drop_unknown: bool) -> Result<()> {
    let Ref::Struct(shape, fields) = value else {
        return Err(no_form("this type"));
    };
    let mut encoder = Encoder { out, writing: Writing::new(drop_unknown) };
    encoder.message(shape, fields)?;
    encoder.writing.finish()
}

struct Encoder<'o> {
    out: &'o mut Vec<u8>,
    writing: Writing,
}

impl Encoder<'_> {
    fn message(&mut self, shape: &'static StructShape, fields: &dyn Fields) -> Result<()> {
        if shape.by_tag.len() != shape.fields.len() {
            return Err(no_form(shape.name));
        }
        let start = self.out.len();
        let present = fields.presence();
        let words = [present as u64, (present >> 64) as u64];
        // The fields that write something: those that are set, and those that Go writes even when they are zero.
        let written = present | shape.zeros;
        // One word is quicker to test than two. Folding may let through an empty field that shares its bit with
        // another, but `zero` writes nothing for that.
        let folded = written as u64 | (written >> 64) as u64;
        for &index in shape.by_tag.iter().filter(|&&index| folded >> (index % 64) & 1 == 1) {
            let field = &shape.fields[usize::from(index)];
            if words[usize::from(index / 64 % 2)] >> (index % 64) & 1 == 1 {
                self.field(field, &fields.field(index.into()))?;
            } else {
                self.zero(field);
            }
        }
        if present >> StructShape::UNKNOWN == 1
            && !self.writing.drop_unknown
            && let Some(kept) = fields.unknown()
        {
            return self.unknown(kept, start);
        }
        Ok(())
    }

    #[inline(always)]
    fn zero(&mut self, field: &Field) {
        match field.class {
            Class::Text => wire::put_head(self.out, field.tag, wire::DELIMITED, 0),
            Class::Varint => wire::put_int(self.out, field.tag, 0),
            Class::Fixed32 | Class::Fixed64 => self.zero_float(field),
            _ => {}
        }
    }

    #[cold]
    fn zero_float(&mut self, field: &Field) {
        let (wire_type, width) = if field.class == Class::Fixed32 { (wire::FIXED32, 4) } else { (wire::FIXED64, 8) };
        self.fixed(field.tag, wire_type, &[0; 8][..width]);
    }

    #[inline(always)]
    fn field(&mut self, field: &Field, value: &Ref<'_>) -> Result<()> {
        if let Ref::Str(text) = *value {
            wire::put_bytes(self.out, field.tag, text.as_bytes());
            return Ok(());
        }
        let mark = self.writing.unwritable.mark();
        let outcome = match *value {
            Ref::List(list) if !field.is(Field::WRAPPED) => self.items(field.tag, list),
            Ref::Map(map) => self.entries(field.tag, map),
            _ => self.single(field.tag, value),
        };
        if (outcome.is_ok() && self.writing.unwritable.mark() == mark) || field.is(Field::INLINE) {
            return outcome;
        }
        self.writing.unwritable.in_member(mark, field.name);
        outcome.map_err(|error| error.in_member(field.name))
    }

    #[inline(never)]
    fn items(&mut self, tag: u32, list: &dyn Sequence) -> Result<()> {
        for index in 0..list.count() {
            let mark = self.writing.unwritable.mark();
            self.single(tag, &list.item(index)).map_err(|error| error.in_item(index))?;
            self.writing.unwritable.in_item(mark, index);
        }
        Ok(())
    }

    #[inline(never)]
    fn entries(&mut self, tag: u32, map: &dyn Mapping) -> Result<()> {
        map.each(&mut |key, value| {
            let mark = self.writing.unwritable.mark();
            let start = wire::open(self.out, tag);
            wire::put_bytes(self.out, 1, key.as_bytes());
            if !matches!(value, Ref::Null) {
                self.single(2, &value).map_err(|error| error.in_member(key))?;
            }
            wire::close(self.out, start);
            self.writing.unwritable.in_member(mark, key);
            Ok(())
        })
    }

    /// Writes exactly one record.
    #[inline(always)]
    fn single(&mut self, tag: u32, value: &Ref<'_>) -> Result<()> {
        match *value {
            Ref::Str(text) => wire::put_bytes(self.out, tag, text.as_bytes()),
            Ref::Struct(shape, fields) => {
                let start = wire::open(self.out, tag);
                self.message(shape, fields)?;
                wire::close(self.out, start);
            }
            Ref::Bool(flag) => wire::put_int(self.out, tag, flag.into()),
            Ref::Int(number) => wire::put_int(self.out, tag, number),
            _ => return self.other_single(tag, value),
        }
        Ok(())
    }

    #[inline(never)]
    fn other_single(&mut self, tag: u32, value: &Ref<'_>) -> Result<()> {
        match *value {
            Ref::Bytes(bytes) => wire::put_bytes(self.out, tag, bytes),
            Ref::Uint(number) => wire::put_int(self.out, tag, number as i64),
            Ref::Float32(number) => self.fixed(tag, wire::FIXED32, &number.to_le_bytes()),
            Ref::Float64(number) => self.fixed(tag, wire::FIXED64, &number.to_le_bytes()),
            Ref::Raw(raw) if !raw.bytes().is_empty() => wire::put_wrapped(self.out, tag, raw.bytes()),
            Ref::Null | Ref::Unknown(_) => {
                return Err(
                    Error::new(ErrorKind::Unsupported, "protobuf cannot hold a null here").about(Subject::OutputFormat)
                );
            }
            _ => {
                let start = wire::open(self.out, tag);
                self.content(value)?;
                wire::close(self.out, start);
            }
        }
        Ok(())
    }

    /// The records of a value that is a message.
    #[inline]
    fn content(&mut self, value: &Ref<'_>) -> Result<()> {
        match *value {
            Ref::Scalar(scalar) => scalar.write_message(self.out),
            // Only an empty one comes here.
            Ref::Raw(_) => {}
            Ref::List(list) => return self.items(1, list),
            Ref::Map(map) => return self.entries(1, map),
            Ref::Enum(shape, variants) => {
                let (index, payload) = variants.variant();
                return match &shape.variants[index] {
                    Field { tag: 0, .. } => Err(no_form(shape.name)),
                    variant => self.variant(variant, payload),
                };
            }
            // A type without a protobuf form travels as JSON, as the content of a `RawExtension` does.
            _ => {
                let start = wire::open(self.out, 1);
                json::write(self.out, *value, None, self.writing.drop_unknown)?;
                wire::close(self.out, start);
            }
        }
        Ok(())
    }

    fn variant(&mut self, variant: &Field, payload: Ref<'_>) -> Result<()> {
        let mark = self.writing.unwritable.mark();
        self.single(variant.tag, &payload).map_err(|error| error.in_member(variant.name))?;
        self.writing.unwritable.in_member(mark, variant.name);
        Ok(())
    }

    fn fixed(&mut self, tag: u32, wire_type: u8, bytes: &[u8]) {
        wire::put_key(self.out, tag, wire_type);
        self.out.extend_from_slice(bytes);
    }

    /// Puts unknown records back in tag order, where the newer writer had them.
    #[cold]
    fn unknown(&mut self, kept: &Kept, start: usize) -> Result<()> {
        for name in kept.named.keys() {
            self.writing.unwritable.report(|| unknown_field(name));
        }
        if kept.records.is_empty() {
            return Ok(());
        }
        let known = self.out.split_off(start);
        let mut all = Vec::new();
        for mut records in [Records::new(&known), Records::new(&kept.records)] {
            let mut before = records.rest();
            while let Some((tag, _)) = records.next_record()? {
                all.push((tag, &before[..before.len() - records.rest().len()]));
                before = records.rest();
            }
        }
        order::sort_by_key(&mut all, |(tag, _)| *tag);
        for (_, record) in all {
            self.out.extend_from_slice(record);
        }
        Ok(())
    }
}
