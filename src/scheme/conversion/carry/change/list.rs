//! [`ListChange`]: the change to a list, and finding its items again after a client's edits.
//!
//! Where it is not certain which item a value belongs to, the value is given up.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use super::{Change, Position, digest};
use crate::{Str, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ListChange {
    /// The digest of the lossy list.
    pub(crate) was: Str,
    /// The length of the lossy list.
    pub(crate) length: usize,
    /// The members that identify an item. Without any, its strings and its index do.
    pub(crate) keys: Vec<Str>,
    pub(crate) items: Vec<ItemChange>,
    /// The items that the other version does not show, with their indices in the whole list.
    pub(crate) hidden: Vec<(usize, Value)>,
    /// If the trip reorders the items: for each of the lossy list, its index in the whole one.
    pub(crate) order: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ItemChange {
    /// In the lossy list.
    pub(crate) index: usize,
    /// The digest of the lossy item.
    pub(crate) was: Str,
    /// The digest of its keys; empty if it has none, or another item has the same.
    pub(crate) key: Str,
    pub(crate) change: Change,
    /// How many equal items come before it in the lossy list.
    pub(crate) rank: usize,
    /// How many items of the lossy list equal it, itself included.
    pub(crate) equals: usize,
}

impl ListChange {
    pub(super) fn between(lossy: &[Value], whole: &[Value], at: &Position) -> Self {
        let mut keys = at.list_keys();
        if keys.is_empty() && !whole.is_empty() && whole.iter().all(|item| item["name"].as_str().is_some()) {
            keys.push("name".into());
        }
        let origins = origins(lossy, whole, &keys);
        let item_at = at.item();
        let change_of = |(item, origin): (&Value, &Option<usize>)| {
            Change::between(Some(item), origin.map(|origin| &whole[origin]), &item_at)
        };
        let changes: Vec<Option<Change>> = lossy.iter().zip(&origins).map(change_of).collect();

        let digests: Vec<Str> = lossy.iter().map(digest).collect();
        let by_digest = indices_by(&digests);
        let identities: Vec<Str> = lossy.iter().map(|item| identity(item, &keys)).collect();
        let by_identity = indices_by(&identities);
        let mut items = Vec::new();
        for (index, change) in changes.into_iter().enumerate() {
            let Some(change) = change else { continue };
            let is_unique = by_identity[&identities[index]].len() == 1;
            let key = if is_unique { identities[index].clone() } else { Str::new() };
            let equal = &by_digest[&digests[index]];
            let rank = equal.partition_point(|&other| other < index);
            items.push(ItemChange { index, was: digests[index].clone(), key, change, rank, equals: equal.len() });
        }

        let shown: HashSet<usize> = origins.iter().flatten().copied().collect();
        let hidden = (0..whole.len()).filter(|index| !shown.contains(index)).map(|index| (index, whole[index].clone()));
        let is_in_order = origins.iter().flatten().is_sorted();
        let order = if is_in_order { Vec::new() } else { origins.iter().map(|it| it.unwrap_or(0)).collect() };
        Self { was: list_digest(&digests), length: lossy.len(), keys, items, hidden: hidden.collect(), order }
    }

    pub(super) fn was_empty(&self) -> bool {
        self.length == 0
    }

    /// The changes within items, and apart from them the hidden items.
    pub(super) fn parts(&self) -> Vec<Self> {
        if self.items.is_empty() || self.hidden.is_empty() {
            return vec![self.clone()];
        }
        let within = Self { hidden: Vec::new(), ..self.clone() };
        let hidden = Self { items: Vec::new(), order: Vec::new(), ..self.clone() };
        vec![within, hidden]
    }

    pub(super) fn apply(&self, current: Vec<Value>, at: &Position) -> Vec<Value> {
        let digests: Vec<Str> = current.iter().map(digest).collect();
        let is_unedited = list_digest(&digests) == self.was;
        let is_emptied = current.is_empty() && !is_unedited;
        let changes = self.changes_for(&current, &digests);
        let item_at = at.item();
        let mut items = Vec::new();
        for (index, (item, change)) in current.into_iter().zip(changes).enumerate() {
            let item = match change {
                Some(change) => change.apply(Some(item), &item_at),
                None => Some(item),
            };
            if let Some(item) = item {
                items.push((index, item));
            }
        }
        if is_unedited && !self.order.is_empty() {
            items.sort_by_key(|(index, _)| self.order.get(*index));
        }
        let items: Vec<Value> = items.into_iter().map(|(_, item)| item).collect();
        if is_unedited {
            return with_hidden(items, self.hidden.iter());
        }
        // A list that is no set and has no keys counts as one value, which the client has replaced.
        if is_emptied || (self.keys.is_empty() && !at.has_distinct_items()) {
            return items;
        }
        let name = |item: &Value| if self.keys.is_empty() { digest(item) } else { identity(item, &self.keys) };
        let taken: HashSet<Str> = items.iter().map(name).collect();
        with_hidden(items, self.hidden.iter().filter(|(_, item)| !taken.contains(&name(item))))
    }

    /// For each of the `current` items, the change that belongs to it.
    fn changes_for(&self, current: &[Value], digests: &[Str]) -> Vec<Option<&Change>> {
        let mut changes = vec![None; current.len()];
        let by_digest = indices_by(digests);
        let mut edited = Vec::new();
        for (was, twins) in indices_by(self.items.iter().map(|item| &item.was)) {
            let twins: Vec<&ItemChange> = twins.iter().map(|&twin| &self.items[twin]).collect();
            let equals = twins[0].equals;
            let all_change_alike = twins.len() == equals && twins.iter().all(|it| it.change == twins[0].change);
            match by_digest.get(was) {
                None => edited.extend(twins),
                // If one of several equal items is gone, nothing tells which.
                Some(found) if found.len() < equals && !all_change_alike => {}
                Some(found) => {
                    for twin in twins {
                        if let Some(&index) = found.get(twin.rank) {
                            changes[index] = Some(&twin.change);
                        }
                    }
                }
            }
        }
        if edited.is_empty() {
            return changes;
        }
        // These items have changed, so their digests are gone. They are found by their keys instead.
        edited.sort_by_key(|item| item.index);
        let identities: Vec<Str> = current.iter().map(|item| identity(item, &self.keys)).collect();
        let by_identity = indices_by(&identities);
        for item in edited.into_iter().filter(|item| !item.key.is_empty()) {
            let Some(&[index]) = by_identity.get(&item.key).map(Vec::as_slice) else { continue };
            // Without keys, an item is known only by its strings. That is trusted only if it has not moved.
            let is_in_its_place = index == item.index && current.len() == self.length;
            if !self.keys.is_empty() || is_in_its_place {
                changes[index].get_or_insert(&item.change);
            }
        }
        changes
    }
}

fn list_digest(digests: &[Str]) -> Str {
    digest(&digests.iter().collect())
}

/// The digest of an item's `keys`, or without keys of its strings. It is empty if there are none.
fn identity(item: &Value, keys: &[Str]) -> Str {
    let identifying = only(item, |name, value| {
        if keys.is_empty() { value.as_str().is_some_and(|text| !text.is_empty()) } else { keys.contains(name) }
    });
    match &identifying {
        Value::Map(members) if !members.is_empty() => digest(&identifying),
        _ => Str::new(),
    }
}

/// `item`, with only the members that are `wanted`.
fn only(item: &Value, wanted: impl Fn(&Str, &Value) -> bool) -> Value {
    let Value::Map(members) = item else { return item.clone() };
    let members = members.iter().filter(|(name, value)| wanted(name, value));
    Value::Map(members.map(|(name, value)| (name, value.clone())).collect())
}

fn indices_by<'a>(names: impl IntoIterator<Item = &'a Str>) -> HashMap<&'a Str, Vec<usize>> {
    let mut indices: HashMap<&Str, Vec<usize>> = HashMap::new();
    for (index, name) in names.into_iter().enumerate() {
        indices.entry(name).or_default().push(index);
    }
    indices
}

