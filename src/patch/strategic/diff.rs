//! Computing a strategic merge patch between two documents.

use std::cmp::{Ordering, Reverse};

use super::key::{Key, are_objects};
use super::order::Places;
use super::{DELETE, DELETE_FROM, PATCH, REPLACE, RETAIN_KEYS, Rule, SET_ORDER, is_deletion};
use crate::{Error, Map, Result, Str, Value};

/// What goes into the patch.
#[derive(Clone, Copy)]
pub(super) struct Differ {
    /// New and changed values.
    pub(super) changes: bool,
    pub(super) removals: bool,
    pub(super) order: bool,
    /// Departs from Go where its patch would hold what is unchanged, or give another result than the
    /// modified document. What cannot be merged then makes the nearest list or map around it be replaced.
    pub(super) exact: bool,
}

/// The three members that a patch may have for one list.
#[derive(Default)]
struct ListPatch {
    items: Vec<Value>,
    removed: Vec<Value>,
    order: Vec<Value>,
}

impl Differ {
    pub(super) const TWO_WAY: Self = Self { changes: true, removals: true, order: true, exact: false };

    /// For a map that is no item of a list.
    pub(super) fn object(self, original: &Map<Value>, modified: &Map<Value>, rule: Rule) -> Result<Map<Value>> {
        match self.maps(original, modified, rule) {
            Err(_) if self.exact => {
                let mut whole = modified.clone();
                whole.insert(PATCH, REPLACE.into());
                Ok(whole)
            }
            outcome => outcome,
        }
    }

    fn maps(self, original: &Map<Value>, modified: &Map<Value>, rule: Rule) -> Result<Map<Value>> {
        let mut patch = Map::new();
        for (name, new) in modified {
            self.member(&mut patch, name, original.get(name), new, rule).map_err(|error| error.in_member(name))?;
        }
        let dropped = || original.iter().filter(|(name, _)| !modified.contains_key(name));
        if self.removals {
            patch.extend(dropped().map(|(name, _)| (name, Value::Null)));
        }
        if rule.strategy.retain_keys && (!patch.is_empty() || dropped().any(|(_, old)| !old.is_null())) {
            let names: Vec<&Str> = modified.iter().filter(|(_, new)| !new.is_null()).map(|(name, _)| name).collect();
            if !names.is_empty() {
                patch.insert(RETAIN_KEYS, names.into());
            }
        }
        Ok(patch)
    }

    fn member(self, patch: &mut Map<Value>, name: &str, old: Option<&Value>, new: &Value, parent: Rule) -> Result<()> {
        let rule = match (old, new) {
            _ if self.exact && old == Some(new) => return Ok(()),
            (Some(Value::Map(_)), Value::Map(_)) | (Some(Value::List(_)), Value::List(_)) => {
                match parent.member(name) {
                    Err(_) if old == Some(new) => return Ok(()),
                    rule => rule?,
                }
            }
            _ => parent,
        };
        let is_changed = match (old, new) {
            // Go sends such a field even if it is the same.
            (Some(Value::Map(_)), Value::Map(_)) if rule.strategy.replace => true,
            (Some(Value::Map(old)), Value::Map(new)) => {
                let inner = self.object(old, new, rule)?;
                patch.extend((!inner.is_empty()).then(|| (name, inner.into())));
                false
            }
            (Some(Value::List(old)), Value::List(new)) if rule.strategy.merge => {
                self.list(old, new, rule)?.write(patch, name);
                false
            }
            _ => old != Some(new),
        };
        if is_changed && self.changes {
            patch.insert(name, new.clone());
        }
        Ok(())
    }

    fn list(self, original: &[Value], modified: &[Value], rule: Rule) -> Result<ListPatch> {
        match self.merged_list(original, modified, rule) {
            Err(_) if self.exact && can_replace(modified, rule) => {
                let items = modified.iter().cloned().chain([Map::<Value>::from([(PATCH, REPLACE)]).into()]).collect();
                Ok(ListPatch { items, ..ListPatch::default() })
            }
            outcome => outcome,
        }
    }

