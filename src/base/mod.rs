//! What every other layer is built from: errors, field paths, limits, the names of kinds, strings and maps.

pub(crate) mod buffer;
pub(crate) mod error;
pub(crate) mod expansion;
pub(crate) mod findings;
pub(crate) mod identity;
pub(crate) mod limits;
pub(crate) mod lines;
pub(crate) mod map;
pub(crate) mod order;
pub(crate) mod path;
mod path_parser;
pub(crate) mod rfc3339;
pub(crate) mod string;
pub(crate) mod text;
