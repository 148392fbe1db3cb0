//! Where a server keeps its objects: bytes under keys, with a revision that counts the writes.

mod embedded;
mod etcd;
mod memory;

use std::fmt;
use std::pin::Pin;

use apimachinery::Str;
use bytes::Bytes;
use futures_core::Stream;

pub use self::embedded::Embedded;
pub use self::etcd::{Etcd, EtcdOptions};
pub use self::memory::Memory;
use crate::BoxFuture;

/// For a key and its value together. It is etcd's default, so that what fits in another storage can move there.
const MAX_WRITE_BYTES: usize = 1536 << 10;

/// Counts the writes to a whole storage. An object's resource version is the revision of its last write.
/// An empty storage is at revision 1, since to a client 0 means any.
pub type Revision = u64;

/// What [`Storage::watch`] returns.
pub type Changes = Pin<Box<dyn Stream<Item = Result<Batch, StorageError>> + Send>>;

/// An ordered map from keys to bytes, with a compare-and-swap and a history. Every call is linearizable.
pub trait Storage: Send + Sync + 'static {
    /// The latest value of `key`.
    fn get<'a>(&'a self, key: &'a str) -> BoxFuture<'a, Result<Option<Entry>, StorageError>>;

    /// The entries in `range`, in the order of their keys' bytes.
    fn list<'a>(&'a self, range: Range<'a>) -> BoxFuture<'a, Result<Page, StorageError>>;

    /// Gives `key` the `value`, or deletes it if that is `None`, provided that its last write had the revision
    /// `expected`. An `expected` of `None` demands that the key is absent.
    ///
    /// Each write has a revision of its own, and is durable before it is acknowledged.
    fn write<'a>(
        &'a self,
        key: &'a str,
        expected: Option<Revision>,
        value: Option<Bytes>,
    ) -> BoxFuture<'a, Result<Written, StorageError>>;

    /// The changes to the keys that start with `prefix`, after the revision `after`: each once, and in order.
    ///
    /// The stream does not end, but for an error. After [`Compacted`](StorageError::Compacted) the reader must
    /// list again. After any other error it can watch again from the last batch's revision.
    fn watch(&self, prefix: &str, after: Revision) -> Changes;

    /// The latest revision.
    fn revision(&self) -> BoxFuture<'_, Result<Revision, StorageError>>;

    /// Asks every watch for a batch soon, even if none of its keys has changed. That tells a cache that it is
    /// current. A watch that is still catching up may ignore it, so ask again if no batch comes.
    fn request_progress(&self);
}

/// A key and its value.
#[derive(Clone, PartialEq, Eq)]
pub struct Entry {
    /// The whole key.
    pub key: Str,
    /// The value. `Debug` does not show it.
    pub value: Bytes,
    /// The revision of the key's last write.
    pub revision: Revision,
}

/// Which entries to list.
#[derive(Clone, Copy, Debug)]
pub struct Range<'a> {
    /// What each key starts with.
    pub prefix: &'a str,
    /// No key is less than this. It is the prefix itself for the first page.
    pub start: &'a str,
    /// The most entries to return, at least 1.
    pub limit: usize,
    /// The state to read, or `None` for the latest.
    pub at: Option<Revision>,
}

/// A part of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// The entries.
    pub entries: Vec<Entry>,
    /// The state that was read.
    pub revision: Revision,
    /// Whether the range has more entries after these.
    pub has_more: bool,
}

/// How a write ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    /// It was made, with this revision.
    At(Revision),
    /// It was not made, because the key is in this other state.
    Conflict(Option<Entry>),
}

/// Some changes, and how far a watch has come with them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    /// The changes, of which there may be none.
    pub changes: Vec<Change>,
    /// No change up to this revision is still to come.
    pub revision: Revision,
}

/// One write.
#[derive(Clone, PartialEq, Eq)]
pub struct Change {
    /// The whole key.
    pub key: Str,
    /// The new value, or `None` for a deletion. `Debug` does not show it.
    pub value: Option<Bytes>,
    /// The revision of the write.
    pub revision: Revision,
}

/// Why a storage could not do what was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StorageError {
    /// The history no longer reaches back to the revision.
    #[error("the revision has been compacted")]
    Compacted,
    /// The storage has not reached the revision.
    #[error("the revision is in the future")]
    FutureRevision,
    /// The value is larger than the storage takes.
    #[error("the value is too large for the storage")]
    TooLarge,
    /// There is no room. The write was not made.
    #[error("the storage is full")]
    Full,
    /// The storage cannot be reached, or has failed. A write may have been made.
    #[error("the storage is unavailable")]
    Unavailable(#[source] Box<dyn std::error::Error + Send + Sync>),
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entry").field("key", &self.key).field("revision", &self.revision).finish_non_exhaustive()
    }
}

impl fmt::Debug for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut change = f.debug_struct("Change");
        change.field("key", &self.key).field("revision", &self.revision).field("is_deletion", &self.value.is_none());
        change.finish_non_exhaustive()
    }
}
