//! JSON, as Go reads and writes it, for one known type.
//!
//! These functions need no scheme. For documents of any kind, findings and other limits, use a
//! [`CodecFactory`](crate::codec::CodecFactory).
//!
//! ```
//! use apimachinery::{json, meta::Status};
//!
//! let status: Status = json::from_str(r#"{"code": 404, "message": "a < b"}"#)?;
//! assert_eq!(
//!     json::to_string(&status)?,
//!     r#"{"kind":"Status","apiVersion":"v1","metadata":{},"message":"a \u003c b","code":404}"#
//! );
//! # Ok::<(), apimachinery::Error>(())
//! ```

pub(crate) mod duplicates;
pub(crate) mod escape;
pub(crate) mod number;
pub(crate) mod reader;
pub(crate) mod scan;
pub(crate) mod search;
pub(crate) mod writer;

pub(crate) use writer::indent;

use self::reader::Reader;
use crate::base::buffer::Buffer;
use crate::base::findings::Wanted;
use crate::base::identity::TypeMeta;
use crate::base::lines::located;
use crate::format::document::{Reading, read_as, read_within, type_meta_of};
use crate::format::model;
use crate::reflect::{Mut, Ref};
use crate::{Error, ErrorKind, Limits, Reflect, Result, Value};

/// Reads a `T`.
///
/// A document of another kind is refused, and so are a duplicate key and an integer that would be
/// rounded. Unknown fields are kept where `T` has [`UnknownFields`](crate::UnknownFields), and
/// ignored elsewhere.
pub fn from_str<T: Reflect>(text: &str) -> Result<T> {
    read_as(|place, reading| read(text, place, reading)).map_err(|error| located(error, text.as_bytes()))
}

/// [`from_str`], for bytes in UTF-8, or in UTF-16 with a byte order mark.
pub fn from_slice<T: Reflect>(bytes: &[u8]) -> Result<T> {
    from_slice_within(bytes, &Limits::DEFAULT)
}

/// [`from_slice`], with other limits than the default ones.
pub(crate) fn from_slice_within<T: Reflect>(bytes: &[u8], limits: &Limits) -> Result<T> {
    limits.check_document(bytes.len())?;
    let text = crate::base::text::decode(bytes)?;
    read_within(limits, |place, reading| read(&text, place, reading)).map_err(|error| located(error, text.as_bytes()))
}

/// Writes compact JSON, with no newline after it. A kind starts with its `kind` and `apiVersion`.
pub fn to_vec<T: Reflect>(value: &T) -> Result<Vec<u8>> {
    let mut out = Vec::with_capacity(256);
    write(&mut out, value.view(), type_meta_of::<T>().as_ref(), false)?;
    Ok(out)
}

/// [`to_vec`], as a string.
pub fn to_string<T: Reflect>(value: &T) -> Result<String> {
    into_string(to_vec(value)?)
}

/// [`to_string`], indented by two spaces.
pub fn to_string_pretty<T: Reflect>(value: &T) -> Result<String> {
    let mut out = Vec::new();
    indent(&mut out, &to_vec(value)?, &Limits::DEFAULT)?;
    into_string(out)
}

/// Reads `text`, which holds one value and nothing else. Errors carry offsets.
pub(crate) fn read(text: &str, place: Mut<'_>, reading: &mut Reading<'_>) -> Result<()> {
    reading.limits.check_document(text.len())?;
    let mut reader = Reader::new(text, reading.limits);
    model::read(&mut reader, place, reading)?;
    reader.finish()
}

/// Appends `value` as compact JSON.
pub(crate) fn write(out: &mut Vec<u8>, value: Ref<'_>, type_meta: Option<&TypeMeta>, drop_unknown: bool) -> Result<()> {
    model::write(&mut writer::Writer(Buffer::new(out)), value, type_meta, drop_unknown)?;
    out.pop();
    Ok(())
}

/// The value of a raw fragment. Of two equal keys the later counts, and a rounded integer is an error.
pub(crate) fn parse_fragment(json: &[u8], max_depth: usize) -> Result<Value> {
    let (mut value, limits) = (Value::Null, Limits::NONE.max_depth(max_depth));
    let mut reading = Reading::new(&limits, Wanted::Losses, false);
    utf8(json).and_then(|text| read(text, value.place(), &mut reading)).map_err(not_json)?;
    match reading.findings.into_vec().into_iter().find(|finding| finding.kind() != ErrorKind::DuplicateField) {
        Some(loss) => Err(not_json(loss)),
        None => Ok(value),
    }
}

#[cold]
pub(crate) fn not_json(mut cause: Error) -> Error {
    if cause.kind() == ErrorKind::Syntax {
        return Error::new(ErrorKind::Unsupported, format!("the raw content is not JSON ({})", cause.message()));
    }
    // The offset is within the fragment, not the document.
    cause.map_offset(|_| None);
    cause
}

pub(crate) fn utf8(bytes: &[u8]) -> Result<&str> {
    simdutf8::basic::from_utf8(bytes).map_err(|_| Error::syntax("the text is not UTF-8"))
}

pub(crate) fn into_string(written: Vec<u8>) -> Result<String> {
    String::from_utf8(written).map_err(|_| Error::syntax("the text is not UTF-8"))
}
