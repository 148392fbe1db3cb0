//! [`Map`], the string-keyed map that API objects hold, and its iterators.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Index;
use std::{fmt, mem, slice, vec};

use indexmap::IndexMap;

use crate::Str;
use crate::base::order;

/// Up to this many entries, a sorted slice is smaller and faster than a hash table.
pub(crate) const SMALL: usize = 32;

/// A map from strings to `V` that iterates, and is written, in key order.
///
/// ```
/// use apimachinery::{Map, Str};
///
/// let mut labels: Map<Str> = Map::from([("tier", "front")]);
/// labels.insert("app", "web".into());
/// assert_eq!(labels["app"], "web");
/// assert_eq!(labels.keys().collect::<Vec<_>>(), ["app", "tier"]);
/// ```
#[derive(Clone)]
pub struct Map<V>(Entries<V>);

/// Two words, so that a [`Value`](crate::Value) needs no more room than a [`Str`].
#[derive(Clone)]
enum Entries<V> {
    /// Sorted, and with no room to spare, as decoding leaves it.
    Exact(Box<[(Str, V)]>),
    /// `None` is the empty map. Many are, and this form takes no call to make, clone or drop.
    Growing(Option<Box<Growing<V>>>),
}

#[derive(Clone)]
enum Growing<V> {
    Sorted(Vec<(Str, V)>),
    /// Hashed with a random seed, so that chosen keys cannot collide.
    Hashed(IndexMap<Str, V>),
}

/// The entries in either of their layouts, whoever holds them.
enum Layout<S, H> {
    Sorted(S),
    Hashed(H),
}

/// Where `key` is among sorted `pairs`, or else where it belongs.
fn search<V>(pairs: &[(Str, V)], key: &str) -> Result<usize, usize> {
    pairs.binary_search_by(|(probe, _)| compare(probe, key))
}

/// `a.cmp(b)`, without a call when the first bytes decide it.
#[inline(always)]
fn compare(a: &str, b: &str) -> Ordering {
    match (a.as_bytes().first_chunk(), b.as_bytes().first_chunk()) {
        (Some(a), Some(b)) if a != b => u32::from_be_bytes(*a).cmp(&u32::from_be_bytes(*b)),
        _ if a.as_bytes().first() != b.as_bytes().first() => a.as_bytes().first().cmp(&b.as_bytes().first()),
        _ => a.cmp(b),
    }
}

/// [`search`] for a key that is about to be inserted. Kubernetes writes maps in key order, so it
/// usually goes last.
#[inline(always)]
fn search_from_end<V>(pairs: &[(Str, V)], key: &str) -> Result<usize, usize> {
    match pairs.last() {
        Some((last, _)) if compare(last, key).is_ge() => search(pairs, key),
        _ => Err(pairs.len()),
    }
}

fn sort_keys<V>(table: &mut IndexMap<Str, V>) {
    let key = |index: usize| table.get_index(index).map(|(key, _)| key);
    let sources = order::sources(table.len(), &|a, b| key(a).cmp(&key(b)));
    order::arrange(sources, &mut |a, b| table.swap_indices(a, b));
}

impl<V> Map<V> {
    /// An empty map.
    #[inline]
    pub const fn new() -> Self {
        Self(Entries::Growing(None))
    }

    /// The number of entries.
    #[inline]
    pub fn len(&self) -> usize {
        match self.layout() {
            Layout::Sorted(pairs) => pairs.len(),
            Layout::Hashed(table) => table.len(),
        }
    }

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value under `key`.
    pub fn get(&self, key: &str) -> Option<&V> {
        match self.layout() {
            Layout::Sorted(pairs) => search(pairs, key).ok().map(|at| &pairs[at].1),
            Layout::Hashed(table) => table.get(key),
        }
    }

