//! [`Http1`]: a connection that carries one request at a time, and [`upgrade`], which leaves HTTP.

use std::error::Error as _;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::Bytes;
use futures_core::Stream;
use futures_util::future::select;
use http::header::{CONTENT_LENGTH, HOST};
use http::{HeaderMap, HeaderValue, Method, Request, Response, StatusCode, Uri};
use http_body_util::Full;
use hyper::body::{Body as _, Incoming};
use hyper::client::conn::http1::{Builder, SendRequest};
use hyper_util::rt::TokioIo;
use tokio::sync::Mutex;

use super::dial::Dialed;
use super::usage::{Slot, Usage};
use super::{Attempt, Timeouts, tls};
use crate::{Body, Connection, Error, ErrorKind, Result};

/// A server may close an idle connection just as a request sets out, and HTTP/1.1 cannot tell whether it was read.
/// So a write takes only a connection that was used more recently than any server's idle timeout.
const MAX_IDLE_BEFORE_WRITE: Duration = Duration::from_millis(500);
/// How long a connection may take to finish with its last request, as when that was answered in mid-upload.
const READY_TIMEOUT: Duration = Duration::from_secs(1);
/// A response may have many warnings.
const MAX_HEADERS: usize = 1000;

type HyperConnection = hyper::client::conn::http1::Connection<TokioIo<Box<dyn Connection>>, Full<Bytes>>;

/// Its task ends when this and its response are dropped.
pub(super) struct Http1 {
    /// Only the holder of the one slot locks this.
    sender: Mutex<SendRequest<Full<Bytes>>>,
    usage: Arc<Usage>,
    was_used: AtomicBool,
    server: Arc<str>,
    proxy_headers: Option<HeaderMap>,
}

impl Http1 {
    pub(super) async fn start(dialed: Dialed, timeouts: Timeouts) -> Result<Self> {
        let Dialed { stream, server, proxy_headers, .. } = dialed;
        let (sender, connection) = handshake(stream, &server).await?;
        let usage = Usage::new();
        let link =
            Self { sender: Mutex::new(sender), usage: usage.clone(), was_used: false.into(), server, proxy_headers };
        tokio::spawn(async move {
            select(connection, pin!(usage.retire_when_idle(timeouts.idle))).await;
            usage.retire();
        });
        Ok(link)
    }

    pub(super) fn reserve(&self, method: &Method) -> Option<Slot> {
        self.usage.reserve(1, (!method.is_safe()).then_some(MAX_IDLE_BEFORE_WRITE))
    }

    pub(super) fn is_idle(&self) -> bool {
        self.usage.is_idle()
    }

    pub(super) fn is_retired(&self) -> bool {
        self.usage.is_retired()
    }

    pub(super) async fn send(&self, request: Request<Bytes>, slot: Slot) -> Attempt {
        let exchange = Exchange { slot, is_complete: false };
        let is_read = request.method().is_safe();
        let was_used = self.was_used.swap(true, Ordering::Relaxed);
        let unsent = || {
            let message = format!("the connection to {} closed before the request was sent", self.server);
            Error::new(ErrorKind::Connect, message)
        };

        let response = {
            let mut sender = self.sender.lock().await;
            if was_used && !matches!(tokio::time::timeout(READY_TIMEOUT, sender.ready()).await, Ok(Ok(()))) {
                return Attempt::TryAnother(unsent());
            }
            sender.try_send_request(prepare(request, self.proxy_headers.as_ref()))
        };
        match response.await {
            Ok(response) => Attempt::Answered(response.map(|body| chunks(body, Some(exchange), &self.server))),
            Err(error) if error.message().is_some() => Attempt::TryAnother(unsent().with_source(error.into_error())),
            Err(error) => match unanswered(error.into_error(), &self.server) {
                error if was_used && is_read && error.kind() == ErrorKind::Interrupted => Attempt::TryAnother(error),
                error => Attempt::Failed(error),
            },
        }
    }
}

