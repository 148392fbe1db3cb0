//! Tests that need etcd or a cluster. Run them with `interop/live`.

mod admission;
mod registry;
mod proxy;
mod storage;
