//! [`Controller`]: a reconciler, and the changes that make it run.

mod action;
mod context;
mod finalizer;
mod kinds;
mod metrics;
mod plan;
mod reconciler;
mod running;
mod triggers;
mod worker;

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::rest::Backoff;
use apimachinery::{Object, ObjectKey, Reflect, Resource};
use apimachinery_client::Client;
use futures_core::Stream;
use futures_util::{StreamExt, TryFutureExt};

pub use self::action::{Action, Terminal};
pub use self::context::{Context, Enqueuer, StatusUpdate};
pub(crate) use self::metrics::Families;
pub(crate) use self::plan::Plan;
use self::plan::{Handler, Handlers, Source, typed};
pub(crate) use self::running::Running;
use self::triggers::{KeysOf, References, Trigger};
use crate::cache::Watch;
use crate::queue::WorkQueue;
use crate::{BoxError, Permission};

const DEFAULT_CONCURRENCY: usize = 4;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(300);

/// A reconciler for the kind `T`, and the changes that make it run. A [`Manager`](crate::Manager) runs it.
///
/// The reconciler is called with the latest state of an object: once for each that exists, and again after each
/// change. Changes that come close together cause one call. It never runs twice at once for one object.
///
/// ```
/// use std::sync::Arc;
///
/// use apimachinery_api::core::v1::{ConfigMap, Namespace};
/// use apimachinery_runtime::{Action, Context, Controller, Result};
///
/// /// Keeps a ConfigMap in every namespace.
/// async fn reconcile(namespace: Arc<Namespace>, context: Context<Namespace>) -> Result<Action> {
///     let mut welcome = ConfigMap::default();
///     welcome.metadata.namespace = namespace.metadata.name.clone();
///     welcome.metadata.name = "welcome".into();
///     context.apply_owned(&welcome).await?;
///     Ok(Action::done())
/// }
///
/// let controller = Controller::new(reconcile).owns::<ConfigMap>();
/// ```
///
/// A method that names a kind by its type watches all of its objects. The one beside it, whose name ends in `_in`,
/// takes a [`Watch`], which can have selectors, namespaces and a filter, or be of an untyped or foreign kind.
#[must_use = "give it to a `Manager`"]
pub struct Controller<T> {
    plan: Plan,
    object: PhantomData<fn() -> T>,
}

