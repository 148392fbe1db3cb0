//! One connection, from its handshake to its end. Every stage has a deadline.

use std::convert::Infallible;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use http::StatusCode;
use http_body_util::Full;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo};
use hyper_util::server::conn::auto::Builder;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;

use super::{PLAIN_TEXT, Request, Response, respond};

pub(super) type Handler = Arc<dyn Fn(Request) -> BoxFuture<'static, Response> + Send + Sync>;

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// For the headers of a connection's first request.
const FIRST_REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// For reading a body and answering it. kube-apiserver waits at most 30 seconds for a webhook.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(60);
/// From the headers of one request to those of the next. Go's clients close an idle connection after 90 seconds. If
/// we were to close it first, a request that they have just sent would fail.
const IDLE_TIMEOUT: Duration = Duration::from_secs(180);
const DRAIN_TIMEOUT: Duration = Duration::from_secs(10);

const MAX_HEADER_BYTES: u32 = 64 << 10;
const MAX_STREAMS: u32 = 250;

pub(super) async fn run(
    socket: TcpStream,
    tls: Option<TlsAcceptor>,
    handler: Handler,
    mut stop: watch::Receiver<bool>,
) {
    // Without this the connection is only slower.
    _ = socket.set_nodelay(true);
    let Some(tls) = tls else { return speak_http(socket, handler, stop).await };
    let peer = socket.peer_addr().ok();
    let handshake = tokio::select! {
        handshake = timeout(HANDSHAKE_TIMEOUT, tls.accept(socket)) => handshake,
        _ = stop.changed() => return,
    };
    match handshake {
        Ok(Ok(stream)) => speak_http(stream, handler, stop).await,
        Ok(Err(error)) => tracing::debug!(?peer, %error, "a TLS handshake failed"),
        Err(_) => tracing::debug!(?peer, "a TLS handshake timed out"),
    }
}

async fn speak_http(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    handler: Handler,
    mut stop: watch::Receiver<bool>,
) {
    let request_began = Notify::new();
    let service = service_fn(|request| {
        request_began.notify_one();
        answer(handler.clone(), request).map(|response| Ok::<_, Infallible>(response.map(Full::new)))
    });
    let mut builder = Builder::new(TokioExecutor::new());
    builder.http1().max_buf_size(MAX_HEADER_BYTES as usize);
    builder.http2().max_header_list_size(MAX_HEADER_BYTES).max_concurrent_streams(MAX_STREAMS);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));

    let mut patience = FIRST_REQUEST_TIMEOUT;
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
            () = request_began.notified() => patience = IDLE_TIMEOUT,
            _ = stop.changed() => break,
            () = sleep(patience) => break,
        }
    }
    connection.as_mut().graceful_shutdown();
    _ = timeout(DRAIN_TIMEOUT, connection).await;
}

async fn answer(handler: Handler, request: Request) -> Response {
    let handling = AssertUnwindSafe(async { handler(request).await }).catch_unwind();
    match timeout(REQUEST_TIMEOUT, handling).await {
        Ok(Ok(response)) => response,
        Ok(Err(_)) => {
            tracing::error!("the handler of a request panicked");
            respond(StatusCode::INTERNAL_SERVER_ERROR, PLAIN_TEXT, "the handler panicked\n")
        }
        Err(_) => respond(StatusCode::GATEWAY_TIMEOUT, PLAIN_TEXT, "the request took too long\n"),
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex};
    use tokio::time::Instant;

    use super::*;

    /// What a client that sends `input` and then only listens gets, and how long it is until it is cut off.
    async fn exchange(input: &str, is_stopping: bool) -> (String, Duration) {
        let handler: Handler = Arc::new(|request| {
            Box::pin(async move {
                match request.uri().path() {
                    "/hang" => std::future::pending().await,
                    "/slow" => sleep(Duration::from_secs(3)).await,
                    _ => {}
                }
                respond(StatusCode::OK, PLAIN_TEXT, "done")
            })
        });
        let (mut client, server) = duplex(1 << 20);
        let (stopping, stop) = watch::channel(false);
        client.write_all(input.as_bytes()).await.unwrap();
        if is_stopping {
            stopping.send_replace(true);
        }
        let start = Instant::now();
        speak_http(server, handler, stop).await;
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
    async fn a_drain_waits_for_a_request_but_not_forever() {
        let (output, elapsed) = exchange("GET /slow HTTP/1.1\r\n\r\n", true).await;
        assert!(output.ends_with("done"));
        assert_eq!(elapsed, Duration::from_secs(3));
        assert_eq!(exchange("GET /hang HTTP/1.1\r\n\r\n", true).await, (String::new(), DRAIN_TIMEOUT));
    }
}
