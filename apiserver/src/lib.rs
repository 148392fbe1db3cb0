//! A generic Kubernetes API server.

pub mod admission;
pub mod auth;
mod call;
mod collection;
mod manual;
mod options;
mod server;
mod service;
pub mod registry;
pub mod storage;
mod text_file;

pub use apimachinery::validation::Rejection;
pub use apimachinery_client::{Body, Error, ErrorKind};
pub use call::{Call, Response};
pub use options::Options;
pub use service::Service;

/// What the methods of this crate's traits return. Make one with `Box::pin(async move { .. })`.
pub type BoxFuture<'a, T> = std::pin::Pin<Box<dyn Future<Output = T> + Send + 'a>>;
