//! [`Outage`]: which errors of a watch its reader should hear of.

use std::time::Duration;

use tokio::time::Instant;

use crate::{Error, ErrorKind};

/// A watch recovers from every error by itself. Its reader hears of one if it is unlikely to pass, or has not.
pub(super) struct Outage {
    patience: Duration,
    /// Whether a watch was ever open. Until then, an error more likely comes from a mistake than from a restart.
    has_worked: bool,
    since: Option<Instant>,
    is_reported: bool,
}

impl Outage {
    pub(super) fn new(patience: Duration) -> Self {
        Self { patience, has_worked: false, since: None, is_reported: false }
    }

    /// Takes note of an error that began at `since`, and tells whether to report it.
    pub(super) fn should_report(&mut self, error: &Error, since: Instant) -> bool {
        let is_first = self.since.is_none();
        let has_lasted = self.since.get_or_insert(since).elapsed() >= self.patience;
        let is_due = match (error.kind(), error.status().map(|status| status.code)) {
            // One expired version or broken connection is routine.
            (_, Some(410)) | (ErrorKind::Interrupted, _) => has_lasted && !is_first,
            (_, Some(429 | 500..)) => has_lasted,
            // A server that has just started may refuse anything for a moment, even with a 403 or a 404.
            _ => has_lasted || !self.has_worked,
        };
        self.is_reported |= is_due;
        is_due
    }

    /// Takes note of a watch that is open, and tells whether that ends an outage that was reported.
    pub(super) fn end(&mut self) -> bool {
        self.has_worked = true;
        self.since = None;
        std::mem::take(&mut self.is_reported)
    }
}
