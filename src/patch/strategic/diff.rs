//! Computing a strategic merge patch between two documents.

use std::collections::HashSet;

use super::key::{Groups, Key, are_objects};
use super::{DELETE, DELETE_FROM, PATCH, REPLACE, RETAIN_KEYS, Rule, SET_ORDER, is_deletion};
use crate::patch::Side;
use crate::{Error, Map, Result, Str, Value};

/// What goes into the patch.
#[derive(Clone, Copy)]
pub(super) struct Differ {
    /// New and changed values.
    pub(super) changes: bool,
    pub(super) removals: bool,
    pub(super) order: bool,
    /// Leaves out what Go sends even when it is unchanged.
    pub(super) is_minimal: bool,
    /// Replaces a list with repeated keys, and a value that cannot be compared, without trying anything narrower.
    pub(super) replaces_freely: bool,
    /// The documents that are compared, for an error to name.
    pub(super) old_side: Side,
    pub(super) new_side: Side,
}

/// Why a value has no patch that merges into it.
enum Obstacle {
    /// No merge gives the new value, so something around it has to be replaced.
    Unmergeable,
    /// A document is malformed, or its type does not say how to merge it.
    Error(Error),
}

impl From<Error> for Obstacle {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Obstacle {
    fn map(self, change: impl FnOnce(Error) -> Error) -> Self {
        match self {
            Self::Unmergeable => Self::Unmergeable,
            Self::Error(error) => Self::Error(change(error)),
        }
    }
}

type Attempt<T> = std::result::Result<T, Obstacle>;

/// The three members that a patch may have for one list.
#[derive(Default)]
struct ListPatch {
    items: Vec<Value>,
    removed: Vec<Value>,
    order: Vec<Value>,
}

impl Differ {
    pub(super) const TWO_WAY: Self = Self {
        changes: true,
        removals: true,
        order: true,
        is_minimal: false,
        replaces_freely: false,
        old_side: Side::Original,
        new_side: Side::Modified,
    };

    /// For a map that is no item of a list.
    pub(super) fn object(self, original: &Map<Value>, modified: &Map<Value>, rule: Rule) -> Result<Map<Value>> {
        match self.maps(original, modified, rule) {
            Ok(patch) => Ok(patch),
            Err(Obstacle::Error(error)) if !self.replaces_freely => Err(error),
            Err(_) => {
                let mut whole = modified.clone();
                whole.insert(PATCH, REPLACE.into());
                Ok(whole)
            }
        }
    }

    fn maps(self, original: &Map<Value>, modified: &Map<Value>, rule: Rule) -> Attempt<Map<Value>> {
        let mut patch = Map::new();
        for (name, new) in modified {
            self.member(&mut patch, name, original.get(name), new, rule)
                .map_err(|obstacle| obstacle.map(|error| error.in_member(name)))?;
        }
        let dropped = || original.iter().filter(|(name, _)| !modified.contains_key(name));
        if self.removals {
            patch.extend(dropped().map(|(name, _)| (name, Value::Null)));
        }
        // A union lists the members that stay, so that the server clears the others.
        if rule.strategy.retain_keys && (!patch.is_empty() || dropped().any(|(_, old)| !old.is_null())) {
            let names: Vec<&Str> = modified.iter().filter(|(_, new)| !new.is_null()).map(|(name, _)| name).collect();
            if !names.is_empty() {
                patch.insert(RETAIN_KEYS, names.into());
            }
        }
        Ok(patch)
    }

