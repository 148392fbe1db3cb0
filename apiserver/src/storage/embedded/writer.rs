//! [`Writer`]: the thread that commits. The writes that arrive during one commit share the next, and its syncs.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use tokio::sync::{mpsc, oneshot};

use super::closed;
use super::store::Store;
use super::tables::Write;
use crate::storage::{StorageError, Written};
use crate::{Error, ErrorKind};

const MAX_GROUP_WRITES: usize = 256;
const MAX_GROUP_BYTES: usize = 4 << 20;

type Reply = oneshot::Sender<Result<Written, StorageError>>;

pub(super) struct Writer {
    queue: mpsc::Sender<(Write, Reply)>,
    /// Declared after the queue, whose end is what stops the thread.
    _thread: JoinOnDrop,
}

impl Writer {
    pub(super) fn start(store: Arc<Store>) -> Result<Self, Error> {
        let (queue, waiting) = mpsc::channel(MAX_GROUP_WRITES);
        let store = CloseOnDrop(store);
        let spawned = thread::Builder::new().name("storage".to_owned()).spawn(move || store.serve(waiting));
        let thread = spawned
            .map_err(|error| Error::new(ErrorKind::Config, "cannot start the storage's thread").with_source(error))?;
        Ok(Self { queue, _thread: JoinOnDrop(Some(thread)) })
    }

    pub(super) async fn write(&self, write: Write) -> Result<Written, StorageError> {
        let (reply, outcome) = oneshot::channel();
        self.queue.send((write, reply)).await.map_err(|_| closed())?;
        outcome.await.map_err(|_| closed())?
    }
}

/// Closes the store however the thread ends, so that no watch waits for a writer that is gone.
struct CloseOnDrop(Arc<Store>);

impl CloseOnDrop {
    fn serve(self, mut waiting: mpsc::Receiver<(Write, Reply)>) {
        while let Some(first) = waiting.blocking_recv() {
            let (writes, replies) = gather(first, &mut waiting);
            // A conflict waits for the commit too, since it may show a write of the same group.
            match self.0.commit(&writes) {
                Ok(outcomes) => {
                    for (reply, outcome) in replies.into_iter().zip(outcomes) {
                        let _ = reply.send(Ok(outcome));
                    }
                }
                Err(failure) => {
                    for reply in replies {
                        let _ = reply.send(Err(failure.to_error()));
                    }
                }
            }
        }
    }
}

impl Drop for CloseOnDrop {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// The next group, without the writes whose callers have given up.
fn gather(first: (Write, Reply), waiting: &mut mpsc::Receiver<(Write, Reply)>) -> (Vec<Write>, Vec<Reply>) {
    let mut writes = Vec::new();
    let mut replies = Vec::new();
    let mut bytes = 0;
    let others = std::iter::from_fn(|| waiting.try_recv().ok());
    for (write, reply) in std::iter::once(first).chain(others).take(MAX_GROUP_WRITES) {
        if reply.is_closed() {
            continue;
        }
        bytes += write.size();
        writes.push(write);
        replies.push(reply);
        if bytes >= MAX_GROUP_BYTES {
            break;
        }
    }
    (writes, replies)
}

struct JoinOnDrop(Option<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        if let Some(thread) = self.0.take() {
            let _ = thread.join();
        }
    }
}
