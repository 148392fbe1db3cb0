//! [`IntOrString`], for fields that take a number or a name.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use super::scalar::reflect_scalar;
use crate::protobuf::wire::{self, Records};
use crate::reflect::{Atom, Scalar};
use crate::{Error, Limits, Result, Str};

/// An integer or a string, such as a port's number or name, or a count or a percentage.
///
/// `80` and `"80"` differ. Conversions keep the type; only parsing looks into the text.
///
/// ```
/// use apimachinery::meta::IntOrString;
///
/// assert_eq!(IntOrString::from("80").as_str(), Some("80"));
/// assert_eq!("80".parse(), Ok(IntOrString::Int(80)));
/// assert_eq!("25%".parse(), Ok(IntOrString::from("25%")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum IntOrString {
    /// An integer. The default is 0.
    Int(i32),
    /// A string.
    String(Str),
}

impl IntOrString {
    /// The integer, if it is one.
    pub fn as_int(&self) -> Option<i32> {
        match self {
            Self::Int(number) => Some(*number),
            Self::String(_) => None,
        }
    }

    /// The string, if it is one.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Int(_) => None,
            Self::String(text) => Some(text),
        }
    }
}

impl Default for IntOrString {
    #[inline]
    fn default() -> Self {
        Self::Int(0)
    }
}

impl From<i32> for IntOrString {
    fn from(number: i32) -> Self {
        Self::Int(number)
    }
}

impl From<&str> for IntOrString {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<String> for IntOrString {
    fn from(text: String) -> Self {
        Self::String(text.into())
    }
}

impl From<Str> for IntOrString {
    fn from(text: Str) -> Self {
        Self::String(text)
    }
}

/// An integer if the text spells one of 32 bits, and otherwise a string.
impl FromStr for IntOrString {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.parse().map_or_else(|_| text.into(), Self::Int))
    }
}

impl fmt::Display for IntOrString {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => number.fmt(f),
            Self::String(text) => text.fmt(f),
        }
    }
}

impl Scalar for IntOrString {
    fn expecting(&self) -> &'static str {
        "an integer or a string"
    }

    fn is_zero(&self) -> bool {
        matches!(self, Self::Int(0))
    }

    fn to_atom<'a>(&'a self, _: &'a mut String) -> Atom<'a> {
        match self {
            Self::Int(number) => Atom::Int((*number).into()),
            Self::String(text) => Atom::Str(text),
        }
    }

    fn set_atom(&mut self, atom: Atom<'_>, _: &Limits) -> Result<()> {
        let number = match atom {
            Atom::Str(text) => {
                *self = text.into();
                return Ok(());
            }
            Atom::Null => Some(self.as_int().unwrap_or(0)),
            Atom::Int(number) => number.try_into().ok(),
            // Of these, only `-0` is an integer that fits.
            Atom::Number(text) => text.parse().ok(),
        };
        let unfit = || Error::mismatch(self.expecting(), "a number that is not a 32-bit integer");
        *self = Self::Int(number.ok_or_else(unfit)?);
        Ok(())
    }

    fn set_cbor_atom(&mut self, atom: Atom<'_>, limits: &Limits) -> Result<()> {
        self.set_atom(if atom == Atom::Null { Atom::Str("") } else { atom }, limits)
    }

    fn write_message(&self, out: &mut Vec<u8>) {
        wire::put_int(out, 1, matches!(self, Self::String(_)).into());
        wire::put_int(out, 2, self.as_int().unwrap_or(0).into());
        wire::put_bytes(out, 3, self.as_str().unwrap_or("").as_bytes());
    }

    fn read_message(&mut self, message: &[u8], _: &Limits) -> Result<()> {
        let mut variant = matches!(self, Self::String(_)).into();
        let mut number = self.as_int().unwrap_or(0);
        let mut text = self.as_str().unwrap_or("");
        let mut records = Records::new(message);
        while let Some((tag, payload)) = records.next_record()? {
            match tag {
                1 => variant = payload.varint()?,
                2 => number = payload.varint()? as i32,
                3 => text = payload.text()?,
                _ => {}
            }
        }
        *self = match variant {
            0 => Self::Int(number),
            1 => text.into(),
            _ => return Err(Error::invalid("the type of an IntOrString must be 0 or 1")),
        };
        Ok(())
    }
}

reflect_scalar!(IntOrString);
