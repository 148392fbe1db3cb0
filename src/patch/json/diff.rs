//! Computing a JSON Patch.

use super::pointer::push_step;
use crate::{Map, Value};

/// The operations that turn `original` into `modified`.
pub(in crate::patch) fn diff(original: &Value, modified: &Value) -> Value {
    let mut differ = Differ::default();
    differ.values(original, modified);
    differ.operations.into()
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
    fn values(&mut self, original: &Value, modified: &Value) {
        match (original, modified) {
            (Value::Map(original), Value::Map(modified)) => self.maps(original, modified),
            (Value::List(original), Value::List(modified)) => self.lists(original, modified),
            _ if original == modified => {}
            _ => self.operations.push(operation("replace", &self.path, Some(modified.clone()))),
        }
    }

    fn maps(&mut self, original: &Map<Value>, modified: &Map<Value>) {
        for (name, old) in original {
            self.step(name, Some(old), modified.get(name));
        }
        for (name, new) in modified.iter().filter(|(name, _)| !original.contains_key(name)) {
            self.step(name, None, Some(new));
        }
    }

    /// Items are paired by position, once the common ends are set aside. That finds any one run of
    /// insertions or removals in linear time, which a shortest edit script would not take.
    fn lists(&mut self, original: &[Value], modified: &[Value]) {
        let tail = original.iter().rev().zip(modified.iter().rev()).take_while(|(old, new)| old == new).count();
        let (original, modified) = (&original[..original.len() - tail], &modified[..modified.len() - tail]);
        let mut digits = itoa::Buffer::new();
        for (index, new) in modified.iter().enumerate() {
            self.step(digits.format(index), original.get(index), Some(new));
        }
        // From the end, so that each index is that of the original.
        for index in (modified.len()..original.len()).rev() {
            self.step(digits.format(index), original.get(index), None);
        }
    }

    fn step(&mut self, name: &str, old: Option<&Value>, new: Option<&Value>) {
        let parent = self.path.len();
        push_step(&mut self.path, name);
        match (old, new) {
            (Some(old), Some(new)) => self.values(old, new),
            (None, _) => self.operations.push(operation("add", &self.path, new.cloned())),
            (_, None) => self.operations.push(operation("remove", &self.path, None)),
        }
        self.path.truncate(parent);
    }
}
