//! Tests against the server that `KUBECONFIG` names. Run them with `interop/live`.

pub mod support;
