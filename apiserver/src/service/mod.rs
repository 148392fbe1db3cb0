//! [`Service`]: what happens to every request before and after its handler, with no socket.

mod audit;
mod gzip;
mod in_flight;
mod metrics;
mod probes;

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::meta::{self, Status, StatusReason};
use apimachinery::rest::{Request, Verb};
use apimachinery::server::MAX_BODY_BYTES;
use apimachinery_client::{ResponseFuture, Transport};
use apimachinery_runtime::serving::{Health, Metrics, Peer};
use bytes::Bytes;
use futures_util::FutureExt;
use http::header::{CACHE_CONTROL, CONTENT_LENGTH};
use http::request::Parts;
use http::{HeaderMap, HeaderValue};
use tokio::time::{Instant, timeout};

use self::audit::{AuditLog, Record};
use self::in_flight::InFlight;
use self::metrics::RequestMetrics;
use crate::auth::{Access, Authorizer, Chain, Credentials, MASTERS, User, unauthorized};
use crate::{Body, BoxFuture, Call, Error, Options, Rejection, Response};

/// Answers the requests that have been let in.
pub(crate) trait Handler: Send + Sync + 'static {
    fn handle(&self, call: Call) -> BoxFuture<'_, Response>;

    /// Whether the answer is meant to last, as a watch's is.
    fn is_long_running(&self, request: &Request) -> bool;

    /// Ends the answers that last, so that the server can stop.
    fn end_streams(&self);
}

/// A server without its socket: authentication, limits, authorization and the audit log around the resources.
///
/// It is a [`Transport`], so a `Client` can talk to it within the process. It is cheap to clone.
#[derive(Clone)]
pub struct Service(Arc<Inner>);

struct Inner {
    handler: Arc<dyn Handler>,
    authenticators: Chain,
    authorizer: Arc<dyn Authorizer>,
    in_flight: Arc<InFlight>,
    timeout: Duration,
    health: Health,
    metrics: Metrics,
    requests: RequestMetrics,
    audit: Option<AuditLog>,
}

impl Service {
    pub(crate) fn new(
        handler: Arc<dyn Handler>,
        authenticators: Chain,
        authorizer: Arc<dyn Authorizer>,
        health: Health,
        metrics: Metrics,
        options: &Options,
    ) -> Result<Self, Error> {
        let in_flight = Arc::new(InFlight::new(options.max_requests_inflight, options.max_mutating_requests_inflight));
        Ok(Self(Arc::new(Inner {
            handler,
            authenticators,
            authorizer,
            requests: RequestMetrics::register(&metrics, in_flight.clone()),
            in_flight,
            timeout: options.request_timeout,
            health,
            metrics,
            audit: options.audit_log_path.as_deref().map(AuditLog::open).transpose()?,
        })))
    }

    /// Answers one request. A client's certificates are taken from the [`Peer`] among its extensions.
    pub async fn respond(&self, request: http::Request<Body>) -> Response {
        let inner = &*self.0;
        let started = Instant::now();
        let (head, body) = request.into_parts();
        let request = match Request::try_from(&head) {
            Ok(request) => request,
            Err(error) => return Status::from(error).into(),
        };
        if let Some(response) = probes::probe(&request, &inner.health) {
            return response;
        }

        let mut record = match &inner.audit {
            Some(audit) => Some(audit.begin(&request, &head).await),
            None => None,
        };
        let is_long_running = inner.handler.is_long_running(&request);
        let answer = inner.answer(&request, head, body, is_long_running, record.as_mut());
        let mut response = match timeout(inner.timeout_of(&request), AssertUnwindSafe(answer).catch_unwind()).await {
            Ok(Ok(answer)) => answer.unwrap_or_else(Response::from),
            Ok(Err(_)) => {
                tracing::error!(method = request.method(), path = request.path(), "a request has panicked");
                Status::internal("the request made the server panic; its log has the details").into()
            }
            Err(_) => Status::timeout("request did not complete within the allotted timeout", 0).into(),
        };

        inner.requests.record(&request, response.status(), started.elapsed());
        if let Some(id) = record.and_then(|record| record.end(response.status(), is_long_running)) {
            response.headers_mut().insert("audit-id", id);
        }
        response.headers_mut().entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-cache, private"));
        response
    }

