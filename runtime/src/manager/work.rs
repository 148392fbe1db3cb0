//! [`Crew`]: the controllers of a manager, working alone or while this replica leads.

use std::future::pending;
use std::time::Duration;

use futures_util::future::join_all;
use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::watch;

use crate::cache::Informers;
use crate::controller::Running;
use crate::leader::{Candidate, Fence, Term};

pub(super) struct Crew {
    pub(super) controllers: Vec<Running>,
    pub(super) informers: Informers,
    pub(super) stopping: Stopping,
    pub(super) grace: Duration,
}

impl Crew {
    /// Works until the shutdown, and tells whether every reconcile has ended by itself.
    pub(super) async fn work(&self, fence: Option<&Fence>) -> bool {
        let work = self.controllers.iter().map(|controller| controller.work(fence, self.stopping.wait(), self.grace));
        let outcomes = join_all(work).await;
        // A manager that has only webhooks runs until the shutdown too.
        self.stopping.wait().await;
        outcomes.into_iter().all(|have_ended| have_ended)
    }

    /// Campaigns, works while it leads, and campaigns again, until the shutdown. The caches run throughout.
    ///
    /// `first_term` must have begun before the caches were started.
    pub(super) async fn work_as_leader(
        &self,
        mut candidate: Candidate,
        mut first_term: Option<Term>,
        is_leading: Gauge,
    ) {
        loop {
            let term = match first_term.take() {
                Some(term) => term,
                None => tokio::select! {
                    biased;
                    () = self.stopping.wait() => return,
                    term = self.take_over(&mut candidate) => term,
                },
            };
            is_leading.set(1);
            let fence = term.fence();
            let outcome = fence.run(self.work(Some(&fence))).await;
            is_leading.set(0);
            match outcome {
                Some(true) => return term.release().await,
                // A cancelled write may still reach the server, so the next leader must wait for the lease to expire.
                Some(false) => return tracing::warn!("the lease is left to expire, because reconciles were cancelled"),
                None => {
                    tracing::warn!("the lease is lost, so the reconciles are cancelled and the campaign begins again")
                }
            }
        }
    }

    /// Stands by until this replica leads, and prepares the caches and the queues for that.
    async fn take_over(&self, candidate: &mut Candidate) -> Term {
        let stand_by = async {
            join_all(self.controllers.iter().map(Running::stand_by)).await;
            // There may be no controllers.
            pending().await
        };
        let term = tokio::select! {
            term = candidate.acquire() => term,
            never = stand_by => never,
        };
        // Our caches may lag behind the last leader's writes, and we would make its children a second time.
        self.informers.refresh();
        for controller in &self.controllers {
            controller.queue_all();
        }
        term
    }
}

/// It becomes true when the manager is to shut down.
pub(super) struct Stopping(pub(super) watch::Receiver<bool>);

impl Stopping {
    pub(super) fn has_begun(&self) -> bool {
        *self.0.borrow()
    }

    pub(super) async fn wait(&self) {
        // An error means that the manager is gone, which is a reason to stop too.
        drop(self.0.clone().wait_for(|is_stopping| *is_stopping).await);
    }
}
