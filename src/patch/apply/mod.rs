//! Server-side apply: who owns which field, and what an apply does to an object.
//!
//! The algorithms work on plain values beside a `Structure`, which comes from a Rust type or from a
//! CRD's schema. `versions` takes objects to such values and back.

mod body;
mod check;
mod document;
mod extract;
mod field_set;
mod fields;
mod from_schema;
mod from_shape;
mod kubectl;
mod manager;
mod managers;
mod merge;
mod ownership;
mod prune;
mod step;
mod structure;
mod variants;
mod versions;

pub use body::apply_body;
pub use field_set::FieldSet;
pub use manager::FieldManager;
pub(super) use versions::Source;
