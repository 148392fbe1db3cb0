//! The wire formats. Each is written once, over the shapes that `reflect` provides.
//!
//! From the bottom up:
//!
//! - `document` holds the options and the findings of reading or writing one document.
//! - `syntax` turns bytes into tokens or records, and back. It fills in no typed value.
//! - `model` has Go's rules for mapping tokens to typed values. JSON, YAML and CBOR share them.
//! - `json`, `yaml`, `cbor` and `protobuf` are the entry points. Protobuf has its own rules, and YAML goes through JSON.
//! - `serde_bridge` implements serde's traits by the same rules.
//!
//! The other layers reach a format's syntax through its entry point, as in `json::reader`.

pub mod cbor;
pub(crate) mod document;
pub(crate) mod fragment_pool;
pub mod json;
pub(crate) mod model;
pub mod protobuf;
pub(crate) mod serde_bridge;
mod syntax;
pub mod yaml;
