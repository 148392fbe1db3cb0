//! [`Backoff`]: how long to wait before trying again.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

/// How long to wait after errors. The wait doubles with each one, up to a bound.
///
/// The default is that of client-go's reflector: 0.8 to 1.6 seconds at first, and 30 to 60 seconds at most.
///
/// ```
/// use apimachinery::rest::Backoff;
///
/// let backoff = Backoff { jitter: false, ..Backoff::default() };
/// assert_eq!([0, 1, 2, 99].map(|retries| backoff.delay(retries).as_millis()), [800, 1600, 3200, 30_000]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backoff {
    /// The wait after the first error.
    pub initial: Duration,
    /// The longest wait, before jitter.
    pub max: Duration,
    /// Whether each wait is stretched at random to up to twice its length, so that clients do not retry together.
    pub jitter: bool,
    /// After this long without a wait, the next wait is `initial` again.
    pub reset_after: Duration,
}

impl Default for Backoff {
    fn default() -> Self {
        Self {
            initial: Duration::from_millis(800),
            max: Duration::from_secs(30),
            jitter: true,
            reset_after: Duration::from_secs(120),
        }
    }
}

impl Backoff {
    /// The wait that follows `retries` earlier waits.
    pub fn delay(&self, retries: u32) -> Duration {
        let delay = self.initial.saturating_mul(2u32.saturating_pow(retries)).min(self.max);
        if !self.jitter {
            return delay;
        }
        // Jitter needs no secrecy. Seeding from the standard library keeps `getrandom`, which does not build for
        // every target, out of programs that only use `rest` or `patch`.
        let mut random = SmallRng::seed_from_u64(RandomState::new().hash_one(retries));
        random.random_range(delay..=delay.saturating_mul(2))
    }
}
