//! [`Manager`]: starts an operator's parts in order, and stops them in order.

mod requests;
mod work;

use std::collections::HashSet;
use std::fmt;
use std::pin::pin;
use std::time::Duration;

use apimachinery::validation::NameFormat;
use apimachinery::{Object, Reflect, Str};
use apimachinery_client::Client;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::watch;

use self::requests::Counted;
use self::work::{Crew, Stopping};
use crate::cache::Informers;
use crate::controller::{Families, Plan, Running};
use crate::events::Recorder;
use crate::leader::LeaderElection;
use crate::manifests::{Crds, Manifests};
use crate::serving::{self, Health, Listen, Metrics, shutdown_signal};
use crate::webhook::Webhooks;
use crate::{Controller, Error, ErrorKind, Permission};

/// A pod has 30 seconds to stop, and the lease and the servers need the rest.
const DEFAULT_GRACE: Duration = Duration::from_secs(20);

/// An operator: its controllers, its webhooks, and how its replicas share the work.
///
/// It is only a description until it is [run](Self::run), so it can print its [manifests](Self::manifests) with
/// no cluster.
///
/// ```no_run
/// # use std::sync::Arc;
/// # use apimachinery_api::core::v1::{ConfigMap, Namespace};
/// # use apimachinery_runtime::{Action, Context, Controller, Manager, Result};
/// # async fn reconcile(_: Arc<Namespace>, _: Context<Namespace>) -> Result<Action> { Ok(Action::done()) }
/// # async fn run() -> Result<()> {
/// let manager = Manager::new("greeter")
///     .controller(Controller::new(reconcile).owns::<ConfigMap>())
///     .leader_election()
///     .monitor(":8080");
/// manager.run(apimachinery_client::Client::connect().await?).await?;
/// # Ok(()) }
/// ```
#[must_use = "call `run`"]
pub struct Manager {
    name: Str,
    controllers: Vec<Plan>,
    namespaces: Option<Vec<Str>>,
    crds: Option<Crds>,
    webhooks: Option<Webhooks>,
    election: Option<LeaderElection>,
    monitor: Option<Listen>,
    permissions: Vec<Permission>,
    grace: Duration,
    health: Health,
    metrics: Metrics,
}