    /// The value under `key`, to edit.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut V> {
        match self.layout_mut() {
            Layout::Sorted(pairs) => search(pairs, key).ok().map(|at| &mut pairs[at].1),
            Layout::Hashed(table) => table.get_mut(key),
        }
    }

    /// Whether there is a value under `key`.
    pub fn contains_key(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// Puts `value` under `key`, and returns the value that was there.
    pub fn insert(&mut self, key: impl Into<Str>, value: V) -> Option<V> {
        self.replace(key.into(), value).1
    }

    /// The value under `key`, which is first made by `make` if there is none.
    pub fn get_or_insert_with(&mut self, key: &str, make: impl FnOnce() -> V) -> &mut V {
        let found = match self.layout() {
            Layout::Sorted(pairs) => search(pairs, key).ok(),
            Layout::Hashed(table) => table.get_index_of(key),
        };
        let Some(at) = found else {
            return self.replace(key.into(), make()).0;
        };
        match self.layout_mut() {
            Layout::Sorted(pairs) => &mut pairs[at].1,
            Layout::Hashed(table) => &mut table[at],
        }
    }

    /// Takes out the value under `key`.
    pub fn remove(&mut self, key: &str) -> Option<V> {
        self.get(key)?;
        match self.growing() {
            Growing::Sorted(pairs) => search(pairs, key).ok().map(|at| pairs.remove(at).1),
            Growing::Hashed(table) => table.swap_remove(key),
        }
    }

    /// Keeps only the entries for which `keep` holds. It sees them in no particular order.
    pub fn retain(&mut self, mut keep: impl FnMut(&Str, &mut V) -> bool) {
        match self.growing() {
            Growing::Sorted(pairs) => pairs.retain_mut(|(key, value)| keep(key, value)),
            Growing::Hashed(table) => table.retain(keep),
        }
    }

    /// Removes every entry.
    pub fn clear(&mut self) {
        *self = Self::new();
    }

    /// The entries, in key order.
    #[inline]
    pub fn iter(&self) -> MapIter<'_, V> {
        MapIter(match self.layout() {
            Layout::Sorted(pairs) => Cursor::Pairs(pairs.iter()),
            Layout::Hashed(table) => {
                let mut entries: Vec<_> = table.iter().collect();
                order::sort_by_key(&mut entries, |(key, _)| *key);
                Cursor::Gathered(entries.into_iter())
            }
        })
    }

    /// The entries, in key order, with values to edit.
    pub fn iter_mut(&mut self) -> MapIterMut<'_, V> {
        MapIterMut(match self.layout_mut() {
            Layout::Sorted(pairs) => Cursor::Pairs(pairs.iter_mut()),
            Layout::Hashed(table) => {
                sort_keys(table);
                Cursor::Gathered(table.iter_mut())
            }
        })
    }

    /// The keys, in order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &Str> {
        self.iter().map(|(key, _)| key)
    }

    /// The values, in key order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }

    /// The values, in key order, to edit.
    pub fn values_mut(&mut self) -> impl ExactSizeIterator<Item = &mut V> {
        self.iter_mut().map(|(_, value)| value)
    }

    /// Takes the keys, in order.
    pub fn into_keys(self) -> impl ExactSizeIterator<Item = Str> {
        self.into_iter().map(|(key, _)| key)
    }

    /// Takes the values, in key order.
    pub fn into_values(self) -> impl ExactSizeIterator<Item = V> {
        self.into_iter().map(|(_, value)| value)
    }

    #[inline]
    fn layout(&self) -> Layout<&[(Str, V)], &IndexMap<Str, V>> {
        match &self.0 {
            Entries::Exact(pairs) => Layout::Sorted(pairs),
            Entries::Growing(None) => Layout::Sorted(&[]),
            Entries::Growing(Some(growing)) => match &**growing {
                Growing::Sorted(pairs) => Layout::Sorted(pairs),
                Growing::Hashed(table) => Layout::Hashed(table),
            },
        }
    }

    fn layout_mut(&mut self) -> Layout<&mut [(Str, V)], &mut IndexMap<Str, V>> {
        match &mut self.0 {
            Entries::Exact(pairs) => Layout::Sorted(pairs),
            Entries::Growing(None) => Layout::Sorted(&mut []),
            Entries::Growing(Some(growing)) => match &mut **growing {
                Growing::Sorted(pairs) => Layout::Sorted(pairs),
                Growing::Hashed(table) => Layout::Hashed(table),
            },
        }
    }

    /// The entries, in a form whose length can change.
    #[inline]
    fn growing(&mut self) -> &mut Growing<V> {
        if let Entries::Exact(pairs) = &mut self.0 {
            self.0 = Entries::Growing(Some(Box::new(Growing::Sorted(mem::take(pairs).into_vec()))));
        }
        match &mut self.0 {
            Entries::Growing(growing) => growing.get_or_insert_with(|| Box::new(Growing::Sorted(Vec::new()))),
            Entries::Exact(_) => unreachable!("it was just replaced"),
        }
    }

    /// Inserts, and returns the new value's place and the old value.
    pub(crate) fn replace(&mut self, key: Str, value: V) -> (&mut V, Option<V>) {
        let growing = self.growing();
        if let Growing::Sorted(pairs) = growing
            && pairs.len() >= SMALL
        {
            *growing = Growing::Hashed(mem::take(pairs).into_iter().collect());
        }
        match growing {
            Growing::Sorted(pairs) => match search_from_end(pairs, &key) {
                Ok(at) => {
                    let old = mem::replace(&mut pairs[at].1, value);
                    (&mut pairs[at].1, Some(old))
                }
                Err(at) => {
                    // The commonest map has a CPU and a memory, and then needs no shrinking.
                    if pairs.capacity() == 0 {
                        *pairs = Vec::with_capacity(2);
                    }
                    pairs.insert(at, (key, value));
                    (&mut pairs[at].1, None)
                }
            },
            Growing::Hashed(table) => {
                let (at, old) = table.insert_full(key, value);
                (&mut table[at], old)
            }
        }
    }

    /// Makes room for exactly `more` entries, as far as a small map can hold them.
    pub(crate) fn reserve(&mut self, more: usize) {
        if more > 0
            && let Growing::Sorted(pairs) = self.growing()
        {
            match pairs.capacity() {
                0 => *pairs = Vec::with_capacity(more.min(SMALL)),
                _ => pairs.reserve_exact(more.min(SMALL)),
            }
        }
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        if let Entries::Growing(Some(growing)) = &mut self.0 {
            match &mut **growing {
                Growing::Sorted(pairs) => self.0 = Entries::Exact(mem::take(pairs).into_boxed_slice()),
                Growing::Hashed(table) => table.shrink_to_fit(),
            }
        }
    }

    /// A map of at most [`SMALL`] pairs, whose keys ascend.
    #[inline]
    pub(crate) fn from_sorted(pairs: Vec<(Str, V)>) -> Self {
        debug_assert!(pairs.len() <= SMALL && pairs.is_sorted_by(|a, b| a.0 < b.0));
        Self(Entries::Exact(pairs.into_boxed_slice()))
    }
}

