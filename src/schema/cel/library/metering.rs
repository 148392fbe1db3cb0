//! The functions that `rewrite` wraps around operands.
//!
//! Each charges the meter for what is about to be done with its first argument, and returns that argument.

use cel::common::types::{CelInt, Kind};
use cel::common::value::{CowVal, Val};

use super::{ANY, Library};
use crate::schema::cel::meter::{bytes, charge, charge_for};
use crate::schema::cel::values::{Outcome, arg};

/// What is kept costs more than what is read, which bounds memory more tightly than time.
const KEEP_RATE: u64 = 8;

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
    // `distinct`, which compares every item with every other.
    library.global("@pairwise", [ANY], |args| pass(args, |args, weight| length(&*args[0]).saturating_mul(weight) / 2));
    // `split`, which may make a string for every byte.
    library.global("@bytewise", [ANY], |args| pass(args, |args, _| length(&*args[0]) * 4));
    // `replace`, `join` and the searches, whose work grows with the lengths of two operands.
    library.global("@product", [ANY, ANY], |args| {
        pass(args, |args, _| length(&*args[0]).saturating_mul(length(&*args[1])) / 4)
    });
}
