//! A server for admission and conversion webhooks, which looks after its own certificates.
//!
//! ```
//! use apimachinery::webhook::AdmissionResponse;
//! use apimachinery::{Metadata, scheme::Scheme};
//! use apimachinery_api::core::v1::Pod;
//! use apimachinery_runtime::webhook::Webhooks;
//!
//! let webhooks = Webhooks::new(Scheme::default()).validate::<Pod>(async |admission| {
//!     Ok(match admission.object.label("team") {
//!         Some(_) => AdmissionResponse::allow(),
//!         None => AdmissionResponse::deny("a pod needs the label `team`"),
//!     })
//! });
//! ```
//!
//! The manual has a guide, on the page `webhook_server` of `apimachinery::manual`.

mod body;
mod certificates;
mod configuration;
mod defaults;
mod handler;
mod hook;
mod metrics;
mod repairs;
mod resources;
mod router;
mod rule;
mod site;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::rest::Mapping;
use apimachinery::scheme::Scheme;
use apimachinery::webhook::AdmissionResponse;
use apimachinery::{Bytes, Map, Resource, Str};
use apimachinery_client::Client;

use self::certificates::Keeper;
pub(crate) use self::configuration::Configuration;
pub use self::handler::{Admission, Handler};
use self::hook::{Hook, Phase};
pub(crate) use self::resources::{CustomResource, custom_kinds, custom_resources};
use self::router::Router;
pub use self::rule::Rule;
pub(crate) use self::site::{Site, own_metadata};
use crate::serving::{self, Health, Identity, Listen, Metrics, Mounted, Running, config_error};
use crate::{Error, Permission};

const DEFAULT_PORT: u16 = 9443;
const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
const MIN_LIFETIME: Duration = Duration::from_secs(30);

/// The webhooks of an operator, and how they are served. Nothing happens until they are [started](Self::start),
/// which a manager does.
#[derive(Clone)]
#[must_use]
pub struct Webhooks {
    scheme: Scheme,
    /// The resources of kinds for which the scheme knows none.
    mappings: Vec<Mapping>,
    handlers: Vec<Hook>,
    listen: Option<Listen>,
    url: Option<String>,
    mounted: Option<PathBuf>,
    lifetime: Duration,
    ca_bundle: Bytes,
    annotations: Map<Str>,
}

impl Webhooks {
    /// Webhooks for the custom resources of `scheme`: conversion for those with several versions, and validation and
    /// defaulting for those that have such functions.
    ///
    /// Built-in kinds are left alone. Otherwise a function for a nested type, such as `Container`, would put this
    /// operator in the way of every pod in the cluster. Use [`validate`](Self::validate) for them.
    pub fn new(scheme: Scheme) -> Self {
        Self {
            scheme,
            mappings: Vec::new(),
            handlers: Vec::new(),
            listen: None,
            url: None,
            mounted: None,
            lifetime: YEAR,
            ca_bundle: Bytes::new(),
            annotations: Map::new(),
        }
    }

    /// Names the resource of a kind that the scheme has only as a kind, such as a [`Foreign`](apimachinery::Foreign).
    pub fn resource(mut self, mapping: Mapping) -> Self {
        self.mappings.push(mapping);
        self
    }

    /// Has `handler` allow or deny each create and update of a `T`, in whichever version it is sent.
    pub fn validate<T: Resource>(self, handler: impl Handler<T, AdmissionResponse>) -> Self {
        self.validate_with(Rule::new(), handler)
    }

    /// [`validate`](Self::validate), for the requests that `rule` selects.
    pub fn validate_with<T: Resource>(self, rule: Rule, handler: impl Handler<T, AdmissionResponse>) -> Self {
        self.add_handler(Phase::Validating, Mapping::of::<T>(), rule, handler::validating(handler))
    }

    /// Has `handler` change each `T` that is created or updated. It returns the object as it is to be. Only what it
    /// has changed is patched, so the fields that `T` lacks stay.
    pub fn mutate<T: Resource>(self, handler: impl Handler<T, T>) -> Self {
        self.mutate_with(Rule::new(), handler)
    }

    /// [`mutate`](Self::mutate), for the requests that `rule` selects.
    pub fn mutate_with<T: Resource>(self, rule: Rule, handler: impl Handler<T, T>) -> Self {
        self.add_handler(Phase::Mutating, Mapping::of::<T>(), rule, handler::mutating(handler))
    }

    fn add_handler(mut self, phase: Phase, mapping: Mapping, rule: Rule, decide: handler::Decide) -> Self {
        let hook = Hook::for_handler(&self.scheme, phase, &mapping, rule, decide, &self.handlers);
        self.handlers.push(hook);
        self
    }

    /// Sets where the server listens. By default that is port 9443: of all addresses in a pod, and else of loopback.
    pub fn listen(mut self, listen: impl Into<Listen>) -> Self {
        self.listen = Some(listen.into());
        self
    }

