//! JSON, as Go reads and writes it.

pub(crate) mod escape;
pub(crate) mod number;
pub(crate) mod reader;
pub(crate) mod scan;
