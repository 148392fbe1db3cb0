//! Seeded random choices, the same on every machine.

/// A SplitMix64 generator.
pub struct Random(u64);

impl Random {
    /// Starts from `APIMACHINERY_SEED`, or from 1.
    pub fn seeded() -> Self {
        Self(crate::number_from("APIMACHINERY_SEED", 1) as u64)
    }

    /// A number less than `end`, or 0 if there is none.
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % end.max(1) as u64) as usize
    }

    /// One of `choices`.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }
}
