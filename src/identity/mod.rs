//! The names of API types and resources, and the order of their versions.

mod names;
mod part;
mod version;

pub use names::{GroupKind, GroupResource, GroupVersion, GroupVersionKind, GroupVersionResource};
pub use version::compare_versions;
