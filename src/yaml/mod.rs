//! YAML, as Kubernetes reads and writes it.
//!
//! It is YAML 1.1 within JSON's data model, and in both directions it passes through JSON text.

mod compose;
mod dialect;
mod faults;
mod layout;
mod order;
mod printer;
mod read;
mod reread;
mod scalar;
mod split;
mod style;
mod tags;
mod tree;

pub(crate) use layout::from_json;
pub(crate) use read::to_json;
pub(crate) use split::Splitter;
pub(crate) use tree::Transcoded;
