//! A token bucket, which spaces reloads out.

use std::time::{Duration, Instant};

#[derive(Debug)]
pub(super) struct Throttle {
    burst: u32,
    interval: Duration,
    /// The time that must pass, from `updated`, for the bucket to be full again.
    debt: Duration,
    updated: Option<Instant>,
}

impl Throttle {
    pub(super) fn new(burst: u32, interval: Duration) -> Self {
        Self { burst: burst.max(1), interval, debt: Duration::ZERO, updated: None }
    }

    /// How long it is until there is a token.
    pub(super) fn wait(&self, now: Instant) -> Duration {
        self.debt_at(now).saturating_sub(self.interval.saturating_mul(self.burst - 1))
    }

    /// Takes a token, if there is one.
    pub(super) fn take(&mut self, now: Instant) -> bool {
        let is_allowed = self.wait(now).is_zero();
        if is_allowed {
            self.debt = self.debt_at(now).saturating_add(self.interval);
            self.updated = self.updated.max(Some(now));
        }
        is_allowed
    }

    fn debt_at(&self, now: Instant) -> Duration {
        self.debt.saturating_sub(self.updated.map_or(Duration::ZERO, |then| now.saturating_duration_since(then)))
    }
}
