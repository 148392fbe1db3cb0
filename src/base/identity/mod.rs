//! The names of API types, resources and objects, and the order of their versions.

mod key;
mod names;
mod part;
mod type_meta;
mod version;

pub use key::ObjectKey;
pub use names::{GroupKind, GroupResource, GroupVersion, GroupVersionKind, GroupVersionResource};
pub(crate) use type_meta::TypeMeta;
pub use version::compare_versions;
