//! [`Informers`]: starts caches, and shares their watches.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, Mutex, Weak};

use apimachinery::{Object, Reflect, Str};
use apimachinery_client::Client;

use super::dyn_cache::{DynCache, health_of};
use super::lock;
use super::recorder::Recorder;
use super::registry::Registry;
use super::typed::Cache;
use super::watch::{DynWatch, Watch};
use crate::Error;

/// Starts caches. It is cheap to clone, and the clones share everything but their default namespaces.
///
/// An informer is the watch and the store behind a cache. Caches share one if they have the same type, namespace,
/// selectors and transforms. It ends when the last of its caches and subscriptions is dropped.
#[derive(Clone)]
pub struct Informers {
    client: Client,
    registry: Arc<Registry>,
    /// It is `None` for all namespaces.
    namespaces: Option<Arc<BTreeSet<Str>>>,
    /// The errors of the caches that could not start, for as long as those are in use.
    mistakes: Arc<Mutex<Vec<Weak<Error>>>>,
}

impl Informers {
    /// Informers that watch through `client`. None runs yet.
    pub fn new(client: Client) -> Self {
        let registry = Arc::new(Registry::new(client.clone()));
        let client = client.wrap_transport(|transport| Recorder { transport, registry: registry.clone() });
        Self { client, registry, namespaces: None, mistakes: Arc::default() }
    }

    /// Sets the namespaces of the watches that name none. By default those cover all namespaces.
    #[must_use]
    pub fn with_namespaces(mut self, namespaces: impl IntoIterator<Item = impl Into<Str>>) -> Self {
        self.namespaces = Some(Arc::new(namespaces.into_iter().map(Into::into).collect()));
        self
    }

    /// The client to write with. Once a write through it has returned, every read of these caches shows that write
    /// or something newer. That includes a write that failed or was cancelled, if the server acted on it.
    pub fn client(&self) -> &Client {
        &self.client
    }

    /// A cache of what `watch` describes. Its informer starts now, unless it is running already. The kind need not
    /// be installed yet.
    ///
    /// # Panics
    ///
    /// If it is called outside a tokio runtime.
    pub fn cache<T: Object + Reflect>(&self, watch: Watch<T>) -> Cache<T> {
        self.dyn_cache(&watch.erased()).typed().expect("the watch has this type")
    }

    pub(crate) fn dyn_cache(&self, watch: &DynWatch) -> DynCache {
        let sources = match watch.sources(self.namespaces.as_deref()) {
            Ok(sources) => sources,
            Err(error) => {
                tracing::error!(%error, "a cache cannot start");
                let error = Arc::new(error);
                let mut mistakes = lock(&self.mistakes);
                mistakes.retain(|mistake| mistake.strong_count() > 0);
                mistakes.push(Arc::downgrade(&error));
                return DynCache::failed(watch.clone(), error);
            }
        };
        let informers: Vec<_> = sources.into_iter().map(|source| self.registry.informer(source)).collect();
        if watch.is_packed {
            for informer in &informers {
                informer.pack();
            }
        }
        DynCache::new(watch.clone(), informers)
    }

    /// Makes every later read show all that anyone has written before this call. Each informer lists its collection
    /// again, and reads wait for that. Call it on taking over from another process, as a new leader does.
    pub fn refresh(&self) {
        for informer in self.registry.all_informers() {
            informer.refresh();
        }
    }

    /// Whether all caches follow the server. It is an error if one has not synced yet, may not watch, has no such
    /// kind, or has long been cut off. An object that does not decode is no such error.
    pub fn health(&self) -> Result<(), Error> {
        if let Some(mistake) = lock(&self.mistakes).iter().find_map(Weak::upgrade) {
            return Err(Error::clone(&mistake));
        }
        health_of(&self.registry.all_informers())
    }
}

impl fmt::Debug for Informers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Informers").field("namespaces", &self.namespaces).finish_non_exhaustive()
    }
}
