//! [`LeaderElection`]: the settings of an election.

use std::time::Duration;

use apimachinery::Str;
use apimachinery::validation::NameFormat;
use apimachinery_api::coordination::v1::Lease;
use apimachinery_client::Client;
use uuid::Uuid;

use super::candidate::Candidate;
use super::lock::{Lock, Timings};
use crate::{Error, ErrorKind, Permission};

/// Which Lease the replicas compete for, and how fast a failed leader is replaced.
///
/// ```
/// # use std::time::Duration;
/// # use apimachinery_runtime::leader::LeaderElection;
/// let patient = LeaderElection::new()
///     .lease_duration(Duration::from_secs(60))
///     .renew_deadline(Duration::from_secs(40))
///     .retry_period(Duration::from_secs(5));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LeaderElection {
    lease: Option<Str>,
    namespace: Option<Str>,
    identity: Option<Str>,
    lease_duration: Duration,
    renew_deadline: Duration,
    retry_period: Duration,
}

impl Default for LeaderElection {
    fn default() -> Self {
        Self::new()
    }
}

impl LeaderElection {
    /// An election with the timings of Kubernetes' own controllers.
    pub fn new() -> Self {
        Self {
            lease: None,
            namespace: None,
            identity: None,
            lease_duration: Duration::from_secs(15),
            renew_deadline: Duration::from_secs(10),
            retry_period: Duration::from_secs(2),
        }
    }

    /// Sets the name of the Lease. By default it is the manager's.
    pub fn lease(mut self, name: &str) -> Self {
        self.lease = Some(name.into());
        self
    }

    /// Sets the namespace of the Lease. By default it is the client's.
    pub fn namespace(mut self, namespace: &str) -> Self {
        self.namespace = Some(namespace.into());
        self
    }

    /// Sets the name by which the Lease shows this replica. By default it is the host's name and a UUID.
    pub fn identity(mut self, identity: &str) -> Self {
        self.identity = Some(identity.into());
        self
    }

    /// Sets how long the others wait for a silent leader; 15 seconds by default. It is rounded up to whole seconds,
    /// and must then exceed the renew deadline by at least a second.
    pub fn lease_duration(mut self, duration: Duration) -> Self {
        self.lease_duration = duration;
        self
    }

    /// Sets how long a leader goes on without a successful renewal; 10 seconds by default.
    pub fn renew_deadline(mut self, deadline: Duration) -> Self {
        self.renew_deadline = deadline;
        self
    }

    /// Sets how often the leader renews the Lease and the others read it; every 2 seconds by default. The renew
    /// deadline must be more than 1.2 times as long.
    pub fn retry_period(mut self, period: Duration) -> Self {
        self.retry_period = period;
        self
    }

    /// A candidate for the Lease, which is called `default_name` unless [`lease`](Self::lease) has named it. This
    /// sends nothing. It fails if a name is invalid, or if the timings could let two replicas lead.
    pub fn candidate(self, default_name: &str, client: Client) -> Result<Candidate, Error> {
        let timings = self.timings()?;
        let name = self.lease.unwrap_or_else(|| default_name.into());
        let namespace = self.namespace.unwrap_or_else(|| client.namespace().into());
        check_name("name", &name, NameFormat::DnsSubdomain)?;
        check_name("namespace", &namespace, NameFormat::DnsLabel)?;
        let identity = self.identity.unwrap_or_else(unique_identity);
        if identity.is_empty() {
            return Err(invalid("the candidate's identity is empty, which in a Lease means that nobody leads"));
        }
        Ok(Candidate::new(Lock::new(client, &namespace, name, identity, timings)))
    }

    /// What a candidate must be allowed to do.
    pub(crate) fn permissions(&self, default_name: &str) -> Vec<Permission> {
        let name = self.lease.as_deref().unwrap_or(default_name);
        let in_namespace = |permission: Permission| match &self.namespace {
            Some(namespace) => permission.namespaces([namespace.clone()]),
            None => permission.own_namespace(),
        };
        vec![
            in_namespace(Permission::of::<Lease>(["create"])),
            in_namespace(Permission::of::<Lease>(["get", "update"]).names([name])),
        ]
    }

    fn timings(&self) -> Result<Timings, Error> {
        let Ok(lease_seconds) = i32::try_from(self.lease_duration.as_nanos().div_ceil(1_000_000_000)) else {
            return Err(invalid("the lease duration is longer than a Lease can record"));
        };
        // client-go compares a Lease's times in whole seconds, so it may overlook a leader's last second of renewals.
        let shortest_lease = self.renew_deadline.saturating_add(Duration::from_secs(1));
        if Duration::from_secs(lease_seconds.unsigned_abs().into()) < shortest_lease {
            return Err(invalid(
                "the lease duration must be at least a second longer than the renew deadline, or two replicas could lead",
            ));
        }
        if self.retry_period.is_zero() {
            return Err(invalid("the retry period must not be zero"));
        }
        if self.renew_deadline <= self.retry_period.saturating_add(self.retry_period / 5) {
            return Err(invalid(
                "the renew deadline must be more than 1.2 times the retry period, or no renewal would come in time",
            ));
        }
        Ok(Timings { lease_seconds, renew_deadline: self.renew_deadline, retry_period: self.retry_period })
    }
}

fn unique_identity() -> Str {
    format!("{}_{}", gethostname::gethostname().to_string_lossy(), Uuid::new_v4()).into()
}

fn check_name(what: &str, name: &str, format: NameFormat) -> Result<(), Error> {
    match format.problems(name).pop() {
        Some(reason) => Err(Error::new(ErrorKind::Config, format!("the Lease's {what} is invalid: {reason}"))),
        None => Ok(()),
    }
}

fn invalid(message: &'static str) -> Error {
    Error::new(ErrorKind::Config, message)
}
