//! [`Errands`]: futures that are polled by whoever has just polled the connection.
//!
//! A response comes as several frames: its head, its data and its end. Waking the request's thread for each costs
//! more than reading them. An errand reads them on the connection's thread, and wakes the request once.

use std::future::poll_fn;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Wake, Waker};

use futures_util::future::BoxFuture;
use futures_util::task::AtomicWaker;

/// It holds a list only while the connection is being polled. An errand that is woken then joins the list, which is
/// run afterwards. At any other time its owner is woken, and polls it. So no wake-up is lost.
#[derive(Default)]
pub(super) struct Errands(Mutex<Option<Vec<Arc<dyn Advance>>>>);

/// The errands that were woken. They must be run after the connection's lock is released, as their owners need it.
#[must_use]
pub(super) struct Due(Vec<Arc<dyn Advance>>);

impl Errands {
    /// Runs `poll`, which polls the connection. Only the holder of the connection's lock may call this.
    pub(super) fn collect<T>(&self, poll: impl FnOnce() -> T) -> (T, Due) {
        *lock(&self.0) = Some(Vec::new());
        let outcome = poll();
        (outcome, Due(lock(&self.0).take().unwrap_or_default()))
    }

    /// Awaits `future` as an errand. Dropping the result drops `future`.
    pub(super) async fn run<T: Send + 'static>(self: &Arc<Self>, future: BoxFuture<'static, T>) -> T {
        let stage = Mutex::new(Stage::Running(future));
        let owned = Owned(Arc::new(Errand { stage, owner: AtomicWaker::new(), errands: self.clone() }));
        poll_fn(|context| {
            owned.0.owner.register(context.waker());
            if !owned.0.poll() {
                return Poll::Pending;
            }
            match mem::replace(&mut *lock(&owned.0.stage), Stage::Over) {
                Stage::Done(outcome) => Poll::Ready(outcome),
                _ => unreachable!("only the owner takes the outcome"),
            }
        })
        .await
    }
}

impl Due {
    pub(super) fn run(self) {
        for errand in self.0 {
            errand.advance();
        }
    }
}

struct Errand<T> {
    stage: Mutex<Stage<T>>,
    owner: AtomicWaker,
    errands: Arc<Errands>,
}

enum Stage<T> {
    Running(BoxFuture<'static, T>),
    Done(T),
    Over,
}

impl<T: Send + 'static> Errand<T> {
    /// Whether the outcome is there.
    fn poll(self: &Arc<Self>) -> bool {
        let mut stage = lock(&self.stage);
        if let Stage::Running(future) = &mut *stage
            && let Poll::Ready(outcome) = future.as_mut().poll(&mut Context::from_waker(&Waker::from(self.clone())))
        {
            *stage = Stage::Done(outcome);
        }
        matches!(*stage, Stage::Done(_))
    }
}

trait Advance: Send + Sync {
    fn advance(self: Arc<Self>);
}

impl<T: Send + 'static> Advance for Errand<T> {
    fn advance(self: Arc<Self>) {
        if self.poll() {
            self.owner.wake();
        }
    }
}

impl<T: Send + 'static> Wake for Errand<T> {
    fn wake(self: Arc<Self>) {
        if let Some(due) = &mut *lock(&self.errands.0) {
            due.push(self.clone());
            return;
        }
        self.owner.wake();
    }
}

/// The future holds its own waker, and so would never be dropped without this.
struct Owned<T>(Arc<Errand<T>>);

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        *lock(&self.0.stage) = Stage::Over;
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
