//! [`Etcd`]: a storage in an etcd cluster.
//!
//! This file turns the storage's calls into etcd's `messages`. The `cluster` sends them on a `connection` to a member
//! that works.

mod cluster;
mod compaction;
mod connection;
mod messages;
mod tls;
mod watch;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::Str;
use bytes::Bytes;

use self::cluster::Cluster;
use self::compaction::Compactor;
use self::messages::{Compare, KeyValue, Operation, RangeRequest, RangeResponse, TxnRequest};
use super::{Changes, Entry, Page, Range, Revision, Storage, StorageError, Written};
use crate::{BoxFuture, Error};

/// How often a create is tried while others keep creating and deleting its key.
const MAX_CREATE_ATTEMPTS: usize = 16;

/// Where etcd is, and how to reach it.
#[derive(Clone, Debug)]
pub struct EtcdOptions {
    /// The members' URLs, such as `https://etcd-0.etcd:2379`. Without a scheme, TLS is used if a file below is set.
    pub servers: Vec<String>,
    /// The authorities that may sign etcd's certificates, in PEM. Without it, the system's are used.
    pub ca_file: Option<PathBuf>,
    /// The client certificate, in PEM.
    pub cert_file: Option<PathBuf>,
    /// The key of the client certificate, in PEM.
    pub key_file: Option<PathBuf>,
    /// How often to drop the history that is older than this. The default is 5 minutes, and zero is never.
    pub compaction_interval: Duration,
}

impl Default for EtcdOptions {
    fn default() -> Self {
        Self {
            servers: Vec::new(),
            ca_file: None,
            cert_file: None,
            key_file: None,
            compaction_interval: Duration::from_secs(300),
        }
    }
}

/// A storage in an etcd cluster, which several replicas of a server can share, also with servers written in Go.
///
/// ```no_run
/// use apimachinery_apiserver::storage::{Etcd, EtcdOptions, Storage};
///
/// # async fn run() -> Result<(), Box<dyn std::error::Error>> {
/// let storage = Etcd::new(EtcdOptions { servers: vec!["http://127.0.0.1:2379".into()], ..Default::default() })?;
/// println!("etcd is at revision {}", storage.revision().await?);
/// # Ok(()) }
/// ```
pub struct Etcd {
    cluster: Arc<Cluster>,
    progress_requests: tokio::sync::watch::Sender<()>,
    _compactor: Option<Compactor>,
}

impl Etcd {
    /// Checks `options`, reads the files that they name, and starts to compact on the current tokio runtime.
    /// The first call makes the first connection.
    pub fn new(options: EtcdOptions) -> Result<Self, Error> {
        let cluster = Arc::new(Cluster::new(&options)?);
        let compactor = match options.compaction_interval {
            Duration::ZERO => None,
            interval => Some(Compactor::start(cluster.clone(), interval)?),
        };
        Ok(Self { cluster, progress_requests: tokio::sync::watch::Sender::new(()), _compactor: compactor })
    }

    async fn create(&self, key: &str, value: Bytes) -> Result<Written, StorageError> {
        // Go's create has no branch for failure, and kine knows a transaction by its shape. So the entry that is in
        // the way takes a second call, by which time it may be gone.
        for _ in 0..MAX_CREATE_ATTEMPTS {
            let name = Bytes::copy_from_slice(key.as_bytes());
            let request = TxnRequest {
                compare: Some(Compare::mod_revision_is(name.clone(), 0)),
                success: Some(Operation::put(name, value.clone())),
                failure: None,
            };
            let response = self.cluster.transact(request).await?;
            if response.succeeded {
                return Ok(Written::At(response.header.revision));
            }
            if let Some(entry) = self.get(key).await? {
                return Ok(Written::Conflict(Some(entry)));
            }
        }
        Err(unavailable("the key is being created and deleted too often"))
    }

