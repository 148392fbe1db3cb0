//! [`Cache`]: the latest state of a resource, and the recent changes that led to it.

use std::collections::VecDeque;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::time::Duration;

use apimachinery::Str;
use apimachinery::meta::Status;
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

use super::encodings::Encodings;
use super::snapshot::Snapshot;
use super::stored::Stored;
use crate::Rejection;
use crate::storage::{Revision, Storage};

/// How long an edit stays in the history.
const HISTORY_AGE: Duration = Duration::from_secs(75);
/// This many edits stay however old they are, so that the clients of a quiet resource can resume.
const MIN_HISTORY_EDITS: usize = 100;
/// The most that the history's edits may [weigh](Edit::weight) together.
const MAX_HISTORY_BYTES: usize = 64 << 20;
const EDIT_OVERHEAD_BYTES: usize = 512;
/// How many edits a watcher takes under one lock.
const EDITS_AT_ONCE: usize = 256;

/// How long a request waits for the cache.
const PATIENCE: Duration = Duration::from_secs(3);
/// How often a waiting request asks the storage for progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// One task writes to it, and any number of requests read it. No lock is held while a client is served.
pub(super) struct Cache {
    state: RwLock<State>,
    /// The state's revision, or `None` while the cache is not ready. It is set after the state has changed.
    progress: watch::Sender<Option<Revision>>,
    /// Signalled after the history has changed, but not for mere progress. It is true once watches must end.
    wake: watch::Sender<bool>,
}

/// Invariant: `history` has every edit after `oldest` and up to `latest.revision`, in order.
#[derive(Default)]
struct State {
    latest: Snapshot,
    history: VecDeque<Arc<Edit>>,
    history_bytes: usize,
    oldest: Revision,
    /// Counts the fills. What happened between two of them is not known.
    fill: u64,
}

/// One write to one object. At least one of `old` and `new` is there.
pub(super) struct Edit {
    pub(super) key: Str,
    pub(super) revision: Revision,
    pub(super) old: Option<Stored>,
    pub(super) new: Option<Stored>,
    /// The watch events that it has been sent as.
    pub(super) encodings: Encodings,
    seen_at: Instant,
}

/// A place in the history. Everything up to its revision has been dealt with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cursor {
    pub(super) revision: Revision,
    fill: u64,
}

impl Edit {
    /// The memory that only the history keeps: the old value, and the event, which is taken to be encoded in one
    /// form. The new value is in the latest state, or is a later edit's old one.
    fn weight(&self) -> usize {
        let bytes = |stored: Option<&Stored>| stored.map_or(0, |stored| stored.value().len());
        let event = bytes(self.new.as_ref().or(self.old.as_ref()));
        EDIT_OVERHEAD_BYTES + bytes(self.old.as_ref()) + event
    }
}

/// Writing.
impl Cache {
    pub(super) fn new() -> Self {
        Self { state: RwLock::default(), progress: watch::Sender::new(None), wake: watch::Sender::new(false) }
    }

    /// Starts again from `latest`, with no history. Every cursor from before expires.
    pub(super) fn fill(&self, latest: Snapshot) {
        let revision = latest.revision;
        let mut state = self.write();
        let filled = State { latest, oldest: revision, fill: state.fill + 1, ..State::default() };
        let before = std::mem::replace(&mut *state, filled);
        drop(state);
        drop(before);
        self.progress.send_replace(Some(revision));
        self.wake.send_modify(|_| {});
    }

    /// Makes the cache not ready until the next fill.
    pub(super) fn invalidate(&self) {
        self.progress.send_replace(None);
    }

    /// Takes each key's new object or its deletion, with the revision of that write, and moves on to `revision`.
    pub(super) fn apply(&self, writes: Vec<(Str, Option<Stored>, Revision)>, revision: Revision) {
        let has_writes = !writes.is_empty();
        let seen_at = Instant::now();
        let mut state = self.write();
        // Trimming comes first, so that watchers get the chance to see a batch of any size.
        state.trim(seen_at);
        for (key, new, revision) in writes {
            let old = state.latest.replace(&key, new.clone());
            if old.is_some() || new.is_some() {
                let edit = Edit { key, revision, old, new, encodings: Encodings::default(), seen_at };
                state.history_bytes += edit.weight();
                state.history.push_back(Arc::new(edit));
            }
        }
        let revision = revision.max(state.latest.revision);
        state.latest.revision = revision;
        drop(state);
        self.progress.send_replace(Some(revision));
        if has_writes {
            self.wake.send_modify(|_| {});
        }
    }

    pub(super) fn end_watches(&self) {
        self.wake.send_replace(true);
    }

    fn write(&self) -> RwLockWriteGuard<'_, State> {
        self.state.write().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Reading.
impl Cache {
    pub(super) fn get(&self, key: &str) -> Option<Stored> {
        self.read().latest.get(key).cloned()
    }

