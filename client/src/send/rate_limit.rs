//! [`RateLimit`]: a steady rate of requests, with room for a burst.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

/// Each request books a turn, and then waits for it by itself. It holds no lock meanwhile, because it may belong to
/// a stream that nobody is reading, and would then hold up all others for good.
pub(crate) struct RateLimit {
    interval: Duration,
    /// How long before its turn a request may go.
    lead: Duration,
    turns: Mutex<Turns>,
}

/// A turn is the time at which a request would go if all kept to the steady rate. Any two are an interval apart.
struct Turns {
    /// The first turn after all that are booked.
    next: Instant,
    /// The earlier ones that cancelled requests have given back.
    free: BTreeSet<Instant>,
}

/// A turn that is given back unless its request gets to use it.
struct Booking<'a> {
    limit: &'a RateLimit,
    turn: Instant,
    is_used: bool,
}

impl RateLimit {
    pub(crate) fn new(per_second: u32, burst: u32) -> Self {
        let interval = Duration::from_secs(1) / per_second.max(1);
        let turns = Turns { next: Instant::now(), free: BTreeSet::new() };
        Self { interval, lead: interval * burst.saturating_sub(1), turns: Mutex::new(turns) }
    }

    /// Waits for the next turn, and takes it. A request that is cancelled uses none.
    pub(crate) async fn wait(&self) {
        let now = Instant::now();
        let mut booking = Booking { limit: self, turn: self.book(now), is_used: false };
        let delay = (booking.turn - now).saturating_sub(self.lead);
        if !delay.is_zero() {
            sleep_until(now + delay).await;
        }
        booking.is_used = true;
    }

    fn book(&self, now: Instant) -> Instant {
        let mut turns = self.turns();
        while let Some(turn) = turns.free.pop_first() {
            if turn >= now {
                return turn;
            }
        }
        let turn = turns.next.max(now);
        turns.next = turn + self.interval;
        turn
    }

    fn turns(&self) -> MutexGuard<'_, Turns> {
        self.turns.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Booking<'_> {
    fn drop(&mut self) {
        if !self.is_used {
            self.limit.turns().free.insert(self.turn);
        }
    }
}
