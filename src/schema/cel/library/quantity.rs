//! Kubernetes' library of quantities.

use std::cmp::Ordering;

use cel::ExecutionError;
use cel::common::types::{CelDouble, CelInt};
use cel::common::value::CowVal;

use super::{ANY, Library, STRING};
use crate::meta::{Quantity, QuantityFormat};
use crate::schema::cel::meter::charge;
use crate::schema::cel::values::{Native, Outcome, arg, boolean, declare, function_error, int, native, opaque, text};
use crate::schema::text::split_while;

declare!(Amount = "kubernetes.Quantity");

#[derive(Clone, Debug, Eq)]
struct Amount {
    quantity: Quantity,
    /// The server goes by the spelling: to it, `1000m` and `1.5Gi` are no integers.
    is_spelled_whole: bool,
}

pub(super) fn add(library: &mut Library) {
    let this = Amount::cel_type();
    library.global("quantity", [STRING], |args| opaque(parse(text(&args, 0)?)?));
    library.global("isQuantity", [STRING], |args| boolean(parse(text(&args, 0)?).is_ok()));
    library.global("sign", [this], |args| {
        let Amount { quantity, .. } = native(&args, 0)?;
        int(if quantity.is_negative() { -1 } else { i64::from(!quantity.is_zero()) })
    });
    library.comparisons::<Amount>();
    library.method(this, "add", [ANY], |args| combine(&args, |left, right| left + right));
    library.method(this, "sub", [ANY], |args| combine(&args, |left, right| left - right));
    library.method(this, "isInteger", [], |args| boolean(native::<Amount>(&args, 0)?.integer().is_some()));
    library.method(this, "asInteger", [], |args| {
        int(native::<Amount>(&args, 0)?.integer().ok_or_else(|| function_error("cannot convert value to integer"))?)
    });
    library.method(this, "asApproximateFloat", [], |args| {
        let Amount { quantity, .. } = native(&args, 0)?;
        let beyond = if quantity.is_negative() { f64::NEG_INFINITY } else { f64::INFINITY };
        Ok(CowVal::owned(CelDouble::from(quantity.to_f64().unwrap_or(beyond))))
    });
}

fn parse(text: &str) -> Result<Amount, ExecutionError> {
    charge(16)?;
    let quantity = text.parse().map_err(|error: crate::Error| function_error(error.message()))?;
    Ok(Amount { quantity, is_spelled_whole: is_spelled_whole(text) })
}

/// Whether no digit is below the units, and there are few enough for Go's short form.
fn is_spelled_whole(text: &str) -> bool {
    let (number, suffix) =
        split_while(text.trim_start_matches(['+', '-']), |next| next.is_ascii_digit() || next == '.');
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = whole.trim_start_matches('0').len().max(1) + fraction.len();
    let position_in = |suffixes: &[&str]| suffixes.iter().position(|known| *known == suffix);
    if let Some(index) = position_in(&["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"]) {
        // Go counts each binary prefix as three more digits.
        return fraction.is_empty() && digits + 3 * (index + 1) <= 14;
    }
    let power_of_ten = match position_in(&["", "k", "M", "G", "T", "P", "E"]) {
        Some(index) => Some(3 * index),
        // An exponent such as `e3`. A negative one, and the suffixes below one, do not parse.
        None => suffix.get(1..).and_then(|exponent| exponent.parse().ok()),
    };
    digits <= 18 && power_of_ten.is_some_and(|power| power >= fraction.len())
}

fn combine<'b, 'v>(args: &[CowVal<'_, '_>], operate: fn(&Quantity, &Quantity) -> Quantity) -> Outcome<'b, 'v> {
    charge(32)?;
    let number = |number: &CelInt| Amount {
        quantity: Quantity::new(*number.inner(), QuantityFormat::Exponent),
        is_spelled_whole: true,
    };
    let left = native::<Amount>(args, 0)?;
    let right = native(args, 1).cloned().or_else(|_| arg(args, 1).map(number))?;
    let is_spelled_whole = left.is_spelled_whole && right.is_spelled_whole;
    opaque(Amount { quantity: operate(&left.quantity, &right.quantity), is_spelled_whole })
}

impl Amount {
    fn integer(&self) -> Option<i64> {
        self.quantity.value().filter(|_| self.is_spelled_whole)
    }
}

impl PartialEq for Amount {
    fn eq(&self, other: &Self) -> bool {
        self.quantity == other.quantity
    }
}

impl PartialOrd for Amount {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Amount {
    fn cmp(&self, other: &Self) -> Ordering {
        self.quantity.cmp(&other.quantity)
    }
}
