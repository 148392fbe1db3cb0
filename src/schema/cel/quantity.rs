//! Kubernetes' library of quantities.

use cel::ExecutionError;
use cel::common::types::{CelDouble, CelInt};
use cel::common::value::CowVal;

use super::library::{
    ANY, Library, Native, Outcome, STRING, arg, boolean, declare, failure, int, native, opaque, text,
};
use super::meter::charge;
use crate::meta::{Quantity, QuantityFormat};

declare!(Quantity = "kubernetes.Quantity");

pub(super) fn add(library: &mut Library) {
    let this = Quantity::cel_type();
    library.global("quantity", [STRING], |args| opaque(parse(text(&args, 0)?)?));
    library.global("isQuantity", [STRING], |args| boolean(parse(text(&args, 0)?).is_ok()));
    library.global("sign", [this], sign);
    library.method(this, "sign", [], sign);
    library.comparisons::<Quantity>();
    library.method(this, "add", [ANY], |args| opaque(operand(&args, 0)? + operand(&args, 1)?));
    library.method(this, "sub", [ANY], |args| opaque(operand(&args, 0)? - operand(&args, 1)?));
    library.method(this, "isInteger", [], |args| boolean(integer(&operand(&args, 0)?).is_some()));
    library.method(this, "asInteger", [], |args| {
        int(integer(&operand(&args, 0)?).ok_or_else(|| failure("cannot convert value to integer"))?)
    });
    library.method(this, "asApproximateFloat", [], |args| {
        let quantity = operand(&args, 0)?;
        let beyond = if quantity.is_negative() { f64::NEG_INFINITY } else { f64::INFINITY };
        Ok(CowVal::owned(CelDouble::from(quantity.to_f64().unwrap_or(beyond))))
    });
}

fn parse(text: &str) -> Result<Quantity, ExecutionError> {
    charge(16)?;
    text.parse().map_err(|error: crate::Error| failure(error.message()))
}

fn operand(args: &[CowVal<'_, '_>], index: usize) -> Result<Quantity, ExecutionError> {
    let number = || arg::<CelInt>(args, index).map(|number| Quantity::new(*number.inner(), QuantityFormat::Exponent));
    charge(16)?;
    native(args, index).cloned().or_else(|_| number())
}

fn sign<'b, 'v>(args: Vec<CowVal<'b, 'v>>) -> Outcome<'b, 'v> {
    let quantity = native::<Quantity>(&args, 0)?;
    int(if quantity.is_negative() { -1 } else { i64::from(!quantity.is_zero()) })
}

fn integer(quantity: &Quantity) -> Option<i64> {
    quantity.value().filter(|whole| Quantity::new(*whole, QuantityFormat::Exponent) == *quantity)
}
