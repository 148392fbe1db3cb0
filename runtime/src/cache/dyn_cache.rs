//! [`DynCache`]: a cache of any type, over one informer for each of its namespaces.

use std::fmt;
use std::sync::Arc;

use apimachinery::{Map, Object, ObjectKey, Str};

use super::event::{Event, passes};
use super::event_stream::EventStream;
use super::index::Lookup;
use super::informer::{Informer, Query};
use super::subscription::Subscription;
use super::watch::DynWatch;
use crate::{Error, ErrorKind};

/// [`Cache`](super::Cache) explains the methods.
#[derive(Clone)]
pub(crate) struct DynCache {
    watch: Arc<DynWatch>,
    /// Sorted by namespace.
    informers: Arc<[Arc<Informer>]>,
    /// Why the watch could not start. There are no informers then.
    mistake: Option<Arc<Error>>,
    skips_undecodable: bool,
}

impl DynCache {
    pub(super) fn new(watch: DynWatch, informers: Vec<Arc<Informer>>) -> Self {
        Self { watch: Arc::new(watch), informers: informers.into(), mistake: None, skips_undecodable: false }
    }

    pub(super) fn failed(watch: DynWatch, mistake: Arc<Error>) -> Self {
        Self { mistake: Some(mistake), ..Self::new(watch, Vec::new()) }
    }

    pub(crate) fn watch(&self) -> &DynWatch {
        &self.watch
    }

    pub(crate) fn skip_undecodable(&self) -> Self {
        Self { skips_undecodable: true, ..self.clone() }
    }

    pub(crate) async fn get(&self, key: &ObjectKey) -> Result<Option<Arc<dyn Object>>, Error> {
        Ok(self.informer_for(key.namespace())?.read(Query::Key(key), false).await?.pop())
    }

    pub(crate) async fn list(&self) -> Result<Vec<Arc<dyn Object>>, Error> {
        self.read_all(Query::All).await
    }

    pub(crate) async fn list_in(&self, namespace: &str) -> Result<Vec<Arc<dyn Object>>, Error> {
        self.informer_for(namespace)?.read(Query::Namespace(namespace), self.skips_undecodable).await
    }

    pub(crate) async fn owned_by(&self, uid: &str) -> Result<Vec<Arc<dyn Object>>, Error> {
        self.by_index(&Lookup::controller(uid)).await
    }

    pub(crate) async fn by_index(&self, lookup: &Lookup) -> Result<Vec<Arc<dyn Object>>, Error> {
        self.read_all(Query::Index(lookup)).await
    }

    async fn read_all(&self, query: Query<'_>) -> Result<Vec<Arc<dyn Object>>, Error> {
        self.check_failure()?;
        let mut objects = Vec::new();
        for informer in self.informers.iter() {
            objects.append(&mut informer.read(query, self.skips_undecodable).await?);
        }
        Ok(objects)
    }

    pub(crate) async fn synced(&self) -> Result<(), Error> {
        self.check_failure()?;
        for informer in self.informers.iter() {
            informer.synced().await?;
        }
        Ok(())
    }

    pub(crate) async fn wait_until_healthy(&self) {
        if self.mistake.is_some() {
            return std::future::pending().await;
        }
        for informer in self.informers.iter() {
            informer.wait_until_healthy().await;
        }
    }

    pub(crate) fn health(&self) -> Result<(), Error> {
        self.check_mistake()?;
        health_of(&self.informers)
    }

    pub(crate) fn covers(&self, namespace: &str) -> bool {
        self.find_informer(namespace).is_some()
    }

    /// Whether an object in `namespace` with `labels` is watched. Field selectors are not considered.
    pub(crate) fn selects(&self, namespace: &str, labels: &Map<Str>) -> bool {
        self.find_informer(namespace).is_some_and(|informer| informer.source().labels.matches_labels(labels))
    }

    /// Whether the cache has the object `key` now, even if that does not decode.
    pub(crate) fn contains(&self, key: &ObjectKey) -> bool {
        self.find_informer(key.namespace()).is_some_and(|informer| informer.contains(key))
    }

    /// Whether both hold the same objects, because they have the same informers.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.informers.iter().map(Arc::as_ptr).eq(other.informers.iter().map(Arc::as_ptr))
    }

    pub(crate) fn keys(&self) -> Vec<ObjectKey> {
        self.informers.iter().flat_map(|informer| informer.keys()).collect()
    }

    pub(crate) fn peek(&self, key: &ObjectKey) -> Option<Arc<dyn Object>> {
        self.find_informer(key.namespace())?.peek(Query::Key(key)).pop()
    }

    pub(crate) fn peek_by_index(&self, lookup: &Lookup) -> Vec<Arc<dyn Object>> {
        self.informers.iter().flat_map(|informer| informer.peek(Query::Index(lookup))).collect()
    }

    pub(crate) fn undecodable(&self) -> Vec<(ObjectKey, Error)> {
        self.informers.iter().flat_map(|informer| informer.undecodable()).collect()
    }

    pub(crate) fn on_event(&self, handler: impl Fn(&Event<dyn Object>) + Send + Sync + 'static) -> Subscription {
        let filters = self.watch.filters.clone();
        let filtered = move |_: &ObjectKey, event: &Event<dyn Object>| {
            if passes(&filters, event) {
                handler(event);
            }
        };
        Subscription::new(&self.informers, Arc::new(filtered), self.watch.resync)
    }

    pub(super) fn events<T: Object>(&self) -> EventStream<T> {
        let subscribe = |handler| Subscription::new(&self.informers, handler, self.watch.resync);
        EventStream::new(self.watch.filters.clone(), subscribe)
    }

    fn check_mistake(&self) -> Result<(), Error> {
        match &self.mistake {
            Some(mistake) => Err(Error::clone(mistake)),
            None => Ok(()),
        }
    }

    /// One namespace's 403 must not wait for another's first list.
    fn check_failure(&self) -> Result<(), Error> {
        self.check_mistake()?;
        self.informers.iter().try_for_each(|informer| informer.check_failure())
    }

    fn find_informer(&self, namespace: &str) -> Option<&Informer> {
        if namespace.is_empty() == self.watch.is_namespaced() {
            return None;
        }
        let compare =
            |informer: &Arc<Informer>| informer.source().namespace.as_deref().unwrap_or(namespace).cmp(namespace);
        self.informers.binary_search_by(compare).ok().map(|index| &*self.informers[index])
    }

    fn informer_for(&self, namespace: &str) -> Result<&Informer, Error> {
        self.check_mistake()?;
        self.find_informer(namespace).ok_or_else(|| {
            let why = if !self.watch.is_namespaced() {
                format!("they have no namespaces, but {namespace:?} was asked for")
            } else if namespace.is_empty() {
                "they are in namespaces, but none was named".to_owned()
            } else {
                format!("the namespace {namespace:?} is not watched")
            };
            let resource = self.watch.gvr().group_resource();
            Error::new(ErrorKind::Request, format!("cannot read {resource} from the cache: {why}"))
        })
    }
}

/// A failure says more than another informer's unfinished list, so it comes first.
pub(super) fn health_of(informers: &[Arc<Informer>]) -> Result<(), Error> {
    informers.iter().try_for_each(|informer| informer.check_failure())?;
    informers.iter().try_for_each(|informer| informer.check_synced())
}

impl fmt::Debug for DynCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache").field("watch", &self.watch).finish_non_exhaustive()
    }
}
