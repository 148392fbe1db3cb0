//! The text of a quantity: reading it, and choosing how to write it.

use super::QuantityFormat::{self, Binary, Decimal, Exponent};
use super::amount::Amount;
use crate::base::limits::exceeded;
use crate::base::text::split_digits;
use crate::object::values::scalar::split_sign;
use crate::{Error, Limits, Result, Str};

/// The billionths in one.
pub(super) const ONE: i128 = 1_000_000_000;

/// By power of 1000, from -3.
const DECIMAL_SUFFIXES: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
/// By power of 1024.
const BINARY_SUFFIXES: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/// A quantity's text, taken apart.
pub(super) struct Parts<'a> {
    text: &'a str,
    negative: bool,
    /// Without leading zeros.
    whole: &'a str,
    fraction: &'a str,
    pub(super) format: QuantityFormat,
    /// Of 2 in the binary format, and otherwise of 10.
    power: i64,
}

impl<'a> Parts<'a> {
    #[inline]
    pub(super) fn new(text: &'a str) -> Result<Self> {
        let (negative, rest) = split_sign(text);
        let (whole, rest) = split_digits(rest);
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        // Go reads most of these as zero, but `Mi` alone is a template that lost its number.
        if whole.is_empty() && fraction.is_empty() {
            return Err(Error::invalid("a quantity starts with a number").with_hint("write it like 500m, 2 or 1.5Gi"));
        }
        let (format, power) = read_suffix(suffix).ok_or_else(|| unknown_suffix(suffix))?;
        Ok(Self { text, negative, whole: whole.trim_start_matches('0'), fraction, format, power })
    }

    fn digits(&self) -> impl DoubleEndedIterator<Item = u8> {
        self.whole.bytes().chain(self.fraction.bytes()).map(|digit| digit - b'0')
    }

    fn digit_count(&self) -> usize {
        self.whole.len() + self.fraction.len()
    }

    /// The digits as one number, if they surely fit.
    #[inline]
    fn mantissa(&self) -> Option<u64> {
        (self.digit_count() <= 19).then(|| self.digits().fold(0, |number, digit| number * 10 + u64::from(digit)))
    }

    /// The power of ten of the last digit.
    fn scale(&self) -> i64 {
        let power = if self.format == Binary { 0 } else { self.power };
        power.saturating_sub(self.fraction.len() as i64)
    }

    /// Both limits bound the value rather than its spelling, so what we write is within them too.
    #[inline]
    pub(super) fn check(&self, limits: &Limits) -> Result<()> {
        let Some(leading_zeros) = self.digits().position(|digit| digit != 0) else { return Ok(()) };
        let digits = self.digit_count() - leading_zeros;
        let limit = limits.max_quantity_digits;
        if digits > limit && digits - self.digits().rev().take_while(|digit| *digit == 0).count() > limit {
            return Err(exceeded("the quantity has too many digits", "max_quantity_digits", limit));
        }
        let limit = limits.max_quantity_exponent;
        if self.scale().saturating_add(digits as i64 - 1).unsigned_abs() > limit as u64 {
            return Err(exceeded("the quantity is too large or too small", "max_quantity_exponent", limit));
        }
        Ok(())
    }

    /// Whether Go would write this very text back.
    ///
    /// Go keeps a spelling that passes a quick test for being canonical. The test lets through
    /// some that are not, such as `+1`, `01Ki` and `1.500`, and those reach the wire.
    #[inline]
    pub(super) fn is_written_back(&self) -> bool {
        let Some(mantissa) = self.mantissa().filter(|_| !self.whole.is_empty()) else { return self.text == "0" };
        if self.format != Binary {
            let scale = self.scale();
            return self.digit_count() <= 18 && scale >= -9 && scale % 3 == 0 && !mantissa.is_multiple_of(1000);
        }
        let kept = !mantissa.is_multiple_of(8);
        // Go works `128Mi` out afresh, only to arrive at the same text.
        let canonical = !mantissa.is_multiple_of(1024) && self.text.len() == self.whole.len() + 2;
        self.fraction.is_empty() && self.whole.len() as i64 + self.power * 3 / 10 <= 14 && (kept || canonical)
    }

