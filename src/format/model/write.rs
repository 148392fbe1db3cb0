//! Encoding a reflected value into a [`Sink`], by the rules of Go's `encoding/json`.

use super::members::{Members, alternative};
use super::read::parse_fragment;
use super::unknown_policy::UnknownPolicy;
use crate::base::buffer::Buffer;
use crate::base::identity::TypeMeta;
use crate::format::document::{Writing, unknown_tag};
use crate::format::syntax::json::reader::Reader;
use crate::format::syntax::json::writer::Writer;
use crate::format::syntax::protobuf::wire::Records;
use crate::format::syntax::{Sink, Source, Token, cbor};
use crate::reflect::{Atom, Field, Fields, Kept, Mapping, Raw, Ref, Scalar, Sequence, SerdeOnly, StructShape};
use crate::{Error, ErrorKind, Limits, Result, Value};

/// Writes `value`, starting with `type_meta` if it is a struct or serde-only.
pub(crate) fn write(
    sink: &mut impl Sink,
    value: Ref<'_>,
    type_meta: Option<&TypeMeta>,
    drop_unknown: bool,
) -> Result<()> {
    let mut encoder = Encoder { sink, writing: Writing::new(drop_unknown), buffer: String::new() };
    match (value, type_meta) {
        (Ref::Struct(shape, fields), Some(_)) => encoder.structure(shape, fields, type_meta)?,
        (Ref::SerdeOnly(value), Some(type_meta)) => encoder.serde_kind(value, type_meta)?,
        _ => encoder.value(&value)?,
    }
    encoder.writing.finish()
}

/// Appends `value` as compact JSON.
pub(crate) fn write_json(
    out: &mut Vec<u8>,
    value: Ref<'_>,
    type_meta: Option<&TypeMeta>,
    drop_unknown: bool,
) -> Result<()> {
    write(&mut Writer(Buffer::new(out)), value, type_meta, drop_unknown)?;
    // The writer puts a comma after every value.
    out.pop();
    Ok(())
}

struct Encoder<'s, S> {
    sink: &'s mut S,
    writing: Writing,
    /// Where scalars print themselves.
    buffer: String,
}

