//! [`Entropy`]: where the generator's choices come from.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

/// A stream of choices. Zero is always the simplest. It is also what a fuzzer's input gives once it is used up.
pub(super) enum Entropy<'a> {
    /// The algorithm is named, and rand's distributions are not used, so that a seed gives the same
    /// objects after an update of rand or proptest.
    Seeded(SplitMix64),
    /// What is left of a fuzzer's input.
    Bytes(&'a [u8]),
}

impl Entropy<'_> {
    pub(super) fn seeded(seed: u64) -> Self {
        Self::Seeded(SplitMix64::seed_from_u64(seed))
    }

    /// A number from 0 to `max`. It takes as few bytes as it can, so that a fuzzer's edits stay local.
    pub(super) fn up_to(&mut self, max: u64) -> u64 {
        let raw = match self {
            Self::Seeded(rng) => rng.next_u64(),
            Self::Bytes(rest) => {
                let wanted = (u64::BITS - max.leading_zeros()).div_ceil(8) as usize;
                let (taken, left) = rest.split_at(wanted.min(rest.len()));
                *rest = left;
                let mut bytes = [0; 8];
                bytes[..taken.len()].copy_from_slice(taken);
                u64::from_le_bytes(bytes)
            }
        };
        if max == u64::MAX { raw } else { raw % (max + 1) }
    }

    pub(super) fn word(&mut self) -> u64 {
        self.up_to(u64::MAX)
    }

    /// An index into `count` things, or 0 if there are none.
    pub(super) fn below(&mut self, count: usize) -> usize {
        self.up_to(count.saturating_sub(1) as u64) as usize
    }

    /// A number from `min` to `max`, which are at most 2⁶⁴ − 1 apart.
    pub(super) fn between(&mut self, min: i128, max: i128) -> i128 {
        min + i128::from(self.up_to((max - min) as u64))
    }

    /// True `eighths` times out of eight.
    pub(super) fn chance(&mut self, eighths: usize) -> bool {
        self.below(8) + eighths >= 8
    }

    pub(super) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

/// FNV-1a. Golden files hold numbers that are made from it, so it must never change.
pub(super) fn hash(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}
