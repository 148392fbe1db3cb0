//! Checks that the body of an apply fits its type.

use super::structure::{Identity, ScalarRule, Type, groups};
use crate::base::error::did_you_mean;
use crate::{Error, ErrorKind, Map, Result, Value};

/// Refuses wrong types, undeclared fields, and list items that cannot be told apart.
pub(super) fn check(value: &Value, ty: Type<'_>) -> Result<()> {
    let fits = |wanted| ty.node.scalar.is_some_and(|rule| rule == wanted || rule == ScalarRule::Any);
    match (value, &ty.node.list) {
        (Value::Null, _) => Ok(()),
        (Value::Str(_), _) if fits(ScalarRule::String) => Ok(()),
        (Value::Int(_) | Value::Float(_), _) if fits(ScalarRule::Number) => Ok(()),
        (Value::Bool(_), _) if fits(ScalarRule::Boolean) => Ok(()),
        (Value::Map(entries), _) if ty.node.map.is_some() => check_entries(entries, ty),
        (Value::List(items), Some(rule)) => {
            if !matches!(rule.identity, Identity::None)
                && let Some([(_, first), (_, second), ..]) = groups(&rule.index(items)?).find(|group| group.len() > 1)
            {
                return Err(duplicate(&rule.identity, *first).in_item(*second));
            }
            for (at, item) in items.iter().enumerate() {
                check(item, ty.at(rule.items)).map_err(|error| error.in_item(at))?;
            }
            Ok(())
        }
        (Value::Int(_) | Value::Float(_) | Value::Bool(_), _) if fits(ScalarRule::String) => {
            Err(Error::mismatch(expected(ty), value.type_name()).with_hint("quote this value"))
        }
        _ => Err(Error::mismatch(expected(ty), value.type_name())),
    }
}

fn check_entries(entries: &Map<Value>, ty: Type<'_>) -> Result<()> {
    let closed = ty.node.map.as_ref().filter(|rule| rule.others.is_none());
    for (name, value) in entries {
        let (inner, is_declared) = ty.entry(name);
        if !is_declared && let Some(rule) = closed {
            return Err(undeclared(name, &rule.fields).in_member(name));
        }
        check(value, inner).map_err(|error| error.in_member(name))?;
    }
    Ok(())
}

#[cold]
fn undeclared<T>(name: &str, fields: &Map<T>) -> Error {
    let error = Error::new(ErrorKind::UnknownField, "field not declared in schema");
    match did_you_mean(name, fields.keys().map(|name| name.as_str())) {
        Some(hint) => error.with_hint(hint),
        None => error,
    }
}

#[cold]
fn duplicate(identity: &Identity, first: usize) -> Error {
    let Identity::Keys(keys) = identity else {
        return Error::invalid(format!("duplicate entries in a set: this item repeats item {first}"));
    };
    let names: Vec<_> = keys.iter().map(|(name, _)| format!("`{name}`")).collect();
    Error::invalid(format!("duplicate entries for a key: this item has the {} of item {first}", names.join(" and ")))
}

fn expected(ty: Type<'_>) -> &'static str {
    match ty.node.scalar {
        Some(ScalarRule::String) => "a string",
        Some(ScalarRule::Number) => "a number",
        Some(ScalarRule::Boolean) => "a boolean",
        Some(ScalarRule::Any) => "a string or a number",
        None if ty.node.list.is_some() => "a list",
        None => "an object",
    }
}
