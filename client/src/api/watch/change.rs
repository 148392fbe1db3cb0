//! [`Change`]: what a watch reports.

use apimachinery::{ObjectKey, Str};

/// What a watch reports. Applied in order, the changes keep a copy of the collection.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change<T> {
    /// The object existed when the watch began, was created, or has come to match the selectors.
    Added(T),
    /// The object has changed.
    Modified(T),
    /// The object was deleted, or has stopped matching the selectors.
    Deleted {
        /// Its namespace and name.
        key: ObjectKey,
        /// Its last state. It is `None` if that did not decode, or if only a new list showed that it was gone.
        last: Option<T>,
    },
    /// The changes so far add up to the whole collection. This follows the objects that existed at the start, and
    /// comes again whenever the watch had to list anew.
    Synced {
        /// The state that has been reached.
        resource_version: Str,
    },
    /// The server answers again, after an error that the stream has reported. What was missed follows.
    Resumed,
}

impl<T> Change<T> {
    /// The object as it now is, if it was added or modified.
    pub fn into_current(self) -> Option<T> {
        match self {
            Self::Added(object) | Self::Modified(object) => Some(object),
            _ => None,
        }
    }

    /// The same change, with `convert` applied to its object.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Change<U> {
        match self {
            Self::Added(object) => Change::Added(convert(object)),
            Self::Modified(object) => Change::Modified(convert(object)),
            Self::Deleted { key, last } => Change::Deleted { key, last: last.map(convert) },
            Self::Synced { resource_version } => Change::Synced { resource_version },
            Self::Resumed => Change::Resumed,
        }
    }
}
