//! Turning the events of a watch into updates, while keeping track of where to resume.

use super::{ListWatch, Next, Update, WatchError};
use crate::codec::{Decoded, Event, StreamError, WatchDecoder};
use crate::meta::Status;
use crate::rest::resource_version::names_a_state;
use crate::{ErrorKind, Object};

impl ListWatch {
    /// Takes the next event from `watch`, and says what it changes. It is `None` when `watch` needs another chunk.
    ///
    /// Apply every update, since the next watch resumes after it. Bookmarks give no update. After an error,
    /// close the response and call [`finished`](Self::finished). The error needs no other report.
    pub fn next_update<T: Object + ?Sized>(
        &mut self,
        watch: &mut WatchDecoder<T>,
    ) -> Option<Result<Update<T>, WatchError>> {
        while !self.is_watch_abandoned {
            let event = watch.next()?;
            self.can_skip_list = false;
            match self.interpret(event, watch) {
                Ok(None) => {}
                Ok(Some(update)) => return Some(Ok(update)),
                Err(error) => {
                    self.abandon_watch(&error);
                    return Some(Err(error));
                }
            }
        }
        None
    }

    /// `event` is the latest that `watch` has given.
    fn interpret<T: Object + ?Sized>(
        &mut self,
        event: Result<Event<Decoded<T>>, StreamError>,
        watch: &WatchDecoder<T>,
    ) -> Result<Option<Update<T>>, WatchError> {
        let update = match event {
            Ok(event) => update_for(event.map(Ok))?,
            Err(error) => update_for(salvage(error)?)?,
        };
        let version = watch.resource_version().unwrap_or_default();
        if self.next != Next::WatchList {
            // A watch from no version starts with the existing objects in any order, so it cannot be resumed.
            if self.resource_version().is_some() {
                self.watched(version);
            }
            return Ok(update);
        }
        match update {
            Some(Update::Added(object)) => Ok(Some(Update::Listed(object))),
            None if watch.initial_events_end().is_some_and(names_a_state) => {
                self.start_watching(version.into());
                Ok(Some(Update::ListEnded))
            }
            _ => Err(WatchError::WatchListIgnored),
        }
    }

    fn abandon_watch(&mut self, error: &WatchError) {
        match error {
            WatchError::Status(status) => self.failed(status),
            // Resuming would meet the same bytes again. Only a list gets past them.
            WatchError::Unreadable(_) => self.start_over(),
            WatchError::WatchListIgnored => self.stop_using_watch_list(),
        }
        self.is_watch_abandoned = true;
    }
}

/// A bookmark has no update.
fn update_for<T: ?Sized>(event: Event<Result<Decoded<T>, StreamError>>) -> Result<Option<Update<T>>, WatchError> {
    match event {
        Event::Added(object) => Ok(Some(Update::Added(object))),
        Event::Modified(object) => Ok(Some(Update::Modified(object))),
        Event::Deleted(object) => Ok(Some(Update::Deleted(object))),
        Event::Bookmark(_) => Ok(None),
        Event::Error(status) => Err(WatchError::Status(Box::new(status))),
    }
}

/// The event that did not decode, if it is certain what happened and to which object.
fn salvage<T>(error: StreamError) -> Result<Event<Result<T, StreamError>>, WatchError> {
    if let Some(status) = error.status() {
        return Err(WatchError::Status(Box::new(Status::clone(status))));
    }
    // An object of another kind may share its name with one of ours.
    let is_identified = error.is_identified() && error.error().kind() != ErrorKind::WrongKind;
    let event_type = error.event_type().unwrap_or_default();
    match Event::variant(event_type) {
        Some(variant) if is_identified || event_type == "BOOKMARK" => Ok(variant(Err(error))),
        _ => Err(WatchError::Unreadable(error)),
    }
}
