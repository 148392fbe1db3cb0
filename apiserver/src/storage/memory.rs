//! [`Memory`]: a storage that lasts as long as the process.

use std::collections::VecDeque;
use std::fmt;
use std::future::ready;
use std::ops::Bound;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use apimachinery::Str;
use bytes::Bytes;
use futures_util::stream;
use rpds::RedBlackTreeMapSync;
use tokio::sync::watch;

use super::{Batch, Change, Changes, Entry, MAX_WRITE_BYTES, Page, Range, Revision, Storage, StorageError, Written};
use crate::BoxFuture;

const MAX_HISTORY_WRITES: usize = 10_000;
/// Counts the values that were replaced or deleted, since only the history keeps those.
const MAX_HISTORY_BYTES: usize = 64 << 20;

/// A storage in memory, for tests. Its clones share the data, which is lost when the last of them is dropped.
///
/// The history has the last 10,000 writes, or fewer if the values that they replaced pass 64 MiB.
///
/// ```
/// use apimachinery_apiserver::storage::{Memory, Storage, Written};
///
/// # tokio::runtime::Builder::new_current_thread().build()?.block_on(async {
/// let storage = Memory::new();
/// assert_eq!(storage.write("/ovens/left", None, Some("hot".into())).await?, Written::At(2));
/// assert_eq!(storage.get("/ovens/left").await?.unwrap().value, "hot");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// # })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Memory(Arc<Shared>);

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    /// Signalled after each change to the state.
    wake: watch::Sender<()>,
}

/// Invariant: `history` has one record for each revision after `compacted`, in order.
struct State {
    entries: RedBlackTreeMapSync<Str, Entry>,
    history: VecDeque<Record>,
    history_bytes: usize,
    /// The oldest state that can be read.
    compacted: Revision,
    progress_requests: u64,
}

struct Record {
    change: Change,
    replaced: Option<Entry>,
}

impl Memory {
    /// An empty storage.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets the states before `revision`, or before the latest if `revision` is in the future. To list one of
    /// them, or to watch from it, then fails with [`StorageError::Compacted`].
    pub fn compact(&self, revision: Revision) {
        let mut state = self.state();
        let revision = revision.min(state.revision());
        while state.compacted < revision {
            state.forget_oldest();
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for Memory {
    fn get<'a>(&'a self, key: &'a str) -> BoxFuture<'a, Result<Option<Entry>, StorageError>> {
        Box::pin(async move { Ok(self.state().entries.get(key).cloned()) })
    }

    fn list<'a>(&'a self, range: Range<'a>) -> BoxFuture<'a, Result<Page, StorageError>> {
        Box::pin(async move { self.state().list(range) })
    }

    fn write<'a>(
        &'a self,
        key: &'a str,
        expected: Option<Revision>,
        value: Option<Bytes>,
    ) -> BoxFuture<'a, Result<Written, StorageError>> {
        Box::pin(async move {
            if key.len() + value.as_ref().map_or(0, Bytes::len) > MAX_WRITE_BYTES {
                return Err(StorageError::TooLarge);
            }
            let written = self.state().write(key, expected, value);
            self.0.wake.send_replace(());
            Ok(written)
        })
    }

    fn watch(&self, prefix: &str, after: Revision) -> Changes {
        let watcher = Watcher {
            wake: self.0.wake.subscribe(),
            progress_requests: self.state().progress_requests,
            storage: self.clone(),
            prefix: prefix.into(),
            after,
        };
        Box::pin(stream::unfold(Some(watcher), |watcher| async move {
            let mut watcher = watcher?;
            let next = watcher.next().await;
            let watcher = next.is_ok().then_some(watcher);
            Some((next, watcher))
        }))
    }

    fn revision(&self) -> BoxFuture<'_, Result<Revision, StorageError>> {
        Box::pin(ready(Ok(self.state().revision())))
    }

    fn request_progress(&self) {
        self.state().progress_requests += 1;
        self.0.wake.send_replace(());
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memory").field("revision", &self.state().revision()).finish_non_exhaustive()
    }
}

