//! [`Scratch`], where untyped collections are gathered.

use std::cell::Cell;
use std::cmp::Ordering;
use std::mem;

use crate::base::order;
use crate::{Str, Value};

type Entry = (Str, Value);

/// The items and entries of the lists and maps that are still open. Gathering them here gives each
/// collection one allocation, of its exact size.
///
/// Every value is read straight into a *slot*, which is the index of an entry. Returning it instead would
/// copy a value that was written a moment ago, and that stalls the processor.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) items: Vec<Value>,
    pub(super) entries: Vec<Entry>,
}

/// The most items and entries that a thread keeps room for between documents: 12 KiB at worst.
const KEPT: usize = 256;

thread_local! {
    /// The buffers of the last document, for the next one. Allocating them anew would slow all later allocations:
    /// asked for a large block, glibc first merges the small free ones that it would have handed out next.
    static SPARE: Cell<(Vec<Value>, Vec<Entry>)> = const { Cell::new((Vec::new(), Vec::new())) };
}

impl Scratch {
    /// Takes the thread's spare buffers, unless this has buffers already.
    pub(super) fn prepare(&mut self) {
        if self.entries.capacity() == 0 {
            let (items, entries) = SPARE.try_with(Cell::take).unwrap_or_default();
            self.items = items;
            self.entries = entries;
        }
    }

    /// Appends a blank entry, and returns its slot.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn push(&mut self) -> usize {
        let slot = self.entries.len();
        self.entries.push(const { (Str::new(), Value::Null) });
        slot
    }

    /// Puts a null under `key` in the map whose entries start at `base`, in key order, and returns its slot.
    ///
    /// `prefixes` holds the first bytes of each key as a number, and ends in room for one more. If the key is
    /// there already, this returns `None` and `prefixes` must not be used again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn insert(&mut self, base: usize, prefixes: &mut [u64], key: &str) -> Option<usize> {
        let prefix = order::prefix(key.as_bytes());
        let slot = match prefixes {
            [.., last, _] if *last >= prefix => self.insert_out_of_order(base, prefixes, prefix, key)?,
            // Kubernetes writes maps in key order, so a key usually goes last.
            _ => {
                *prefixes.last_mut()? = prefix;
                self.push()
            }
        };
        self.entries[slot].0.fill(key);
        Some(slot)
    }

    #[inline(never)]
    fn insert_out_of_order(&mut self, base: usize, prefixes: &mut [u64], prefix: u64, key: &str) -> Option<usize> {
        let mut at = prefixes.len().checked_sub(1)?;
        while at > 0 {
            match prefixes[at - 1].cmp(&prefix).then_with(|| self.entries[base + at - 1].0.as_str().cmp(key)) {
                Ordering::Less => break,
                Ordering::Equal => return None,
                Ordering::Greater => {
                    prefixes[at] = prefixes[at - 1];
                    at -= 1;
                }
            }
        }
        prefixes[at] = prefix;
        self.entries.insert(base + at, const { (Str::new(), Value::Null) });
        Some(base + at)
    }

    /// Fills a slot that holds null. `make` runs after the bounds check, so the value is built in place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn set(&mut self, slot: usize, make: impl FnOnce() -> Value) -> &mut Value {
        let place = &mut self.entries[slot].1;
        debug_assert!(matches!(place, Value::Null), "only null owns nothing, and may be forgotten");
        // A plain assignment would first call the drop code of `Value`.
        mem::forget(mem::replace(place, make()));
        place
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn set_str(&mut self, slot: usize, text: &str) {
        if let Value::Str(place) = self.set(slot, || const { Value::Str(Str::new()) }) {
            place.fill(text);
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // After an error they are not empty.
        let is_empty = self.items.is_empty() && self.entries.is_empty();
        if is_empty && (1..=KEPT).contains(&(self.items.capacity() + self.entries.capacity())) {
            // A thread that is ending keeps nothing.
            let _ = SPARE.try_with(|spare| spare.set((mem::take(&mut self.items), mem::take(&mut self.entries))));
        }
    }
}
