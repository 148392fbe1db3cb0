//! A watch is a cursor into the file's log, so a slow one holds no memory and delays nobody.

use std::sync::Arc;

use apimachinery::Str;
use futures_util::stream;
use tokio::sync::watch;

use super::store::{Published, Store};
use super::{closed, read};
use crate::storage::{Batch, Changes, Revision, StorageError};

pub(super) fn follow(store: Arc<Store>, prefix: Str, after: Revision) -> Changes {
    let published = store.subscribe();
    let progress_answered = published.borrow().progress_requests;
    // No write has the revision 1.
    let cursor = Cursor { store, published, prefix, after: after.max(1), progress_answered };
    Box::pin(stream::try_unfold(cursor, |mut cursor| async move { Ok(Some((cursor.next().await?, cursor))) }))
}

struct Cursor {
    store: Arc<Store>,
    published: watch::Receiver<Published>,
    prefix: Str,
    after: Revision,
    progress_answered: u64,
}

impl Cursor {
    async fn next(&mut self) -> Result<Batch, StorageError> {
        loop {
            let published = *self.published.borrow_and_update();
            if published.is_closed {
                return Err(closed());
            }
            let mut changes = Vec::new();
            if self.after < published.revision {
                let prefix = self.prefix.clone();
                let after = self.after;
                let batch = read(&self.store, move |snapshot| snapshot.changes(&prefix, after)).await?;
                self.after = batch.revision;
                changes = batch.changes;
            } else if self.after > published.revision || self.progress_answered == published.progress_requests {
                self.published.changed().await.map_err(|_| closed())?;
                continue;
            }

            let answers_request =
                self.after >= published.revision && self.progress_answered != published.progress_requests;
            if answers_request {
                self.progress_answered = published.progress_requests;
            }
            if answers_request || !changes.is_empty() {
                return Ok(Batch { changes, revision: self.after });
            }
        }
    }
}
