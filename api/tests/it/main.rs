//! The built-in kinds, on data from a real cluster.

mod apply_body;
mod cbor;
mod depth;
mod discovery;
mod etcd;
mod input;
mod objects;
mod patch;
mod registration;
mod round_trip;
mod schemas;
mod serde;
mod server;
mod unknown_fields;

/// A file of `tests/data/wire/etcd`: a value as kube-apiserver 1.34 stored it, or Go's JSON for it.
fn stored(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/wire/etcd/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
