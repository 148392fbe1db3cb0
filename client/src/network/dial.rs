//! [`Dialer`]: opens a stream of bytes to the server, through a proxy and TLS where they apply.

use std::sync::Arc;
use std::time::Duration;

use http::HeaderMap;
use hyper_util::client::legacy::connect::HttpConnector;
use tokio::io::BufReader;
use tokio::net::TcpStream;
use tower_service::Service;

use super::Timeouts;
use super::batching::Batching;
use super::endpoint::Endpoint;
use super::proxy::Proxy;
use super::tls::TlsClient;
use crate::config::Config;
use crate::credentials::Credential;
use crate::{Connection, Error, ErrorKind, Result};

/// rustls asks for 4 KiB at a time, which would be a system call each.
const READ_BUFFER_BYTES: usize = 64 << 10;
const KEEPALIVE_AFTER: Duration = Duration::from_secs(30);
const KEEPALIVE_INTERVAL: Duration = Duration::from_secs(10);
const KEEPALIVE_PROBES: u32 = 3;

pub(super) struct Dialer {
    server: Endpoint,
    tls: Option<TlsClient>,
    proxy: Option<Proxy>,
    proxy_tls: Option<TlsClient>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Requests,
    /// One request that leaves HTTP/1.1 for another protocol.
    Upgrade,
}

pub(super) struct Dialed {
    pub(super) stream: Box<dyn Connection>,
    pub(super) is_http2: bool,
    /// The server's URL, for errors.
    pub(super) server: Arc<str>,
    /// If the stream ends at a proxy that forwards each request, the headers that the proxy needs.
    pub(super) proxy_headers: Option<HeaderMap>,
}

impl Dialer {
    pub(super) fn new(config: &Config, server: Endpoint) -> Result<Self> {
        let tls = server.is_tls().then(|| TlsClient::for_server(config, &server)).transpose()?;
        let proxy = Proxy::choose(config.proxy_url.as_ref(), &server, |name| std::env::var(name).ok())?;
        let proxy_tls = match &proxy {
            Some(proxy) if proxy.endpoint().is_tls() => Some(TlsClient::for_proxy(config, proxy.endpoint())?),
            _ => None,
        };
        Ok(Self { server, tls, proxy, proxy_tls })
    }

    pub(super) fn server(&self) -> &Endpoint {
        &self.server
    }

    pub(super) fn uses_tls(&self) -> bool {
        self.tls.is_some()
    }

    /// The server and any proxy, for errors.
    pub(super) fn route(&self) -> String {
        match &self.proxy {
            Some(proxy) => format!("{} through {proxy}", self.server),
            None => self.server.to_string(),
        }
    }

    pub(super) async fn dial(&self, credential: &Credential, purpose: Purpose, timeouts: Timeouts) -> Result<Dialed> {
        let first_hop = self.proxy.as_ref().map_or(&self.server, Proxy::endpoint);
        let socket = self.connect(first_hop, timeouts).await?;
        let mut stream: Box<dyn Connection> = match purpose {
            Purpose::Requests => Box::new(Batching::new(socket)),
            // A terminal or a forwarded port must not be delayed, and may be read and written by two tasks.
            Purpose::Upgrade => Box::new(socket),
        };
        if let Some(tls) = &self.proxy_tls {
            stream = Box::new(tls.handshake(stream, None, &[b"http/1.1"]).await?);
        }

        let mut proxy_headers = None;
        if let Some(proxy) = &self.proxy {
            // Many proxies allow tunnels only to the ports of TLS, so plain requests are left to them to forward.
            if !self.uses_tls() && purpose == Purpose::Requests {
                proxy_headers = proxy.forwarding_headers();
            }
            if proxy_headers.is_none() {
                stream = proxy.tunnel(stream, self.server.root()?).await.map_err(|error| self.unreachable(error))?;
            }
        }

        let mut is_http2 = false;
        if let Some(tls) = &self.tls {
            let protocols: &[&[u8]] = match purpose {
                Purpose::Requests => &[b"h2", b"http/1.1"],
                Purpose::Upgrade => &[b"http/1.1"],
            };
            let buffered = Box::new(BufReader::with_capacity(READ_BUFFER_BYTES, stream));
            let secured = tls.handshake(buffered, credential.certificate.clone(), protocols).await?;
            is_http2 = secured.get_ref().1.alpn_protocol() == Some(b"h2");
            stream = Box::new(secured);
        }
        tracing::debug!(server = %self.server, is_http2, "connected");
        Ok(Dialed { stream, is_http2, server: self.server.to_string().into(), proxy_headers })
    }

    async fn connect(&self, endpoint: &Endpoint, timeouts: Timeouts) -> Result<TcpStream> {
        let mut connector = HttpConnector::new();
        connector.enforce_http(false);
        connector.set_nodelay(true);
        // This is divided among the addresses of a name, so that a dead one leaves time for the next.
        connector.set_connect_timeout(Some(timeouts.connect));
        // HTTP/1.1 has no pings, so there the kernel has to find a dead peer.
        connector.set_keepalive(Some(KEEPALIVE_AFTER));
        connector.set_keepalive_interval(Some(KEEPALIVE_INTERVAL));
        connector.set_keepalive_retries(Some(KEEPALIVE_PROBES));
        match connector.call(endpoint.root()?).await {
            Ok(stream) => Ok(stream.into_inner()),
            Err(error) => Err(self.unreachable(error.into())),
        }
    }

    fn unreachable(&self, error: Box<dyn std::error::Error + Send + Sync>) -> Error {
        Error::new(ErrorKind::Connect, format!("no connection to {}", self.route())).with_source(error)
    }
}
