//! JSON text: a reader, a writer, and the scanning that both rest on.

pub(crate) mod duplicates;
pub(crate) mod escape;
pub(crate) mod reader;
pub(crate) mod scan;
pub(crate) mod search;
pub(crate) mod writer;

use crate::{Error, ErrorKind, Result};

/// Turns an error within a raw fragment into the error for the document that holds the fragment.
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
