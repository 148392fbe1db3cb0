//! A watch: a cursor into the cache's history, which moves when the client reads.
//!
//! A watcher has no task and no queue. One that is not read costs nothing but its cursor, and learns that it has
//! fallen out of the history when it is read again.

mod frames;

use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::meta::{ListOptions, Status};
use apimachinery::rest::WatchStart;
use bytes::Bytes;
use futures_util::stream;
use tokio::sync::watch::Receiver;
use tokio::task::coop::consume_budget;
use tokio::time::{Instant, Sleep, sleep_until};

use self::frames::Frames;
use super::cache::{Cache, Cursor, Edit};
use super::encodings::Role;
use super::present::{Presentation, response};
use super::selection::{Selection, parse_revision};
use super::snapshot::Snapshot;
use super::source::{self, Source};
use crate::{Body, Error, ErrorKind, Rejection, Response};

/// A watch that names no timeout lasts between half of this and all of it, so that clients do not return together.
const LONGEST_WATCH: Duration = Duration::from_secs(3600);
const BOOKMARK_INTERVAL: Duration = Duration::from_secs(60);
/// How long before its end a watch gets a last bookmark.
const LAST_BOOKMARK_LEAD: Duration = Duration::from_secs(2);
/// A chunk ends with the event that takes it past this size.
const CHUNK_BYTES: usize = 64 << 10;

pub(super) async fn start(
    cache: Arc<Cache>,
    selection: Selection,
    presentation: Presentation,
) -> Result<Response, Rejection> {
    let started = Instant::now();
    let options = &selection.options;
    let source = presentation.source.clone();
    let content_type = presentation.negotiated.content_type();
    let mut frames = Frames::new(presentation)?;
    let named = parse_revision(&options.resource_version)?;
    cache.require_ready().await?;
    let revision = match named {
        Some(revision) => revision,
        None => source.storage.revision().await.map_err(source::rejection)?,
    };

    let mut initial = None;
    let cursor = if let WatchStart::InitialEvents(_) = WatchStart::new(options) {
        // Go reports this in an event too, and not by the status code.
        if let Err(rejection) = cache.require(revision, &*source.storage).await {
            return Ok(response(content_type, frames.error(rejection.into_status())?.into()));
        }
        let (snapshot, cursor) = cache.latest();
        let start = selection.only_key.as_ref().unwrap_or(&selection.scope).clone();
        initial = Some(Initial { snapshot, start });
        cursor
    } else if revision == 0 {
        cache.latest().1
    } else {
        cache.cursor(revision)
    };

    let deadline = started + duration(options);
    let watcher = Watcher {
        wake: cache.subscribe(),
        timer: Box::pin(sleep_until(next_stop(options, deadline))),
        chunk: Chunk::default(),
        has_ended: false,
        cache,
        source,
        selection,
        frames,
        initial,
        cursor,
        deadline,
    };
    let chunks = stream::unfold(watcher, |mut watcher| async move { Some((watcher.next().await?, watcher)) });
    Ok(response(content_type, Body::from_stream(chunks)))
}

fn duration(options: &ListOptions) -> Duration {
    match options.timeout_seconds {
        None | Some(0) => {
            let half = LONGEST_WATCH / 2;
            let (random, _) = uuid::Uuid::new_v4().as_u64_pair();
            half + Duration::from_secs((random >> 32) % half.as_secs())
        }
        Some(seconds) => LONGEST_WATCH.min(Duration::from_secs(seconds.try_into().unwrap_or(0))),
    }
}

/// When the next bookmark is due, or else the deadline.
fn next_stop(options: &ListOptions, deadline: Instant) -> Instant {
    let now = Instant::now();
    if !options.allow_watch_bookmarks || now + LAST_BOOKMARK_LEAD >= deadline {
        return deadline;
    }
    (now + BOOKMARK_INTERVAL).min(deadline - LAST_BOOKMARK_LEAD)
}

/// Invariant: the events that were sent, those in `chunk` and those still to come from `initial` are all that the
/// client is owed up to `cursor`.
struct Watcher {
    cache: Arc<Cache>,
    source: Arc<Source>,
    selection: Selection,
    frames: Frames,
    initial: Option<Initial>,
    cursor: Cursor,
    chunk: Chunk,
    wake: Receiver<bool>,
    /// Set to the [`next_stop`].
    timer: Pin<Box<Sleep>>,
    deadline: Instant,
    has_ended: bool,
}

/// The objects that are still to be sent as initial events.
struct Initial {
    snapshot: Snapshot,
    start: String,
}

impl Watcher {
    async fn next(&mut self) -> Option<Result<Bytes, Error>> {
        if self.has_ended {
            return None;
        }
        if let Err(rejection) = self.fill_chunk().await {
            self.has_ended = true;
            match self.frames.error(rejection.into_status()) {
                Ok(frame) => self.chunk.push(frame),
                Err(cause) => {
                    return Some(Err(Error::new(ErrorKind::Interrupted, "the watch has failed").with_source(cause)));
                }
            }
        }
        self.chunk.take().map(Ok)
    }

