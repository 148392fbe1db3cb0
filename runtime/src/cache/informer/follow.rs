//! Applying a watch's changes to the store.

use std::hint::black_box;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use apimachinery::rest::Backoff;
use apimachinery::{Object, ObjectKey, StoredObject};
use apimachinery_client::Change;
use tokio::sync::{mpsc, oneshot};
use tokio::task::coop::consume_budget;

use super::field_sets::FieldSets;
use super::packed::Held;
use super::store::{Entry, uid_of};
use super::subscribers::deliver;
use super::{Shared, State};
use crate::cache::event::Event;
use crate::cache::object_type::WatchOptions;
use crate::cache::{guarded, lock};
use crate::{Error, ErrorKind};

/// How long the watch may fail before reads and the health do. A server's restart is usually shorter.
const PATIENCE: Duration = Duration::from_secs(15);

/// The longest wait between attempts, before jitter. It is how late a new CRD or a new permission is noticed.
const MAX_BACKOFF: Duration = Duration::from_secs(8);

/// Just below the size from which glibc maps a block apart from the heap.
const BLOCK_BYTES: usize = 124 << 10;
const OBJECTS_FOR_A_BLOCK: u32 = 5;

/// Follows the source for ever. Each of `relists` is answered once a list that began after it is in the store.
pub(super) async fn run(shared: &Shared, mut relists: mpsc::Receiver<oneshot::Sender<()>>) {
    let source = &shared.source;
    let options = WatchOptions {
        mapping: &source.mapping,
        namespace: source.namespace.as_deref(),
        labels: source.labels.to_string(),
        fields: source.fields.to_string(),
        backoff: Backoff { max: MAX_BACKOFF, ..Backoff::default() },
        patience: PATIENCE,
    };
    let mut changes = (source.object_type.watch)(&shared.client, &options);
    let mut follower = Follower { shared, field_sets: FieldSets::default(), relist: None, added: 0 };
    loop {
        tokio::select! {
            biased;
            Some(answer) = relists.recv() => {
                changes.relist();
                follower.relist = Some(answer);
            }
            Some(change) = changes.next() => follower.apply(change),
        }
        consume_budget().await;
    }
}

struct Follower<'a> {
    shared: &'a Shared,
    field_sets: FieldSets,
    relist: Option<oneshot::Sender<()>>,
    added: u32,
}

impl Follower<'_> {
    fn apply(&mut self, change: Result<Change<Box<dyn Object>>, Error>) {
        match change {
            Ok(Change::Added(object)) => {
                self.put(object);
                self.make_room();
            }
            Ok(Change::Modified(object)) => {
                self.put(object);
                self.field_sets.tidy();
            }
            Ok(Change::Deleted { key, last }) => {
                self.remove(&key, last);
                self.field_sets.tidy();
            }
            Ok(Change::Synced { resource_version }) => self.end_list(&resource_version),
            Ok(Change::Resumed) => {
                tracing::info!(watch = %self.shared.source, "the cache follows the server again");
                self.shared.set_failure(None);
            }
            Ok(_) => {}
            Err(error) => match error.object().cloned() {
                Some(key) => self.set_aside(&key, error),
                None => {
                    // A cache may wait for its kind for ever, which is worth saying only once.
                    let was_not_served = self.shared.state().failure.as_ref().is_some_and(Error::is_not_served);
                    if !(was_not_served && error.is_not_served()) {
                        tracing::warn!(watch = %self.shared.source, %error, "the cache does not follow the server");
                    }
                    self.shared.set_failure(Some(error));
                }
            },
        }
    }

    /// glibc grows a worker thread's heap by only as much as the next allocation lacks, with a system call each
    /// time. For a pod that is four calls. Allocating and freeing one large block grows it for several objects.
    fn make_room(&mut self) {
        self.added = self.added.wrapping_add(1);
        if self.added.is_multiple_of(OBJECTS_FOR_A_BLOCK) {
            black_box(Vec::<u8>::with_capacity(BLOCK_BYTES));
        }
    }

    fn put(&mut self, object: Box<dyn Object>) {
        // A transform may remove these.
        let key = object.key();
        let version = object.read_resource_version();
        let uid = uid_of(&*object);
        let Some(mut object) = self.transformed(object) else {
            let message = format!("a transform of {} has panicked on {key}", self.shared.source);
            return self.set_aside(&key, Error::new(ErrorKind::Decode, message));
        };
        self.field_sets.share(&mut *object);
        let is_packed = self.shared.is_packed.load(Ordering::Relaxed);
        let packed = if is_packed { self.shared.packer.pack(&mut *object) } else { None };
        let object: Arc<dyn Object> = object.into();
        let entry = Entry { held: packed.unwrap_or_else(|| Held::Plain(object.clone())), version, uid };

        let _delivery = lock(&self.shared.delivery);
        let mut state = self.shared.state();
        let old = state.store.put(&key, entry, &*object);
        self.review(&mut state, &key);
        let is_initial = !state.has_synced;
        let subscribers = state.subscribers.clone();
        drop(state);

        if !subscribers.is_empty() {
            let event = match old {
                Some(old) => Event::Modified { old: self.shared.packer.open(old), new: object },
                None => Event::Added { object, is_initial },
            };
            deliver(&subscribers, &key, &event);
        }
    }

    fn remove(&mut self, key: &ObjectKey, last: Option<Box<dyn Object>>) {
        let version = last.as_ref().map(|last| last.read_resource_version());

        let _delivery = lock(&self.shared.delivery);
        let mut state = self.shared.state();
        let old = state.store.remove(key);
        if let Some(version) = version
            && state.expectations.deleted_at(key, &version)
        {
            self.shared.readers.notify_waiters();
        }
        self.review(&mut state, key);
        let subscribers = state.subscribers.clone();
        drop(state);

        // The handlers have never heard of an object that never decoded.
        if let Some(old) = old
            && !subscribers.is_empty()
        {
            let last = match last.and_then(|last| self.transformed(last)) {
                Some(last) => last.into(),
                None => self.shared.packer.open(old),
            };
            deliver(&subscribers, key, &Event::Deleted { last });
        }
    }

    fn set_aside(&self, key: &ObjectKey, error: Error) {
        tracing::error!(watch = %self.shared.source, object = %key, %error, "an object is set aside");
        let mut state = self.shared.state();
        state.store.set_aside(key, error);
        self.review(&mut state, key);
        self.shared.identifier.notify_one();
    }

    fn end_list(&mut self, version: &str) {
        let mut state = self.shared.state();
        state.has_synced = true;
        state.expectations.listed_at(version);
        drop(state);
        if let Some(answer) = self.relist.take() {
            let _ = answer.send(());
        }
        self.shared.readers.notify_waiters();
    }

    /// What the store has under `key` has changed.
    fn review(&self, state: &mut State, key: &ObjectKey) {
        // A read may be waiting for the owner of an object that was set aside.
        if state.expectations.review(key, &state.store) || state.store.take_news_of_owners() {
            self.shared.announce(state);
        }
    }

    /// It is `None` if a transform panics.
    fn transformed(&self, mut object: Box<dyn Object>) -> Option<Box<dyn Object>> {
        for transform in &self.shared.source.transforms {
            guarded("transform", || transform.apply(&mut *object))?;
        }
        Some(object)
    }
}
