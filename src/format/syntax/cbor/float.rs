//! Floats in CBOR's three widths.

use super::head::{FLOAT16, FLOAT32, FLOAT64, Head};
use crate::format::syntax::number::not_finite;
use crate::{Error, Result};

/// Every half float is a multiple of this, 2^-24.
const HALF_UNIT: f64 = 1.0 / (1 << 24) as f64;

/// The value of a float's head, which must be finite.
pub(super) fn value(head: Head) -> Result<f64> {
    let float = match head.first {
        FLOAT16 => from_half(head.argument as u16),
        FLOAT32 => f32::from_bits(head.argument as u32).into(),
        _ => f64::from_bits(head.argument),
    };
    if float.is_finite() { Ok(float) } else { Err(Error::invalid("Kubernetes takes neither NaN nor an infinity")) }
}

/// Appends `float` in the narrowest width that holds it exactly.
pub(super) fn put(out: &mut Vec<u8>, float: f64) -> Result<()> {
    if !float.is_finite() {
        return Err(not_finite());
    }
    let single = float as f32;
    let half = truncate_to_half(float);
    if from_half(half) == float {
        out.push(FLOAT16);
        out.extend(half.to_be_bytes());
    } else if f64::from(single) == float {
        out.push(FLOAT32);
        out.extend(single.to_be_bytes());
    } else {
        out.push(FLOAT64);
        out.extend(float.to_be_bytes());
    }
    Ok(())
}

/// A half float has a sign, five bits of exponent and ten of fraction. Stable Rust has no type for it.
fn from_half(bits: u16) -> f64 {
    let exponent = (bits >> 10) & 31;
    let fraction = u64::from(bits & 0x3FF);
    let magnitude = match exponent {
        0 => fraction as f64 * HALF_UNIT,
        // NaN too, which is refused just the same.
        31 => f64::INFINITY,
        _ => ((0x400 | fraction) << (exponent - 1)) as f64 * HALF_UNIT,
    };
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}

/// The bits of the half float that equals `float`. If none does, the result is another number.
fn truncate_to_half(float: f64) -> u16 {
    let units = ((float.abs() / HALF_UNIT) as u64).min((1 << 40) - 1);
    // The fraction's leading one carries into the exponent.
    let shift = (units | 0x400).ilog2() - 10;
    u16::from(float.is_sign_negative()) << 15 | (((shift as u16) << 10) + (units >> shift) as u16)
}
