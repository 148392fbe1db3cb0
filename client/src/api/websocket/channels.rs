//! Kubernetes' channel protocols, in which the first byte of a message names its stream.

use bytes::Bytes;

/// This one can also close a stream.
pub(super) const V5: &str = "v5.channel.k8s.io";
pub(super) const V4: &str = "v4.channel.k8s.io";

const CLOSE: u8 = 255;

pub(super) fn frame<const CHANNEL: u8>(data: &[u8]) -> Bytes {
    [&[CHANNEL], data].concat().into()
}

pub(super) fn close(channel: u8) -> Bytes {
    frame::<CLOSE>(&[channel])
}
