//! Tests that need no cluster.

mod cache;
mod controller;
mod events;
mod fake;
mod flaky_store;
mod leader;
mod manifests;
#[path = "../common/pizzas.rs"]
mod pizzas;
mod queue;
mod serving;
mod webhook;
