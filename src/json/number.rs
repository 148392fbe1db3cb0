//! Numbers as Go's JSON prints them.

use crate::{Error, ErrorKind, Result};

#[inline]
pub(crate) fn write_integer(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Appends the shortest digits that read back as `number`: in full from 1e-6 up to 1e21, and
/// with an exponent outside that.
pub(crate) fn write_float(out: &mut Vec<u8>, number: impl zmij::Float) -> Result<()> {
    let mut buffer = zmij::Buffer::new();
    let printed = buffer.format(number);
    let unsigned = printed.strip_prefix('-').unwrap_or(printed);
    if !unsigned.starts_with(|first: char| first.is_ascii_digit()) {
        return Err(not_finite());
    }
    out.extend_from_slice(&printed.as_bytes()[..printed.len() - unsigned.len()]);

    let (mantissa, exponent) = unsigned.split_once('e').unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let padded = compact_str::format_compact!("{whole}{fraction}");
    let significant = padded.trim_start_matches('0');
    let digits = significant.trim_end_matches('0').as_bytes();
    // How many digits stand before the decimal point; negative for zeros after it.
    let point = significant.len() as isize - fraction.len() as isize + exponent.parse().unwrap_or(0);
    let zeros = |count: usize| std::iter::repeat_n(b'0', count);
    match (digits, point) {
        ([], _) => out.push(b'0'),
        (_, -5..=0) => {
            out.extend(b"0.".iter().copied().chain(zeros(point.unsigned_abs())).chain(digits.iter().copied()))
        }
        (_, 1..=21) => match digits.split_at_checked(point.unsigned_abs()) {
            Some((whole, fraction)) if !fraction.is_empty() => out.extend(whole.iter().chain(b".").chain(fraction)),
            _ => out.extend(digits.iter().copied().chain(zeros(point.unsigned_abs() - digits.len()))),
        },
        ([first, rest @ ..], _) => {
            out.push(*first);
            if !rest.is_empty() {
                out.extend(b".".iter().chain(rest));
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
