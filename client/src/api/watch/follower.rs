//! [`Follower`]: sends the requests that a [`ListWatch`] asks for, and reads the answers.

use std::mem;
use std::time::Duration;

use apimachinery::codec::{Decoded, StreamError, WatchDecoder};
use apimachinery::meta::Status;
use apimachinery::rest::{ListWatch, Update, Verb, WatchError};
use apimachinery::{Object, Str};
use tokio::time::{Instant, sleep, timeout};

use super::change::Change;
use super::outage::Outage;
use super::seen::{Item, Seen};
use super::settings::Settings;
use crate::api::endpoint::{Endpoint, http_request, stream_error};
use crate::api::page::{Page, Progress, Read};
use crate::send::{Reply, Retries, format_of};
use crate::{Error, ErrorKind, Result};

/// A server accepts a watch before it looks at it, and then sends any error as an event. So a watch works only once
/// it has brought an event, or has been open for this long. [`ListWatch`] asks as much of a watch that has ended.
const TRIAL: Duration = Duration::from_secs(1);

/// Watches begin at least this far apart, even if each brings an event before it ends.
const MIN_WATCH_INTERVAL: Duration = Duration::from_millis(250);

/// A list would skip the states in between, so a watch tries to resume for this long. After that the watch itself
/// may be what fails, as behind a proxy that cannot stream.
const MAX_RESUME_TIME: Duration = Duration::from_secs(120);

/// One wrong `Retry-After` must not stop a watch for good.
const MAX_RETRY_AFTER: Duration = Duration::from_secs(300);

pub(in crate::api) struct Follower {
    endpoint: Endpoint,
    settings: Settings,
    place: ListWatch,
    phase: Phase,
    /// When the current request was sent.
    sent: Instant,
    stage: Stage,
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

/// How far the current request has come.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Page,
    /// A watch-list whose initial events have not ended.
    WatchList,
    /// A watch that has not passed its [`TRIAL`].
    NewWatch,
    WorkingWatch,
}