impl<V> Default for Map<V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<V: fmt::Debug> fmt::Debug for Map<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

impl<V: PartialEq> PartialEq for Map<V> {
    fn eq(&self, other: &Self) -> bool {
        match (self.layout(), other.layout()) {
            (Layout::Sorted(ours), Layout::Sorted(theirs)) => ours == theirs,
            _ => self.len() == other.len() && self.iter().all(|(key, value)| other.get(key) == Some(value)),
        }
    }
}

impl<V: Eq> Eq for Map<V> {}

impl<V: Hash> Hash for Map<V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.len().hash(state);
        for entry in self {
            entry.hash(state);
        }
    }
}

impl<V> Index<&str> for Map<V> {
    type Output = V;

    /// # Panics
    ///
    /// If there is no value under `key`, as std's maps do.
    fn index(&self, key: &str) -> &V {
        self.get(key).expect("no entry found for key")
    }
}

impl<K: Into<Str>, V> Extend<(K, V)> for Map<V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        let entries = entries.into_iter();
        self.reserve(entries.size_hint().0);
        for (key, value) in entries {
            self.insert(key, value);
        }
    }
}

impl<K: Into<Str>, V> FromIterator<(K, V)> for Map<V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        map.extend(entries);
        map.shrink_to_fit();
        map
    }
}

