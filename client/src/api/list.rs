//! [`ListRequest`]: reading a collection, at once or as a stream.

use std::fmt::{self, Display};
use std::future::IntoFuture;
use std::marker::PhantomData;
use std::ops::Deref;
use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll};

use apimachinery::meta::{ListOptions, ResourceVersionMatch, Table};
use apimachinery::{Object, Str};
use futures_core::Stream;
use futures_core::future::BoxFuture;
use futures_core::stream::BoxStream;
use futures_util::{StreamExt, stream};

use super::endpoint::{Endpoint, typed};
use super::page::DEFAULT_PAGE_SIZE;
use super::pager::Pager;
use super::selectors::narrow;
use crate::Result;

/// The pods of the largest cluster that Kubernetes supports take a little less.
const DEFAULT_MAX_BYTES: u64 = 2 << 30;

/// A list that has not been sent. Await it for all objects at once, or [`stream`](Self::stream) them.
///
/// Either way it is read in pages, and shows the collection as it was at one moment.
#[must_use = "await it, or call `stream`"]
pub struct ListRequest<T> {
    endpoint: Endpoint,
    options: ListOptions,
    max_bytes: u64,
    object: PhantomData<fn() -> T>,
}

impl<T: Object> ListRequest<T> {
    pub(super) fn new(endpoint: Endpoint) -> Self {
        let options = ListOptions { limit: DEFAULT_PAGE_SIZE.into(), ..ListOptions::default() };
        Self { endpoint, options, max_bytes: DEFAULT_MAX_BYTES, object: PhantomData }
    }

    /// Only objects whose labels match, such as `tier=web,env!=test`. Each call narrows the list further.
    pub fn labels(mut self, selector: impl Display) -> Self {
        narrow(&mut self.options.label_selector, &selector);
        self
    }

    /// Only objects whose fields match, such as `status.phase=Running`. Each call narrows the list further.
    pub fn fields(mut self, selector: impl Display) -> Self {
        narrow(&mut self.options.field_selector, &selector);
        self
    }

    /// Sets how many objects each request asks for; 500 by default. With 0, one request asks for all.
    pub fn page_size(mut self, size: u32) -> Self {
        self.options.limit = size.into();
        self
    }

    /// Accepts any state from `resource_version` on, in place of the latest. `"0"` accepts any state at all.
    pub fn not_older_than(mut self, resource_version: &str) -> Self {
        self.options.resource_version = resource_version.into();
        self.options.resource_version_match = ResourceVersionMatch::NOT_OLDER_THAN;
        self
    }

    /// Asks for the state at `resource_version`, which a server keeps for a few minutes.
    pub fn exactly_at(mut self, resource_version: &str) -> Self {
        self.options.resource_version = resource_version.into();
        self.options.resource_version_match = ResourceVersionMatch::EXACT;
        self
    }

    /// Sets how large a list may be that is awaited as a whole, roughly by its size on the wire; 2 GiB by default.
    pub fn max_bytes(mut self, max_bytes: u64) -> Self {
        self.max_bytes = max_bytes;
        self
    }

    /// The objects one by one, in constant memory.
    pub fn stream(self) -> ListStream<T> {
        let resource_version = Arc::new(OnceLock::new());
        let items = items(Pager::new(self.endpoint, self.options), resource_version.clone());
        ListStream { items, resource_version, object: PhantomData }
    }

    /// The columns that `kubectl get` prints, with a row for each object.
    pub async fn table(self) -> Result<Table> {
        let table = self.endpoint.list_table(self.options, self.max_bytes).await;
        table.map_err(|error| self.endpoint.blame(error, "list", &self.endpoint.key("")))
    }
}

/// It sets `version` when the list has ended well.
fn items(pager: Pager, version: Arc<OnceLock<Str>>) -> BoxStream<'static, Result<Box<dyn Object>>> {
    let items = stream::unfold((Box::new(pager), version), |(mut pager, version)| async {
        match pager.next().await {
            Some(item) => Some((item, (pager, version))),
            None => {
                if let Some(reached) = pager.resource_version() {
                    version.get_or_init(|| reached.into());
                }
                None
            }
        }
    });
    items.fuse().boxed()
}

/// It fails if any object does not decode. A stream goes on past such an object.
impl<T: Object> IntoFuture for ListRequest<T> {
    type Output = Result<ObjectList<T>>;
    type IntoFuture = BoxFuture<'static, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move {
            let mut items = Vec::<T>::new();
            let resource_version = Pager::collect(self.endpoint, self.options, self.max_bytes, &mut items).await?;
            Ok(ObjectList { items, resource_version })
        })
    }
}

impl<T> fmt::Debug for ListRequest<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ListRequest").field("resource", &self.endpoint.gvr).field("options", &self.options).finish()
    }
}

/// The objects of a collection at one moment. It derefs to a slice.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObjectList<T> {
    /// The objects, in the server's order.
    pub items: Vec<T>,
    /// The moment, from which a watch can [go on](super::WatchRequest::after).
    pub resource_version: Str,
}

impl<T> Deref for ObjectList<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> IntoIterator for ObjectList<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a ObjectList<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}

/// The objects of a list, one by one. The next page is asked for when it is needed.
///
/// An error of the kind [`Decode`](crate::ErrorKind::Decode) is about one object, and the others follow. Any other
/// error ends the stream. A server forgets the list's state after about five minutes, and then answers 410.
#[must_use = "a stream does nothing until it is read"]
pub struct ListStream<T> {
    items: BoxStream<'static, Result<Box<dyn Object>>>,
    resource_version: Arc<OnceLock<Str>>,
    object: PhantomData<fn() -> T>,
}

impl<T: Object> ListStream<T> {
    /// The next object, or `None` at the end. Nothing is lost if the future is dropped.
    pub async fn next(&mut self) -> Option<Result<T>> {
        StreamExt::next(self).await
    }

    /// The state that the list shows. It is `None` until the stream has ended, and if an error ended it.
    pub fn resource_version(&self) -> Option<&str> {
        self.resource_version.get().map(Str::as_str)
    }
}

impl<T: Object> Stream for ListStream<T> {
    type Item = Result<T>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.items.poll_next_unpin(context).map_ok(typed)
    }
}

impl<T> fmt::Debug for ListStream<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ListStream").finish_non_exhaustive()
    }
}
