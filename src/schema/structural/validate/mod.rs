//! The passes that validate an object against a schema.

mod budget;
pub(crate) mod cel_rules;
pub(crate) mod embedded;
pub(crate) mod lists;
pub(crate) mod ratchet;
mod scalars;
pub(crate) mod values;
