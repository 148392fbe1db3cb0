//! CBOR's items: a reader, a writer, and a scanner that finds where an item ends.

mod float;
pub(crate) mod head;
mod pieces;
pub(crate) mod reader;
pub(crate) mod scan;
mod tags;
mod time;
pub(crate) mod writer;

use self::reader::Reader;
use super::Source;
use crate::reflect::Raw;
use crate::{Error, ErrorKind, Limits, Result};

/// The self-describe tag, which Kubernetes puts before every document.
pub(crate) const MAGIC: &[u8] = b"\xD9\xD9\xF7";

/// The JSON for a raw fragment that holds CBOR.
pub(crate) fn fragment_to_json(fragment: &[u8], max_depth: usize) -> Result<Raw> {
    let limits = Limits::NONE.max_depth(max_depth);
    let mut reader = Reader::new(fragment, &limits);
    let json = reader.raw().map_err(not_cbor)?;
    reader.finish().map_err(not_cbor)?;
    Ok(json)
}

#[cold]
fn not_cbor(cause: Error) -> Error {
    match cause.kind() {
        ErrorKind::Syntax => cause.explaining(ErrorKind::Unsupported, "the raw content only starts like CBOR"),
        _ => cause,
    }
}
