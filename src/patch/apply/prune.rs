//! Removes what an applier no longer sends and nobody else owns.

use super::changes::{Parents, fields_of};
use super::field_set::FieldSet;
use super::managed_fields::{Managers, never_owned};
use super::path_element::PathElement;
use super::structure::{Form, Type};
use super::versions::{Version, Versions};
use crate::patch::is_zero;
use crate::{Map, Result, Value};

/// `merged` is in the version of the request. `last` is what the applier owned, in `version`, and
/// `managers` hold what it owns now.
///
/// When the last owner of a list item drops it, the whole item is removed, even the fields that other managers
/// own. A struct is removed, with its defaults, when nobody owns anything in it. To get both effects, this:
///
/// 1. removes all of `last` from a copy of the object;
/// 2. puts back what any manager owns, in that manager's version;
/// 3. removes from `merged` the part of `last` that did not come back.
pub(super) fn prune(
    merged: Value,
    last: &FieldSet,
    version: &Version,
    managers: &Managers,
    versions: &Versions,
) -> Result<Value> {
    let ty = version.root();
    let mut merged = versions.convert(merged, versions.own(), version)?;
    let last = with_parents(last.clone(), ty);
    let all = fields_of(&merged, ty, Parents::Occupied)?;

    let mut left = without(merged.clone(), &last, ty)?;
    left = restore(&merged, &all, &left, managers.owned_in(version), ty)?;
    let mut left_in = version;
    // The versions of a custom resource differ only in name, so converting it adds and loses nothing.
    let is_typed = versions.source.scheme().is_some();
    for other in versions.all().filter(|other| other.name != version.name) {
        let owned = managers.owned_in(other);
        if !owned.is_empty() {
            let whole = versions.convert(merged.clone(), version, other)?;
            let all = fields_of(&whole, other.root(), Parents::Occupied)?;
            left = versions.convert(left, left_in, other)?;
            if is_typed {
                drop_filled_in(&mut left, &whole, other.root());
            }
            left = restore(&whole, &all, &left, owned, other.root())?;
            left_in = other;
        }
    }

    let mut gone = last.intersection(&all);
    left = versions.convert(left, left_in, version)?;
    if is_typed && left_in.name != version.name {
        drop_filled_in(&mut left, &merged, ty);
        // The way through other versions may have lost what they cannot hold.
        gone.subtract(&with_parents(managers.owned_in(version), ty));
    }
    gone.subtract(&fields_of(&left, ty, Parents::Occupied)?);
    merged = without(merged, &gone, ty)?;
    versions.convert(merged, version, versions.own())
}

/// The part of `whole`, whose fields are `all`, that is in `left` or is `owned`.
fn restore(whole: &Value, all: &FieldSet, left: &Value, owned: FieldSet, ty: Type<'_>) -> Result<Value> {
    let mut missing = all.difference(&fields_of(left, ty, Parents::Occupied)?);
    missing.subtract(&with_parents(owned, ty));
    missing.subtract(never_owned());
    without(whole.clone(), &missing, ty)
}

/// A conversion writes a zero for each field that `left` lacks and that is no `Option`, and that would
/// keep the field from being removed. Such a zero shows by differing from the value in `whole`.
fn drop_filled_in(left: &mut Value, whole: &Value, ty: Type<'_>) {
    match (ty.form(left), left) {
        (Form::Map, Value::Map(entries)) => entries.retain(|name, value| {
            let (inner, is_declared) = ty.entry(name);
            let in_whole = &whole[name.as_str()];
            let is_variant = ty.variants().is_some_and(|shape| shape.discriminator.is_none());
            if is_declared && !is_variant && is_zero(value) && !is_zero(in_whole) {
                return false;
            }
            drop_filled_in(value, in_whole, inner);
            true
        }),
        (Form::List(rule), Value::List(items)) => {
            let all = whole.as_list().unwrap_or_default();
            // A list with a malformed item is refused when its fields are listed.
            let index = rule.index(all).unwrap_or_default();
            for item in items {
                let Ok(element) = rule.element_of(item) else { continue };
                if let Ok(found) = index.binary_search_by(|(other, _)| other.cmp(&element)) {
                    drop_filled_in(item, &all[index[found].1], ty.at(rule.items));
                }
            }
        }
        _ => {}
    }
}

/// Makes a member of each declared field that holds one.
fn with_parents(mut set: FieldSet, ty: Type<'_>) -> FieldSet {
    for branch in set.branches.iter_mut().filter(|branch| !branch.below.is_empty()) {
        let (inner, is_declared) = ty.child(&branch.element);
        branch.is_member |= is_declared;
        branch.below = with_parents(std::mem::take(&mut branch.below), inner);
    }
    set
}

fn without(mut value: Value, set: &FieldSet, ty: Type<'_>) -> Result<Value> {
    remove(&mut value, set, ty)?;
    Ok(value)
}

/// A map or a list that this empties becomes `null`, as it does in Kubernetes.
fn remove(value: &mut Value, set: &FieldSet, ty: Type<'_>) -> Result<()> {
    if set.is_empty() {
        return Ok(());
    }
    let is_emptied = match (ty.form(value), &mut *value) {
        (Form::Map, Value::Map(entries)) => {
            for branch in &set.branches {
                let PathElement::Field(name) = &branch.element else { continue };
                if branch.is_member {
                    entries.remove(name);
                } else if let Some(entry) = entries.get_mut(name) {
                    let empty = match entry {
                        Value::List(_) => Vec::<Value>::new().into(),
                        Value::Map(_) => Map::<Value>::new().into(),
                        _ => Value::Null,
                    };
                    remove(entry, &branch.below, ty.entry(name).0).map_err(|error| error.in_member(name))?;
                    // As the payload of a variant, `null` would mean that the variant is not there.
                    if entry.is_null() && ty.variants().is_some_and(|shape| shape.discriminator.is_none()) {
                        *entry = empty;
                    }
                }
            }
            entries.is_empty()
        }
        (Form::List(rule), Value::List(items)) => {
            for (at, mut item) in std::mem::take(&mut **items).into_iter().enumerate() {
                match set.get(&rule.element_of(&item).map_err(|error| error.in_item(at))?) {
                    Some(branch) if branch.is_member => continue,
                    Some(branch) => remove(&mut item, &branch.below, ty.at(rule.items)).map_err(|it| it.in_item(at))?,
                    None => {}
                }
                items.push(item);
            }
            items.is_empty()
        }
        _ => false,
    };
    if is_emptied {
        *value = Value::Null;
    }
    Ok(())
}
