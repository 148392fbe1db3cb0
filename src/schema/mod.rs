//! The schemas of custom resources: made from types, and enforced without a cluster.
//!
//! A [`CrdBuilder`] and an [`OpenApi`] describe the types of a scheme.
//!
//! A [`Definition`] is a compiled CustomResourceDefinition, and prunes, defaults and validates objects
//! as the server does on a create or an update. A [`Schema`] gives those steps one by one. Rules in CEL
//! are evaluated with the feature `cel`; without it, each is reported as an error.

mod by_type;
#[cfg_attr(not(feature = "cel"), path = "no_cel.rs")]
mod cel;
mod check;
mod compile;
mod defaults;
mod definition;
mod email;
mod embedded;
mod format;
mod generate;
mod keywords;
mod lists;
pub(crate) mod node;
mod pattern;
mod place;
mod previous;
mod prune;
mod required;
mod rule;
mod rules;
mod scalars;
mod scale;
mod structural;
mod uri;
mod work;
mod write;

pub use by_type::{prune_by_type, validate_by_type};
pub use definition::Definition;
pub use generate::{Column, CrdBuilder, CrdVersion, OpenApi, OpenApiBuilder, WebhookAddress};
pub use structural::Schema;
