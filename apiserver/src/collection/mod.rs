//! [`Collection`]: the stored objects of one resource, and the cache that serves their reads and watches.
//!
//! One task (`follow`) copies the storage's changes into the `cache`. Requests only read the cache: a list takes a
//! snapshot of it (`page`), and a watch keeps a cursor into its history (`watch`).

mod cache;
mod encodings;
mod follow;
mod layout;
mod list;
mod page;
mod present;
mod selection;
mod snapshot;
mod source;
mod stored;
#[cfg(test)]
mod tests;
mod token;
mod watch;

use std::sync::Arc;

use apimachinery::codec::Negotiated;
use apimachinery::meta::{GetOptions, ListMeta, Status};
use apimachinery::rest::Request;
use apimachinery::{GroupResource, Object, Str};
use bytes::Bytes;
use tokio::task::JoinHandle;

pub(crate) use self::list::list_response;
pub(crate) use self::present::{Presenter, encode_object};
pub(crate) use self::stored::Stored;

use self::cache::Cache;
use self::encodings::Versions;
use self::page::Pager;
use self::present::Presentation;
use self::selection::{Selection, parse_revision};
use self::source::Source;
use crate::storage::{Revision, Storage, Written};
use crate::{Rejection, Response};

/// Reads a stored value. The collection then sets the object's resource version.
pub(crate) type Decode = Arc<dyn Fn(&[u8]) -> Result<Box<dyn Object>, Rejection> + Send + Sync>;

/// What a collection is started from.
pub(crate) struct Settings {
    pub(crate) storage: Arc<dyn Storage>,
    /// What each key starts with, such as `/registry/example.com/pizzas`. A final slash is optional.
    pub(crate) prefix: String,
    /// For the messages of errors.
    pub(crate) resource: GroupResource,
    pub(crate) is_namespaced: bool,
    /// The fields that a selector may name besides the name and the namespace, as paths in a decoded object.
    pub(crate) selectable: Vec<Str>,
    pub(crate) decode: Decode,
}

/// How a compare-and-swap ended.
pub(crate) enum Swap {
    /// It was made, with this revision.
    Done(Revision),
    /// It was not made, because the object is in this other state.
    Conflict(Option<Stored>),
}

/// The stored objects of one resource. Dropping it ends its task and its watches.
///
/// A `namespace` is ignored if the resource has none.
pub(crate) struct Collection {
    source: Arc<Source>,
    cache: Arc<Cache>,
    pager: Pager,
    versions: Versions,
    follower: JoinHandle<()>,
}

impl Collection {
    /// Starts to fill the cache, on the current tokio runtime.
    pub(crate) fn start(settings: Settings) -> Self {
        let source = Arc::new(Source::new(settings));
        let cache = Arc::new(Cache::new());
        let follower = tokio::spawn(follow::follow(source.clone(), cache.clone()));
        let pager = Pager::new(source.clone(), cache.clone());
        Self { source, cache, pager, versions: Versions::default(), follower }
    }

    /// Whether the cache has been filled, and follows the storage.
    pub(crate) fn is_ready(&self) -> bool {
        self.cache.is_ready()
    }

    /// Waits until it [is ready](Self::is_ready).
    pub(crate) async fn ready(&self) {
        self.cache.reached(0).await;
    }

    /// Ends every watch cleanly, and each later one at once. For a drain.
    pub(crate) fn end_watches(&self) {
        self.cache.end_watches();
    }

    /// The object as the cache knows it, without I/O. It may be stale, and `None` may be wrong too: use it as the
    /// first guess of a write, and trust only a [`Swap::Done`]. Before you answer with an error or as a no-op,
    /// [`read`](Self::read).
    pub(crate) fn cached(&self, namespace: &str, name: &str) -> Option<Stored> {
        self.cache.get(&self.source.key(namespace, name).ok()?)
    }

    /// The latest object, from the storage.
    pub(crate) async fn read(&self, namespace: &str, name: &str) -> Result<Option<Stored>, Rejection> {
        let key = self.source.whole_key(&self.source.key(namespace, name)?);
        let entry = self.source.storage.get(&key).await.map_err(source::rejection)?;
        Ok(entry.map(|entry| self.source.stored(&entry.key, entry.value, entry.revision)))
    }

