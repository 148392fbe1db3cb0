//! Signing what a client must not be able to write.
//!
//! A conversion sees neither the stored object nor which subresource is being written. So only a
//! signature tells a status that the scheme has carried from one that a client has made up.

use hmac_sha256::HMAC;

use crate::{Metadata, Str};

/// Half of the hash is ample, and fits in a label.
const SIGNATURE_BYTES: usize = 16;

/// The first secret signs, and any of them verifies. Without any, a signature is only a checksum.
#[derive(Default)]
pub(super) struct Secrets(pub(super) Vec<Vec<u8>>);

/// A statement about one object, as one version has it.
pub(super) struct Claim<'a> {
    pub(super) object: &'a dyn Metadata,
    pub(super) api_version: &'a str,
    pub(super) text: &'a str,
}

impl Secrets {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn all(&self) -> &[Vec<u8>] {
        const NO_SECRET: &[Vec<u8>] = &[Vec::new()];
        if self.is_empty() { NO_SECRET } else { &self.0 }
    }

    pub(super) fn sign(&self, claim: &Claim<'_>) -> Str {
        signature(&self.all()[0], claim).into()
    }

    pub(super) fn verify(&self, claim: &Claim<'_>, given: &str) -> bool {
        // Both sides are hashed once more, so the time that comparing takes reveals nothing.
        self.all().iter().any(|secret| HMAC::mac(signature(secret, claim), secret) == HMAC::mac(given, secret))
    }
}

fn signature(secret: &[u8], Claim { object, api_version, text }: &Claim<'_>) -> String {
    let mut mac = HMAC::new(secret);
    for part in [object.namespace(), object.name(), object.uid(), api_version, text] {
        mac.update((part.len() as u64).to_be_bytes());
        mac.update(part);
    }
    mac.finalize()[..SIGNATURE_BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
}
