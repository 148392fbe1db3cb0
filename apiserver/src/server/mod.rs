//! [`ApiServer`]: puts the parts of a server together, by its flags.

mod certificate;
mod cluster;
mod gate;
mod listening;
mod storage_probe;

use std::fmt;
use std::sync::Arc;

use apimachinery::rest::Request;
use apimachinery::scheme::Scheme;
use apimachinery_client::Client;
use apimachinery_runtime::serving::{Health, Metrics, shutdown_signal};

use self::cluster::Clusters;
use self::gate::Gate;
pub use self::listening::Listening;
use crate::admission::{ClusterAdmission, Plugin};
use crate::auth::{Authenticator, Authorizer};
use crate::registry::{Registration, Registry, Settings};
use crate::service::Handler;
use crate::storage::{Embedded, Etcd, EtcdOptions, Storage};
use crate::{BoxFuture, Call, Error, ErrorKind, Options, Response, Service};

/// An API server: its kinds, its hooks and its flags. It is only a description until it is [run](Self::run).
///
/// ```no_run
/// use apimachinery::meta::ObjectMeta;
/// use apimachinery::scheme::Scheme;
/// use apimachinery::{Object, Reflect};
/// use apimachinery_apiserver::registry::Resource;
/// use apimachinery_apiserver::{ApiServer, Error, Options};
///
/// #[derive(Clone, Debug, PartialEq, Reflect, Object)]
/// #[object(group = "example.com", version = "v1", plural = "ovens", namespaced)]
/// struct Oven {
///     metadata: ObjectMeta,
///     degrees: i32,
/// }
///
/// # async fn run() -> Result<(), Error> {
/// let scheme = Scheme::builder().resource::<Oven>().build()?;
/// ApiServer::new(scheme, Options::from_args()).resource(Resource::<Oven>::new()).run().await
/// # }
/// ```
#[must_use = "call `run`"]
pub struct ApiServer {
    scheme: Scheme,
    options: Options,
    resources: Vec<Registration>,
    plugins: Vec<Arc<dyn Plugin>>,
    gate: Gate,
    storage: Option<Arc<dyn Storage>>,
    cluster: Option<Client>,
    health: Health,
    metrics: Metrics,
}

/// A server that answers requests, but has no socket yet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Started {
    /// Answers requests. It is a transport for a client in the same process.
    pub service: Service,
    /// Adds and removes resources while the server runs.
    pub registry: Registry,
    options: Options,
}

impl ApiServer {
    /// A server for the kinds of `scheme`. It serves those that are added as [resources](Self::resource).
    pub fn new(scheme: Scheme, options: Options) -> Self {
        Self {
            scheme,
            options,
            resources: Vec::new(),
            plugins: Vec::new(),
            gate: Gate::default(),
            storage: None,
            cluster: None,
            health: Health::default(),
            metrics: Metrics::default(),
        }
    }

    /// Serves a resource.
    pub fn resource(mut self, resource: impl Into<Registration>) -> Self {
        self.resources.push(resource.into());
        self
    }

    /// Adds an admission plugin. Plugins run in the order of these calls, and before the cluster's webhooks.
    pub fn admission(mut self, plugin: impl Plugin) -> Self {
        self.plugins.push(Arc::new(plugin));
        self
    }

    /// Adds a way to tell who calls. It is asked after certificates and the token file, and before the cluster.
    pub fn authenticator(mut self, authenticator: impl Authenticator) -> Self {
        self.gate.authenticators.push(Arc::new(authenticator));
        self
    }

    /// Decides who may do what, in place of the cluster. The group `system:masters` may still do anything.
    pub fn authorizer(mut self, authorizer: impl Authorizer) -> Self {
        self.gate.authorizer = Some(Arc::new(authorizer));
        self
    }

    /// Keeps the objects in `storage`, whatever the flags say.
    pub fn storage(mut self, storage: impl Storage) -> Self {
        self.storage = Some(Arc::new(storage));
        self
    }

