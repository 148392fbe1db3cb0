//! Protobuf's records, and the envelope that Kubernetes puts around a message.

pub(crate) mod envelope;
pub(crate) mod wire;
