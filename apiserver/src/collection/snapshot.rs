//! [`Snapshot`]: the objects of a resource at one revision.

use std::ops::Bound;

use apimachinery::Str;
use rpds::RedBlackTreeMapSync;

use super::stored::Stored;
use crate::storage::Revision;

/// Cloning it takes constant time, and a change to one clone copies only a path of the tree.
#[derive(Clone, Default)]
pub(super) struct Snapshot {
    pub(super) revision: Revision,
    objects: RedBlackTreeMapSync<Str, Stored>,
    /// How many objects each namespace has, so that a page knows how many remain without counting them.
    counts: RedBlackTreeMapSync<Str, usize>,
}

impl Snapshot {
    pub(super) fn get(&self, key: &str) -> Option<&Stored> {
        self.objects.get(key)
    }

    /// The objects whose key is `start` or later, in order.
    pub(super) fn starting_at<'a>(&'a self, start: &'a str) -> impl Iterator<Item = &'a Stored> + Send {
        self.objects.range::<str, _>((Bound::Included(start), Bound::Unbounded)).map(|(_, stored)| stored)
    }

    /// How many objects are in `scope`, which is `namespace/` or empty.
    pub(super) fn count(&self, scope: &str) -> usize {
        match scope.strip_suffix('/') {
            Some(namespace) => self.counts.get(namespace).copied().unwrap_or(0),
            None => self.objects.size(),
        }
    }

    /// Makes `new` the object under `key`, or removes that object. Returns what was there.
    pub(super) fn replace(&mut self, key: &str, new: Option<Stored>) -> Option<Stored> {
        let old = self.objects.get(key).cloned();
        match (&old, &new) {
            (None, Some(added)) => self.recount(added.namespace(), 1),
            (Some(removed), None) => self.recount(removed.namespace(), -1),
            _ => {}
        }
        if let Some(new) = new {
            self.objects.insert_mut(key.into(), new);
        } else {
            self.objects.remove_mut(key);
        }
        old
    }

    fn recount(&mut self, namespace: &str, difference: isize) {
        let count = self.counts.get(namespace).copied().unwrap_or(0).saturating_add_signed(difference);
        if count == 0 {
            self.counts.remove_mut(namespace);
        } else {
            self.counts.insert_mut(namespace.into(), count);
        }
    }
}