    /// Leaves authentication, authorization and admission to the cluster of `client`, whatever the flags say.
    pub fn cluster(mut self, client: Client) -> Self {
        self.cluster = Some(client);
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

    /// Serves until SIGTERM or Ctrl-C, and then [stops](Listening::stop). A second signal ends it at once.
    pub async fn run(self) -> Result<(), Error> {
        let signal = shutdown_signal()?;
        self.start().await?.listen().await?.stop_after(signal).await
    }

    /// Opens the storage and starts the caches, but listens on nothing. The server is ready once they are full.
    pub async fn start(self) -> Result<Started, Error> {
        let Self { scheme, options, resources, mut plugins, gate, storage, cluster, health, metrics } = self;
        let clusters = match cluster {
            Some(client) => Some(Clusters::one(client)),
            None => Clusters::from_options(&options)?,
        };
        let (authenticators, authorizer) = gate.open(&options, clusters.as_ref(), &health)?;
        let storage = match storage {
            Some(storage) => storage,
            None => open_storage(&options).await?,
        };
        storage_probe::start(&storage, &health);
        if let Some(clusters) = clusters {
            let admission = Arc::new(ClusterAdmission::start(clusters.admission, authorizer.clone()));
            plugins.push(admission.clone());
            add_readiness(&health, "admission", &admission, ClusterAdmission::readiness);
        }

        let settings = Settings {
            storage,
            prefix: options.etcd_prefix.as_str().into(),
            media_type: options.storage_media_type,
            admission: plugins,
            authorizer: authorizer.clone(),
        };
        let registry = Registry::new(scheme, settings);
        for resource in resources {
            registry.add(resource)?;
        }
        let handler = Arc::new(registry.clone());
        add_readiness(&health, "caches", &handler, Registry::readiness);
        let service = Service::new(handler, authenticators, authorizer, health, metrics, &options)?;
        Ok(Started { service, registry, options })
    }
}

impl Started {
    /// Listens where the flags say, with the certificate that they name or with one of its own.
    pub async fn listen(&self) -> Result<Listening, Error> {
        Listening::start(self.service.clone(), &self.options).await
    }
}

/// A handle to the checks may outlive the server, and must not keep its parts running or its file locked.
fn add_readiness<T: Send + Sync + 'static>(
    health: &Health,
    name: &str,
    part: &Arc<T>,
    check: fn(&T) -> Result<(), String>,
) {
    let part = Arc::downgrade(part);
    health.add_readiness(name, move || check(&*part.upgrade().ok_or("the server has stopped")?));
}

async fn open_storage(options: &Options) -> Result<Arc<dyn Storage>, Error> {
    if !options.etcd_servers.is_empty() {
        return Ok(Arc::new(Etcd::new(EtcdOptions {
            servers: options.etcd_servers.clone(),
            ca_file: options.etcd_cafile.clone(),
            cert_file: options.etcd_certfile.clone(),
            key_file: options.etcd_keyfile.clone(),
            compaction_interval: options.etcd_compaction_interval,
        })?));
    }
    // No folder is chosen for the user: in a container, any default would be lost at the next restart.
    match &options.data_dir {
        Some(folder) => Ok(Arc::new(Embedded::open(folder).await?)),
        None => Err(Error::new(
            ErrorKind::Config,
            "the server has no place for its objects; pass --data-dir or --etcd-servers",
        )),
    }
}

impl Handler for Registry {
    fn handle(&self, call: Call) -> BoxFuture<'_, Response> {
        Box::pin(Registry::handle(self, call))
    }

    fn is_long_running(&self, request: &Request) -> bool {
        Registry::is_long_running(self, request)
    }

    fn end_streams(&self) {
        self.end_watches();
    }
}

impl fmt::Debug for ApiServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ApiServer").field("options", &self.options).finish_non_exhaustive()
    }
}
