//! Tests that the kinds of a scheme lose nothing in any format or conversion, and that stored objects stay readable.
//!
//! The [manual](crate::manual::testing) has the guide.

// The entry points.
mod any;
mod golden;
mod round_trip;

// Making objects. A `plan` is drawn (`draw`, `leaves`) from `entropy`, built into a value (`build`,
// `slot`) under the user's `overrides`, and simplified by `shrink` if the value fails.
mod build;
mod draw;
mod entropy;
mod leaves;
mod overrides;
mod plan;
mod shrink;
mod slot;
mod strategy;

// Checking them.
mod diff;
mod outcome;
mod subject;

pub use any::{Any, AnyTree, any};
pub use golden::Golden;
pub use outcome::{Failure, Report, Step};
/// The version of proptest whose strategies the kit takes.
pub use proptest;
pub use round_trip::RoundTrip;
