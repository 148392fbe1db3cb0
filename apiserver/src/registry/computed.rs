//! [`Computed`]: a resource whose verbs are handlers, with no storage behind them.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use apimachinery::meta::{DeleteOptions, ListMeta, Status};
use apimachinery::rest::{Mapping, Verb};
use apimachinery::scheme::Operation;
use apimachinery::server::{Filter, Strategy, list_options};
use apimachinery::{GroupResource, Kind, Object, Str};

use super::admit::Admission;
use super::answer;
use super::column::{AnyColumn, Column};
use super::service::{Context, Registration, Service, invalid, unservable};
use super::stages::{typed, wrong_type};
use super::version::{OwnVersions, Version};
use crate::collection::{Presenter, list_response};
use crate::{BoxFuture, Call, Error, Rejection, Response};

type Handler<In, Out> = Box<dyn Fn(Call, In) -> BoxFuture<'static, Result<Out, Rejection>> + Send + Sync>;

/// A resource without storage, such as metrics or a review. It has the verbs that are given a handler, in each
/// version that the scheme has for the kind. Discovery lists just those, and the others are a 405.
///
/// A write passes admission and the scheme's validation functions before its handler gets it. A dry run ends there, and
/// reaches no handler.
///
/// ```
/// use apimachinery_api::authentication::v1::SelfSubjectReview;
/// use apimachinery_apiserver::registry::Computed;
///
/// let who_am_i = Computed::<SelfSubjectReview>::new().create(|call, mut review| async move {
///     review.status.user_info.username = call.user.name.clone();
///     Ok(review)
/// });
/// ```
#[must_use]
pub struct Computed<T> {
    handlers: Handlers,
    columns: Vec<AnyColumn>,
    selectable: Vec<Str>,
    kind: PhantomData<fn() -> T>,
}

#[derive(Default)]
struct Handlers {
    get: Option<Handler<(), Box<dyn Object>>>,
    list: Option<Handler<(), Vec<Box<dyn Object>>>>,
    create: Option<Handler<Box<dyn Object>, Box<dyn Object>>>,
    update: Option<Handler<Box<dyn Object>, Box<dyn Object>>>,
    delete: Option<Handler<DeleteOptions, ()>>,
}

impl<T: Kind> Computed<T> {
    /// The resource of the kind `T`, with no verbs yet.
    pub fn new() -> Self {
        Self { handlers: Handlers::default(), columns: Vec::new(), selectable: Vec::new(), kind: PhantomData }
    }

