//! [`Lock`]: the requests for the Lease, and what their answers have shown.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use apimachinery::Str;
use apimachinery_api::coordination::v1::{Lease, LeaseSpec};
use apimachinery_client::{Api, Client};
use tokio::time::Instant;

use super::expiry::Expiry;
use crate::Error;

#[derive(Clone, Copy)]
pub(super) struct Timings {
    pub(super) lease_seconds: i32,
    pub(super) renew_deadline: Duration,
    pub(super) retry_period: Duration,
}

/// A candidate and its terms share one, so a leader that campaigns again remembers the Lease.
pub(super) struct Lock {
    pub(super) name: Str,
    pub(super) identity: Str,
    pub(super) timings: Timings,
    api: Api<Lease>,
    state: Mutex<State>,
}

struct State {
    expiry: Expiry,
    health: Result<(), String>,
    /// The last error that was logged, so that an outage is one line.
    logged: String,
}

/// The Lease as it was read.
pub(super) struct Seen {
    pub(super) lease: Lease,
    pub(super) free_at: Instant,
}

impl Lock {
    pub(super) fn new(client: Client, namespace: &str, name: Str, identity: Str, timings: Timings) -> Self {
        // A renewal must not queue behind the reconcilers' requests, and one that hangs must leave time for another.
        let client = client.with_rate_limit(u32::MAX, u32::MAX).with_timeout(timings.renew_deadline / 2);
        let state = State {
            expiry: Expiry::new(timings.lease_seconds),
            health: Err("the Lease has not been read yet".to_owned()),
            logged: String::new(),
        };
        Self { name, identity, timings, api: client.api().namespace(namespace), state: Mutex::new(state) }
    }

    pub(super) async fn read(&self) -> Result<Option<Seen>, Error> {
        let Some(lease) = self.api.get_optional(&self.name).await? else {
            return Ok(None);
        };
        let free_at = self.state().expiry.observe(&lease);
        Ok(Some(Seen { lease, free_at }))
    }

    /// Replaces the Lease that `lease` was read as, or creates it if `lease` is [new](Self::new_lease). Either
    /// fails if someone else has written first.
    pub(super) async fn write(&self, lease: &Lease) -> Result<Lease, Error> {
        let stored = if lease.metadata.resource_version.is_empty() {
            self.create(lease).await?
        } else {
            self.api.update(lease).await?
        };
        self.state().expiry.observe(&stored);
        Ok(stored)
    }

    async fn create(&self, lease: &Lease) -> Result<Lease, Error> {
        let outcome = self.api.create(lease).await;
        if let Err(error) = &outcome
            && !is_race(error)
        {
            self.state().health = Err(error.to_string());
        }
        outcome
    }

    pub(super) fn new_lease(&self, spec: LeaseSpec) -> Lease {
        let mut lease = Lease { spec, ..Lease::default() };
        lease.metadata.name = self.name.clone();
        lease
    }

    /// See [`Expiry::placeholder`].
    pub(super) fn placeholder(&self) -> Option<Lease> {
        let spec = self.state().expiry.placeholder()?;
        Some(self.new_lease(spec))
    }

    /// Logs the outcome of one round of requests, and keeps it for [`health`](Self::health).
    pub(super) fn report<T>(&self, outcome: &Result<T, Error>) {
        let mut state = self.state();
        match outcome {
            Err(error) if !is_race(error) => {
                let text = error.to_string();
                // An outage of the server must not make every replica unready, which would take the webhooks down.
                if error.status().is_some_and(|status| matches!(status.code, 400..=499) && status.code != 429) {
                    state.health = Err(text.clone());
                }
                if state.logged != text {
                    state.logged = text;
                    drop(state);
                    tracing::warn!(lease = &*self.name, %error, "a request for the lease has failed");
                }
            }
            _ => {
                state.health = Ok(());
                state.logged.clear();
            }
        }
    }

    pub(super) fn health(&self) -> Result<(), String> {
        self.state().health.clone()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether a write failed only because someone else has written first.
pub(super) fn is_race(error: &Error) -> bool {
    error.is_conflict() || error.is_already_exists()
}
