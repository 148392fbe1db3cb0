//! What the formats with named fields have in common.

mod source;

pub(crate) use source::{Number, Source, Token};
