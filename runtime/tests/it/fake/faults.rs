//! What the fake server gets wrong on purpose.

use std::time::Duration;

/// The numbers are chances between 0 and 1. By default nothing goes wrong.
#[derive(Clone, Default)]
pub struct Faults {
    pub seed: u64,
    /// A watch breaks in place of sending an event.
    pub dropped_watches: f64,
    /// A watch gets a 410 in place of a change.
    pub expired_watches: f64,
    /// A write happens, but its connection breaks.
    pub lost_answers: f64,
    /// A write gets a 500, and does not happen.
    pub failed_writes: f64,
    /// Before each event.
    pub max_event_delay: Duration,
    /// Before each request is served, and again before its answer.
    pub max_request_delay: Duration,
}

impl Faults {
    /// Some of each.
    pub fn all(seed: u64) -> Self {
        Self {
            seed,
            dropped_watches: 0.02,
            expired_watches: 0.02,
            lost_answers: 0.05,
            failed_writes: 0.03,
            max_event_delay: Duration::from_millis(100),
            max_request_delay: Duration::from_millis(30),
        }
    }
}

/// SplitMix64.
#[derive(Default)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = self.0;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ (mixed >> 31)) % bound
    }

    pub fn happens(&mut self, chance: f64) -> bool {
        (self.below(1_000_000) as f64) < chance * 1_000_000.0
    }

    pub fn up_to(&mut self, longest: Duration) -> Duration {
        Duration::from_millis(self.below(longest.as_millis() as u64 + 1))
    }
}
