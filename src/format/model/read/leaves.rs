//! Turning single tokens into integers, scalars and enum variants.

use crate::base::error::did_you_mean;
use crate::format::syntax::{Number, Token, json, number};
use crate::reflect::{Atom, EnumShape, Integer, Mut, Scalar};
use crate::{Error, ErrorKind, Limits, Result};

#[inline]
pub(super) fn set_integer(place: &mut dyn Integer, number: Number<'_>) -> Result<()> {
    let not_whole = || Error::mismatch("an integer", "a number with a fraction or an exponent");
    let wide = match number {
        Number::Int(integer) => integer.into(),
        Number::Uint(integer) => integer.into(),
        // A `Value` holds an integer beyond `i64` as a float. Its printed digits give the integer back; a cast may not.
        Number::Float(float) if float >= number::I64_BOUND => printed(float)?.parse().unwrap_or(i128::MAX),
        // Go would have printed it without a fraction.
        Number::Float(float) if float.fract() == 0.0 => float as i128,
        Number::Float(_) => return Err(not_whole()),
        Number::Literal(text) if text.contains(['.', 'e', 'E']) => return Err(not_whole()),
        Number::Literal(text) => text.parse().unwrap_or(i128::MAX),
    };
    if place.set(wide) { Ok(()) } else { Err(place.shape().overflow()) }
}

/// CBOR tells integers from floats, and Go takes no float for an integer, however whole.
pub(super) fn set_cbor_integer(place: Mut<'_>, number: Number<'_>, limits: &Limits) -> Result<()> {
    match (place, number) {
        (Mut::Int(_), Number::Float(_)) => Err(Error::mismatch("an integer", "a float")),
        (Mut::Int(integer), _) => set_integer(integer, number),
        (Mut::Scalar(scalar), Number::Int(integer)) => scalar.set_cbor_atom(Atom::Int(integer), limits),
        (place, _) => Err(mismatch(&place, Token::Number)),
    }
}

pub(super) fn set_scalar_number(scalar: &mut dyn Scalar, number: Number<'_>, limits: &Limits) -> Result<()> {
    match number {
        Number::Int(integer) => scalar.set_atom(Atom::Int(integer), limits),
        Number::Uint(integer) => scalar.set_atom(Atom::Number(itoa::Buffer::new().format(integer)), limits),
        Number::Literal(text) => scalar.set_atom(Atom::Number(text), limits),
        Number::Float(float) => {
            let text = printed(float)?;
            scalar.set_atom(text.parse().map_or(Atom::Number(&text), Atom::Int), limits)
        }
    }
}

/// `float` as JSON spells it.
#[cold]
fn printed(float: f64) -> Result<String> {
    let mut text = Vec::new();
    number::write_float(&mut text, float)?;
    json::into_string(text)
}

impl EnumShape {
    /// The index of the variant called `name`.
    pub(crate) fn index_of(&self, name: &str) -> Result<usize> {
        self.variants.iter().position(|variant| variant.name == name).ok_or_else(|| {
            let error = Error::invalid(format!("expected {}", self.choices()));
            match did_you_mean(name, self.variants.iter().map(|variant| variant.name)) {
                Some(hint) => error.with_hint(hint),
                None => error,
            }
        })
    }

    pub(crate) fn choices(&self) -> String {
        let names: Vec<String> = self.variants.iter().map(|variant| format!("`{}`", variant.name)).collect();
        format!("one of {}", names.join(", "))
    }
}

/// The error for a `found` where `place` wants something else.
#[cold]
pub(super) fn mismatch(place: &Mut<'_>, found: Token) -> Error {
    let expected = match place {
        Mut::Bool(_) => "a boolean",
        Mut::Int(_) => "an integer",
        Mut::Float32(_) | Mut::Float64(_) => "a number",
        Mut::Str(_) | Mut::String(_) => "a string",
        Mut::Enum(shape, _) if shape.plain => "a string",
        Mut::Bytes(_) => "a base64 string",
        Mut::List(_) => "a list",
        Mut::Map(_) | Mut::Struct(..) | Mut::Enum(..) => "an object",
        Mut::Scalar(scalar) => scalar.expecting(),
        _ => return Error::new(ErrorKind::Unsupported, "this value cannot be decoded"),
    };
    let error = Error::mismatch(expected, found.name());
    match (expected, found) {
        ("a string" | "a base64 string", Token::Bool | Token::Number) => error.with_hint("quote this value"),
        ("a boolean" | "an integer" | "a number", Token::Str) => error.with_hint("write it without quotes"),
        _ => error,
    }
}
