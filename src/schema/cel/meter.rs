//! Charging for the work of a rule, since the `cel` crate has no limit of its own.
//!
//! A unit is about one value read or copied.

use std::cell::Cell;

use cel::ExecutionError;
use cel::common::types::{CelBytes, CelMap, CelOptional, CelString};
use cel::common::value::Val;

use super::values::{function_error, items};

// A rule that stays within the server's cost limits also stays within these.
pub(super) const PER_RULE: u64 = 20_000_000;
pub(super) const PER_OBJECT: u64 = 100_000_000;

/// Evaluating one node of an expression.
pub(super) const NODE: u64 = 4;
pub(super) const BYTES_PER_UNIT: usize = 16;
thread_local! {
    /// The units that the running rule has left, or `None` once it is overdrawn. It is a thread-local because the
/// crate's functions are plain pointers, which cannot capture it.
    static LEFT: Cell<Option<u64>> = const { Cell::new(None) };
}

/// Calls `run` under the meter. Also returns what is left of `allowance`, unless it was overdrawn.
pub(super) fn within<T>(allowance: u64, run: impl FnOnce() -> T) -> (T, Option<u64>) {
    LEFT.set(Some(allowance));
    (run(), LEFT.take())
}

pub(super) fn charge(units: u64) -> Result<(), ExecutionError> {
    let left = LEFT.get().and_then(|left| left.checked_sub(units));
    LEFT.set(left);
    match left {
        Some(_) => Ok(()),
        None => Err(function_error("the cost limit is exceeded")),
    }
}

/// Charges for reading all of `value`, and says how much that was.
pub(super) fn charge_for(value: &dyn Val) -> Result<u64, ExecutionError> {
    // Weighing takes time too, so an overdrawn rule stops before it.
    charge(0)?;
    let units = weight(value);
    charge(units)?;
    Ok(units)
}

fn weight(value: &dyn Val) -> u64 {
    let content = if let Some(map) = value.downcast_ref::<CelMap>() {
        map.inner().iter().map(|(key, value)| weight(key.inner()) + weight(&**value)).sum()
    } else if let Some(optional) = value.downcast_ref::<CelOptional>() {
        optional.inner().map_or(0, weight)
    } else if let Some(bytes) = bytes(value) {
        (bytes / BYTES_PER_UNIT) as u64
    } else {
        items(value).map(weight).sum()
    };
    1 + content
}

/// The length of a string or of bytes.
pub(super) fn bytes(value: &dyn Val) -> Option<usize> {
    let text = value.downcast_ref::<CelString>().map(|text| text.inner().len());
    text.or_else(|| value.downcast_ref::<CelBytes>().map(|bytes| bytes.inner().len()))
}
