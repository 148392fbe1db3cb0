//! Computing a JSON Patch.

use super::pointer::push_step;
use crate::patch::is_zero;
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

/// The evidence for whether the server's copy has a value, or only our encoding of the type does.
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

    /// Whether the stored object may lack `written`. A value with an owner is certainly stored. Adding it whole
    /// would erase any fields in it that the type lacks.
    fn may_lack(&self, written: &Value) -> bool {
        let is_container = matches!(written, Value::Map(_) | Value::List(_));
        is_container && self.owned.is_empty() && (written == self.zero || is_zero(written))
    }
}

/// One operation of a JSON Patch.
pub(in crate::patch) fn operation(op: &str, path: &str, value: Option<Value>) -> Value {
    let mut members = Map::<Value>::from([("op", op), ("path", path)]);
    if let Some(value) = value {
        members.insert("value", value);
    }
    members.into()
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
                self.child(name, None, new, None);
            } else {
                self.child(name, Some(old), new, stored.as_ref());
            }
        }
        for (name, new) in modified.iter().filter(|(name, _)| !original.contains_key(name)) {
            self.child(name, None, Some(new), None);
        }
    }

    /// Pairs items by position, after setting aside the lists' common tail. That finds one run of insertions or
    /// removals in linear time. A shortest edit script would take longer.
    fn lists(&mut self, original: &[Value], modified: &[Value], is_typed: bool) {
        let stored = is_typed.then(|| Stored { zero: &Value::Null, owned: Vec::new() });
        let tail = original.iter().rev().zip(modified.iter().rev()).take_while(|(old, new)| old == new).count();
        let original = &original[..original.len() - tail];
        let modified = &modified[..modified.len() - tail];
        let mut digits = itoa::Buffer::new();
        for (index, new) in modified.iter().enumerate() {
            self.child(digits.format(index), original.get(index), Some(new), stored.as_ref());
        }
        // From the end, so that each index is that of the original.
        for index in (modified.len()..original.len()).rev() {
            self.child(digits.format(index), original.get(index), None, None);
        }
    }

    fn child(&mut self, name: &str, old: Option<&Value>, new: Option<&Value>, stored: Option<&Stored<'_>>) {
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
