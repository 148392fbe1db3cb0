//! Tests that need no cluster.

mod cache;
mod events;
mod fake;
mod flaky_store;
mod leader;
