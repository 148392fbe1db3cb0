//! The envelope: a magic number, then Go's `runtime.Unknown`, which names the kind within.

use super::wire::{self, Records};
use crate::base::identity::TypeMeta;
use crate::{Error, Result};

pub(crate) const MAGIC: &[u8] = b"k8s\0";

pub(crate) const TYPE_META: u32 = 1;
pub(crate) const RAW: u32 = 2;
const CONTENT_ENCODING: u32 = 3;
pub(crate) const CONTENT_TYPE: u32 = 4;

const API_VERSION: u32 = 1;
const KIND: u32 = 2;

pub(crate) fn no_magic() -> Error {
    Error::syntax("this is not Kubernetes protobuf, which starts with the bytes k8s\\0")
}

fn body(document: &[u8]) -> Result<&[u8]> {
    match document.strip_prefix(MAGIC) {
        None => Err(no_magic()),
        Some([]) => Err(Error::syntax("the protobuf envelope is empty")),
        Some(body) => Ok(body),
    }
}

/// What the envelope says, and the message within.
pub(crate) fn open(document: &[u8]) -> Result<(TypeMeta, &[u8])> {
    let mut records = Records::new(body(document)?);
    let mut type_meta = TypeMeta::default();
    let mut message = None;
    while let Some((tag, payload)) = records.next_record()? {
        match tag {
            TYPE_META => read_type_meta(payload.bytes()?, &mut type_meta)?,
            RAW => message = Some(payload.bytes()?),
            // These are unused, but their wire type must be right.
            CONTENT_ENCODING | CONTENT_TYPE => {
                payload.bytes()?;
            }
            _ => {}
        }
    }
    // Go takes an envelope that was cut before its content for an empty object, which would hide the loss.
    Ok((type_meta, message.ok_or_else(|| Error::syntax("the protobuf envelope has no content"))?))
}

pub(crate) fn read_type_meta(message: &[u8], type_meta: &mut TypeMeta) -> Result<()> {
    let mut records = Records::new(message);
    while let Some((tag, payload)) = records.next_record()? {
        match tag {
            API_VERSION => type_meta.api_version = payload.text()?.into(),
            KIND => type_meta.kind = payload.text()?.into(),
            _ => {}
        }
    }
    Ok(())
}

/// The length of the first of several envelopes in a row. The magic number cannot be taken for a
/// record, so it marks where the next one starts.
pub(crate) fn first_length(documents: &[u8]) -> Result<usize> {
    let mut records = Records::new(body(documents)?);
    while !records.rest().is_empty() && !records.rest().starts_with(MAGIC) {
        records.next_record()?;
    }
    Ok(documents.len() - records.rest().len())
}

/// Appends an envelope around the message that `write` appends.
pub(crate) fn seal(
    out: &mut Vec<u8>,
    type_meta: &TypeMeta,
    write: impl FnOnce(&mut Vec<u8>) -> Result<()>,
) -> Result<()> {
    put_head(out, type_meta);
    wire::put_object(out, RAW, write)?;
    put_tail(out);
    Ok(())
}

/// Appends what comes before the content.
pub(crate) fn put_head(out: &mut Vec<u8>, type_meta: &TypeMeta) {
    out.extend_from_slice(MAGIC);
    let start = wire::open(out, TYPE_META);
    wire::put_bytes(out, API_VERSION, type_meta.api_version.as_bytes());
    wire::put_bytes(out, KIND, type_meta.kind.as_bytes());
    wire::close(out, start);
}

/// Appends what comes after the content.
pub(crate) fn put_tail(out: &mut Vec<u8>) {
    wire::put_bytes(out, CONTENT_ENCODING, b"");
    wire::put_bytes(out, CONTENT_TYPE, b"");
}