struct Events {
    reply: Reply,
    decoder: WatchDecoder,
    has_bytes: bool,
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
            stage: Stage::Page,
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
            Phase::Listing(page) => {
                let read = page.next().await?;
                self.take_from_page(read)
            }
            Phase::Watching(events) => {
                if let Some(update) = self.place.next_update(&mut events.decoder) {
                    return self.update(update.map_err(watch_error)?);
                }
                let is_new = self.stage == Stage::NewWatch;
                // A bookmark is no update, but it has a version.
                if is_new && events.decoder.resource_version().is_some() {
                    self.pass_trial();
                    return Ok(());
                }
                // Half of an event proves nothing, however long it has been there.
                let chunk = if is_new && !events.has_bytes {
                    let Ok(chunk) = timeout(TRIAL, events.reply.chunk()).await else {
                        self.pass_trial();
                        return Ok(());
                    };
                    chunk
                } else {
                    events.reply.chunk().await
                };
                match chunk {
                    Ok(Some(chunk)) => {
                        events.has_bytes |= !chunk.is_empty();
                        events.decoder.push(&chunk);
                        Ok(())
                    }
                    Ok(None) => self.end_watch(),
                    // A quiet collection cannot be told from a stalled connection, and a new watch cures both.
                    Err(error) if error.kind() == ErrorKind::Timeout && self.stage != Stage::WatchList => {
                        self.end_watch()
                    }
                    Err(error) => Err(error),
                }
            }
        }
    }

    async fn send(&mut self) -> Result<()> {
        self.sent = Instant::now();
        let request = self.place.request()?;
        self.stage = match request.verb() {
            Some(Verb::Watch) if self.place.is_at_start() => Stage::WatchList,
            Some(Verb::Watch) => Stage::NewWatch,
            _ => Stage::Page,
        };
        if self.place.is_at_start() {
            self.begin_list();
        }
        if self.stage == Stage::Page {
            let mut retries = Retries::for_read(self.endpoint.sender.timeout);
            self.phase = Phase::Listing(Box::new(Page::open(&self.endpoint, &request, &mut retries).await?));
            return Ok(());
        }

        let reply = self.endpoint.sender.open(&http_request(&request, self.endpoint.accept())?).await?;
        let decoder = self.endpoint.object_type.decoder.watch(format_of(reply.headers())?)?;
        let reply = reply.lasting(self.settings.max_watch_time(), self.settings.max_silence.max(TRIAL));
        self.phase = Phase::Watching(Box::new(Events { reply, decoder, has_bytes: false }));
        if self.stage == Stage::NewWatch {
            self.outage.opened();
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

    fn take_from_page(&mut self, read: Read) -> Result<()> {
        self.note_answer();
        match read {
            Read::Item(item) => {
                self.progress.count_item()?;
                self.seen.listed(item)
            }
            Read::End { metadata, count } => {
                self.progress.check(&metadata, count)?;
                if self.place.listed(&metadata) {
                    self.end_list(metadata.resource_version);
                }
                self.end_request(Duration::ZERO);
                Ok(())
            }
        }
    }

    fn update(&mut self, update: Update) -> Result<()> {
        self.note_answer();
        match update {
            Update::Listed(object) => {
                self.progress.count_item()?;
                return self.seen.listed(item(object));
            }
            Update::ListEnded => self.end_list(self.place.resource_version().unwrap_or_default().into()),
            Update::Added(object) => self.seen.listed(item(object))?,
            Update::Modified(object) => self.seen.modified(item(object))?,
            Update::Deleted(object) => self.seen.deleted(item(object))?,
        }
        self.pass_trial();
        Ok(())
    }

    fn end_list(&mut self, resource_version: Str) {
        self.seen.end_list(resource_version);
        self.progress = Progress::default();
    }

    /// This must come before the changes that the answer brings.
    fn note_answer(&mut self) {
        if self.outage.answered() {
            self.seen.queue.push_back(Ok(Change::Resumed));
        }
    }

    fn pass_trial(&mut self) {
        self.note_answer();
        self.stage = Stage::WorkingWatch;
        self.outage.end();
    }

    /// The watch has ended or fallen silent, which must be between two events.
    fn end_watch(&mut self) -> Result<()> {
        if let Phase::Watching(events) = mem::replace(&mut self.phase, Phase::Waiting(Duration::ZERO))
            && let Err(error) = events.decoder.finish()
        {
            return Err(match error.status() {
                Some(_) => stream_error(error),
                None => Error::new(ErrorKind::Interrupted, "the watch broke off").with_source(error),
            });
        }
        if self.stage == Stage::NewWatch {
            if self.sent.elapsed() < TRIAL {
                return Err(Error::new(ErrorKind::Interrupted, "the server ended the watch at once"));
            }
            self.pass_trial();
        }
        self.end_request(Duration::ZERO);
        Ok(())
    }

    /// The next request follows when the [`ListWatch`] says, but not before `min_wait` is over.
    fn end_request(&mut self, min_wait: Duration) {
        let elapsed = self.sent.elapsed();
        let mut wait = self.place.finished(elapsed).max(min_wait);
        if self.stage == Stage::WorkingWatch {
            wait = wait.max(MIN_WATCH_INTERVAL.saturating_sub(elapsed));
        }
        self.phase = Phase::Waiting(wait);
    }

    fn recover(&mut self, error: Error) {
        self.choose_next_request(&error);

        // An ordinary list follows a watch-list that failed, and will say if something is wrong.
        let has_fallback = self.stage == Stage::WatchList
            && !was_unsent(&error)
            && !error.status().is_some_and(Status::is_too_many_requests);
        // Waiting in vain is part of the outage. Any other request has failed only now.
        let since = if error.kind() == ErrorKind::Timeout { self.sent } else { Instant::now() };
        self.end_request(error.status().and_then(Status::retry_after).unwrap_or_default().min(MAX_RETRY_AFTER));
        if !has_fallback && self.outage.should_report(&error, since) {
            self.seen.queue.push_back(Err(error));
        } else {
            tracing::debug!(resource = %self.endpoint.gvr.group_resource(), %error, "the watch recovers");
        }
    }

    /// After `unreachable` the same request follows, and after `failed` as a rule a list.
    fn choose_next_request(&mut self, error: &Error) {
        let may_resume = self.place.resource_version().is_some() && self.outage.duration() < MAX_RESUME_TIME;
        let was_open = matches!(self.phase, Phase::Watching(_));
        match (error.kind(), error.status()) {
            // A proxy's page or an expired token says nothing about our resource version.
            (_, Some(status)) if matches!(status.code, 401 | 502 | 503) && self.stage != Stage::WatchList => {
                self.place.unreachable()
            }
            (_, Some(status)) if may_resume && is_passing(status) => self.place.unreachable(),
            (_, Some(status)) => self.place.failed(status),
            _ if was_unsent(error) => self.place.unreachable(),
            // The same request would bring the same nonsense. Only a new list gets past it.
            (ErrorKind::Response, None) if was_open || !may_resume => self.place.failed(&Status::internal(error)),
            // A load balancer resets idle connections, which is as good as an orderly end.
            _ if self.stage == Stage::WorkingWatch => {}
            _ if may_resume => self.place.unreachable(),
            _ => self.place.interrupted(),
        }
    }
}

fn was_unsent(error: &Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::Connect | ErrorKind::Tls | ErrorKind::Credentials | ErrorKind::Config | ErrorKind::Request
    )
}

/// Whether a server may answer so for a moment, such as a 403 before it has read its roles.
fn is_passing(status: &Status) -> bool {
    matches!(status.code, 403 | 500..) && !status.is_resource_version_too_large()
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
