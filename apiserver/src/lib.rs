//! A generic Kubernetes API server: give it your types and hooks, and it does the rest.
//!
//! | To | See |
//! |---|---|
//! | Run a server | [`ApiServer`], [`Options`] |
//! | Serve a kind, with its subresources and columns | [`registry`] |
//! | Choose where objects are kept | [`storage`] |
//! | Decide who calls, and who may do what | [`auth`] |
//! | Change or refuse writes | [`admission`] |
//! | Call a server within the process | [`Started`], [`Service`] |
//! | Put a cache between clients and a cluster | [`Proxy`], [`ProxyOptions`] |
//!
//! The manual has a guide, on the page `apiserver` of `apimachinery::manual`.

pub mod admission;
pub mod auth;
mod call;
mod collection;
mod manual;
mod options;
mod proxy;
pub mod registry;
mod server;
mod service;
pub mod storage;
mod text_file;
mod tls;

pub use apimachinery::validation::Rejection;
pub use apimachinery_client::{Body, Error, ErrorKind};
pub use call::{Call, Response};
pub use options::Options;
pub use proxy::{Proxy, ProxyOptions};
pub use server::{ApiServer, Listening, Started};
pub use service::Service;

/// What the methods of this crate's traits return. Make one with `Box::pin(async move { .. })`.
pub type BoxFuture<'a, T> = std::pin::Pin<Box<dyn Future<Output = T> + Send + 'a>>;
