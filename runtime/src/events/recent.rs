//! [`Recent`]: a map that forgets its oldest entries.

use std::collections::HashMap;
use std::hash::Hash;
use std::mem;

const GENERATION_SIZE: usize = 4096;

/// It keeps at least the last [`GENERATION_SIZE`] entries, and at most twice as many.
pub(super) struct Recent<K, V> {
    young: HashMap<K, V>,
    old: HashMap<K, V>,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self { young: HashMap::new(), old: HashMap::new() }
    }
}

impl<K: Eq + Hash, V> Recent<K, V> {
    pub(super) fn take(&mut self, key: &K) -> Option<V> {
        self.young.remove(key).or_else(|| self.old.remove(key))
    }

    /// `key` must be new, or have been [taken](Self::take).
    pub(super) fn put(&mut self, key: K, value: V) {
        if self.young.len() >= GENERATION_SIZE {
            self.old = mem::take(&mut self.young);
        }
        self.young.insert(key, value);
    }
}
