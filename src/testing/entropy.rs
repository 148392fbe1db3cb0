//! [`Entropy`]: where the generator's choices come from.

/// A stream of choices. Zero is always the simplest, and is all that spent bytes give.
pub(super) enum Entropy<'a> {
    /// The state of SplitMix64. The algorithm is fixed so that a seed outlives updates of proptest.
    Seeded(u64),
    /// What is left of a fuzzer's input.
    Bytes(&'a [u8]),
}

impl Entropy<'_> {
    /// A number from 0 to `max`. It takes as few bytes as it can, so that a fuzzer's edits stay local.
    pub(super) fn up_to(&mut self, max: u64) -> u64 {
        let raw = match self {
            Self::Seeded(state) => {
                *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
                let mixed = (*state ^ *state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
                let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
                mixed ^ mixed >> 31
            }
            Self::Bytes(rest) => {
                let wanted = (u64::BITS - max.leading_zeros()).div_ceil(8) as usize;
                let taken;
                (taken, *rest) = rest.split_at(wanted.min(rest.len()));
                taken.iter().rev().fold(0, |raw, &byte| raw << 8 | u64::from(byte))
            }
        };
        max.checked_add(1).map_or(raw, |count| raw % count)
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

/// FNV-1a, which unlike the standard library's hashers never changes.
pub(super) fn hash(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}
