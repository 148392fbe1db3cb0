//! Signing what a client must not be able to write.
//!
//! A conversion sees neither the stored object nor which subresource is being written. So only a
//! signature tells a status that the scheme has carried from one that a client has made up.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use hmac_sha256::HMAC;

use crate::{Metadata, Str};

/// Half of the hash is ample, and fits in a label.
const SIGNATURE_BYTES: usize = 16;

/// The secret of schemes that were given none. The standard library keys its hashes from the
/// system's secure source of randomness.
static PROCESS_SECRET: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let state = RandomState::new();
    (0..4_u8).flat_map(|word| state.hash_one(word).to_le_bytes()).collect()
});

/// The first secret signs, and any of them verifies.
#[derive(Default)]
pub(super) struct Secrets(pub(super) Vec<Vec<u8>>);

/// A statement about one object, as one version has it.
pub(super) struct Claim<'a> {
    pub(super) object: &'a dyn Metadata,
    pub(super) api_version: &'a str,
    pub(super) text: &'a str,
}

impl Secrets {
    fn all(&self) -> &[Vec<u8>] {
        if self.0.is_empty() { std::slice::from_ref(&*PROCESS_SECRET) } else { &self.0 }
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
