//! [`Quantity`], an exact amount of a resource.

mod amount;
mod ops;
mod text;

use std::fmt;
use std::str::FromStr;

use self::amount::Amount;
use self::text::{ONE, Parts};
use super::scalar::reflect_scalar;
use crate::protobuf::wire::{self, Records};
use crate::reflect::{Atom, Scalar};
use crate::{Error, Limits, Result, Str};

/// An amount of a resource, such as `500m` of CPU or `1.5Gi` of memory.
///
/// It is exact to a billionth; finer input is rounded away from zero. Equality, order and hashing
/// go by value, and arithmetic neither rounds nor overflows. It prints as Kubernetes does, which
/// is mostly without a fraction and with the largest suffix of its [format](QuantityFormat).
/// As in Kubernetes, text with a binary suffix is capped at 2<sup>63</sup> − 1.
///
/// ```
/// use apimachinery::meta::Quantity;
///
/// let memory: Quantity = "1.5Gi".parse()?;
/// assert_eq!(memory.to_string(), "1536Mi");
/// assert_eq!(&memory * 2, "3072Mi".parse()?);
/// assert_eq!(memory.value(), Some(1_610_612_736));
///
/// let cpu: Quantity = [Quantity::from(2), Quantity::from_milli(250)].iter().sum();
/// assert_eq!(cpu.to_string(), "2250m");
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone)]
pub struct Quantity {
    /// What goes on the wire, which spells the value exactly. Quantities are far more often passed
    /// along than computed with, so the number is worked out only on demand.
    text: Str,
    /// The text does not always show it: `1.5Ki` is written `1536`.
    format: QuantityFormat,
}

/// The family of suffixes with which a [`Quantity`] is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum QuantityFormat {
    /// Powers of 1000: `n`, `u`, `m`, `k`, `M`, `G`, `T`, `P` and `E`. Go calls it `DecimalSI`.
    #[default]
    Decimal,
    /// Powers of 1024: `Ki`, `Mi`, `Gi`, `Ti`, `Pi` and `Ei`, with decimal suffixes for amounts
    /// that are small or not whole. Go calls it `BinarySI`.
    Binary,
    /// Powers of 1000 as an exponent, as in `12e6`. Go calls it `DecimalExponent`.
    Exponent,
}

impl Quantity {
    /// Nothing.
    pub const ZERO: Self = Self { text: Str::from_static("0"), format: QuantityFormat::Decimal };

    /// A whole number of units.
    ///
    /// ```
    /// use apimachinery::meta::{Quantity, QuantityFormat};
    ///
    /// assert_eq!(Quantity::new(64 << 20, QuantityFormat::Binary).as_str(), "64Mi");
    /// ```
    pub fn new(value: i64, format: QuantityFormat) -> Self {
        Self::from_amount(&Amount::Small(i128::from(value) * ONE), format)
    }

    /// A number of thousandths, as CPU is counted.
    pub fn from_milli(milli: i64) -> Self {
        Self::from_amount(&Amount::Small(i128::from(milli) * (ONE / 1000)), QuantityFormat::Decimal)
    }

    /// The text that is written for it.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The family of suffixes that it was read or made with. A sum has that of its first operand
    /// that is not zero.
    pub fn format(&self) -> QuantityFormat {
        self.format
    }

    /// The same value, in the canonical spelling of `format`.
    #[must_use]
    pub fn with_format(&self, format: QuantityFormat) -> Self {
        Self::from_amount(&self.amount(), format)
    }

    /// Whether it is zero.
    pub fn is_zero(&self) -> bool {
        self.text == "0"
    }

    /// Whether it is below zero.
    pub fn is_negative(&self) -> bool {
        self.text.starts_with('-')
    }

    /// The whole units, rounded away from zero; `None` if they do not fit.
    pub fn value(&self) -> Option<i64> {
        self.amount().shifted(-9).small()?.try_into().ok()
    }

    /// The thousandths, rounded away from zero; `None` if they do not fit.
    pub fn milli_value(&self) -> Option<i64> {
        self.amount().shifted(-6).small()?.try_into().ok()
    }

