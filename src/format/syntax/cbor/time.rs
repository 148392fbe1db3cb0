//! The text that Go gives a tagged time where no type is known: RFC 3339 with nanoseconds.

use std::ops::Range;

use crate::base::rfc3339;
use crate::format::syntax::Number;
use crate::{Error, Result};

/// The Unix seconds of the years 0 to 9999.
const PRINTABLE: Range<i64> = -62_167_219_200..253_402_300_800;

/// Tag 0, which keeps its zone.
pub(super) fn from_text(text: &str) -> Result<String> {
    let (seconds, fraction) = rfc3339::parse(text)?;
    // Reading the clock as if it were in UTC gives the local time, and so the zone's offset.
    let local = match text.strip_suffix('Z') {
        Some(_) => seconds,
        None => rfc3339::parse(&format!("{}Z", &text[..text.len() - "+00:00".len()]))?.0,
    };
    print(local, fraction.get(..9).unwrap_or(fraction), (local - seconds) / 60)
}

/// Tag 1: Unix seconds.
pub(super) fn from_number(number: Number<'_>) -> Result<String> {
    let (seconds, nanos) = match number {
        Number::Int(seconds) => (seconds, 0),
        Number::Float(float) => (float as i64, (float.fract() * 1e9) as i64),
        _ => return Err(unprintable()),
    };
    print(seconds - i64::from(nanos < 0), &format!("{:09}", nanos.rem_euclid(1_000_000_000)), 0)
}

fn print(local: i64, fraction: &str, minutes_east: i64) -> Result<String> {
    let sign = if minutes_east < 0 { '-' } else { '+' };
    let minutes = minutes_east.abs();
    if !PRINTABLE.contains(&local) || minutes >= 24 * 60 {
        return Err(unprintable());
    }
    let mut text = String::new();
    rfc3339::print(&mut text, local, None);
    // The fraction and the zone take the place of the `Z`.
    text.pop();
    let digits = fraction.trim_end_matches('0');
    if !digits.is_empty() {
        text.push('.');
        text.push_str(digits);
    }
    if minutes == 0 {
        text.push('Z');
    } else {
        text.push_str(&format!("{sign}{:02}:{:02}", minutes / 60, minutes % 60));
    }
    Ok(text)
}

fn unprintable() -> Error {
    Error::invalid("the tagged time has no form in RFC 3339")
}
