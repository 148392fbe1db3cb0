//! Finding where two patches of one document contradict each other.

use std::collections::HashMap;

use crate::patch::conflict;
use crate::patch::strategic::key::{Key, are_objects};
use crate::patch::strategic::{DELETE_FROM, PATCH, RETAIN_KEYS, Rule};
use crate::{Map, Result, Value};

/// An error has its path in `modified`, the document that `ours` leads to.
pub(super) fn check(ours: &Map<Value>, theirs: &Map<Value>, modified: Option<&Map<Value>>, rule: Rule) -> Result<()> {
    for (name, our) in ours.iter().filter(|(name, _)| *name != PATCH && *name != RETAIN_KEYS) {
        let Some(their) = theirs.get(name) else { continue };
        // Go lets no two sides remove scalars from one list, whichever they are.
        if let Some(list) = name.strip_prefix(DELETE_FROM) {
            return Err(conflict().in_member(list.trim_start_matches('/')));
        }
        let rule = if matches!(our, Value::Map(_) | Value::List(_)) { rule.member(name) } else { Ok(rule) };
        let modified = modified.and_then(|members| members.get(name)).unwrap_or(&Value::Null);
        rule.and_then(|rule| values(our, their, modified, rule)).map_err(|error| error.in_member(name))?;
    }
    Ok(())
}

fn values(ours: &Value, theirs: &Value, modified: &Value, rule: Rule) -> Result<()> {
    match (ours, theirs) {
        (Value::Map(ours), Value::Map(theirs)) if ours.get(PATCH) != theirs.get(PATCH) => Err(conflict()),
        // Both patches hold such a field whether it changed or not.
        (Value::Map(_), Value::Map(_)) if rule.strategy.replace => Ok(()),
        (Value::Map(ours), Value::Map(theirs)) => check(ours, theirs, modified.as_map(), rule),
        (Value::List(ours), Value::List(theirs)) => lists(ours, theirs, modified, rule),
        _ if ours == theirs => Ok(()),
        _ => Err(conflict()),
    }
}

fn lists(ours: &[Value], theirs: &[Value], modified: &Value, rule: Rule) -> Result<()> {
    let item = |our: &Value, their: &Value, at: usize| {
        values(our, their, &modified[at], rule.item()).map_err(|error| error.in_item(at))
    };
    let has_objects = are_objects(ours, theirs)?;
    match (rule.strategy.merge, has_objects) {
        // Both sides only add scalars to a set.
        (true, false) => Ok(()),
        (true, true) => {
            let their_places = last_places(theirs, rule.merge_key)?;
            let modified_places = last_places(modified.as_list().unwrap_or_default(), rule.merge_key)?;
            for (our, key) in ours.iter().zip(Key::all(ours, rule.merge_key)?) {
                let Some(&their) = their_places.get(&key) else { continue };
                match modified_places.get(&key) {
                    Some(&at) => item(our, &theirs[their], at)?,
                    // The item is deleted, so only its list can be named.
                    None => values(our, &theirs[their], &Value::Null, rule.item())?,
                }
            }
            Ok(())
        }
        (false, _) if ours.len() != theirs.len() => Err(conflict()),
        (false, true) => {
            for (at, their) in theirs.iter().enumerate() {
                item(&ours[at], their, at)?;
            }
            Ok(())
        }
        // Go compares scalars as sets, even where their order matters.
        (false, false) => {
            let ours = last_places(ours, None)?;
            let theirs = last_places(theirs, None)?;
            let is_same = ours.len() == theirs.len() && ours.keys().all(|key| theirs.contains_key(key));
            if is_same { Ok(()) } else { Err(conflict()) }
        }
    }
}

fn last_places(items: &[Value], merge_key: Option<&str>) -> Result<HashMap<Key, usize>> {
    Ok(Key::all(items, merge_key)?.into_iter().zip(0..).collect())
}
