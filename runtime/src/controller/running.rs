//! [`Running`]: a controller whose caches and queue are being filled, and that works while it may.

use std::collections::HashSet;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::ObjectKey;
use futures_util::StreamExt;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::context::Surroundings;
use super::finalizer::Finalizer;
use super::kinds::{Kind, Kinds, Role};
use super::metrics::Families;
use super::plan::{Handlers, Plan};
use super::reconciler::Reconciler;
use super::triggers::{Target, Trigger};
use super::worker::Worker;
use crate::cache::{Informers, Subscription};
use crate::events::Recorder;
use crate::leader::Fence;
use crate::queue::{Priority, WorkQueue};

/// How often a controller looks whether a cache that has failed has come to work.
const SYNC_RETRY: Duration = Duration::from_millis(250);

/// How often a controller that is not working forgets the keys whose objects are gone.
const SWEEP_PERIOD: Duration = Duration::from_secs(60);

/// Dropping it ends its watches and its tasks.
pub(crate) struct Running {
    worker: Arc<Worker>,
    queue: WorkQueue<ObjectKey>,
    concurrency: usize,
    _subscriptions: Vec<Subscription>,
    _streams: JoinSet<()>,
}

impl Running {
    /// Starts the watches. Their events fill the queue from now on, also in a replica that does not lead.
    pub(crate) fn start(plan: Plan, informers: &Informers, recorder: &Recorder, families: &Families) -> Self {
        let primary = Kind::start(informers, &plan.primary, Role::Read);
        let target = Target::new(&plan.primary, primary.cache.clone(), plan.queue.clone());
        let mut subscriptions = Vec::from_iter(Trigger::Itself.subscribe(&primary.cache, target.clone()));
        let mut kinds = Kinds { primary, others: Vec::new() };
        let mut references = Vec::new();
        for source in plan.sources {
            let kind = Kind::start(informers, &source.watch, source.role());
            if let Trigger::Referrers(links) = &source.trigger {
                references.push(links.clone());
            }
            subscriptions.extend(source.trigger.subscribe(&kind.cache, target.clone()));
            kinds.others.push(kind);
        }

        let mut streams = JoinSet::new();
        for mut keys in plan.streams {
            let target = target.clone();
            streams.spawn(async move {
                while let Some(key) = keys.next().await {
                    target.add(key, Priority::Fresh);
                    // A stream that is always ready must not keep the thread to itself.
                    tokio::task::coop::consume_budget().await;
                }
            });
        }

        let Handlers { reconcile, finalizer, on_gone } = plan.handlers;
        let finalizer =
            finalizer.map(|(name, clean_up)| (Finalizer::start(name, &plan.primary, informers, &plan.queue), clean_up));
        let surroundings =
            Arc::new(Surroundings { informers: informers.clone(), recorder: recorder.clone(), kinds, target });
        let worker = Worker {
            metrics: families.of(&plan.name, &plan.queue, plan.concurrency),
            name: plan.name,
            reconciler: Reconciler { surroundings, reconcile, finalizer, on_gone, references },
            timeout: plan.timeout,
        };
        Self {
            worker: Arc::new(worker),
            queue: plan.queue,
            concurrency: plan.concurrency,
            _subscriptions: subscriptions,
            _streams: streams,
        }
    }

    /// Reconciles until `stop`, and then gives the running reconciles `grace` to end. Tells whether they all did.
    ///
    /// No reconcile is polled once `fence` is no longer held. Dropping the future cancels them all, and their keys
    /// go back into the queue.
    pub(crate) async fn work(&self, fence: Option<&Fence>, stop: impl Future<Output = ()>, grace: Duration) -> bool {
        let mut stop = pin!(stop);
        tokio::select! {
            () = &mut stop => return true,
            () = self.synced() => {}
            () = self.stand_by() => {}
        }
        tracing::info!(controller = &*self.worker.name, "the controller has started");

        let mut reconciles = JoinSet::new();
        loop {
            tokio::select! {
                biased;
                () = &mut stop => break,
                Some(_) = reconciles.join_next() => {}
                work = self.queue.next(), if reconciles.len() < self.concurrency => {
                    let worker = self.worker.clone();
                    let fence = fence.cloned();
                    reconciles.spawn(async move {
                        match fence {
                            Some(fence) => drop(fence.run(worker.run(work)).await),
                            None => worker.run(work).await,
                        }
                    });
                }
            }
        }

        let have_ended = timeout(grace, async { while reconciles.join_next().await.is_some() {} }).await.is_ok();
        if !have_ended {
            tracing::warn!(
                controller = &*self.worker.name,
                count = reconciles.len(),
                "cancelling reconciles to shut down"
            );
            reconciles.shutdown().await;
        }
        have_ended
    }

    /// Keeps the queue bounded while nothing is taken from it, and never ends. Otherwise a replica that does not lead
    /// would hold the key of every object that has come and gone.
    pub(crate) async fn stand_by(&self) {
        let reconciler = &self.worker.reconciler;
        // These may have been reconciled here, so `on_gone` must hear of their deletion.
        let mut known: HashSet<ObjectKey> = self.queue.keys().into_iter().collect();
        known.extend(reconciler.surroundings.kinds.primary.cache.keys());
        loop {
            sleep(SWEEP_PERIOD).await;
            // An object is stored before its key is added, so the key of a new one is not lost here.
            self.queue.retain(|key| known.contains(key) || reconciler.has_object(key));
        }
    }

    /// Queues the objects as a start would. The timers that another leader had set are not known here.
    pub(crate) fn queue_all(&self) {
        let Surroundings { kinds, target, .. } = &*self.worker.reconciler.surroundings;
        if kinds.primary.cache.watch().has_filters() {
            // A new subscriber is handed each object that passes them. A packed cache must decode all for that.
            drop(Trigger::Itself.subscribe(&kinds.primary.cache, target.clone()));
        } else {
            target.add_all(Priority::Backlog);
        }
    }

    /// Waits for all of the controller's caches. A permission or a CRD may be added at any time, so it never gives up.
    async fn synced(&self) {
        let mut logged = String::new();
        for kind in self.worker.reconciler.surroundings.kinds.all() {
            while let Err(error) = kind.cache.synced().await {
                if error.to_string() != logged {
                    tracing::error!(controller = &*self.worker.name, %error, "the controller cannot start yet");
                    logged = error.to_string();
                }
                sleep(SYNC_RETRY).await;
            }
        }
    }
}
