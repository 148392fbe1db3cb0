//! The syntax of each format: turning bytes into tokens or records, and back.
//!
//! JSON and CBOR each have a reader that is a [`Source`] and a writer that is a [`Sink`]. These lie below the
//! model because the model needs them itself: a value in any format may hold a raw fragment of JSON or CBOR,
//! or unknown protobuf records.

pub(crate) mod base64;
pub(crate) mod cbor;
pub(crate) mod json;
pub(crate) mod number;
pub(crate) mod protobuf;
mod sink;
mod source;

pub(crate) use sink::Sink;
pub(crate) use source::{Number, Source, Token};
