//! A Kubernetes client, on tokio, hyper and rustls.
//!
//! ```no_run
//! use apimachinery::Metadata;
//! use apimachinery_api::core::v1::Pod;
//! use apimachinery_client::Client;
//!
//! # async fn run() -> apimachinery_client::Result<()> {
//! let client = Client::connect().await?;
//! let pods = client.api::<Pod>().namespace("shop");
//! for pod in pods.list().labels("tier=web").await? {
//!     pods.edit(pod.name(), |pod| pod.set_label("seen", "yes")).await?;
//! }
//! # Ok(()) }
//! ```
//!
//! | To | See |
//! |---|---|
//! | Find a cluster | [`Client::connect`], [`Config`] and the module [`config`] |
//! | Read and write objects | [`Api`], from [`Client::api`] |
//! | Work without a type, or with another crate's | [`Client::unstructured`], [`Client::resolve`], [`Client::api_for`] |
//! | Read a collection, or follow it | [`ListRequest`], [`WatchRequest`], [`Change`] |
//! | Write a status, or use another subresource | [`Subresource`], [`LogRequest`] |
//! | Run a command in a pod, or reach its ports | `Api::exec`, `Api::attach` and `Api::port_forward`, with the feature `websocket` |
//! | Send any other request | [`Client::request`] |
//! | Handle an error | [`Error`], [`ErrorKind`] |
//! | Add middleware, or fake a server | [`Transport`], [`HttpTransport`] |
//!
//! The manual has a guide, on the page `client` of `apimachinery::manual`.

mod api;
mod client;
pub mod config;
mod credentials;
mod discovery;
mod error;
mod manual;
mod network;
mod send;
mod transport;

#[cfg(feature = "websocket")]
pub use api::websocket::{
    AttachRequest, Attachment, ExecOutput, ExecRequest, PortStream, Process, RemoteReader, RemoteWriter, Terminal,
};
pub use api::{
    AllNamespaces, Api, Change, DeleteCollectionRequest, DeleteRequest, ListRequest, ListStream, LogRequest, LogStream,
    ObjectList, Outcome, Subresource, WatchRequest, WatchStream,
};
pub use apimachinery::codec::FieldValidation;
pub use bytes::Bytes;
pub use client::Client;
pub use config::Config;
pub use error::{Error, ErrorKind, Result};
pub use http;
pub use network::{HttpTransport, Relayed};
pub use transport::{Body, Connection, ResponseFuture, Transport};
