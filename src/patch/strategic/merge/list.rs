//! Merging the lists of a patch.

use std::collections::HashSet;

use super::order::{self, Places, arrange};
use super::{Merger, ambiguity, survives, unknown_directive};
use crate::patch::Side;
use crate::patch::strategic::key::{Key, are_objects};
use crate::patch::strategic::{DELETE, REPLACE, Rule, SET_ORDER, directive};
use crate::{Error, Result, Value};

/// A merged list that is yet to be put in order.
#[derive(Default)]
struct Merged {
    /// What is left of the live items, and then the new ones.
    items: Vec<Value>,
    places: Places,
    /// The keys that the patch named, in its order.
    named: Vec<Key>,
    /// How many of `items` were live, and how many others the patch deleted.
    kept: usize,
    deleted: usize,
}

impl Merged {
    /// Appends each of `items` whose key is not in the list yet.
    fn add_distinct(&mut self, items: Vec<Value>, keys: Vec<Key>) {
        for (item, key) in items.into_iter().zip(keys) {
            let end = self.items.len();
            if self.places.claim(key, end) == end {
                self.items.push(item);
            }
        }
    }

    /// The first `live` items count as having had a place in the live list.
    fn arranged(self, rule: Rule, wanted: &Places, live: usize) -> Result<Vec<Value>> {
        arrange(self.items, rule.merge_key, wanted, |key| self.places.get(key).filter(|at| *at < live))
    }
}

impl Merger {
    /// A list with no order beside it. A removal lists the items to take out.
    pub(super) fn list(
        &mut self,
        mut live: Vec<Value>,
        changes: Vec<Value>,
        rule: Rule,
        is_removal: bool,
    ) -> Result<Vec<Value>> {
        if !rule.strategy.merge && !is_removal {
            return Ok(changes);
        }
        // The live list is checked alone first, so that its errors are not blamed on the patch.
        are_objects(&live, &[]).map_err(in_document)?;
        if !are_objects(&live, &changes)? && is_removal {
            let unwanted: HashSet<Key> = Key::all(&changes, None)?.into_iter().collect();
            live.retain(|item| !Key::of(item, None).is_ok_and(|key| unwanted.contains(&key)));
            return Ok(live);
        }
        let mut merged = self.merge(live, changes, rule)?;
        let wanted = Places::of(merged.named.drain(..));
        let kept = merged.kept;
        merged.arranged(rule, &wanted, kept)
    }

    /// A list with a `$setElementOrder`; nothing, if neither side has the list.
    pub(super) fn ordered_list(
        &mut self,
        live: Option<Value>,
        changes: Option<Value>,
        order: &Value,
        rule: Rule,
    ) -> Result<Option<Vec<Value>>> {
        let order = order.as_list().ok_or_else(|| Error::mismatch("a list as its order", order.type_name()))?;
        let live = live.map(into_items).transpose().map_err(in_document)?;
        let changes = changes.map(into_items).transpose()?;
        if live.is_none() && changes.is_none() {
            return Ok(None);
        }
        let order = Key::all(order, rule.merge_key).map_err(|error| error.in_member(SET_ORDER))?;
        let live_items = live.as_deref().unwrap_or_default();
        let changed_items = changes.as_deref().unwrap_or_default();
        if live_items.is_empty() && changed_items.is_empty() {
            return Err(Error::invalid("there are no items to put in order"));
        }
        are_objects(live_items, &[]).map_err(in_document)?;
        are_objects(live_items, changed_items)?;
        let live_keys = Key::all(live_items, rule.merge_key).map_err(in_document)?;
        order::check(changed_items, &order, rule.merge_key)?;

        let wanted = Places::of(order);
        let (items, live) = match (live, changes) {
            (Some(live), Some(changes)) if rule.strategy.merge => {
                let merged = self.merge(live, changes, rule)?;
                // Go merges within the array that it then reads the live order from. So for each
                // deleted item, a new one seems to have been at the end of the live list.
                let live = merged.kept + merged.deleted;
                return merged.arranged(rule, &wanted, live).map(Some);
            }
            (Some(live), changes) => (changes.unwrap_or(live), Places::of(live_keys)),
            (None, changes) => {
                let mut items = changes.unwrap_or_default();
                items.retain_mut(survives);
                (items, Places::default())
            }
        };
        arrange(items, rule.merge_key, &wanted, |key| live.get(key)).map(Some)
    }

