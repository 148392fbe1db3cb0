//! [`Registry`]: the resources that a server has, and the answers to requests for them.
//!
//! `resource`, `custom` and `computed` are the three ways to describe a resource. Each makes a `Service`. Those with
//! storage share the one in `stored`. Only `stages` is compiled for each kind; the rest works on `dyn Object`.

mod admit;
mod answer;
mod column;
mod computed;
mod custom;
mod documents;
mod payload;
mod resource;
mod service;
mod stages;
mod stored;
mod version;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use apimachinery::codec::Format;
use apimachinery::meta::Status;
use apimachinery::rest::{Mapping, Request, Verb};
use apimachinery::scheme::Scheme;
use apimachinery::{GroupResource, Str};

pub use self::column::Column;
pub use self::computed::Computed;
pub use self::custom::CustomResource;
use self::documents::{Documents, KubernetesVersion};
pub use self::resource::Resource;
pub use self::service::Registration;
use self::service::{Context, Service, invalid};
pub use self::stored::{Converter, Handle};
use crate::admission::Plugin;
use crate::auth::Authorizer;
use crate::storage::Storage;
use crate::{Call, Error, Rejection, Response};

/// What all resources of a [`Registry`] share.
#[derive(Clone)]
pub struct Settings {
    /// Where the objects are kept.
    pub storage: Arc<dyn Storage>,
    /// What each key starts with, as Go's `--etcd-prefix` says it. The group and the resource follow it.
    pub prefix: Str,
    /// The format of stored values. Custom resources, and kinds that have no protobuf form, are stored as JSON.
    pub media_type: Format,
    /// The plugins that each write must pass, in order.
    pub admission: Vec<Arc<dyn Plugin>>,
    /// It is asked for `create` when an apply or a PUT creates an object. Authorizing the request itself is up to
    /// the caller of [`Registry::handle`].
    pub authorizer: Arc<dyn Authorizer>,
}

/// The resources of a server. It answers their requests, discovery, OpenAPI and `/version`, and knows nothing of
/// sockets or credentials.
///
/// Clones share the resources. Dropping the last one ends the caches and the watches.
#[derive(Clone)]
pub struct Registry {
    context: Arc<Context>,
    state: Arc<RwLock<State>>,
}

/// The lock around it is never held across an `await`, nor while a handler runs.
struct State {
    services: BTreeMap<GroupResource, Arc<dyn Service>>,
    /// Describes `services`, and is replaced whenever they change.
    documents: Arc<Documents>,
    version: KubernetesVersion,
    is_draining: bool,
}

impl Registry {
    /// A registry without resources. `scheme` has the types of those that will be added, CRDs aside.
    pub fn new(scheme: Scheme, settings: Settings) -> Self {
        let version = KubernetesVersion::default();
        let documents = Arc::new(Documents::new(&scheme, version, []));
        let state = State { services: BTreeMap::new(), documents, version, is_draining: false };
        Self { context: Arc::new(Context::new(scheme, settings)), state: Arc::new(RwLock::new(state)) }
    }

    /// Serves a [`Resource`], a [`CustomResource`] or a [`Computed`] from now on. Call it within a tokio runtime.
    ///
    /// A custom resource replaces an earlier one of its name, whose watches end. Any other repeat is an error.
    pub fn add(&self, resource: impl Into<Registration>) -> Result<(), Error> {
        self.add_registration(resource.into())
    }

    fn add_registration(&self, registration: Registration) -> Result<(), Error> {
        let service = registration.start(&self.context)?;
        let name = service.resource().clone();
        let mut state = self.state_mut();
        if let Some(earlier) = state.services.get(&name) {
            if earlier.definition().is_none() || service.definition().is_none() {
                return Err(invalid(format!("{name} is already served")));
            }
            // The stored keys have a namespace or have none, and so do the rights to them.
            let is_namespaced = |service: &dyn Service| service.mappings().first().map(Mapping::is_namespaced);
            if let (Some(before), Some(after)) = (is_namespaced(&**earlier), is_namespaced(&*service))
                && before != after
            {
                return Err(invalid(format!("{name} cannot change its scope")));
            }
            earlier.end_watches();
        }
        if state.is_draining {
            service.end_watches();
        }
        state.services.insert(name, service);
        self.describe(&mut state);
        Ok(())
    }

