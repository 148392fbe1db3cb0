//! [`Http2`]: a connection that carries many requests at once.
//!
//! This uses the `h2` crate itself. hyper's client would put two more tasks between a request and its connection.

mod driver;
mod errands;
mod health;

use std::collections::VecDeque;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};

use bytes::Bytes;
use futures_core::Stream;
use futures_util::future::select;
use h2::client::{ResponseFuture, SendRequest};
use h2::{Reason, RecvStream};
use http::header::{CONNECTION, CONTENT_LENGTH, TRANSFER_ENCODING};
use http::{Method, Request, Response};

use super::dial::Dialed;
use super::usage::{Slot, Usage};
use super::{Attempt, Timeouts};
use crate::transport::ReadWhole;
use crate::{Body, Error, ErrorKind, Result};
use driver::Driver;
use health::{Health, Monitored};

/// How much of a response the server may send before any of it is read.
const STREAM_WINDOW: u32 = 4 << 20;
/// The most requests on one connection, even if the server allows more.
const MAX_STREAMS: usize = 250;
/// More than all streams can use together, so that unread responses never hold up another.
const CONNECTION_WINDOW: u32 = 2 * STREAM_WINDOW * MAX_STREAMS as u32;
const MAX_FRAME_BYTES: u32 = 64 << 10;
/// How much of a body that is read as a whole is gathered before its request is woken.
const MAX_GATHERED_BYTES: usize = 64 << 10;
/// A response may have many warnings.
const MAX_HEADER_BYTES: u32 = 1 << 20;

/// Its task ends when this and all its responses are dropped.
pub(super) struct Http2 {
    sender: SendRequest<Bytes>,
    driver: Arc<Driver>,
    usage: Arc<Usage>,
    health: Arc<Health>,
}

impl Http2 {
    pub(super) async fn start(dialed: Dialed, timeouts: Timeouts) -> Result<Self> {
        let Dialed { stream, server, .. } = dialed;
        let health = Health::new(server.clone());
        let failed = |error: h2::Error| match health.take_tls_error() {
            Some(explained) => explained,
            None => Error::new(ErrorKind::Connect, format!("{server} did not start HTTP/2")).with_source(error),
        };
        let (sender, mut connection) = h2::client::Builder::new()
            .initial_window_size(STREAM_WINDOW)
            .initial_connection_window_size(CONNECTION_WINDOW)
            .max_frame_size(MAX_FRAME_BYTES)
            .max_header_list_size(MAX_HEADER_BYTES)
            .max_concurrent_reset_streams(MAX_STREAMS)
            .enable_push(false)
            .initial_max_send_streams(0)
            .handshake(Monitored::new(stream, health.clone()))
            .await
            .map_err(failed)?;

        // No request is sent before the server's settings have come. They hold its limit on streams, and in
        // TLS 1.3 they are the first sign that it has accepted our certificate.
        poll_fn(|context| match Pin::new(&mut connection).poll(context) {
            Poll::Ready(Err(error)) => Poll::Ready(Err(failed(error))),
            Poll::Ready(Ok(())) => {
                Poll::Ready(Err(Error::new(ErrorKind::Connect, format!("{server} closed a new connection at once"))))
            }
            Poll::Pending if connection.max_concurrent_send_streams() > 0 => Poll::Ready(Ok(())),
            Poll::Pending => Poll::Pending,
        })
        .await?;

        let usage = Usage::new();
        let pings = connection.ping_pong();
        let (driver, running) = Driver::new(connection);
        let link = Self { sender, driver, usage: usage.clone(), health: health.clone() };
        tokio::spawn(async move {
            let dead = pin!(health.until_dead(pings, timeouts));
            let idle = pin!(usage.retire_when_idle(timeouts.idle));
            select(pin!(running.until_closed()), select(dead, idle)).await;
            usage.retire();
        });
        Ok(link)
    }

    pub(super) fn reserve(&self) -> Option<Slot> {
        if self.health.is_in_doubt() || self.is_closing() {
            return None;
        }
        self.usage.reserve(self.sender.current_max_send_streams().min(MAX_STREAMS), None)
    }

    pub(super) fn is_retired(&self) -> bool {
        self.usage.is_retired() || self.is_closing() || self.sender.current_max_send_streams() == 0
    }

    /// Whether the server has sent a GOAWAY, the connection has broken, or its stream IDs are used up.
    fn is_closing(&self) -> bool {
        matches!(self.sender.clone().poll_ready(&mut Context::from_waker(Waker::noop())), Poll::Ready(Err(_)))
    }

