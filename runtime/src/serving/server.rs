//! Accepting connections, and [`Running`], the handle that ends them.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use apimachinery_client::Body;
use futures_util::FutureExt;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::sleep;
use tokio_rustls::TlsAcceptor;

use super::connection::{self, Bounds, Handler};
use super::{Identity, Request, Response, config_error};
use crate::Error;

/// Accepting fails while the process has no file descriptors, and would spin without a pause.
const ACCEPT_PAUSE: Duration = Duration::from_millis(250);

/// A server that is running. Dropping it closes all its connections at once.
#[derive(Debug)]
#[must_use = "dropping this stops the server"]
pub struct Running {
    address: SocketAddr,
    stopping: watch::Sender<bool>,
    /// Holds one task, which owns those of the connections. Dropping a set aborts its tasks.
    server: JoinSet<()>,
    helpers: JoinSet<()>,
}

impl Running {
    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Closes the port, and gives the requests in flight a bounded time to finish, by default 10 seconds.
    pub async fn stop(mut self) {
        self.stopping.send_replace(true);
        self.server.join_next().await;
        self.helpers.shutdown().await;
    }

    /// Runs `task` for as long as the server runs.
    pub(crate) fn attach(&mut self, task: impl Future<Output = ()> + Send + 'static) {
        self.helpers.spawn(task);
    }
}

/// Answers requests with `handler`. With an identity it speaks TLS, and offers HTTP/2.
pub(crate) fn serve<F: Future<Output = Response> + Send + 'static>(
    listener: TcpListener,
    identity: Option<&Identity>,
    handler: impl Fn(Request) -> F + Send + Sync + 'static,
) -> Result<Running, Error> {
    let tls = identity.map(|identity| identity.acceptor(false)).transpose()?;
    let handler: Handler = Arc::new(move |request| handler(request).map(|response| response.map(Body::from)).boxed());
    accept(listener, tls, handler, Bounds::DEFAULT)
}

pub(super) fn accept(
    listener: TcpListener,
    tls: Option<TlsAcceptor>,
    handler: Handler,
    bounds: Bounds,
) -> Result<Running, Error> {
    let address = listener.local_addr().map_err(|error| config_error("the socket is not bound").with_source(error))?;
    let (stopping, mut stop) = watch::channel(false);

    let mut server = JoinSet::new();
    server.spawn(async move {
        let mut connections = JoinSet::new();
        loop {
            let accepted = tokio::select! {
                accepted = listener.accept(), if connections.len() < bounds.connections => accepted,
                Some(_) = connections.join_next() => continue,
                _ = stop.changed() => break,
            };
            match accepted {
                Ok((socket, _)) => {
                    connections.spawn(connection::run(socket, tls.clone(), handler.clone(), bounds, stop.clone()));
                }
                Err(error) => {
                    tracing::warn!(%address, %error, "cannot accept a connection");
                    sleep(ACCEPT_PAUSE).await;
                }
            }
        }
        drop(listener);
        // Each connection bounds its own drain.
        while connections.join_next().await.is_some() {}
    });
    Ok(Running { address, stopping, server, helpers: JoinSet::new() })
}
