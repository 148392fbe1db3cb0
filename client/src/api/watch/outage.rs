//! [`Outage`]: which errors of a watch its reader should hear of.

use std::time::Duration;

use tokio::time::Instant;

use crate::{Error, ErrorKind};

/// A watch recovers from every error by itself. Its reader hears of one if it is unlikely to pass, or has not.
pub(super) struct Outage {
    patience: Duration,
    /// Whether a watch was ever open. Until then, an error more likely comes from a mistake than from a restart.
    has_opened: bool,
    since: Option<Instant>,
    is_reported: bool,
}

impl Outage {
    pub(super) fn new(patience: Duration) -> Self {
        Self { patience, has_opened: false, since: None, is_reported: false }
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
            _ => has_lasted || !self.has_opened,
        };
        self.is_reported |= is_due;
        is_due
    }

    /// How long the watch has not worked.
    pub(super) fn duration(&self) -> Duration {
        self.since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    /// Takes note of a watch that the server has accepted. It may still fail at once.
    pub(super) fn opened(&mut self) {
        self.has_opened = true;
    }

    /// Takes note of a good answer, and tells whether it is the first since an error was reported.
    pub(super) fn answered(&mut self) -> bool {
        std::mem::take(&mut self.is_reported)
    }

    /// Takes note of a watch that works.
    pub(super) fn end(&mut self) {
        self.has_opened = true;
        self.since = None;
    }
}
