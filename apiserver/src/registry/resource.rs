//! [`Resource`]: the description of a stored resource that has a Rust type.

use std::fmt;
use std::sync::Arc;

use apimachinery::rest::{Mapping, Verb};
use apimachinery::server::Strategy;
use apimachinery::{Kind, Map, Object, Str};

use super::column::{AnyColumn, Column};
use super::payload::Payload;
use super::service::{Context, Registration, Service, invalid, unservable};
use super::stages::typed;
use super::stored::{Action, Coding, Handle, Plan, ScalePaths, Store, Subresource, Target};
use super::version::Version;
use crate::{BoxFuture, Error, Rejection, Response};

type Hook<T> = dyn Fn(Strategy<T>) -> Strategy<T> + Send + Sync;

/// A resource whose objects are stored. It has every verb, in each version that the scheme has for the kind.
///
/// `T` is the type that the server works with: one of the versions, or their hub. Hooks, columns and handlers get a `T`
/// whatever the version of the request.
///
/// ```
/// use apimachinery_api::core::v1::ReplicationController;
/// use apimachinery_apiserver::registry::Resource;
///
/// let controllers = Resource::<ReplicationController>::new()
///     .status(|controller| &mut controller.status)
///     .scale(".spec.replicas", ".status.replicas", Some(".spec.selector"))
///     .strategy(|strategy| strategy.unconditional_updates(true));
/// ```
#[must_use]
pub struct Resource<T> {
    hooks: Vec<Box<Hook<T>>>,
    checks_schema: bool,
    options: Options,
}

/// What does not depend on the type.
#[derive(Default)]
struct Options {
    verbs: Option<Vec<Verb>>,
    storage_version: Option<Str>,
    columns: Vec<AnyColumn>,
    selectable: Vec<Str>,
    /// For the versions that `scales` lacks.
    scale: Option<ScalePaths>,
    scales: Map<ScalePaths>,
    subresources: Vec<Subresource>,
}

impl<T: Kind> Resource<T> {
    /// The resource of the kind `T`, by the rules that kube-apiserver has for custom resources.
    pub fn new() -> Self {
        Self { hooks: Vec::new(), checks_schema: true, options: Options::default() }
    }