    pub(super) fn revision(&self) -> Revision {
        self.read().latest.revision
    }

    /// The latest state, and the cursor for the edits after it.
    pub(super) fn latest(&self) -> (Snapshot, Cursor) {
        let state = self.read();
        (state.latest.clone(), Cursor { revision: state.latest.revision, fill: state.fill })
    }

    /// The cursor for the edits after `revision`.
    pub(super) fn cursor(&self, revision: Revision) -> Cursor {
        Cursor { revision, fill: self.read().fill }
    }

    /// The state at `revision`, if the history covers it. It is made by undoing the later edits, so a write pays
    /// nothing for the snapshots that nobody asks for.
    pub(super) fn at(&self, revision: Revision) -> Option<(Snapshot, Cursor)> {
        let state = self.read();
        if revision < state.oldest || revision > state.latest.revision {
            return None;
        }
        let mut snapshot = state.latest.clone();
        let cursor = Cursor { revision, fill: state.fill };
        let later = Vec::from_iter(state.edits_after(revision).cloned());
        drop(state);
        for edit in later.iter().rev() {
            snapshot.replace(&edit.key, edit.old.clone());
        }
        snapshot.revision = revision;
        Some((snapshot, cursor))
    }

    /// Some of the edits after `cursor`, and never only a part of one revision's. If there are none, it moves the
    /// cursor up to the latest revision. It is a 410 if the history no longer has them all.
    pub(super) fn edits_after(&self, cursor: &mut Cursor) -> Result<Vec<Arc<Edit>>, Rejection> {
        let state = self.read();
        if cursor.fill != state.fill || cursor.revision < state.oldest {
            let message = format!("too old resource version: {} ({})", cursor.revision, state.oldest);
            return Err(Status::expired(message).into());
        }
        let mut edits: Vec<Arc<Edit>> = Vec::new();
        for edit in state.edits_after(cursor.revision) {
            if edits.len() >= EDITS_AT_ONCE && edits.last().is_some_and(|last| last.revision != edit.revision) {
                break;
            }
            edits.push(edit.clone());
        }
        if edits.is_empty() {
            cursor.revision = cursor.revision.max(state.latest.revision);
        }
        Ok(edits)
    }

    fn read(&self) -> RwLockReadGuard<'_, State> {
        self.state.read().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Waiting.
impl Cache {
    pub(super) fn is_ready(&self) -> bool {
        self.progress.borrow().is_some()
    }

    /// Tells a watcher when to look at the history again, and whether to end.
    pub(super) fn subscribe(&self) -> watch::Receiver<bool> {
        self.wake.subscribe()
    }

    /// Waits until the cache is ready and has reached `revision`.
    pub(super) async fn reached(&self, revision: Revision) {
        // This cannot fail, since `self` holds the sender.
        let _ = self.progress.subscribe().wait_for(|progress| *progress >= Some(revision)).await;
    }

    /// Waits a little for the cache to be ready. Otherwise it is a 429.
    pub(super) async fn require_ready(&self) -> Result<(), Rejection> {
        if self.is_ready() || timeout(PATIENCE, self.reached(0)).await.is_ok() {
            return Ok(());
        }
        Err(Status::too_many_requests("storage is (re)initializing", 1).into())
    }

    /// Waits a little for the cache to reach `revision`, and tells whether it has.
    pub(super) async fn catch_up(&self, revision: Revision, storage: &dyn Storage) -> bool {
        if *self.progress.borrow() >= Some(revision) {
            return true;
        }
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            // The revision may be that of a write to another resource, of which the cache hears nothing unasked.
            storage.request_progress();
            if timeout(PROGRESS_INTERVAL, self.reached(revision)).await.is_ok() {
                return true;
            }
        }
        false
    }

    /// As [`catch_up`](Self::catch_up), but to fail is a 504.
    pub(super) async fn require(&self, revision: Revision, storage: &dyn Storage) -> Result<(), Rejection> {
        if self.catch_up(revision, storage).await { Ok(()) } else { Err(too_large(revision, self.revision())) }
    }
}

impl State {
    fn edits_after(&self, revision: Revision) -> impl Iterator<Item = &Arc<Edit>> {
        self.history.range(self.history.partition_point(|edit| edit.revision <= revision)..)
    }

    fn trim(&mut self, now: Instant) {
        while let Some(first) = self.history.front() {
            let is_stale = self.history.len() > MIN_HISTORY_EDITS && now - first.seen_at > HISTORY_AGE;
            if !is_stale && self.history_bytes <= MAX_HISTORY_BYTES {
                break;
            }
            self.history_bytes -= first.weight();
            self.oldest = first.revision;
            self.history.pop_front();
        }
    }
}

pub(super) fn too_large(wanted: Revision, current: Revision) -> Rejection {
    Status::resource_version_too_large(wanted, current, 1).into()
}
