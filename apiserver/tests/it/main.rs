//! Tests that need neither etcd nor a cluster.

mod admission;
mod server;
mod registry;
mod storage;
