//! The wire formats. Each is written once, over the shapes that `reflect` provides.
//!
//! JSON, YAML and CBOR share one data model, whose rules are in `model`. Protobuf has its own.

pub mod cbor;
pub(crate) mod document;
pub mod json;
pub(crate) mod model;
pub mod protobuf;
pub(crate) mod serde_bridge;
pub mod yaml;
