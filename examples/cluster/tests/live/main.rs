//! The API server and the code of `docs/kube-rs.md`, against the kube-apiserver and the kubectl of `interop/live`.

mod kube_rs;
mod server;
mod support;
