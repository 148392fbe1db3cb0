//! The etcd storage, against members that each test starts for itself.

#[macro_use]
#[path = "../../it/storage/conformance.rs"]
mod conformance;
mod etcd;
mod failover;
pub mod members;
mod tls;