    /// Has kube-apiserver call `url`, such as `https://127.0.0.1:9443`. By default it calls a Service that is named
    /// after the operator, which works only if the operator runs in the cluster.
    pub fn url(mut self, url: impl Into<String>) -> Self {
        self.url = Some(url.into());
        self
    }

    /// Serves `tls.crt` and `tls.key` from `folder`, and reloads them when they change. The operator then issues and
    /// injects nothing, so give a [`ca_bundle`](Self::ca_bundle) or an injector's [`annotation`](Self::annotation).
    pub fn mounted_certificates(mut self, folder: impl Into<PathBuf>) -> Self {
        self.mounted = Some(folder.into());
        self
    }

    /// Puts the authority of the mounted certificates, in PEM, into the manifests.
    pub fn ca_bundle(mut self, pem: impl Into<Bytes>) -> Self {
        self.ca_bundle = pem.into();
        self
    }

    /// Adds an annotation, such as `cert-manager.io/inject-ca-from`, to each manifest that needs the CA bundle.
    pub fn annotation(mut self, key: &str, value: &str) -> Self {
        self.annotations.insert(key, value.into());
        self
    }

    /// Sets how long a self-issued certificate is valid, from 30 seconds to 10 years. By default that is a year. It
    /// is replaced when a third of that is left.
    pub fn certificate_lifetime(mut self, lifetime: Duration) -> Self {
        self.lifetime = lifetime;
        self
    }

    /// What the operator `name` must be allowed to do in order to serve these. Each permission is for objects of
    /// certain names. What handlers do with the client is not included.
    pub fn permissions(&self, name: &str) -> Vec<Permission> {
        if self.mounted.is_some() {
            return Vec::new();
        }
        certificates::permissions(name, &self.converted())
    }

    /// Starts the server for the operator `name`, whose own namespace is the client's. It returns once it serves.
    ///
    /// The webhook configurations and the CRDs need not exist yet. They get their CA bundle when they appear.
    pub async fn start(
        self,
        name: &str,
        client: &Client,
        metrics: &Metrics,
        health: &Health,
    ) -> Result<Running, Error> {
        let site = self.site(name, client.namespace())?;
        let hooks = self.hooks()?;
        let listener = self.listen_or_default().bind().await?;
        let identity = Identity::default();

        let upkeep: futures_util::future::BoxFuture<'static, ()> = match &self.mounted {
            Some(folder) => {
                let mounted = Mounted::load(folder.join("tls.crt"), folder.join("tls.key"), identity.clone()).await?;
                Box::pin(mounted.follow())
            }
            None => {
                let mut keeper = Keeper::new(client, site, &self.converted(), self.lifetime, identity.clone());
                keeper.start(health).await?;
                Box::pin(keeper.follow())
            }
        };

        let router = Arc::new(Router::new(name, &self.scheme, hooks, client, metrics));
        let mut running = serving::serve(listener, Some(&identity), move |request| router.clone().answer(request))?;
        running.attach(upkeep);
        tracing::info!(address = %running.address(), "serving webhooks");
        Ok(running)
    }

    fn listen_or_default(&self) -> Listen {
        if let Some(listen) = &self.listen {
            return listen.clone();
        }
        let is_in_pod = std::env::var_os("KUBERNETES_SERVICE_HOST").is_some_and(|host| !host.is_empty());
        let host = if is_in_pod { "" } else { "127.0.0.1" };
        format!("{host}:{DEFAULT_PORT}").into()
    }

    /// Where kube-apiserver finds the server. This also checks the settings for certificates.
    fn site(&self, name: &str, namespace: &str) -> Result<Site, Error> {
        if !(MIN_LIFETIME..=10 * YEAR).contains(&self.lifetime) {
            return Err(config_error("the lifetime of a webhook certificate must be from 30 seconds to 10 years"));
        }
        if self.mounted.is_none() && !self.ca_bundle.is_empty() {
            return Err(config_error("`ca_bundle` is for `mounted_certificates`; self-issued ones bring their own"));
        }
        Site::new(name, namespace, self.url.as_deref())
    }

    fn resources(&self) -> Vec<CustomResource> {
        custom_resources(&self.scheme, &self.mappings)
    }

    /// The names of the CRDs whose objects this server converts.
    fn converted(&self) -> Vec<String> {
        self.resources().iter().filter(|resource| resource.is_converted).map(CustomResource::name).collect()
    }

    /// The scheme's hooks come first, so that a mutating handler sees an object with its defaults.
    fn hooks(&self) -> Result<Vec<Hook>, Error> {
        let resources = self.resources();
        resources::check_none_is_missing(&self.scheme, &resources)?;
        let mut hooks = Hook::for_scheme(&self.scheme, &resources);
        hooks.extend(self.handlers.iter().cloned());
        Ok(hooks)
    }
}

impl fmt::Debug for Webhooks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let handlers: Vec<String> = self.handlers.iter().map(Hook::path).collect();
        f.debug_struct("Webhooks").field("handlers", &handlers).field("listen", &self.listen).finish_non_exhaustive()
    }
}
