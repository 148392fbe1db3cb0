//! [`WatchStart`]: what a server sends at the start of a watch.

use super::resource_version::{compare_resource_versions, names_a_state};
use crate::codec::Event;
use crate::meta::{ListOptions, Status};
use crate::validation::Rejection;
use crate::{Object, Str};

/// Where a server starts a watch, as the request's options say.
///
/// ```
/// use apimachinery::meta::PartialObjectMetadata;
/// use apimachinery::rest::{Request, WatchStart};
///
/// let query = "watch=1&sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true";
/// let request = Request::parse("GET", &format!("/api/v1/pods?{query}"))?;
/// let WatchStart::InitialEvents(initial) = WatchStart::new(&request.options()?) else { panic!() };
///
/// let stored = vec![PartialObjectMetadata::default(); 2];
/// let events = initial.events(stored, "42", PartialObjectMetadata::default())?;
/// assert_eq!(Vec::from_iter(events.map(|event| event.type_name())), ["ADDED", "ADDED", "BOOKMARK"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WatchStart {
    /// Send the objects that exist, and then the changes after that state.
    InitialEvents(InitialEvents),
    /// Send the changes after this resource version. If they are no longer known, send [`Status::expired`].
    After(Str),
    /// Send the changes from now on.
    Now,
}

impl WatchStart {
    /// Reads the options of a watch request, which the server has validated.
    ///
    /// Without `sendInitialEvents`, a watch has initial events unless it names a resource version other than `0`.
    pub fn new(options: &ListOptions) -> Self {
        let version = names_a_state(&options.resource_version).then(|| options.resource_version.clone());
        if options.send_initial_events.unwrap_or(version.is_none()) {
            let has_bookmark = options.allow_watch_bookmarks;
            return Self::InitialEvents(InitialEvents { not_older_than: version, has_bookmark });
        }
        version.map_or(Self::Now, Self::After)
    }
}

/// The events that tell a client which objects exist when its watch starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InitialEvents {
    not_older_than: Option<Str>,
    has_bookmark: bool,
}

impl InitialEvents {
    /// The oldest state that the client accepts, if it named one. A server with a cache waits briefly to reach it.
    pub fn not_older_than(&self) -> Option<&str> {
        self.not_older_than.as_deref()
    }

    /// An `ADDED` event for each of `objects`, and then the closing bookmark if the client allows bookmarks.
    ///
    /// `objects` are those that match the request's selectors at `resource_version`. `empty` is an empty object of
    /// the watched kind, which becomes the bookmark. Follow these events with the changes after `resource_version`.
    ///
    /// If that state is [older than the client accepts](Self::not_older_than), the answer is a 504. If the two
    /// versions differ and cannot be [compared](compare_resource_versions), it is a 400.
    pub fn events<T: Object, I: IntoIterator<Item = T>>(
        &self,
        objects: I,
        resource_version: &str,
        empty: T,
    ) -> Result<impl Iterator<Item = Event<T>> + use<T, I>, Rejection> {
        if let Some(wanted) = self.not_older_than()
            && wanted != resource_version
            && compare_resource_versions(wanted, resource_version)?.is_gt()
        {
            return Err(Status::resource_version_too_large(wanted, resource_version, 1).into());
        }
        let mut bookmark = None;
        if self.has_bookmark {
            bookmark = Some(Event::initial_events_end(empty, resource_version)?);
        }
        Ok(objects.into_iter().map(Event::Added).chain(bookmark))
    }
}
