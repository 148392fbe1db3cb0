//! Making up UIDs and names.

use std::hash::{BuildHasher, RandomState};

use crate::Str;

/// Without vowels, and without the digits that look like them, no word can come of it.
const LETTERS: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";
const SUFFIX: usize = 5;
/// A generated name fits in a DNS label.
const MAX_PREFIX: usize = 63 - SUFFIX;

/// Each `RandomState` has a key of its own, which stems from the system's generator.
fn random() -> u128 {
    let keyed = RandomState::new();
    u128::from(keyed.hash_one(0)) << 64 | u128::from(keyed.hash_one(1))
}

/// A UUID of version 4.
pub(super) fn uid() -> Str {
    let bits = random() & !(0xF << 76 | 0b11 << 62) | 4 << 76 | 0b10 << 62;
    let hex = format!("{bits:032x}");
    [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-").into()
}

/// A name for a `generateName`.
pub(super) fn name(prefix: &str) -> Str {
    let mut name = prefix[..prefix.floor_char_boundary(MAX_PREFIX)].to_owned();
    name.extend((0..SUFFIX).map(|_| char::from(LETTERS[(random() % LETTERS.len() as u128) as usize])));
    name.into()
}
