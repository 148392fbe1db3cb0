//! [`State`]: the certificates in the Secret, and the steps by which one replaces another.
//!
//! No call may meet a certificate that kube-apiserver does not trust. So a rotation has three steps:
//!
//! 1. The next certificate is stored, and its authority joins the bundle.
//! 2. When that bundle has been in place for a while, the next certificate becomes the current one.
//! 3. When all replicas have had time to follow, the old authority leaves the bundle.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::Error;
use crate::serving::Issued;

/// What one replica wants of a certificate.
pub(super) struct Policy {
    pub(super) hosts: BTreeSet<String>,
    pub(super) lifetime: Duration,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct State {
    /// The authority of the certificate before the current one, or the empty string.
    pub(super) previous_authority: String,
    pub(super) current: Issued,
    pub(super) next: Option<Issued>,
}

impl Policy {
    /// The longest time between two rounds.
    pub(super) fn interval(&self) -> Duration {
        (self.lifetime / 60).min(Duration::from_secs(30))
    }

    /// How long every kube-apiserver gets to see a new bundle.
    fn time_to_trust(&self) -> Duration {
        (self.lifetime / 12).min(Duration::from_secs(60))
    }

    /// How long every replica gets to see a new certificate.
    fn time_to_follow(&self) -> Duration {
        (self.lifetime / 6).min(Duration::from_secs(3600))
    }

    fn accepts(&self, issued: &Issued, now: u64) -> bool {
        now < issued.expires && self.hosts.is_subset(&issued.hosts)
    }

    fn issue(&self, now: u64) -> Result<Issued, Error> {
        Issued::new(self.hosts.clone(), now, self.lifetime)
    }
}

impl State {
    /// What to put into a Secret that is new, or was deleted or damaged. The certificate that is `known` to be in use
    /// stays so until it has been rotated out. Deleting the Secret is therefore a safe way to replace the key.
    pub(super) fn restore(known: Option<&Self>, policy: &Policy, now: u64) -> Result<Self, Error> {
        let fresh = policy.issue(now)?;
        Ok(match known {
            Some(known) => Self { next: Some(fresh), ..known.clone() },
            None => Self { previous_authority: String::new(), current: fresh, next: None },
        })
    }

    /// The state after at most one step. Its bundle has been in place everywhere for the time `settled_for`.
    pub(super) fn advance(&self, policy: &Policy, now: u64, settled_for: Duration) -> Result<Self, Error> {
        let mut state = self.clone();
        let newest = self.next.as_ref().unwrap_or(&self.current);
        if now >= newest.expires {
            state.next = Some(policy.issue(now)?);
        } else if !policy.accepts(newest, now) {
            // The other names stay. Otherwise two releases with different names would keep replacing each other's.
            state.next = Some(Issued::new(&newest.hosts | &policy.hosts, now, policy.lifetime)?);
        } else if self.next.is_none() && self.current.expires - now <= policy.lifetime.as_secs() / 3 {
            state.next = Some(policy.issue(now)?);
        } else if let Some(next) = &self.next {
            if settled_for >= policy.time_to_trust() {
                state.previous_authority = self.current.authority.clone();
                state.current = next.clone();
                state.next = None;
            }
        } else if settled_for >= policy.time_to_follow() {
            state.previous_authority.clear();
        }
        Ok(state)
    }

    /// If the current certificate is of no use to this replica, nothing is gained by waiting for the next.
    pub(super) fn to_serve(&self, policy: &Policy, now: u64) -> &Issued {
        match &self.next {
            Some(next) if !policy.accepts(&self.current, now) => next,
            _ => &self.current,
        }
    }

    /// The authorities to trust. With the oldest first, the second step of a rotation leaves this as it is.
    pub(super) fn bundle(&self) -> String {
        let next = self.next.as_ref().map_or("", |next| &next.authority);
        [&self.previous_authority, &self.current.authority, next].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: u64 = 1_800_000_000;

    fn policy(host: &str) -> Policy {
        Policy { hosts: [host.to_owned()].into(), lifetime: Duration::from_secs(600) }
    }

    #[test]
    fn a_replica_that_lags_and_a_server_that_lags_always_agree() {
        let policy = policy("a");
        let mut history = vec![State::restore(None, &policy, START).unwrap()];
        let mut settled_for = Duration::ZERO;
        for now in (START..START + 2000).step_by(10) {
            let state = history.last().unwrap().advance(&policy, now, settled_for).unwrap();
            settled_for = if history.last() == Some(&state) { settled_for + policy.interval() } else { Duration::ZERO };
            history.push(state);

            let recent = &history[history.len().saturating_sub(5)..];
            for replica in recent {
                let served = replica.to_serve(&policy, now);
                assert!(now < served.expires);
                assert!(recent.iter().all(|server| server.bundle().contains(&served.authority)));
            }
        }
        let certificates: BTreeSet<_> = history.iter().map(|state| &state.current.certificate).collect();
        assert_eq!(certificates.len(), 5);
        assert!(!history.last().unwrap().bundle().contains(&history[0].current.authority));
    }

    #[test]
    fn a_certificate_that_is_not_trusted_yet_is_served_only_when_the_old_one_has_expired() {
        let policy = policy("a");
        let first = State::restore(None, &policy, START).unwrap();
        let mut state = first.clone();
        for age in [400, 500, 599] {
            state = state.advance(&policy, START + age, Duration::ZERO).unwrap();
            assert!(state.next.is_some() && *state.to_serve(&policy, START + age) == first.current);
        }
        for age in [600, 100_000] {
            state = state.advance(&policy, START + age, Duration::ZERO).unwrap();
            assert!(policy.accepts(state.to_serve(&policy, START + age), START + age));
        }
    }

    #[test]
    fn releases_with_different_hosts_come_to_share_one_certificate() {
        let (old, new) = (policy("a"), policy("127.0.0.1"));
        let state = State::restore(None, &old, START).unwrap().advance(&new, START, Duration::ZERO).unwrap();
        for policy in [&old, &new] {
            assert!(policy.accepts(state.to_serve(policy, START), START));
            assert!(state.advance(policy, START, Duration::ZERO).unwrap() == state);
        }
    }
}
