//! A watch is a gRPC stream of its own, since etcd reports progress only when all the watches of a stream are current.

use std::sync::Arc;

use apimachinery::Str;
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::sync::{oneshot, watch};
use tokio::time::timeout;
use tonic::{Status, Streaming};

use super::cluster::{CALL_TIMEOUT, Cluster};
use super::connection::Connection;
use super::messages::{self, Empty, WatchCreateRequest, WatchRequest, WatchResponse};
use super::{key_text, unavailable};
use crate::storage::{Batch, Change, Changes, Revision, StorageError};

pub(super) fn follow(cluster: Arc<Cluster>, prefix: Str, after: Revision, progress: watch::Receiver<()>) -> Changes {
    let started = async move {
        let watcher = Watcher::start(cluster, &prefix, after, progress).await?;
        let batches = stream::try_unfold(watcher, |mut watcher| async move {
            Ok::<_, StorageError>(Some((watcher.next().await?, watcher)))
        });
        Ok::<_, StorageError>(batches)
    };
    Box::pin(stream::once(started).try_flatten())
}

struct Watcher {
    cluster: Arc<Cluster>,
    connection: Arc<Connection>,
    responses: Streaming<WatchResponse>,
    /// Every change up to this revision has been handed out.
    after: Revision,
    /// The changes of a revision whose other changes may be in the next fragment.
    held: Vec<Change>,
    /// Only for its receiver, which ends the stream of requests. That would otherwise keep the call open.
    _running: oneshot::Sender<()>,
    /// Ends the watch when the storage is dropped.
    storage: watch::Receiver<()>,
}

impl Watcher {
    async fn start(
        cluster: Arc<Cluster>,
        prefix: &str,
        after: Revision,
        progress: watch::Receiver<()>,
    ) -> Result<Self, StorageError> {
        let connection = cluster.connection().await?;
        let create = WatchCreateRequest {
            key: messages::range_start(prefix),
            range_end: messages::range_end(prefix),
            // One earlier than needed. etcd reports no progress before it has reached the start, and old versions
            // lose a deletion at the start if they have compacted to just there. It takes 0 for the present.
            start_revision: messages::clamp(after.max(1)),
            progress_notify: true,
            fragment: true,
        };
        let storage = progress.clone();
        let may_ask = connection.orders_progress;
        let progress_requests = stream::unfold(progress, move |mut progress| async move {
            if !may_ask {
                std::future::pending::<()>().await;
            }
            progress.changed().await.ok()?;
            Some((WatchRequest { create: None, progress: Some(Empty {}) }, progress))
        });
        let (running, dropped) = oneshot::channel();
        let first = WatchRequest { create: Some(create), progress: None };
        let requests = stream::iter([first]).chain(progress_requests.take_until(dropped)).boxed();

        let opened = timeout(CALL_TIMEOUT, connection.watch(requests)).await;
        let opened = opened.unwrap_or_else(|_| Err(Status::deadline_exceeded("etcd did not start the watch in time")));
        let responses = opened.map_err(|status| cluster.failed(&connection, status))?;
        Ok(Self { cluster, connection, responses, after, held: Vec::new(), _running: running, storage })
    }

    async fn next(&mut self) -> Result<Batch, StorageError> {
        loop {
            let received = tokio::select! {
                biased;
                changed = self.storage.changed() => match changed {
                    Ok(()) => continue,
                    Err(_) => return Err(unavailable("the storage is closed")),
                },
                received = self.responses.message() => received,
            };
            let response = received
                .and_then(|response| response.ok_or_else(|| Status::unavailable("etcd ended the watch")))
                .map_err(|status| self.cluster.failed(&self.connection, status))?;
            if let Some(batch) = self.read(response)? {
                self.after = batch.revision;
                return Ok(batch);
            }
        }
    }

    fn read(&mut self, response: WatchResponse) -> Result<Option<Batch>, StorageError> {
        if response.compact_revision != 0 {
            return Err(StorageError::Compacted);
        }
        if response.canceled {
            return Err(self.cluster.failed(&self.connection, Status::aborted(response.cancel_reason)));
        }
        if response.events.is_empty() {
            // The revision of a confirmation says nothing of the changes, and a member may lag behind our start.
            let revision = response.header.revision;
            let is_progress = !response.created && self.held.is_empty() && revision >= self.after;
            return Ok(is_progress.then(|| Batch { changes: Vec::new(), revision }));
        }

        let mut changes = std::mem::take(&mut self.held);
        for event in response.events {
            if event.kv.mod_revision > self.after {
                let value = (!event.is_deletion).then(|| event.kv.value.into());
                changes.push(Change { key: key_text(&event.kv.key)?, value, revision: event.kv.mod_revision });
            }
        }
        if response.fragment
            && let Some(last) = changes.last()
        {
            let complete = changes.partition_point(|change| change.revision < last.revision);
            self.held = changes.split_off(complete);
        }
        // While a watch catches up, the header's revision is ahead of its changes.
        let revision = changes.last().map(|last| last.revision);
        Ok(revision.map(|revision| Batch { changes, revision }))
    }
}
