//! [`Reply`]: a response whose body is read within bounds.

use std::time::Duration;

use apimachinery::codec::{CodecFactory, Format};
use apimachinery::meta::{CauseType, Status};
use bytes::Bytes;
use http::header::CONTENT_TYPE;
use http::response::Parts;
use http::{HeaderMap, StatusCode};
use tokio::task::coop::consume_budget;
use tokio::time::{Instant, timeout};

use crate::{Body, Error, ErrorKind, Result};

/// A `Status` can quote a whole object, with escapes.
const MAX_STATUS_BYTES: usize = 8 << 20;

/// Room for most objects, so that joining their chunks allocates once.
const USUAL_BODY_BYTES: usize = 16 << 10;

/// A `Status` comes with the head. A page that takes longer is someone else's.
const MAX_STATUS_TIME: Duration = Duration::from_secs(10);

/// What kube-apiserver answers for a group that it does not know.
const UNKNOWN_PATH: &str = "404 page not found";

/// What Go's server and nginx answer to plain HTTP on a port for TLS.
const NEEDS_TLS: [&str; 2] = ["HTTP request to an HTTPS server", "HTTP request was sent to HTTPS port"];

/// A response whose head has come.
pub(crate) struct Reply {
    head: Parts,
    body: Body,
    /// How much longer we wait for the body, in all. The time that the caller spends between chunks does not count.
    time_left: Duration,
    /// How long we wait for one chunk.
    max_silence: Duration,
}

impl Reply {
    pub(super) fn new(response: http::Response<Body>, time_left: Duration) -> Self {
        let (head, body) = response.into_parts();
        Self { head, body, time_left, max_silence: Duration::MAX }
    }

    /// Replaces the client's timeout, for a body that is meant to last.
    pub(crate) fn lasting(mut self, total: Duration, max_silence: Duration) -> Self {
        self.time_left = total;
        self.max_silence = max_silence;
        self
    }

    pub(super) fn is_success(&self) -> bool {
        self.head.status.is_success() || self.head.status == StatusCode::SWITCHING_PROTOCOLS
    }

    pub(crate) fn headers(&self) -> &HeaderMap {
        &self.head.headers
    }

    /// The response, with no bound on its body.
    pub(crate) fn into_response(self) -> http::Response<Body> {
        http::Response::from_parts(self.head, self.body)
    }

    /// The next chunk of the body, or `None` at its end.
    pub(crate) async fn chunk(&mut self) -> Result<Option<Bytes>> {
        let too_slow = || Error::new(ErrorKind::Timeout, "the server's answer did not end in time");
        // `timeout` would let a chunk through that is ready, however late.
        if self.time_left.is_zero() {
            return Err(too_slow());
        }
        let started = Instant::now();
        // A body that is always ready must not keep the task's timers, or other tasks, from running.
        consume_budget().await;
        let next = timeout(self.time_left.min(self.max_silence), self.body.next()).await;
        self.time_left = self.time_left.saturating_sub(started.elapsed());
        next.map_err(|_| too_slow())?.transpose()
    }

    /// The response with all of its body.
    pub(crate) async fn whole(mut self, max_bytes: usize) -> Result<http::Response<Bytes>> {
        let body = self.rest(max_bytes).await?;
        Ok(http::Response::from_parts(self.head, body))
    }

    async fn rest(&mut self, max_bytes: usize) -> Result<Bytes> {
        // Most bodies are one chunk, which needs no copy.
        let first = self.chunk().await?.unwrap_or_default();
        let mut joined = Vec::new();
        while let Some(chunk) = self.chunk().await? {
            if joined.is_empty() {
                joined.reserve(USUAL_BODY_BYTES);
                joined.extend_from_slice(&first);
            }
            check_size(joined.len() + chunk.len(), max_bytes)?;
            joined.extend_from_slice(&chunk);
        }
        check_size(first.len(), max_bytes)?;
        Ok(if joined.is_empty() { first } else { joined.into() })
    }