    /// Waits until there are events. It leaves the chunk empty only if the watch is over.
    async fn fill_chunk(&mut self) -> Result<(), Rejection> {
        loop {
            // The signal is cleared before the history is read, so an edit that this round misses ends the wait.
            let must_end = *self.wake.borrow_and_update();
            let now = Instant::now();
            if must_end || now >= self.deadline {
                return Ok(());
            }
            let is_current = if self.initial.is_some() {
                self.add_initial_events().await?;
                false
            } else if now >= self.timer.deadline() {
                self.add_edits()?;
                self.add_bookmark()?;
                false
            } else {
                self.add_edits()?
            };
            consume_budget().await;
            if self.chunk.is_full() || (is_current && !self.chunk.is_empty()) {
                return Ok(());
            }
            if is_current {
                tokio::select! {
                    biased;
                    _ = self.wake.changed() => {}
                    () = &mut self.timer => {}
                }
            }
        }
    }

    async fn add_initial_events(&mut self) -> Result<(), Rejection> {
        let Some(Initial { snapshot, start }) = self.initial.take() else { return Ok(()) };
        for stored in snapshot.starting_at(&start) {
            if !self.selection.reaches(stored.key()) {
                break;
            }
            if self.chunk.is_full() {
                self.initial = Some(Initial { snapshot: snapshot.clone(), start: stored.key().to_owned() });
                return Ok(());
            }
            if self.selection.matches(stored)? {
                self.chunk.push(self.frames.event(Role::Added, stored, stored.revision(), stored.encodings())?);
            }
            consume_budget().await;
        }
        if self.selection.options.allow_watch_bookmarks {
            self.chunk.push(self.frames.bookmark(snapshot.revision, true)?);
        }
        Ok(())
    }

    /// Adds the events of some edits. Tells whether there were none left.
    fn add_edits(&mut self) -> Result<bool, Rejection> {
        let edits = self.cache.edits_after(&mut self.cursor)?;
        for edit in &edits {
            // The cursor cannot stand between two edits of one revision.
            if self.chunk.is_full() && edit.revision != self.cursor.revision {
                break;
            }
            self.add_edit(edit).map_err(|rejection| self.explain(edit, rejection))?;
            self.cursor.revision = edit.revision;
        }
        Ok(edits.is_empty())
    }

    /// To a watcher, an object is added when it starts to match, and deleted when it stops.
    fn add_edit(&mut self, edit: &Edit) -> Result<(), Rejection> {
        let mut selected = [edit.old.as_ref(), edit.new.as_ref()];
        for side in &mut selected {
            if let Some(stored) = *side
                && !self.selection.matches(stored)?
            {
                *side = None;
            }
        }
        let (role, stored) = match selected {
            [None, None] => return Ok(()),
            [None, Some(new)] => (Role::Added, new),
            [Some(_), Some(new)] => (Role::Modified, new),
            [Some(old), None] => (Role::Deleted, old),
        };
        self.chunk.push(self.frames.event(role, stored, edit.revision, &edit.encodings)?);
        Ok(())
    }

    /// A watch cannot pass a value that does not decode. Once that value has been replaced or deleted, a 410 makes
    /// the client list again, where a 500 would have it run into the same edit for ever.
    fn explain(&self, edit: &Edit, rejection: Rejection) -> Rejection {
        let is_unreadable = |stored| self.source.attributes(stored).is_err();
        let current = self.cache.get(&edit.key);
        if edit.old.iter().chain(&edit.new).any(is_unreadable) && !current.as_ref().is_some_and(is_unreadable) {
            return Status::expired(&rejection.status().message).into();
        }
        rejection
    }

    fn add_bookmark(&mut self) -> Result<(), Rejection> {
        self.timer.as_mut().reset(next_stop(&self.selection.options, self.deadline));
        // A watch from a revision that is still to come has no progress to report.
        if self.cursor.revision <= self.cache.revision() {
            self.chunk.push(self.frames.bookmark(self.cursor.revision, false)?);
        }
        Ok(())
    }
}

/// The frames that go out in one write.
#[derive(Default)]
struct Chunk {
    frames: Vec<Bytes>,
    bytes: usize,
}

impl Chunk {
    fn push(&mut self, frame: Bytes) {
        self.bytes += frame.len();
        self.frames.push(frame);
    }

    fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    fn is_full(&self) -> bool {
        self.bytes >= CHUNK_BYTES
    }

    /// A lone frame is not copied, so all watchers that keep up send the same bytes.
    fn take(&mut self) -> Option<Bytes> {
        self.bytes = 0;
        if self.frames.len() <= 1 {
            return self.frames.pop();
        }
        Some(std::mem::take(&mut self.frames).concat().into())
    }
}
