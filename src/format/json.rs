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

use crate::base::lines::located;
use crate::format::document::{read_as, read_within, type_meta_of};
pub(crate) use crate::format::model::{parse_fragment, read_json as read, write_json as write};
pub(crate) use crate::format::syntax::json::writer::indent;
pub(crate) use crate::format::syntax::json::{escape, into_string, not_json, reader, scan, search, utf8};
pub(crate) use crate::format::syntax::number;
use crate::{Limits, Reflect, Result};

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