    async fn replace(&self, key: &str, expected: Revision, value: Option<Bytes>) -> Result<Written, StorageError> {
        let name = Bytes::copy_from_slice(key.as_bytes());
        let change = match value {
            Some(value) => Operation::put(name.clone(), value),
            None => Operation::delete(name.clone()),
        };
        let request = TxnRequest {
            compare: Some(Compare::mod_revision_is(name.clone(), expected)),
            success: Some(change),
            failure: Some(Operation::get(name)),
        };
        let response = self.cluster.transact(request).await?;
        if response.succeeded {
            return Ok(Written::At(response.header.revision));
        }
        Ok(Written::Conflict(response.into_found().map(entry).transpose()?))
    }

    async fn read_key(&self, key: &str) -> Result<RangeResponse, StorageError> {
        let key = Bytes::copy_from_slice(key.as_bytes());
        self.cluster.range(RangeRequest { key, ..Default::default() }).await
    }
}

impl Storage for Etcd {
    fn get<'a>(&'a self, key: &'a str) -> BoxFuture<'a, Result<Option<Entry>, StorageError>> {
        Box::pin(async move { self.read_key(key).await?.kvs.pop().map(entry).transpose() })
    }

    fn list<'a>(&'a self, range: Range<'a>) -> BoxFuture<'a, Result<Page, StorageError>> {
        Box::pin(async move {
            // etcd would take 0 for the latest state.
            if range.at == Some(0) {
                return Err(StorageError::Compacted);
            }
            let request = RangeRequest {
                key: messages::range_start(range.start.max(range.prefix)),
                range_end: messages::range_end(range.prefix),
                // etcd adds one to the limit, in a type that may have 32 bits.
                limit: range.limit.min(1 << 30) as u64,
                revision: range.at.map_or(0, messages::clamp),
            };
            let response = self.cluster.range(request).await?;
            Ok(Page {
                entries: response.kvs.into_iter().map(entry).collect::<Result<_, _>>()?,
                revision: range.at.unwrap_or(response.header.revision),
                has_more: response.more,
            })
        })
    }

    fn write<'a>(
        &'a self,
        key: &'a str,
        expected: Option<Revision>,
        value: Option<Bytes>,
    ) -> BoxFuture<'a, Result<Written, StorageError>> {
        Box::pin(async move {
            let result = match (expected, value) {
                (None, Some(value)) => self.create(key, value).await,
                (None, None) => self.replace(key, 0, None).await,
                // No write has that revision, but to etcd it means that the key is absent.
                (Some(0), _) => self.get(key).await.map(Written::Conflict),
                (Some(expected), value) => self.replace(key, expected, value).await,
            };
            // etcd may make the write that passes its quota, and report the lack of room all the same.
            if matches!(result, Err(StorageError::Full)) && self.get(key).await?.map(|it| it.revision) != expected {
                return Err(unavailable("etcd is full, and may have made the write"));
            }
            result
        })
    }

    fn watch(&self, prefix: &str, after: Revision) -> Changes {
        watch::follow(self.cluster.clone(), prefix.into(), after, self.progress_requests.subscribe())
    }

    fn revision(&self) -> BoxFuture<'_, Result<Revision, StorageError>> {
        // The answer for any key has the revision.
        Box::pin(async { Ok(self.read_key(compaction::KEY).await?.header.revision) })
    }

    fn request_progress(&self) {
        self.progress_requests.send_replace(());
    }
}

impl fmt::Debug for Etcd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Etcd").finish_non_exhaustive()
    }
}

fn entry(stored: KeyValue) -> Result<Entry, StorageError> {
    Ok(Entry { key: key_text(&stored.key)?, value: stored.value.into(), revision: stored.mod_revision })
}

fn key_text(key: &[u8]) -> Result<Str, StorageError> {
    str::from_utf8(key).map(Str::from).map_err(|_| unavailable("etcd has a key that is not UTF-8"))
}

fn unavailable(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> StorageError {
    StorageError::Unavailable(cause.into())
}
