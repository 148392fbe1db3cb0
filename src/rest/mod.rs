//! Kubernetes' REST protocol, for clients and servers, without any I/O.

mod path;
mod query;
mod request;

pub use path::ResourcePath;
pub use query::Query;
pub use request::{Request, Verb};
