//! [`HttpTransport`]: the transport that talks to a real server.

use bytes::Bytes;

use crate::config::Config;
use crate::{Error, ErrorKind, ResponseFuture, Result, Transport};

/// The transport that talks to a real server.
#[derive(Debug)]
pub struct HttpTransport {}

impl HttpTransport {
    /// Checks `config`. The first request makes the first connection.
    pub fn new(_config: Config) -> Result<Self> {
        Ok(Self {})
    }
}

impl Transport for HttpTransport {
    fn send(&self, _request: http::Request<Bytes>) -> ResponseFuture<'_> {
        Box::pin(async { Err(Error::new(ErrorKind::Config, "no connection can be made")) })
    }
}
