//! Kubernetes' REST protocol, for clients and servers, without any I/O.

mod path;

pub use path::ResourcePath;
