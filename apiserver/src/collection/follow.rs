//! The task that keeps a cache in step with its storage.

use std::convert::Infallible;
use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::StreamExt;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep};

use super::cache::Cache;
use super::snapshot::Snapshot;
use super::source::Source;
use super::stored::Stored;
use crate::storage::{Batch, Range, Revision, StorageError};

/// How many entries are listed at a time.
const PAGE_ENTRIES: usize = 500;
const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// How often a quiet resource asks for progress. That keeps its bookmarks fresh and its place ahead of compaction,
/// and lets its history expire.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(30);

/// Runs until it is aborted. It decodes nothing, so no stored value can stop it.
pub(super) async fn follow(source: Arc<Source>, cache: Arc<Cache>) {
    let mut pause = FIRST_PAUSE;
    loop {
        let started = Instant::now();
        let error = match fill_and_watch(&source, &cache).await {
            Ok(never) => match never {},
            Err(error) => error,
        };
        // After any other error the watch resumes where it was, and no watcher notices.
        if matches!(error, StorageError::Compacted | StorageError::FutureRevision) {
            cache.invalidate();
        }
        tracing::warn!(resource = %source.resource, error = &error as &dyn Error, "cannot follow the storage");
        if started.elapsed() > LONGEST_PAUSE {
            pause = FIRST_PAUSE;
        }
        sleep(pause).await;
        pause = LONGEST_PAUSE.min(pause * 2);
    }
}

async fn fill_and_watch(source: &Source, cache: &Cache) -> Result<Infallible, StorageError> {
    if !cache.is_ready() {
        cache.fill(list_all(source).await?);
    } else if source.storage.revision().await? < cache.revision() {
        // The storage was restored from a backup. A watch would wait for revisions that mean something else.
        return Err(StorageError::FutureRevision);
    }
    let mut changes = source.storage.watch(&source.prefix, cache.revision());
    let mut ticks = interval_at(Instant::now() + PROGRESS_INTERVAL, PROGRESS_INTERVAL);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            batch = changes.next() => {
                let batch = batch.ok_or_else(|| StorageError::Unavailable("the watch has ended".into()))?;
                apply(source, cache, batch?);
            }
            _ = ticks.tick() => source.storage.request_progress(),
        }
    }
}

async fn list_all(source: &Source) -> Result<Snapshot, StorageError> {
    let mut snapshot = Snapshot::default();
    let mut start = source.prefix.clone();
    let mut at = None;
    loop {
        let page =
            source.storage.list(Range { prefix: &source.prefix, start: &start, limit: PAGE_ENTRIES, at }).await?;
        snapshot.revision = *at.get_or_insert(page.revision);
        for entry in &page.entries {
            let stored = to_keep(source, &entry.key, &entry.value, entry.revision);
            snapshot.replace(source.without_prefix(&entry.key), Some(stored));
        }
        match page.entries.last() {
            Some(last) if page.has_more => start = format!("{}\0", last.key),
            _ => return Ok(snapshot),
        }
    }
}

fn apply(source: &Source, cache: &Cache, batch: Batch) {
    let writes = batch.changes.iter().map(|change| {
        let new = change.value.as_ref().map(|value| to_keep(source, &change.key, value, change.revision));
        (source.without_prefix(&change.key).into(), new, change.revision)
    });
    cache.apply(writes.collect(), batch.revision);
}

/// The value is copied, because it may be a slice of a large buffer that it would keep alive.
fn to_keep(source: &Source, key: &str, value: &[u8], revision: Revision) -> Stored {
    source.stored(key, Bytes::copy_from_slice(value), revision)
}
