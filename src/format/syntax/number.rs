//! Numbers as Go's JSON prints them, and the integers that a float cannot stand in for.

use crate::{Error, ErrorKind, Result};

#[inline]
pub(crate) fn write_integer(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Appends the shortest digits that read back as `number`: in full from 1e-6 up to 1e21, and
/// with an exponent outside that.
pub(crate) fn write_float(out: &mut Vec<u8>, number: impl zmij::Float) -> Result<()> {
    // zmij finds the same digits as Go, but changes to an exponent at other magnitudes. So its text is taken apart.
    let mut buffer = zmij::Buffer::new();
    let printed = buffer.format(number);
    let unsigned = printed.strip_prefix('-').unwrap_or(printed);
    if !unsigned.starts_with(|first: char| first.is_ascii_digit()) {
        return Err(not_finite());
    }
    if printed.starts_with('-') {
        out.push(b'-');
    }

    let (mantissa, exponent) = unsigned.split_once('e').unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let padded = compact_str::format_compact!("{whole}{fraction}");
    let significant = padded.trim_start_matches('0');
    let digits = significant.trim_end_matches('0').as_bytes();
    // How many digits stand before the decimal point; negative for zeros after it.
    let point = significant.len() as isize - fraction.len() as isize + exponent.parse().unwrap_or(0);
    let push_zeros = |out: &mut Vec<u8>, count: usize| out.resize(out.len() + count, b'0');
    match (digits, point) {
        ([], _) => out.push(b'0'),
        // 0.00123
        (_, -5..=0) => {
            out.extend_from_slice(b"0.");
            push_zeros(out, point.unsigned_abs());
            out.extend_from_slice(digits);
        }
        // 1.23
        (_, 1..=21) if point.unsigned_abs() < digits.len() => {
            let (whole, fraction) = digits.split_at(point.unsigned_abs());
            out.extend_from_slice(whole);
            out.push(b'.');
            out.extend_from_slice(fraction);
        }
        // 12300
        (_, 1..=21) => {
            out.extend_from_slice(digits);
            push_zeros(out, point.unsigned_abs() - digits.len());
        }
        // 1.23e+25
        ([first, rest @ ..], _) => {
            out.push(*first);
            if !rest.is_empty() {
                out.push(b'.');
                out.extend_from_slice(rest);
            }
            out.extend_from_slice(if point > 0 { b"e+" } else { b"e" });
            write_integer(out, point - 1);
        }
    }
    Ok(())
}

#[cold]
pub(crate) fn not_finite() -> Error {
    Error::new(ErrorKind::Unsupported, "Kubernetes' formats cannot hold NaN or an infinity")
}

/// Below this magnitude, an integer is held as an `i64`.
pub(crate) const I64_BOUND: f64 = 9_223_372_036_854_775_808.0;

/// From this magnitude on, a float is written with an exponent.
const EXPONENT_BOUND: f64 = 1e21;

/// Whether `literal` is an integer that changes by being held as `float`, its nearest one.
///
/// What counts is the text that is written again, and not the float's exact value. Go writes
/// large floats as digits padded with zeros, and those must read back without a finding.
#[inline]
pub(crate) fn is_rounded(literal: &str, float: f64) -> bool {
    float.abs() >= I64_BOUND && has_other_digits(literal, float)
}

#[cold]
fn has_other_digits(literal: &str, float: f64) -> bool {
    let digits = literal.trim_start_matches(['-', '+']);
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return false;
    }
    // It would come back as `1e+21`, which no reader takes for an integer.
    if float.abs() >= EXPONENT_BOUND {
        return true;
    }
    let mut buffer = zmij::Buffer::new();
    let printed = buffer.format(float.abs());
    let mantissa = printed.split_once('e').map_or(printed, |(mantissa, _)| mantissa);
    digits.trim_matches('0') != mantissa.replace('.', "").trim_matches('0')
}

/// The finding, or the error, for an integer that [is rounded](is_rounded).
#[cold]
pub(crate) fn rounded() -> Error {
    Error::new(ErrorKind::Lossy, "an integer beyond 64 signed bits is rounded")
        .with_hint("write it as a string to keep its digits")
}

/// The float that stands for `integer`, which is beyond `i64`, unless that would round it.
#[cold]
pub(crate) fn as_float(integer: u64) -> Result<f64> {
    let float = integer as f64;
    if is_rounded(itoa::Buffer::new().format(integer), float) { Err(rounded()) } else { Ok(float) }
}
