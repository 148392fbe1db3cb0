//! Bounds the work that a short patch can cause.

use crate::limits::exceeded;
use crate::{Limits, Result, Value};

/// What one patch may still copy, or walk through once more.
pub(super) struct Budget {
    left: usize,
    limit: usize,
}

impl Budget {
    pub(super) fn new(limits: &Limits) -> Self {
        Self { left: limits.max_patch_copy_bytes, limit: limits.max_patch_copy_bytes }
    }

    pub(super) fn charge(&mut self, value: &Value) -> Result<()> {
        let left = self.left.checked_sub(weight(value));
        self.left = left.ok_or_else(|| exceeded("the patch copies too much", "max_patch_copy_bytes", self.limit))?;
        Ok(())
    }
}

/// About the length of `value` as JSON.
fn weight(value: &Value) -> usize {
    match value {
        Value::Str(text) => text.len() + 2,
        Value::List(items) => 2 + items.iter().map(|item| weight(item) + 1).sum::<usize>(),
        Value::Map(members) => 2 + members.iter().map(|(name, it)| name.len() + weight(it) + 4).sum::<usize>(),
        _ => 4,
    }
}
