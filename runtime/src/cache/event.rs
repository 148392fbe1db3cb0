//! [`Event`]: a change to a cache.

use std::any::Any;
use std::sync::Arc;

use apimachinery::{Object, ObjectKey, StoredObject};

/// A change to a cache.
#[derive(Debug, PartialEq)]
pub enum Event<T: ?Sized> {
    /// The object has entered the cache.
    Added {
        /// The object.
        object: Arc<T>,
        /// Whether it was in the first list, or was already in the cache when the handler was added.
        is_initial: bool,
    },
    /// The object has changed. Several changes may come as one.
    Modified {
        /// What the cache had before.
        old: Arc<T>,
        /// What it has now.
        new: Arc<T>,
    },
    /// The object was deleted, or has stopped matching the selectors.
    Deleted {
        /// Its last state that is known.
        last: Arc<T>,
    },
    /// Nothing has changed, but the period of [`Watch::resync`](super::Watch::resync) is over.
    Resynced {
        /// The object.
        object: Arc<T>,
    },
}

/// Decides whether a handler gets an event.
pub(super) type Filter = Arc<dyn Fn(&Event<dyn Object>) -> bool + Send + Sync>;

impl<T: ?Sized> Event<T> {
    /// The latest state of the object.
    pub fn object(&self) -> &Arc<T> {
        match self {
            Self::Added { object, .. } | Self::Resynced { object } => object,
            Self::Modified { new, .. } => new,
            Self::Deleted { last } => last,
        }
    }

    /// The namespace and the name of the object.
    pub fn key(&self) -> ObjectKey
    where
        T: StoredObject,
    {
        self.object().key()
    }
}

impl Event<dyn Object> {
    pub(crate) fn typed<T: Object>(&self) -> Event<T> {
        match self.clone() {
            Self::Added { object, is_initial } => Event::Added { object: downcast(object), is_initial },
            Self::Modified { old, new } => Event::Modified { old: downcast(old), new: downcast(new) },
            Self::Deleted { last } => Event::Deleted { last: downcast(last) },
            Self::Resynced { object } => Event::Resynced { object: downcast(object) },
        }
    }
}

impl<T: ?Sized> Clone for Event<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Added { object, is_initial } => Self::Added { object: object.clone(), is_initial: *is_initial },
            Self::Modified { old, new } => Self::Modified { old: old.clone(), new: new.clone() },
            Self::Deleted { last } => Self::Deleted { last: last.clone() },
            Self::Resynced { object } => Self::Resynced { object: object.clone() },
        }
    }
}

/// An object from a cache of `T`.
pub(super) fn downcast<T: Object>(object: Arc<dyn Object>) -> Arc<T> {
    let any: Arc<dyn Any + Send + Sync> = object;
    any.downcast().expect("a cache holds the type that its watch names")
}

/// Whether `event` passes all `filters`. One that panics lets it through, since a lost event is the greater harm.
pub(super) fn passes(filters: &[Filter], event: &Event<dyn Object>) -> bool {
    filters.iter().all(|filter| super::guarded("filter", || filter(event)).unwrap_or(true))
}
