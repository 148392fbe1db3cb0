//! Tests that need no cluster.

mod cache;
mod controller;
mod events;
mod fake;
mod flaky_store;
mod leader;
mod queue;