    /// Decodes `stored`, and gives it its resource version. A failure is a 500 that names the key.
    pub(crate) fn decode(&self, stored: &Stored) -> Result<Box<dyn Object>, Rejection> {
        self.source.decode(stored, stored.revision())
    }

    /// Stores `value`, which has no resource version, or deletes the object if `value` is `None`. The object's
    /// revision must be `expected`, and `None` demands that it is absent.
    pub(crate) async fn write(
        &self,
        namespace: &str,
        name: &str,
        expected: Option<Revision>,
        value: Option<Bytes>,
    ) -> Result<Swap, Rejection> {
        let key = self.source.whole_key(&self.source.key(namespace, name)?);
        Ok(match self.source.storage.write(&key, expected, value).await.map_err(source::rejection)? {
            Written::At(revision) => Swap::Done(revision),
            Written::Conflict(entry) => {
                Swap::Conflict(entry.map(|entry| self.source.stored(&entry.key, entry.value, entry.revision)))
            }
        })
    }

    /// The objects that a list or a delete-collection selects, and the metadata of that list. It checks the options
    /// and the selectors.
    pub(crate) async fn select(&self, request: &Request) -> Result<(Vec<Stored>, ListMeta), Rejection> {
        let selection = Selection::new(request, &self.source)?;
        self.pager.page(&selection).await
    }

    /// Whether the namespace and the selectors of `request` select `stored`.
    pub(crate) fn selects(&self, request: &Request, stored: &Stored) -> Result<bool, Rejection> {
        Selection::new(request, &self.source)?.matches(stored)
    }

    /// The object that a get asks for, by its `resourceVersion`. It is a 404 if there is none.
    pub(crate) async fn find(&self, request: &Request) -> Result<Stored, Rejection> {
        let namespace = request.namespace().unwrap_or_default();
        let name = request.name().unwrap_or_default();
        let options: GetOptions = request.options()?;
        let found = match parse_revision(&options.resource_version)? {
            None => self.read(namespace, name).await?,
            Some(revision) if self.is_ready() => {
                self.cache.require(revision, &*self.source.storage).await?;
                self.cached(namespace, name)
            }
            Some(revision) => {
                let current = self.source.storage.revision().await.map_err(source::rejection)?;
                if current < revision {
                    return Err(cache::too_large(revision, current));
                }
                self.read(namespace, name).await?
            }
        };
        found.ok_or_else(|| Status::not_found(&self.source.resource, name).into())
    }

    /// Answers a get with what [`find`](Self::find) finds.
    pub(crate) async fn get(
        &self,
        request: &Request,
        negotiated: Negotiated,
        presenter: Arc<dyn Presenter>,
    ) -> Result<Response, Rejection> {
        let stored = self.find(request).await?;
        let shown = presenter.show(self.decode(&stored)?)?;
        let mut body = Vec::with_capacity(2 * stored.value().len());
        let content_type = encode_object(&*shown, &negotiated, &*presenter, &mut body)?;
        Ok(present::response(content_type, body.into()))
    }

    /// Answers a list. It checks the options and the selectors.
    pub(crate) async fn list(
        &self,
        request: &Request,
        negotiated: Negotiated,
        presenter: Arc<dyn Presenter>,
    ) -> Result<Response, Rejection> {
        let (items, metadata) = self.select(request).await?;
        list::stream(items, metadata, self.presentation(negotiated, presenter)).await
    }

    /// Answers a watch. It checks the options and the selectors.
    pub(crate) async fn watch(
        &self,
        request: &Request,
        negotiated: Negotiated,
        presenter: Arc<dyn Presenter>,
    ) -> Result<Response, Rejection> {
        let selection = Selection::new(request, &self.source)?;
        watch::start(self.cache.clone(), selection, self.presentation(negotiated, presenter)).await
    }

    fn presentation(&self, negotiated: Negotiated, presenter: Arc<dyn Presenter>) -> Presentation {
        let version = self.versions.number(presenter.gvk());
        Presentation { source: self.source.clone(), negotiated, presenter, version }
    }
}

impl Drop for Collection {
    fn drop(&mut self) {
        self.follower.abort();
        self.end_watches();
    }
}
