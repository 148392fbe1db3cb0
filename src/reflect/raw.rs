//! A fragment that is kept as the bytes that it arrived in.

use std::fmt;

use crate::Bytes;

/// The content of `RawExtension` and `FieldsV1`: JSON, or whatever protobuf carried. Empty bytes
/// stand for `null`.
#[derive(Clone, Default)]
pub struct Raw {
    bytes: Bytes,
    /// The bytes are known to be the JSON that Go would write for them, so they can be copied.
    canonical: bool,
}

impl Raw {
    pub(crate) fn new(bytes: Bytes) -> Self {
        Self { bytes, canonical: false }
    }

    pub(crate) fn from_json(bytes: Bytes, canonical: bool) -> Self {
        Self { bytes, canonical }
    }

    pub(crate) fn bytes(&self) -> &Bytes {
        &self.bytes
    }

    pub(crate) fn is_canonical(&self) -> bool {
        self.canonical
    }
}

impl fmt::Debug for Raw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match std::str::from_utf8(&self.bytes) {
            Ok(text) => f.write_str(text),
            Err(_) => self.bytes.fmt(f),
        }
    }
}
