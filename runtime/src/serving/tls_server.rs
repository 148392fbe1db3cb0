//! [`TlsServer`]: HTTPS for a handler of your own.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use apimachinery_client::Body;
use futures_util::FutureExt;

use super::connection::{Bounds, Handler};
use super::server::accept;
use super::{Identity, Listen, Mounted, Running, body};
use crate::Error;

/// Serves HTTP/2 and HTTP/1.1 over TLS, with a certificate that is read again when its files change.
///
/// It bounds handshakes, headers and idle connections, and a handler that panics fails only its own request.
#[derive(Clone, Debug)]
#[must_use = "call `serve`"]
pub struct TlsServer {
    listen: Listen,
    certificate: PathBuf,
    key: PathBuf,
    asks_for_certificates: bool,
    bounds: Bounds,
}

impl TlsServer {
    /// A server at `listen`. `certificate` and `key` are PEM files.
    pub fn new(listen: impl Into<Listen>, certificate: impl Into<PathBuf>, key: impl Into<PathBuf>) -> Self {
        Self {
            listen: listen.into(),
            certificate: certificate.into(),
            key: key.into(),
            asks_for_certificates: false,
            bounds: Bounds::DEFAULT,
        }
    }

    /// Lets clients show a certificate. The handler finds it in the [`Peer`](super::Peer), and must check who issued it.
    pub fn ask_for_client_certificates(mut self) -> Self {
        self.asks_for_certificates = true;
        self
    }

    /// Sets how many connections may be open; 1,024 by default. More wait to be accepted.
    pub fn max_connections(mut self, count: usize) -> Self {
        self.bounds.connections = count.max(1);
        self
    }

    /// Sets how long the handler has for the head of an answer; a minute by default. The body may take any time.
    pub fn request_timeout(mut self, timeout: Duration) -> Self {
        self.bounds.request = timeout;
        self
    }

    /// Sets how long [`Running::stop`] waits for the requests in flight; 10 seconds by default.
    pub fn drain_timeout(mut self, timeout: Duration) -> Self {
        self.bounds.drain = timeout;
        self
    }

    /// Starts to answer requests with `handler`.
    pub async fn serve<F: Future<Output = http::Response<Body>> + Send + 'static>(
        self,
        handler: impl Fn(http::Request<Body>) -> F + Send + Sync + 'static,
    ) -> Result<Running, Error> {
        let identity = Identity::default();
        let mounted = Mounted::load(self.certificate, self.key, identity.clone()).await?;
        let tls = identity.acceptor(self.asks_for_certificates)?;
        let handler: Handler = Arc::new(move |request| handler(request.map(body::incoming)).boxed());
        let mut running = accept(self.listen.bind().await?, Some(tls), handler, self.bounds)?;
        running.attach(mounted.follow());
        Ok(running)
    }
}
