//! Comparisons with a real kube-apiserver. Run them with `interop/live`.

mod apply;
mod carry;
mod errors;
mod generated;
mod openapi;
mod patch;
mod strategy;
mod validation;
mod variants;