    /// Stops serving `resource` and ends its watches. Its objects stay in the storage. Says whether it was served.
    pub fn remove(&self, resource: &GroupResource) -> bool {
        let mut state = self.state_mut();
        let Some(service) = state.services.remove(resource) else { return false };
        service.end_watches();
        self.describe(&mut state);
        true
    }

    /// Sets the release of Kubernetes that `/version` names.
    pub fn set_kubernetes_version(&self, major: u32, minor: u32, patch: u32) {
        let mut state = self.state_mut();
        state.version = KubernetesVersion { major, minor, patch };
        self.describe(&mut state);
    }

    /// Answers a call that has been authorized. A path that is not served gets a 404 with a `Status`.
    pub async fn handle(&self, call: Call) -> Response {
        let mut warnings = Vec::new();
        let mut response = match self.route(&call, &mut warnings).await {
            Ok(response) => response,
            Err(rejection) => answer::rejected(&call, &rejection),
        };
        answer::add_warnings(&mut response, warnings);
        response
    }

    async fn route(&self, call: &Call, warnings: &mut Vec<String>) -> Result<Response, Rejection> {
        if call.request.gvr().is_none() {
            let documents = self.state().documents.clone();
            return documents.answer(call).await;
        }
        let service = self.service_for(&call.request).ok_or_else(Status::not_served)?;
        // Below the old prefix `watch/`, the verb is the same whatever the method.
        if call.request.verb() == Some(Verb::Watch) && !matches!(call.request.method(), "GET" | "HEAD") {
            return Err(Status::method_not_supported(service.resource(), call.request.method()).into());
        }
        service.serve(call, warnings).await
    }

    /// Whether every cache follows its storage. The error names the resources whose caches do not.
    pub fn readiness(&self) -> Result<(), String> {
        let state = self.state();
        let unready = state.services.iter().filter(|(_, service)| !service.is_ready());
        let names: Vec<String> = unready.map(|(name, _)| name.to_string()).collect();
        if names.is_empty() {
            return Ok(());
        }
        Err(format!("the caches of these resources are not ready: {}", names.join(", ")))
    }

    /// Waits until the cache of each resource that has been added so far is filled.
    pub async fn ready(&self) {
        let services: Vec<_> = self.state().services.values().cloned().collect();
        for service in services {
            service.ready().await;
        }
    }

    /// Ends every watch cleanly, and each later one at once, so that a server can drain.
    pub fn end_watches(&self) {
        let mut state = self.state_mut();
        state.is_draining = true;
        for service in state.services.values() {
            service.end_watches();
        }
    }

    /// Whether `request` is a watch or for a subresource that streams, so that no time limit should apply to it.
    pub fn is_long_running(&self, request: &Request) -> bool {
        match request.subresource() {
            None => request.verb() == Some(Verb::Watch),
            Some(name) => self.service_for(request).is_some_and(|service| service.streams(name)),
        }
    }

    fn service_for(&self, request: &Request) -> Option<Arc<dyn Service>> {
        self.state().services.get(&request.gvr()?.group_resource()).cloned()
    }

    fn describe(&self, state: &mut State) {
        let services = state.services.values().map(|service| &**service);
        state.documents = Arc::new(Documents::new(self.context.codecs.scheme(), state.version, services));
    }

    fn state(&self) -> RwLockReadGuard<'_, State> {
        self.state.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn state_mut(&self) -> RwLockWriteGuard<'_, State> {
        self.state.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry").field("resources", &self.state().services.keys()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings")
            .field("prefix", &self.prefix)
            .field("media_type", &self.media_type)
            .finish_non_exhaustive()
    }
}
