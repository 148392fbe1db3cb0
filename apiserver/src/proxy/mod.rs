//! [`Proxy`]: stands between clients and a cluster, and serves what it can from caches.
//!
//! The `gate` has the cluster review each caller. The `router` then has a `read` or a `watcher` answer from one of
//! the `caches`, or leaves the request to `forward`. Each cache is a `state`, which `follow` keeps in step.

mod caches;
mod follow;
mod forward;
mod gate;
mod item;
mod options;
mod read;
mod router;
mod state;
mod watcher;

use std::sync::Arc;

use apimachinery::GroupVersionResource;
use apimachinery_client::{Client, Transport};
use apimachinery_runtime::serving::{Health, Metrics, shutdown_signal};
use tokio::sync::watch;

use self::caches::Caches;
use self::gate::Gate;
pub use self::options::ProxyOptions;
use self::router::Router;
use crate::auth::{CertificateAuth, Chain, TrustSettings};
use crate::{Error, Listening, Options, Service};

/// A caching proxy for a cluster. Many clients' watches of a resource become one watch of the cluster.
///
/// The cluster authenticates and authorizes each caller, and what is forwarded is done in the caller's name. The
/// manual's page `proxy` lists the rights that the proxy needs, and what it answers itself.
///
/// ```no_run
/// use apimachinery_apiserver::{Proxy, ProxyOptions};
/// use apimachinery_client::Client;
///
/// # async fn run() -> Result<(), apimachinery_apiserver::Error> {
/// let proxy = Proxy::start(Client::connect().await?, ProxyOptions::from_flags(["--cache=v1/pods"])?)?;
/// proxy.run().await
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Proxy {
    service: Service,
    serving: Options,
}

impl Proxy {
    /// Starts a proxy for the cluster of `cluster` on the current tokio runtime, but listens on nothing. Its tasks end
    /// when it is dropped, along with its [service](Self::service) and its [socket](Self::listen).
    pub fn start(cluster: Client, options: ProxyOptions) -> Result<Self, Error> {
        let transport = transport_of(&cluster);
        let stale_for = options.serve_stale_for.unwrap_or_default();
        let caches = Caches::start(transport.clone(), &options);
        let gate = Arc::new(Gate::new(&cluster, caches.clone(), stale_for));
        // The cluster's ConfigMap is not read. It keeps authorities that the cluster no longer trusts, and whoever could
        // edit it could have the proxy impersonate anyone.
        let certificates = CertificateAuth::start(TrustSettings {
            client_ca_file: options.client_ca_file.clone(),
            ..TrustSettings::default()
        })?;
        let authenticators = Chain(vec![Arc::new(certificates), gate.clone()]);

        let stopping = watch::Sender::new(false);
        let router = Arc::new(Router { cluster: transport, gate: gate.clone(), caches, stale_for, stopping });
        let serving = options.serving();
        let service = Service::new(router, authenticators, gate, Health::default(), Metrics::default(), &serving)?;
        Ok(Self { service, serving })
    }

    /// Answers requests. It is a transport for a client in the same process.
    pub fn service(&self) -> Service {
        self.service.clone()
    }

    /// Listens where the flags say, with the certificate that they name or with one of its own.
    pub async fn listen(&self) -> Result<Listening, Error> {
        Listening::start(self.service(), &self.serving).await
    }

    /// Serves until SIGTERM or Ctrl-C, and then [stops](Listening::stop). A second signal ends it at once.
    pub async fn run(self) -> Result<(), Error> {
        let signal = shutdown_signal()?;
        self.listen().await?.stop_after(signal).await
    }
}

/// Requests and answers must pass as they are, without a client's retries and its reading of errors.
fn transport_of(client: &Client) -> Arc<dyn Transport> {
    let mut found = None;
    let _ = client.wrap_transport(|transport| found.insert(transport).clone());
    found.expect("wrap_transport calls its argument")
}

/// `/api/v1` or `/apis/GROUP/VERSION`.
fn group_path(resource: &GroupVersionResource) -> String {
    match resource.group() {
        "" => format!("/api/{}", resource.version()),
        group => format!("/apis/{group}/{}", resource.version()),
    }
}

/// Whether `text` can be a group, a version or a plural. These go into the proxy's own URLs unescaped.
fn is_plain_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'))
}
