//! [`Connection`]: gRPC with one member, over HTTP/2.

use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use futures_core::Stream;
use http::uri::{Authority, PathAndQuery, Scheme};
use http::{HeaderName, HeaderValue, Uri};
use hyper::body::Incoming;
use hyper::client::conn::http2::{Builder, SendRequest};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use prost::Message;
use rustls::ClientConfig;
use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tonic::body::Body;
use tonic::client::Grpc;
use tonic::{Code, Status, Streaming};
use tonic_prost::ProstCodec;

use super::messages::{Empty, StatusResponse, WatchRequest, WatchResponse};
use crate::BoxFuture;

/// etcd drops a client that pings more often than every 5 seconds, or while it has no call open.
const PING_AFTER: Duration = Duration::from_secs(10);
const PING_TIMEOUT: Duration = Duration::from_secs(10);
const STREAM_WINDOW: u32 = 2 << 20;
/// Far more than a stream's, so that watches that are not being read hold up no other call.
const CONNECTION_WINDOW: u32 = 1 << 30;
/// The most that etcd sends. A page may have many large values.
const MAX_RESPONSE_BYTES: usize = i32::MAX as usize;
/// Makes a member that has no leader refuse calls and end watches, where it would otherwise fall silent.
const REQUIRE_LEADER: HeaderName = HeaderName::from_static("hasleader");

type AnyError = Box<dyn std::error::Error + Send + Sync>;

/// The address of a member.
pub(super) struct Member {
    pub(super) uses_tls: bool,
    pub(super) authority: Authority,
    name: ServerName<'static>,
    port: u16,
}

impl Member {
    pub(super) fn parse(url: &str, tls_by_default: bool) -> Option<Self> {
        let url: Uri = url.trim().parse().ok()?;
        let uses_tls = match url.scheme_str() {
            Some("https") => true,
            Some("http") => false,
            Some(_) => return None,
            None => tls_by_default,
        };
        let authority = url.authority()?.clone();
        if authority.as_str().contains('@') || !matches!(url.path(), "" | "/") || url.query().is_some() {
            return None;
        }
        let name = ServerName::try_from(authority.host().trim_matches(['[', ']']).to_owned()).ok()?;
        Some(Self { uses_tls, port: authority.port_u16()?, authority, name })
    }
}

/// Its tasks end when it and its calls are dropped.
pub(super) struct Connection {
    channel: Channel,
    /// Whether the member holds a requested progress report back until it has sent the changes before it.
    pub(super) orders_progress: bool,
}

impl Connection {
    /// Succeeds only once the member has answered a call, so that no write is sent to one that is stuck, has no
    /// leader or rejects our certificate.
    pub(super) async fn open(member: &Member, tls: Option<Arc<ClientConfig>>) -> Result<Self, AnyError> {
        let socket = TcpStream::connect((&*member.name.to_str(), member.port)).await?;
        socket.set_nodelay(true)?;
        let (scheme, sender) = match tls {
            Some(tls) => {
                let stream = TlsConnector::from(tls).connect(member.name.clone(), socket).await?;
                (Scheme::HTTPS, handshake(stream).await?)
            }
            None => (Scheme::HTTP, handshake(socket).await?),
        };
        let channel = Channel { sender, scheme, authority: member.authority.clone() };
        let mut connection = Self { channel, orders_progress: false };
        match connection.call::<_, StatusResponse>("/etcdserverpb.Maintenance/Status", Empty {}).await {
            Ok(status) => connection.orders_progress = orders_progress(&status.version),
            Err(status) if is_member_failure(&status) => return Err(status.into()),
            // etcd's own access control may keep the version from us.
            Err(_) => {}
        }
        Ok(connection)
    }

    pub(super) fn is_closed(&self) -> bool {
        self.channel.sender.is_closed()
    }

    fn grpc(&self) -> Grpc<Channel> {
        Grpc::new(self.channel.clone()).max_decoding_message_size(MAX_RESPONSE_BYTES)
    }

    pub(super) async fn call<Q, A>(&self, path: &'static str, request: Q) -> Result<A, Status>
    where
        Q: Message + 'static,
        A: Message + Default + 'static,
    {
        let path = PathAndQuery::from_static(path);
        Ok(self.grpc().unary(tonic::Request::new(request), path, ProstCodec::default()).await?.into_inner())
    }

    pub(super) async fn watch(
        &self,
        requests: impl Stream<Item = WatchRequest> + Send + 'static,
    ) -> Result<Streaming<WatchResponse>, Status> {
        let path = PathAndQuery::from_static("/etcdserverpb.Watch/Watch");
        Ok(self.grpc().streaming(tonic::Request::new(requests), path, ProstCodec::default()).await?.into_inner())
    }
}

/// Whether another member might do better. These are also the codes that tonic gives to a broken connection.
pub(super) fn is_member_failure(status: &Status) -> bool {
    matches!(
        status.code(),
        Code::Unavailable | Code::Unknown | Code::Internal | Code::Cancelled | Code::DeadlineExceeded
    )
}

/// Before 3.4.31 and 3.5.13, a requested progress report can overtake changes.
fn orders_progress(version: &str) -> bool {
    let numbers: Vec<u32> = version.split(['.', '-', '+']).take(3).map_while(|part| part.parse().ok()).collect();
    match numbers[..] {
        [3, 4, patch] => patch >= 31,
        [3, 5, patch] => patch >= 13,
        [major, minor, _] => (major, minor) >= (3, 6),
        _ => false,
    }
}

async fn handshake(stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static) -> hyper::Result<SendRequest<Body>> {
    let mut builder = Builder::new(TokioExecutor::new());
    builder
        .timer(TokioTimer::new())
        .keep_alive_interval(PING_AFTER)
        .keep_alive_timeout(PING_TIMEOUT)
        .initial_stream_window_size(STREAM_WINDOW)
        .initial_connection_window_size(CONNECTION_WINDOW);
    let (sender, driver) = builder.handshake(TokioIo::new(stream)).await?;
    tokio::spawn(driver);
    Ok(sender)
}

/// What tonic sends its requests through.
#[derive(Clone)]
struct Channel {
    sender: SendRequest<Body>,
    scheme: Scheme,
    authority: Authority,
}

impl tower_service::Service<http::Request<Body>> for Channel {
    type Response = http::Response<Incoming>;
    type Error = hyper::Error;
    type Future = BoxFuture<'static, hyper::Result<Self::Response>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<hyper::Result<()>> {
        self.sender.poll_ready(context)
    }

    fn call(&mut self, mut request: http::Request<Body>) -> Self::Future {
        let mut parts = std::mem::take(request.uri_mut()).into_parts();
        parts.scheme = Some(self.scheme.clone());
        parts.authority = Some(self.authority.clone());
        *request.uri_mut() = Uri::from_parts(parts).expect("a call has a path");
        request.headers_mut().insert(REQUIRE_LEADER, HeaderValue::from_static("true"));
        Box::pin(self.sender.send_request(request))
    }
}
