//! Tests against the server that `KUBECONFIG` names. Run them with `interop/live`.

mod credentials;
pub mod support;
mod websocket;
