//! The pull interface through which JSON, CBOR and [`Value`](crate::Value) are decoded.

use std::borrow::Cow;

use super::base64::decode_base64;
use super::number::is_rounded;
use crate::reflect::{Raw, StructShape};
use crate::{Bytes, Error, Result};

/// The type of the next value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Null,
    Bool,
    Number,
    Str,
    List,
    Map,
}

impl Token {
    /// The type with its article, for errors.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool => "a boolean",
            Self::Number => "a number",
            Self::Str => "a string",
            Self::List => "a list",
            Self::Map => "an object",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number<'a> {
    Int(i64),
    /// Above `i64::MAX`. Only CBOR gives this.
    Uint(u64),
    /// From CBOR or a `Value`, where a number has no text.
    Float(f64),
    /// From JSON text: `-0`, or any number that is not an `i64`.
    Literal(&'a str),
}

impl Number<'_> {
    /// Whether this is an integer in JSON text that changes by being held as `float`.
    #[inline]
    pub(crate) fn is_rounded_to(self, float: f64) -> bool {
        matches!(self, Self::Literal(text) if is_rounded(text, float))
    }

    /// The nearest `f64`, which must be finite.
    pub(crate) fn to_f64(self) -> Result<f64> {
        match self {
            Self::Int(integer) => Ok(integer as f64),
            Self::Uint(integer) => Ok(integer as f64),
            Self::Float(float) => Ok(float),
            Self::Literal(text) => text.parse().ok().filter(|float: &f64| float.is_finite()).ok_or_else(too_large),
        }
    }

    /// The nearest `f32`, which must be finite.
    pub(crate) fn to_f32(self) -> Result<f32> {
        // Rounding twice, by way of an f64, can miss by one bit.
        let float = match self {
            Self::Int(integer) => integer as f32,
            Self::Uint(integer) => integer as f32,
            Self::Float(float) => float as f32,
            Self::Literal(text) => text.parse().unwrap_or(f32::INFINITY),
        };
        if float.is_finite() { Ok(float) } else { Err(too_large()) }
    }
}

fn too_large() -> Error {
    Error::invalid("the number is too large for a float")
}

/// A document in JSON's data model, read value by value.
///
/// [`peek`](Self::peek) comes first, and then the method for the token that it gave, or
/// [`skip`](Self::skip), or [`raw`](Self::raw).
///
/// The shortcuts below are fast paths for the commonest input. One that does not apply consumes
/// nothing, and the caller falls back on the general method.
pub(crate) trait Source<'a> {
    /// Go reads CBOR more strictly: a float is never an integer, and a duplicate key is an error.
    const IS_CBOR: bool = false;

    fn peek(&mut self) -> Result<Token>;
    fn null(&mut self) -> Result<()>;
    fn boolean(&mut self) -> Result<bool>;
    fn number(&mut self) -> Result<Number<'a>>;
    fn string(&mut self) -> Result<Cow<'a, str>>;
    /// The bytes that a string stands for.
    fn bytes(&mut self) -> Result<Bytes> {
        decode_base64(&self.string()?)
    }
    /// Reads the value as text if it has one of CBOR's tags for a time. Typed fields ignore those tags.
    fn tagged_time(&mut self) -> Result<Option<String>> {
        Ok(None)
    }
    /// Whether a string had to be [repaired](crate::base::text::repair) since the last call.
    fn take_repaired(&mut self) -> bool {
        false
    }
    /// Steps into a list or a map, within the depth limit.
    fn enter(&mut self) -> Result<()>;
    /// Whether another item follows; if not, the list has been left.
    fn next_item(&mut self, first: bool) -> Result<bool>;
    /// The key of the next entry; if there is none, the map has been left.
    fn next_key(&mut self, first: bool) -> Result<Option<Cow<'a, str>>>;
    /// A shortcut for [`next_key`](Self::next_key): takes the next key only if it is spelled in the
    /// usual way and names a field of `shape`, and gives that field's index.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_field(&mut self, _first: bool, _shape: &StructShape, _guess: usize) -> Option<usize> {
        None
    }
    /// A shortcut for [`next_key`](Self::next_key): takes the next key only if it is spelled in the
    /// usual way and can be borrowed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_key(&mut self, _first: bool) -> Option<&'a str> {
        None
    }
    /// A shortcut for [`peek`](Self::peek) and [`string`](Self::string): takes the next value only
    /// if it is a string that can be borrowed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_str(&mut self) -> Option<&'a str> {
        None
    }
    /// A shortcut that takes the next value only if it is an empty map.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_empty_map(&mut self) -> bool {
        false
    }
    /// Passes over the value, checking that it is well-formed.
    fn skip(&mut self) -> Result<()>;
    /// The value as JSON.
    fn raw(&mut self) -> Result<Raw>;
    /// How far the input has been read, in bytes.
    fn progress(&self) -> usize {
        self.offset().unwrap_or(0)
    }
    /// The offset of the value just peeked, in a source that has offsets.
    fn offset(&self) -> Option<usize>;
    /// The offset of the last key.
    fn key_offset(&self) -> Option<usize>;
}
