//! Charging for the work of a rule, since the `cel` crate has no limit of its own.
//!
//! `rewrite` passes the operands of a rule through the functions here, which give them back after
//! charging for what is about to be done with them. A unit is about one value read or copied.

use std::cell::Cell;

use cel::ExecutionError;
use cel::common::types::{CelBytes, CelInt, CelMap, CelOptional, CelString, Kind};
use cel::common::value::{CowVal, Val};

use super::library::{ANY, Library, Outcome, arg, failure, items};

/// These are set so that what fits the server's limits fits them too.
pub(super) const PER_RULE: u64 = 20_000_000;
pub(super) const PER_OBJECT: u64 = 100_000_000;

/// Evaluating one node of an expression.
pub(super) const NODE: u64 = 4;
pub(super) const BYTES_PER_UNIT: usize = 16;
/// What is kept costs more than what is read, which bounds memory more tightly than time.
const KEEP_RATE: u64 = 8;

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
    LEFT.get().map(drop).ok_or_else(|| failure("the cost limit is exceeded"))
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

fn bytes(value: &dyn Val) -> Option<usize> {
    let text = value.downcast_ref::<CelString>().map(|text| text.inner().len());
    text.or_else(|| value.downcast_ref::<CelBytes>().map(|bytes| bytes.inner().len()))
}

fn length(value: &dyn Val) -> u64 {
    bytes(value).map_or_else(|| value.as_sizer().map_or(0, |sizer| *sizer.size().inner() as u64), |bytes| bytes as u64)
}

/// Charges for reading the first argument and then `extra`, and gives that argument back.
fn pass<'b, 'v>(mut args: Vec<CowVal<'b, 'v>>, extra: impl FnOnce(&[CowVal<'b, 'v>], u64) -> u64) -> Outcome<'b, 'v> {
    charge(extra(&args, charge_for(&*args[0])?))?;
    Ok(args.swap_remove(0))
}

pub(super) fn add(library: &mut Library) {
    library.global("@read", [ANY], |args| pass(args, |_, _| 0));
    library.global("@keep", [ANY], |args| pass(args, |_, weight| weight * KEEP_RATE));
    // The operand of `size`, and the right one of `in`.
    library.global("@measure", [ANY], |mut args| match args[0].get_type().kind() {
        Kind::String => pass(args, |_, _| 0),
        _ => Ok(args.swap_remove(0)),
    });
    library.global("@search", [ANY], |mut args| match args[0].get_type().kind() {
        Kind::Map => Ok(args.swap_remove(0)),
        _ => pass(args, |_, _| 0),
    });
    // A loop pays in advance for every step, since it goes on after an error in one.
    library.global("@loop", [ANY, ANY], |args| {
        let step = *arg::<CelInt>(&args, 1)?.inner() as u64;
        pass(args, |args, _| length(&*args[0]).saturating_mul(step))
    });
    library.global("@pairwise", [ANY], |args| pass(args, |args, weight| length(&*args[0]).saturating_mul(weight) / 2));
    library.global("@bytewise", [ANY], |args| pass(args, |args, _| length(&*args[0]) * 4));
    library.global("@product", [ANY, ANY], |args| {
        pass(args, |args, _| length(&*args[0]).saturating_mul(length(&*args[1])) / 4)
    });
}
