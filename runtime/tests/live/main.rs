//! Tests against the server that `KUBECONFIG` names. Run them with `interop/live`.

mod cache;
pub mod support;
