//! JSON Merge Patch, as RFC 7386 has it, and kubectl's three-way form of it.

use super::conflict;
use crate::{Map, Result, Value};

pub(super) fn apply(document: &mut Value, patch: &Value) {
    let Value::Map(changes) = patch else {
        return document.clone_from(patch);
    };
    let members = document.make_map();
    for (name, change) in changes {
        match change {
            Value::Null => drop(members.remove(name)),
            _ => apply(members.get_or_insert_with(name, Value::default), change),
        }
    }
}

pub(super) fn diff(original: &Value, modified: &Value) -> Value {
    match (original, modified) {
        (Value::Map(original), Value::Map(modified)) => diff_maps(original, modified).into(),
        _ => modified.clone(),
    }
}

fn diff_maps(original: &Map<Value>, modified: &Map<Value>) -> Map<Value> {
    let changed = modified.iter().filter_map(|(name, new)| match (original.get(name), new) {
        (Some(Value::Map(old)), Value::Map(new)) => {
            Some(diff_maps(old, new)).filter(|patch| !patch.is_empty()).map(|patch| (name, patch.into()))
        }
        (old, _) => (old != Some(new)).then(|| (name, new.clone())),
    });
    let removed = original.keys().filter(|name| !modified.contains_key(name));
    changed.chain(removed.map(|name| (name, Value::Null))).collect()
}

/// Sets what `modified` has and `current` lacks, and removes what was dropped since `original`.
pub(super) fn three_way([original, modified, current]: [&Map<Value>; 3], overwrite: bool) -> Result<Value> {
    let mut patch = Value::Map(select(diff_maps(original, modified), true));
    apply(&mut patch, &select(diff_maps(current, modified), false).into());
    if !overwrite {
        check_agreement(&patch, &diff_maps(original, current).into())?;
    }
    Ok(patch)
}

/// The removals of `patch`, or else all the rest.
fn select(patch: Map<Value>, removals: bool) -> Map<Value> {
    let selected = patch.into_iter().filter_map(|(name, change)| match change {
        Value::Map(inner) if !inner.is_empty() => {
            Some(select(inner, removals)).filter(|inner| !inner.is_empty()).map(|inner| (name, inner.into()))
        }
        _ => (change.is_null() == removals).then_some((name, change)),
    });
    selected.collect()
}

fn check_agreement(ours: &Value, theirs: &Value) -> Result<()> {
    match (ours, theirs) {
        (Value::Map(ours), Value::Map(theirs)) => ours.iter().try_for_each(|(name, ours)| {
            theirs.get(name).map_or(Ok(()), |theirs| check_agreement(ours, theirs).map_err(|it| it.in_member(name)))
        }),
        _ if ours == theirs => Ok(()),
        _ => Err(conflict()),
    }
}
