//! [`Event`]: one change that a watch reports.

use crate::codec::Decoded;
use crate::meta::Status;
use crate::{Error, ErrorKind, Object, Result};

/// The annotation on the bookmark that follows a watch's initial events.
pub(super) const INITIAL_EVENTS_END: &str = "k8s.io/initial-events-end";

/// One change that a watch reports. A [`WatchDecoder`](super::WatchDecoder) gives `Event<Decoded<T>>`, and a
/// [`WatchEncoder`](super::WatchEncoder) takes `Event<&dyn Object>`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<T> {
    /// The object was created, or now matches the selectors.
    Added(T),
    /// The object's new state.
    Modified(T),
    /// The object's last state, before it was deleted or stopped matching.
    Deleted(T),
    /// An empty object, whose resource version says how far the watch has come.
    Bookmark(T),
    /// Why the server ends the watch. After code 410, list again.
    Error(Status),
}

impl<T> Event<T> {
    /// The event's `type` on the wire, such as `ADDED`.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Added(_) => "ADDED",
            Self::Modified(_) => "MODIFIED",
            Self::Deleted(_) => "DELETED",
            Self::Bookmark(_) => "BOOKMARK",
            Self::Error(_) => "ERROR",
        }
    }

    /// The object, unless this is an error.
    pub fn object(&self) -> Option<&T> {
        match self {
            Self::Added(object) | Self::Modified(object) | Self::Deleted(object) | Self::Bookmark(object) => {
                Some(object)
            }
            Self::Error(_) => None,
        }
    }

    /// Takes the object. An `Error` has none.
    pub fn into_object(self) -> Option<T> {
        match self {
            Self::Added(object) | Self::Modified(object) | Self::Deleted(object) | Self::Bookmark(object) => {
                Some(object)
            }
            Self::Error(_) => None,
        }
    }

    /// The same event about what `change` makes of its object.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Event<U> {
        match self {
            Self::Added(object) => Event::Added(change(object)),
            Self::Modified(object) => Event::Modified(change(object)),
            Self::Deleted(object) => Event::Deleted(change(object)),
            Self::Bookmark(object) => Event::Bookmark(change(object)),
            Self::Error(status) => Event::Error(status),
        }
    }

    /// The same event about a reference to its object.
    pub fn as_ref(&self) -> Event<&T> {
        match self {
            Self::Added(object) => Event::Added(object),
            Self::Modified(object) => Event::Modified(object),
            Self::Deleted(object) => Event::Deleted(object),
            Self::Bookmark(object) => Event::Bookmark(object),
            Self::Error(status) => Event::Error(status.clone()),
        }
    }

    /// The variant that holds an object and has this `type` on the wire.
    pub(crate) fn variant(type_name: &str) -> Option<fn(T) -> Self> {
        Some(match type_name {
            "ADDED" => Self::Added,
            "MODIFIED" => Self::Modified,
            "DELETED" => Self::Deleted,
            "BOOKMARK" => Self::Bookmark,
            _ => return None,
        })
    }
}

impl<T: Object> Event<T> {
    /// A bookmark at `resource_version`, for a server to send. `empty` is an empty object of the watched kind.
    ///
    /// It is an error if that kind has no metadata.
    pub fn bookmark(mut empty: T, resource_version: &str) -> Result<Self> {
        let Some(metadata) = empty.metadata_mut() else {
            return Err(Error::new(ErrorKind::Unsupported, "an object without metadata cannot be a bookmark"));
        };
        metadata.set_resource_version(resource_version);
        Ok(Self::Bookmark(empty))
    }

    /// The [bookmark](Self::bookmark) that ends the initial events of a watch, which show the state at `resource_version`.
    pub fn initial_events_end(mut empty: T, resource_version: &str) -> Result<Self> {
        if let Some(metadata) = empty.metadata_mut() {
            metadata.set_annotation(INITIAL_EVENTS_END, "true");
        }
        Self::bookmark(empty, resource_version)
    }
}

impl<T: Object + ?Sized> Event<Decoded<T>> {
    /// The resource version of the event's object.
    pub fn resource_version(&self) -> Option<&str> {
        Some(self.object()?.object().metadata()?.resource_version()).filter(|version| !version.is_empty())
    }

    /// Whether this is the bookmark that ends the initial events of a watch with `sendInitialEvents=true`.
    pub fn is_initial_events_end(&self) -> bool {
        let Self::Bookmark(bookmark) = self else { return false };
        bookmark.object().metadata().is_some_and(|metadata| metadata.annotation(INITIAL_EVENTS_END) == Some("true"))
    }
}