    fn merge(&mut self, live: Vec<Value>, changes: Vec<Value>, rule: Rule) -> Result<Merged> {
        if rule.merge_key.is_some() { self.merge_objects(live, changes, rule) } else { unite(live, changes) }
    }

    fn merge_objects(&mut self, mut live: Vec<Value>, mut changes: Vec<Value>, rule: Rule) -> Result<Merged> {
        let (deletions, replaces) = directives(&changes, rule)?;
        let count = live.len();
        // For each item that is kept, its index in the document.
        let mut origins = Vec::new();
        if replaces {
            for (at, change) in changes.iter().enumerate().filter(|(_, change)| directive(change).is_none()) {
                Key::of(change, rule.merge_key).map_err(|error| error.in_item(at))?;
            }
            live = changes.drain(..).filter(|change| directive(change).is_none()).collect();
        } else {
            let keys = Key::all(&live, rule.merge_key).map_err(in_document)?;
            if self.refuses_ambiguous {
                ambiguity::check(&live, &changes, rule, &mut self.budget)?;
            }
            origins = (0..count).filter(|at| !deletions.contains(&keys[*at])).collect();
            live = origins.iter().map(|at| std::mem::take(&mut live[*at])).collect();
        }
        let deleted = count.saturating_sub(live.len());

        let places = Places::of(Key::all(&live, rule.merge_key)?);
        let mut merged = Merged { kept: live.len(), items: live, places, deleted, named: Vec::new() };
        let mut seen = vec![false; merged.kept + changes.len()];
        for (at, change) in changes.into_iter().enumerate().filter(|(_, change)| directive(change).is_none()) {
            let key = Key::of(&change, rule.merge_key).map_err(|error| error.in_item(at))?;
            let origin = merged.places.get(&key).and_then(|place| origins.get(place));
            self.merge_object(&mut merged, &mut seen, key, change, rule).map_err(|error| match origin {
                Some(&origin) if Side::Original.is_blamed(&error) => error.in_item(origin),
                _ => error.in_item(at),
            })?;
        }
        Ok(merged)
    }

    fn merge_object(
        &mut self,
        merged: &mut Merged,
        seen: &mut [bool],
        key: Key,
        change: Value,
        rule: Rule,
    ) -> Result<()> {
        merged.named.push(key.clone());
        let place = merged.places.claim(key, merged.items.len());
        if seen[place] {
            // Each repeat of a key may walk the whole item again.
            self.budget.charge(&merged.items[place])?;
        }
        seen[place] = true;
        match (merged.items.get_mut(place), change) {
            (Some(Value::Map(item)), Value::Map(change)) => self.maps(item, change, rule.item())?,
            // Go takes a new item as it is, nulls and all.
            (_, change) => merged.items.push(change),
        }
        Ok(())
    }
}

/// The keys that `changes` deletes, and whether it replaces the list.
fn directives(changes: &[Value], rule: Rule) -> Result<(HashSet<Key>, bool)> {
    let mut deletions = HashSet::new();
    let mut replaces = false;
    for (at, change) in changes.iter().enumerate() {
        match directive(change).map(Value::as_str) {
            None => {}
            Some(Some(DELETE)) => {
                let key = Key::of(change, rule.merge_key).map_err(|error| error.in_item(at))?;
                deletions.insert(key);
            }
            Some(Some(REPLACE)) => replaces = true,
            Some(_) => return Err(unknown_directive().in_item(at)),
        }
    }
    Ok((deletions, replaces))
}

/// Merges lists of scalars, as sets.
fn unite(live: Vec<Value>, changes: Vec<Value>) -> Result<Merged> {
    let live_keys = Key::all(&live, None).map_err(in_document)?;
    let named = Key::all(&changes, None)?;
    let mut merged = Merged::default();
    merged.add_distinct(live, live_keys);
    merged.kept = merged.items.len();
    merged.add_distinct(changes, named.clone());
    merged.named = named;
    Ok(merged)
}

/// Marks an error as the document's, and not the patch's.
fn in_document(error: Error) -> Error {
    Side::Original.blame(error)
}

fn into_items(value: Value) -> Result<Vec<Value>> {
    match value {
        Value::List(items) => Ok(items.into()),
        other => Err(Error::mismatch("a list to put in order", other.type_name())),
    }
}
