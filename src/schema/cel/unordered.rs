//! [`Unordered`]: a list of type `set` or `map`, whose order counts for nothing in `==`.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use cel::ExecutionError;
use cel::common::traits::{Adder, Container, Indexer, Iterable, Sizer, Zeroer};
use cel::common::types::{
    CelBool, CelBytes, CelDouble, CelDuration, CelInt, CelList, CelMap, CelString, CelTimestamp, CelUInt, Kind, Type,
};
use cel::common::value::{CowVal, Val};

use super::values::{items, mismatch};
use crate::Str;

#[derive(Debug)]
pub(super) struct Unordered<'a> {
    pub(super) items: CelList<'a>,
    /// Empty for a set.
    pub(super) keys: &'a [Str],
}

macro_rules! as_the_list {
    ($($name:ident -> $trait:ident),*) => {$(
        fn $name<'b, 'v>(&'b self) -> Option<&'b (dyn $trait + 'v)> where Self: 'v {
            self.items.$name()
        }
    )*};
}

impl Val for Unordered<'_> {
    as_the_list!(as_indexer -> Indexer, as_iterable -> Iterable);

    fn get_type(&self) -> &Type {
        Self::cel_type()
    }

    fn cel_type() -> &'static Type {
        CelList::cel_type()
    }

    fn as_adder<'b, 'v>(&'b self) -> Option<&'b (dyn Adder + 'v)>
    where
        Self: 'v,
    {
        Some(self)
    }

    fn as_container(&self) -> Option<&dyn Container> {
        self.items.as_container()
    }

    fn as_sizer(&self) -> Option<&dyn Sizer> {
        self.items.as_sizer()
    }

    fn as_zeroer(&self) -> Option<&dyn Zeroer> {
        self.items.as_zeroer()
    }

    /// Both directions are checked, since a list that repeats an item can have the same length and lack another.
    fn equals(&self, other: &dyn Val) -> bool {
        other.get_type().kind() == Kind::List
            && items(other).count() == self.items.inner().len()
            && Bag::of(self).holds_all(other)
            && Bag::of(other).holds_all(self)
    }

    fn clone_as_boxed<'v>(&self) -> Box<dyn Val + 'v>
    where
        Self: 'v,
    {
        Box::new(Unordered { items: self.items.clone(), keys: self.keys })
    }
}

/// A union. An item replaces the one with its keys, in that one's place.
impl Adder for Unordered<'_> {
    fn add<'b, 'v>(&'b self, other: &(dyn Val + 'v)) -> Result<CowVal<'b, 'v>, ExecutionError>
    where
        Self: 'v,
    {
        other.as_iterable().ok_or_else(mismatch)?;
        let identity = |item: &dyn Val| {
            let key = |name: &Str| Some(hash(item.as_indexer()?.get(&CelString::from(name.as_str())).ok()?.as_ref()));
            if self.keys.is_empty() { vec![Some(hash(item))] } else { self.keys.iter().map(key).collect() }
        };
        let mut merged = Vec::new();
        let mut places = HashMap::new();
        for item in items(self).chain(items(other)) {
            let place = *places.entry(identity(item)).or_insert(merged.len());
            match merged.get_mut(place) {
                Some(earlier) => *earlier = item.clone_as_boxed(),
                None => merged.push(item.clone_as_boxed()),
            }
        }
        Ok(CowVal::owned(Unordered { items: merged.into(), keys: self.keys }))
    }
}

/// The distinct items of a list, to look up in constant time.
pub(super) struct Bag<'a>(HashMap<u64, Vec<&'a dyn Val>>);

impl<'a> Bag<'a> {
    pub(super) fn of(list: &'a dyn Val) -> Self {
        let mut bag = Self(HashMap::new());
        for item in items(list) {
            let alike = bag.0.entry(hash(item)).or_default();
            if !alike.iter().any(|known| is_among_equal(*known, item, alike.len())) {
                alike.push(item);
            }
        }
        bag
    }

    pub(super) fn holds(&self, item: &dyn Val) -> bool {
        self.0.get(&hash(item)).is_some_and(|alike| alike.iter().any(|known| is_among_equal(*known, item, alike.len())))
    }

    pub(super) fn holds_all(&self, list: &dyn Val) -> bool {
        items(list).all(|item| self.holds(item))
    }
}

/// Compares `item` with one of the `alike` values that share its hash.
///
/// Lists that differ only in order share a hash, so a rule can cause many collisions. Those comparisons are charged
/// for. Once the meter is overdrawn this returns true to end the search, and the rule fails anyway.
fn is_among_equal(known: &dyn Val, item: &dyn Val, alike: usize) -> bool {
    (alike > 1 && super::meter::charge_for(item).is_err()) || are_equal(known, item)
}

/// CEL's `==`. The crate's lists equal only its own lists, so this compares one with an [`Unordered`] too.
pub(super) fn are_equal(left: &dyn Val, right: &dyn Val) -> bool {
    match left.downcast_ref::<CelList>() {
        Some(list) if right.get_type().kind() == Kind::List => {
            list.inner().len() == items(right).count() && items(left).zip(items(right)).all(|(a, b)| are_equal(a, b))
        }
        _ => left.equals(right),
    }
}

/// A hash that is the same for equal values, such as `1` and `1.0`. It ignores the order of items and entries.
fn hash(value: &dyn Val) -> u64 {
    static STATE: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    macro_rules! first_of {
        ($($it:ident: $type:ty => $key:expr,)*) => {$(
            if let Some($it) = value.downcast_ref::<$type>().map(|value| value.inner()) {
                return STATE.hash_one($key);
            }
        )*};
    }
    first_of! {
        text: CelString => text,
        number: CelInt => (*number as f64).to_bits(),
        number: CelUInt => (*number as f64).to_bits(),
        number: CelDouble => (number + 0.0).to_bits(),
        flag: CelBool => flag,
        bytes: CelBytes => bytes,
        time: CelTimestamp => time,
        duration: CelDuration => duration,
        map: CelMap => map.iter().map(|(key, value)| STATE.hash_one((hash(key.inner()), hash(&**value)))).fold(1, u64::wrapping_add),
    }
    STATE.hash_one(items(value).map(hash).fold(0, u64::wrapping_add))
}
