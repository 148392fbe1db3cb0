//! Handing events to handlers.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use apimachinery::{Object, ObjectKey};
use tokio::task::coop::consume_budget;

use super::Informer;
use super::store::Query;
use crate::cache::event::Event;
use crate::cache::{guarded, lock};

/// It gets the key that the object is stored under, which a transform cannot change.
pub(in crate::cache) type Handler = Arc<dyn Fn(&ObjectKey, &Event<dyn Object>) + Send + Sync>;

/// A handler of one informer.
pub(in crate::cache) struct Subscriber {
    handler: Handler,
    /// It is held while the handler gets the objects that existed, so no later event overtakes them.
    turn: Mutex<()>,
    is_attached: AtomicBool,
}

impl Subscriber {
    fn call(&self, key: &ObjectKey, event: &Event<dyn Object>) {
        if self.is_attached.load(Ordering::Acquire) {
            guarded("event handler", || (self.handler)(key, event));
        }
    }
}

pub(super) fn deliver(subscribers: &[Arc<Subscriber>], key: &ObjectKey, event: &Event<dyn Object>) {
    for subscriber in subscribers {
        let _turn = lock(&subscriber.turn);
        subscriber.call(key, event);
    }
}

impl Informer {
    /// A change and the list of its subscribers are taken under one lock, and so are the objects and the addition
    /// here. So each change is either in those objects or is an event, and never both.
    pub(in crate::cache) fn subscribe(&self, handler: Handler) -> Arc<Subscriber> {
        let subscriber = Arc::new(Subscriber { handler, turn: Mutex::new(()), is_attached: AtomicBool::new(true) });
        let turn = lock(&subscriber.turn);
        let mut state = self.shared.state();
        let existing = state.store.entries();
        state.subscribers = state.subscribers.iter().chain([&subscriber]).cloned().collect();
        drop(state);
        for (key, held) in existing {
            subscriber.call(&key, &Event::Added { object: self.shared.packer.open(held), is_initial: true });
        }
        drop(turn);
        subscriber
    }

    /// It does not wait for a call that is running, so a handler may detach itself.
    pub(in crate::cache) fn unsubscribe(&self, subscriber: &Arc<Subscriber>) {
        subscriber.is_attached.store(false, Ordering::Release);
        let mut state = self.shared.state();
        state.subscribers = state.subscribers.iter().filter(|other| !Arc::ptr_eq(other, subscriber)).cloned().collect();
    }

    /// Hands every object to `subscriber` once more.
    pub(in crate::cache) async fn resync(&self, subscriber: &Subscriber) {
        for key in self.keys() {
            self.resync_one(subscriber, &key);
            consume_budget().await;
        }
    }

    fn resync_one(&self, subscriber: &Subscriber, key: &ObjectKey) {
        let _delivery = lock(&self.shared.delivery);
        let held = self.shared.state().store.select(Query::Key(key), true, &self.shared.packer).pop();
        if let Some(held) = held {
            subscriber.call(key, &Event::Resynced { object: self.shared.packer.open(held) });
        }
    }

    pub(in crate::cache) fn keys(&self) -> Vec<ObjectKey> {
        self.shared.state().store.keys(None)
    }
}