impl Manager {
    /// An operator called `name`, which must be a DNS label. That is also the name of its field manager, its
    /// service account, its roles and its lease, so keep it once the operator is in use.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            controllers: Vec::new(),
            namespaces: None,
            crds: None,
            webhooks: None,
            election: None,
            monitor: None,
            permissions: Vec::new(),
            grace: DEFAULT_GRACE,
            health: Health::default(),
            metrics: Metrics::default(),
        }
    }

    /// Adds a controller. Controllers that watch the same objects share one watch and one cache.
    pub fn controller<T: Object + Reflect>(mut self, controller: Controller<T>) -> Self {
        self.controllers.push(controller.into_plan());
        self
    }

    /// Watches only `namespaces`, where a watch names none of its own. By default it watches all.
    pub fn namespaces(mut self, namespaces: impl IntoIterator<Item = impl Into<Str>>) -> Self {
        self.namespaces = Some(namespaces.into_iter().map(Into::into).collect());
        self
    }

    /// Declares the operator's own kinds, whose CRDs are among its [manifests](Self::manifests). Pass a
    /// `Scheme`, or [`Crds`] to choose a storage version or add columns.
    pub fn crds(mut self, crds: impl Into<Crds>) -> Self {
        self.crds = Some(crds.into());
        self
    }

    /// Serves admission and conversion webhooks, in every replica. Pass a `Scheme` for its conversions, defaults
    /// and validation, or [`Webhooks`] for more.
    pub fn webhooks(mut self, webhooks: impl Into<Webhooks>) -> Self {
        self.webhooks = Some(webhooks.into());
        self
    }

    /// Lets only one replica reconcile at a time, by a Lease in the client's namespace. The others keep their
    /// caches warm.
    pub fn leader_election(self) -> Self {
        self.leader_election_with(LeaderElection::new())
    }

    /// [`leader_election`](Self::leader_election), with other settings.
    pub fn leader_election_with(mut self, election: LeaderElection) -> Self {
        self.election = Some(election);
        self
    }

    /// Serves `/healthz`, `/readyz` and `/metrics` at `address`, to anyone who can reach it. By default nothing
    /// listens.
    pub fn monitor(mut self, address: impl Into<Listen>) -> Self {
        self.monitor = Some(address.into());
        self
    }

    /// Declares a request that belongs to no controller, such as a webhook's.
    pub fn permit(mut self, permission: Permission) -> Self {
        self.permissions.push(permission);
        self
    }

    /// Sets how long a shutdown waits for running reconciles before it cancels them; 20 seconds by default.
    pub fn shutdown_grace(mut self, grace: Duration) -> Self {
        self.grace = grace;
        self
    }

    /// The checks behind `/healthz` and `/readyz`, to add to or to read.
    pub fn health(&self) -> Health {
        self.health.clone()
    }

    /// The metrics behind `/metrics`, to add to or to read.
    pub fn metrics(&self) -> Metrics {
        self.metrics.clone()
    }

    /// What must be installed for the operator to run in `namespace`: its CRDs, its service account with the roles
    /// that it needs, and its webhook configurations. They print as YAML.
    pub fn manifests(&self, namespace: &str) -> Result<Manifests, Error> {
        self.check()?;
        let mut permissions = self.permissions.clone();
        permissions.extend(self.controllers.iter().flat_map(Plan::permissions));
        if let Some(election) = &self.election {
            permissions.extend(election.permissions(&self.name));
        }
        if let Some(webhooks) = &self.webhooks {
            permissions.extend(webhooks.permissions(&self.name));
        }
        let namespaces = self.namespaces.as_deref();
        Manifests::build(&self.name, namespace, namespaces, &permissions, self.crds.as_ref(), self.webhooks.as_ref())
    }

    /// Runs until SIGTERM or Ctrl-C, and then shuts down as [`run_until`](Self::run_until) does. A second signal
    /// ends it at once.
    pub async fn run(self, client: Client) -> Result<(), Error> {
        let first = shutdown_signal()?;
        let also_first = shutdown_signal()?;
        tokio::select! {
            outcome = self.run_until(client, first) => outcome,
            outcome = async { also_first.await; shutdown_signal()?.await; Ok(()) } => outcome,
        }
    }

    /// Runs until `shutdown` ends. Dropping the future stops everything at once.
    ///
    /// It starts the monitor, then the webhooks, which the caches may need, then the caches, and last each
    /// controller, when its caches are full and this replica leads. It fails only if it cannot start. A cache that
    /// cannot be filled is logged and shows in `/readyz`, and is tried again.
    ///
    /// To shut down, it stops being ready, lets the running reconciles end, gives up the lease, sends the remaining
    /// events and drains the servers.
    pub async fn run_until(self, client: Client, shutdown: impl Future<Output = ()>) -> Result<(), Error> {
        self.check()?;
        let mut shutdown = pin!(shutdown);
        let client = client.with_field_manager(&self.name).wrap_transport(|inner| Counted::new(inner, &self.metrics));
        let mut candidate = self.election.map(|election| election.candidate(&self.name, client.clone())).transpose()?;

        let (stage, seen_stage) = watch::channel(Stage::Starting);
        self.health.add_readiness("manager", move || seen_stage.borrow().readiness());
        let mut servers = Vec::new();
        if let Some(address) = self.monitor {
            servers.push(serving::monitor(address, self.health.clone(), self.metrics.clone()).await?);
        }
        if let Some(webhooks) = self.webhooks {
            tokio::select! {
                server = webhooks.start(&self.name, &client, &self.metrics, &self.health) => servers.push(server?),
                () = &mut shutdown => return Ok(()),
            }
        }

        let recorder = Recorder::new(client.clone(), &self.name);
        let mut informers = Informers::new(client);
        if let Some(namespaces) = self.namespaces {
            informers = informers.with_namespaces(namespaces);
        }
        let families = Families::register(&self.metrics);

        let (stop, is_stopping) = watch::channel(false);
        let stopping = Stopping(is_stopping);
        let work = async {
            // Caches that start within a term show all that the last leader wrote, and need no second list.
            let mut first_term = None;
            if let Some(candidate) = &mut candidate {
                self.health.add_readiness("lease", candidate.health_check());
                tokio::select! {
                    biased;
                    () = stopping.wait() => return,
                    term = candidate.acquire_if_free() => first_term = term,
                }
            }

            let start = |plan| Running::start(plan, &informers, &recorder, &families);
            let controllers = self.controllers.into_iter().map(start).collect();
            let caches = informers.clone();
            self.health.add_readiness("caches", move || caches.health().map_err(|error| error.to_string()));
            if !stopping.has_begun() {
                stage.send_replace(Stage::Running);
            }

            let crew = Crew { controllers, informers, stopping, grace: self.grace };
            match candidate {
                Some(candidate) => {
                    let is_leading = leader_gauge(&self.metrics, candidate.lease_name());
                    crew.work_as_leader(candidate, first_term, is_leading).await;
                }
                None => drop(crew.work(None).await),
            }
        };
        let ask_to_stop = async {
            shutdown.await;
            tracing::info!("shutting down");
            stage.send_replace(Stage::Stopping);
            stop.send_replace(true);
        };
        tokio::join!(work, ask_to_stop);

        recorder.flush().await;
        // The monitor goes last, so that the probes are answered to the end.
        for server in servers.into_iter().rev() {
            server.stop().await;
        }
        Ok(())
    }

    fn check(&self) -> Result<(), Error> {
        let refuse = |message: String| Err(Error::new(ErrorKind::Config, message));
        if let Some(reason) = NameFormat::DnsLabel.problems(&self.name).pop() {
            return refuse(format!("the manager's name {:?} is no DNS label: {reason}", self.name));
        }
        if self.namespaces.as_ref().is_some_and(Vec::is_empty) {
            return refuse("the manager's list of namespaces is empty; leave it out to watch all".to_owned());
        }
        let mut names = HashSet::new();
        for plan in &self.controllers {
            plan.check().or_else(refuse)?;
            if !names.insert(&plan.name) {
                return refuse(format!(
                    "two controllers are called {:?}; tell them apart with `Controller::name`",
                    plan.name
                ));
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Stage {
    Starting,
    Running,
    Stopping,
}

impl Stage {
    fn readiness(self) -> Result<(), String> {
        match self {
            Self::Starting => Err("it is starting".to_owned()),
            Self::Running => Ok(()),
            Self::Stopping => Err("it is shutting down".to_owned()),
        }
    }
}

fn leader_gauge(metrics: &Metrics, lease: &str) -> Gauge {
    let family = Family::<[(&str, String); 1], Gauge>::default();
    metrics.register("leader_election_master_status", "Whether this replica holds the lease", family.clone());
    family.get_or_create_owned(&[("name", lease.to_owned())])
}

impl fmt::Debug for Manager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let controllers: Vec<&Str> = self.controllers.iter().map(|plan| &plan.name).collect();
        f.debug_struct("Manager").field("name", &self.name).field("controllers", &controllers).finish_non_exhaustive()
    }
}
