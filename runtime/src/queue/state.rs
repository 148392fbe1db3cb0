//! [`State`]: which keys wait, in which order, and which are being worked on. It has no clock and no lock.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use tokio::time::Instant;

use super::Priority;

/// After this many fresh keys in a row, one that is in the backlog gets a turn. Otherwise a steady flow of
/// changes would keep the backlog waiting for ever.
const MAX_FRESH_IN_A_ROW: u32 = 100;

/// When a key is due, and a number that keeps keys with one time in the order of their arrival.
type Place = (Instant, u64);

/// A key is in one of the three ordered maps exactly if its entry has a request and has not started.
pub(super) struct State<K> {
    entries: HashMap<K, Entry>,
    fresh: BTreeMap<Place, K>,
    backlog: BTreeMap<Place, K>,
    delayed: BTreeMap<Place, K>,
    /// When the work on each running key began.
    running: HashMap<K, Instant>,
    arrivals: u64,
    fresh_in_a_row: u32,
}

#[derive(Default)]
struct Entry {
    request: Option<Request>,
    /// How often the work has failed since it last succeeded.
    retries: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Request {
    place: Place,
    pub(super) priority: Priority,
}

impl Request {
    pub(super) fn due(&self) -> Instant {
        self.place.0
    }
}

impl<K> Default for State<K> {
    fn default() -> Self {
        Self {
            entries: HashMap::new(),
            fresh: BTreeMap::new(),
            backlog: BTreeMap::new(),
            delayed: BTreeMap::new(),
            running: HashMap::new(),
            arrivals: 0,
            fresh_in_a_row: 0,
        }
    }
}

impl<K: Clone + Eq + Hash> State<K> {
    /// Asks for `key` to be worked on at `due`. If it waits already, it keeps the earlier time and the higher
    /// priority. Tells whether the key was not waiting before.
    pub(super) fn add(&mut self, key: K, due: Instant, priority: Priority) -> bool {
        self.arrivals += 1;
        let mut request = Request { place: (due, self.arrivals), priority };
        let entry = self.entries.entry(key.clone()).or_default();
        let old = entry.request;
        if let Some(old) = old {
            request = Request { place: old.place.min(request.place), priority: old.priority.max(priority) };
            if request == old {
                return false;
            }
        }
        entry.request = Some(request);
        if let Some(old) = old {
            for keys in [&mut self.fresh, &mut self.backlog, &mut self.delayed] {
                keys.remove(&old.place);
            }
        }
        if !self.running.contains_key(&key) {
            self.delayed.insert(request.place, key);
        }
        old.is_none()
    }

    /// Moves the keys whose time has come in among those that are ready.
    fn wake(&mut self, now: Instant) {
        while let Some(first) = self.delayed.first_entry()
            && first.key().0 <= now
        {
            let (place, key) = first.remove_entry();
            match self.entries[&key].request.map(|request| request.priority) {
                Some(Priority::Backlog) => self.backlog.insert(place, key),
                _ => self.fresh.insert(place, key),
            };
        }
    }

    /// How many keys could start now.
    pub(super) fn ready(&mut self, now: Instant) -> usize {
        self.wake(now);
        self.fresh.len() + self.backlog.len()
    }

    /// When the first delayed key is due.
    pub(super) fn next_due(&self) -> Option<Instant> {
        self.delayed.first_key_value().map(|(place, _)| place.0)
    }

    /// Takes the key whose turn it is. Nobody else gets it before [`finish`](Self::finish).
    pub(super) fn start(&mut self, now: Instant) -> Option<(K, Request)> {
        self.wake(now);
        let is_backlogs_turn = self.fresh.is_empty() || self.fresh_in_a_row >= MAX_FRESH_IN_A_ROW;
        let (_, key) = if is_backlogs_turn && !self.backlog.is_empty() {
            self.fresh_in_a_row = 0;
            self.backlog.pop_first()?
        } else {
            self.fresh_in_a_row = if self.backlog.is_empty() { 0 } else { self.fresh_in_a_row + 1 };
            self.fresh.pop_first()?
        };
        let request = self.entries.get_mut(&key)?.request.take()?;
        self.running.insert(key.clone(), now);
        Some((key, request))
    }

    /// The count of the key's failures in a row, to read or to change.
    pub(super) fn retries(&mut self, key: &K) -> &mut u32 {
        &mut self.entries.entry(key.clone()).or_default().retries
    }

    /// Ends the work on `key`. If it was added meanwhile, it waits again. If not, it is forgotten.
    pub(super) fn finish(&mut self, key: &K) {
        self.running.remove(key);
        match self.entries.get(key).and_then(|entry| entry.request) {
            Some(request) => {
                self.delayed.insert(request.place, key.clone());
            }
            None => {
                self.entries.remove(key);
            }
        }
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &K> {
        self.entries.keys()
    }

    /// Forgets the keys for which `keep` is false, unless they have started.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(&K) -> bool) {
        self.entries.retain(|key, _| self.running.contains_key(key) || keep(key));
        for keys in [&mut self.fresh, &mut self.backlog, &mut self.delayed] {
            keys.retain(|_, key| self.entries.contains_key(key));
        }
    }

    pub(super) fn starts(&self) -> impl Iterator<Item = Instant> {
        self.running.values().copied()
    }

    pub(super) fn delayed(&self) -> usize {
        self.delayed.len()
    }
}
