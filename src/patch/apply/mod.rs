//! Server-side apply: who owns which field, and what an apply does to an object.
//!
//! `field_manager` runs each request. An apply checks its body (`check`), merges it into the live object
//! (`merge`), removes what the manager has dropped (`prune`), and compares the result with the live object
//! (`changes`) to find conflicts and to update the owners (`managed_fields`).
//!
//! Those modules work on plain values beside a `Structure`, which comes from a Rust type (`from_shape`) or from
//! a CRD (`custom_resource`). `versions` turns objects into such values and back.

mod body;
mod changes;
mod check;
#[cfg(feature = "schema")]
mod custom_resource;
mod extract;
mod field_manager;
mod field_set;
mod from_shape;
mod managed_fields;
mod merge;
mod path_element;
mod prune;
mod structure;
mod variants;
mod versions;

pub use body::apply_body;
pub use field_manager::FieldManager;
pub use field_set::FieldSet;
pub(super) use versions::Source;

use crate::Error;
use crate::base::error::Subject;

/// Marks an error as that of an apply. kube-apiserver answers a conflict with 409, and anything else that stops
/// the merge with 500.
fn in_apply(error: Error) -> Error {
    error.about(Subject::Apply)
}
