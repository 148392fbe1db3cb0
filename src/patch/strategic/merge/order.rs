//! The order of a merged list.

use std::collections::HashMap;

use crate::patch::strategic::key::Key;
use crate::patch::strategic::{directive, is_deletion};
use crate::{Error, Result, Value};

/// Where each key first occurs in a list.
#[derive(Default)]
pub(super) struct Places(HashMap<Key, usize>);

impl Places {
    pub(super) fn of(keys: impl IntoIterator<Item = Key>) -> Self {
        let keys = keys.into_iter();
        let mut places = Self(HashMap::with_capacity(keys.size_hint().0));
        for (at, key) in keys.enumerate() {
            places.claim(key, at);
        }
        places
    }

    /// The place of `key`, which is `at` if it had none.
    pub(super) fn claim(&mut self, key: Key, at: usize) -> usize {
        *self.0.entry(key).or_insert(at)
    }

    pub(super) fn get(&self, key: &Key) -> Option<usize> {
        self.0.get(key).copied()
    }
}

/// Puts the items that `wanted` has in its order. The others keep the order that they had in the live
/// list, and each goes before the next wanted item only if it was before that one there.
pub(super) fn arrange(
    items: Vec<Value>,
    merge_key: Option<&str>,
    wanted: &Places,
    live: impl Fn(&Key) -> Option<usize>,
) -> Result<Vec<Value>> {
    let keys = Key::all(&items, merge_key)?;
    let mut arranged = Vec::with_capacity(items.len());
    let mut named = Vec::new();
    let mut others = Vec::new();
    for (item, key) in items.into_iter().zip(keys) {
        let wanted_place = wanted.get(&key);
        let live_place = live(&key);
        // Deletions are items only while two patches are combined, and then go last.
        let rank = if is_deletion(&item) { usize::MAX } else { wanted_place.or(live_place).unwrap_or(usize::MAX) };
        if wanted_place.is_some() {
            named.push((rank, live_place, item));
        } else {
            others.push((rank, live_place, item));
        }
    }
    named.sort_by_key(|(rank, ..)| *rank);
    others.sort_by_key(|(rank, ..)| *rank);
    let mut others = others.into_iter().peekable();
    for (_, live_place, item) in named {
        while let Some((.., other)) = others.next_if(|(_, place, _)| place.is_some() && *place < live_place) {
            arranged.push(other);
        }
        arranged.push(item);
    }
    arranged.extend(others.map(|(.., other)| other));
    Ok(arranged)
}

/// Refuses a list of `changes` that has an item which `order` lacks, or has two in another order.
pub(super) fn check(changes: &[Value], order: &[Key], merge_key: Option<&str>) -> Result<()> {
    if order.is_empty() {
        return Ok(());
    }
    let mut rest = order.iter();
    for (at, change) in changes.iter().enumerate().filter(|(_, change)| !is_deletion(change)) {
        let fits = match directive(change) {
            // Go looks at a directive only while some of the order is left.
            Some(_) => rest.len() > 0,
            None => {
                let key = Key::of(change, merge_key).map_err(|error| error.in_item(at))?;
                rest.any(|next| *next == key)
            }
        };
        if !fits {
            return Err(Error::invalid("the item is missing from $setElementOrder, or out of its order").in_item(at));
        }
    }
    Ok(())
}
