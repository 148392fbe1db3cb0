//! The passes that validate an object against a schema.
//!
//! They run in the server's order: `values`, `embedded`, `lists`, `cel_rules`. On an update, `ratchet` tells which
//! values are unchanged.

pub(crate) mod cel_rules;
pub(crate) mod embedded;
pub(crate) mod lists;
pub(crate) mod ratchet;
pub(crate) mod values;
