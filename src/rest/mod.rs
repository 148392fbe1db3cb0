//! Kubernetes' REST protocol, for clients and servers, without any I/O.

mod discovery;
mod mapper;
mod path;
mod query;
mod request;

pub use discovery::{Discovery, DiscoveryForm, DiscoveryReader, Mapping, Subresource};
pub use mapper::{RefreshingMapper, RestMapper};
pub use path::ResourcePath;
pub use query::Query;
pub use request::{Request, Verb};
