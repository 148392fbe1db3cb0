//! JSON Patch: what RFC 6902 allows, and what kube-apiserver accepts besides.

mod diff;
mod pointer;

pub(super) use diff::{diff, operation, typed_diff};

use self::pointer::Pointer;
use super::budget::Budget;
use crate::base::error::Subject;
use crate::base::limits::exceeded;
use crate::{Error, Limits, Map, Result, Value};

/// The operations of `patch`, if it has the form of a JSON Patch.
pub(super) fn operations<'a>(patch: &'a Value, limits: &Limits) -> Result<Vec<&'a Map<Value>>> {
    if patch.is_null() {
        return Ok(Vec::new());
    }
    let items = patch.as_list().ok_or_else(|| Error::mismatch("a list of operations", patch.type_name()))?;
    if items.len() > limits.max_patch_operations {
        let error = exceeded("the patch has too many operations", "max_patch_operations", limits.max_patch_operations);
        return Err(error.about(Subject::Size));
    }
    let mut operations = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        let operation =
            item.as_map().ok_or_else(|| Error::mismatch("an operation", item.type_name()).in_item(index))?;
        operations.push(operation);
    }
    Ok(operations)
}

/// Errors have their path in the patch. After one, `document` is partly patched.
pub(super) fn apply(document: &mut Value, patch: &Value, limits: &Limits) -> Result<()> {
    let mut editor = Editor { document, limits, budget: Budget::new(limits) };
    for (index, operation) in operations(patch, limits)?.into_iter().enumerate() {
        editor.perform(operation).map_err(|error| error.in_item(index))?;
    }
    Ok(())
}

struct Editor<'a> {
    document: &'a mut Value,
    limits: &'a Limits,
    budget: Budget,
}

impl Editor<'_> {
    fn perform(&mut self, operation: &Map<Value>) -> Result<()> {
        let path = Pointer::parse(text(operation, "path")?, "path")?;
        let from = || Pointer::parse(text(operation, "from")?, "from");
        // kube-apiserver reads a missing value, and a missing member of the document, as null.
        let value = operation.get("value").unwrap_or(&Value::Null);
        match text(operation, "op")? {
            "add" | "replace" if path.depth() == 0 => {
                *self.document = self.checked_copy(member(operation, "value")?, &path)?;
                Ok(())
            }
            "add" => {
                let value = self.checked_copy(value, &path)?;
                path.insert(self.document, value, &mut self.budget)
            }
            "remove" => path.remove(self.document, &mut self.budget).map(drop),
            "replace" => {
                let value = self.checked_copy(value, &path)?;
                path.replace(self.document, value)
            }
            "move" => self.move_value(&from()?, &path),
            "copy" => {
                let source = from()?.read(self.document)?;
                self.budget.charge(source)?;
                let copy = source.clone();
                self.check_depth(&copy, &path)?;
                path.insert(self.document, copy, &mut self.budget)
            }
            "test" if same(member(operation, "value")?, path.read(self.document)?) => Ok(()),
            "test" => Err(Error::invalid(format!("the test of {path} failed"))),
            _ => Err(Error::invalid("expected add, remove, replace, move, copy or test").in_member("op")),
        }
    }

    fn move_value(&mut self, from: &Pointer<'_>, path: &Pointer<'_>) -> Result<()> {
        if from.depth() == 0 && path.depth() == 0 {
            return Ok(());
        }
        // The next item of a list takes the place of the one that is moved, so there the path still leads somewhere.
        if path.depth() > from.depth() && path.starts_with(from) && !from.is_in_list(self.document) {
            return Err(Error::invalid(format!("{from} cannot be moved into itself")));
        }
        let value = from.remove(self.document, &mut self.budget)?;
        if path.depth() > from.depth() {
            // Finding its depth walks all of it, which the patch could ask for again and again.
            self.budget.charge(&value)?;
            self.check_depth(&value, path)?;
        }
        path.insert(self.document, value, &mut self.budget)
    }

    /// A copy of `value`, unless it would be nested too deeply at `path`.
    fn checked_copy(&self, value: &Value, path: &Pointer<'_>) -> Result<Value> {
        self.check_depth(value, path)?;
        Ok(value.clone())
    }

    fn check_depth(&self, value: &Value, path: &Pointer<'_>) -> Result<()> {
        if path.depth() + depth(value) > self.limits.max_depth { Err(self.limits.too_deep()) } else { Ok(()) }
    }
}

fn member<'a>(operation: &'a Map<Value>, name: &str) -> Result<&'a Value> {
    operation.get(name).ok_or_else(|| Error::invalid(format!("the operation has no `{name}`")))
}

fn text<'a>(operation: &'a Map<Value>, name: &str) -> Result<&'a str> {
    let value = member(operation, name)?;
    value.as_str().ok_or_else(|| Error::mismatch("a string", value.type_name()).in_member(name))
}

fn depth(value: &Value) -> usize {
    match value {
        Value::List(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Map(members) => 1 + members.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// Equality by the RFC, for which `2` and `2.0` are one number.
fn same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Int(integer), Value::Float(float)) | (Value::Float(float), Value::Int(integer)) => {
            float.fract() == 0.0 && *float as i128 == i128::from(*integer)
        }
        (Value::List(left), Value::List(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(left, right)| same(left, right))
        }
        (Value::Map(left), Value::Map(right)) => {
            left.len() == right.len()
                && left.iter().all(|(name, left)| right.get(name).is_some_and(|it| same(left, it)))
        }
        _ => left == right,
    }
}
