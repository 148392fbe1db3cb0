//! Carries an edit of a typed object over to the document that it was read from.
//!
//! A typed object is written with zero values that its document lacked, without the fields that its
//! type lacks, and with quantities and times in their canonical form. None of that is an edit.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::mem;

use crate::{Map, Value, json};

/// Changes in `document`, which reads as `before`, what differs in `after`.
pub(super) fn rebase(document: &mut Value, before: &Value, after: &Value) {
    match (before, after, document) {
        _ if before == after => {}
        (Value::Map(before), Value::Map(after), document) => maps(document.make_map(), before, after),
        (Value::List(before), Value::List(after), Value::List(items)) if items.len() == before.len() => {
            let carry = |(new, source): (&Value, Option<usize>)| {
                let Some(at) = source else { return new.clone() };
                rebase(&mut items[at], &before[at], new);
                mem::take(&mut items[at])
            };
            *items = after.iter().zip(sources(before, after)).map(carry).collect();
        }
        (_, _, document) => document.clone_from(after),
    }
}

fn maps(document: &mut Map<Value>, before: &Map<Value>, after: &Map<Value>) {
    document.retain(|name, _| after.contains_key(name) || !before.contains_key(name));
    for (name, new) in after {
        match before.get(name) {
            Some(old) if old == new => {}
            Some(old) => rebase(document.get_or_insert_with(name, Value::default), old, new),
            None => drop(document.insert(name, new.clone())),
        }
    }
}

/// For each item of `after`, the item of `before` that it was: an equal one, or else one with its
/// `name`, or else the next, if as many are left on both sides and so were edited in place.
fn sources(before: &[Value], after: &[Value]) -> Vec<Option<usize>> {
    let mut pairs = Pairs { before, after, sources: vec![None; after.len()], taken: vec![false; before.len()] };
    pairs.join_by(|item| json::to_vec(item).ok());
    pairs.join_by(|item| item["name"].as_str());
    if before.len() == after.len() {
        pairs.join_by(|_| Some(()));
    } else {
        // An item was added or removed, so only one that stayed where it was can be recognized.
        for (at, (source, taken)) in pairs.sources.iter_mut().zip(&pairs.taken).enumerate() {
            if source.is_none() && !taken && before[at]["name"] == after[at]["name"] {
                *source = Some(at);
            }
        }
    }
    pairs.sources
}

struct Pairs<'a> {
    before: &'a [Value],
    after: &'a [Value],
    sources: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl<'a> Pairs<'a> {
    /// Pairs the items that are still single and have the same `mark`, in order.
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
}
