//! What the events of a watch mean for a client's copy of the collection.

use crate::Object;
use crate::codec::{Decoded, StreamError};
use crate::meta::Status;

/// A change to make to a copy of the collection. See [`ListWatch::next_update`](super::ListWatch::next_update).
///
/// An object that does not decode still comes as an update. Its error has the object's
/// [name](StreamError::name) and [namespace](StreamError::namespace), so that a deletion is never missed.
#[derive(Debug)]
pub enum Update<T: ?Sized = dyn Object> {
    /// One of the initial events of a watch-list. Treat it as an item of a list.
    Listed(Result<Decoded<T>, StreamError>),
    /// The initial events are complete. An object that was not among them has been deleted.
    ListEnded,
    /// The object was created, or has come to match the selectors.
    Added(Result<Decoded<T>, StreamError>),
    /// The object has changed.
    Modified(Result<Decoded<T>, StreamError>),
    /// The object was deleted, or has stopped matching the selectors.
    Deleted(Result<Decoded<T>, StreamError>),
}

/// Why the rest of a watch cannot be used. The [`ListWatch`](super::ListWatch) recovers by itself, so log the
/// error and close the response.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WatchError {
    /// The server sent an error event, or a `Status` in place of the watch.
    #[error("the server ended the watch")]
    Status(#[source] Box<Status>),
    /// The stream is malformed, or an event is so damaged that the change it reports is unknown.
    #[error("the watch cannot be read")]
    Unreadable(#[source] StreamError),
    /// The server answered a watch-list as an ordinary watch, so its initial events have no end.
    #[error("the server does not support sendInitialEvents")]
    WatchListIgnored,
}
