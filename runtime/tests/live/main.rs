//! Tests against the server that `KUBECONFIG` names. Run them with `interop/live`.

mod cache;
mod controller;
mod events;
mod leader;
mod manifests;
#[path = "../common/pizzas.rs"]
mod pizzas;
pub mod support;
mod webhooks;
