//! JSON Merge Patch, as RFC 7386 has it, and kubectl's three-way form of it.

use super::conflict;
use crate::{Map, Result, Value};

pub(super) fn apply(document: &mut Value, patch: &Value) {
    let Value::Map(changes) = patch else {
        return document.clone_from(patch);
    };
    let members = document.make_map();
    for (name, change) in changes {
        if change.is_null() {
            members.remove(name);
        } else {
            apply(members.get_or_insert_with(name, Value::default), change);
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
    let mut changes = Vec::new();
    for (name, new) in modified {
        match (original.get(name), new) {
            (Some(Value::Map(old)), Value::Map(new)) => {
                let inner = diff_maps(old, new);
                if !inner.is_empty() {
                    changes.push((name, Value::Map(inner)));
                }
            }
            (Some(old), _) if old == new => {}
            _ => changes.push((name, new.clone())),
        }
    }
    for name in original.keys() {
        if !modified.contains_key(name) {
            changes.push((name, Value::Null));
        }
    }
    Map::from_iter(changes)
}

/// Sets what `modified` has and `current` lacks, and removes what was dropped since `original`.
pub(super) fn three_way([original, modified, current]: [&Map<Value>; 3], overwrite: bool) -> Result<Value> {
    let mut patch = Value::Map(select(diff_maps(original, modified), Part::Removals));
    apply(&mut patch, &select(diff_maps(current, modified), Part::Changes).into());
    if !overwrite {
        check_agreement(&patch, &diff_maps(original, current).into())?;
    }
    Ok(patch)
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// The members that are `null`.
    Removals,
    Changes,
}

/// One part of `patch`, at every depth.
fn select(patch: Map<Value>, part: Part) -> Map<Value> {
    let mut selected = Map::new();
    for (name, change) in patch {
        match change {
            Value::Map(inner) if !inner.is_empty() => {
                let inner = select(inner, part);
                if !inner.is_empty() {
                    selected.insert(name, inner.into());
                }
            }
            _ if change.is_null() == (part == Part::Removals) => {
                selected.insert(name, change);
            }
            _ => {}
        }
    }
    selected
}

/// Fails where the two patches give one field different values.
fn check_agreement(ours: &Value, theirs: &Value) -> Result<()> {
    match (ours, theirs) {
        (Value::Map(ours), Value::Map(theirs)) => {
            for (name, ours) in ours {
                if let Some(theirs) = theirs.get(name) {
                    check_agreement(ours, theirs).map_err(|error| error.in_member(name))?;
                }
            }
            Ok(())
        }
        _ if ours == theirs => Ok(()),
        _ => Err(conflict()),
    }
}
