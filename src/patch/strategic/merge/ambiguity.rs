//! Refusing a patch that would lose one of several items with the same merge key.
//!
//! kube-apiserver merges each change into the first item with its key, and deletes every item with a key,
//! whichever item the patch describes. Items with the same merge key are called twins here.

use std::collections::HashMap;

use crate::patch::budget::Budget;
use crate::patch::strategic::key::{Groups, Key};
use crate::patch::strategic::rule::OtherKeys;
use crate::patch::strategic::{PATCH, Rule, directive, is_deletion};
use crate::{Error, Result, Value};

/// Checks the `changes` to one list. An error has its path in the patch.
pub(super) fn check(live: &[Value], changes: &[Value], rule: Rule, budget: &mut Budget) -> Result<()> {
    let Some(merge_key) = rule.merge_key else { return Ok(()) };
    let live = Groups::of(live, rule.merge_key)?;
    let other_keys = rule.other_keys();
    let keys = Key::all(changes, rule.merge_key)?;

    let mut deletions: HashMap<&Key, Vec<&Value>> = HashMap::new();
    for (change, key) in changes.iter().zip(&keys).filter(|(change, _)| is_deletion(change)) {
        deletions.entry(key).or_default().push(change);
    }
    let mut earlier: HashMap<&Key, Vec<&Value>> = HashMap::new();
    for (at, (change, key)) in changes.iter().zip(&keys).enumerate() {
        let refuse = |message: String| {
            let hint = "write out the whole list with the item `$patch: replace`, or use a JSON Patch";
            Err(Error::invalid(message).with_hint(hint).in_item(at))
        };
        let twins = live.places(key);
        if directive(change).is_some() {
            let deletions = &deletions[key];
            // The deletions of one key are judged together, at the first.
            if !std::ptr::eq(deletions[0], change) {
                continue;
            }
            for item in live.with_key(key) {
                if !is_meant(item, deletions, twins.len() > 1, &other_keys, budget)? {
                    return refuse(format!("this would also delete another item with the same `{merge_key}`"));
                }
            }
            continue;
        }

        let earlier = earlier.entry(key).or_default();
        for &other in earlier.iter() {
            budget.charge(other)?;
            budget.charge(change)?;
            if !other_keys.agree(other, change) || contradicts(other, change, rule.item()) {
                return refuse(format!(
                    "this would overwrite an earlier item of the patch with the same `{merge_key}`"
                ));
            }
        }
        earlier.push(change);

        if twins.len() > 1 && !deletions.contains_key(key) {
            for item in live.with_key(key) {
                budget.charge(item)?;
            }
            if !is_for_the_first(change, &live, key, merge_key, &other_keys) {
                return refuse(format!(
                    "several items have this `{merge_key}`, and a merge would change only the first"
                ));
            }
        }
    }
    Ok(())
}

/// Whether one of `deletions` describes `item`. One that states nothing but the key describes all.
fn is_meant(
    item: &Value,
    deletions: &[&Value],
    has_twins: bool,
    other_keys: &OtherKeys,
    budget: &mut Budget,
) -> Result<bool> {
    for deletion in deletions {
        if has_twins {
            budget.charge(deletion)?;
        }
        let stated = deletion.as_map().into_iter().flatten().filter(|(name, _)| *name != PATCH);
        let mut telling = stated.filter(|(name, _)| has_twins || other_keys.contains(name));
        if telling.all(|(name, value)| other_keys.member(item, name) == value) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether `change` leaves the first item with `key` as it is, or names it and none of its twins.
fn is_for_the_first(change: &Value, live: &Groups<'_>, key: &Key, merge_key: &str, other_keys: &OtherKeys) -> bool {
    let Some((stated, first)) = change.as_map().zip(live.with_key(key).next()) else { return false };
    if stated.iter().all(|(name, value)| first[name.as_str()] == *value) {
        return true;
    }
    let is_telling = |name: &str| other_keys.contains(name) || (name == "name" && merge_key != "name");
    let is_named = |item: &Value| {
        let mut telling = stated.iter().filter(|(name, _)| is_telling(name));
        telling.all(|(name, value)| other_keys.member(item, name) == value)
    };
    is_named(first) && !live.with_key(key).skip(1).any(is_named)
}

/// Whether merging `later` would undo something that `earlier` sets.
fn contradicts(earlier: &Value, later: &Value, rule: Rule) -> bool {
    match (earlier, later) {
        (Value::Map(earlier), Value::Map(later)) if !rule.strategy.replace => earlier.iter().any(|(name, ours)| {
            let Some(theirs) = later.get(name) else { return false };
            match rule.member(name) {
                Ok(rule) => contradicts(ours, theirs, rule),
                Err(_) => ours != theirs,
            }
        }),
        (Value::List(earlier), Value::List(later)) if rule.strategy.merge => {
            // Scalars are only added, and a missing key is reported by the merge.
            let Some(Ok(later)) = rule.merge_key.map(|name| Groups::of(later, Some(name))) else { return false };
            earlier.iter().any(|ours| {
                let Ok(key) = Key::of(ours, rule.merge_key) else { return false };
                later.with_key(&key).next().is_some_and(|theirs| contradicts(ours, theirs, rule.item()))
            })
        }
        _ => earlier != later,
    }
}
