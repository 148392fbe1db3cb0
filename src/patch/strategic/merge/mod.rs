//! Merging the maps of a patch into a document, or into another patch.

mod ambiguity;
mod list;
mod order;

use std::collections::HashSet;
use std::mem::{self, discriminant};

use super::{DELETE, DELETE_FROM, PATCH, REPLACE, RETAIN_KEYS, Rule, SET_ORDER, directive};
use crate::patch::budget::Budget;
use crate::{Error, Limits, Map, Result, Str, Value};

/// What a patch is merged into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Onto {
    Document,
    /// The result is a patch again, so nulls and directives are carried over.
    Patch,
}

pub(super) struct Merger {
    onto: Onto,
    budget: Budget,
    /// Whether it is an error to lose one of the items that share a merge key, as a server would.
    pub(super) refuses_ambiguous: bool,
}

impl Merger {
    pub(super) fn new(onto: Onto, limits: &Limits) -> Self {
        Self { onto, budget: Budget::new(limits), refuses_ambiguous: false }
    }

    pub(super) fn maps(&mut self, target: &mut Map<Value>, mut patch: Map<Value>, rule: Rule) -> Result<()> {
        if let Some(directive) = patch.remove(PATCH) {
            *target = match directive.as_str() {
                Some(REPLACE) => patch,
                Some(DELETE) => Map::new(),
                _ => return Err(unknown_directive()),
            };
            return Ok(());
        }
        if let Some(names) = patch.remove(RETAIN_KEYS) {
            match self.onto {
                Onto::Document => retain(target, &names, &patch).map_err(|error| error.in_member(RETAIN_KEYS))?,
                Onto::Patch => carry(target, RETAIN_KEYS, names)?,
            }
        }
        self.orders(target, &mut patch, rule)?;
        for (name, change) in patch {
            let outcome = match list_named(&name, DELETE_FROM)? {
                None => self.member(target, &name, change, rule, false),
                Some(list) if self.onto == Onto::Document => self.member(target, list, change, rule, true),
                Some(_) => {
                    target.insert(&name, change);
                    Ok(())
                }
            };
            outcome.map_err(|error| error.in_member(&name))?;
        }
        Ok(())
    }

    /// Takes each order out of `patch`, with the list that it is for, and merges the two.
    fn orders(&mut self, target: &mut Map<Value>, patch: &mut Map<Value>, rule: Rule) -> Result<()> {
        let directives: Vec<Str> = patch.keys().filter(|name| name.starts_with(SET_ORDER)).cloned().collect();
        for directive in directives {
            let order = patch.remove(&directive).unwrap_or_default();
            let name = list_named(&directive, SET_ORDER)?.unwrap_or_default();
            let live = target.get_mut(name).map(mem::take);
            let changes = patch.remove(name);
            let merged = rule.member(name).and_then(|rule| self.ordered_list(live, changes, &order, rule));
            if let Some(items) = merged.map_err(|error| error.in_member(name))? {
                target.insert(name, items.into());
            }
            if self.onto == Onto::Patch {
                carry(target, &directive, order)?;
            }
        }
        Ok(())
    }

    /// Merges one member. With `is_removal`, `change` lists the scalars to take out of a list.
    fn member(
        &mut self,
        target: &mut Map<Value>,
        name: &str,
        mut change: Value,
        parent: Rule,
        is_removal: bool,
    ) -> Result<()> {
        if change.is_null() && self.onto == Onto::Document {
            target.remove(name);
            return Ok(());
        }
        // Only two values of one type can be merged. Otherwise the patch's value is taken, without its directives.
        let Some(old) = target.get_mut(name).filter(|old| discriminant(*old) == discriminant(&change)) else {
            if is_removal {
                return Ok(());
            }
            if self.onto == Onto::Document {
                drop_nulls(&mut change);
            }
            // As in Go, an object with `$patch` is dropped here, even if that says `replace`.
            if survives(&mut change) {
                target.insert(name, change);
            } else {
                target.remove(name);
            }
            return Ok(());
        };
        match (old, change) {
            (Value::Map(old), Value::Map(change)) => match parent.member(name)? {
                rule if rule.strategy.replace => *old = change,
                rule => self.maps(old, change, rule)?,
            },
            (Value::List(old), Value::List(changes)) => {
                **old = self.list(mem::take(&mut **old), changes.into(), parent.member(name)?, is_removal)?;
            }
            (old, change) => *old = change,
        }
        Ok(())
    }
}

/// The list that the member `name` is about, if it starts with `directive`.
fn list_named<'a>(name: &'a str, directive: &str) -> Result<Option<&'a str>> {
    let Some(rest) = name.strip_prefix(directive) else { return Ok(None) };
    match rest.strip_prefix('/') {
        Some(list) => Ok(Some(list)),
        None => Err(Error::syntax(format!("expected {directive}/ and the name of a list")).in_member(name)),
    }
}

/// Copies a directive into the combined patch. The two halves of a three-way patch can disagree on one only if
/// a document itself contains directives.
fn carry(target: &mut Map<Value>, directive: &str, value: Value) -> Result<()> {
    if target.get(directive).is_some_and(|old| *old != value) {
        return Err(Error::invalid("the documents disagree on this directive").in_member(directive));
    }
    target.insert(directive, value);
    Ok(())
}

/// Applies `$retainKeys`: removes the members of `target` that are not among `names`.
fn retain(target: &mut Map<Value>, names: &Value, patch: &Map<Value>) -> Result<()> {
    let names = names.as_list().ok_or_else(|| Error::syntax("expected a list of names"))?;
    let names: HashSet<&str> = names.iter().filter_map(Value::as_str).collect();
    let is_set = |name: &str, change: &Value| {
        !change.is_null() && !name.starts_with(DELETE_FROM) && !name.starts_with(SET_ORDER)
    };
    if let Some((name, _)) = patch.iter().find(|(name, change)| is_set(name, change) && !names.contains(name.as_str()))
    {
        return Err(Error::syntax(format!("`{name}` is set by the patch, but is not retained")));
    }
    target.retain(|name, _| names.contains(name.as_str()));
    Ok(())
}

fn drop_nulls(value: &mut Value) {
    match value {
        Value::Map(members) => members.retain(|_, member| {
            drop_nulls(member);
            !member.is_null()
        }),
        Value::List(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

/// Removes the maps within `value` that have a `$patch`. Returns false if `value` is such a map itself.
fn survives(value: &mut Value) -> bool {
    match value {
        _ if directive(value).is_some() => return false,
        Value::Map(members) => members.retain(|_, member| survives(member)),
        Value::List(items) => items.retain_mut(survives),
        _ => {}
    }
    true
}

fn unknown_directive() -> Error {
    Error::invalid("expected replace or delete").in_member(PATCH)
}