    /// Makes `status` a subresource: it is written there alone, and nothing else is.
    pub fn status<S: 'static>(self, status: fn(&mut T) -> &mut S) -> Self {
        self.strategy(move |strategy| strategy.status(status))
    }

    /// Sets hooks and rules for writes, such as [`Strategy::prepare_for_create`] or [`Strategy::graceful_deletion`].
    /// `change` is called once for each version.
    pub fn strategy(mut self, change: impl Fn(Strategy<T>) -> Strategy<T> + Send + Sync + 'static) -> Self {
        self.hooks.push(Box::new(change));
        self
    }

    /// Validates only by the scheme's functions, and not by the schema options of the types.
    pub fn without_schema(mut self) -> Self {
        self.checks_schema = false;
        self
    }

    /// Offers only these verbs. The others are a 405.
    pub fn verbs(mut self, verbs: impl IntoIterator<Item = Verb>) -> Self {
        self.options.verbs = Some(verbs.into_iter().collect());
        self
    }

    /// Stores objects in `version`. By default that is the version of `T` or, for an internal hub, the scheme's
    /// preferred one. Objects that are stored in another version are still read.
    pub fn storage_version(mut self, version: &str) -> Self {
        self.options.storage_version = Some(version.into());
        self
    }

    /// Adds a column to `kubectl get`. Without any, it shows the name and the time of creation.
    pub fn column(mut self, column: Column<T>) -> Self {
        self.options.columns.push(column.erased);
        self
    }

    /// Lets field selectors test the field of `T` at `path`, such as `spec.nodeName`.
    pub fn selectable(mut self, path: &str) -> Self {
        self.options.selectable.push(path.strip_prefix('.').unwrap_or(path).into());
        self
    }

    /// Adds the subresource `scale`. The paths, such as `.spec.replicas`, lead to the wanted number of replicas, to
    /// the actual one, and to the label selector that an autoscaler needs. They are paths in the served versions.
    pub fn scale(mut self, wanted: &str, actual: &str, selector: Option<&str>) -> Self {
        self.options.scale = Some(ScalePaths::new(wanted, actual, selector));
        self
    }

    /// As [`scale`](Self::scale), for one version whose paths are not those of the others.
    pub fn scale_in(mut self, version: &str, wanted: &str, actual: &str, selector: Option<&str>) -> Self {
        self.options.scales.insert(version, ScalePaths::new(wanted, actual, selector));
        self
    }

    /// Adds a subresource that answers a GET with an object of any kind.
    pub fn on_get<Out, F>(self, name: &str, handler: impl Fn(Handle<T>) -> F + Send + Sync + 'static) -> Self
    where
        Out: Kind,
        F: Future<Output = Result<Out, Rejection>> + Send + 'static,
    {
        let handler = move |target: Target| erase(handler(Handle::new(target)));
        self.on(name, Verb::Get, Action::Read(Out::GVK, Arc::new(handler)))
    }

    /// Adds a subresource that takes a POST of an `In`, and answers with an object of any kind or with a `Status`.
    /// The `In` gets the scheme's defaults and validation functions, and passes admission as a create.
    pub fn on_post<In, Out, F>(self, name: &str, handler: impl Fn(Handle<T>, In) -> F + Send + Sync + 'static) -> Self
    where
        In: Kind,
        Out: Object,
        F: Future<Output = Result<Out, Rejection>> + Send + 'static,
    {
        self.on(name, Verb::Create, taking(handler))
    }

    /// As [`on_post`](Self::on_post), for a PUT. It passes admission as an update without an old object.
    pub fn on_put<In, Out, F>(self, name: &str, handler: impl Fn(Handle<T>, In) -> F + Send + Sync + 'static) -> Self
    where
        In: Kind,
        Out: Object,
        F: Future<Output = Result<Out, Rejection>> + Send + 'static,
    {
        self.on(name, Verb::Update, taking(handler))
    }

    /// Adds a subresource whose handler makes the whole response, such as a stream of logs. It takes `verbs`
    /// ([`Verb::Create`] is a POST) and any path below it. A request passes admission as a connect. The body of the
    /// answer has no time limit.
    pub fn on_connect<F>(
        mut self,
        name: &str,
        verbs: impl IntoIterator<Item = Verb>,
        handler: impl Fn(Handle<T>) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = Result<Response, Rejection>> + Send + 'static,
    {
        let handler =
            Arc::new(move |target: Target| -> BoxFuture<'static, _> { Box::pin(handler(Handle::new(target))) });
        for verb in verbs {
            self = self.on(name, verb, Action::Stream(handler.clone()));
        }
        self
    }

    fn on(mut self, name: &str, verb: Verb, action: Action) -> Self {
        self.options.subresources.push(Subresource { name: name.into(), verb, action });
        self
    }

    fn start(self, context: &Arc<Context>) -> Result<Arc<dyn Service>, Error> {
        let codecs = &context.codecs;
        let mut versions = Vec::new();
        for mapping in context.mappings_of(&T::GVK)? {
            let mapping = self.options.complete(mapping);
            let make = if self.checks_schema { Strategy::<T>::new } else { Strategy::<T>::without_schema };
            let mut strategy = make(codecs, mapping.clone()).map_err(|error| unservable(&mapping, error))?;
            for hook in &self.hooks {
                strategy = hook(strategy);
            }
            let mut version = Version::typed(strategy, codecs, &self.options.columns);
            version.selectable = self.options.selectable.clone();
            versions.push(Arc::new(version));
        }
        let stored = self.options.stored_mapping(&versions, T::GVK.version())?;
        let coding = Coding::typed::<T>(codecs, stored.gvk(), context.settings.media_type);
        self.options.start(context, versions, coding)
    }
}

impl Options {
    fn scale_of(&self, version: &str) -> Option<&ScalePaths> {
        self.scales.get(version).or(self.scale.as_ref())
    }

    /// `mapping` with the verbs and the subresources.
    fn complete(&self, mut mapping: Mapping) -> Mapping {
        if let Some(verbs) = &self.verbs {
            mapping = mapping.with_verbs(verbs.iter().map(|verb| verb.as_str()));
        }
        if self.scale_of(mapping.gvk().version()).is_some() {
            mapping = mapping.with_scale();
        }
        for subresource in &self.subresources {
            mapping = subresource.add_to(mapping);
        }
        mapping
    }

    fn stored_mapping<'a>(&self, versions: &'a [Arc<Version>], own_version: &str) -> Result<&'a Mapping, Error> {
        let wanted = self.storage_version.as_deref().unwrap_or(own_version);
        let best = versions[0].mapping();
        match versions.iter().find(|version| version.name() == wanted) {
            Some(version) => Ok(version.mapping()),
            None if self.storage_version.is_none() => Ok(best),
            None => Err(invalid(format!("{} has no version {wanted} to be stored in", best.gvk().group_kind()))),
        }
    }

    fn start(
        self,
        context: &Arc<Context>,
        versions: Vec<Arc<Version>>,
        coding: Coding,
    ) -> Result<Arc<dyn Service>, Error> {
        let best = versions[0].mapping();
        let resource = best.gvr().group_resource();
        if let Some(name) = self.scales.keys().find(|name| versions.iter().all(|version| **name != version.name())) {
            return Err(invalid(format!("{resource} has no version {name} to be scaled in")));
        }
        let mut scales = Map::new();
        for version in &versions {
            let Some(paths) = self.scale_of(version.name()) else { continue };
            let gvk = version.mapping().gvk();
            let checked = paths.check(&context.codecs, gvk);
            checked
                .map_err(|error| invalid(format!("the paths of the scale do not fit `{gvk}`")).with_source(error))?;
            scales.insert(version.name(), paths.clone());
        }
        let is_namespaced = best.is_namespaced();
        let subresources = self.subresources;
        Store::start(
            context,
            Plan { resource, is_namespaced, versions, coding, scales, subresources, definition: None },
        )
    }
}

fn taking<T: Kind, In: Kind, Out: Object, F>(handler: impl Fn(Handle<T>, In) -> F + Send + Sync + 'static) -> Action
where
    F: Future<Output = Result<Out, Rejection>> + Send + 'static,
{
    let handler = move |target: Target, object: Box<dyn Object>| {
        let answer = typed(object).map(|object| handler(Handle::new(target), object));
        erase(async move { answer?.await })
    };
    Action::Take(Payload::of::<In>(), Arc::new(handler))
}

fn erase<Out: Object>(
    answer: impl Future<Output = Result<Out, Rejection>> + Send + 'static,
) -> BoxFuture<'static, Result<Box<dyn Object>, Rejection>> {
    Box::pin(async move { Ok(answer.await?.into()) })
}

impl<T: Kind> Default for Resource<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Kind> From<Resource<T>> for Registration {
    fn from(resource: Resource<T>) -> Self {
        Self::new(move |context| resource.start(context))
    }
}

impl<T: Kind> fmt::Debug for Resource<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resource").field("kind", &T::GVK).finish_non_exhaustive()
    }
}
