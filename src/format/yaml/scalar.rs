//! What an unquoted scalar means in the YAML 1.1 that Kubernetes speaks.
//!
//! The reader uses these rules to type values, and the writer to decide which strings need quotes.

use super::timestamp::is_timestamp;
use crate::json::number::is_rounded;

/// The meaning of an unquoted scalar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    Null,
    Bool(bool),
    /// Within the range of `i64` or of `u64`.
    Int(i128),
    Float(f64),
    Text,
}

pub(super) fn resolve(text: &str) -> Meaning {
    let Some(first) = text.bytes().next() else {
        return Meaning::Null;
    };
    if matches!(first, b'0'..=b'9' | b'+' | b'-' | b'.') {
        return number(text).unwrap_or(Meaning::Text);
    }
    if text.len() > "false".len() {
        return Meaning::Text;
    }
    match text {
        "~" | "null" | "Null" | "NULL" => Meaning::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => Meaning::Bool(true),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => Meaning::Bool(false),
        _ => Meaning::Text,
    }
}

/// Whether `text` must be quoted to be taken for a string.
///
/// Dates and base-60 numbers are strings to Kubernetes, but it quotes them for other readers' sake.
pub(super) fn looks_typed(text: &str) -> bool {
    resolve(text) != Meaning::Text
        || text.starts_with(|c: char| c.is_ascii_digit() || c == '+' || c == '-')
            && (is_timestamp(text) || is_base_60(text))
}

/// Whether `text` spells an integer that is another number once it is held as a float.
#[inline]
pub(super) fn changes_as_float(text: &str) -> bool {
    // No integer beyond `i64` has a shorter spelling than this.
    text.len() >= "0x8000000000000000".len()
        && text.starts_with(|c: char| c.is_ascii_digit() || c == '+' || c == '-')
        && is_long_integer_that_changes(text)
}

fn is_long_integer_that_changes(text: &str) -> bool {
    match number(text) {
        Some(Meaning::Int(value)) => i64::try_from(value).is_err() && is_rounded(&value.to_string(), value as f64),
        Some(Meaning::Float(value)) => {
            let literal = text.replace('_', "");
            let digits = literal.trim_start_matches(['+', '-']);
            // An octal number that overflows is read as a decimal one.
            let is_octal = digits.starts_with('0') && digits.bytes().all(|byte| matches!(byte, b'0'..=b'7'));
            is_octal || is_rounded(digits, value)
        }
        _ => false,
    }
}

fn number(text: &str) -> Option<Meaning> {
    match text {
        ".nan" | ".NaN" | ".NAN" => return Some(Meaning::Float(f64::NAN)),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => {
            return Some(Meaning::Float(f64::INFINITY));
        }
        "-.inf" | "-.Inf" | "-.INF" => return Some(Meaning::Float(f64::NEG_INFINITY)),
        _ => {}
    }
    if !text.contains('_') {
        return integer(text).or_else(|| float(text));
    }
    // Underscores may stand anywhere, except that after a leading dot they must separate digits.
    let separates_digits = |(at, _): (usize, &str)| {
        let digit = |at| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        digit(at - 1) && digit(at + 1)
    };
    if text.starts_with('.') && !text.match_indices('_').all(separates_digits) {
        return None;
    }
    let text = text.replace('_', "");
    integer(&text).or_else(|| float(&text))
}

fn integer(text: &str) -> Option<Meaning> {
    // Go also takes a sign after the binary prefix.
    let (sign, radix, digits) = match text.as_bytes() {
        [b'0', b'b', sign @ (b'+' | b'-'), ..] => (Some(*sign), 2, &text[3..]),
        [sign @ (b'+' | b'-'), ..] => {
            let (radix, digits) = split_radix(&text[1..]);
            (Some(*sign), radix, digits)
        }
        _ => {
            let (radix, digits) = split_radix(text);
            (None, radix, digits)
        }
    };
    if digits.starts_with('+') {
        return None;
    }
    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok()?);
    let value = if sign == Some(b'-') { -magnitude } else { magnitude };
    (sign.is_none() || i64::try_from(value).is_ok()).then_some(Meaning::Int(value))
}

fn split_radix(text: &str) -> (u32, &str) {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'o' | b'O', ..] => (8, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        [b'0', ..] => (8, text),
        _ => (10, text),
    }
}

/// Rust's grammar for floats is YAML's plus `inf` and `nan`, which fall away with the overflows.
fn float(text: &str) -> Option<Meaning> {
    let value: f64 = text.parse().ok()?;
    value.is_finite().then_some(Meaning::Float(value))
}

/// A float as Go's YAML library spells it: the shortest digits, with an exponent outside
/// `1e-4..1e6`.
pub(super) fn spell_float(value: impl zmij::Float) -> String {
    // The standard library rounds a tie in the last digit the other way.
    let mut buffer = zmij::Buffer::new();
    let printed = buffer.format(value);
    let (sign, unsigned) = printed.split_at(usize::from(printed.starts_with('-')));
    if !unsigned.starts_with(|c: char| c.is_ascii_digit()) {
        return format!("{sign}.{}", unsigned.to_lowercase());
    }
    let (mantissa, exponent) = unsigned.split_once('e').unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let padded = format!("{whole}{fraction}");
    let significant = padded.trim_start_matches('0');
    let digits = significant.trim_end_matches('0');
    let power = significant.len() as isize - fraction.len() as isize - 1 + exponent.parse().unwrap_or(0);
    let with_point = |after: usize| match digits.split_at_checked(after) {
        Some((whole, fraction)) if !fraction.is_empty() => format!("{sign}{whole}.{fraction}"),
        _ => format!("{sign}{digits:0<after$}"),
    };
    match power {
        _ if digits.is_empty() => format!("{sign}0"),
        -4..0 => format!("{sign}0.{}{digits}", "0".repeat(power.unsigned_abs() - 1)),
        0..6 => with_point(power.unsigned_abs() + 1),
        _ => format!("{}e{power:+03}", with_point(1)),
    }
}

/// `1:30`, `-190:20:30.15` and the like.
fn is_base_60(text: &str) -> bool {
    let digits = |part: &str| part.bytes().all(|b| b.is_ascii_digit() || b == b'_');
    let text = text.strip_prefix(['+', '-']).unwrap_or(text);
    let Some((head, tail)) = text.split_once(':') else {
        return false;
    };
    let (places, fraction) = tail.split_once('.').unwrap_or((tail, ""));
    head.starts_with(|c: char| c.is_ascii_digit())
        && digits(head)
        && digits(fraction)
        && places.split(':').all(|place| matches!(place.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'5', b'0'..=b'9']))
}
