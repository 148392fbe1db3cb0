//! Serving over HTTP: probes, metrics, and the server that [webhooks](crate::webhook) and API servers run on.
//!
//! ```
//! use apimachinery_runtime::serving::{self, Health, Metrics};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> apimachinery_runtime::Result<()> {
//! let health = Health::default();
//! health.add_readiness("oven", || Err("it is still cold".into()));
//!
//! let running = serving::monitor("127.0.0.1:0", health, Metrics::default()).await?;
//! println!("see http://{}/readyz", running.address());
//! running.stop().await;
//! # Ok(()) }
//! ```

mod body;
mod connection;
mod health;
mod identity;
mod issue;
mod listen;
mod metrics;
mod monitor;
mod mounted;
mod process;
mod server;
mod signal;
mod tls_server;

pub use connection::Peer;
pub use health::Health;
pub(crate) use identity::{Identity, KeyPair};
pub use issue::self_issued_certificate;
pub(crate) use issue::{Issued, unix_time};
pub use listen::Listen;
pub use metrics::Metrics;
pub use monitor::monitor;
pub(crate) use mounted::Mounted;
pub use server::Running;
pub(crate) use server::serve;
pub use signal::shutdown_signal;
pub use tls_server::TlsServer;

use bytes::Bytes;
use http::header::{CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use http::{HeaderValue, StatusCode};

use crate::{Error, ErrorKind};

pub(crate) type Request = http::Request<hyper::body::Incoming>;
pub(crate) type Response = http::Response<Bytes>;

const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

pub(crate) fn respond(code: StatusCode, content_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(body.into());
    *response.status_mut() = code;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// The error for a setting that is wrong.
pub(crate) fn config_error(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Config, message.into())
}
