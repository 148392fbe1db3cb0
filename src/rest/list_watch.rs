//! [`ListWatch`]: which request comes next when following a collection.

use super::{Request, ResourcePath, Verb};
use crate::meta::{CauseType, ListMeta, ListOptions, Status};
use crate::{Result, Str};

/// Where a client stands in a collection that it lists page by page and then watches.
///
/// Send [`request`](Self::request), report what came of it, and repeat. After a lost connection,
/// report how far the watch came and ask again.
///
/// ```
/// use apimachinery::meta::{ListMeta, ListOptions, Status};
/// use apimachinery::rest::{ListWatch, ResourcePath};
///
/// let pods = ResourcePath::new(&apimachinery::GroupVersionResource::new("", "v1", "pods"), true);
/// let mut place = ListWatch::new(pods, ListOptions { limit: 500, ..Default::default() });
/// assert_eq!(place.request()?.uri(), "/api/v1/pods?limit=500");
///
/// place.listed(&ListMeta { resource_version: "7".into(), ..Default::default() });
/// assert_eq!(place.request()?.uri(), "/api/v1/pods?allowWatchBookmarks=true&resourceVersion=7&watch=true");
///
/// place.failed(&Status::expired("too old resource version"));
/// assert!(place.is_at_start());
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ListWatch {
    path: ResourcePath,
    options: ListOptions,
    next: Next,
}

#[derive(Clone, Debug)]
enum Next {
    FirstPage,
    /// With this token.
    Page(Str),
    /// From this resource version.
    Watch(Str),
}

impl ListWatch {
    /// Starts before the first page. Of `options`, the selectors apply to every request, `limit` to
    /// pages, `timeout_seconds` to watches, and `resource_version` with its match to the first list.
    pub fn new(path: ResourcePath, options: ListOptions) -> Self {
        Self { path, options, next: Next::FirstPage }
    }

    /// What to send next. Its [verb](Request::verb) is `List` or `Watch`.
    pub fn request(&self) -> Result<Request> {
        let ListOptions { label_selector, field_selector, shard_selector, limit, timeout_seconds, .. } =
            self.options.clone();
        let mut options = ListOptions { label_selector, field_selector, shard_selector, ..Default::default() };
        match &self.next {
            Next::FirstPage => {
                options.resource_version = self.options.resource_version.clone();
                options.resource_version_match = self.options.resource_version_match.clone();
            }
            Next::Page(token) => options.r#continue = token.clone(),
            Next::Watch(version) => {
                options.resource_version = version.clone();
                let options = ListOptions { timeout_seconds, allow_watch_bookmarks: true, ..options };
                return self.path.request(Verb::Watch)?.with_options(&options);
            }
        }
        self.path.request(Verb::List)?.with_options(&ListOptions { limit, ..options })
    }

    /// Whether the next request begins a list. An object that its pages lack has been deleted.
    pub fn is_at_start(&self) -> bool {
        matches!(self.next, Next::FirstPage)
    }

    /// Reports a page that was read to its end, and tells whether it was the last.
    pub fn listed(&mut self, page: &ListMeta) -> bool {
        let is_last = page.r#continue.is_empty();
        self.next =
            if is_last { Next::Watch(page.resource_version.clone()) } else { Next::Page(page.r#continue.clone()) };
        is_last
    }

    /// Reports [how far a watch came](crate::codec::WatchDecoder::resource_version), so that the
    /// next one starts there. With a version that was saved, it also spares the first list.
    pub fn watched(&mut self, resource_version: &str) {
        if !resource_version.is_empty() {
            self.next = Next::Watch(resource_version.into());
        }
    }

    /// Reports a refusal or an error event. If the server lacks the state that was asked for, the
    /// next request lists the latest one. Otherwise it is the same again, so wait a little first.
    pub fn failed(&mut self, status: &Status) {
        if status.is_expired() || status.is_gone() || status.has_cause(&CauseType::RESOURCE_VERSION_TOO_LARGE) {
            self.next = Next::FirstPage;
            (self.options.resource_version, self.options.resource_version_match) = Default::default();
        }
    }
}