    /// Why the server refused. It is an error if something else answered.
    pub(super) async fn into_status(mut self) -> Result<Status> {
        self.time_left = self.time_left.min(MAX_STATUS_TIME);
        // The code says that the request failed, whatever becomes of the body.
        let body = self.rest(MAX_STATUS_BYTES).await;
        let response = http::Response::from_parts(self.head, body.clone().unwrap_or_default());
        let mut status = Status::from(&response);
        if !status.has_cause(&CauseType::UNEXPECTED_SERVER_RESPONSE) || is_status(response.body()) {
            return Ok(status);
        }
        // The body is not quoted, because a proxy's page may echo the request with its token.
        if let Some(details) = &mut status.details {
            details.causes.clear();
        }
        let code = response.status();
        // The body may have been a `Status`, so it is unknown who has answered.
        if let Err(error) = body
            && error.kind() != ErrorKind::Response
        {
            let message = format!("the answer is {code}, and its reason did not arrive");
            return Err(error.within(message).with_status(status));
        }
        Err(not_a_status(&response).with_status(status))
    }
}

/// The error for a failure whose body is no `Status`.
fn not_a_status(response: &http::Response<Bytes>) -> Error {
    let code = response.status();
    let body = String::from_utf8_lossy(response.body());
    let found = describe_type(response.headers());
    let error = Error::new(ErrorKind::Response, format!("the answer is {code} with {found}, and no Kubernetes Status"));
    match code {
        StatusCode::NOT_FOUND if body.trim() == UNKNOWN_PATH => {
            error.with_advice("is the resource installed?").for_unknown_path()
        }
        StatusCode::NOT_FOUND => error.with_advice("check the server's URL and any proxy"),
        StatusCode::BAD_REQUEST if NEEDS_TLS.iter().any(|words| body.contains(words)) => {
            error.with_advice("the server speaks TLS, so start its URL with https://")
        }
        _ => error,
    }
}

fn check_size(bytes: usize, max_bytes: usize) -> Result<()> {
    if bytes > max_bytes {
        let message = format!("the server's answer is larger than {} MiB", max_bytes >> 20);
        return Err(Error::new(ErrorKind::Response, message));
    }
    Ok(())
}

/// kube-apiserver also has that cause in a `Status` of its own, when a kubelet has refused.
fn is_status(body: &[u8]) -> bool {
    let decoder = CodecFactory::default().decoder();
    decoder.decode_as::<Status>(body).is_ok_and(|decoded| decoded.object().status == "Failure")
}

/// The format of a successful response, which must be one that Kubernetes sends.
pub(crate) fn format_of(headers: &HeaderMap) -> Result<Format> {
    let Some(content_type) = headers.get(CONTENT_TYPE) else { return Ok(Format::Json) };
    match Format::from_media_type(content_type.to_str().unwrap_or_default()) {
        Ok(format @ (Format::Json | Format::Protobuf)) => Ok(format),
        _ => Err(foreign_type(headers)),
    }
}

/// Checks that a successful response can be a log, which kube-apiserver always sends as plain text.
pub(crate) fn check_is_text(headers: &HeaderMap) -> Result<()> {
    match media_type(headers).to_ascii_lowercase().as_str() {
        "" | "text/plain" | "application/octet-stream" => Ok(()),
        _ => Err(foreign_type(headers)),
    }
}

fn foreign_type(headers: &HeaderMap) -> Error {
    let found = describe_type(headers);
    let message = format!("the answer has {found}, and is not Kubernetes'; check the server's URL and any proxy");
    Error::new(ErrorKind::Response, message)
}

/// The content type without its parameters. It is empty if there is none.
fn media_type(headers: &HeaderMap) -> &str {
    let content_type = headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    content_type.split(';').next().unwrap_or_default().trim()
}

fn describe_type(headers: &HeaderMap) -> String {
    match media_type(headers) {
        "" => "no content type".to_owned(),
        essence => format!("the content type {essence:.80}"),
    }
}