    pub(super) async fn send(&self, request: Request<Bytes>, slot: Slot) -> Attempt {
        let (mut head, body) = request.into_parts();
        // HTTP/2 forbids these.
        head.headers.remove(CONNECTION);
        head.headers.remove(TRANSFER_ENCODING);
        if !body.is_empty() || matches!(head.method, Method::POST | Method::PUT | Method::PATCH) {
            head.headers.insert(CONTENT_LENGTH, body.len().into());
        }

        let gathered_bytes = if head.extensions.get::<ReadWhole>().is_some() { MAX_GATHERED_BYTES } else { 0 };
        let server = self.health.server();
        let response = match self.driver.drive_after(|| self.enqueue(Request::from_parts(head, ()), body)) {
            Ok(response) => response,
            Err(error) if self.is_closing() => {
                let message = format!("the connection to {server} closed before the request was sent");
                return Attempt::TryAnother(Error::new(ErrorKind::Connect, message).with_source(error));
            }
            Err(error) => {
                let message = "the request cannot be sent over HTTP/2";
                return Attempt::Failed(Error::new(ErrorKind::Request, message).with_source(error));
            }
        };

        let gathering = self.driver.errands.run(Box::pin(gather(response, gathered_bytes)));
        match self.health.wait_for(gathering).await {
            Ok((response, gathered)) => Attempt::Answered(response.map(|stream| {
                let (driver, health) = (self.driver.clone(), self.health.clone());
                Body::from_stream(Chunks { gathered, stream: Some(stream), driver, health, _slot: slot })
            })),
            Err(error) if is_unread(&error) => {
                slot.retire_connection();
                let message = format!("{server} turned the request away unread");
                Attempt::TryAnother(Error::new(ErrorKind::Connect, message).with_source(error))
            }
            Err(error) => Attempt::Failed(self.health.interrupted("before it answered", error)),
        }
    }

    fn enqueue(&self, head: Request<()>, body: Bytes) -> Result<ResponseFuture, h2::Error> {
        let (response, mut upload) = self.sender.clone().send_request(head, body.is_empty())?;
        if !body.is_empty() {
            // This fails only if the stream has ended already, and then the response says why.
            let _ = upload.send_data(body, true);
        }
        Ok(response)
    }
}

/// The first chunks of a body. An error is the last.
type Gathered = VecDeque<Result<Bytes, h2::Error>>;

/// The response, once its body has ended or has reached `max_bytes`.
async fn gather(response: ResponseFuture, max_bytes: usize) -> Result<(Response<RecvStream>, Gathered), h2::Error> {
    let mut response = response.await?;
    let mut gathered = Gathered::new();
    let mut bytes = 0;
    // The body of a failure has a shorter time limit, which the caller keeps.
    while response.status().is_success() && bytes < max_bytes {
        match response.body_mut().data().await {
            Some(Ok(chunk)) if chunk.is_empty() => {}
            Some(Ok(chunk)) => {
                bytes += chunk.len();
                gathered.push_back(Ok(chunk));
            }
            Some(Err(error)) => {
                gathered.push_back(Err(error));
                break;
            }
            None => break,
        }
    }
    Ok((response, gathered))
}

/// Whether the server promises that it has not acted on the request (RFC 9113, section 8.7). `h2` fails a stream
/// with the server's GOAWAY only if the stream comes after the last one that the server has taken.
fn is_unread(error: &h2::Error) -> bool {
    error.is_remote() && (error.is_go_away() || error.reason() == Some(Reason::REFUSED_STREAM))
}

struct Chunks {
    gathered: Gathered,
    /// `None` after its end.
    stream: Option<RecvStream>,
    driver: Arc<Driver>,
    health: Arc<Health>,
    /// Dropped after the stream, so that the server's limit is never passed.
    _slot: Slot,
}

impl Stream for Chunks {
    type Item = Result<Bytes>;

    fn poll_next(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let Self { gathered, stream, driver, health, .. } = self.get_mut();
        while let Some(open) = stream {
            let next = match gathered.pop_front() {
                Some(chunk) => Some(chunk),
                None => ready!(open.poll_data(context)),
            };
            match next {
                Some(Ok(chunk)) if chunk.is_empty() => {}
                Some(Ok(chunk)) => {
                    // This fails only for more bytes than were received.
                    let _ = open.flow_control().release_capacity(chunk.len());
                    return Poll::Ready(Some(Ok(chunk)));
                }
                Some(Err(error)) => return Poll::Ready(Some(Err(health.interrupted("in mid-response", error)))),
                None => driver.drive_after(|| *stream = None),
            }
        }
        Poll::Ready(None)
    }
}
