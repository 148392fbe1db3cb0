//! Computing field sets from values: the fields that a body claims, and the fields that a write changes.

use std::cmp::Ordering;
use std::mem::discriminant;

use super::field_set::{Branch, FieldSet};
use super::path_element::{PathElement, same};
use super::structure::{Form, ListRule, Type, groups};
use crate::{Error, Result, Value};

/// Which of the maps and lists on the way to a leaf are members themselves. List items, entries of
/// maps and empty structs always are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parents {
    /// No others, so that managers can share a struct without sharing anything in it.
    None,
    /// The declared fields that hold a member.
    Occupied,
    All,
}

/// The fields within `value`.
pub(super) fn fields_of(value: &Value, ty: Type<'_>, parents: Parents) -> Result<FieldSet> {
    let mut branches = Vec::new();
    match (ty.form(value), value) {
        (Form::Map, Value::Map(entries)) => {
            branches.reserve_exact(entries.len());
            for (name, value) in entries {
                let (inner, is_declared) = ty.entry(name);
                let below = fields_of(value, inner, parents).map_err(|error| error.in_member(name))?;
                let is_member = match parents {
                    Parents::All => true,
                    Parents::Occupied if !below.is_empty() => true,
                    _ => !is_declared || is_end(value, inner),
                };
                if is_member || !below.is_empty() {
                    branches.push(Branch { element: PathElement::Field(name.clone()), is_member, below });
                }
            }
        }
        (Form::List(rule), Value::List(items)) => {
            for group in groups(&rule.index(items)?) {
                branches.push(item_branch(group, items, ty.at(rule.items), parents)?);
            }
        }
        _ => {}
    }
    Ok(FieldSet { branches })
}

/// An empty map is claimed, but an empty list that has keys or is a set is not.
fn is_end(value: &Value, ty: Type<'_>) -> bool {
    value.is_null() || matches!(ty.form(value), Form::Leaf) || value.as_map().is_some_and(|entries| entries.is_empty())
}

/// Items that share their keys are owned together, as one whole.
fn item_branch(group: &[(PathElement, usize)], items: &[Value], ty: Type<'_>, parents: Parents) -> Result<Branch> {
    let below = match *group {
        [(_, at)] => fields_of(&items[at], ty, parents).map_err(|error| error.in_item(at))?,
        _ => FieldSet::default(),
    };
    Ok(Branch { element: group[0].0.clone(), is_member: true, below })
}

/// What a write does.
#[derive(Default)]
pub(super) struct Changes {
    /// Added or modified.
    pub(super) written: FieldSet,
    pub(super) removed: FieldSet,
}

pub(super) fn changes(old: &Value, new: &Value, ty: Type<'_>) -> Result<Changes> {
    compare(old, new, ty).map(|(_, changes)| changes)
}

/// Whether the value is modified as a whole, and the changes within it.
fn compare(old: &Value, new: &Value, ty: Type<'_>) -> Result<(bool, Changes)> {
    let before = ty.form(old);
    let after = ty.form(new);
    // An untyped value can change its form, and is then compared in both.
    let forms = [Some(before), (discriminant(&before) != discriminant(&after)).then_some(after)];
    let mut is_modified = false;
    let mut found = Found::default();
    for form in forms.into_iter().flatten() {
        match form {
            Form::Map if [old, new].iter().any(|it| it.as_map().is_some_and(|entries| !entries.is_empty())) => {
                found.in_entries(old, new, ty)?;
            }
            Form::List(rule) if !items(old).is_empty() || !items(new).is_empty() => {
                found.in_items(items(old), items(new), rule, ty.at(rule.items))?;
            }
            _ => is_modified = !same(old, new),
        }
    }
    let Found { written, removed } = found;
    Ok((is_modified, Changes { written: FieldSet::from_branches(written), removed: FieldSet::from_branches(removed) }))
}

fn items(value: &Value) -> &[Value] {
    value.as_list().unwrap_or_default()
}

