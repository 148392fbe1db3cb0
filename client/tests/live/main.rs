//! Tests against the server that `KUBECONFIG` names. Run them with `interop/live`.

mod credentials;
mod discovery;
mod faults;
mod support;
mod unknown_fields;
mod verbs;
mod websocket;
