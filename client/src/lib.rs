//! A Kubernetes client.

pub mod config;
mod credentials;
mod error;
mod network;
mod transport;

pub use bytes::Bytes;
pub use config::Config;
pub use error::{Error, ErrorKind, Result};
pub use http;
pub use network::HttpTransport;
pub use transport::{Body, Connection, ResponseFuture, Transport};
