//! [`Context`]: what a reconciler works with.

mod children;
mod status;

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::sync::{Arc, Mutex};

use apimachinery::rest::Mapping;
use apimachinery::{Object, ObjectKey, Reflect, Resource, Scope as _};
use apimachinery_client::{Api, Client};

pub use self::status::StatusUpdate;
use super::kinds::Kinds;
use super::triggers::Target;
use crate::Error;
use crate::cache::{Cache, Informers};
use crate::events::Recorder;
use crate::queue::Priority;

/// How often one write starts again after a conflict. Then the reconcile fails, and waits for its backoff.
const MAX_CONFLICTS: u32 = 10;

/// What the reconciles of one controller share.
pub(super) struct Surroundings {
    pub(super) informers: Informers,
    pub(super) recorder: Recorder,
    pub(super) kinds: Kinds,
    pub(super) target: Target,
}

/// One reconcile of one object.
pub(super) struct Scope {
    surroundings: Arc<Surroundings>,
    key: ObjectKey,
    pub(super) object: Arc<dyn Object>,
    /// The object as this reconcile's latest write to its status has left it.
    latest: Mutex<Arc<dyn Object>>,
}

impl Scope {
    pub(super) fn new(surroundings: Arc<Surroundings>, key: ObjectKey, object: Arc<dyn Object>) -> Self {
        Self { surroundings, key, latest: Mutex::new(object.clone()), object }
    }
}

impl Surroundings {
    /// The verbs for `mapping` in `namespace`, which is empty for an object that has none.
    pub(super) fn api<T: Object + Reflect>(&self, mapping: &Mapping, namespace: &str) -> Api<T> {
        let api = self.informers.client().api_for(mapping);
        if namespace.is_empty() { api } else { api.namespace(namespace) }
    }
}

/// What a reconciler works with, for one object of the type `T`. It is cheap to clone.
///
/// Reads come from the caches that the [`Controller`](super::Controller) has declared, and show every write that
/// was made through this or any other context. So a child that was just created is never taken for missing.
pub struct Context<T> {
    scope: Arc<Scope>,
    object: PhantomData<fn() -> T>,
}

impl<T: Object + Reflect> Context<T> {
    pub(super) fn new(scope: Arc<Scope>) -> Self {
        Self { scope, object: PhantomData }
    }

    /// The namespace and the name of the object that is being reconciled.
    pub fn key(&self) -> &ObjectKey {
        &self.scope.key
    }

    /// The client. Its field manager is the manager's name, and the caches show what it writes.
    pub fn client(&self) -> &Client {
        self.informers().client()
    }

    /// The verbs for the kind `U`, in the namespace of the object that is being reconciled. They ask the server,
    /// and not a cache. Declare them with [`Controller::permit`](super::Controller::permit).
    pub fn api<U: Resource>(&self) -> Api<U, U::Scope> {
        match self.key().namespace() {
            "" => self.client().api(),
            namespace => self.client().clone().with_namespace(namespace).api(),
        }
    }

    /// The cached object `name` of the kind `U`, in the namespace of the object that is being reconciled.
    pub async fn get<U: Resource>(&self, name: &str) -> Result<Option<Arc<U>>, Error> {
        let namespace = if U::Scope::NAMESPACED { self.key().namespace() } else { "" };
        self.cache::<U>()?.get(&ObjectKey::new(namespace, name)).await
    }

    /// The cache of a type that the controller has declared. Any other type is an error, and starts no watch.
    pub fn cache<U: Object + Reflect>(&self) -> Result<Cache<U>, Error> {
        let kind = self.scope.surroundings.kinds.cached::<U>()?;
        Ok(kind.cache.typed().expect("the cache was chosen by its type"))
    }

    /// The manager's informers, to start a watch at run time.
    pub fn informers(&self) -> &Informers {
        &self.scope.surroundings.informers
    }

    /// Has this controller reconcile `key`, as from the handler of a watch that was started at run time.
    pub fn enqueuer(&self) -> Enqueuer {
        Enqueuer(self.scope.surroundings.target.clone())
    }

    /// Records an event of the type `Normal` about the object, for `kubectl describe`. It never waits.
    ///
    /// `reason` is a word in upper camel case, such as `Baked`.
    pub fn event(&self, reason: &str, note: impl Display) {
        self.scope.record(false, reason, &note.to_string());
    }

    /// [`event`](Self::event), of the type `Warning`.
    pub fn warning(&self, reason: &str, note: impl Display) {
        self.scope.record(true, reason, &note.to_string());
    }

    /// The recorder, for events about other objects.
    pub fn recorder(&self) -> &Recorder {
        &self.scope.surroundings.recorder
    }
}

impl Scope {
    fn record(&self, is_warning: bool, reason: &str, note: &str) {
        let Surroundings { recorder, kinds, .. } = &*self.surroundings;
        recorder.record_as(kinds.primary.mapping.gvk(), &*self.object, is_warning, reason, note);
    }
}

impl<T> Clone for Context<T> {
    fn clone(&self) -> Self {
        Self { scope: self.scope.clone(), object: PhantomData }
    }
}

impl<T> fmt::Debug for Context<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("key", &self.scope.key).finish_non_exhaustive()
    }
}

/// Puts keys into a controller's queue. It can be kept after the reconcile has ended.
#[derive(Clone)]
pub struct Enqueuer(Target);

impl Enqueuer {
    /// Has the object `key` reconciled soon.
    pub fn enqueue(&self, key: ObjectKey) {
        self.0.add(key, Priority::Fresh);
    }
}

impl fmt::Debug for Enqueuer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Enqueuer").finish_non_exhaustive()
    }
}
