//! [`Cache`]: the typed shell over a [`DynCache`].

use std::any::TypeId;
use std::borrow::Borrow;
use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::Arc;

use apimachinery::{Object, ObjectKey};

use super::dyn_cache::DynCache;
use super::event::{Event, downcast};
use super::event_stream::EventStream;
use super::index::Index;
use super::subscription::Subscription;
use crate::Error;

/// A local copy of a collection. [`Informers::cache`](super::Informers::cache) makes one, and it is cheap to clone.
///
/// The `async` reads wait for the first list, and for earlier writes through
/// [`Informers::client`](super::Informers::client). They fail at once if the cache is cut off from the server, as by
/// a 403, and after 30 seconds if it does not catch up. Lists are sorted by key.
///
/// An object that does not decode is set aside. A read fails if such an object may belong in its answer, so that it
/// is never taken for deleted. [`skip_undecodable`](Self::skip_undecodable) lists the others.
#[must_use = "the informer ends with its last cache"]
pub struct Cache<T> {
    erased: DynCache,
    object: PhantomData<fn() -> T>,
}

impl DynCache {
    /// The typed cache, if the objects are of the type `T`.
    pub(crate) fn typed<T: Object>(&self) -> Option<Cache<T>> {
        (self.watch().type_id() == TypeId::of::<T>()).then(|| Cache { erased: self.clone(), object: PhantomData })
    }
}

/// Reads that wait.
impl<T: Object> Cache<T> {
    /// The object `key`, if it exists and matches the selectors. A namespace that is not watched is an error.
    pub async fn get(&self, key: &ObjectKey) -> Result<Option<Arc<T>>, Error> {
        Ok(self.erased.get(key).await?.map(downcast))
    }

    /// All objects.
    pub async fn list(&self) -> Result<Vec<Arc<T>>, Error> {
        self.erased.list().await.map(downcast_all)
    }

    /// The objects in `namespace`. It is an error if that is not watched.
    pub async fn list_in(&self, namespace: &str) -> Result<Vec<Arc<T>>, Error> {
        self.erased.list_in(namespace).await.map(downcast_all)
    }

    /// The objects whose controller has this `uid`. Another owner's undecodable object does not make it fail.
    pub async fn owned_by(&self, uid: &str) -> Result<Vec<Arc<T>>, Error> {
        self.erased.owned_by(uid).await.map(downcast_all)
    }

    /// The objects that have `value` in `index`.
    pub async fn by_index<K, Q>(&self, index: &Index<T, K>, value: &Q) -> Result<Vec<Arc<T>>, Error>
    where
        K: Borrow<Q> + Hash + 'static,
        Q: Hash + ?Sized,
    {
        self.erased.by_index(&index.lookup(value)).await.map(downcast_all)
    }

    /// The same cache, whose lists leave out the objects that do not decode. Use it where a missing object does no
    /// harm.
    pub fn skip_undecodable(&self) -> Self {
        Self { erased: self.erased.skip_undecodable(), object: PhantomData }
    }

    /// Waits until the first list is in the cache, and the handlers have had it. It fails as a read does.
    pub async fn synced(&self) -> Result<(), Error> {
        self.erased.synced().await
    }

    /// Waits until [`health`](Self::health) is good, for as long as that takes. Use it for a kind that will be
    /// installed later.
    pub async fn wait_until_healthy(&self) {
        self.erased.wait_until_healthy().await;
    }
}

/// Reads that do not wait. They may miss the latest writes, and a handler may call them.
impl<T: Object> Cache<T> {
    /// Whether the cache has synced, and follows the server.
    pub fn health(&self) -> Result<(), Error> {
        self.erased.health()
    }

    /// Whether `namespace` is watched. It is empty for a kind without namespaces.
    pub fn covers(&self, namespace: &str) -> bool {
        self.erased.covers(namespace)
    }

    /// The keys of all objects, also of those that do not decode.
    pub fn keys(&self) -> Vec<ObjectKey> {
        self.erased.keys()
    }

    /// The latest state of the object `key` that did decode.
    pub fn peek(&self, key: &ObjectKey) -> Option<Arc<T>> {
        self.erased.peek(key).map(downcast)
    }

    /// [`peek`](Self::peek), for the objects that have `value` in `index`.
    pub fn peek_by_index<K, Q>(&self, index: &Index<T, K>, value: &Q) -> Vec<Arc<T>>
    where
        K: Borrow<Q> + Hash + 'static,
        Q: Hash + ?Sized,
    {
        downcast_all(self.erased.peek_by_index(&index.lookup(value)))
    }

    /// The objects that are set aside, each with the reason.
    pub fn undecodable(&self) -> Vec<(ObjectKey, Error)> {
        self.erased.undecodable()
    }
}

/// Events.
impl<T: Object> Cache<T> {
    /// Calls `handler` with an [`Event::Added`] for each object in the cache, before this returns. It then calls it
    /// after each change, until the subscription is dropped. No change is missed or repeated in between.
    ///
    /// The informer waits for the handler, so that must be quick. If it panics, it still gets the next event.
    pub fn on_event(&self, handler: impl Fn(&Event<T>) + Send + Sync + 'static) -> Subscription {
        self.erased.on_event(move |event| handler(&event.typed()))
    }

    /// The events of [`on_event`](Self::on_event) as a stream, for a reader that may be slow.
    pub fn events(&self) -> EventStream<T> {
        self.erased.events()
    }
}

fn downcast_all<T: Object>(objects: Vec<Arc<dyn Object>>) -> Vec<Arc<T>> {
    objects.into_iter().map(downcast).collect()
}

impl<T> Clone for Cache<T> {
    fn clone(&self) -> Self {
        Self { erased: self.erased.clone(), object: PhantomData }
    }
}

impl<T> fmt::Debug for Cache<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.erased.fmt(f)
    }
}
