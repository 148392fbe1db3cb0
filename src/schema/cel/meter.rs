//! Charging for the work of a rule, since the `cel` crate has no limit of its own.
//!
//! A unit is about one value read or copied.

use std::cell::Cell;

use cel::ExecutionError;
use cel::common::types::{CelBytes, CelMap, CelOptional, CelString};
use cel::common::value::Val;

use super::values::{function_error, items};

/// These are set so that what fits the server's limits fits them too.
pub(super) const PER_RULE: u64 = 20_000_000;
pub(super) const PER_OBJECT: u64 = 100_000_000;

/// Evaluating one node of an expression.
pub(super) const NODE: u64 = 4;
pub(super) const BYTES_PER_UNIT: usize = 16;
thread_local! {
    /// The crate's functions are plain pointers, so this cannot be handed to them. `None` once overdrawn.
    static LEFT: Cell<Option<u64>> = const { Cell::new(None) };
}

/// Gives what is left of `allowance`, unless it was overdrawn.
pub(super) fn within<T>(allowance: u64, run: impl FnOnce() -> T) -> (T, Option<u64>) {
    LEFT.set(Some(allowance));
    (run(), LEFT.take())
}

pub(super) fn charge(units: u64) -> Result<(), ExecutionError> {
    LEFT.set(LEFT.get().and_then(|left| left.checked_sub(units)));
    LEFT.get().map(drop).ok_or_else(|| function_error("the cost limit is exceeded"))
}

/// Charges for reading all of `value`, and says how much that was.
pub(super) fn charge_for(value: &dyn Val) -> Result<u64, ExecutionError> {
    // Weighing is work too.
    charge(0)?;
    let units = weight(value);
    charge(units).map(|()| units)
}

fn weight(value: &dyn Val) -> u64 {
    1 + if let Some(map) = value.downcast_ref::<CelMap>() {
        map.inner().iter().map(|(key, value)| weight(key.inner()) + weight(&**value)).sum()
    } else if let Some(optional) = value.downcast_ref::<CelOptional>() {
        optional.inner().map_or(0, weight)
    } else {
        bytes(value).map_or_else(|| items(value).map(weight).sum(), |bytes| (bytes / BYTES_PER_UNIT) as u64)
    }
}

/// The length of a string or of bytes.
pub(super) fn bytes(value: &dyn Val) -> Option<usize> {
    let text = value.downcast_ref::<CelString>().map(|text| text.inner().len());
    text.or_else(|| value.downcast_ref::<CelBytes>().map(|bytes| bytes.inner().len()))
}