    /// The nearest float; `None` past the largest.
    pub fn to_f64(&self) -> Option<f64> {
        // Going through text rounds once, where a division would round twice.
        let size = self.with_format(QuantityFormat::Exponent).text.parse::<f64>();
        size.ok().filter(|size| size.is_finite())
    }

    /// `*self = Self::parse(..)`, with a shortcut for what most quantities look like.
    #[inline]
    fn read(&mut self, text: &str, limits: &Limits) -> Result<()> {
        // Up to three digits are a multiple of no larger unit, so they are written back as they are.
        let digits = text.bytes().take(3).take_while(u8::is_ascii_digit).count();
        let is_short = digits > 0
            && !text.starts_with('0')
            && limits.max_quantity_digits >= 3
            && limits.max_quantity_exponent >= 12;
        self.format = match &text.as_bytes()[digits..] {
            b"" | b"m" | b"k" | b"M" | b"G" if is_short => QuantityFormat::Decimal,
            b"Ki" | b"Mi" | b"Gi" if is_short => QuantityFormat::Binary,
            _ => {
                *self = Self::parse(text, limits)?;
                return Ok(());
            }
        };
        self.text.assign(text);
        Ok(())
    }

    fn parse(text: &str, limits: &Limits) -> Result<Self> {
        let parts = Parts::new(text)?;
        parts.check(limits)?;
        if parts.is_written_back() {
            return Ok(Self { text: text.into(), format: parts.format });
        }
        let amount = parts.amount();
        let below_one = amount.small().is_some_and(|nanos| (1..ONE.unsigned_abs()).contains(&nanos.unsigned_abs()));
        let format = match parts.format {
            QuantityFormat::Binary if below_one => QuantityFormat::Decimal,
            format => format,
        };
        Ok(Self::from_amount(&amount, format))
    }

    fn from_amount(amount: &Amount, format: QuantityFormat) -> Self {
        Self { text: text::print(amount, format), format }
    }

    fn amount(&self) -> Amount {
        Parts::new(&self.text).expect("a quantity holds only text that parses").amount()
    }
}

impl Default for Quantity {
    #[inline]
    fn default() -> Self {
        Self::ZERO
    }
}

/// Whole units, in the decimal format.
impl From<i64> for Quantity {
    fn from(value: i64) -> Self {
        Self::new(value, QuantityFormat::Decimal)
    }
}

/// Parses within the default [`Limits`].
impl FromStr for Quantity {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &Limits::DEFAULT)
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Scalar for Quantity {
    fn expecting(&self) -> &'static str {
        "a quantity"
    }

    fn is_zero(&self) -> bool {
        Quantity::is_zero(self)
    }

    fn to_atom<'a>(&'a self, _: &'a mut String) -> Atom<'a> {
        Atom::Str(&self.text)
    }

    fn set_atom(&mut self, atom: Atom<'_>, limits: &Limits) -> Result<()> {
        *self = match atom {
            Atom::Null => Self::ZERO,
            Atom::Int(number) => Self::parse(itoa::Buffer::new().format(number), limits)?,
            // Go trims here, but neither in protobuf nor when it parses a plain string.
            Atom::Number(text) | Atom::Str(text) => return self.read(text.trim(), limits),
        };
        Ok(())
    }

    fn set_cbor_atom(&mut self, atom: Atom<'_>, limits: &Limits) -> Result<()> {
        match atom {
            Atom::Int(_) => Err(Error::mismatch(self.expecting(), "a number").with_hint("in CBOR it must be a string")),
            _ => self.set_atom(atom, limits),
        }
    }

    fn write_message(&self, out: &mut Vec<u8>) {
        wire::put_bytes(out, 1, self.text.as_bytes());
    }

    fn read_message(&mut self, message: &[u8], limits: &Limits) -> Result<()> {
        let mut records = Records::new(message);
        while let Some((tag, payload)) = records.next_record()? {
            if tag == 1 {
                self.read(payload.text()?, limits)?;
            }
        }
        Ok(())
    }
}

reflect_scalar!(Quantity);
