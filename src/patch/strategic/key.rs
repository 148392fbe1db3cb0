//! [`Key`]: what tells the items of a merged list apart.

use std::collections::HashMap;
use std::mem::discriminant;

use crate::{Error, ErrorKind, Result, Str, Value};

/// A scalar item, or the merge key of an object. As in Go, `1` and `1.0` differ.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Null,
    Bool(bool),
    Int(i64),
    Float(u64),
    Str(Str),
}

impl Key {
    pub(super) fn of(item: &Value, merge_key: Option<&str>) -> Result<Self> {
        let Some(name) = merge_key else { return Self::scalar(item) };
        let members = item.as_map().ok_or_else(|| Error::mismatch("an object", item.type_name()))?;
        let value = members.get(name).ok_or_else(|| Error::invalid(format!("an item lacks its merge key `{name}`")))?;
        Self::scalar(value).map_err(|error| error.in_member(name))
    }

    /// The key of each of `items`.
    pub(super) fn all(items: &[Value], merge_key: Option<&str>) -> Result<Vec<Self>> {
        items.iter().enumerate().map(|(at, item)| Self::of(item, merge_key).map_err(|it| it.in_item(at))).collect()
    }

    fn scalar(value: &Value) -> Result<Self> {
        Ok(match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Int(number) => Self::Int(*number),
            // Adding zero turns -0.0 into 0.0, so that the two are one key.
            Value::Float(number) => Self::Float((number + 0.0).to_bits()),
            Value::Str(text) => Self::Str(text.clone()),
            _ => return Err(Error::mismatch("a scalar to merge the list by", value.type_name())),
        })
    }

    /// Go sorts keys as text, so port 1000 goes before port 80.
    pub(super) fn to_text(&self) -> Str {
        match self {
            Self::Null => "<nil>".into(),
            Self::Bool(flag) => flag.to_string().into(),
            Self::Int(number) => itoa::Buffer::new().format(*number).into(),
            Self::Float(bits) => f64::from_bits(*bits).to_string().into(),
            Self::Str(text) => text.clone(),
        }
    }
}

/// The items of a list, by their keys.
pub(super) struct Groups<'a> {
    pub(super) items: &'a [Value],
    /// The key of each item.
    pub(super) keys: Vec<Key>,
    places: HashMap<Key, Vec<usize>>,
}

impl<'a> Groups<'a> {
    pub(super) fn of(items: &'a [Value], merge_key: Option<&str>) -> Result<Self> {
        let keys = Key::all(items, merge_key)?;
        let mut places: HashMap<Key, Vec<usize>> = HashMap::with_capacity(keys.len());
        for (at, key) in keys.iter().enumerate() {
            places.entry(key.clone()).or_default().push(at);
        }
        Ok(Self { items, keys, places })
    }

    /// The indices of the items that have `key`, in order.
    pub(super) fn places(&self, key: &Key) -> &[usize] {
        self.places.get(key).map_or(&[], Vec::as_slice)
    }

    pub(super) fn with_key(&self, key: &Key) -> impl Iterator<Item = &'a Value> {
        self.places(key).iter().map(|&at| &self.items[at])
    }

    /// Each key once, with the index of its first item.
    pub(super) fn firsts(&self) -> impl Iterator<Item = (usize, &Key)> {
        self.keys.iter().enumerate().filter(|(at, key)| self.places(key)[0] == *at)
    }

    pub(super) fn has_repeats(&self) -> bool {
        self.places.len() < self.keys.len()
    }

    /// Whether no other item stands between two that share a key.
    pub(super) fn repeats_are_adjacent(&self) -> bool {
        self.keys.chunk_by(|left, right| left == right).count() == self.places.len()
    }
}

/// Whether the items of two lists are objects. They must all have one type, which can be merged.
pub(super) fn are_objects(left: &[Value], right: &[Value]) -> Result<bool> {
    let mut items = left.iter().chain(right);
    let Some(first) = items.next() else { return Ok(false) };
    match (first, items.find(|item| discriminant(*item) != discriminant(first))) {
        (Value::List(_), _) => Err(Error::new(ErrorKind::Unsupported, "a list of lists cannot be merged")),
        (Value::Null, _) => Err(Error::mismatch("an item to merge", "null")),
        (_, Some(odd)) => Err(Error::mismatch(&format!("{} like the other items", first.type_name()), odd.type_name())),
        (_, None) => Ok(matches!(first, Value::Map(_))),
    }
}
