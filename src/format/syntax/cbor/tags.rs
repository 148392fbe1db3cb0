//! The tags that mean something to Kubernetes. Any other is read as its content.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};

use super::head::{FLOAT16, FLOAT64, Head, NEGATIVE, TEXT, UNSIGNED};
use crate::{Error, Result};

/// Kubernetes writes strings as byte strings, so it marks real bytes with this tag.
pub(super) const BASE64: u64 = 22;

/// What the tags before an item say.
#[derive(Clone, Copy, Default)]
pub(super) struct Tags {
    /// It holds for the byte strings within a list or a map as well.
    pub(super) encoding: Option<Encoding>,
    pub(super) is_time: bool,
}

/// How a byte string is spelled where text is wanted.
#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Base64Url,
    Base64,
    Hex,
}

impl Tags {
    /// Takes in the tag `number`, which `content` follows.
    pub(super) fn add(&mut self, number: u64, content: Head) -> Result<()> {
        match (number, content.major(), content.first) {
            (0, TEXT, _) | (1, UNSIGNED | NEGATIVE, _) | (1, _, FLOAT16..=FLOAT64) => self.is_time = true,
            (0, ..) => return Err(Error::invalid("CBOR's tag 0 must be on a text string")),
            (1, ..) => return Err(Error::invalid("CBOR's tag 1 must be on a number")),
            (21, ..) => self.encoding = Some(Encoding::Base64Url),
            (BASE64, ..) => self.encoding = Some(Encoding::Base64),
            (23, ..) => self.encoding = Some(Encoding::Hex),
            _ => check_number(number)?,
        }
        Ok(())
    }
}

/// Refuses the tags of bignums.
pub(super) fn check_number(number: u64) -> Result<()> {
    if let 2 | 3 = number { Err(Error::invalid("Kubernetes does not take CBOR's bignums")) } else { Ok(()) }
}

impl Encoding {
    pub(super) fn encode(self, bytes: &[u8]) -> String {
        match self {
            Self::Base64Url => URL_SAFE_NO_PAD.encode(bytes),
            Self::Base64 => STANDARD.encode(bytes),
            Self::Hex => {
                let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
                bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect()
            }
        }
    }
}
