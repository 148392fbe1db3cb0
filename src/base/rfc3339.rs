//! Timestamps as text: RFC 3339, with the liberties that Go's parser takes.

use crate::base::text::split_digits;
use crate::{Error, Result};

const DAY: i64 = 86_400;
/// The Gregorian calendar repeats after 400 years, which have this many days.
const CYCLE: i64 = 146_097;

/// The Unix seconds in `text`, and the digits of its fraction of a second.
pub(crate) fn parse(text: &str) -> Result<(i64, &str)> {
    read(&mut Cursor(text)).ok_or_else(|| {
        Error::invalid("not a valid RFC 3339 time").with_hint("write a date, a time and a zone: 2006-01-02T15:04:05Z")
    })
}

fn read<'a>(cursor: &mut Cursor<'a>) -> Option<(i64, &'a str)> {
    let year = cursor.number::<4>(9999)? as i32;
    let month = cursor.after('-')?.number::<2>(12)? as u8;
    let day = cursor.after('-')?.number::<2>(31)? as u8;
    if month == 0 || day == 0 || day > datealgo::days_in_month(year, month) {
        return None;
    }
    // Go lets the hour, and only the hour, have one digit.
    let hour = cursor.after('T')?.number::<2>(23).or_else(|| cursor.number::<1>(9))?;
    let minute = cursor.after(':')?.number::<2>(59)?;
    let second = cursor.after(':')?.number::<2>(59)?;
    let fraction = cursor.fraction()?;
    let days = i64::from(datealgo::date_to_rd((year, month, day)));
    Some((days * DAY + hour * 3600 + minute * 60 + second - cursor.zone()?, fraction))
}

/// The text not yet read.
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    #[inline]
    fn after(&mut self, separator: char) -> Option<&mut Self> {
        self.0 = self.0.strip_prefix(separator)?;
        Some(self)
    }

    /// Exactly `N` digits. Nothing is consumed unless they are there and at most `max`.
    #[inline]
    fn number<const N: usize>(&mut self, max: i64) -> Option<i64> {
        let (digits, rest) = self.0.split_at_checked(N)?;
        let push = |number, digit: u8| digit.is_ascii_digit().then(|| number * 10 + i64::from(digit - b'0'));
        let number = digits.bytes().try_fold(0, push).filter(|number| *number <= max)?;
        self.0 = rest;
        Some(number)
    }

    fn fraction(&mut self) -> Option<&'a str> {
        let Some(rest) = self.0.strip_prefix(['.', ',']) else { return Some("") };
        let (digits, rest) = split_digits(rest);
        self.0 = rest;
        (!digits.is_empty()).then_some(digits)
    }

    /// The seconds east of UTC. They must end the text.
    fn zone(&mut self) -> Option<i64> {
        if self.0 == "Z" {
            return Some(0);
        }
        let sign = if self.after('+').is_some() { 1 } else { self.after('-').map(|_| -1)? };
        // Go's bounds are one past the RFC's.
        let hours = self.number::<2>(24)?;
        let minutes = self.after(':')?.number::<2>(60)?;
        self.0.is_empty().then_some(sign * (hours * 3600 + minutes * 60))
    }
}

/// Appends the time in UTC, with six digits of fraction if there are `micros`.
pub(crate) fn print(out: &mut String, seconds: i64, micros: Option<u32>) {
    let days = seconds.div_euclid(DAY);
    let clock = seconds.rem_euclid(DAY) as u32;
    // Protobuf can carry any second, which is far more than the calendar takes.
    let (year, month, day) = datealgo::rd_to_date((days % CYCLE) as i32);
    let year = i64::from(year) + days / CYCLE * 400;

    out.reserve(27);
    if year < 0 {
        out.push('-');
    }
    let year = year.unsigned_abs();
    if year > 9999 {
        out.push_str(itoa::Buffer::new().format(year / 10_000));
    }
    push_digits::<4>(out, (year % 10_000) as u32);
    let parts =
        [('-', month.into()), ('-', day.into()), ('T', clock / 3600), (':', clock / 60 % 60), (':', clock % 60)];
    for (separator, number) in parts {
        out.push(separator);
        push_digits::<2>(out, number);
    }
    if let Some(micros) = micros {
        out.push('.');
        push_digits::<6>(out, micros);
    }
    out.push('Z');
}

#[inline]
fn push_digits<const N: u32>(out: &mut String, number: u32) {
    for place in (0..N).rev() {
        out.push(char::from(b'0' + (number / 10_u32.pow(place) % 10) as u8));
    }
}
