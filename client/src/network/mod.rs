//! [`HttpTransport`]: the transport that talks to a real server.
//!
//! This file adds credentials to a request and follows redirects. The `pool` finds it a connection, which `dial`
//! opens through `proxy` and `tls`, and which speaks `http1` or `http2`.

mod advice;
mod batching;
mod dial;
mod endpoint;
mod gzip;
mod http1;
mod http2;
mod pool;
mod proxy;
mod redirect;
mod tls;
mod usage;
mod verifier;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http::header::{ACCEPT_ENCODING, AUTHORIZATION, RANGE, UPGRADE};
use http::request::Parts;
use http::uri::PathAndQuery;
use http::{HeaderMap, HeaderValue, Request, Response, StatusCode};

use crate::config::Config;
use crate::credentials::{Authenticator, Credential, IMPERSONATE_USER, Origin, impersonation_headers};
use crate::transport::ReadWhole;
use crate::{Body, Error, ErrorKind, ResponseFuture, Result, Transport};
use advice::Adviser;
use dial::Dialer;
use endpoint::Endpoint;
use pool::Pool;

/// How many connections a request is offered to, if each turns it away unread.
const MAX_ATTEMPTS: usize = 3;

/// The transport that talks to a real server, over HTTP/2 if the server has it and else over HTTP/1.1.
///
/// It keeps a pool of connections, renews credentials, and inflates compressed responses. A
/// [`Client`](crate::Client) makes one by itself. Make your own to change its times:
///
/// ```
/// use std::time::Duration;
///
/// use apimachinery_client::{Config, HttpTransport};
///
/// let config = Config::new("https://cluster.example:6443".parse()?);
/// let transport = HttpTransport::new(config)?
///     .connect_timeout(Duration::from_secs(3))
///     .ping_after(Duration::from_secs(10))
///     .ping_timeout(Duration::from_secs(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct HttpTransport {
    endpoint: Endpoint,
    authenticator: Arc<Authenticator>,
    adviser: Adviser,
    impersonation: HeaderMap,
    compression: bool,
    timeouts: Timeouts,
    pool: Arc<Pool>,
}

/// Put this among a request's extensions to get a redirect as the answer, in place of having it followed. That is
/// for a program that passes on other people's requests.
#[derive(Clone, Copy, Debug)]
pub struct Relayed;

#[derive(Clone, Copy, Debug)]
struct Timeouts {
    connect: Duration,
    idle: Duration,
    ping_after: Duration,
    ping: Duration,
}

/// How one attempt on one connection ended.
enum Attempt {
    Answered(Response<Body>),
    /// The connection was of no use, and sending the request on another can do no harm.
    TryAnother(Error),
    Failed(Error),
}

impl HttpTransport {
    /// Checks `config`, and reads the files that it names. The first request makes the first connection.
    pub fn new(config: Config) -> Result<Self> {
        Self::from_config(&config).map_err(|error| Origin::of(&config).prefix(ErrorKind::Config, error))
    }

    fn from_config(config: &Config) -> Result<Self> {
        let endpoint = Endpoint::new(&config.server)?;
        Ok(Self {
            authenticator: Arc::new(Authenticator::new(config)?),
            adviser: Adviser::new(config),
            impersonation: impersonation_headers(&config.impersonation)?,
            compression: !config.disable_compression,
            timeouts: Timeouts {
                connect: Duration::from_secs(10),
                idle: Duration::from_secs(90),
                ping_after: Duration::from_secs(30),
                ping: Duration::from_secs(15),
            },
            pool: Arc::new(Pool::new(Dialer::new(config, endpoint.clone())?)),
            endpoint,
        })
    }

    /// How long it may take to open a connection, with its proxy and its handshakes. The default is 10 seconds.
    #[must_use]
    pub fn connect_timeout(mut self, timeout: Duration) -> Self {
        self.timeouts.connect = timeout;
        self
    }

    /// How long a connection without requests stays open. The default is 90 seconds.
    #[must_use]
    pub fn idle_timeout(mut self, timeout: Duration) -> Self {
        self.timeouts.idle = timeout;
        self
    }

    /// How long a connection may be silent before the server is pinged. The default is 30 seconds.
    #[must_use]
    pub fn ping_after(mut self, silence: Duration) -> Self {
        self.timeouts.ping_after = silence;
        self
    }

