//! Makes readiness show whether the storage answers.
//!
//! A full cache stays full when its storage is lost, so without this a replica that can take no write would stay ready.

use std::sync::{Arc, Weak};
use std::time::Duration;

use apimachinery_runtime::serving::Health;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use crate::storage::Storage;

const INTERVAL: Duration = Duration::from_secs(2);
const PATIENCE: Duration = Duration::from_secs(5);

/// The probing ends when the storage is dropped.
pub(super) fn start(storage: &Arc<dyn Storage>, health: &Health) {
    let (report, latest) = watch::channel(Ok(()));
    health.add_readiness("storage", move || latest.borrow().clone());
    tokio::spawn(probe(Arc::downgrade(storage), report));
}

async fn probe(storage: Weak<dyn Storage>, report: watch::Sender<Result<(), String>>) {
    loop {
        sleep(INTERVAL).await;
        let Some(storage) = storage.upgrade() else { return };
        let outcome = match timeout(PATIENCE, storage.revision()).await {
            Ok(Ok(_)) => Ok(()),
            Ok(Err(error)) => Err(error.to_string()),
            Err(_) => Err("the storage does not answer".to_owned()),
        };
        report.send_modify(|latest| *latest = outcome);
    }
}
