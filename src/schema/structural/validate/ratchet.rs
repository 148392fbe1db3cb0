//! Finding a value's counterpart in the object that an update replaces.
//!
//! The server *ratchets*: a value that the update leaves as it was may stay invalid.

use std::collections::HashMap;

use super::lists::Identity;
use crate::schema::structural::node::{ListType, Node};
use crate::{Str, Value};

pub(crate) fn member<'a>(old: Option<&'a Value>, name: &str) -> Option<&'a Value> {
    old?.as_map()?.get(name)
}

/// The items of an old list. Only those of a list map have counterparts.
#[derive(Default)]
pub(crate) struct OldItems<'a> {
    keys: &'a [Str],
    by_key: HashMap<Identity<'a>, &'a Value>,
}

impl<'a> OldItems<'a> {
    pub(crate) fn new(node: &'a Node, old: Option<&'a Value>) -> Option<Self> {
        let (ListType::Map(keys), Value::List(items)) = (&node.list_type, old?) else { return None };
        // Of two with the same keys, the first counts.
        let objects = items.iter().rev().filter(|item| item.as_map().is_some());
        Some(Self { keys, by_key: objects.map(|item| (Identity::by_keys(item, keys), item)).collect() })
    }

    /// The old item with the keys of `item`. There is none if a key is absent or is not a scalar.
    pub(crate) fn counterpart(&self, item: &'a Value) -> Option<&'a Value> {
        let is_scalar = |key: &Str| !matches!(item[key.as_str()], Value::Null | Value::List(_) | Value::Map(_));
        if !self.keys.iter().all(is_scalar) {
            return None;
        }
        self.by_key.get(&Identity::by_keys(item, self.keys)).copied()
    }
}

/// Whether an update leaves a value as it was. The order of a list map does not count.
/// An object with an undeclared member counts as changed.
pub(crate) fn is_unchanged(node: &Node, new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Map(members), Value::Map(before)) => {
            members.len() == before.len()
                && members.iter().all(|(name, new)| {
                    node.member(name).zip(before.get(name)).is_some_and(|(node, old)| is_unchanged(node, new, old))
                })
        }
        (Value::List(items), Value::List(before)) if items.len() == before.len() => {
            let Some((olds, node)) = OldItems::new(node, Some(old)).zip(node.items.as_ref()) else {
                return items == before;
            };
            items.iter().all(|new| olds.counterpart(new).is_some_and(|old| is_unchanged(node, new, old)))
        }
        _ => new == old,
    }
}