    pub(crate) fn health(&self) -> &Health {
        &self.0.health
    }

    pub(crate) fn end_streams(&self) {
        self.0.handler.end_streams();
    }

    pub(crate) async fn flush_audit_log(&self) {
        if let Some(audit) = &self.0.audit {
            audit.flush().await;
        }
    }
}

impl Inner {
    async fn answer(
        &self,
        request: &Request,
        mut head: Parts,
        body: Body,
        is_long_running: bool,
        record: Option<&mut Record>,
    ) -> Result<Response, Rejection> {
        let user = self.authenticate(&mut head).await?;
        if let Some(record) = record {
            record.set_user(&user);
        }
        // Ignoring these headers would do with the sender's rights what was meant to be done with someone else's.
        if head.headers.keys().any(|name| name.as_str().starts_with("impersonate-")) {
            let message = "this server does not impersonate; send the request through the cluster";
            return Err(Status::failure(403, StatusReason::FORBIDDEN, message).into());
        }

        let seats =
            if matches!(request.method(), "GET" | "HEAD") { &self.in_flight.reads } else { &self.in_flight.writes };
        let _seat = seats
            .take(is_long_running || user.is_in(MASTERS))
            .ok_or_else(|| Status::too_many_requests("Too many requests, please try again later.", 1))?;
        self.authorizer.authorize(Access { user: &user, request, verb: request.verb() }).await?;

        // A read has no use for a body. One that lasts is also exempt from the limit that bounds the memory of all bodies.
        let body = if matches!(request.verb(), Some(Verb::Get | Verb::List | Verb::Watch)) {
            Bytes::new()
        } else {
            read(body, &head.headers).await?
        };
        let may_compress = !is_long_running && gzip::is_accepted(&head.headers);
        let response = match probes::metrics(request, &self.metrics) {
            Some(response) => response,
            None => self.handler.handle(Call { request: request.clone(), headers: head.headers, user, body }).await,
        };
        Ok(if may_compress { gzip::compress_if_large(response).await } else { response })
    }

    /// Nobody is let in as anonymous. The headers that held credentials are removed.
    async fn authenticate(&self, head: &mut Parts) -> Result<Arc<User>, Status> {
        let certificates = head.extensions.get::<Peer>().map_or(&[][..], |peer| &peer.certificates);
        let user = self.authenticators.authenticate(Credentials { headers: &head.headers, certificates }).await?;
        self.authenticators.remove_headers(&mut head.headers);
        user.ok_or_else(unauthorized)
    }

    /// A client may ask for less time than the server allows, but not for more.
    fn timeout_of(&self, request: &Request) -> Duration {
        let asked = request.query().get("timeout").and_then(|text| text.parse::<meta::Duration>().ok());
        match asked.and_then(|asked| Duration::try_from(asked).ok()) {
            Some(asked) if !asked.is_zero() => asked.min(self.timeout),
            _ => self.timeout,
        }
    }
}

async fn read(mut body: Body, headers: &HeaderMap) -> Result<Bytes, Status> {
    let too_large = || Status::request_too_large(format_args!("limit is {MAX_BODY_BYTES}"));
    let declared = headers.get(CONTENT_LENGTH).and_then(|value| value.to_str().ok()?.parse::<usize>().ok());
    if declared.is_some_and(|length| length > MAX_BODY_BYTES) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = body.next().await {
        let chunk = chunk.map_err(|_| Status::bad_request("the request's body broke off"))?;
        if bytes.len() + chunk.len() > MAX_BODY_BYTES {
            return Err(too_large());
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes.into())
}

impl Transport for Service {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        Box::pin(self.respond(request.map(Body::from)).map(Ok))
    }
}

impl fmt::Debug for Service {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Service").finish_non_exhaustive()
    }
}