/// Sends a request with an `Upgrade` header. If the server agrees, the response's body is the connection.
pub(super) async fn upgrade(dialed: Dialed, request: Request<Bytes>) -> Result<Response<Body>> {
    let Dialed { stream, server, .. } = dialed;
    let (mut sender, connection) = handshake(stream, &server).await?;
    let response = sender.send_request(prepare(request, None));
    // The task ends with the upgrade, or when the request or its response is dropped.
    tokio::spawn(connection.with_upgrades());
    let mut response = response.await.map_err(|error| unanswered(error, &server))?;
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        return Ok(response.map(|body| chunks(body, None, &server)));
    }
    let upgraded = hyper::upgrade::on(&mut response).await.map_err(|error| unanswered(error, &server))?;
    Ok(response.map(|_| Body::from_connection(TokioIo::new(upgraded))))
}

async fn handshake(stream: Box<dyn Connection>, server: &str) -> Result<(SendRequest<Full<Bytes>>, HyperConnection)> {
    let started = Builder::new().max_headers(MAX_HEADERS).handshake(TokioIo::new(stream)).await;
    started
        .map_err(|error| Error::new(ErrorKind::Connect, format!("cannot start HTTP with {server}")).with_source(error))
}

/// Moves the host into its header. Only a proxy that forwards the request is sent the whole URL.
fn prepare(request: Request<Bytes>, proxy_headers: Option<&HeaderMap>) -> Request<Full<Bytes>> {
    let (mut head, body) = request.into_parts();
    if let Some(host) = head.uri.authority().and_then(|authority| HeaderValue::from_str(authority.as_str()).ok()) {
        head.headers.entry(HOST).or_insert(host);
    }
    // Some proxies refuse a write that states no length, even if it has no body.
    if matches!(head.method, Method::POST | Method::PUT | Method::PATCH) {
        head.headers.insert(CONTENT_LENGTH, body.len().into());
    }
    match proxy_headers {
        Some(headers) => head.headers.extend(headers.clone()),
        None => head.uri = head.uri.into_parts().path_and_query.map(Uri::from).unwrap_or_default(),
    }
    Request::from_parts(head, Full::new(body))
}

/// The error of a request that was sent, and got no answer.
fn unanswered(error: hyper::Error, server: &str) -> Error {
    // In TLS 1.3, a server rejects our certificate only after we have begun to send.
    if let Some(cause) = error.source().and_then(|source| source.downcast_ref())
        && let Some(explained) = tls::explain(cause, server)
        && tls::is_rejection_of_client(&explained)
    {
        return explained;
    }
    if error.is_parse() {
        return Error::new(ErrorKind::Response, format!("{server} did not answer in HTTP")).with_source(error);
    }
    Error::new(ErrorKind::Interrupted, format!("{server} broke off before it answered")).with_source(error)
}

/// A request with its response. Unless it is completed, its connection is in no state to take another.
struct Exchange {
    slot: Slot,
    is_complete: bool,
}

impl Drop for Exchange {
    fn drop(&mut self) {
        if !self.is_complete {
            self.slot.retire_connection();
        }
    }
}

fn chunks(body: Incoming, exchange: Option<Exchange>, server: &Arc<str>) -> Body {
    let mut chunks = Chunks { body, exchange, server: server.clone() };
    if chunks.body.is_end_stream() {
        chunks.complete();
    }
    Body::from_stream(chunks)
}

struct Chunks {
    body: Incoming,
    exchange: Option<Exchange>,
    server: Arc<str>,
}

impl Chunks {
    fn complete(&mut self) {
        if let Some(mut exchange) = self.exchange.take() {
            exchange.is_complete = true;
        }
    }
}

impl Stream for Chunks {
    type Item = Result<Bytes>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        while let Some(frame) = ready!(Pin::new(&mut self.body).poll_frame(context)) {
            let frame = frame.map_err(|error| {
                let message = format!("{} broke off in mid-response", self.server);
                Error::new(ErrorKind::Interrupted, message).with_source(error)
            })?;
            if self.body.is_end_stream() {
                self.complete();
            }
            if let Ok(chunk) = frame.into_data() {
                return Poll::Ready(Some(Ok(chunk)));
            }
        }
        self.complete();
        Poll::Ready(None)
    }
}
