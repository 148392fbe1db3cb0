//! [`Retries`]: whether to send a request again, and when.

use std::time::Duration;

use apimachinery::meta::Status;
use apimachinery::rest::{Backoff, Request};
use bytes::Bytes;
use http::Method;
use tokio::time::Instant;

use crate::{Error, ErrorKind, Result};

/// How often a request is repeated at the server's own `Retry-After`, as in client-go.
const MAX_INVITED: u32 = 10;

/// How often a request is repeated otherwise. The waits add up to about two seconds, so a server that is down
/// is reported soon.
const MAX_UNINVITED: u32 = 4;

const BACKOFF: Backoff = Backoff {
    initial: Duration::from_millis(100),
    max: Duration::from_secs(1),
    jitter: true,
    reset_after: Duration::MAX,
};

/// The attempts and the time that one request has left.
pub(crate) struct Retries {
    is_read: bool,
    invited: u32,
    uninvited: u32,
    started: Instant,
    timeout: Duration,
}

impl Retries {
    pub(super) fn new(request: &http::Request<Bytes>, timeout: Duration) -> Self {
        Self { is_read: is_read(request), ..Self::for_read(timeout) }
    }

    /// For a request that changes nothing. Its time starts now.
    pub(crate) fn for_read(timeout: Duration) -> Self {
        Self { is_read: true, invited: 0, uninvited: 0, started: Instant::now(), timeout }
    }

    pub(super) fn time_left(&self) -> Duration {
        self.timeout.saturating_sub(self.started.elapsed())
    }

    /// Gives back `time` that was not the server's.
    pub(super) fn extend(&mut self, time: Duration) {
        self.timeout = self.timeout.saturating_add(time);
    }

    /// How long to wait before the next attempt, or `error` back if there is none.
    pub(crate) fn wait_after(&mut self, error: Error) -> Result<Duration> {
        if !self.may_repeat(&error) {
            return Err(error);
        }
        let wait = match error.status().and_then(Status::retry_after) {
            Some(wait) if self.invited < MAX_INVITED => {
                self.invited += 1;
                wait.max(BACKOFF.initial)
            }
            None if self.uninvited < MAX_UNINVITED => {
                self.uninvited += 1;
                BACKOFF.delay(self.uninvited - 1)
            }
            _ => return Err(error),
        };
        if wait >= self.time_left() {
            return Err(error);
        }
        tracing::debug!(%error, ?wait, "sending the request again");
        Ok(wait)
    }

    /// A write is repeated only if the server has certainly not acted on it. No 5xx says that: a 503 or a 504 may
    /// come from a proxy that has lost the answer.
    fn may_repeat(&self, error: &Error) -> bool {
        match (error.kind(), error.status()) {
            (ErrorKind::Connect, _) => true,
            (ErrorKind::Interrupted, _) if self.is_read => true,
            (_, Some(status)) => match status.code {
                // An eviction that a disruption budget forbids is a 429 too. That is an answer, and no overload.
                429 => !status.causes().iter().any(|cause| cause.reason.as_str() == "DisruptionBudget"),
                502..=504 => self.is_read,
                500..=599 => self.is_read && status.retry_after().is_some(),
                _ => false,
            },
            _ => false,
        }
    }
}

/// Whether the request changes nothing. A GET can also start a command in a container.
fn is_read(request: &http::Request<Bytes>) -> bool {
    if !matches!(*request.method(), Method::GET | Method::HEAD) {
        return false;
    }
    let starts_something = |request: Request| matches!(request.subresource(), Some("exec" | "attach" | "proxy"));
    // Few paths have these words, and only those need to be parsed.
    let path = request.uri().path();
    let is_suspect = ["/exec", "/attach", "/proxy"].iter().any(|word| path.contains(word));
    !(is_suspect && Request::try_from(request).is_ok_and(starts_something))
}
