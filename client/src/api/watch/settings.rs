//! [`Settings`]: what to watch, and how patiently.

use std::time::Duration;

use apimachinery::Str;
use apimachinery::meta::ListOptions;
use apimachinery::rest::{Backoff, ListWatch, ResourcePath};

use crate::api::endpoint::Endpoint;
use crate::api::page::DEFAULT_PAGE_SIZE;

/// The server ends each watch after three to six minutes, which spreads clients over its replicas.
const WATCH_DURATION: Backoff = Backoff {
    initial: Duration::from_secs(180),
    max: Duration::from_secs(180),
    jitter: true,
    reset_after: Duration::MAX,
};

/// A server sends a bookmark each minute, unless nothing at all has changed.
const DEFAULT_MAX_SILENCE: Duration = Duration::from_secs(90);

/// What a [`WatchRequest`](super::WatchRequest) collects.
#[derive(Clone, Debug)]
pub(in crate::api) struct Settings {
    pub(in crate::api) path: ResourcePath,
    pub(super) options: ListOptions,
    pub(super) after: Option<Str>,
    pub(super) uses_watch_list: bool,
    pub(super) backoff: Backoff,
    pub(super) patience: Duration,
    pub(super) max_silence: Duration,
}

impl Settings {
    pub(in crate::api) fn new(endpoint: &Endpoint) -> Self {
        let timeout_seconds = i64::try_from(WATCH_DURATION.delay(0).as_secs()).ok();
        Self {
            path: endpoint.collection_path(),
            options: ListOptions { limit: DEFAULT_PAGE_SIZE.into(), timeout_seconds, ..ListOptions::default() },
            after: None,
            uses_watch_list: true,
            backoff: Backoff::default(),
            patience: endpoint.sender.timeout,
            max_silence: DEFAULT_MAX_SILENCE,
        }
    }

    /// How long we wait for the events of one watch, in all. The server should have ended it long before.
    pub(super) fn max_watch_time(&self) -> Duration {
        (WATCH_DURATION.max * 2).saturating_add(self.max_silence)
    }

    pub(super) fn place(&self) -> ListWatch {
        ListWatch::new(self.path.clone(), self.options.clone()).watch_list(self.uses_watch_list).backoff(self.backoff)
    }
}