/// `items`, with each hidden one at its index or else at the end.
fn with_hidden<'a>(items: Vec<Value>, hidden: impl Iterator<Item = &'a (usize, Value)>) -> Vec<Value> {
    let mut shown = items.into_iter();
    let mut all = Vec::new();
    for (index, item) in hidden {
        all.extend(shown.by_ref().take(index.saturating_sub(all.len())));
        all.push(item.clone());
    }
    all.extend(shown);
    all
}

/// For each of the `lossy` items, the index of the `whole` one that it came from. A conversion may
/// filter and sort a list, and may alter any member of an item, even a key.
fn origins(lossy: &[Value], whole: &[Value], keys: &[Str]) -> Vec<Option<usize>> {
    // A member that the other version lacks comes back absent or zero in every item.
    let members = lossy.iter().filter_map(Value::as_map).flatten();
    let shown: BTreeSet<&Str> = members.filter(|(_, value)| is_set_scalar(value)).map(|(name, _)| name).collect();
    let by_shown = |item: &Value| digest(&only(item, |name, value| shown.contains(name) && is_set_scalar(value)));
    let by_keys = |item: &Value| identity(item, keys);

    let mut pairs = Pairs { lossy, whole, origins: vec![None; lossy.len()], is_free: vec![true; whole.len()] };
    // In a list that has kept its length, equal items are better paired by their order.
    if lossy.len() != whole.len() {
        pairs.join_by(digest);
    }
    pairs.join_by(by_shown);
    pairs.join_by(by_keys);
    // If the list has kept its length, the conversion has only altered the rest. They are paired in order.
    if lossy.len() == whole.len() {
        pairs.join_by(|_| "any".into());
    }
    pairs.origins
}

fn is_set_scalar(value: &Value) -> bool {
    match value {
        Value::Null | Value::List(_) | Value::Map(_) => false,
        Value::Bool(flag) => *flag,
        Value::Int(_) | Value::Float(_) => value.as_f64() != Some(0.0),
        Value::Str(text) => !text.is_empty(),
    }
}

/// The search for [`origins`]. `is_free` tells which of the `whole` items have no partner yet.
struct Pairs<'a> {
    lossy: &'a [Value],
    whole: &'a [Value],
    origins: Vec<Option<usize>>,
    is_free: Vec<bool>,
}

impl Pairs<'_> {
    /// Pairs, in order, the remaining items that have the same `name`, unless that is empty.
    fn join_by(&mut self, name: impl Fn(&Value) -> Str) {
        let mut waiting: HashMap<Str, VecDeque<usize>> = HashMap::new();
        for (index, item) in self.whole.iter().enumerate().filter(|(index, _)| self.is_free[*index]) {
            waiting.entry(name(item)).or_default().push_back(index);
        }
        waiting.remove(&Str::new());
        for (origin, item) in self.origins.iter_mut().zip(self.lossy).filter(|(origin, _)| origin.is_none()) {
            *origin = waiting.get_mut(&name(item)).and_then(VecDeque::pop_front);
            if let Some(index) = *origin {
                self.is_free[index] = false;
            }
        }
    }
}