    fn member(self, patch: &mut Map<Value>, name: &str, old: Option<&Value>, new: &Value, parent: Rule) -> Attempt<()> {
        let rule = match (old, new) {
            _ if self.is_minimal && old == Some(new) => return Ok(()),
            (Some(Value::Map(_)), Value::Map(_)) | (Some(Value::List(_)), Value::List(_)) => {
                match parent.member(name) {
                    Ok(rule) => rule,
                    Err(_) if old == Some(new) => return Ok(()),
                    Err(error) => return Err(self.new_side.blame(error).into()),
                }
            }
            _ => parent,
        };
        let is_changed = match (old, new) {
            // Go sends such a field even if it is the same.
            (Some(Value::Map(_)), Value::Map(_)) if rule.strategy.replace => true,
            (Some(Value::Map(old)), Value::Map(new)) => {
                let inner = self.object(old, new, rule)?;
                if !inner.is_empty() {
                    patch.insert(name, inner.into());
                }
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

    fn list(self, original: &[Value], modified: &[Value], rule: Rule) -> Attempt<ListPatch> {
        match self.merged_list(original, modified, rule) {
            Ok(patch) => Ok(patch),
            // A patch that does not mention a list is right whatever the list holds.
            Err(_) if original == modified => Ok(ListPatch::default()),
            Err(Obstacle::Error(error)) if !self.replaces_freely => Err(error.into()),
            Err(_) if can_replace(modified, rule) => {
                let mut items = modified.to_vec();
                items.push(Map::<Value>::from([(PATCH, REPLACE)]).into());
                Ok(ListPatch { items, ..ListPatch::default() })
            }
            Err(_) => Err(Obstacle::Unmergeable),
        }
    }

    fn merged_list(self, original: &[Value], modified: &[Value], rule: Rule) -> Attempt<ListPatch> {
        if original.is_empty() && !self.changes {
            return Ok(ListPatch::default());
        }
        let old = groups(original, rule).map_err(|error| self.old_side.blame(error))?;
        let new = groups(modified, rule).map_err(|error| self.new_side.blame(error))?;
        let has_objects = are_objects(original, modified).map_err(|error| self.new_side.blame(error))?;
        if self.replaces_freely && (old.has_repeats() || new.has_repeats()) {
            return Err(Obstacle::Unmergeable);
        }
        let mut patch = match rule.merge_key {
            Some(merge_key) if has_objects => self.keyed_list(&old, &new, merge_key, rule)?,
            _ => self.scalar_list(&old, &new),
        };
        // Go sends no order for a list that was empty.
        if !self.order || (original.is_empty() && !self.is_minimal) {
            patch.order.clear();
        }
        Ok(patch)
    }

    fn keyed_list(self, old: &Groups<'_>, new: &Groups<'_>, merge_key: &str, rule: Rule) -> Attempt<ListPatch> {
        // Any merge moves the items of one key next to each other.
        if !new.repeats_are_adjacent() {
            return Err(Obstacle::Unmergeable);
        }
        let mut patch = ListPatch::default();
        // The keys whose old items are deleted, so that the new item is added whole.
        let mut renewed = HashSet::new();
        for (at, key) in new.firsts() {
            let item = &new.items[at];
            if new.places(key).len() > 1 {
                // A merge reaches only the first item with a key, and cannot add a second.
                if !old.with_key(key).eq(new.with_key(key)) {
                    return Err(Obstacle::Unmergeable);
                }
                continue;
            }
            let attempt = match *old.places(key) {
                [] => Ok(self.changes.then(|| item.clone())),
                [was] => self.item(&old.items[was], item, merge_key, rule).map_err(|obstacle| {
                    obstacle.map(|error| {
                        let index = if self.old_side.is_blamed(&error) { was } else { at };
                        error.in_item(index)
                    })
                }),
                _ => Err(Obstacle::Unmergeable),
            };
            match attempt {
                Ok(Some(change)) => patch.items.push(change),
                Ok(None) => {}
                Err(Obstacle::Unmergeable) if !self.replaces_freely => {
                    renewed.insert(key);
                    patch.items.push(item.clone());
                }
                Err(obstacle) => return Err(obstacle),
            }
        }
        // A manifest may itself ask for a deletion, and those go last.
        patch.items.sort_by_key(is_deletion);

        let is_deleted = |key: &Key| renewed.contains(key) || (self.removals && new.places(key).is_empty());
        for item in sorted_items(old, is_deleted) {
            let deletion = [(merge_key, item[merge_key].clone()), (PATCH, DELETE.into())];
            patch.items.push(Map::<Value>::from(deletion).into());
        }
        if !patch.items.is_empty() || (self.changes && old.keys != new.keys) {
            let entry = |item: &Value| Map::<Value>::from([(merge_key, item[merge_key].clone())]).into();
            patch.order = new.items.iter().map(entry).collect();
        }
        Ok(patch)
    }

    /// A merged list of scalars is a set, so a repeat in it means nothing.
    fn scalar_list(self, old: &Groups<'_>, new: &Groups<'_>) -> ListPatch {
        let mut patch = ListPatch::default();
        if old.has_repeats() && old.keys == new.keys {
            return patch;
        }
        if self.changes {
            // Adding a scalar again is what removes its repeats.
            let added = new.firsts().filter(|(_, key)| old.places(key).len() != 1);
            patch.items = added.map(|(at, _)| new.items[at].clone()).collect();
        }
        if self.removals {
            patch.removed = sorted_items(old, |key| new.places(key).is_empty()).cloned().collect();
        }
        // Go sends the order of an unchanged list too, unless that is sorted.
        let is_unsorted = !self.is_minimal && !old.keys.is_sorted_by_key(Key::to_text);
        if !patch.removed.is_empty() || (self.changes && (old.keys != new.keys || is_unsorted)) {
            patch.order = new.firsts().map(|(at, _)| new.items[at].clone()).collect();
        }
        patch
    }

    fn item(self, old: &Value, new: &Value, merge_key: &str, list: Rule) -> Attempt<Option<Value>> {
        let (Value::Map(old_members), Value::Map(new_members)) = (old, new) else { return Ok(None) };
        let mut patch = self.maps(old_members, new_members, list.item())?;
        if patch.is_empty() {
            return Ok(None);
        }
        patch.insert(merge_key, new[merge_key].clone());
        Ok(Some(patch.into()))
    }
}

impl ListPatch {
    fn write(self, patch: &mut Map<Value>, name: &str) {
        if !self.items.is_empty() {
            patch.insert(name, self.items.into());
        }
        if !self.removed.is_empty() {
            patch.insert(format!("{DELETE_FROM}/{name}"), self.removed.into());
        }
        if !self.order.is_empty() {
            patch.insert(format!("{SET_ORDER}/{name}"), self.order.into());
        }
    }
}

fn groups(items: &[Value], rule: Rule) -> Result<Groups<'_>> {
    let merge_key = if are_objects(items, &[])? { rule.merge_key } else { None };
    Groups::of(items, merge_key)
}

/// Whether `$patch: replace` would leave `items` as they are. It needs their keys, and it gathers the
/// items that share one.
fn can_replace(items: &[Value], rule: Rule) -> bool {
    rule.merge_key.is_some() && Groups::of(items, rule.merge_key).is_ok_and(|groups| groups.repeats_are_adjacent())
}

/// One item for each key that is `wanted`, in the order in which Go lists deletions.
fn sorted_items<'a>(list: &Groups<'a>, wanted: impl Fn(&Key) -> bool) -> impl Iterator<Item = &'a Value> {
    let mut chosen: Vec<_> = list.firsts().filter(|(_, key)| wanted(key)).collect();
    chosen.sort_by_cached_key(|(_, key)| key.to_text());
    chosen.into_iter().map(|(at, _)| &list.items[at])
}
