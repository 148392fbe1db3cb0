//! Tests that need no cluster.

mod cache;
mod fake;
