//! One connection, from its handshake to its end. Every stage has a deadline.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use apimachinery_client::Body;
use bytes::Bytes;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use http::StatusCode;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::conn::auto::Builder;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep, timeout};
use tokio_rustls::TlsAcceptor;

use super::body::Outgoing;
use super::{PLAIN_TEXT, Request, respond};

pub(super) type Handler = Arc<dyn Fn(Request) -> BoxFuture<'static, http::Response<Body>> + Send + Sync>;

/// The other end of a connection. It is among the extensions of each request.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Peer {
    /// Its address.
    pub address: Option<SocketAddr>,
    /// Its certificates in DER, its own first. It has proved that it has the key of that one, and nothing else.
    pub certificates: Arc<[Bytes]>,
}

/// What differs between servers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    /// Further connections wait in the kernel's queue.
    pub(super) connections: usize,
    /// For reading a request's body, and making the head of the answer.
    pub(super) request: Duration,
    pub(super) drain: Duration,
}

impl Bounds {
    /// kube-apiserver waits at most 30 seconds for a webhook.
    pub(super) const DEFAULT: Self =
        Self { connections: 1024, request: Duration::from_secs(60), drain: Duration::from_secs(10) };
}

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// For the headers of a connection's first request.
const FIRST_REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// From the headers of one request to those of the next. Go's clients close an idle connection after 90 seconds. If
/// we were to close it first, a request that they have just sent would fail.
const IDLE_TIMEOUT: Duration = Duration::from_secs(180);
/// A peer that has vanished would keep its watches for ever.
const PING_INTERVAL: Duration = Duration::from_secs(90);

const MAX_HEADER_BYTES: u32 = 64 << 10;
const MAX_STREAMS: u32 = 1000;

pub(super) async fn run(
    socket: TcpStream,
    tls: Option<TlsAcceptor>,
    handler: Handler,
    bounds: Bounds,
    mut stop: watch::Receiver<bool>,
) {
    // Without this the connection is only slower.
    _ = socket.set_nodelay(true);
    let mut peer = Peer { address: socket.peer_addr().ok(), ..Peer::default() };
    let Some(tls) = tls else { return speak_http(socket, peer, handler, bounds, stop).await };
    let handshake = tokio::select! {
        handshake = timeout(HANDSHAKE_TIMEOUT, tls.accept(socket)) => handshake,
        _ = stop.changed() => return,
    };
    match handshake {
        Ok(Ok(stream)) => {
            let certificates = stream.get_ref().1.peer_certificates().unwrap_or_default();
            peer.certificates = certificates.iter().map(|certificate| Bytes::copy_from_slice(certificate)).collect();
            speak_http(stream, peer, handler, bounds, stop).await;
        }
        Ok(Err(error)) => tracing::debug!(peer = ?peer.address, %error, "a TLS handshake failed"),
        Err(_) => tracing::debug!(peer = ?peer.address, "a TLS handshake timed out"),
    }
}

async fn speak_http(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    peer: Peer,
    handler: Handler,
    bounds: Bounds,
    mut stop: watch::Receiver<bool>,
) {
    let request_began = Notify::new();
    // Each request holds a clone until its answer has been sent.
    let activity = Arc::new(());
    let service = service_fn(|mut request: Request| {
        request_began.notify_one();
        request.extensions_mut().insert(peer.clone());
        let activity = activity.clone();
        answer(handler.clone(), request, bounds.request)
            .map(|response| Ok::<_, Infallible>(response.map(|body| Outgoing::new(body, activity))))
    });
    let mut builder = Builder::new(TokioExecutor::new());
    builder.http1().max_buf_size(MAX_HEADER_BYTES as usize);
    builder.http2().max_header_list_size(MAX_HEADER_BYTES).max_concurrent_streams(MAX_STREAMS);
    builder.http2().timer(TokioTimer::new()).keep_alive_interval(PING_INTERVAL);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));

    let mut idle = pin!(sleep(FIRST_REQUEST_TIMEOUT));
    loop {
        tokio::select! {
            // A request that has arrived is read before any deadline counts.
            biased;
            outcome = connection.as_mut() => {
                if let Err(error) = outcome {
                    tracing::debug!(%error, "a connection broke");
                }
                return;
            }
            () = request_began.notified() => {}
            _ = stop.changed() => break,
            () = idle.as_mut() => {
                if Arc::strong_count(&activity) == 1 {
                    break;
                }
            }
        }
        idle.as_mut().reset(Instant::now() + IDLE_TIMEOUT);
    }
    connection.as_mut().graceful_shutdown();
    _ = timeout(bounds.drain, connection).await;
}

