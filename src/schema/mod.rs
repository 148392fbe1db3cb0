//! The schemas of custom resources: made from types, and enforced without a cluster.
//!
//! A [`CrdBuilder`] and an [`OpenApi`] describe the types of a scheme.
//!
//! A [`Definition`] is a compiled CustomResourceDefinition, and prunes, defaults and validates objects
//! as the server does on a create or an update. A [`Schema`] gives those steps one by one. Rules in CEL
//! are evaluated with the feature `cel`; without it, each is reported as an error.

mod by_type;
#[cfg_attr(not(feature = "cel"), path = "cel/disabled.rs")]
mod cel;
pub(crate) mod definition;
mod formats;
mod generate;
mod pattern;
pub(crate) mod resource;
mod scale;
pub(crate) mod structural;
mod text;
#[cfg(feature = "server")]
pub(crate) mod type_schema;

#[cfg(feature = "cel")]
pub use self::cel::expression;
pub use by_type::{prune_by_type, validate_by_type};
pub use definition::Definition;
pub use generate::{Column, CrdBuilder, CrdVersion, OpenApi, OpenApiBuilder, WebhookAddress};
pub use structural::Schema;