impl<S: Sink> Encoder<'_, S> {
    /// Strings and structs are the commonest values, so only they are dispatched in the caller's loop.
    #[inline(always)]
    fn value(&mut self, value: &Ref<'_>) -> Result<()> {
        match *value {
            Ref::Str(text) => {
                self.sink.string(text);
                Ok(())
            }
            Ref::Struct(shape, fields) if !shape.is(StructShape::UNION) => self.structure(shape, fields, None),
            _ => self.other_value(value),
        }
    }

    fn other_value(&mut self, value: &Ref<'_>) -> Result<()> {
        match *value {
            Ref::Null | Ref::Unknown(_) => self.sink.null(),
            Ref::Bool(flag) => self.sink.boolean(flag),
            Ref::Int(number) => self.sink.int(number),
            Ref::Uint(number) => return self.sink.uint(number),
            Ref::Float32(number) => return self.sink.float32(number),
            Ref::Float64(number) => return self.sink.float64(number),
            Ref::Str(text) => self.sink.string(text),
            Ref::Bytes(bytes) => self.sink.bytes(bytes),
            Ref::List(list) => return self.list(list),
            Ref::Map(map) => return self.map(map),
            Ref::Struct(_, fields) => return self.union(fields),
            Ref::Enum(shape, variants) => {
                let (index, payload) = variants.variant();
                self.sink.open_map();
                match (shape.discriminator, payload) {
                    (Some(key), Ref::Struct(inner, fields)) => {
                        self.discriminated(key, shape.variants[index].name, Members::new(inner, fields))?
                    }
                    _ => {
                        self.sink.name(shape.variants[index].name);
                        self.field(&shape.variants[index], &payload)?
                    }
                }
                self.sink.close_map();
            }
            Ref::Scalar(scalar) => return self.scalar(scalar),
            Ref::Raw(raw) if raw.bytes().is_empty() => self.sink.null(),
            Ref::Raw(raw) if raw.bytes().starts_with(cbor::MAGIC) => return self.cbor_fragment(raw),
            Ref::Raw(raw) => return self.json_fragment(raw.bytes(), raw.is_canonical(), raw.max_depth()),
            Ref::Value(value) => return self.untyped(value),
            Ref::SerdeOnly(value) => return self.serde_only(value),
        }
        Ok(())
    }

    #[inline]
    fn json_fragment(&mut self, json: &[u8], canonical: bool, max_depth: usize) -> Result<()> {
        self.sink.json(json, canonical, max_depth).map_err(|error| with_path_in_fragment(error, json, max_depth))
    }

    #[inline(never)]
    fn cbor_fragment(&mut self, raw: &Raw) -> Result<()> {
        if self.sink.copy_cbor(raw.bytes(), raw.max_depth())? {
            return Ok(());
        }
        let json = cbor::fragment_to_json(raw.bytes(), raw.max_depth())?;
        self.json_fragment(json.bytes(), true, raw.max_depth())
    }

    #[inline(never)]
    fn scalar(&mut self, scalar: &dyn Scalar) -> Result<()> {
        self.buffer.clear();
        match scalar.to_atom(&mut self.buffer) {
            Atom::Null => self.sink.null(),
            Atom::Int(number) => self.sink.int(number),
            Atom::Number(literal) => return self.sink.json(literal.as_bytes(), true, 0),
            Atom::Str(text) => self.sink.string(text),
        }
        Ok(())
    }

    /// The value of a field whose name has been written.
    #[inline(always)]
    fn field(&mut self, field: &'static Field, value: &Ref<'_>) -> Result<()> {
        let mark = self.writing.unwritable.mark();
        self.value(value).map_err(|error| error.in_member(field.name))?;
        self.writing.unwritable.in_member(mark, field.name);
        Ok(())
    }

    #[inline(never)]
    fn structure(
        &mut self,
        shape: &'static StructShape,
        fields: &dyn Fields,
        type_meta: Option<&TypeMeta>,
    ) -> Result<()> {
        let members = Members::new(shape, fields);
        if S::SORTS && type_meta.is_none() && !shape.is(StructShape::HAS_INLINE) && members.kept().is_none() {
            return self.sorted(&members);
        }
        self.sink.open_map();
        if let Some(type_meta) = type_meta.or(members.kept().map(|kept| &kept.type_meta)) {
            self.type_meta(type_meta);
        }
        self.members(members)?;
        self.sink.close_map();
        Ok(())
    }

    /// A struct that has only fields of its own, whose order is therefore known beforehand.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sorted(&mut self, members: &Members<'_>) -> Result<()> {
        self.sink.open_sorted();
        for (index, field) in members.candidates_by_name() {
            if let Some(value) = members.written(index, field, &members.fields.field(index)) {
                self.sink.sorted_name(field.name);
                self.field(field, value)?;
            }
        }
        self.sink.close_sorted();
        Ok(())
    }

    #[inline(never)]
    fn union(&mut self, fields: &dyn Fields) -> Result<()> {
        if let Some(kept) = fields.unknown()
            && !self.writing.drop_unknown
        {
            self.report_records(kept)?;
        }
        self.value(&alternative(fields))
    }

    #[inline(never)]
    fn discriminated(&mut self, key: &'static str, variant: &str, members: Members<'_>) -> Result<()> {
        self.sink.name(key);
        self.sink.string(variant);
        if let Some(kept) = members.kept() {
            // The discriminator may itself be called `kind`.
            for (name, text) in kept.type_meta.members().filter(|(name, _)| *name != key) {
                self.sink.name(name);
                self.sink.string(text);
            }
        }
        self.members(members)
    }

    #[inline(never)]
    fn type_meta(&mut self, type_meta: &TypeMeta) {
        for (name, text) in type_meta.members() {
            self.sink.name(name);
            self.sink.string(text);
        }
    }

    #[inline(never)]
    fn inline(&mut self, shape: &'static StructShape, fields: &dyn Fields) -> Result<()> {
        self.members(Members::new(shape, fields))
    }

    #[inline(always)]
    fn members(&mut self, mut members: Members<'_>) -> Result<()> {
        while let Some((index, field)) = members.next_candidate() {
            match &members.fields.field(index) {
                Ref::Str(text) => {
                    self.sink.name(field.name);
                    self.sink.string(text);
                }
                Ref::Struct(shape, fields) if field.is(Field::INLINE) => self.inline(shape, *fields)?,
                value => {
                    if let Some(value) = members.written(index, field, value) {
                        self.sink.name(field.name);
                        self.field(field, value)?;
                    }
                }
            }
        }
        match members.kept() {
            Some(kept) if !self.writing.drop_unknown => self.unknown(kept),
            _ => Ok(()),
        }
    }

    #[cold]
    fn unknown(&mut self, kept: &Kept) -> Result<()> {
        self.report_records(kept)?;
        for (key, value) in &kept.named {
            self.untyped_entry(key, value)?;
        }
        Ok(())
    }

    /// Reports the unknown fields that came from protobuf, which have no names to be written under.
    fn report_records(&mut self, kept: &Kept) -> Result<()> {
        if kept.is_printable {
            return Ok(());
        }
        let mut records = Records::new(&kept.records);
        let mut previous = None;
        while let Some((tag, _)) = records.next_record()? {
            // The items of a list share a tag, and are one field.
            if previous != Some(tag) {
                self.writing.unwritable.report(|| unknown_tag(tag));
            }
            previous = Some(tag);
        }
        Ok(())
    }

    #[inline(never)]
    fn list(&mut self, list: &dyn Sequence) -> Result<()> {
        self.sink.open_list();
        for index in 0..list.count() {
            let mark = self.writing.unwritable.mark();
            self.value(&list.item(index)).map_err(|error| error.in_item(index))?;
            self.writing.unwritable.in_item(mark, index);
        }
        self.sink.close_list();
        Ok(())
    }

    #[inline(never)]
    fn map(&mut self, map: &dyn Mapping) -> Result<()> {
        self.sink.open_map();
        map.each(&mut |key, value| {
            let mark = self.writing.unwritable.mark();
            self.sink.key(key);
            self.value(&value).map_err(|error| error.in_member(key))?;
            self.writing.unwritable.in_member(mark, key);
            Ok(())
        })?;
        self.sink.close_map();
        Ok(())
    }

    #[inline(never)]
    fn untyped(&mut self, value: &Value) -> Result<()> {
        match value {
            Value::Null => self.sink.null(),
            Value::Bool(flag) => self.sink.boolean(*flag),
            Value::Int(number) => self.sink.int(*number),
            Value::Float(number) => return self.sink.float64(*number),
            Value::Str(text) => self.sink.string(text),
            Value::List(items) => {
                self.sink.open_list();
                for (index, item) in items.iter().enumerate() {
                    self.untyped(item).map_err(|error| error.in_item(index))?;
                }
                self.sink.close_list();
            }
            Value::Map(entries) => {
                self.sink.open_map();
                for (key, value) in entries {
                    self.untyped_entry(key, value)?;
                }
                self.sink.close_map();
            }
        }
        Ok(())
    }

    #[inline]
    fn untyped_entry(&mut self, key: &str, value: &Value) -> Result<()> {
        self.sink.key(key);
        self.untyped(value).map_err(|error| error.in_member(key))
    }

    #[inline(never)]
    fn serde_only(&mut self, value: &dyn SerdeOnly) -> Result<()> {
        let _policy = UnknownPolicy::enter(self.writing.drop_unknown);
        self.json_fragment(value.to_json()?.as_bytes(), false, usize::MAX)
    }

    /// A serde-only kind may write a TypeMeta of its own, which gives way to the one asked for.
    fn serde_kind(&mut self, value: &dyn SerdeOnly, type_meta: &TypeMeta) -> Result<()> {
        let _policy = UnknownPolicy::enter(self.writing.drop_unknown);
        let json = value.to_json()?;
        let mut reader = Reader::new(&json, &Limits::NONE);
        match reader.peek()? {
            Token::Map => reader.enter()?,
            other => return Err(Error::mismatch("a kind to serialize as an object", other.name())),
        }
        self.sink.open_map();
        self.type_meta(type_meta);
        let mut first = true;
        while let Some(key) = reader.next_key(std::mem::take(&mut first))? {
            let (fragment, _) = reader.fragment()?;
            if !TypeMeta::is_member(&key) {
                self.sink.key(&key);
                self.json_fragment(fragment.as_bytes(), false, usize::MAX)?;
            }
        }
        self.sink.close_map();
        Ok(())
    }
}

/// A sink that transcodes a fragment keeps no path. To say which integer would be rounded, the fragment is read again.
#[cold]
fn with_path_in_fragment(error: Error, json: &[u8], max_depth: usize) -> Error {
    if error.kind() == ErrorKind::Lossy
        && let Err(with_path) = parse_fragment(json, max_depth)
    {
        return with_path;
    }
    error
}
