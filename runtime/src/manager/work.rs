//! [`Crew`]: the controllers of a manager, working alone or while this replica leads.

use std::time::Duration;

use futures_util::future::join_all;
use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::watch;

use crate::cache::Informers;
use crate::controller::Running;
use crate::leader::{Candidate, Fence};

pub(super) struct Crew {
    pub(super) controllers: Vec<Running>,
    pub(super) informers: Informers,
    /// It becomes true when the manager is to shut down.
    pub(super) is_stopping: watch::Receiver<bool>,
    pub(super) grace: Duration,
}

impl Crew {
    /// Works until the shutdown, and tells whether every reconcile has ended by itself.
    pub(super) async fn work(&self, fence: Option<&Fence>) -> bool {
        let work = self.controllers.iter().map(|controller| controller.work(fence, self.stopping(), self.grace));
        let outcomes = join_all(work).await;
        // A manager that has only webhooks runs until the shutdown too.
        self.stopping().await;
        outcomes.into_iter().all(|have_ended| have_ended)
    }

    /// Campaigns, works while it leads, and campaigns again, until the shutdown. The caches run throughout.
    pub(super) async fn work_as_leader(&self, mut candidate: Candidate, is_leading: Gauge) {
        loop {
            let term = tokio::select! {
                biased;
                () = self.stopping() => return,
                term = candidate.acquire() => term,
            };
            is_leading.set(1);
            // Our caches may lag behind the last leader's writes, and we would make its children a second time.
            self.informers.refresh();
            for controller in &self.controllers {
                controller.queue_all();
            }

            let fence = term.fence();
            let outcome = fence.run(self.work(Some(&fence))).await;
            is_leading.set(0);
            match outcome {
                Some(true) => return term.release().await,
                // A cancelled write may still reach the server, so the next leader must wait for the lease to expire.
                Some(false) => return,
                None => {
                    tracing::warn!("the lease is lost, so the reconciles are cancelled and the campaign begins again")
                }
            }
        }
    }

    async fn stopping(&self) {
        // An error means that the manager is gone, which is a reason to stop too.
        drop(self.is_stopping.clone().wait_for(|is_stopping| *is_stopping).await);
    }
}
