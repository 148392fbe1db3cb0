//! Tests that need etcd or a cluster. Run them with `interop/live`.

mod admission;
mod proxy;
mod registry;
mod storage;
