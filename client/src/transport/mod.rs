//! [`Transport`]: a request in, and a streamed response out.

mod body;
mod pause;

use std::pin::Pin;
use std::sync::Arc;

pub use body::{Body, Connection};
use bytes::Bytes;
pub(crate) use pause::Pause;

use crate::Result;

/// What [`Transport::send`] returns. Make one with `Box::pin(async move { .. })`.
pub type ResponseFuture<'a> = Pin<Box<dyn Future<Output = Result<http::Response<Body>>> + Send + 'a>>;

/// Carries requests to a server. [`HttpTransport`](crate::HttpTransport) is the usual one. Implement this for
/// a fake server, for middleware, or to send through another HTTP client.
///
/// The URI of a request is only a path and a query. The transport adds the server's address and the credentials.
/// The [`Client`](crate::Client) above it encodes, decodes, retries and keeps time.
///
/// ```
/// use apimachinery_client::{Bytes, Client, ResponseFuture, Transport, http};
///
/// /// Prints each request, and passes it on.
/// struct Logged<T>(T);
///
/// impl<T: Transport> Transport for Logged<T> {
///     fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
///         println!("{} {}", request.method(), request.uri());
///         self.0.send(request)
///     }
/// }
///
/// fn logged(client: &Client) -> Client {
///     client.wrap_transport(Logged)
/// }
/// ```
pub trait Transport: Send + Sync + 'static {
    /// Sends `request` once, and returns the response as soon as its head has come, whatever its code.
    /// Dropping the future or the body cancels the request.
    ///
    /// An error of the kind [`Connect`](crate::ErrorKind::Connect) promises that the server has not acted on the
    /// request, so even a write is repeated. If that is not certain, return
    /// [`Interrupted`](crate::ErrorKind::Interrupted).
    ///
    /// A request with an `Upgrade` header needs an HTTP/1.1 connection of its own. If the answer is a 101, its
    /// body is that [connection](Body::from_connection).
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_>;
}

impl<T: Transport + ?Sized> Transport for Arc<T> {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        (**self).send(request)
    }
}

/// An extension of a response: what the error for it should add. Only the transport knows where its settings are from.
#[derive(Clone)]
pub(crate) struct Advice(pub(crate) String);

/// An extension of a request: the caller has no use for a part of the response, so the head may wait for the body.
#[derive(Clone, Copy)]
pub(crate) struct ReadWhole;