impl<K: Into<Str>, T: Into<V>, V, const N: usize> From<[(K, T); N]> for Map<V> {
    fn from(entries: [(K, T); N]) -> Self {
        entries.into_iter().map(|(key, value)| (key, value.into())).collect()
    }
}

#[derive(Clone, Debug)]
enum Cursor<P, G> {
    Pairs(P),
    Gathered(G),
}

type Borrowing<'a, V> = Cursor<slice::Iter<'a, (Str, V)>, vec::IntoIter<(&'a Str, &'a V)>>;
type Editing<'a, V> = Cursor<slice::IterMut<'a, (Str, V)>, indexmap::map::IterMut<'a, Str, V>>;

/// The entries of a [`Map`], borrowed.
#[derive(Clone, Debug)]
pub struct MapIter<'a, V>(Borrowing<'a, V>);

/// The entries of a [`Map`], with values to edit.
#[derive(Debug)]
pub struct MapIterMut<'a, V>(Editing<'a, V>);

/// The entries of a [`Map`], owned.
#[derive(Clone, Debug)]
pub struct MapIntoIter<V>(Cursor<vec::IntoIter<(Str, V)>, indexmap::map::IntoIter<Str, V>>);

macro_rules! iterator {
    ($name:ident<$($lifetime:lifetime,)? V>, $item:ty, $pair:expr) => {
        impl<$($lifetime,)? V> Iterator for $name<$($lifetime,)? V> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                match &mut self.0 {
                    Cursor::Pairs(pairs) => pairs.next().map($pair),
                    Cursor::Gathered(entries) => entries.next(),
                }
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                match &self.0 {
                    Cursor::Pairs(pairs) => pairs.size_hint(),
                    Cursor::Gathered(entries) => entries.size_hint(),
                }
            }
        }

        impl<$($lifetime,)? V> ExactSizeIterator for $name<$($lifetime,)? V> {}
    };
}

iterator!(MapIter<'a, V>, (&'a Str, &'a V), |(key, value)| (key, value));
iterator!(MapIterMut<'a, V>, (&'a Str, &'a mut V), |(key, value)| (&*key, value));
iterator!(MapIntoIter<V>, (Str, V), |pair| pair);

impl<'a, V> IntoIterator for &'a Map<V> {
    type Item = (&'a Str, &'a V);
    type IntoIter = MapIter<'a, V>;

    fn into_iter(self) -> MapIter<'a, V> {
        self.iter()
    }
}

impl<'a, V> IntoIterator for &'a mut Map<V> {
    type Item = (&'a Str, &'a mut V);
    type IntoIter = MapIterMut<'a, V>;

    fn into_iter(self) -> MapIterMut<'a, V> {
        self.iter_mut()
    }
}

impl<V> IntoIterator for Map<V> {
    type Item = (Str, V);
    type IntoIter = MapIntoIter<V>;

    fn into_iter(self) -> MapIntoIter<V> {
        let growing = match self.0 {
            Entries::Exact(pairs) => Growing::Sorted(pairs.into_vec()),
            Entries::Growing(None) => Growing::Sorted(Vec::new()),
            Entries::Growing(Some(growing)) => *growing,
        };
        MapIntoIter(match growing {
            Growing::Sorted(pairs) => Cursor::Pairs(pairs.into_iter()),
            Growing::Hashed(mut table) => {
                sort_keys(&mut table);
                Cursor::Gathered(table.into_iter())
            }
        })
    }
}
