//! [`Seen`]: what a watch has reported, so that a new list can be turned into the changes that were missed.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};

use apimachinery::{Object, ObjectKey, StoredObject, Str};

use super::change::Change;
use crate::{Error, ErrorKind, Result};

/// An object, or the reason why it does not decode.
pub(super) type Item = Result<Box<dyn Object>>;

type MakeChange = fn(Box<dyn Object>) -> Change<Box<dyn Object>>;

/// Takes the items of lists and the events of watches, and queues the changes that they amount to.
#[derive(Default)]
pub(super) struct Seen {
    objects: HashMap<ObjectKey, Entry>,
    hasher: RandomState,
    /// Counts the lists that have begun.
    list: u32,
    pub(super) queue: VecDeque<Result<Change<Box<dyn Object>>>>,
}

struct Entry {
    /// A hash of the UID. It is `None` while no state of the object has decoded.
    uid: Option<u64>,
    /// It is empty if the latest state did not decode.
    resource_version: Str,
    /// The latest list that had the object, or that had begun when an event had it.
    list: u32,
}

impl Seen {
    pub(super) fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    pub(super) fn begin_list(&mut self) {
        self.list = self.list.wrapping_add(1);
    }

    /// An item of a list. It is no change if that state has been reported.
    pub(super) fn listed(&mut self, item: Item) -> Result<()> {
        self.record(item, Change::Added)
    }

    /// A `MODIFIED` event. The object may be new to us, if the watch began after a version.
    pub(super) fn modified(&mut self, item: Item) -> Result<()> {
        self.record(item, Change::Modified)
    }

    /// `if_unknown` makes the change for an object that has not been seen.
    fn record(&mut self, item: Item, if_unknown: MakeChange) -> Result<()> {
        let key = key_of(&item)?;
        let object = match item {
            Ok(object) => object,
            Err(error) => {
                // It still exists, so it must not be reported as deleted when the list ends.
                let uid = self.objects.get(&key).and_then(|entry| entry.uid);
                self.objects.insert(key, Entry { uid, resource_version: Str::new(), list: self.list });
                self.queue.push_back(Err(error));
                return Ok(());
            }
        };
        let uid = Some(self.uid_hash(&*object));
        let resource_version = object.read_resource_version();
        let entry = Entry { uid, resource_version: resource_version.clone(), list: self.list };
        let change = match self.objects.insert(key, entry) {
            None => if_unknown(object),
            Some(old) if old.uid.is_none() => Change::Added(object),
            Some(old) if old.uid != uid => {
                self.queue.push_back(Ok(Change::Deleted { key: object.key(), last: None }));
                Change::Added(object)
            }
            Some(old) if old.resource_version == resource_version && !resource_version.is_empty() => return Ok(()),
            Some(_) => Change::Modified(object),
        };
        self.queue.push_back(Ok(change));
        Ok(())
    }

    pub(super) fn deleted(&mut self, item: Item) -> Result<()> {
        let key = key_of(&item)?;
        self.objects.remove(&key);
        self.queue.push_back(Ok(Change::Deleted { key, last: item.ok() }));
        Ok(())
    }

    /// Whatever the list did not have was deleted while nobody watched.
    pub(super) fn end_list(&mut self, resource_version: Str) {
        let list = self.list;
        let mut gone: Vec<ObjectKey> =
            self.objects.extract_if(|_, entry| entry.list != list).map(|(key, _)| key).collect();
        gone.sort();
        self.queue.extend(gone.into_iter().map(|key| Ok(Change::Deleted { key, last: None })));
        self.queue.push_back(Ok(Change::Synced { resource_version }));
    }

    fn uid_hash(&self, object: &dyn Object) -> u64 {
        match object.metadata() {
            Some(metadata) => self.hasher.hash_one(metadata.uid()),
            None => self.hasher.hash_one(object.read_metadata().unwrap_or_default().uid.as_str()),
        }
    }
}

/// An object without a name could be any of those that we know, so nothing can be concluded from its stream.
fn key_of(item: &Item) -> Result<ObjectKey> {
    let key = match item {
        Ok(object) => Some(object.key()),
        Err(error) => error.object().cloned(),
    };
    match key {
        Some(key) if !key.name().is_empty() => Ok(key),
        _ => Err(Error::new(ErrorKind::Response, "the server has sent an object without a name")),
    }
}
