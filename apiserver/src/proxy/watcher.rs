//! [`Watcher`]: one caller's watch, as a cursor into a cache's history.
//!
//! A watcher that cannot go on without a gap ends cleanly. Its client then asks again from the last version that it
//! saw, and that request is forwarded. So only the cluster ever says that a version is too old.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::stream;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::caches::Cache;
use super::item::{Item, Kind};
use super::read::{Read, response};
use super::state::{Change, Phase, State};
use crate::{Body, Error, Response};

/// The cluster's own bounds. The caller's access is checked again when it comes back.
const DEFAULT_SECONDS: u64 = 1800;
const MAX_SECONDS: u64 = 3600;

/// Each may hold a list of all objects. Further watches are forwarded, and so meet the cluster's own limits.
const MAX_WATCHERS: usize = 10_000;

/// The invariant: the caller has been sent every selected change up to `cursor`, once `initial` is empty.
pub(super) struct Watcher {
    read: Read,
    /// Keeps the cache in use.
    _cache: Arc<Cache>,
    state: watch::Receiver<State>,
    stopping: watch::Receiver<bool>,
    kind: Arc<Kind>,
    generation: u64,
    initial: std::vec::IntoIter<Arc<Item>>,
    owes_end_of_initial: bool,
    cursor: u64,
    bookmarks: u64,
    deadline: Instant,
}

enum Step {
    Change(Change),
    Bookmark,
    Wait,
    End,
}

impl Watcher {
    /// It is `None` if the cache cannot serve the watch.
    pub(super) fn start(read: Read, cache: Arc<Cache>, stopping: watch::Receiver<bool>) -> Option<Response> {
        let receiver = cache.state.clone();
        let state = receiver.borrow();
        let from = read.revision?;
        let is_watch_list = read.options.send_initial_events == Some(true);
        let sends_initial = read.options.send_initial_events.unwrap_or(from == 0);
        let can_start = if sends_initial {
            from <= state.revision && (read.options.allow_watch_bookmarks || !is_watch_list)
        } else {
            // A version that is still ahead needs no history: the changes up to it are skipped as they come.
            from != 0 && from >= state.oldest
        };
        if !can_start
            || Arc::strong_count(&cache) > MAX_WATCHERS
            || state.phase != Phase::Live
            || !read.fits(&state.kind)
        {
            return None;
        }

        let asked = read.options.timeout_seconds.and_then(|seconds| u64::try_from(seconds).ok());
        let seconds = asked.filter(|seconds| *seconds > 0).unwrap_or(DEFAULT_SECONDS).min(MAX_SECONDS);
        let watcher = Self {
            state: cache.state.clone(),
            _cache: cache,
            stopping,
            kind: state.kind.clone(),
            generation: state.generation,
            initial: if sends_initial { read.select(&state.objects) } else { Vec::new() }.into_iter(),
            owes_end_of_initial: is_watch_list,
            cursor: if sends_initial { state.revision } else { from },
            bookmarks: state.bookmarks,
            deadline: Instant::now() + Duration::from_secs(seconds),
            read,
        };
        let frames = stream::try_unfold(watcher, |mut watcher| async move {
            Ok(watcher.next().await?.map(|frame| (frame, watcher)))
        });
        Some(response(&state.kind, Body::from_stream(frames)))
    }

    async fn next(&mut self) -> Result<Option<Bytes>, Error> {
        if let Some(item) = self.initial.next() {
            return Ok(Some(frame("ADDED", &item.json)));
        }
        if std::mem::take(&mut self.owes_end_of_initial) {
            return Ok(Some(self.bookmark(r#","annotations":{"k8s.io/initial-events-end":"true"}"#)));
        }
        loop {
            match self.step() {
                Step::Change(change) => {
                    if let Some(frame) = self.frame_of(&change)? {
                        return Ok(Some(frame));
                    }
                }
                Step::Bookmark => return Ok(Some(self.bookmark(""))),
                Step::End => return Ok(None),
                Step::Wait => tokio::select! {
                    Ok(()) = self.state.changed() => {}
                    _ = self.stopping.changed() => return Ok(None),
                    () = sleep_until(self.deadline) => {}
                },
            }
        }
    }

    fn step(&mut self) -> Step {
        let state = self.state.borrow_and_update();
        let has_gap = state.generation != self.generation || self.cursor < state.oldest;
        if has_gap || *self.stopping.borrow() || Instant::now() >= self.deadline {
            return Step::End;
        }
        if let Some(change) = state.change_after(self.cursor) {
            self.cursor = change.item.revision;
            return Step::Change(change.clone());
        }
        // Silence would tell the caller that nothing changes.
        if state.phase != Phase::Live {
            return Step::End;
        }
        if self.cursor > state.revision {
            return Step::Wait;
        }
        self.cursor = state.revision;
        if self.read.options.allow_watch_bookmarks && self.bookmarks != state.bookmarks {
            self.bookmarks = state.bookmarks;
            return Step::Bookmark;
        }
        Step::Wait
    }

    fn frame_of(&self, change: &Change) -> Result<Option<Bytes>, Error> {
        let Change { before, item, is_deletion } = change;
        let before = before.as_ref().filter(|before| self.read.selects(before));
        Ok(match (before, !is_deletion && self.read.selects(item)) {
            (None, false) => None,
            (None, true) => Some(frame("ADDED", &item.json)),
            (Some(_), true) => Some(frame("MODIFIED", &item.json)),
            (Some(_), false) if *is_deletion => Some(frame("DELETED", &item.json)),
            // The caller may have no right to see the object outside its selector, so it gets the state before.
            (Some(before), false) => Some(frame("DELETED", &before.json_at(item.revision)?)),
        })
    }

    fn bookmark(&self, more_metadata: &str) -> Bytes {
        let object =
            format!(r#"{}"metadata":{{"resourceVersion":"{}"{more_metadata}}}}}"#, self.kind.opening, self.cursor);
        frame("BOOKMARK", object.as_bytes())
    }
}

fn frame(event: &str, object: &[u8]) -> Bytes {
    [br#"{"type":""#, event.as_bytes(), br#"","object":"#, object, b"}\n"].concat().into()
}
