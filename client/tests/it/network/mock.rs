//! Servers on loopback, and short ways to call them.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use apimachinery_client::{Body, Bytes, Config, Connection, Error, ErrorKind, HttpTransport, Result, Transport};
use futures_util::{StreamExt, stream};
use http::{Request, Response};
use http_body_util::{BodyExt, StreamBody};
use hyper::body::{Frame, Incoming};
use hyper::server::conn::{http1, http2};
use hyper_util::rt::{TokioExecutor, TokioIo};
use rustls::ServerConfig;
use rustls::pki_types::CertificateDer;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;

use super::pki::{Identity, data, params};

/// Longer than anything takes on a loaded machine.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A request as the server saw it.
#[derive(Clone)]
pub struct Seen {
    /// Connections are counted from 0.
    pub connection: usize,
    pub certificate: Option<CertificateDer<'static>>,
    pub request: Request<Bytes>,
}

impl Seen {
    pub fn path(&self) -> &str {
        self.request.uri().path_and_query().unwrap().as_str()
    }

    /// The values of a header, joined by `|`.
    pub fn header(&self, name: &str) -> String {
        let values = self.request.headers().get_all(name).iter();
        values.map(|value| String::from_utf8_lossy(value.as_bytes())).collect::<Vec<_>>().join("|")
    }
}

/// A server that allows 100 streams on a connection, as kube-apiserver does.
pub struct Mock {
    pub config: Config,
    pub address: SocketAddr,
    record: Arc<Record>,
}

#[derive(Default)]
struct Record {
    seen: Mutex<Vec<Seen>>,
    opened: AtomicUsize,
    closed: AtomicUsize,
}

pub trait Handler: Fn(&Seen) -> Response<Body> + Send + Sync + 'static {}

impl<F: Fn(&Seen) -> Response<Body> + Send + Sync + 'static> Handler for F {}

impl Mock {
    pub async fn plain(handler: impl Handler) -> Self {
        Self::start(None, handler).await
    }

    /// A server that prefers `protocol`, and that its `config` trusts.
    pub async fn tls(protocol: &str, handler: impl Handler) -> Self {
        let identity = Identity::self_signed(params("127.0.0.1"));
        let mut mock = Self::start(Some(identity.server(protocol)), handler).await;
        mock.config.tls.certificate_authority = data(&identity.certificate);
        mock
    }

    pub async fn start(tls: Option<ServerConfig>, handler: impl Handler) -> Self {
        let scheme = if tls.is_some() { "https" } else { "http" };
        let acceptor = tls.map(|config| TlsAcceptor::from(Arc::new(config)));
        let handler: Arc<dyn Handler> = Arc::new(handler);
        let record = Arc::new(Record::default());
        let shared = record.clone();
        let address = listen(move |stream, connection| {
            let (acceptor, handler, record) = (acceptor.clone(), handler.clone(), shared.clone());
            async move {
                record.opened.fetch_add(1, Ordering::SeqCst);
                serve(stream, connection, acceptor, handler, record.clone()).await;
                record.closed.fetch_add(1, Ordering::SeqCst);
            }
        })
        .await;
        Self { config: config(&format!("{scheme}://{address}")), address, record }
    }

    pub fn transport(&self) -> HttpTransport {
        transport(&self.config)
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.record.seen.lock().unwrap().clone()
    }

    pub fn headers(&self, name: &str) -> Vec<String> {
        self.seen().iter().map(|seen| seen.header(name)).collect()
    }

    pub fn opened(&self) -> usize {
        self.record.opened.load(Ordering::SeqCst)
    }

    pub fn closed(&self) -> usize {
        self.record.closed.load(Ordering::SeqCst)
    }
}

async fn serve(
    stream: TcpStream,
    connection: usize,
    acceptor: Option<TlsAcceptor>,
    handler: Arc<dyn Handler>,
    record: Arc<Record>,
) {
    let mut certificate = None;
    let mut is_http2 = false;
    let stream: Box<dyn Connection> = match acceptor {
        None => Box::new(stream),
        Some(acceptor) => match acceptor.accept(stream).into_fallible().await {
            Ok(stream) => {
                certificate = stream.get_ref().1.peer_certificates().map(|chain| chain[0].clone());
                is_http2 = stream.get_ref().1.alpn_protocol() == Some(b"h2");
                Box::new(stream)
            }
            // Closing with unread data would reset the connection, and the alert could be lost.
            Err((_, stream)) => return drain(stream).await,
        },
    };
    let service = hyper::service::service_fn(move |mut request: Request<Incoming>| {
        let (certificate, handler, record) = (certificate.clone(), handler.clone(), record.clone());
        async move {
            // After an upgrade, the server echoes.
            let upgrade = hyper::upgrade::on(&mut request);
            tokio::spawn(async move {
                let Ok(upgraded) = upgrade.await else { return };
                let (mut reader, mut writer) = tokio::io::split(TokioIo::new(upgraded));
                let _ = tokio::io::copy(&mut reader, &mut writer).await;
            });
            let (head, body) = request.into_parts();
            let request = Request::from_parts(head, body.collect().await.unwrap().to_bytes());
            let seen = Seen { connection, certificate, request };
            record.seen.lock().unwrap().push(seen.clone());
            Ok::<_, Infallible>(handler(&seen).map(|body| StreamBody::new(body.map(|chunk| chunk.map(Frame::data)))))
        }
    });
    let stream = TokioIo::new(stream);
    let _ = if is_http2 {
        http2::Builder::new(TokioExecutor::new()).max_concurrent_streams(100).serve_connection(stream, service).await
    } else {
        http1::Builder::new().serve_connection(stream, service).with_upgrades().await
    };
}

