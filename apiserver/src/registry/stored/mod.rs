//! [`Store`]: the service of a resource that has storage, whether it is typed or from a CRD.

mod coding;
mod converted;
mod handle;
mod latest;
mod scale;
mod subresource;
mod write;

use std::sync::Arc;

use apimachinery::meta::Status;
use apimachinery::rest::{Mapping, Request, Verb};
use apimachinery::server::Filter;
use apimachinery::{GroupResource, Map, Str, Value};

pub(super) use self::coding::Coding;
pub use self::coding::Converter;
pub use self::handle::Handle;
pub(super) use self::handle::Target;
pub(super) use self::scale::ScalePaths;
pub(super) use self::subresource::{Action, Subresource};
use super::answer;
use super::service::{Context, Service, invalid};
use super::version::Version;
use crate::collection::{self, Collection};
use crate::{BoxFuture, Call, Error, Rejection, Response};

/// What a [`Store`] is started from.
pub(super) struct Plan {
    pub(super) resource: GroupResource,
    pub(super) is_namespaced: bool,
    /// The best first.
    pub(super) versions: Vec<Arc<Version>>,
    pub(super) coding: Coding,
    /// By version.
    pub(super) scales: Map<ScalePaths>,
    pub(super) subresources: Vec<Subresource>,
    /// The `spec` of the CRD.
    pub(super) definition: Option<Arc<Value>>,
}

pub(super) struct Store {
    context: Arc<Context>,
    plan: Plan,
    collection: Collection,
}

impl Store {
    pub(super) fn start(context: &Arc<Context>, plan: Plan) -> Result<Arc<dyn Service>, Error> {
        if tokio::runtime::Handle::try_current().is_err() {
            return Err(invalid(format!(
                "{} must be added within a tokio runtime, which runs its cache",
                plan.resource
            )));
        }
        let parts = context.settings.prefix.split('/').chain([plan.resource.group(), plan.resource.resource()]);
        let collection = Collection::start(collection::Settings {
            storage: context.settings.storage.clone(),
            prefix: parts.filter(|part| !part.is_empty()).flat_map(|part| ["/", part]).collect(),
            resource: plan.resource.clone(),
            is_namespaced: plan.is_namespaced,
            selectable: plan.versions.iter().flat_map(|version| version.selectable.clone()).collect(),
            decode: plan.coding.decode.clone(),
        });
        Ok(Arc::new(Self { context: context.clone(), plan, collection }))
    }

    async fn route(
        self: &Arc<Self>,
        version: &Arc<Version>,
        call: &Call,
        warnings: &mut Vec<String>,
    ) -> Result<Response, Rejection> {
        let request = &call.request;
        if !version.strategy.serves(request) {
            return self.route_subresource(version, call, warnings).await;
        }
        let mapping = version.mapping();
        let is_offered = |verb: &Verb| match request.subresource() {
            Some(name) => mapping.subresource(name).is_some_and(|subresource| subresource.supports(verb.as_str())),
            None => mapping.supports(verb.as_str()),
        };
        let verb = request.verb().filter(is_offered).ok_or_else(|| answer::not_allowed(mapping, request))?;
        let negotiated = version.strategy.negotiate(call)?;
        if matches!(verb, Verb::List | Verb::Watch | Verb::DeleteCollection) {
            self.check_selector(version, request)?;
        }

        let has_webhook = self.plan.coding.has_converter();
        match verb {
            Verb::Get if has_webhook => self.get_converted(version, request, &negotiated).await,
            Verb::List if has_webhook => self.list_converted(version, request, &negotiated).await,
            Verb::Watch if has_webhook => self.watch_converted(version, request, negotiated).await,
            Verb::Get => self.collection.get(request, negotiated, version.clone()).await,
            Verb::List => self.collection.list(request, negotiated, version.clone()).await,
            Verb::Watch => self.collection.watch(request, negotiated, version.clone()).await,
            Verb::DeleteCollection => self.delete_collection(version, call, &negotiated, warnings).await,
            _ => {
                let accepted = self.write(version, call, warnings).await?;
                answer::shown(accepted.code, accepted.answer(), &negotiated, &**version)
            }
        }
    }

    /// For the subresources that are no fields of the object.
    async fn route_subresource(
        self: &Arc<Self>,
        version: &Arc<Version>,
        call: &Call,
        warnings: &mut Vec<String>,
    ) -> Result<Response, Rejection> {
        let request = &call.request;
        // The URL of a Namespace has that namespace.
        let is_namespace = self.plan.resource == GroupResource::from_static("", "namespaces");
        let is_in_scope = is_namespace || request.namespace().is_some() == self.plan.is_namespaced;
        let name = request.subresource().filter(|_| is_in_scope).ok_or_else(Status::not_served)?;
        match self.plan.scales.get(version.name()) {
            Some(paths) if name == "scale" && request.subpath().is_none() => {
                self.serve_scale(version, paths, call, warnings).await
            }
            _ => self.serve_subresource(version, name, call, warnings).await,
        }
    }

    /// The collection takes the fields of all versions, and each version has only its own.
    fn check_selector(&self, version: &Version, request: &Request) -> Result<(), Rejection> {
        if version.is_custom() && request.query().get("fieldSelector").is_some() {
            Filter::new(request, &Vec::from_iter(version.selectable.iter().map(Str::as_str)))?;
        }
        Ok(())
    }

    /// The namespace of the objects that `request` is about.
    fn namespace<'a>(&self, request: &'a Request) -> &'a str {
        request.namespace().filter(|_| self.plan.is_namespaced).unwrap_or_default()
    }

    /// A call by the sender of `call` for one object, or for its `subresource`. It has the same options and body.
    fn redirect(
        &self,
        version: &Version,
        call: &Call,
        verb: Verb,
        name: &str,
        subresource: Option<&str>,
    ) -> Result<Call, Rejection> {
        let mut path = version.mapping().path().name(name);
        if self.plan.is_namespaced {
            path = path.namespace(self.namespace(&call.request));
        }
        if let Some(subresource) = subresource {
            path = path.subresource(subresource);
        }
        let request = path.request(verb)?.with_query(call.request.query())?;
        Ok(Call { request, ..call.clone() })
    }
}

impl Service for Store {
    fn resource(&self) -> &GroupResource {
        &self.plan.resource
    }

    fn mappings(&self) -> Vec<Mapping> {
        let hash = &self.plan.coding.version_hash;
        self.plan.versions.iter().map(|version| version.mapping().clone().with_storage_version_hash(hash)).collect()
    }

    fn serve<'a>(
        self: Arc<Self>,
        call: &'a Call,
        warnings: &'a mut Vec<String>,
    ) -> BoxFuture<'a, Result<Response, Rejection>> {
        Box::pin(async move {
            let version = Version::requested(&self.plan.versions, &call.request)?;
            let result = self.route(version, call, warnings).await;
            warnings.splice(..0, answer::warning_headers(version.deprecation.as_slice()));
            result
        })
    }

    fn definition(&self) -> Option<&Arc<Value>> {
        self.plan.definition.as_ref()
    }

    fn streams(&self, name: &str) -> bool {
        self.plan.subresources.iter().any(|subresource| subresource.name == name && subresource.streams())
    }

    fn is_ready(&self) -> bool {
        self.collection.is_ready()
    }

    fn ready(&self) -> BoxFuture<'_, ()> {
        Box::pin(self.collection.ready())
    }

    fn end_watches(&self) {
        self.collection.end_watches();
    }
}
