//! The code of `docs/kube-rs.md`, against the kube-apiserver and the kubectl of `interop/live`.

mod kube_rs;
#[expect(dead_code, reason = "the other examples' tests use the rest")]
mod support;
