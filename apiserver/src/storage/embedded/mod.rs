//! [`Embedded`]: a storage in one file.
//!
//! The `writer` thread commits groups of writes to the `store`, which keeps the database open through I/O errors.
//! `tables` is the file's format, `file` creates and locks it, and `watch` follows its log.

mod backend;
mod file;
mod store;
mod tables;
mod watch;
mod writer;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use apimachinery::Str;
use bytes::Bytes;

use self::store::Store;
use self::tables::{Snapshot, Write};
use self::writer::Writer;
use super::{Changes, Entry, MAX_WRITE_BYTES, Page, Range, Revision, Storage, StorageError, Written};
use crate::{BoxFuture, Error, ErrorKind};

const DEFAULT_HISTORY_BYTES: u64 = 64 << 20;

/// A storage in one file, for a server with one replica. A write is on the disk before it is acknowledged.
///
/// ```
/// use apimachinery_apiserver::storage::{Embedded, Storage};
///
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let folder = tempfile::tempdir()?;
/// let storage = Embedded::open(&folder).await?;
/// assert_eq!(storage.revision().await?, 1);
/// # Ok(()) }
/// ```
///
/// Dropping it waits for the commit in progress and closes the file, which can then be opened again.
pub struct Embedded {
    store: Arc<Store>,
    writer: Writer,
}

impl Embedded {
    /// Opens the file `objects.redb` in `folder`. Both are created if they are missing, for their owner alone.
    ///
    /// It fails, and leaves the file as it is, if that is in use, is damaged, is another program's, or has a newer
    /// format.
    pub async fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with_history(folder, DEFAULT_HISTORY_BYTES).await
    }

    /// Like [`open`](Self::open), but the history holds the latest `history_bytes` of writes instead of 64 MiB.
    pub async fn open_with_history(folder: impl AsRef<Path>, history_bytes: u64) -> Result<Self, Error> {
        let folder = folder.as_ref().to_owned();
        let opening = tokio::task::spawn_blocking(move || {
            let store = Arc::new(Store::open(&folder, history_bytes)?);
            let writer = Writer::start(store.clone())?;
            Ok(Self { store, writer })
        });
        opening.await.map_err(|error| Error::new(ErrorKind::Config, "cannot open the storage").with_source(error))?
    }
}

/// Runs `reader` on a thread that may block.
async fn read<T: Send + 'static>(
    store: &Arc<Store>,
    reader: impl Fn(&Snapshot) -> Result<T, StorageError> + Send + 'static,
) -> Result<T, StorageError> {
    let store = store.clone();
    tokio::task::spawn_blocking(move || store.read(reader)).await.map_err(unavailable)?
}

fn unavailable(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> StorageError {
    StorageError::Unavailable(cause.into())
}

fn closed() -> StorageError {
    unavailable("the storage's file is closed")
}

impl Storage for Embedded {
    fn get<'a>(&'a self, key: &'a str) -> BoxFuture<'a, Result<Option<Entry>, StorageError>> {
        let key = Str::from(key);
        Box::pin(read(&self.store, move |snapshot| snapshot.get(&key)))
    }

    fn list<'a>(&'a self, range: Range<'a>) -> BoxFuture<'a, Result<Page, StorageError>> {
        let Range { limit, at, .. } = range;
        let prefix = range.prefix.to_owned();
        let start = range.start.to_owned();
        Box::pin(read(&self.store, move |snapshot| snapshot.list(Range { prefix: &prefix, start: &start, limit, at })))
    }

    fn write<'a>(
        &'a self,
        key: &'a str,
        expected: Option<Revision>,
        value: Option<Bytes>,
    ) -> BoxFuture<'a, Result<Written, StorageError>> {
        Box::pin(async move {
            let write = Write { key: key.into(), expected, value };
            if write.size() > MAX_WRITE_BYTES {
                return Err(StorageError::TooLarge);
            }
            self.writer.write(write).await
        })
    }

    fn watch(&self, prefix: &str, after: Revision) -> Changes {
        watch::follow(self.store.clone(), prefix.into(), after)
    }

    fn revision(&self) -> BoxFuture<'_, Result<Revision, StorageError>> {
        Box::pin(async { Ok(self.store.revision()) })
    }

    fn request_progress(&self) {
        self.store.request_progress();
    }
}

impl fmt::Debug for Embedded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Embedded").field("revision", &self.store.revision()).finish_non_exhaustive()
    }
}