    /// Answers a get with the object that the call's request names. `None` is a 404.
    pub fn get<F>(mut self, handler: impl Fn(Call) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<Option<T>, Rejection>> + Send + 'static,
    {
        self.handlers.get = Some(Box::new(move |call, ()| {
            let request = call.request.clone();
            let found = handler(call);
            Box::pin(async move {
                if let Some(object) = found.await? {
                    return Ok(object.into());
                }
                let resource = request.gvr().ok_or_else(Status::not_served)?.group_resource();
                Err(Status::not_found(&resource, request.name().unwrap_or_default()).into())
            })
        }));
        self
    }

    /// Answers a list, in one page. Objects outside the request's namespace and selectors are left out afterwards.
    pub fn list<F>(mut self, handler: impl Fn(Call) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<Vec<T>, Rejection>> + Send + 'static,
    {
        self.handlers.list = Some(Box::new(move |call, ()| {
            let objects = handler(call);
            Box::pin(async move { Ok(objects.await?.into_iter().map(Into::into).collect()) })
        }));
        self
    }

    /// Answers a create. The object need not have a name.
    pub fn create<F>(mut self, handler: impl Fn(Call, T) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<T, Rejection>> + Send + 'static,
    {
        self.handlers.create = Some(writing(handler));
        self
    }

    /// Answers an update, and a patch of what [`get`](Self::get) gives. If objects have resource versions, comparing
    /// them is up to the handler.
    pub fn update<F>(mut self, handler: impl Fn(Call, T) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<T, Rejection>> + Send + 'static,
    {
        self.handlers.update = Some(writing(handler));
        self
    }

    /// Carries out the delete of an object that [`get`](Self::get) gives. Preconditions are up to the handler.
    pub fn delete<F>(mut self, handler: impl Fn(Call, DeleteOptions) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<(), Rejection>> + Send + 'static,
    {
        self.handlers.delete = Some(Box::new(move |call, options| Box::pin(handler(call, options))));
        self
    }

    /// Adds a column to `kubectl get`.
    pub fn column(mut self, column: Column<T>) -> Self {
        self.columns.push(column.erased);
        self
    }

    /// Lets field selectors test the field of `T` at `path`, such as `spec.nodeName`.
    pub fn selectable(mut self, path: &str) -> Self {
        self.selectable.push(path.strip_prefix('.').unwrap_or(path).into());
        self
    }

    fn start(self, context: &Arc<Context>) -> Result<Arc<dyn Service>, Error> {
        let mut versions = Vec::new();
        for mapping in context.mappings_of(&T::GVK)? {
            let mapping = mapping.with_verbs(self.handlers.verbs());
            let strategy = Strategy::<T>::without_schema(&context.codecs, mapping.clone());
            let strategy = strategy.map_err(|error| unservable(&mapping, error))?;
            let mut version = Version::typed(strategy, &context.codecs, &self.columns);
            version.selectable = self.selectable.clone();
            versions.push(Arc::new(version));
        }
        let resource = versions[0].mapping().gvr().group_resource();
        let handlers = self.handlers;
        if handlers.get.is_none() && (handlers.update.is_some() || handlers.delete.is_some()) {
            return Err(invalid(format!("{resource} needs a handler for get, which finds what is updated or deleted")));
        }
        Ok(Arc::new(Computing { context: context.clone(), resource, versions, handlers }))
    }
}

fn writing<T: Kind, F>(
    handler: impl Fn(Call, T) -> F + Send + Sync + 'static,
) -> Handler<Box<dyn Object>, Box<dyn Object>>
where
    F: Future<Output = Result<T, Rejection>> + Send + 'static,
{
    Box::new(move |call, object| {
        let written = typed(object).map(|object| handler(call, object));
        Box::pin(async move { Ok(written?.await?.into()) })
    })
}

impl Handlers {
    fn verbs(&self) -> impl Iterator<Item = &'static str> {
        let verbs = [
            (Verb::Create, self.create.is_some()),
            (Verb::Delete, self.delete.is_some()),
            (Verb::Get, self.get.is_some()),
            (Verb::List, self.list.is_some()),
            (Verb::Patch, self.update.is_some()),
            (Verb::Update, self.update.is_some()),
        ];
        verbs.into_iter().filter(|(_, is_offered)| *is_offered).map(|(verb, _)| verb.as_str())
    }
}

/// The service of a [`Computed`].
struct Computing {
    context: Arc<Context>,
    resource: GroupResource,
    versions: Vec<Arc<Version>>,
    handlers: Handlers,
}

impl Computing {
    async fn route(&self, call: &Call, warnings: &mut Vec<String>) -> Result<Response, Rejection> {
        let request = &call.request;
        let version = &**Version::requested(&self.versions, request)?;
        if !version.strategy.serves(request) {
            return Err(Status::not_served().into());
        }
        if !request.verb().is_some_and(|verb| version.mapping().supports(verb.as_str())) {
            return Err(answer::not_allowed(version.mapping(), request));
        }
        let negotiated = version.strategy.negotiate(call)?;
        match (request.verb(), &self.handlers.get, &self.handlers.list) {
            (Some(Verb::Get), Some(get), _) => answer::shown(200, &*get(call.clone(), ()).await?, &negotiated, version),
            (Some(Verb::List), _, Some(list)) => {
                list_options(request)?;
                let filter = Filter::new(request, &Vec::from_iter(version.selectable.iter().map(Str::as_str)))?;
                let mut objects = list(call.clone(), ()).await?;
                objects.retain(|object| filter.matches(&**object));
                list_response(objects, ListMeta::default(), &negotiated, version)
            }
            (verb, ..) => {
                let code = if verb == Some(Verb::Create) { 201 } else { 200 };
                answer::shown(code, &*self.write(version, call, warnings).await?, &negotiated, version)
            }
        }
    }

    async fn write(
        &self,
        version: &Version,
        call: &Call,
        warnings: &mut Vec<String>,
    ) -> Result<Box<dyn Object>, Rejection> {
        let write = version.strategy.decode(call)?;
        let old = match &self.handlers.get {
            Some(get) if call.request.name().is_some() => Some(get(call.clone(), ()).await?),
            _ => None,
        };
        let mut proposal = write.propose(old.as_deref())?;
        let admission = Admission {
            plugins: &self.context.settings.admission,
            call,
            mapping: version.mapping(),
            kind: version.gvk(),
            operation: proposal.operation(),
            delete_options: write.delete_options(),
            is_dry_run: write.is_dry_run(),
            old_object: old.as_deref(),
            versions: &OwnVersions { all: &self.versions, requested: version },
        };
        let mut object = proposal.take_object();
        let mut texts = Vec::new();
        let admitted = self.admit(&admission, &mut object, &mut texts).await;
        *warnings = proposal.warn(texts);
        admitted?;

        if let (Some(options), Some(delete)) = (write.delete_options(), &self.handlers.delete) {
            if !write.is_dry_run() {
                delete(call.clone(), options.clone()).await?;
            }
            return Ok(Box::new(Status::success()));
        }
        let object = object.ok_or_else(wrong_type)?;
        let handler =
            if admission.operation == Operation::CREATE { &self.handlers.create } else { &self.handlers.update };
        match handler {
            Some(handler) if !write.is_dry_run() => handler(call.clone(), object).await,
            _ => Ok(object),
        }
    }

    async fn admit(
        &self,
        admission: &Admission<'_>,
        object: &mut Option<Box<dyn Object>>,
        texts: &mut Vec<String>,
    ) -> Result<(), Rejection> {
        admission.mutate(object.as_mut(), texts).await?;
        if let Some(object) = object {
            let verdict = self.context.codecs.scheme().validate_write(&**object, admission.old_object, "");
            texts.extend(verdict.warnings);
            verdict.result?;
        }
        admission.validate(object.as_deref(), texts).await
    }
}

impl Service for Computing {
    fn resource(&self) -> &GroupResource {
        &self.resource
    }

    fn mappings(&self) -> Vec<Mapping> {
        self.versions.iter().map(|version| version.mapping().clone()).collect()
    }

    fn serve<'a>(
        self: Arc<Self>,
        call: &'a Call,
        warnings: &'a mut Vec<String>,
    ) -> BoxFuture<'a, Result<Response, Rejection>> {
        Box::pin(async move { self.route(call, warnings).await })
    }
}

impl<T: Kind> Default for Computed<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Kind> From<Computed<T>> for Registration {
    fn from(computed: Computed<T>) -> Self {
        Self::new(move |context| computed.start(context))
    }
}

impl<T: Kind> fmt::Debug for Computed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verbs = Vec::from_iter(self.handlers.verbs());
        f.debug_struct("Computed").field("kind", &T::GVK).field("verbs", &verbs).finish_non_exhaustive()
    }
}
