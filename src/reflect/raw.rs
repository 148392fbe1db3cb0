//! A fragment that is kept as the bytes that it arrived in.

use std::fmt;

use crate::{Bytes, Limits};

/// The content of `RawExtension` and `FieldsV1`: JSON, or whatever protobuf carried. Empty bytes
/// stand for `null`.
#[derive(Clone)]
pub struct Raw {
    bytes: Bytes,
    /// The bytes are known to be the JSON that Go would write for them, so they can be copied.
    canonical: bool,
    /// The depth limit of the decoder that read the bytes. The protobuf decoder does not parse them, so
    /// the limit is applied by whoever parses them later.
    max_depth: u32,
}

impl Default for Raw {
    #[inline]
    fn default() -> Self {
        Self::new(Bytes::new())
    }
}

impl Raw {
    pub(crate) fn new(bytes: Bytes) -> Self {
        Self::from_json(bytes, false)
    }

    pub(crate) fn from_json(bytes: Bytes, canonical: bool) -> Self {
        Self { bytes, canonical, max_depth: Limits::DEFAULT.max_depth as u32 }
    }

    #[inline]
    pub(crate) fn within(mut self, limits: &Limits) -> Self {
        self.max_depth = limits.max_depth.try_into().unwrap_or(u32::MAX);
        self
    }

    pub(crate) fn max_depth(&self) -> usize {
        self.max_depth as usize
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
