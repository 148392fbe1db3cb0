//! [`Follower`]: sends the requests that a [`ListWatch`] asks for, and reads the answers.

use std::mem;
use std::time::Duration;

use apimachinery::codec::{Decoded, StreamError, WatchDecoder};
use apimachinery::meta::{ListOptions, Status};
use apimachinery::rest::{Backoff, ListWatch, ResourcePath, Update, Verb, WatchError};
use apimachinery::{Object, Str};
use tokio::time::{Instant, sleep};

use super::change::Change;
use super::outage::Outage;
use super::seen::{Item, Seen};
use crate::api::endpoint::{Endpoint, http_request, stream_error};
use crate::api::page::{DEFAULT_PAGE_SIZE, Page, Progress, Read};
use crate::send::{Reply, format_of};
use crate::{Error, ErrorKind, Result};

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

    fn place(&self) -> ListWatch {
        ListWatch::new(self.path.clone(), self.options.clone()).watch_list(self.uses_watch_list).backoff(self.backoff)
    }
}

pub(in crate::api) struct Follower {
    endpoint: Endpoint,
    settings: Settings,
    place: ListWatch,
    phase: Phase,
    /// When the current request was sent.
    sent: Instant,
    /// Whether the current request is a watch-list whose initial events have not ended.
    is_in_watch_list: bool,
    progress: Progress,
    seen: Seen,
    outage: Outage,
}

enum Phase {
    /// The next request follows after this time.
    Waiting(Duration),
    Listing(Box<Page>),
    Watching(Box<Events>),
}

struct Events {
    reply: Reply,
    decoder: WatchDecoder,
}

impl Follower {
    pub(in crate::api) fn new(endpoint: Endpoint, settings: Settings) -> Self {
        let mut place = settings.place();
        if let Some(version) = &settings.after {
            place.watched(version);
        }
        Self {
            endpoint,
            place,
            phase: Phase::Waiting(Duration::ZERO),
            sent: Instant::now(),
            is_in_watch_list: false,
            progress: Progress::default(),
            seen: Seen::default(),
            outage: Outage::new(settings.patience),
            settings,
        }
    }

    /// The next change. If the future is dropped, [`relist`](Self::relist) must follow.
    pub(in crate::api) async fn next(&mut self) -> Result<Change<Box<dyn Object>>> {
        loop {
            if let Some(next) = self.seen.queue.pop_front() {
                return next.map_err(|error| self.endpoint.blame(error, "watch", &self.endpoint.key("")));
            }
            if let Err(error) = self.advance().await {
                self.recover(error);
            }
        }
    }

    /// Whether no object is known to exist.
    pub(in crate::api) fn is_empty(&self) -> bool {
        self.seen.is_empty()
    }

    /// Drops the current request, and begins a list of the latest state.
    pub(super) fn relist(&mut self) {
        self.place = self.settings.place();
        self.phase = Phase::Waiting(Duration::ZERO);
        // The reader takes the next `Synced` for the end of this list.
        self.seen.queue.retain(|queued| !matches!(queued, Ok(Change::Synced { .. })));
    }

    async fn advance(&mut self) -> Result<()> {
        match &mut self.phase {
            Phase::Waiting(wait) => {
                if !wait.is_zero() {
                    sleep(*wait).await;
                }
                // Sending takes a large future, which would be copied for each event.
                Box::pin(self.send()).await
            }
            Phase::Listing(page) => match page.next().await? {
                Read::Item(item) => self.seen.listed(item),
                Read::End { metadata, count } => {
                    self.progress.check(&metadata, count)?;
                    if self.place.listed(&metadata) {
                        self.end_list(metadata.resource_version);
                    }
                    self.end_request();
                    Ok(())
                }
            },
            Phase::Watching(events) => match self.place.next_update(&mut events.decoder) {
                Some(update) => self.update(update.map_err(watch_error)?),
                None => match events.reply.chunk().await {
                    Ok(Some(chunk)) => {
                        events.decoder.push(&chunk);
                        Ok(())
                    }
                    Ok(None) => self.end_watch(),
                    // A quiet collection cannot be told from a stalled connection, and a new watch cures both.
                    Err(error) if error.kind() == ErrorKind::Timeout && !self.is_in_watch_list => {
                        self.end_request();
                        Ok(())
                    }
                    Err(error) => Err(error),
                },
            },
        }
    }

