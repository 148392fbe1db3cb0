//! The three-way strategic merge patch of client-side `kubectl apply`.

mod conflicts;
mod matching;
mod prepare;

use super::diff::Differ;
use super::key::{Groups, Key};
use super::merge::{Merger, Onto};
use super::{DELETE_FROM, Rule, SET_ORDER, is_deletion};
use crate::patch::Side;
use crate::{Limits, Map, Result, Value};

/// Sets what the modified document has and the current one lacks, and removes what was dropped since the original.
pub(in crate::patch) fn three_way(
    documents: [&Map<Value>; 3],
    rule: Rule,
    overwrite: bool,
    limits: &Limits,
) -> Result<Map<Value>> {
    // Go's method is right only if each key names one item. So items that share a key get keys of their own.
    let mut distinct = documents.map(Map::clone);
    let has_twins = prepare::objects(distinct.each_mut().map(Some), rule);
    let patch = combine(distinct.each_ref(), rule, overwrite, limits)?;
    if !has_twins {
        return Ok(patch);
    }

    // No server knows those keys. But the patch shows what the result should be, and a two-way patch leads there.
    let [_, _, mut wanted] = distinct;
    let mut merger = Merger::new(Onto::Document, limits);
    merger.maps(&mut wanted, patch, rule).map_err(|error| Side::Modified.blame(error))?;
    prepare::restore_keys(&mut wanted, rule);
    let differ = Differ { is_minimal: true, old_side: Side::Current, ..Differ::TWO_WAY };
    differ.object(documents[2], &wanted, rule)
}

/// Go's method: the changes from `current` to `modified`, merged into the removals from `original` to `modified`.
fn combine(
    [original, modified, current]: [&Map<Value>; 3],
    rule: Rule,
    overwrite: bool,
    limits: &Limits,
) -> Result<Map<Value>> {
    let differ = Differ { removals: false, old_side: Side::Current, ..Differ::TWO_WAY };
    let changes = differ.object(current, modified, rule)?;

    let differ = Differ { changes: false, ..Differ::TWO_WAY };
    let mut patch = differ.object(original, modified, rule)?;
    drop_moot_removals(&mut patch, current, rule);
    let mut merger = Merger::new(Onto::Patch, limits);
    merger.maps(&mut patch, changes, rule).map_err(|error| Side::Modified.blame(error))?;

    if !overwrite {
        let differ = Differ { order: false, new_side: Side::Current, ..Differ::TWO_WAY };
        let theirs = differ.object(original, current, rule)?;
        conflicts::check(&patch, &theirs, Some(modified), rule).map_err(|error| Side::Modified.blame(error))?;
    }
    Ok(patch)
}

/// Drops the removals within the items and objects that `current` lacks. A server stores a new item as
/// the patch has it, so a directive to delete a variable from it would instead add that variable.
fn drop_moot_removals(removals: &mut Map<Value>, current: &Map<Value>, parent: Rule) {
    removals.retain(|name, removal| {
        let ordered = name.strip_prefix(SET_ORDER).or_else(|| name.strip_prefix(DELETE_FROM));
        if let Some(list) = ordered.and_then(|rest| rest.strip_prefix('/')) {
            // A server refuses to put `null` in order.
            return current.get(list).is_none_or(|live| live.as_list().is_some());
        }
        let Ok(rule) = parent.member(name) else { return true };
        match (removal, current.get(name)) {
            (Value::Map(inner), Some(Value::Map(live))) => drop_moot_removals(inner, live, rule),
            (removal @ Value::Map(_), _) => return !has_directive(removal),
            (Value::List(items), live) => {
                let live = live.and_then(Value::as_list).unwrap_or_default();
                drop_moot_items(items, live, rule);
            }
            _ => {}
        }
        true
    });
}

fn drop_moot_items(removals: &mut Vec<Value>, current: &[Value], rule: Rule) {
    let Ok(groups) = Groups::of(current, rule.merge_key) else { return };
    removals.retain_mut(|removal| {
        if is_deletion(removal) {
            return true;
        }
        let Ok(key) = Key::of(removal, rule.merge_key) else { return true };
        match (removal, groups.with_key(&key).next()) {
            (Value::Map(inner), Some(Value::Map(live))) => {
                drop_moot_removals(inner, live, rule.item());
                true
            }
            _ => false,
        }
    });
}

fn has_directive(value: &Value) -> bool {
    match value {
        Value::Map(members) => members.iter().any(|(name, member)| name.starts_with('$') || has_directive(member)),
        Value::List(items) => items.iter().any(has_directive),
        _ => false,
    }
}
