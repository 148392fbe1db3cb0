//! The parts of etcd's gRPC messages that we use.
//!
//! On the wire, a `oneof` is the same as optional fields, a list of one is the same as its item, and an `int64` that
//! is not negative is the same as a `uint64`. These structs use the simpler of each.

use bytes::Bytes;
use prost::Message;

use crate::storage::Revision;

/// The nearest revision that etcd does not read as negative.
pub(super) fn clamp(revision: Revision) -> u64 {
    revision.min(i64::MAX as u64)
}

/// etcd has no empty key.
pub(super) fn range_start(start: &str) -> Bytes {
    if start.is_empty() { Bytes::from_static(&[0]) } else { Bytes::copy_from_slice(start.as_bytes()) }
}

/// The least key after all that start with `prefix`. To etcd, a zero byte is no end at all.
pub(super) fn range_end(prefix: &str) -> Bytes {
    let mut end = prefix.as_bytes().to_vec();
    match end.last_mut() {
        // UTF-8 has no byte 255.
        Some(last) => *last += 1,
        None => end.push(0),
    }
    end.into()
}

#[derive(Clone, Message)]
pub(super) struct Header {
    #[prost(uint64, tag = "3")]
    pub(super) revision: u64,
}

#[derive(Clone, Message)]
pub(super) struct KeyValue {
    #[prost(bytes = "bytes", tag = "1")]
    pub(super) key: Bytes,
    #[prost(uint64, tag = "3")]
    pub(super) mod_revision: u64,
    #[prost(uint64, tag = "4")]
    pub(super) version: u64,
    /// A copy, so that a cached value does not keep a whole response in memory.
    #[prost(bytes = "vec", tag = "5")]
    pub(super) value: Vec<u8>,
}

#[derive(Clone, Message)]
pub(super) struct RangeRequest {
    #[prost(bytes = "bytes", tag = "1")]
    pub(super) key: Bytes,
    #[prost(bytes = "bytes", tag = "2")]
    pub(super) range_end: Bytes,
    #[prost(uint64, tag = "3")]
    pub(super) limit: u64,
    #[prost(uint64, tag = "4")]
    pub(super) revision: u64,
}

#[derive(Clone, Message)]
pub(super) struct RangeResponse {
    #[prost(message, required, tag = "1")]
    pub(super) header: Header,
    #[prost(message, repeated, tag = "2")]
    pub(super) kvs: Vec<KeyValue>,
    #[prost(bool, tag = "3")]
    pub(super) more: bool,
}

/// A test for equality, which is etcd's default.
#[derive(Clone, Message)]
pub(super) struct Compare {
    #[prost(int32, tag = "2")]
    target: i32,
    #[prost(bytes = "bytes", tag = "3")]
    key: Bytes,
    #[prost(uint64, optional, tag = "4")]
    version: Option<u64>,
    #[prost(uint64, optional, tag = "6")]
    mod_revision: Option<u64>,
}

impl Compare {
    const TARGET_VERSION: i32 = 0;
    const TARGET_MOD_REVISION: i32 = 2;

    pub(super) fn version_is(key: Bytes, version: u64) -> Self {
        Self { target: Self::TARGET_VERSION, key, version: Some(version), mod_revision: None }
    }

    pub(super) fn mod_revision_is(key: Bytes, revision: Revision) -> Self {
        Self { target: Self::TARGET_MOD_REVISION, key, version: None, mod_revision: Some(clamp(revision)) }
    }
}

#[derive(Clone, Message)]
struct KeyRequest {
    #[prost(bytes = "bytes", tag = "1")]
    key: Bytes,
}

#[derive(Clone, Message)]
struct PutRequest {
    #[prost(bytes = "bytes", tag = "1")]
    key: Bytes,
    #[prost(bytes = "bytes", tag = "2")]
    value: Bytes,
}