    async fn send(&mut self) -> Result<()> {
        self.sent = Instant::now();
        let request = self.place.request()?;
        let is_watch = request.verb() == Some(Verb::Watch);
        self.is_in_watch_list = is_watch && self.place.is_at_start();
        if self.place.is_at_start() {
            self.begin_list();
        }
        if !is_watch {
            self.phase = Phase::Listing(Box::new(Page::open(&self.endpoint, &request).await?));
            return Ok(());
        }

        let reply = self.endpoint.sender.open(&http_request(&request, self.endpoint.accept())?).await?;
        let decoder = self.endpoint.object_type.decoder.watch(format_of(reply.headers())?)?;
        let longest = (WATCH_DURATION.max * 2).saturating_add(self.settings.max_silence);
        let reply = reply.lasting(longest, self.settings.max_silence);
        self.phase = Phase::Watching(Box::new(Events { reply, decoder }));
        if !self.is_in_watch_list {
            self.end_outage();
        }
        Ok(())
    }

    fn begin_list(&mut self) {
        self.seen.begin_list();
        self.progress = Progress::default();
        // We never saw the objects that existed at that version, so we cannot tell which of them are gone.
        if let Some(version) = self.settings.after.take() {
            let message = format!(
                "the changes after the resource version {version:?} cannot be had; all objects follow, but \
                deletions since then are not reported"
            );
            self.seen.queue.push_back(Err(Error::refused(Status::expired(message))));
        }
    }

    fn update(&mut self, update: Update) -> Result<()> {
        match update {
            Update::Listed(object) | Update::Added(object) => self.seen.listed(item(object)),
            Update::Modified(object) => self.seen.modified(item(object)),
            Update::Deleted(object) => self.seen.deleted(item(object)),
            Update::ListEnded => {
                self.is_in_watch_list = false;
                self.end_outage();
                self.end_list(self.place.resource_version().unwrap_or_default().into());
                Ok(())
            }
        }
    }

    fn end_list(&mut self, resource_version: Str) {
        self.seen.end_list(resource_version);
        self.progress = Progress::default();
    }

    fn end_outage(&mut self) {
        if self.outage.end() {
            self.seen.queue.push_back(Ok(Change::Resumed));
        }
    }

    /// The server has closed the watch, which must be between two events.
    fn end_watch(&mut self) -> Result<()> {
        if let Phase::Watching(events) = mem::replace(&mut self.phase, Phase::Waiting(Duration::ZERO))
            && let Err(error) = events.decoder.finish()
        {
            return Err(match error.status() {
                Some(_) => stream_error(error),
                None => Error::new(ErrorKind::Interrupted, "the watch broke off").with_source(error),
            });
        }
        self.end_request();
        Ok(())
    }

    fn end_request(&mut self) {
        self.phase = Phase::Waiting(self.place.finished(self.sent.elapsed()));
    }

    fn recover(&mut self, error: Error) {
        let was_unsent = matches!(
            error.kind(),
            ErrorKind::Connect | ErrorKind::Tls | ErrorKind::Credentials | ErrorKind::Config | ErrorKind::Request
        );
        match (error.kind(), error.status()) {
            // A proxy's page or an expired token says nothing about our resource version.
            (_, Some(status)) if matches!(status.code, 401 | 502 | 503) && !self.is_in_watch_list => {
                self.place.unreachable()
            }
            (_, Some(status)) => self.place.failed(status),
            _ if was_unsent => self.place.unreachable(),
            // The same request would bring the same nonsense. Only a new list gets past it.
            (ErrorKind::Response, None) => self.place.failed(&Status::internal(&error)),
            _ => self.place.interrupted(),
        }

        // An ordinary list follows a watch-list that failed, and will say if something is wrong.
        let has_fallback =
            self.is_in_watch_list && !was_unsent && !error.status().is_some_and(Status::is_too_many_requests);
        // Waiting in vain is part of the outage. Any other request has failed only now.
        let since = if error.kind() == ErrorKind::Timeout { self.sent } else { Instant::now() };
        self.end_request();
        if !has_fallback && self.outage.should_report(&error, since) {
            self.seen.queue.push_back(Err(error));
        } else {
            tracing::debug!(resource = %self.endpoint.gvr.group_resource(), %error, "the watch recovers");
        }
    }
}

fn item(object: Result<Decoded, StreamError>) -> Item {
    object.map(|decoded| decoded.into_object()).map_err(stream_error)
}

fn watch_error(error: WatchError) -> Error {
    match error {
        WatchError::Status(status) => Error::refused(*status),
        other => Error::new(ErrorKind::Response, "the watch has failed").with_source(other),
    }
}