async fn answer(handler: Handler, request: Request, limit: Duration) -> http::Response<Body> {
    let handling = AssertUnwindSafe(async { handler(request).await }).catch_unwind();
    let response = match timeout(limit, handling).await {
        Ok(Ok(response)) => return response,
        Ok(Err(_)) => {
            tracing::error!("the handler of a request panicked");
            respond(StatusCode::INTERNAL_SERVER_ERROR, PLAIN_TEXT, "the handler panicked\n")
        }
        Err(_) => respond(StatusCode::GATEWAY_TIMEOUT, PLAIN_TEXT, "the request took too long\n"),
    };
    response.map(Body::from)
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex};

    use super::*;

    const DRAIN_TIMEOUT: Duration = Bounds::DEFAULT.drain;

    /// What a client that sends `input` and then only listens gets, and how long it is until it is cut off.
    async fn exchange(input: &str, is_stopping: bool) -> (String, Duration) {
        let handler: Handler = Arc::new(|request| {
            Box::pin(async move {
                match request.uri().path() {
                    "/hang" => std::future::pending().await,
                    "/slow" => sleep(Duration::from_secs(3)).await,
                    "/stream" => {
                        let late = sleep(IDLE_TIMEOUT * 5).map(|()| Ok(Bytes::from("late")));
                        return http::Response::new(Body::from_stream(late.into_stream()));
                    }
                    _ => {}
                }
                respond(StatusCode::OK, PLAIN_TEXT, "done").map(Body::from)
            })
        });
        let (mut client, server) = duplex(1 << 20);
        let (stopping, stop) = watch::channel(false);
        client.write_all(input.as_bytes()).await.unwrap();
        if is_stopping {
            stopping.send_replace(true);
        }
        let start = Instant::now();
        speak_http(server, Peer::default(), handler, Bounds::DEFAULT, stop).await;
        let mut output = Vec::new();
        client.read_to_end(&mut output).await.unwrap();
        (String::from_utf8_lossy(&output).into_owned(), start.elapsed())
    }

    #[tokio::test(start_paused = true)]
    async fn a_client_that_stalls_is_cut_off() {
        for input in ["", "PRI * HT", "GET / HTTP/1.1\r\nHost: a", "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"] {
            let (_, elapsed) = exchange(input, false).await;
            assert!((FIRST_REQUEST_TIMEOUT..=FIRST_REQUEST_TIMEOUT + DRAIN_TIMEOUT).contains(&elapsed), "{input:?}");
        }
        let (output, elapsed) = exchange("GET / HTTP/1.1\r\n\r\n", false).await;
        assert!(output.ends_with("done"));
        assert_eq!(elapsed, IDLE_TIMEOUT);
    }

    #[tokio::test(start_paused = true)]
    async fn a_request_is_bounded_in_time_and_in_its_headers() {
        assert!(exchange("GET /hang HTTP/1.1\r\n\r\n", false).await.0.starts_with("HTTP/1.1 504"));
        let large = format!("GET / HTTP/1.1\r\nLarge: {}\r\n\r\n", "x".repeat(200_000));
        assert!(exchange(&large, false).await.0.starts_with("HTTP/1.1 431"));
    }

    #[tokio::test(start_paused = true)]
    async fn a_connection_is_not_idle_while_an_answer_streams() {
        assert!(exchange("GET /stream HTTP/1.1\r\n\r\n", false).await.0.contains("late"));
    }

    #[tokio::test(start_paused = true)]
    async fn a_drain_waits_for_a_request_but_not_forever() {
        let (output, elapsed) = exchange("GET /slow HTTP/1.1\r\n\r\n", true).await;
        assert!(output.ends_with("done"));
        assert_eq!(elapsed, Duration::from_secs(3));
        assert_eq!(exchange("GET /hang HTTP/1.1\r\n\r\n", true).await, (String::new(), DRAIN_TIMEOUT));
    }
}
