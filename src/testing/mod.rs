//! Tests that the kinds of a scheme lose nothing in any format or conversion, and that stored objects stay readable.
//!
//! The [manual](crate::manual::testing) has the guide.

mod any;
mod build;
mod checks;
mod diff;
mod draw;
mod entropy;
mod golden;
mod leaves;
mod listing;
mod outcome;
mod plan;
mod round_trip;
mod rules;
mod sample;
mod shrink;
mod slot;

pub use any::{Any, AnyTree, any};
pub use golden::Golden;
pub use outcome::{Failure, Report, Step};
/// The version of proptest whose strategies the kit takes.
pub use proptest;
pub use round_trip::RoundTrip;