/// Hands each connection and its number to `serve`, until the test ends.
pub async fn listen<F>(serve: impl Fn(TcpStream, usize) -> F + Send + 'static) -> SocketAddr
where
    F: Future<Output = ()> + Send + 'static,
{
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        for number in 0.. {
            let (stream, _) = listener.accept().await.unwrap();
            stream.set_nodelay(true).unwrap();
            tokio::spawn(serve(stream, number));
        }
    });
    address
}

/// Reads until the other side closes.
pub async fn drain(mut stream: impl AsyncRead + Unpin) {
    let _ = tokio::io::copy(&mut stream, &mut tokio::io::sink()).await;
}

/// The head of an HTTP/1.1 request, or `None` if the connection closes first.
pub async fn read_head(stream: &mut (impl AsyncRead + Unpin)) -> Option<String> {
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        head.push(stream.read_u8().await.ok()?);
    }
    Some(String::from_utf8(head).unwrap())
}

pub fn ok(_: &Seen) -> Response<Body> {
    Response::new("ok".into())
}

pub fn code(code: u16) -> Response<Body> {
    Response::builder().status(code).body(Body::default()).unwrap()
}

/// Answers `/watch` with one event and no end, and anything else with `ok`.
pub fn watch_or_ok(seen: &Seen) -> Response<Body> {
    if seen.path() != "/watch" {
        return ok(seen);
    }
    Response::new(Body::from_stream(stream::iter([Ok(Bytes::from("event"))]).chain(stream::pending())))
}

pub fn config(url: &str) -> Config {
    Config::new(url.parse().unwrap())
}

pub fn transport(config: &Config) -> HttpTransport {
    HttpTransport::new(config.clone()).unwrap().connect_timeout(PATIENCE)
}

pub fn request(method: &str, path: &str) -> Request<Bytes> {
    Request::builder().method(method).uri(path).body(Bytes::new()).unwrap()
}

pub async fn send(transport: &HttpTransport, request: Request<Bytes>) -> Result<Response<Body>> {
    tokio::time::timeout(PATIENCE, transport.send(request)).await.expect("the request hangs")
}

pub async fn read(mut body: Body) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while let Some(chunk) = tokio::time::timeout(PATIENCE, body.next()).await.expect("the body hangs") {
        bytes.extend(chunk?);
    }
    Ok(bytes)
}

/// The body of the answer, or its code if that is not 200.
pub async fn call(transport: &HttpTransport, method: &str, path: &str) -> Result<String> {
    let (head, body) = send(transport, request(method, path)).await?.into_parts();
    let body = String::from_utf8(read(body).await?).unwrap();
    Ok(if head.status == 200 { body } else { head.status.as_str().to_owned() })
}

pub async fn get(transport: &HttpTransport) -> Result<String> {
    call(transport, "GET", "/").await
}

/// A running watch, whose first event has been read.
pub async fn watch(transport: &HttpTransport) -> Body {
    let mut body = send(transport, request("GET", "/watch")).await.unwrap().into_body();
    assert_eq!(body.next().await.unwrap().unwrap(), "event");
    body
}

pub async fn eventually(condition: impl Fn() -> bool) {
    let waiting = async {
        while !condition() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(PATIENCE, waiting).await.expect("the condition never held");
}

/// Moves tokio's clock on, and leaves it running for the sockets.
pub async fn skip(seconds: u64) {
    tokio::time::pause();
    tokio::time::advance(Duration::from_secs(seconds)).await;
    tokio::time::resume();
}

/// Checks an error, and that it shows nothing that the test has marked with `s3cret`.
#[track_caller]
pub fn assert_error<T: std::fmt::Debug>(result: Result<T>, kind: ErrorKind, text: &str) -> Error {
    let error = result.expect_err(text);
    assert!(error.kind() == kind && error.to_string().contains(text), "expected {kind:?} with {text:?}, got {error:?}");
    assert!(!format!("{error:?}").contains("s3cret"), "{error:?}");
    error
}
