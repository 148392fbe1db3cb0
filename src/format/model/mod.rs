//! The data model that JSON, YAML and CBOR share: Go's rules for reading and writing a reflected
//! value, stated once over a [`Source`] or a [`Sink`](super::syntax::Sink).

mod members;
mod read;
mod unknown_policy;
mod value_sink;
mod value_source;
mod write;

pub(crate) use members::{Members, alternative};
pub(crate) use read::{parse_fragment, read, read_json, sniff};
pub(crate) use unknown_policy::UnknownPolicy;
pub(crate) use value_sink::to_value;
pub(crate) use value_source::{ValueSource, from_value};
pub(crate) use write::{write, write_json};

#[cfg(feature = "cel")]
pub(crate) use super::syntax::base64::decode_base64;
pub(crate) use super::syntax::base64::encode_base64;
pub(crate) use super::syntax::{Number, Source, Token};
