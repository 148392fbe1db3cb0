//! The integration tests, in one binary because linking is slow.

mod carry;
mod cbor;
mod codec;
mod conversion;
mod convert_derive;
mod defaults;
mod derive;
mod discovery;
mod identity;
mod json;
mod kitchen;
mod map;
mod mapper;
mod meta;
mod nesting;
mod protobuf;
mod quantity;
mod scheme;
mod status;
mod testing;
mod time;
mod unstructured;
mod validation;
mod versions;
mod webhook;
