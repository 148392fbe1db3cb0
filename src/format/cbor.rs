//! CBOR, as Go reads and writes it, for one known type.
//!
//! These functions need no scheme. For documents of any kind, sequences, findings and other
//! limits, use a [`CodecFactory`](crate::codec::CodecFactory).
//!
//! ```
//! use apimachinery::{cbor, meta::Status};
//!
//! let status = Status { code: 404, ..Default::default() };
//! let bytes = cbor::to_vec(&status)?;
//! assert_eq!(bytes, b"\xD9\xD9\xF7\xA4\x44code\x19\x01\x94\x44kind\x46Status\x48metadata\xA0\x4AapiVersion\x42v1");
//! assert_eq!(cbor::from_slice::<Status>(&bytes)?, status);
//! # Ok::<(), apimachinery::Error>(())
//! ```

use self::reader::Reader;
use crate::base::identity::TypeMeta;
use crate::format::document::{read_as, type_meta_of};
use crate::format::model;
use crate::format::syntax::cbor::writer::Writer;
pub(crate) use crate::format::syntax::cbor::{MAGIC, fragment_to_json, head, reader, scan};
use crate::reflect::Ref;
use crate::{Reflect, Result};

/// Reads a `T`, with or without the self-describe tag before it.
///
/// A document of another kind is refused, and so is a duplicate key. Unknown fields are kept where
/// `T` has [`UnknownFields`](crate::UnknownFields), and ignored elsewhere.
pub fn from_slice<T: Reflect>(bytes: &[u8]) -> Result<T> {
    read_as(|place, reading| {
        reading.limits.check_document(bytes.len())?;
        let mut reader = Reader::new(bytes, reading.limits);
        model::read(&mut reader, place, reading)?;
        reader.finish()
    })
}

/// Writes the self-describe tag and then `value`, in Go's deterministic encoding. A kind is written
/// with its `kind` and `apiVersion`.
pub fn to_vec<T: Reflect>(value: &T) -> Result<Vec<u8>> {
    let mut out = Vec::with_capacity(256);
    write(&mut out, value.view(), type_meta_of::<T>().as_ref(), false)?;
    Ok(out)
}

/// Appends `value` as a document.
pub(crate) fn write(out: &mut Vec<u8>, value: Ref<'_>, type_meta: Option<&TypeMeta>, drop_unknown: bool) -> Result<()> {
    out.extend_from_slice(MAGIC);
    write_item(out, value, type_meta, drop_unknown)
}

/// Appends `value` without the self-describe tag, as a part of a document.
pub(crate) fn write_item(
    out: &mut Vec<u8>,
    value: Ref<'_>,
    type_meta: Option<&TypeMeta>,
    drop_unknown: bool,
) -> Result<()> {
    let mut writer = Writer::new(out);
    model::write(&mut writer, value, type_meta, drop_unknown)?;
    writer.finish();
    Ok(())
}
