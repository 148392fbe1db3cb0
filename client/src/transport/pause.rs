//! [`Pause`]: stops a request's timeout while a person signs in.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

/// The client puts this in the extensions of a request, so that it reaches the transport through any middleware.
#[derive(Clone, Default)]
pub(crate) struct Pause(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// It is set while a pause lasts.
    since: Option<Instant>,
    /// The length of the pauses that have ended, and have not been taken.
    ended: Duration,
}

/// Ends the pause when it is dropped.
pub(crate) struct Paused<'a>(&'a Pause);

impl Pause {
    pub(crate) fn begin(&self) -> Paused<'_> {
        self.state().since.get_or_insert_with(Instant::now);
        Paused(self)
    }

    pub(crate) fn is_on(&self) -> bool {
        self.state().since.is_some()
    }

    /// How long the pauses were that have ended since the last call.
    pub(crate) fn take_time(&self) -> Duration {
        std::mem::take(&mut self.state().ended)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Paused<'_> {
    fn drop(&mut self) {
        let mut state = self.0.state();
        if let Some(since) = state.since.take() {
            state.ended += since.elapsed();
        }
    }
}
