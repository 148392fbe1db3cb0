//! Tests that need no cluster.

mod credentials;
mod kubeconfig;
mod network;
mod requests;
mod websocket;
