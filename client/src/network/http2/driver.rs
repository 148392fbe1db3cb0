//! [`Driver`]: does the reading and writing of an HTTP/2 connection, on its task or on that of a request.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Wake, Waker};

use futures_util::task::AtomicWaker;

use super::errands::Errands;
use super::health::Monitored;

type Connection = h2::client::Connection<Monitored>;

/// `h2` wakes the connection's task when a request begins and when it ends. That often wakes another thread, which
/// costs more than the request. So at those two points the request polls the connection itself.
///
/// The connection is only ever polled with `waker`, which passes a wake-up on to the task unless it is muted.
/// Whoever mutes it holds the lock, and polls the connection after unmuting it. So no wake-up is lost.
pub(super) struct Driver {
    /// `None` once it has ended.
    connection: Mutex<Option<Connection>>,
    relay: Arc<Relay>,
    waker: Waker,
    pub(super) errands: Arc<Errands>,
}

#[derive(Default)]
struct Relay {
    task: AtomicWaker,
    muted: AtomicBool,
}

impl Wake for Relay {
    fn wake(self: Arc<Self>) {
        if !self.muted.load(Ordering::SeqCst) {
            self.task.wake();
        }
    }
}

/// The task's hold on the connection. Dropping it closes the connection, and fails its requests.
pub(super) struct Running(Arc<Driver>);

impl Driver {
    pub(super) fn new(connection: Connection) -> (Arc<Self>, Running) {
        let relay = Arc::new(Relay::default());
        let driver = Arc::new(Self {
            connection: Mutex::new(Some(connection)),
            waker: relay.clone().into(),
            relay,
            errands: Arc::default(),
        });
        (driver.clone(), Running(driver))
    }

    /// Runs `change`, which gives the connection work, and does that work at once unless another thread is at it.
    pub(super) fn drive_after<T>(&self, change: impl FnOnce() -> T) -> T {
        let Ok(connection) = self.connection.try_lock() else {
            return change();
        };
        self.relay.muted.store(true, Ordering::SeqCst);
        let result = change();
        self.relay.muted.store(false, Ordering::SeqCst);
        if self.poll(connection).is_ready() {
            self.relay.task.wake();
        }
        result
    }

    fn poll(&self, mut connection: MutexGuard<'_, Option<Connection>>) -> Poll<()> {
        let (outcome, due) = self.errands.collect(|| self.poll_connection(&mut connection));
        drop(connection);
        due.run();
        outcome
    }

    fn poll_connection(&self, connection: &mut Option<Connection>) -> Poll<()> {
        if let Some(open) = connection
            && Pin::new(open).poll(&mut Context::from_waker(&self.waker)).is_pending()
        {
            return Poll::Pending;
        }
        // If it ended with an error, each of its requests has been told.
        *connection = None;
        Poll::Ready(())
    }
}

impl Running {
    pub(super) async fn until_closed(&self) {
        poll_fn(|context| {
            self.0.relay.task.register(context.waker());
            self.0.poll(self.0.connection.lock().unwrap_or_else(PoisonError::into_inner))
        })
        .await;
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        *self.0.connection.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}
