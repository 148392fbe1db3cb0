//! [`Budget`], which keeps the checks of an object linear in its size whatever the schema.
//!
//! A value meets every choice, required name and alternative of its schema, so a wide schema and a
//! long list would otherwise multiply.

use std::cell::Cell;

use crate::Value;
use crate::schema::structural::defaults::weight;

const BASE_STEPS: usize = 10_000_000;
const STEPS_PER_BYTE: usize = 256;

pub(super) struct Budget<'a> {
    /// `None` once overdrawn.
    left: Cell<Option<usize>>,
    /// The object, until its size is needed. For most it never is.
    unweighed: Cell<Option<&'a Value>>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(object: &'a Value) -> Self {
        Self { left: Cell::new(Some(BASE_STEPS)), unweighed: Cell::new(Some(object)) }
    }

    pub(super) fn spend(&self, steps: usize) {
        let Some(mut left) = self.left.get() else { return };
        if left < steps
            && let Some(object) = self.unweighed.take()
        {
            left = left.saturating_add(weight(object).saturating_mul(STEPS_PER_BYTE));
        }
        self.left.set(left.checked_sub(steps));
    }

    pub(super) fn is_overdrawn(&self) -> bool {
        self.left.get().is_none()
    }
}
