//! [`Usage`]: how many requests a connection carries, and whether it takes more.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

/// Shared by the pool, a connection's task and its requests.
///
/// A slot is reserved and an idle connection is retired under the same lock. So a connection is never closed as
/// idle after a request has chosen it.
pub(super) struct Usage(Mutex<State>);

struct State {
    requests: usize,
    idle_since: Instant,
    retired: bool,
}

/// A request's place on a connection, which it holds until its response has ended or is dropped.
pub(super) struct Slot(Arc<Usage>);

impl Usage {
    pub(super) fn new() -> Arc<Self> {
        Arc::new(Self(Mutex::new(State { requests: 0, idle_since: Instant::now(), retired: false })))
    }

    /// A slot, if fewer than `limit` are taken and the connection has not been idle for longer than `max_idle`.
    pub(super) fn reserve(self: &Arc<Self>, limit: usize, max_idle: Option<Duration>) -> Option<Slot> {
        let mut state = self.state();
        if state.retired || state.requests >= limit || max_idle.is_some_and(|max| state.idle_since.elapsed() > max) {
            return None;
        }
        state.requests += 1;
        Some(Slot(self.clone()))
    }

    /// Lets the connection finish its requests, and take no others.
    pub(super) fn retire(&self) {
        self.state().retired = true;
    }

    pub(super) fn is_idle(&self) -> bool {
        self.state().requests == 0
    }

    pub(super) fn is_retired(&self) -> bool {
        self.state().retired
    }

    /// Returns when the connection has had no request for `timeout`, and retires it.
    pub(super) async fn retire_when_idle(&self, timeout: Duration) {
        // A new connection needs a moment to get its first request.
        let timeout = timeout.max(Duration::from_millis(100));
        loop {
            let idle_for = {
                let mut state = self.state();
                let idle_for = if state.requests == 0 { state.idle_since.elapsed() } else { Duration::ZERO };
                if idle_for >= timeout {
                    state.retired = true;
                    return;
                }
                idle_for
            };
            tokio::time::sleep(timeout - idle_for).await;
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Slot {
    pub(super) fn retire_connection(&self) {
        self.0.retire();
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut state = self.0.state();
        state.requests -= 1;
        if state.requests == 0 {
            state.idle_since = Instant::now();
        }
    }
}