    /// How long the server has to answer a ping. After that, the connection is closed and its requests fail.
    /// The default is 15 seconds.
    #[must_use]
    pub fn ping_timeout(mut self, timeout: Duration) -> Self {
        self.timeouts.ping = timeout;
        self
    }

    async fn exchange(&self, request: Request<Bytes>) -> Result<Response<Body>> {
        let (mut head, body) = request.into_parts();
        // A caller that names an encoding gets the bytes as they come.
        let inflates =
            self.compression && ![ACCEPT_ENCODING, RANGE, UPGRADE].iter().any(|name| head.headers.contains_key(name));
        if inflates {
            head.headers.insert(ACCEPT_ENCODING, HeaderValue::from_static("gzip"));
        }
        if !self.impersonation.is_empty() && !head.headers.contains_key(IMPERSONATE_USER) {
            head.headers.extend(self.impersonation.clone());
        }

        let mut path = self.endpoint.path_of(&head.uri)?;
        for _ in 0..=redirect::MAX_REDIRECTS {
            let response = self.send_authenticated(&head, &path, &body).await?;
            let is_relayed = head.extensions.get::<Relayed>().is_some();
            let target =
                if is_relayed { None } else { redirect::target(&self.endpoint, &head.method, &path, &response)? };
            match target {
                Some(target) => path = target,
                None if inflates => return Ok(gzip::inflate(response)),
                None => return Ok(response),
            }
        }
        let message = format!("{} redirected the request more than {} times", self.endpoint, redirect::MAX_REDIRECTS);
        Err(Error::new(ErrorKind::Response, message))
    }

    /// Sends the request, and once more if it gets a 401 and there is a newer credential. A server authenticates
    /// before it does anything else, so that repeats no write.
    async fn send_authenticated(&self, head: &Parts, path: &PathAndQuery, body: &Bytes) -> Result<Response<Body>> {
        let credential = self.authenticator.current(head.extensions.get()).await?;
        let response = self.send_as(&credential, head, path, body).await?;
        if response.status() != StatusCode::UNAUTHORIZED || head.headers.contains_key(AUTHORIZATION) {
            return Ok(response);
        }
        // Through the subresource `proxy`, the 401 may be a pod's, which has read the request.
        if apimachinery::rest::Request::try_from(head).is_ok_and(|request| request.subresource() == Some("proxy")) {
            return Ok(response);
        }
        self.authenticator.reject(&credential);
        let renewed = self.authenticator.current(head.extensions.get()).await?;
        if !renewed.differs_from(&credential) {
            return Ok(response);
        }
        drop(response);
        self.send_as(&renewed, head, path, body).await
    }

    async fn send_as(
        &self,
        credential: &Arc<Credential>,
        head: &Parts,
        path: &PathAndQuery,
        body: &Bytes,
    ) -> Result<Response<Body>> {
        let mut attempts = 0;
        loop {
            let mut request = Request::new(body.clone());
            *request.method_mut() = head.method.clone();
            *request.uri_mut() = self.endpoint.url(path.clone())?;
            *request.headers_mut() = head.headers.clone();
            if head.extensions.get::<ReadWhole>().is_some() {
                request.extensions_mut().insert(ReadWhole);
            }
            if let Some(authorization) = &credential.authorization {
                request.headers_mut().entry(AUTHORIZATION).or_insert_with(|| authorization.clone());
            }

            attempts += 1;
            match self.pool.send(request, credential, self.timeouts).await {
                Attempt::Answered(mut response) => {
                    if !head.headers.contains_key(AUTHORIZATION) {
                        self.adviser.annotate(&mut response, credential);
                    }
                    return Ok(response);
                }
                Attempt::TryAnother(_) if attempts < MAX_ATTEMPTS => {}
                Attempt::TryAnother(error) | Attempt::Failed(error) => {
                    // Some servers reject an expired certificate in the handshake, and not with a 401.
                    if credential.certificate.is_some() && tls::is_rejection_of_client(&error) {
                        self.authenticator.reject(credential);
                    }
                    return Err(self.adviser.explain(error));
                }
            }
        }
    }
}

impl Transport for HttpTransport {
    fn send(&self, request: Request<Bytes>) -> ResponseFuture<'_> {
        Box::pin(self.exchange(request))
    }
}

impl fmt::Debug for HttpTransport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HttpTransport")
            .field("server", &format_args!("{}", self.endpoint))
            .field("timeouts", &self.timeouts)
            .finish_non_exhaustive()
    }
}
