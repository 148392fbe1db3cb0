//! [`Expiry`]: from when a Lease may be taken, judged by the local clock alone.

use std::time::Duration;

use apimachinery::Str;
use apimachinery_api::coordination::v1::{Lease, LeaseSpec};
use tokio::time::Instant;

/// A leader that steps down leaves no holder and this duration, as in client-go.
pub(super) const RELEASED_SECONDS: i32 = 1;

/// What a candidate has seen of the Lease.
pub(super) struct Expiry {
    /// Stands in for a duration that a record lacks.
    own_seconds: i32,
    last: Option<Sighting>,
}

struct Sighting {
    uid: Str,
    spec: LeaseSpec,
    /// How long whoever leads under this record may go on after it is gone.
    seconds: i32,
    free_at: Instant,
}

impl Expiry {
    pub(super) fn new(own_seconds: i32) -> Self {
        Self { own_seconds, last: None }
    }

    /// Notes that the server has just shown `lease`, and returns from when it may be taken if it stays so.
    pub(super) fn observe(&mut self, lease: &Lease) -> Instant {
        if let Some(last) = &self.last
            && last.uid == lease.metadata.uid
            && last.spec == lease.spec
        {
            return last.free_at;
        }

        let now = Instant::now();
        let mut seconds = 0;
        let mut free_at = now;
        if !is_released(&lease.spec) {
            seconds = self.seconds_of(&lease.spec);
            free_at = now + duration(seconds);
            // The record may have been overwritten just after its holder renewed it, and the holder may not know.
            if let Some(last) = &self.last {
                free_at = free_at.max(last.free_at).max(now + duration(last.seconds));
                // The same goes for a holder that came and was overwritten between two of our reads.
                if last.spec.acquire_time != lease.spec.acquire_time {
                    free_at = free_at.max(now + duration(self.own_seconds));
                }
            }
        }
        self.last = Some(Sighting { uid: lease.metadata.uid.clone(), spec: lease.spec.clone(), seconds, free_at });
        free_at
    }

    /// A record with no holder to put in place of a deleted one, which makes every candidate wait for its holder.
    /// It is `None` if no record was ever seen.
    pub(super) fn placeholder(&self) -> Option<LeaseSpec> {
        let last = self.last.as_ref()?;
        Some(LeaseSpec {
            lease_duration_seconds: Some(last.seconds.max(self.own_seconds)),
            lease_transitions: last.spec.lease_transitions,
            ..LeaseSpec::default()
        })
    }

    fn seconds_of(&self, spec: &LeaseSpec) -> i32 {
        match spec.lease_duration_seconds {
            Some(seconds) if seconds > 0 => seconds,
            // An installer may create a blank Lease, so that the candidates need no permission to.
            _ if holder(spec).is_none() && self.last.is_none() => 0,
            _ => self.own_seconds,
        }
    }
}

pub(super) fn holder(spec: &LeaseSpec) -> Option<&str> {
    spec.holder_identity.as_deref().filter(|holder| !holder.is_empty())
}

/// A record whose holder was only erased, as by `kubectl edit`, is not released: that holder has not stopped.
fn is_released(spec: &LeaseSpec) -> bool {
    holder(spec).is_none() && spec.lease_duration_seconds == Some(RELEASED_SECONDS)
}

fn duration(seconds: i32) -> Duration {
    Duration::from_secs(seconds.unsigned_abs().into())
}
