//! Kubernetes objects: their traits, the types that all API groups share, objects without a type,
//! selectors, and the errors that validation reports.

pub mod meta;
pub mod selector;
pub(crate) mod traits;
pub(crate) mod unstructured;
pub mod validation;
