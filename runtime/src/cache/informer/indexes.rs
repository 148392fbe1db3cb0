//! [`Table`]: the content of one index.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use apimachinery::{Object, ObjectKey};

use crate::cache::guarded;
use crate::cache::index::{Digest, Digests, IndexId, Lookup};

pub(super) struct Table {
    pub(super) id: IndexId,
    digests: Digests,
    keys: HashMap<Digest, BTreeSet<Arc<ObjectKey>>>,
    /// Where each key is in `keys`. With this, removing an object needs neither the object nor the user's function.
    places: HashMap<Arc<ObjectKey>, Box<[Digest]>>,
    /// The objects on which the function has panicked.
    pub(super) failed: BTreeSet<ObjectKey>,
}

impl Table {
    pub(super) fn new(lookup: &Lookup) -> Self {
        Self {
            id: lookup.id,
            digests: lookup.digests.clone(),
            keys: HashMap::new(),
            places: HashMap::new(),
            failed: BTreeSet::new(),
        }
    }

    /// The keys of the objects that have the value, in order.
    pub(super) fn find(&self, digest: &Digest) -> impl Iterator<Item = &ObjectKey> {
        self.keys.get(digest).into_iter().flatten().map(|key| &**key)
    }

    pub(super) fn put(&mut self, key: &ObjectKey, object: &dyn Object) {
        let Some(digests) = guarded("index", || (self.digests)(object)) else {
            self.remove(key);
            self.failed.insert(key.clone());
            return;
        };
        if self.places.get(key).is_some_and(|old| **old == *digests) {
            return;
        }
        self.remove(key);
        if digests.is_empty() {
            return;
        }
        let key = Arc::new(key.clone());
        for digest in &digests {
            self.keys.entry(*digest).or_default().insert(key.clone());
        }
        self.places.insert(key, digests.into());
    }

    pub(super) fn remove(&mut self, key: &ObjectKey) {
        self.failed.remove(key);
        for digest in self.places.remove(key).unwrap_or_default() {
            if let Some(keys) = self.keys.get_mut(&digest) {
                keys.remove(key);
                if keys.is_empty() {
                    self.keys.remove(&digest);
                }
            }
        }
    }
}
