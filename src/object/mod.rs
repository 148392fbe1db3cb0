//! Kubernetes objects: their traits, the types that all API groups share, objects without a type,
//! selectors, and the errors that validation reports.
//!
//! Each module uses only those before it.

// Go's way to print strings and floats in messages.
pub(crate) mod quoting;

// `Debug` that leaves out empty fields and hides secrets.
pub(crate) mod debug;

// Which item of an edited list is which.
pub(crate) mod matching;

// The fields of a document that a typed object does not show.
pub(crate) mod unseen;

// Times, durations, quantities and the other values with a wire form of their own.
mod values;

// `ObjectMeta`, `ListMeta` and `Condition`, which are parts of objects.
mod metadata;

// What every object can do.
pub(crate) mod traits;

// Objects without a type.
pub(crate) mod unstructured;

// The kinds that all API groups share. It is also the public path of `values` and `metadata`.
pub mod meta;

// Field errors, and the rules for names and metadata.
pub mod validation;

// Label and field selectors.
pub mod selector;
