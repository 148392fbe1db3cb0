//! The passes that validate an object against a schema.

pub(crate) mod cel_rules;
pub(crate) mod embedded;
pub(crate) mod lists;
pub(crate) mod ratchet;
pub(crate) mod values;
