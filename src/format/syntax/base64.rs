//! Base64, in which JSON's data model holds bytes.

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose};

use crate::{Bytes, Error, Result};

/// Go demands padding, but lets the bits after the last byte be anything.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, general_purpose::PAD.with_decode_allow_trailing_bits(true));

pub(crate) fn encode_base64(bytes: &[u8]) -> String {
    BASE64.encode(bytes)
}

pub(crate) fn decode_base64(text: &str) -> Result<Bytes> {
    // Go skips line breaks, which tools such as `base64` put in.
    let decoded = if memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some() {
        BASE64.decode(text.replace(['\n', '\r'], ""))
    } else {
        BASE64.decode(text)
    };
    match decoded {
        Ok(bytes) => Ok(bytes.into_boxed_slice().into()),
        Err(_) => Err(Error::invalid("expected base64 with padding")
            .with_hint("encode the value; a Secret takes plain text in stringData")),
    }
}