    /// The value in billionths, rounded away from zero.
    pub(super) fn amount(&self) -> Amount {
        let number = match self.mantissa().map(i128::from) {
            Some(number) => Amount::Small(if self.negative { -number } else { number }),
            None => Amount::from_digits(self.negative, self.digits().rev().collect()),
        };
        let shift = self.scale().saturating_add(9);
        if self.format != Binary {
            return number.shifted(shift);
        }
        // Go caps binary quantities, and no others, at the largest i64.
        let cap = i128::from(i64::MAX) * ONE;
        let amount = Amount::ZERO.add_multiple(&number, 1 << self.power).shifted(shift);
        amount.clamp(Amount::Small(-cap), Amount::Small(cap))
    }
}

#[inline]
fn read_suffix(suffix: &str) -> Option<(QuantityFormat, i64)> {
    // Each letter stands for a thousand, or 1024, times the one before it.
    let rank = |letter, letters: &[u8]| letters.iter().position(|known| *known == letter).map(|index| index as i64 + 1);
    match *suffix.as_bytes() {
        [] => Some((Decimal, 0)),
        [letter @ (b'm' | b'u' | b'n')] => Some((Decimal, -3 * rank(letter, b"mun")?)),
        [letter] => Some((Decimal, 3 * rank(letter, b"kMGTPE")?)),
        [letter, b'i'] => Some((Binary, 10 * rank(letter, b"KMGTPE")?)),
        [b'e' | b'E', ..] => Some((Exponent, suffix[1..].parse().ok()?)),
        _ => None,
    }
}

#[cold]
fn unknown_suffix(suffix: &str) -> Error {
    let meant = suffix.trim().trim_end_matches(['b', 'B']);
    let known = || DECIMAL_SUFFIXES.into_iter().chain(BINARY_SUFFIXES).filter(|known| !known.is_empty());
    // Backwards, so that `mb` suggests mega and not milli.
    let close = known().rev().find(|known| known.eq_ignore_ascii_case(meant));
    let error = Error::invalid("the quantity has an unknown suffix");
    match close {
        _ if suffix.contains(char::is_whitespace) => error.with_hint("remove the space"),
        Some(known) => error.with_hint(format!("did you mean `{known}`?")),
        None => error.with_hint(format!("use one of {}", known().collect::<Vec<_>>().join(", "))),
    }
}

/// The canonical text: no fraction, and the largest suffix that allows.
pub(super) fn print(amount: &Amount, format: QuantityFormat) -> Str {
    if amount.signum() == 0 {
        return Str::from_static("0");
    }
    let mut text = Str::from_static(if amount.signum() < 0 { "-" } else { "" });
    if format == Binary
        && let Some(units) = binary_units(amount)
    {
        let rank = units.trailing_zeros() / 10;
        text.push_str(itoa::Buffer::new().format(units >> (10 * rank)));
        text.push_str(BINARY_SUFFIXES[rank as usize]);
        return text;
    }
    let rank = amount.with_text(|digits| {
        let mut rank = (digits.len() - digits.trim_end_matches('0').len()) / 3;
        // A whole binary amount that is past the cap gets no suffix of either family.
        if format == Binary && digits.len() > 9 + "1023".len() {
            rank = rank.min(3);
        }
        text.push_str(&digits[..digits.len() - 3 * rank]);
        rank
    });
    match DECIMAL_SUFFIXES.get(rank) {
        Some(suffix) if format != Exponent || suffix.is_empty() => text.push_str(suffix),
        // This serves past `E` too, where Go leaves the suffix out and so writes 1000E as 1.
        _ => {
            text.push_str("e");
            text.push_str(itoa::Buffer::new().format(3 * rank as i64 - 9));
        }
    }
    text
}

/// The absolute value, if it suits a binary suffix: whole, at least 1Ki, and within the cap that
/// reading would apply.
fn binary_units(amount: &Amount) -> Option<i64> {
    let nanos = amount.small().filter(|nanos| nanos % ONE == 0)?;
    i64::try_from((nanos / ONE).abs()).ok().filter(|units| *units >= 1024)
}
