//! Protobuf, in Kubernetes' envelope.

pub(crate) mod wire;
