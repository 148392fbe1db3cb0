//! The three programs against the kube-apiserver and the kubectl of `interop/live`.

mod client;
mod operator;
mod relay;
mod server;
mod support;
