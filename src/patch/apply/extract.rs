//! The part of an object that one manager has applied.

use super::field_set::FieldSet;
use super::path_element::{PathElement, same};
use super::structure::{Form, Identity, Type};
use crate::{Map, Result, Str, Value};

/// The part of `value` that claims `fields` when it is applied.
pub(super) fn extract(value: &Value, fields: &FieldSet, ty: Type<'_>) -> Result<Value> {
    match (ty.form(value), value) {
        (Form::Map, Value::Map(entries)) => {
            let mut part = Map::new();
            for branch in &fields.branches {
                if let PathElement::Field(name) = &branch.element
                    && let Some(entry) = entries.get(name)
                {
                    part.insert(name.clone(), extract(entry, &branch.below, ty.entry(name).0)?);
                }
            }
            Ok(part.into())
        }
        // Only `null` claims such a list without any of its items.
        (Form::List(_), _) if fields.is_empty() => Ok(Value::Null),
        (Form::List(rule), Value::List(items)) => {
            let mut part = Vec::new();
            for item in items {
                let Some(branch) = fields.get(&rule.element_of(item)?) else { continue };
                let mut extracted = extract(item, &branch.below, ty.at(rule.items))?;
                if let (Identity::Keys(keys), Value::Map(entries)) = (&rule.identity, &mut extracted) {
                    add_keys(entries, item, keys);
                }
                part.push(extracted);
            }
            Ok(part.into())
        }
        _ => Ok(value.clone()),
    }
}

/// An item needs its keys to be found again, except those that it has by default.
fn add_keys(part: &mut Map<Value>, item: &Value, keys: &[(Str, Option<Value>)]) {
    for (name, default) in keys {
        let key = &item[name.as_str()];
        if !key.is_null() && !default.as_ref().is_some_and(|default| same(default, key)) {
            part.insert(name.clone(), key.clone());
        }
    }
}