#[derive(Clone, Message)]
pub(super) struct Operation {
    #[prost(message, optional, tag = "1")]
    range: Option<KeyRequest>,
    #[prost(message, optional, tag = "2")]
    put: Option<PutRequest>,
    #[prost(message, optional, tag = "3")]
    delete_range: Option<KeyRequest>,
}

impl Operation {
    pub(super) fn get(key: Bytes) -> Self {
        Self { range: Some(KeyRequest { key }), ..Self::default() }
    }

    pub(super) fn put(key: Bytes, value: Bytes) -> Self {
        Self { put: Some(PutRequest { key, value }), ..Self::default() }
    }

    pub(super) fn delete(key: Bytes) -> Self {
        Self { delete_range: Some(KeyRequest { key }), ..Self::default() }
    }
}

#[derive(Clone, Message)]
pub(super) struct TxnRequest {
    #[prost(message, optional, tag = "1")]
    pub(super) compare: Option<Compare>,
    #[prost(message, optional, tag = "2")]
    pub(super) success: Option<Operation>,
    #[prost(message, optional, tag = "3")]
    pub(super) failure: Option<Operation>,
}

#[derive(Clone, Message)]
struct OperationResponse {
    #[prost(message, optional, tag = "1")]
    range: Option<RangeResponse>,
}

#[derive(Clone, Message)]
pub(super) struct TxnResponse {
    #[prost(message, required, tag = "1")]
    pub(super) header: Header,
    #[prost(bool, tag = "2")]
    pub(super) succeeded: bool,
    #[prost(message, optional, tag = "3")]
    response: Option<OperationResponse>,
}

impl TxnResponse {
    /// What the transaction's [`Operation::get`] found.
    pub(super) fn into_found(self) -> Option<KeyValue> {
        self.response?.range?.kvs.pop()
    }
}

#[derive(Clone, Message)]
pub(super) struct CompactionRequest {
    #[prost(uint64, tag = "1")]
    pub(super) revision: u64,
}

#[derive(Clone, Message)]
pub(super) struct StatusResponse {
    #[prost(string, tag = "2")]
    pub(super) version: String,
}

#[derive(Clone, Message)]
pub(super) struct Empty {}

#[derive(Clone, Message)]
pub(super) struct WatchRequest {
    #[prost(message, optional, tag = "1")]
    pub(super) create: Option<WatchCreateRequest>,
    #[prost(message, optional, tag = "3")]
    pub(super) progress: Option<Empty>,
}

#[derive(Clone, Message)]
pub(super) struct WatchCreateRequest {
    #[prost(bytes = "bytes", tag = "1")]
    pub(super) key: Bytes,
    #[prost(bytes = "bytes", tag = "2")]
    pub(super) range_end: Bytes,
    #[prost(uint64, tag = "3")]
    pub(super) start_revision: u64,
    #[prost(bool, tag = "4")]
    pub(super) progress_notify: bool,
    #[prost(bool, tag = "8")]
    pub(super) fragment: bool,
}

#[derive(Clone, Message)]
pub(super) struct WatchResponse {
    #[prost(message, required, tag = "1")]
    pub(super) header: Header,
    #[prost(bool, tag = "3")]
    pub(super) created: bool,
    #[prost(bool, tag = "4")]
    pub(super) canceled: bool,
    #[prost(uint64, tag = "5")]
    pub(super) compact_revision: u64,
    #[prost(string, tag = "6")]
    pub(super) cancel_reason: String,
    #[prost(bool, tag = "7")]
    pub(super) fragment: bool,
    #[prost(message, repeated, tag = "11")]
    pub(super) events: Vec<Event>,
}

#[derive(Clone, Message)]
pub(super) struct Event {
    /// An enum, in which a put is 0 and a deletion is 1.
    #[prost(bool, tag = "1")]
    pub(super) is_deletion: bool,
    #[prost(message, required, tag = "2")]
    pub(super) kv: KeyValue,
}
