//! [`Listening`]: a service on its socket, and its way to stop.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use apimachinery_runtime::serving::{Running, TlsServer, shutdown_signal};
use tokio::time::sleep;

use super::certificate;
use crate::{Error, Options, Service};

/// A client that has only HTTP/1.1 needs a connection for each watch.
const MAX_CONNECTIONS: usize = 10_000;

/// A pod has 30 seconds to stop.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(20);

/// A server that is listening. Dropping it closes its connections at once.
#[derive(Debug)]
#[must_use = "dropping this stops the server"]
pub struct Listening {
    service: Service,
    running: Running,
    certificate: PathBuf,
    delay: Duration,
}

impl Listening {
    pub(crate) async fn start(service: Service, options: &Options) -> Result<Self, Error> {
        let (certificate, key) = certificate::files(options)?;
        let server = TlsServer::new(SocketAddr::new(options.bind_address, options.secure_port), &certificate, key)
            .ask_for_client_certificates()
            .max_connections(MAX_CONNECTIONS)
            // The service keeps the time itself, and answers with a Status.
            .request_timeout(options.request_timeout.saturating_add(Duration::from_secs(5)))
            .drain_timeout(DRAIN_TIMEOUT);
        let handler = service.clone();
        let respond = move |request| {
            let handler = handler.clone();
            async move { handler.respond(request).await }
        };
        let running = server.serve(respond).await?;
        tracing::info!("listening on https://{}", running.address());
        Ok(Self { service, running, certificate, delay: options.shutdown_delay_duration })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.running.address()
    }

    /// The file with its certificate. If that is self-issued, it is also what clients must trust.
    pub fn certificate_file(&self) -> &Path {
        &self.certificate
    }

    /// Stops being ready, waits for `--shutdown-delay-duration`, ends the watches, and gives the other requests
    /// 20 seconds to finish.
    pub async fn stop(self) {
        self.service.health().add_readiness("shutdown", || Err("the server is shutting down".to_owned()));
        sleep(self.delay).await;
        self.service.end_streams();
        self.running.stop().await;
        self.service.flush_audit_log().await;
    }

    /// Serves until `signal`, and then stops. A second signal ends it at once.
    pub(crate) async fn stop_after(self, signal: impl Future<Output = ()>) -> Result<(), Error> {
        signal.await;
        tracing::info!("shutting down");
        tokio::select! {
            () = self.stop() => {}
            () = shutdown_signal()? => {}
        }
        Ok(())
    }
}