impl Default for State {
    fn default() -> Self {
        let entries = RedBlackTreeMapSync::new_sync();
        Self { entries, history: VecDeque::new(), history_bytes: 0, compacted: 1, progress_requests: 0 }
    }
}

impl State {
    fn revision(&self) -> Revision {
        self.compacted + self.history.len() as Revision
    }

    fn records_after(&self, revision: Revision) -> Result<impl DoubleEndedIterator<Item = &Record>, StorageError> {
        // Nothing precedes revision 1, so a watch after 0 misses nothing.
        if revision.max(1) < self.compacted {
            return Err(StorageError::Compacted);
        }
        let first = self.history.partition_point(|record| record.change.revision <= revision);
        Ok(self.history.range(first..))
    }

    fn list(&self, range: Range<'_>) -> Result<Page, StorageError> {
        let revision = range.at.unwrap_or(self.revision());
        if revision > self.revision() {
            return Err(StorageError::FutureRevision);
        }
        let mut state = self.entries.clone();
        for record in self.records_after(revision)?.rev() {
            if !record.change.key.starts_with(range.prefix) {
                continue;
            }
            if let Some(replaced) = &record.replaced {
                state.insert_mut(replaced.key.clone(), replaced.clone());
            } else {
                state.remove_mut(record.change.key.as_str());
            }
        }
        let from_start = state.range::<str, _>((Bound::Included(range.start.max(range.prefix)), Bound::Unbounded));
        let mut in_range = from_start.map(|(_, entry)| entry).take_while(|entry| entry.key.starts_with(range.prefix));
        let entries = in_range.by_ref().take(range.limit).cloned().collect::<Vec<_>>();
        let has_more = entries.len() == range.limit && in_range.next().is_some();
        Ok(Page { entries, revision, has_more })
    }

    fn write(&mut self, key: &str, expected: Option<Revision>, value: Option<Bytes>) -> Written {
        let replaced = self.entries.get(key).cloned();
        if replaced.as_ref().map(|entry| entry.revision) != expected {
            return Written::Conflict(replaced);
        }
        // As in etcd, to delete what is absent changes nothing and takes no revision.
        if replaced.is_none() && value.is_none() {
            return Written::At(self.revision());
        }
        let revision = self.revision() + 1;
        if let Some(value) = &value {
            self.entries.insert_mut(key.into(), Entry { key: key.into(), value: value.clone(), revision });
        } else {
            self.entries.remove_mut(key);
        }
        let record = Record { change: Change { key: key.into(), value, revision }, replaced };
        self.history_bytes += record.bytes();
        self.history.push_back(record);
        while self.history.len() > MAX_HISTORY_WRITES || self.history_bytes > MAX_HISTORY_BYTES {
            self.forget_oldest();
        }
        Written::At(revision)
    }

    fn forget_oldest(&mut self) {
        if let Some(record) = self.history.pop_front() {
            self.history_bytes -= record.bytes();
            self.compacted = record.change.revision;
        }
    }
}

impl Record {
    fn bytes(&self) -> usize {
        self.replaced.as_ref().map_or(0, |entry| entry.value.len())
    }
}

struct Watcher {
    storage: Memory,
    wake: watch::Receiver<()>,
    prefix: Str,
    after: Revision,
    /// How many requests for progress have been answered.
    progress_requests: u64,
}

impl Watcher {
    async fn next(&mut self) -> Result<Batch, StorageError> {
        loop {
            if let Some(batch) = self.take()? {
                return Ok(batch);
            }
            // This cannot fail, since `self.storage` holds the sender.
            let _ = self.wake.changed().await;
        }
    }

    fn take(&mut self) -> Result<Option<Batch>, StorageError> {
        let state = self.storage.state();
        let revision = state.revision();
        if revision < self.after {
            return Ok(None);
        }
        let all = state.records_after(self.after)?.map(|record| &record.change);
        let changes: Vec<Change> = all.filter(|change| change.key.starts_with(self.prefix.as_str())).cloned().collect();
        let owes_progress = self.progress_requests != state.progress_requests;
        self.progress_requests = state.progress_requests;
        self.after = revision;
        Ok((owes_progress || !changes.is_empty()).then_some(Batch { changes, revision }))
    }
}
