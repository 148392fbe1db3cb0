//! [`Term`]: keeps the Lease, and gives it up.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::meta::MicroTime;
use apimachinery_api::coordination::v1::{Lease, LeaseSpec};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep_until, timeout};

use super::expiry::{RELEASED_SECONDS, holder};
use super::fence::Fence;
use super::lock::{Lock, is_race};
use crate::Error;

/// A release only saves the next leader some waiting, so it must not hold up a shutdown.
const RELEASE_TIMEOUT: Duration = Duration::from_secs(3);

/// A renewal that was cancelled on its way may land between a release's read and its write.
const RELEASE_ATTEMPTS: usize = 3;

/// A time in which this replica leads. A task renews the Lease until the term is lost, released or dropped.
///
/// Dropping it ends the term at once, and leaves the Lease to expire.
#[must_use = "dropping a term ends it"]
pub struct Term {
    fence: Fence,
    renewer: JoinHandle<Holder>,
}

impl Term {
    /// `lease` is the answer to a claim that was sent at `sent`.
    pub(super) fn begin(lock: Arc<Lock>, lease: Lease, sent: Instant) -> Self {
        let fence = Fence::until(sent + lock.timings.renew_deadline);
        let mut holder = Holder {
            lock,
            fence: fence.clone(),
            claim: lease.spec.clone(),
            renew_times: Vec::from_iter(lease.spec.renew_time),
            latest: Some(lease),
        };
        let renewer = tokio::spawn(async move {
            let fence = holder.fence.clone();
            fence.run(holder.keep_renewing(sent)).await;
            holder
        });
        Self { fence, renewer }
    }

    /// The fence to run this term's work behind.
    pub fn fence(&self) -> Fence {
        self.fence.clone()
    }

    /// Ends the term, and then clears the Lease so that another replica leads without waiting. Call it once the work
    /// has ended.
    ///
    /// It takes at most three seconds. If it fails, the Lease expires. A Lease that has passed to another is left alone.
    pub async fn release(mut self) {
        self.fence.close();
        let Ok(holder) = (&mut self.renewer).await else {
            return;
        };
        let lease = &*holder.lock.name;
        match timeout(RELEASE_TIMEOUT, holder.release()).await {
            Ok(Ok(())) => {}
            Ok(Err(error)) => tracing::warn!(lease, %error, "cannot release the lease, so it will expire"),
            Err(_) => tracing::warn!(lease, "cannot release the lease in time, so it will expire"),
        }
    }
}

impl Drop for Term {
    fn drop(&mut self) {
        self.fence.close();
        self.renewer.abort();
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Term").field("is_held", &self.fence.is_held()).finish_non_exhaustive()
    }
}

/// The state of the renewing task.
struct Holder {
    lock: Arc<Lock>,
    fence: Fence,
    /// The record with which the term began.
    claim: LeaseSpec,
    /// Of the last write that was confirmed, and of those sent since. The deadline bounds their number.
    renew_times: Vec<MicroTime>,
    /// The answer to the last write, or `None` if the Lease must be read again.
    latest: Option<Lease>,
}

impl Holder {
    /// Runs until the fence drops it.
    async fn keep_renewing(&mut self, mut last_round: Instant) {
        loop {
            sleep_until(last_round + self.lock.timings.retry_period).await;
            last_round = Instant::now();
            let outcome = self.renew().await;
            self.lock.report(&outcome);
        }
    }

    async fn renew(&mut self) -> Result<(), Error> {
        if let Some(lease) = self.latest.take() {
            match self.write_renewal(lease).await {
                Err(error) if is_race(&error) || error.is_not_found() => {}
                outcome => return outcome,
            }
        }
        // Every candidate waits out our deadline after a deletion, so the term can go on in a new Lease.
        let lease = match self.lock.read().await? {
            None => self.lock.new_lease(self.claim.clone()),
            Some(seen) if self.is_ours(&seen.lease.spec) || is_blank(&seen.lease.spec) => seen.lease,
            Some(seen) => {
                self.fence.close();
                let holder = holder(&seen.lease.spec).unwrap_or_default();
                tracing::warn!(lease = &*self.lock.name, ?holder, "someone else has written the lease");
                return Ok(());
            }
        };
        self.write_renewal(lease).await
    }

    async fn write_renewal(&mut self, mut lease: Lease) -> Result<(), Error> {
        let sent = Instant::now();
        let now = MicroTime::now();
        lease.spec.holder_identity = self.claim.holder_identity.clone();
        lease.spec.lease_duration_seconds = self.claim.lease_duration_seconds;
        lease.spec.acquire_time = self.claim.acquire_time;
        lease.spec.lease_transitions = self.claim.lease_transitions;
        lease.spec.renew_time = Some(now);

        self.renew_times.push(now);
        self.latest = Some(self.lock.write(&lease).await?);
        self.renew_times = vec![now];
        self.fence.extend(sent + self.lock.timings.renew_deadline);
        Ok(())
    }

    /// Whether this term wrote the record. Another process with the same identity writes other times.
    fn is_ours(&self, spec: &LeaseSpec) -> bool {
        spec.holder_identity == self.claim.holder_identity
            && spec.acquire_time == self.claim.acquire_time
            && spec.renew_time.is_some_and(|time| self.renew_times.contains(&time))
    }

    async fn release(&self) -> Result<(), Error> {
        let mut outcome = Ok(());
        for _ in 0..RELEASE_ATTEMPTS {
            outcome = self.try_release().await;
            if !outcome.as_ref().is_err_and(is_race) {
                break;
            }
        }
        outcome
    }

    async fn try_release(&self) -> Result<(), Error> {
        let seen = self.lock.read().await?;
        let Some(mut lease) = seen.map(|seen| seen.lease).filter(|lease| self.is_ours(&lease.spec)) else {
            return Ok(());
        };
        let now = MicroTime::now();
        lease.spec.holder_identity = Some("".into());
        lease.spec.lease_duration_seconds = Some(RELEASED_SECONDS);
        lease.spec.acquire_time = Some(now);
        lease.spec.renew_time = Some(now);
        self.lock.write(&lease).await?;
        tracing::info!(lease = &*self.lock.name, "the lease is released");
        Ok(())
    }
}

/// Whether nobody has ever held the record, as with the placeholder for a deleted one.
fn is_blank(spec: &LeaseSpec) -> bool {
    holder(spec).is_none() && spec.acquire_time.is_none()
}
