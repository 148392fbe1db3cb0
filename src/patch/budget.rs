//! Bounds the work that a short patch can cause.

use crate::base::limits::exceeded;
use crate::{Limits, Result, Value};

/// Sliding this many list items along counts as copying one byte. It lets a patch of the most operations
/// work at the front of a list of 20,000 items.
const ITEMS_PER_BYTE: usize = 128;

/// The work that one patch may still cause, in bytes.
///
/// A value costs its size each time that it is copied or visited again. Moving list items costs a little too.
pub(super) struct Budget {
    left: usize,
    limit: usize,
}

impl Budget {
    pub(super) fn new(limits: &Limits) -> Self {
        Self { left: limits.max_patch_copy_bytes, limit: limits.max_patch_copy_bytes }
    }

    pub(super) fn charge(&mut self, value: &Value) -> Result<()> {
        self.spend(weight(value))
    }

    /// For making or closing a gap in a list, which has `items` after it.
    pub(super) fn charge_slide(&mut self, items: usize) -> Result<()> {
        self.spend(items / ITEMS_PER_BYTE)
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        if bytes > self.left {
            return Err(exceeded("the patch copies too much", "max_patch_copy_bytes", self.limit));
        }
        self.left -= bytes;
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
