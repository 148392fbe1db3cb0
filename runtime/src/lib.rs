//! Kubernetes controllers.

pub mod cache;
pub mod events;
pub mod leader;
pub mod manifests;
mod permission;
pub mod serving;
pub mod webhook;

pub use apimachinery_client::{Error, ErrorKind};
pub use permission::Permission;

/// Any error. A reconciler may fail in many ways, and `?` converts them all to this.
pub type BoxError = Box<dyn std::error::Error + Send + Sync>;

/// The result of a reconciler or of `main`. This crate's own functions fail with the client's [`Error`].
pub type Result<T, E = BoxError> = std::result::Result<T, E>;
