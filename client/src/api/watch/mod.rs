//! [`WatchRequest`]: following a collection, through any error.

mod change;
mod follower;
mod outage;
mod seen;
mod settings;

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use apimachinery::Object;
use apimachinery::rest::Backoff;
use futures_core::Stream;
use futures_core::stream::BoxStream;
use futures_util::future::{Either, select};
use futures_util::{StreamExt, stream};
use tokio::sync::Notify;

pub use self::change::Change;
pub(super) use self::follower::Follower;
pub(super) use self::settings::Settings;
use super::endpoint::{Endpoint, typed};
use super::selectors::narrow;
use crate::Result;

/// A watch that has not begun. [`stream`](Self::stream) makes it.
///
/// ```no_run
/// use apimachinery_api::core::v1::Pod;
/// use apimachinery_client::{Change, Client};
///
/// # async fn run(client: Client) -> apimachinery_client::Result<()> {
/// let mut changes = client.api::<Pod>().watch().labels("tier=web").stream();
/// while let Some(change) = changes.next().await {
///     match change? {
///         Change::Added(pod) | Change::Modified(pod) => println!("{} is {}", pod.metadata.name, pod.status.phase),
///         Change::Deleted { key, .. } => println!("{key} is gone"),
///         _ => {}
///     }
/// }
/// # Ok(()) }
/// ```
#[must_use = "call `stream`"]
pub struct WatchRequest<T> {
    endpoint: Endpoint,
    settings: Settings,
    object: PhantomData<fn() -> T>,
}

impl<T: Object> WatchRequest<T> {
    pub(super) fn new(endpoint: Endpoint) -> Self {
        Self { settings: Settings::new(&endpoint), endpoint, object: PhantomData }
    }

    /// Only objects whose labels match, such as `tier=web`. Each call narrows the watch further.
    pub fn labels(mut self, selector: impl Display) -> Self {
        narrow(&mut self.settings.options.label_selector, &selector);
        self
    }

    /// Only objects whose fields match, such as `spec.nodeName=a`. Each call narrows the watch further.
    pub fn fields(mut self, selector: impl Display) -> Self {
        narrow(&mut self.settings.options.field_selector, &selector);
        self
    }

    /// Leaves out the objects that exist, and reports the changes after `resource_version`.
    ///
    /// If the watch ever has to list, it cannot know what was deleted. It then reports a 410, and goes on as a new
    /// watch does. An empty version or `"0"` names no state, and changes nothing.
    pub fn after(mut self, resource_version: &str) -> Self {
        self.settings.after = (!matches!(resource_version, "" | "0")).then(|| resource_version.into());
        self
    }

    /// Sets whether to ask for the existing objects as events, which costs the server less than pages do. It is on
    /// by default, and falls back to pages by itself.
    pub fn watch_list(mut self, enable: bool) -> Self {
        self.settings.uses_watch_list = enable;
        self
    }

    /// Sets how many objects each page of a list has; 500 by default.
    pub fn page_size(mut self, size: u32) -> Self {
        self.settings.options.limit = size.into();
        self
    }

    /// Replaces the waits after errors, which by default grow from about a second to under a minute.
    pub fn backoff(mut self, backoff: Backoff) -> Self {
        self.settings.backoff = backoff;
        self
    }

    /// Sets how long the watch tries to recover before it reports an error. By default that is the client's timeout.
    pub fn patience(mut self, patience: Duration) -> Self {
        self.settings.patience = patience;
        self
    }

    /// Sets after how long a silent watch is replaced by a new one; 90 seconds by default, and at least one.
    pub fn max_silence(mut self, silence: Duration) -> Self {
        self.settings.max_silence = silence;
        self
    }

    /// The changes. The first request is sent when the first is asked for.
    pub fn stream(self) -> WatchStream<T> {
        WatchStream::new(Follower::new(self.endpoint, self.settings), typed)
    }

    /// [`stream`](Self::stream), for code that is compiled once for all types. Each object is a `T`.
    pub fn stream_dyn(self) -> WatchStream<Box<dyn Object>> {
        WatchStream::new(Follower::new(self.endpoint, self.settings), |object| object)
    }
}

impl<T> fmt::Debug for WatchRequest<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WatchRequest").field("settings", &self.settings).finish()
    }
}

/// The changes to a collection. It never ends; drop it to stop watching.
///
/// It resumes where a connection broke. If the server no longer has those changes, or watches have failed for two
/// minutes, it lists the collection and reports how that differs from what it has reported. For that it remembers
/// each object's key and version.
///
/// An error is for a person to look at, and the stream goes on if it is read again:
///
/// - An object does not [decode](crate::ErrorKind::Decode). It still exists, and [`Error::object`](crate::Error::object)
///   names it.
/// - The watch cannot start, as with a 403, a missing CRD or no server.
/// - It has failed for longer than its [patience](WatchRequest::patience).
#[must_use = "a stream does nothing until it is read"]
pub struct WatchStream<T> {
    changes: BoxStream<'static, Result<Change<Box<dyn Object>>>>,
    relist: Arc<Notify>,
    convert: fn(Box<dyn Object>) -> T,
}

impl<T> WatchStream<T> {
    fn new(follower: Follower, convert: fn(Box<dyn Object>) -> T) -> Self {
        let relist = Arc::new(Notify::new());
        Self { changes: changes(follower, relist.clone()), relist, convert }
    }

    /// The next change. It is never `None`. Nothing is lost if the future is dropped.
    pub async fn next(&mut self) -> Option<Result<Change<T>>> {
        StreamExt::next(self).await
    }

    /// Lists the collection anew. At the next [`Change::Synced`], every write that was made before this call has
    /// been reported.
    pub fn relist(&mut self) {
        self.relist.notify_one();
    }
}

fn changes(follower: Follower, relist: Arc<Notify>) -> BoxStream<'static, Result<Change<Box<dyn Object>>>> {
    let changes = stream::unfold((Box::new(follower), relist), |(mut follower, relist)| async {
        loop {
            // `select` looks at its first future first, so no change gets ahead of a call to `relist`.
            let change = match select(pin!(relist.notified()), pin!(follower.next())).await {
                Either::Left(_) => None,
                Either::Right((change, _)) => Some(change),
            };
            match change {
                Some(change) => return Some((change, (follower, relist))),
                None => follower.relist(),
            }
        }
    });
    changes.boxed()
}

impl<T> Stream for WatchStream<T> {
    type Item = Result<Change<T>>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let convert = self.convert;
        self.changes.poll_next_unpin(context).map_ok(|change| change.map(convert))
    }
}

impl<T> fmt::Debug for WatchStream<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WatchStream").finish_non_exhaustive()
    }
}
