//! Computing a JSON Patch.

use super::pointer::push_step;
use crate::{Map, Value};

/// The operations that turn `original` into `modified`.
pub(in crate::patch) fn diff(original: &Value, modified: &Value) -> Value {
    let mut differ = Differ::default();
    differ.values(original, modified, None);
    differ.operations.into()
}

/// Like [`diff`], for the documents of two typed objects. `zero` is that of their type's zero value.
///
/// A type writes a `status: {}` even if the stored object has none, and no operation can reach into what is not
/// there. So an object or a list that may be such a placeholder is added whole.
pub(in crate::patch) fn typed_diff(before: &Value, after: &Value, zero: &Value) -> Value {
    let entries = before["metadata"]["managedFields"].as_list().unwrap_or_default();
    let stored = Stored { zero, owned: entries.iter().map(|entry| &entry["fieldsV1"]).collect() };
    let mut differ = Differ::default();
    differ.values(before, after, Some(&stored));
    differ.operations.into()
}

/// What tells whether the stored object has a value that its type writes in any case.
struct Stored<'a> {
    /// The zero value at this place, or null if that is not known.
    zero: &'a Value,
    /// The parts of `managedFields` that are about this place.
    owned: Vec<&'a Value>,
}

impl Stored<'_> {
    fn member(&self, name: &str) -> Self {
        let field = format!("f:{name}");
        let owned = self.owned.iter().filter_map(|fields| fields.as_map()?.get(&field));
        Self { zero: &self.zero[name], owned: owned.collect() }
    }

    /// What has an owner is stored, perhaps with fields that the type lacks and that adding it whole would erase.
    fn may_lack(&self, written: &Value) -> bool {
        let is_container = matches!(written, Value::Map(_) | Value::List(_));
        is_container && self.owned.is_empty() && (written == self.zero || is_blank(written))
    }
}

fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) | Value::Int(0) => true,
        Value::Float(number) => *number == 0.0,
        Value::Str(text) => text.is_empty(),
        Value::List(items) => items.is_empty(),
        Value::Map(members) => members.values().all(is_blank),
        _ => false,
    }
}

pub(in crate::patch) fn operation(op: &str, path: &str, value: Option<Value>) -> Value {
    let members = [("op", op.into()), ("path", path.into())];
    Value::Map(members.into_iter().chain(value.map(|value| ("value", value))).collect())
}

#[derive(Default)]
struct Differ {
    path: String,
    operations: Vec<Value>,
}

impl Differ {
    fn values(&mut self, original: &Value, modified: &Value, stored: Option<&Stored<'_>>) {
        match (original, modified) {
            (Value::Map(original), Value::Map(modified)) => self.maps(original, modified, stored),
            (Value::List(original), Value::List(modified)) => self.lists(original, modified, stored.is_some()),
            _ if original == modified => {}
            _ => self.operations.push(operation("replace", &self.path, Some(modified.clone()))),
        }
    }

    fn maps(&mut self, original: &Map<Value>, modified: &Map<Value>, stored: Option<&Stored<'_>>) {
        for (name, old) in original {
            let new = modified.get(name);
            let stored = stored.map(|stored| stored.member(name));
            // Every stored object has its metadata.
            let is_metadata = self.path.is_empty() && name == "metadata";
            let may_be_absent = !is_metadata && stored.as_ref().is_some_and(|stored| stored.may_lack(old));
            if may_be_absent && new.is_some_and(|new| new != old) {
                self.step(name, None, new, None);
            } else {
                self.step(name, Some(old), new, stored.as_ref());
            }
        }
        for (name, new) in modified.iter().filter(|(name, _)| !original.contains_key(name)) {
            self.step(name, None, Some(new), None);
        }
    }

    /// Items are paired by position, once the common ends are set aside. That finds any one run of
    /// insertions or removals in linear time, which a shortest edit script would not take.
    fn lists(&mut self, original: &[Value], modified: &[Value], is_typed: bool) {
        let stored = is_typed.then(|| Stored { zero: &Value::Null, owned: Vec::new() });
        let tail = original.iter().rev().zip(modified.iter().rev()).take_while(|(old, new)| old == new).count();
        let (original, modified) = (&original[..original.len() - tail], &modified[..modified.len() - tail]);
        let mut digits = itoa::Buffer::new();
        for (index, new) in modified.iter().enumerate() {
            self.step(digits.format(index), original.get(index), Some(new), stored.as_ref());
        }
        // From the end, so that each index is that of the original.
        for index in (modified.len()..original.len()).rev() {
            self.step(digits.format(index), original.get(index), None, None);
        }
    }

    fn step(&mut self, name: &str, old: Option<&Value>, new: Option<&Value>, stored: Option<&Stored<'_>>) {
        let parent = self.path.len();
        push_step(&mut self.path, name);
        match (old, new) {
            (Some(old), Some(new)) => self.values(old, new, stored),
            (None, _) => self.operations.push(operation("add", &self.path, new.cloned())),
            (_, None) => self.operations.push(operation("remove", &self.path, None)),
        }
        self.path.truncate(parent);
    }
}
