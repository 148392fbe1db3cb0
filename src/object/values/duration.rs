//! [`Duration`], a span of time in Go's syntax.

use std::fmt;
use std::str::FromStr;

use super::scalar::{mismatch, reflect_scalar, split_sign};
use crate::base::text::split_digits;
use crate::protobuf::wire::{self, Records};
use crate::reflect::{Atom, Scalar};
use crate::{Error, Limits, Result};

const MICROSECOND: u64 = 1000;
const MILLISECOND: u64 = 1000 * MICROSECOND;
const SECOND: u64 = 1000 * MILLISECOND;
const MINUTE: u64 = 60 * SECOND;
const HOUR: u64 = 60 * MINUTE;

/// A span of time such as `1h30m` or `-1.5s`: nanoseconds, up to 292 years either way.
///
/// The units are `ns`, `us` or `µs`, `ms`, `s`, `m` and `h`.
///
/// ```
/// use apimachinery::meta::Duration;
///
/// let timeout: Duration = "1.5m".parse()?;
/// assert_eq!(timeout.to_string(), "1m30s");
/// assert_eq!(std::time::Duration::try_from(timeout)?.as_secs(), 90);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Duration(i64);

impl Duration {
    /// No time at all.
    pub const ZERO: Self = Self(0);

    /// A span of whole seconds.
    pub const fn from_secs(seconds: i32) -> Self {
        Self(seconds as i64 * SECOND as i64)
    }

    /// A span of nanoseconds.
    pub const fn from_nanos(nanos: i64) -> Self {
        Self(nanos)
    }

    /// The span in nanoseconds.
    pub const fn as_nanos(self) -> i64 {
        self.0
    }

    fn print(self, out: &mut String) {
        if self.0 < 0 {
            out.push('-');
        }
        match self.0.unsigned_abs() {
            0 => out.push_str("0s"),
            nanos @ ..MICROSECOND => print_term(out, nanos, 1, "ns"),
            nanos @ ..MILLISECOND => print_term(out, nanos, MICROSECOND, "µs"),
            nanos @ ..SECOND => print_term(out, nanos, MILLISECOND, "ms"),
            nanos => {
                if nanos >= HOUR {
                    print_term(out, nanos / HOUR, 1, "h");
                }
                if nanos >= MINUTE {
                    print_term(out, nanos % HOUR / MINUTE, 1, "m");
                }
                print_term(out, nanos % MINUTE, SECOND, "s");
            }
        }
    }
}

/// Appends `count / unit` in full, `unit` being a power of ten.
fn print_term(out: &mut String, count: u64, unit: u64, name: &str) {
    let mut digits = itoa::Buffer::new();
    out.push_str(digits.format(count / unit));
    if !count.is_multiple_of(unit) {
        out.push('.');
        // Adding the unit puts a 1 before the fraction's leading zeros, and so keeps them.
        out.push_str(digits.format(unit + count % unit)[1..].trim_end_matches('0'));
    }
    out.push_str(name);
}

impl FromStr for Duration {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (negative, mut rest) = split_sign(text);
        if rest == "0" {
            return Ok(Self::ZERO);
        }
        let mut total = take_term(&mut rest)?;
        while !rest.is_empty() {
            total = total.saturating_add(take_term(&mut rest)?);
        }
        let nanos = if negative { 0_i64.checked_sub_unsigned(total) } else { total.try_into().ok() };
        nanos.map(Self).ok_or_else(too_long)
    }
}

/// The nanoseconds in the number and unit that `text` starts with. Overflow saturates.
fn take_term(text: &mut &str) -> Result<u64> {
    let (whole, rest) = split_digits(text);
    let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
    let (unit, rest) = rest.split_at(rest.find(|c| matches!(c, '.' | '0'..='9')).unwrap_or(rest.len()));
    *text = rest;
    let unit = match unit {
        _ if whole.is_empty() && fraction.is_empty() => return Err(malformed("not a valid duration")),
        "ns" => 1,
        "us" | "\u{b5}s" | "\u{3bc}s" => MICROSECOND,
        "ms" => MILLISECOND,
        "s" => SECOND,
        "m" => MINUTE,
        "h" => HOUR,
        "" => return Err(malformed("the duration lacks a unit")),
        _ => return Err(malformed("the duration has an unknown unit")),
    };
    let whole = whole.bytes().fold(0, push_digit);

    // Go scales the fraction in floating point, from the digits that fit 63 bits. Exact arithmetic
    // would now and then be a nanosecond away from it.
    let mut number = 0;
    let mut scale = 1.0;
    for digit in fraction.bytes() {
        let longer = push_digit(number, digit);
        if longer > 1 << 63 {
            break;
        }
        number = longer;
        scale *= 10.0;
    }
    let part = (number as f64 * (unit as f64 / scale)) as u64;
    Ok(whole.saturating_mul(unit).saturating_add(part))
}

fn push_digit(number: u64, digit: u8) -> u64 {
    number.saturating_mul(10).saturating_add((digit - b'0').into())
}

const HINT: &str = "write it like 90s or 1h30m, with the units ns, us, ms, s, m and h";

fn malformed(message: &'static str) -> Error {
    Error::invalid(message).with_hint(HINT)
}

fn too_long() -> Error {
    Error::invalid("the duration is longer than 292 years")
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.print(&mut text);
        f.pad(&text)
    }
}

impl fmt::Debug for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Fails past 292 years.
impl TryFrom<std::time::Duration> for Duration {
    type Error = Error;

    fn try_from(duration: std::time::Duration) -> Result<Self> {
        duration.as_nanos().try_into().map(Self).map_err(|_| too_long())
    }
}

/// Fails if the span is negative.
impl TryFrom<Duration> for std::time::Duration {
    type Error = Error;

    fn try_from(duration: Duration) -> Result<Self> {
        duration.0.try_into().map(Self::from_nanos).map_err(|_| Error::invalid("the duration is negative"))
    }
}

impl Scalar for Duration {
    fn expecting(&self) -> &'static str {
        "a duration"
    }

    fn is_zero(&self) -> bool {
        self.0 == 0
    }

    fn to_atom<'a>(&'a self, buffer: &'a mut String) -> Atom<'a> {
        self.print(buffer);
        Atom::Str(buffer)
    }

    fn set_atom(&mut self, atom: Atom<'_>, _: &Limits) -> Result<()> {
        // Unlike the other scalars, Go's Duration refuses `null`.
        let Atom::Str(text) = atom else { return Err(mismatch(self.expecting(), atom).with_hint(HINT)) };
        *self = text.parse()?;
        Ok(())
    }

    fn write_message(&self, out: &mut Vec<u8>) {
        wire::put_int(out, 1, self.0);
    }

    fn read_message(&mut self, message: &[u8], _: &Limits) -> Result<()> {
        let mut records = Records::new(message);
        while let Some((tag, payload)) = records.next_record()? {
            if tag == 1 {
                self.0 = payload.varint()? as i64;
            }
        }
        Ok(())
    }
}

reflect_scalar!(Duration);
