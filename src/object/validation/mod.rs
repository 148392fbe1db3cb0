//! Kubernetes' field errors: what is wrong with an object, field by field, in Go's words.
//!
//! ```
//! use apimachinery::validation::FieldErrors;
//! use apimachinery::{FieldPath, GroupKind, meta::Status};
//!
//! let spec = FieldPath::from("spec");
//! let mut errors = FieldErrors::new();
//! errors.required(spec.field("crust"), "");
//! errors.invalid(spec.field("slices"), &-2, "must be positive");
//!
//! let status = Status::invalid(&GroupKind::new("restaurant.example.com", "Pizza"), "margherita", &errors);
//! assert_eq!(status.code, 422);
//! assert_eq!(
//!     status.message,
//!     "Pizza.restaurant.example.com \"margherita\" is invalid: \
//!      [spec.crust: Required value, spec.slices: Invalid value: -2: must be positive]"
//! );
//! ```
//!
//! To have a scheme run such checks, see [`SchemeBuilder::validation`](crate::scheme::SchemeBuilder::validation).

mod error;
mod meta;
mod names;
mod options;
mod rejection;
mod value;

pub use error::{FieldError, FieldErrors};
pub(crate) use meta::{MAX_ANNOTATION_BYTES, annotation_key_errors};
pub use meta::{annotations, conditions, label_selector, labels, metadata, metadata_update};
pub use names::NameFormat;
pub(crate) use options::check_manager;
#[cfg(feature = "server")]
pub(crate) use options::{MAX_MANAGER_BYTES, is_manager_character};
#[cfg(feature = "patch")]
pub(crate) use options::{check_dry_run, judge_options};
pub use rejection::Rejection;
pub use value::BadValue;
#[cfg(feature = "schema")]
pub(crate) use value::print;

pub(crate) use super::quoting::{is_visible, quote};
