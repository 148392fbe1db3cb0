//! [`Candidate`]: waits until the Lease is free, and takes it.

use std::fmt;
use std::sync::Arc;

use apimachinery::meta::MicroTime;
use apimachinery_api::coordination::v1::{Lease, LeaseSpec};
use tokio::time::{Instant, sleep, sleep_until};

use super::expiry::holder;
use super::lock::{Lock, Seen};
use super::term::Term;
use crate::Error;

/// One replica in an election. [`LeaderElection::candidate`](super::LeaderElection::candidate) makes it.
pub struct Candidate {
    lock: Arc<Lock>,
    /// The last claim that began no term. The server may have stored it, although no answer came.
    unanswered: Option<LeaseSpec>,
    /// When the Lease was first found missing, if it had never been seen before that.
    missing_since: Option<Instant>,
}

/// For how many retry periods a candidate that has never seen the Lease waits before it creates one. It cannot tell
/// a first installation from a deletion, and a leader restores a deleted Lease within one period.
const PERIODS_TO_RESTORE: u32 = 2;

enum Attempt {
    Won(Term),
    /// The Lease is taken, and may be free at this time.
    Taken(Instant),
    /// There is no Lease, and it is too early to create one.
    Missing,
    TryAgain,
}

impl Candidate {
    pub(super) fn new(lock: Lock) -> Self {
        Self { lock: Arc::new(lock), unanswered: None, missing_since: None }
    }

    /// Waits until this replica leads. Errors are logged and show in the [health check](Self::health_check), and it
    /// never gives up. It is safe to cancel, and to call again.
    pub async fn acquire(&mut self) -> Term {
        tracing::info!(lease = self.lease_name(), identity = self.identity(), "waiting for the lease");
        loop {
            let mut next_attempt = Instant::now() + self.lock.timings.retry_period;
            match self.attempt().await {
                Attempt::Won(term) => return term,
                Attempt::Taken(free_at) => next_attempt = next_attempt.min(free_at),
                Attempt::Missing | Attempt::TryAgain => {}
            }
            sleep_until(next_attempt).await;
        }
    }

    /// [`acquire`](Self::acquire), which gives up as soon as it finds another holder or meets an error.
    pub(crate) async fn acquire_if_free(&mut self) -> Option<Term> {
        loop {
            match self.attempt().await {
                Attempt::Won(term) => return Some(term),
                Attempt::Missing => sleep(self.lock.timings.retry_period).await,
                Attempt::Taken(_) | Attempt::TryAgain => return None,
            }
        }
    }

    /// The name of the Lease.
    pub fn lease_name(&self) -> &str {
        &self.lock.name
    }

    /// The name by which the Lease shows this replica.
    pub fn identity(&self) -> &str {
        &self.lock.identity
    }

    /// A check for readiness. It fails until the Lease was first read, and while the Lease is forbidden or cannot be
    /// created. It passes in a replica that waits for its turn, and an outage of the server does not change it.
    pub fn health_check(&self) -> impl Fn() -> Result<(), String> + Send + Sync + 'static + use<> {
        let lock = self.lock.clone();
        move || lock.health()
    }

    async fn attempt(&mut self) -> Attempt {
        let outcome = self.read_and_claim().await;
        self.lock.report(&outcome);
        outcome.unwrap_or(Attempt::TryAgain)
    }

    async fn read_and_claim(&mut self) -> Result<Attempt, Error> {
        let Some(Seen { lease, free_at }) = self.lock.read().await? else {
            return self.create().await;
        };
        // Our identity alone proves nothing: another process may have been given the same one.
        let is_own_claim = self.unanswered.as_ref() == Some(&lease.spec);
        if !is_own_claim && Instant::now() < free_at {
            return Ok(Attempt::Taken(free_at));
        }
        let mut transitions = lease.spec.lease_transitions.unwrap_or(0);
        if holder(&lease.spec) != Some(self.identity()) {
            transitions = transitions.saturating_add(1);
        }
        self.claim(lease, transitions).await
    }

    async fn create(&mut self) -> Result<Attempt, Error> {
        // The holder of a deleted Lease may still be working. Waiting for a Lease to stay missing would not do, since
        // one that was deleted twice looks unchanged.
        if let Some(placeholder) = self.lock.placeholder() {
            self.lock.write(&placeholder).await?;
            tracing::warn!(lease = self.lease_name(), "the lease was deleted; waiting until its holder has stopped");
            return Ok(Attempt::TryAgain);
        }
        let missing_since = *self.missing_since.get_or_insert_with(Instant::now);
        if missing_since.elapsed() < self.lock.timings.retry_period * PERIODS_TO_RESTORE {
            return Ok(Attempt::Missing);
        }
        self.claim(self.lock.new_lease(LeaseSpec::default()), 0).await
    }

    async fn claim(&mut self, mut lease: Lease, transitions: i32) -> Result<Attempt, Error> {
        let sent = Instant::now();
        let now = MicroTime::now();
        lease.spec.holder_identity = Some(self.lock.identity.clone());
        lease.spec.lease_duration_seconds = Some(self.lock.timings.lease_seconds);
        lease.spec.acquire_time = Some(now);
        lease.spec.renew_time = Some(now);
        lease.spec.lease_transitions = Some(transitions);

        self.unanswered = Some(lease.spec.clone());
        let stored = self.lock.write(&lease).await?;
        // The process may have been paused while the answer was on its way.
        if sent.elapsed() >= self.lock.timings.renew_deadline {
            return Ok(Attempt::TryAgain);
        }
        self.unanswered = None;
        tracing::info!(lease = self.lease_name(), identity = self.identity(), "this replica leads");
        Ok(Attempt::Won(Term::begin(self.lock.clone(), stored, sent)))
    }
}

impl fmt::Debug for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut candidate = f.debug_struct("Candidate");
        candidate.field("lease", &self.lease_name()).field("identity", &self.identity()).finish_non_exhaustive()
    }
}
