//! Kubernetes' REST protocol, for clients and servers, without any I/O.

mod discovery;
#[cfg(feature = "http")]
mod http_messages;
mod list_watch;
mod mapper;
// Public as `patch::PatchType`. It lives here because OpenAPI documents list the types too.
#[cfg(feature = "patch")]
pub(crate) mod patch_type;
mod path;
mod query;
mod request;
mod resource_version;
mod response;
mod watch_start;

pub use discovery::{Discovery, DiscoveryReader, Mapping, Subresource};
#[cfg(feature = "http")]
pub use http_messages::warnings_in;
pub use list_watch::{Backoff, ListWatch, Update, WatchError};
pub use mapper::{RefreshingMapper, RestMapper};
pub use path::ResourcePath;
pub use query::Query;
pub use request::{Request, Verb};
pub use resource_version::compare_resource_versions;
pub use watch_start::{InitialEvents, WatchStart};
