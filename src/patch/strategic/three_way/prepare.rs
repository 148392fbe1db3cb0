//! Rewriting the documents of a three-way patch, so that Go's method loses no item.

use std::collections::BTreeSet;

use super::matching::{self, CURRENT, MODIFIED, ORIGINAL};
use crate::patch::strategic::Rule;
use crate::{Map, Str, Value};

/// The member that holds an item's merge key, while a number stands in its place.
const REAL_KEY: &str = "$mergeKey";

/// In each list where items share a key, gives every item a key of its own, which is the same in all three
/// documents. Tells whether there was such a list.
pub(super) fn objects(mut objects: [Option<&mut Map<Value>>; 3], parent: Rule) -> bool {
    // What only one document has is never compared.
    let names = objects.iter().take(2).flatten().flat_map(|object| object.iter());
    let names: BTreeSet<Str> = names
        .filter(|(_, member)| matches!(member, Value::Map(_) | Value::List(_)))
        .map(|(name, _)| name.clone())
        .collect();
    let mut has_twins = false;
    for name in names {
        let Ok(rule) = parent.member(&name) else { continue };
        // A member of a union goes as a whole, whatever it holds.
        if rule.strategy.merge && !parent.strategy.retain_keys {
            keep_shared_list(&mut objects, &name, rule);
        }
        let members = objects.each_mut().map(|object| object.as_mut().and_then(|object| object.get_mut(&name)));
        if let Some(merge_key) = rule.merge_key.filter(|_| rule.strategy.merge) {
            has_twins |= items(members.map(items_of), merge_key, rule);
        } else if !rule.strategy.replace {
            has_twins |= self::objects(members.map(members_of), rule);
        }
    }
    has_twins
}

/// Go removes a list that the modified document has dropped, with the items that others have added to it.
/// If there are any, the list counts as emptied instead.
fn keep_shared_list(objects: &mut [Option<&mut Map<Value>>; 3], name: &str, rule: Rule) {
    let [Some(original), Some(modified), Some(current)] = objects else { return };
    if modified.contains_key(name) {
        return;
    }
    let (Some(Value::List(ours)), Some(Value::List(live))) = (original.get(name), current.get(name)) else { return };
    let Some((rows, _)) = matching::rows([ours, &[], live], rule) else { return };
    if rows.iter().any(|row| row[ORIGINAL].is_none()) {
        modified.insert(name, Vec::<Value>::new().into());
    }
}

/// Puts back the keys that [`objects`] has replaced.
pub(super) fn restore_keys(object: &mut Map<Value>, parent: Rule) {
    for (name, member) in object {
        match (member, parent.member(name)) {
            (Value::Map(inner), Ok(rule)) => restore_keys(inner, rule),
            (Value::List(items), Ok(rule)) => {
                let Some(merge_key) = rule.merge_key else { continue };
                for item in items.iter_mut().filter_map(|item| members_of(Some(item))) {
                    if let Some(key) = item.remove(REAL_KEY) {
                        item.insert(merge_key, key);
                    }
                    restore_keys(item, rule.item());
                }
            }
            _ => {}
        }
    }
}

fn members_of(value: Option<&mut Value>) -> Option<&mut Map<Value>> {
    match value {
        Some(Value::Map(members)) => Some(members),
        _ => None,
    }
}

fn members_at(list: &mut [Value], index: Option<usize>) -> Option<&mut Map<Value>> {
    list[index?].as_map_mut()
}

fn items_of(value: Option<&mut Value>) -> &mut [Value] {
    match value {
        Some(Value::List(items)) => items,
        _ => &mut [],
    }
}

/// [`objects`] for the three forms of one merged list.
fn items(mut lists: [&mut [Value]; 3], merge_key: &str, rule: Rule) -> bool {
    // A list that nobody has changed stays out of the patch.
    if lists[MODIFIED] == lists[CURRENT] && (lists[ORIGINAL].is_empty() || lists[ORIGINAL] == lists[MODIFIED]) {
        return false;
    }
    let Some((rows, needs_keys)) = matching::rows(lists.each_ref().map(|list| &**list), rule) else { return false };

    let mut has_twins = needs_keys;
    for (number, row) in (0..).zip(rows) {
        let [original, modified, current] = &mut lists;
        let mut items = [
            members_at(original, row[ORIGINAL]),
            members_at(modified, row[MODIFIED]),
            members_at(current, row[CURRENT]),
        ];
        if needs_keys {
            for item in items.iter_mut().flatten() {
                let key = item.insert(merge_key, Value::Int(number));
                item.insert(REAL_KEY, key.unwrap_or_default());
            }
        }
        has_twins |= objects(items, rule.item());
    }
    has_twins
}
