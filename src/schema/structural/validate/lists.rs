//! What tells the items of sets and list maps apart, and the check that no two are the same.

use std::collections::HashMap;

use crate::schema::structural::node::{ListType, Node};
use crate::schema::structural::place::Place;
use crate::schema::structural::report::ErrorReport;
use crate::validation::FieldError;
use crate::{Map, Str, Value, json};

/// A value in a form that can be hashed.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Identity<'a> {
    Absent,
    Null,
    Bool(bool),
    Int(i64),
    /// To the server, `1.0` and `1` are two members of a set.
    Float(u64),
    Str(&'a str),
    Json(String),
    Keys(Vec<Identity<'a>>),
}

impl<'a> Identity<'a> {
    fn of(value: &'a Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Int(number) => Self::Int(*number),
            // Adding zero takes the sign off a negative one.
            Value::Float(number) => Self::Float((number + 0.0).to_bits()),
            Value::Str(text) => Self::Str(text),
            Value::List(_) | Value::Map(_) => Self::Json(json::to_string(value).unwrap_or_default()),
        }
    }

    /// The identity of an item of a list map.
    pub(crate) fn by_keys(item: &'a Value, keys: &[Str]) -> Self {
        let key = |name: &Str| item.as_map().and_then(|members| members.get(name));
        match keys {
            [only] => key(only).map_or(Self::Absent, Self::of),
            // Several keys are compared as JSON, where a whole float is an integer.
            _ => Self::Keys(Vec::from_iter(keys.iter().map(|name| match key(name) {
                Some(&Value::Float(number)) if number == number as i64 as f64 => Self::Int(number as i64),
                key => key.map_or(Self::Absent, Self::of),
            }))),
        }
    }
}

/// Reports the second occurrence of each item of the sets and list maps in `value`.
pub(crate) fn check(node: &Node, value: &Value, place: &Place<'_>, errors: &mut ErrorReport) {
    if !node.holds.unique_lists {
        return;
    }
    match value {
        Value::Map(members) => {
            for (name, value) in members {
                if let Some(member) = node.member(name) {
                    check(member, value, &place.member(node, name), errors);
                }
            }
        }
        Value::List(items) => {
            check_list(&node.list_type, items, place, errors);
            if let Some(node) = &node.items {
                for (index, item) in items.iter().enumerate() {
                    check(node, item, &place.index(index), errors);
                }
            }
        }
        _ => {}
    }
}

#[inline(never)]
fn check_list(list_type: &ListType, items: &[Value], place: &Place<'_>, errors: &mut ErrorReport) {
    let path = |index| place.index(index).path();
    match list_type {
        ListType::Atomic => {}
        ListType::Set => {
            for index in second_occurrences(items, Identity::of) {
                errors.add(|| FieldError::duplicate(path(index), &items[index]));
            }
        }
        ListType::Map(keys) => {
            if let Some(index) = items.iter().position(|item| !matches!(item, Value::Map(_) | Value::Null)) {
                let rule = "must be an object for an array of list-type map";
                return errors.add(|| FieldError::invalid(path(index), &items[index], rule));
            }
            for index in second_occurrences(items, |item| Identity::by_keys(item, keys)) {
                let present = keys.iter().filter_map(|name| Some((name, items[index].as_map()?.get(name)?.clone())));
                errors.add(|| FieldError::duplicate(path(index), &Value::Map(Map::from_iter(present))));
            }
        }
    }
}

fn second_occurrences<'a>(items: &'a [Value], identify: impl Fn(&'a Value) -> Identity<'a>) -> Vec<usize> {
    if items.len() < 2 {
        return Vec::new();
    }
    let mut counts = HashMap::with_capacity(items.len());
    let mut seconds = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let count = counts.entry(identify(item)).or_insert(0_usize);
        *count += 1;
        if *count == 2 {
            seconds.push(index);
        }
    }
    seconds
}
