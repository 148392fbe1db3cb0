//! Filling in a schema's defaults, parents before children.

use super::node::Node;
use crate::{Error, ErrorKind, Map, Result, Value};

/// Defaults within defaults multiply, so a small schema can ask for any amount.
const MAX_ADDED_BYTES: usize = 16 << 20;

pub(crate) fn apply(root: &Node, object: &mut Map<Value>) -> Result<()> {
    Defaulter { allowance: MAX_ADDED_BYTES }.map(root, object)
}

struct Defaulter {
    allowance: usize,
}

impl Defaulter {
    fn value(&mut self, node: &Node, value: &mut Value) -> Result<()> {
        if !node.holds.defaults {
            return Ok(());
        }
        if value.is_null()
            && !node.is_nullable
            && let Some(default) = &node.default
        {
            *value = self.copy(default)?;
        }
        match (value, &node.items) {
            (Value::Map(members), _) => self.map(node, members),
            (Value::List(items), Some(node)) => items.iter_mut().try_for_each(|item| self.value(node, item)),
            _ => Ok(()),
        }
    }

    fn map(&mut self, node: &Node, members: &mut Map<Value>) -> Result<()> {
        for name in &node.defaulted {
            if !members.contains_key(name)
                && let Some(default) = node.properties.get(name).and_then(|property| property.default.as_ref())
            {
                members.insert(name, self.copy(default)?);
            }
        }
        for (name, value) in members.iter_mut() {
            if let Some(member) = node.member(name) {
                self.value(member, value)?;
            }
        }
        Ok(())
    }

    fn copy(&mut self, default: &Value) -> Result<Value> {
        let too_much = || Error::new(ErrorKind::Limit, "the schema's defaults add more than 16 MiB to the object");
        self.allowance = self.allowance.checked_sub(weight(default)).ok_or_else(too_much)?;
        Ok(default.clone())
    }
}

/// Roughly the size of `value` as JSON.
pub(crate) fn weight(value: &Value) -> usize {
    4 + match value {
        Value::Str(text) => text.len(),
        Value::List(items) => items.iter().map(weight).sum(),
        Value::Map(members) => members.iter().map(|(name, value)| name.len() + weight(value)).sum(),
        _ => 0,
    }
}
