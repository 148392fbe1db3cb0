//! Tests that need neither etcd nor a cluster.

mod storage;
mod admission;
