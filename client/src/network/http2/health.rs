//! [`Health`]: finds out with pings whether the other end of a silent connection is still there.

use std::io::{self, IoSlice};
use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use h2::{Ping, PingPong};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::sync::Notify;
use tokio::time::{Instant, timeout};

use crate::network::{Timeouts, tls};
use crate::{Connection, Error, ErrorKind};

/// A request that is given up sooner than this says nothing about its connection.
const MIN_SUSPICIOUS_WAIT: Duration = Duration::from_millis(100);

/// A connection is in doubt from when a ping is due until anything arrives. Meanwhile it takes no new request,
/// since a write that is sent into a dead connection cannot be repeated.
pub(super) struct Health {
    server: Arc<str>,
    state: Mutex<State>,
    ping_now: Notify,
}

struct State {
    last_read: Instant,
    in_doubt: bool,
    is_dead: bool,
    /// Kept here, since `h2` passes on only the text of an I/O error.
    tls_error: Option<Error>,
}

impl Health {
    pub(super) fn new(server: Arc<str>) -> Arc<Self> {
        let state = State { last_read: Instant::now(), in_doubt: false, is_dead: false, tls_error: None };
        Arc::new(Self { server, state: Mutex::new(state), ping_now: Notify::new() })
    }

    pub(super) fn server(&self) -> &str {
        &self.server
    }

    pub(super) fn take_tls_error(&self) -> Option<Error> {
        self.state().tls_error.take()
    }

    pub(super) fn is_in_doubt(&self) -> bool {
        self.state().in_doubt
    }

    /// Waits for `response`. If that is cancelled and the server has been silent all the while, the connection is
    /// pinged at once, so that a retry after a timeout does not run into the same stall.
    pub(super) async fn wait_for<T>(&self, response: impl Future<Output = T>) -> T {
        let mut waiting = Waiting { health: self, since: Some(Instant::now()) };
        let response = response.await;
        waiting.since = None;
        response
    }

    /// Returns when the server has failed to answer a ping.
    pub(super) async fn until_dead(&self, pings: Option<PingPong>, timeouts: Timeouts) {
        let Some(mut pings) = pings else {
            return std::future::pending().await;
        };
        loop {
            let silence = self.state().last_read.elapsed();
            if silence < timeouts.ping_after && !self.is_in_doubt() {
                let _ = timeout(timeouts.ping_after - silence, self.ping_now.notified()).await;
                continue;
            }
            let mut pong = pin!(pings.ping(Ping::opaque()));
            // On a slow link the answer may be queued behind data, which is as good a sign of life.
            loop {
                self.state().in_doubt = true;
                match timeout(timeouts.ping, &mut pong).await {
                    Ok(Ok(_)) => break,
                    Ok(Err(_)) => return,
                    Err(_) if self.is_in_doubt() => {
                        self.state().is_dead = true;
                        return;
                    }
                    Err(_) => {}
                }
            }
            self.state().in_doubt = false;
        }
    }

    /// The error of a request that failed with `error` at the point `when`.
    pub(super) fn interrupted(&self, when: &str, error: h2::Error) -> Error {
        let server = &self.server;
        if self.state().is_dead {
            return Error::new(ErrorKind::Interrupted, format!("{server} fell silent {when}, and answered no ping"));
        }
        Error::new(ErrorKind::Interrupted, format!("{server} broke off {when}")).with_source(error)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Waiting<'a> {
    health: &'a Health,
    since: Option<Instant>,
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        let Some(since) = self.since else { return };
        let mut state = self.health.state();
        if state.last_read.max(since).elapsed() >= MIN_SUSPICIOUS_WAIT {
            state.in_doubt = true;
            self.health.ping_now.notify_one();
        }
    }
}

/// A connection that tells its [`Health`] when something arrives.
pub(super) struct Monitored {
    stream: Box<dyn Connection>,
    health: Arc<Health>,
}

impl Monitored {
    pub(super) fn new(stream: Box<dyn Connection>, health: Arc<Health>) -> Self {
        Self { stream, health }
    }
}

impl AsyncRead for Monitored {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let read = ready!(Pin::new(&mut self.stream).poll_read(context, buffer));
        let mut state = self.health.state();
        if let Err(error) = read {
            state.tls_error = tls::explain(&error, &self.health.server);
            return Poll::Ready(Err(error));
        }
        state.last_read = Instant::now();
        state.in_doubt = false;
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Monitored {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write_vectored(context, slices)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
