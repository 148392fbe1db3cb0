//! Applying and computing patches: JSON, merge, strategic and server-side apply.
//!
#![doc = include_str!("../../docs/patches.md")]

mod apply;
mod body;
mod budget;
mod json;
mod media;
mod merge;
mod patcher;
mod read;
mod rebase;
mod request;
mod strategic;

pub use apply::{FieldManager, FieldSet, apply_body};
pub use body::Patch;
pub use media::PatchType;
pub use patcher::Patcher;
pub use request::PatchRequest;

use crate::{Error, ErrorKind};

/// The error for a field that both sides of a three-way patch have changed.
fn conflict() -> Error {
    Error::new(ErrorKind::Conflict, "the patch conflicts with a change that was made since the original")
}
