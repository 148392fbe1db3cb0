//! The storages that need no server.

#[macro_use]
mod conformance;
#[cfg(target_os = "linux")]
mod durability;
mod embedded;
mod etcd_options;
mod memory;