    fn merged_list(self, original: &[Value], modified: &[Value], rule: Rule) -> Result<ListPatch> {
        if original.is_empty() && !self.exact {
            return Ok(ListPatch {
                items: if self.changes { modified.into() } else { vec![] },
                ..ListPatch::default()
            });
        }
        let merge_key = if are_objects(original, modified)? { rule.merge_key } else { None };
        let (old_keys, new_keys) = (Key::all(original, merge_key)?, Key::all(modified, merge_key)?);
        let places = Places::of(new_keys.iter().cloned());
        if self.exact && (places.len() < modified.len() || Places::of(old_keys.iter().cloned()).len() < original.len())
        {
            return Err(Error::invalid("two items have one key"));
        }

        let (mut changed, mut removed) = (Vec::new(), Vec::new());
        let old_sorted = sorted(&old_keys);
        for pair in pairs(&old_sorted, &sorted(&new_keys)) {
            match (pair, merge_key) {
                ((Some(old), Some(new)), Some(key)) => {
                    let patch = self.item(&original[old], &modified[new], key, rule).map_err(|it| it.in_item(new))?;
                    changed.extend(patch.map(|patch| (new, patch)));
                }
                ((None, Some(new)), _) if self.changes => changed.push((new, modified[new].clone())),
                ((Some(old), None), _) if self.removals => removed.push(&original[old]),
                _ => {}
            }
        }
        changed.sort_by_cached_key(|(at, item)| match is_deletion(item) {
            true => Some(usize::MAX),
            false => places.get(&new_keys[*at]),
        });
        let mut patch = ListPatch { items: changed.into_iter().map(|(_, item)| item).collect(), ..Default::default() };

        let needs_order = if let Some(key) = merge_key {
            let deletion = |item: &Value| Map::<Value>::from([(key, item[key].clone()), (PATCH, DELETE.into())]).into();
            patch.items.extend(removed.into_iter().map(deletion));
            !patch.items.is_empty() || (self.changes && old_keys != new_keys)
        } else {
            removed.dedup();
            patch.removed = removed.into_iter().cloned().collect();
            // Go has sorted the original by now, and compares that.
            let is_same = !self.exact && old_sorted.iter().map(|(_, at)| &old_keys[*at]).eq(&new_keys);
            !patch.removed.is_empty() || (self.changes && !is_same)
        };
        if self.order && needs_order {
            let entry = |item: &Value| match merge_key {
                Some(key) => Map::<Value>::from([(key, item[key].clone())]).into(),
                None => item.clone(),
            };
            patch.order = modified.iter().map(entry).collect();
        }
        Ok(patch)
    }

    fn item(self, old: &Value, new: &Value, merge_key: &str, list: Rule) -> Result<Option<Value>> {
        let (Value::Map(old_members), Value::Map(new_members)) = (old, new) else { return Ok(None) };
        let mut patch = self.maps(old_members, new_members, list.item())?;
        Ok((!patch.is_empty()).then(|| {
            patch.insert(merge_key, new[merge_key].clone());
            patch.into()
        }))
    }
}

impl ListPatch {
    fn write(self, patch: &mut Map<Value>, name: &str) {
        for (directive, items) in [(None, self.items), (Some(DELETE_FROM), self.removed), (Some(SET_ORDER), self.order)]
        {
            if !items.is_empty() {
                patch.insert(directive.map_or_else(|| name.into(), |it| format!("{it}/{name}")), items.into());
            }
        }
    }
}

/// Whether `$patch: replace` would leave `items` as they are. It needs their keys, and it gathers the
/// items that share one.
fn can_replace(items: &[Value], rule: Rule) -> bool {
    rule.merge_key.is_some()
        && Key::all(items, rule.merge_key).is_ok_and(|mut keys| {
            keys.dedup();
            keys.len() == Places::of(keys).len()
        })
}

/// The text and the index of each key, by text. Go's sort reverses equal keys, which decides how they pair.
fn sorted(keys: &[Key]) -> Vec<(Str, usize)> {
    let mut entries: Vec<_> = keys.iter().map(Key::to_text).zip(0..).collect();
    entries.sort_unstable_by(|(left, l), (right, r)| (left, Reverse(l)).cmp(&(right, Reverse(r))));
    entries
}

/// The indices of the items of two [`sorted`] lists, side by side where their keys are the same.
fn pairs<'a>(
    old: &'a [(Str, usize)],
    new: &'a [(Str, usize)],
) -> impl Iterator<Item = (Option<usize>, Option<usize>)> + 'a {
    let (mut old, mut new) = (old.iter().peekable(), new.iter().peekable());
    std::iter::from_fn(move || {
        let order = match (old.peek(), new.peek()) {
            (Some((old, _)), Some((new, _))) => old.cmp(new),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (None, None) => return None,
        };
        Some((old.next_if(|_| order.is_le()).map(|(_, at)| *at), new.next_if(|_| order.is_ge()).map(|(_, at)| *at)))
    })
}