/// The branches of [`Changes`] that have been found so far, unsorted.
#[derive(Default)]
struct Found {
    written: Vec<Branch>,
    removed: Vec<Branch>,
}

impl Found {
    fn in_entries(&mut self, old: &Value, new: &Value, ty: Type<'_>) -> Result<()> {
        let old = old.as_map().into_iter().flatten();
        let new = new.as_map().into_iter().flatten();
        for pair in pair_up(old, new, |old, new| old.0.cmp(new.0)) {
            let (Pair::Old((name, _)) | Pair::New((name, _)) | Pair::Both((name, _), _)) = pair;
            let inner = ty.entry(name).0;
            let element = || PathElement::Field(name.clone());
            let whole = |value| {
                fields_of(value, inner, Parents::All).map(|below| Branch { element: element(), is_member: true, below })
            };
            let in_entry = |error: Error| error.in_member(name);
            match pair {
                Pair::Old((_, old)) => self.removed.push(whole(old).map_err(in_entry)?),
                Pair::New((_, new)) => self.written.push(whole(new).map_err(in_entry)?),
                Pair::Both((_, old), (_, new)) => self.add(element, compare(old, new, inner).map_err(in_entry)?),
            }
        }
        Ok(())
    }

    fn in_items(&mut self, old: &[Value], new: &[Value], rule: &ListRule, ty: Type<'_>) -> Result<()> {
        let old_index = rule.index(old)?;
        let new_index = rule.index(new)?;
        for pair in pair_up(groups(&old_index), groups(&new_index), |old, new| old[0].0.cmp(&new[0].0)) {
            let (before, after) = match pair {
                Pair::Both([(element, before)], [(_, after)]) => {
                    let outcome = compare(&old[*before], &new[*after], ty).map_err(|error| error.in_item(*after))?;
                    self.add(|| element.clone(), outcome);
                    continue;
                }
                // Items with duplicate keys on both sides are compared as one whole.
                Pair::Both(before @ [_, _, ..], after @ [(element, _), _, ..]) => {
                    let is_same = before.len() == after.len()
                        && before.iter().zip(after).all(|(before, after)| same(&old[before.1], &new[after.1]));
                    self.add(|| element.clone(), (!is_same, Changes::default()));
                    continue;
                }
                // One item becomes several, or several become one.
                Pair::Both(before, after) => (Some(before), Some(after)),
                Pair::Old(before) => (Some(before), None),
                Pair::New(after) => (None, Some(after)),
            };
            if let Some(group) = before {
                self.removed.push(item_branch(group, old, ty, Parents::All)?);
            }
            if let Some(group) = after {
                self.written.push(item_branch(group, new, ty, Parents::All)?);
            }
        }
        Ok(())
    }

    fn add(&mut self, element: impl Fn() -> PathElement, (is_modified, below): (bool, Changes)) {
        if is_modified || !below.written.is_empty() {
            self.written.push(Branch { element: element(), is_member: is_modified, below: below.written });
        }
        if !below.removed.is_empty() {
            self.removed.push(Branch { element: element(), is_member: false, below: below.removed });
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Pair<T> {
    Old(T),
    New(T),
    Both(T, T),
}

/// Walks two sorted sequences side by side.
pub(super) fn pair_up<T>(
    old: impl Iterator<Item = T>,
    new: impl Iterator<Item = T>,
    order: impl Fn(&T, &T) -> Ordering,
) -> impl Iterator<Item = Pair<T>> {
    let mut old = old.peekable();
    let mut new = new.peekable();
    std::iter::from_fn(move || {
        let next = match (old.peek(), new.peek()) {
            (Some(old), Some(new)) => order(old, new),
            (Some(_), None) => Ordering::Less,
            (None, _) => Ordering::Greater,
        };
        Some(match next {
            Ordering::Less => Pair::Old(old.next()?),
            Ordering::Greater => Pair::New(new.next()?),
            Ordering::Equal => Pair::Both(old.next()?, new.next()?),
        })
    })
}
