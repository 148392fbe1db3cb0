//! [`RateLimit`]: a steady rate of requests, with room for a burst.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tokio::time::{Instant, sleep};

pub(crate) struct RateLimit {
    interval: Duration,
    /// How far the requests may be ahead of the steady rate.
    lead: Duration,
    /// When the next request would go if all had kept to the steady rate.
    next: Mutex<Instant>,
}

impl RateLimit {
    pub(crate) fn new(per_second: u32, burst: u32) -> Self {
        let interval = Duration::from_secs(1) / per_second.max(1);
        Self { interval, lead: interval * burst.saturating_sub(1), next: Mutex::new(Instant::now()) }
    }

    /// Takes the next turn, and waits for it. Turns are given in the order of the calls.
    pub(crate) async fn wait(&self) {
        let now = Instant::now();
        let turn = {
            let mut next = self.next.lock().unwrap_or_else(PoisonError::into_inner);
            let turn = now.max(*next);
            *next = turn + self.interval;
            turn
        };
        let wait = (turn - now).saturating_sub(self.lead);
        if !wait.is_zero() {
            sleep(wait).await;
        }
    }
}
