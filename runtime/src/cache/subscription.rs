//! [`Subscription`]: keeps a handler attached to the informers of a cache.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::sleep;

use super::informer::{Handler, Informer, Subscriber};

/// Keeps a handler attached, and its informers running. After it is dropped, no call of the handler begins.
#[must_use = "the handler is detached when this is dropped"]
pub struct Subscription {
    attached: Vec<(Arc<Informer>, Arc<Subscriber>)>,
    _resyncs: JoinSet<()>,
}

impl Subscription {
    pub(super) fn new(informers: &[Arc<Informer>], handler: Handler, resync: Option<Duration>) -> Self {
        let mut attached = Vec::new();
        let mut resyncs = JoinSet::new();
        for informer in informers {
            let subscriber = informer.subscribe(handler.clone());
            if let Some(period) = resync {
                resyncs.spawn(resync_each(period, informer.clone(), subscriber.clone()));
            }
            attached.push((informer.clone(), subscriber));
        }
        Self { attached, _resyncs: resyncs }
    }
}

async fn resync_each(period: Duration, informer: Arc<Informer>, subscriber: Arc<Subscriber>) {
    loop {
        sleep(period).await;
        informer.resync(&subscriber).await;
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        for (informer, subscriber) in &self.attached {
            informer.unsubscribe(subscriber);
        }
    }
}

impl fmt::Debug for Subscription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subscription").finish_non_exhaustive()
    }
}
