//! The answers to `/healthz`, `/livez`, `/readyz` and `/metrics`.

use apimachinery::rest::Request;
use apimachinery_runtime::serving::{Health, Metrics};
use http::header::{CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use http::{HeaderValue, StatusCode};

use crate::Response;

/// It is `None` for any other path. Anyone may ask, so the reasons go to the log and not into the answer.
pub(super) fn probe(request: &Request, health: &Health) -> Option<Response> {
    let outcome = match request.path() {
        _ if !matches!(request.method(), "GET" | "HEAD") => return None,
        "/healthz" | "/livez" => health.liveness(),
        "/readyz" => health.readiness(),
        _ => return None,
    };
    let Err(report) = outcome else { return Some(text(StatusCode::OK, "ok".to_owned())) };
    tracing::info!(path = request.path(), "a probe has failed: {}", report.trim_end());
    let checks = report.lines().map(|line| line.split(" failed: ").next().unwrap_or_default());
    let lines = checks.map(|check| format!("{check} failed: the reason is in the server's log\n"));
    Some(text(StatusCode::INTERNAL_SERVER_ERROR, lines.collect()))
}

pub(super) fn metrics(request: &Request, metrics: &Metrics) -> Option<Response> {
    (request.path() == "/metrics" && request.method() == "GET").then(|| text(StatusCode::OK, metrics.render()))
}

fn text(code: StatusCode, body: String) -> Response {
    let mut response = Response::new(body.into());
    *response.status_mut() = code;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
