//! A generic Kubernetes API server.

pub mod admission;
pub mod auth;
mod call;
mod collection;
mod manual;
pub mod storage;

pub use apimachinery::validation::Rejection;
pub use apimachinery_client::{Body, Error, ErrorKind};
pub use call::{Call, Response};

/// What the methods of this crate's traits return. Make one with `Box::pin(async move { .. })`.
pub type BoxFuture<'a, T> = std::pin::Pin<Box<dyn Future<Output = T> + Send + 'a>>;
