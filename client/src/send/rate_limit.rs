//! [`RateLimit`]: a steady rate of requests, with room for a burst.

use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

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

    /// Waits for the next turn, and takes it.
    ///
    /// The lock is fair and is held while waiting. So turns are given in the order of the calls, and a request
    /// that is cancelled uses none.
    pub(crate) async fn wait(&self) {
        let arrival = Instant::now();
        let mut next = self.next.lock().await;
        let turn = arrival.max(*next);
        let start = arrival + (turn - arrival).saturating_sub(self.lead);
        if start > Instant::now() {
            sleep_until(start).await;
        }
        *next = turn + self.interval;
    }
}
