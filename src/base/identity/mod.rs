//! The names of API types and resources, and the order of their versions.

mod names;
mod part;
mod type_meta;
mod version;

pub use names::{GroupKind, GroupResource, GroupVersion, GroupVersionKind, GroupVersionResource};
pub(crate) use type_meta::TypeMeta;
pub use version::compare_versions;