impl<T: Object + Reflect> Controller<T> {
    /// Reconciles all objects of the kind `T`.
    pub fn new<F, E>(reconcile: impl Fn(Arc<T>, Context<T>) -> F + Send + Sync + 'static) -> Self
    where
        T: Resource,
        F: Future<Output = Result<Action, E>> + Send + 'static,
        E: Into<BoxError> + 'static,
    {
        Self::new_in(Watch::new(), reconcile)
    }

    /// Reconciles the objects that `watch` has.
    pub fn new_in<F, E>(watch: Watch<T>, reconcile: impl Fn(Arc<T>, Context<T>) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<Action, E>> + Send + 'static,
        E: Into<BoxError> + 'static,
    {
        let primary = watch.erased();
        let plan = Plan {
            name: primary.gvk().kind().to_lowercase().into(),
            primary,
            sources: Vec::new(),
            streams: Vec::new(),
            handlers: Handlers { reconcile: erase(reconcile), finalizer: None, on_gone: None },
            queue: WorkQueue::new(),
            concurrency: DEFAULT_CONCURRENCY,
            timeout: DEFAULT_TIMEOUT,
            permissions: Vec::new(),
            is_built_in: (&T::zero() as &dyn Object).is_built_in(),
        };
        Self { plan, object: PhantomData }
    }

    /// Declares a kind of [children](Context::apply_owned). A change to one reconciles its controlling owner.
    pub fn owns<U: Resource>(self) -> Self {
        self.owns_in(Watch::<U>::new())
    }

    /// [`owns`](Self::owns), for the objects that `watch` has. The children must match its selectors.
    pub fn owns_in<U: Object + Reflect>(self, watch: Watch<U>) -> Self {
        self.source(watch, Trigger::Owner)
    }

    /// Declares a kind that the reconciler [reads](Context::get). A change to it reconciles nothing.
    pub fn reads<U: Resource>(self) -> Self {
        self.reads_in(Watch::<U>::new())
    }

    /// [`reads`](Self::reads), for the objects that `watch` has.
    pub fn reads_in<U: Object + Reflect>(self, watch: Watch<U>) -> Self {
        self.source(watch, Trigger::Nothing)
    }

    /// Declares a kind that the reconciled objects refer to. `keys` says to which objects one of them does, and a
    /// change to any of those reconciles it. A key without a namespace is in that of the referring object.
    pub fn references<U: Resource>(self, keys: impl Fn(&T) -> Vec<ObjectKey> + Send + Sync + 'static) -> Self {
        self.references_in(Watch::<U>::new(), keys)
    }

    /// [`references`](Self::references), for the objects that `watch` has.
    pub fn references_in<U: Object + Reflect>(
        mut self,
        watch: Watch<U>,
        keys: impl Fn(&T) -> Vec<ObjectKey> + Send + Sync + 'static,
    ) -> Self {
        let watch = watch.erased();
        let references = References::new(keys_of(keys), watch.is_namespaced());
        self.plan.sources.push(Source { watch, trigger: Trigger::Referrers(Arc::new(references)) });
        self
    }

    /// Declares any other kind. When one of its objects changes, `keys` says which objects to reconcile. It is
    /// asked about the old state and the new one, and must be quick.
    pub fn watches<U: Resource>(self, keys: impl Fn(&U) -> Vec<ObjectKey> + Send + Sync + 'static) -> Self {
        self.watches_in(Watch::new(), keys)
    }

    /// [`watches`](Self::watches), for the objects that `watch` has.
    pub fn watches_in<U: Object + Reflect>(
        self,
        watch: Watch<U>,
        keys: impl Fn(&U) -> Vec<ObjectKey> + Send + Sync + 'static,
    ) -> Self {
        self.source(watch, Trigger::Mapped(keys_of(keys)))
    }

    /// Reconciles every object when any that `watch` has changes, such as a ConfigMap with settings.
    pub fn depends_on<U: Object + Reflect>(self, watch: Watch<U>) -> Self {
        self.source(watch, Trigger::Everything)
    }

    /// Reconciles each key that `keys` yields. That is how events from outside the cluster come in.
    pub fn triggered_by(mut self, keys: impl Stream<Item = ObjectKey> + Send + 'static) -> Self {
        self.plan.streams.push(keys.boxed());
        self
    }

    fn source<U: Object + Reflect>(mut self, watch: Watch<U>, trigger: Trigger) -> Self {
        self.plan.sources.push(Source { watch: watch.erased(), trigger });
        self
    }

    /// Puts the finalizer `name` on each object before its first reconcile. Once the object is being deleted,
    /// `clean_up` is called in place of the reconciler, and the finalizer is removed when that is [done](Action::done).
    ///
    /// `clean_up` may be called again after it has succeeded. A controller has one finalizer, so a second call
    /// replaces the first.
    ///
    /// No filter hides a deletion, and an object that has left the watch's selectors is still cleaned up when it is
    /// deleted. To find those, a controller with selectors also gives each object the label `name`.
    pub fn finalizer<F, E>(
        mut self,
        name: &str,
        clean_up: impl Fn(Arc<T>, Context<T>) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = Result<Action, E>> + Send + 'static,
        E: Into<BoxError> + 'static,
    {
        self.plan.handlers.finalizer = Some((name.into(), erase(clean_up)));
        self
    }

    /// Calls `on_gone` in place of the reconciler when a key has no object, as after a deletion.
    ///
    /// A deletion is missed while no replica runs. Use this to forget what is in memory, and a
    /// [finalizer](Self::finalizer) for what must be cleaned up.
    pub fn on_gone<F, E>(mut self, on_gone: impl Fn(ObjectKey, Client) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<Action, E>> + Send + 'static,
        E: Into<BoxError> + 'static,
    {
        self.plan.handlers.on_gone =
            Some(Box::new(move |key, client| Box::pin(on_gone(key, client).map_err(Into::into))));
        self
    }

    /// Declares a request that the other declarations do not imply, so that it is in the
    /// [manifests](crate::Manager::manifests).
    pub fn permit(mut self, permission: Permission) -> Self {
        self.plan.permissions.push(permission);
        self
    }

    /// Sets the name in logs and metrics, which by default is the kind in lower case.
    pub fn name(mut self, name: &str) -> Self {
        self.plan.name = name.into();
        self
    }

    /// Sets how many objects may be reconciled at once; 4 by default, and at least 1.
    pub fn concurrency(mut self, count: usize) -> Self {
        self.plan.concurrency = count.max(1);
        self
    }

    /// Sets after how long a reconcile is cancelled and counts as failed; five minutes by default.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.plan.timeout = timeout;
        self
    }

    /// Sets how long an object waits after errors. By default that doubles from 5 milliseconds to 1,000 seconds.
    pub fn backoff(mut self, backoff: Backoff) -> Self {
        self.plan.queue = self.plan.queue.with_backoff(backoff);
        self
    }

    /// Starts at most `per_second` reconciles, after a first `burst`. By default there is no limit.
    pub fn rate_limit(mut self, per_second: u32, burst: u32) -> Self {
        self.plan.queue = self.plan.queue.with_rate_limit(per_second, burst);
        self
    }

    pub(crate) fn into_plan(self) -> Plan {
        self.plan
    }
}

fn erase<T, F, E>(handler: impl Fn(Arc<T>, Context<T>) -> F + Send + Sync + 'static) -> Handler
where
    T: Object + Reflect,
    F: Future<Output = Result<Action, E>> + Send + 'static,
    E: Into<BoxError> + 'static,
{
    Box::new(move |scope| {
        let object: Arc<dyn Any + Send + Sync> = scope.object.clone();
        let object = object.downcast().expect("a cache holds the type that it was made for");
        Box::pin(handler(object, Context::new(scope)).map_err(Into::into))
    })
}

fn keys_of<T: Object>(keys: impl Fn(&T) -> Vec<ObjectKey> + Send + Sync + 'static) -> KeysOf {
    Box::new(move |object| keys(typed(object)))
}

impl<T> fmt::Debug for Controller<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Controller").field("name", &self.plan.name).finish_non_exhaustive()
    }
}
