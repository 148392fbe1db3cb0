//! [`Fence`]: stops work when a term ends.

use std::fmt;
use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;

use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

/// Tells whether a [`Term`](super::Term) lasts, and runs work only while it does. Once lost, it is lost for good.
///
/// It reads the clock itself, so it is right even if the process was paused and the renewing task has not run since.
#[derive(Clone)]
pub struct Fence {
    /// `None` once the fence is closed. The clock is read only under this channel's lock, so a deadline that
    /// anyone has seen pass is never extended.
    deadline: watch::Sender<Option<Instant>>,
}

impl Fence {
    pub(super) fn until(deadline: Instant) -> Self {
        Self { deadline: watch::Sender::new(Some(deadline)) }
    }

    /// Moves the deadline, unless it has passed.
    pub(super) fn extend(&self, new_deadline: Instant) {
        // Nobody is woken: a waiter finds the new deadline when the old one comes.
        self.deadline.send_if_modified(|deadline| {
            if deadline.is_some_and(is_ahead) {
                *deadline = Some(new_deadline);
            }
            false
        });
    }

    pub(super) fn close(&self) {
        self.deadline.send_replace(None);
    }

    /// Whether this replica leads at this moment.
    pub fn is_held(&self) -> bool {
        self.deadline_ahead().is_some()
    }

    /// Waits until the term has ended.
    pub async fn lost(&self) {
        let mut closing = self.deadline.subscribe();
        while let Some(deadline) = self.deadline_ahead() {
            drop(timeout_at(deadline, closing.changed()).await);
        }
    }

    /// Runs `future` while the term lasts. When the term ends, this drops the future and returns `None`.
    ///
    /// The deadline is checked before every poll, so the future never gets past an `.await` that it was waiting at
    /// when the term ended. Tasks and threads that it has spawned need the fence too.
    pub async fn run<F: Future>(&self, future: F) -> Option<F::Output> {
        let mut future = pin!(future);
        let mut lost = pin!(self.lost());
        poll_fn(|context| {
            if !self.is_held() {
                return Poll::Ready(None);
            }
            match future.as_mut().poll(context) {
                Poll::Ready(output) => Poll::Ready(Some(output)),
                Poll::Pending => lost.as_mut().poll(context).map(|()| None),
            }
        })
        .await
    }

    fn deadline_ahead(&self) -> Option<Instant> {
        let locked = self.deadline.borrow();
        locked.filter(|deadline| is_ahead(*deadline))
    }
}

fn is_ahead(deadline: Instant) -> bool {
    Instant::now() < deadline
}

impl fmt::Debug for Fence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fence").field("is_held", &self.is_held()).finish()
    }
}
