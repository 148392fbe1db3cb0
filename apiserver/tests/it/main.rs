//! Tests that need neither etcd nor a cluster.

mod admission;
mod registry;
mod server;
mod storage;
