//! Finds which item of an edited list came from which item of the original.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use crate::{Value, json};

/// For each item of `after`, the index of the item of `before` that it came from.
///
/// Items are matched by equality, then by `keys`, then by `name`, then by values that no other item has, and last
/// by position.
pub(crate) fn sources(before: &[Value], after: &[Value], keys: &[&str]) -> Vec<Option<usize>> {
    let mut pairs = Pairs { before, after, sources: vec![None; after.len()], taken: vec![false; before.len()] };
    pairs.join_by(|item| json::to_vec(item).ok());
    if !keys.is_empty() {
        pairs.join_by(|item| json::to_vec(&Value::from_iter(keys.iter().map(|key| item[*key].clone()))).ok());
    }
    pairs.join_by(|item| item["name"].as_str());
    if keys.is_empty() {
        pairs.join_by_own_values();
    }
    if before.len() == after.len() {
        // As many are left on both sides, so they were edited in place.
        pairs.join_by(|_| Some(()));
    } else if before.len() < after.len() && keys.is_empty() {
        // Positions count only if the list grew. After a removal, an item may be in its neighbour's place.
        for (at, (source, taken)) in pairs.sources.iter_mut().zip(&pairs.taken).enumerate() {
            if source.is_none() && !taken && before[at]["name"] == after[at]["name"] {
                *source = Some(at);
            }
        }
    }
    pairs.sources
}

/// The matching of old and new items so far.
struct Pairs<'a> {
    before: &'a [Value],
    after: &'a [Value],
    sources: Vec<Option<usize>>,
    /// Which items of `before` are matched.
    taken: Vec<bool>,
}

impl<'a> Pairs<'a> {
    /// Pairs the items that are still unmatched and have the same `mark`, in order.
    fn join_by<M: Eq + Hash>(&mut self, mark: impl Fn(&'a Value) -> Option<M>) {
        let mut waiting: HashMap<M, VecDeque<usize>> = HashMap::new();
        for (at, item) in self.before.iter().enumerate().filter(|(at, _)| !self.taken[*at]) {
            if let Some(mark) = mark(item) {
                waiting.entry(mark).or_default().push_back(at);
            }
        }
        for (item, source) in self.after.iter().zip(&mut self.sources).filter(|(_, source)| source.is_none()) {
            *source = mark(item).and_then(|mark| waiting.get_mut(&mark)?.pop_front());
            if let Some(at) = *source {
                self.taken[at] = true;
            }
        }
    }

    /// Pairs unmatched items without a `name` by their distinctive values. A value is distinctive if only one
    /// unmatched old item has it in that field. A new item with the distinctive values of two old ones stays unmatched.
    fn join_by_own_values(&mut self) {
        let values = |item: &'a Value| {
            let members = item.as_map().filter(|_| item["name"].is_null()).into_iter().flatten();
            members.map(|(name, value)| (name.as_str(), json::to_vec(value).unwrap_or_default()))
        };
        // For each field and value, the one old item that has it, or `None` if several do.
        let mut holders: HashMap<_, Option<usize>> = HashMap::new();
        for (at, item) in self.before.iter().enumerate().filter(|(at, _)| !self.taken[*at]) {
            for value in values(item) {
                holders.entry(value).and_modify(|holder| *holder = None).or_insert(Some(at));
            }
        }
        // For each old item, the new one that has the most of its values, and how many.
        let mut best: Vec<Option<(usize, usize)>> = vec![None; self.before.len()];
        for (new_at, item) in self.after.iter().enumerate().filter(|(at, _)| self.sources[*at].is_none()) {
            let found: Vec<usize> = values(item).filter_map(|value| *holders.get(&value)?).collect();
            if let Some(&at) = found.first()
                && found.iter().all(|other| *other == at)
                && best[at].is_none_or(|(_, count)| count < found.len())
            {
                best[at] = Some((new_at, found.len()));
            }
        }
        for (at, found) in best.into_iter().enumerate() {
            if let Some((new_at, _)) = found {
                self.sources[new_at] = Some(at);
                self.taken[at] = true;
            }
        }
    }
}
