//! [`Compactor`]: drops old history, taking turns with every other server on the same etcd.
//!
//! Each round, a server writes to [`KEY`] if the key's version is still the one that it saw a round ago. The one that
//! succeeds compacts to the revision of a round ago. Go's servers do the same, so the history always covers a round.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use tokio::runtime::Handle;
use tokio::task::JoinHandle;

use super::cluster::Cluster;
use super::messages::{Compare, Operation, TxnRequest};
use crate::storage::{Revision, StorageError};
use crate::{Error, ErrorKind};

pub(super) const KEY: &str = "compact_rev_key";

/// Dropping it ends its task.
pub(super) struct Compactor(JoinHandle<()>);

impl Compactor {
    pub(super) fn start(cluster: Arc<Cluster>, interval: Duration) -> Result<Self, Error> {
        let runtime = Handle::try_current()
            .map_err(|_| Error::new(ErrorKind::Config, "an etcd storage must be made within a tokio runtime"))?;
        Ok(Self(runtime.spawn(async move {
            let mut seen = Seen::default();
            loop {
                tokio::time::sleep(interval).await;
                if let Err(error) = round(&cluster, &mut seen).await {
                    tracing::warn!("{}", Error::new(ErrorKind::Response, "cannot compact etcd").with_source(error));
                }
            }
        })))
    }
}

impl Drop for Compactor {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// What the last round found.
#[derive(Default)]
struct Seen {
    version: u64,
    revision: Revision,
}

async fn round(cluster: &Cluster, seen: &mut Seen) -> Result<(), StorageError> {
    let key = Bytes::from_static(KEY.as_bytes());
    let target = seen.revision;
    let request = TxnRequest {
        compare: Some(Compare::version_is(key.clone(), seen.version)),
        success: Some(Operation::put(key.clone(), target.to_string().into())),
        failure: Some(Operation::get(key)),
    };
    let response = cluster.transact(request).await?;
    seen.revision = response.header.revision;
    if !response.succeeded {
        seen.version = response.into_found().map_or(0, |found| found.version);
        return Ok(());
    }
    seen.version += 1;
    if target == 0 {
        return Ok(());
    }
    match cluster.compact(target).await {
        Ok(_) | Err(StorageError::Compacted) => Ok(()),
        Err(error) => Err(error),
    }
}
