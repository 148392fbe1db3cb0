//! [`EventStream`]: a cache's events, merged while they wait for their reader.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::marker::PhantomData;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use apimachinery::{Object, ObjectKey};
use futures_core::Stream;
use futures_util::StreamExt;

use super::event::{Event, Filter, passes};
use super::informer::Handler;
use super::lock;
use super::subscription::Subscription;

/// The events of a cache, from [`Cache::events`](super::Cache::events). It never ends.
///
/// Events for one object that have not been read yet are merged, so a slow reader delays nobody and takes no more
/// memory than the collection does. Two changes become one, and an object that came and went is not reported.
/// Filters see the merged event.
#[must_use = "a stream does nothing until it is read"]
pub struct EventStream<T> {
    backlog: Arc<Mutex<Backlog>>,
    filters: Vec<Filter>,
    _subscription: Subscription,
    object: PhantomData<fn() -> T>,
}

impl<T: Object> EventStream<T> {
    pub(super) fn new(filters: Vec<Filter>, subscribe: impl FnOnce(Handler) -> Subscription) -> Self {
        let backlog: Arc<Mutex<Backlog>> = Arc::default();
        let subscription = subscribe(handler_for(backlog.clone()));
        Self { backlog, filters, _subscription: subscription, object: PhantomData }
    }

    /// The next event. It is never `None`. Nothing is lost if the future is dropped.
    pub async fn next(&mut self) -> Option<Event<T>> {
        StreamExt::next(self).await
    }
}

impl<T: Object> Stream for EventStream<T> {
    type Item = Event<T>;

    fn poll_next(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Event<T>>> {
        loop {
            let Some(event) = lock(&self.backlog).pop(context.waker()) else { return Poll::Pending };
            if passes(&self.filters, &event) {
                return Poll::Ready(Some(event.typed()));
            }
        }
    }
}

impl<T> fmt::Debug for EventStream<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EventStream").finish_non_exhaustive()
    }
}

fn handler_for(backlog: Arc<Mutex<Backlog>>) -> Handler {
    Arc::new(move |key, event| {
        let reader = lock(&backlog).push(key, event.clone());
        if let Some(reader) = reader {
            reader.wake();
        }
    })
}

/// It has at most two events for a key: the deletion of an object that the reader knows, and one for the object
/// that exists.
#[derive(Default)]
struct Backlog {
    events: BTreeMap<u64, (ObjectKey, Event<dyn Object>)>,
    /// The number of each key's event, unless that is a deletion.
    mergeable: HashMap<ObjectKey, u64>,
    next_number: u64,
    reader: Option<Waker>,
}

impl Backlog {
    /// Returns the reader, if that is waiting.
    fn push(&mut self, key: &ObjectKey, event: Event<dyn Object>) -> Option<Waker> {
        let earlier = self.mergeable.remove(key).and_then(|number| self.events.remove_entry(&number));
        // A merged event keeps its place, so an object that changes all the time still gets its turn.
        let (number, event) = match earlier {
            Some((number, (_, earlier))) => (number, merge(earlier, event)?),
            None => {
                self.next_number += 1;
                (self.next_number, event)
            }
        };
        if !matches!(event, Event::Deleted { .. }) {
            self.mergeable.insert(key.clone(), number);
        }
        self.events.insert(number, (key.clone(), event));
        self.reader.take()
    }

    fn pop(&mut self, reader: &Waker) -> Option<Event<dyn Object>> {
        let Some((number, (key, event))) = self.events.pop_first() else {
            self.reader = Some(reader.clone());
            return None;
        };
        if self.mergeable.get(&key) == Some(&number) {
            self.mergeable.remove(&key);
        }
        Some(event)
    }
}

/// It is `None` if the two cancel out.
fn merge(earlier: Event<dyn Object>, later: Event<dyn Object>) -> Option<Event<dyn Object>> {
    match (earlier, later) {
        (Event::Added { .. }, Event::Deleted { .. }) => None,
        (Event::Added { is_initial, .. }, Event::Modified { new, .. }) => {
            Some(Event::Added { object: new, is_initial })
        }
        (Event::Modified { old, .. }, Event::Modified { new, .. }) => Some(Event::Modified { old, new }),
        (earlier, Event::Resynced { .. }) => Some(earlier),
        (_, later) => Some(later),
    }
}
