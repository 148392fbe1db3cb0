//! What the formats with named fields have in common: Go's rules for reading and writing a
//! reflected value, stated once over a [`Source`] or a [`Sink`].

mod leaves;
mod members;
mod misplaced;
mod read;
mod scratch;
mod source;
mod unknown_policy;
mod untyped;
mod value_sink;
mod value_source;
mod variants;
mod write;

pub(crate) use leaves::{decode_base64, encode_base64, parse_float};
pub(crate) use members::{Members, alternative};
pub(crate) use read::{read, sniff};
pub(crate) use source::{Number, Source, Token};
pub(crate) use unknown_policy::UnknownPolicy;
pub(crate) use value_sink::to_value;
pub(crate) use value_source::{ValueSource, from_value};
pub(crate) use write::{Sink, write};
