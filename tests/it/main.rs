//! The integration tests, in one binary because linking is slow.

mod derive;
mod meta;
mod quantity;
mod time;
