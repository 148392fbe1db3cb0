//! The server for probes and metrics.

use http::header::ALLOW;
use http::{HeaderValue, Method, StatusCode};

use super::{Health, Listen, Metrics, PLAIN_TEXT, Request, Response, Running, respond, serve};
use crate::Error;

const PROMETHEUS_TEXT: &str = "text/plain; version=0.0.4; charset=utf-8";

/// Serves `/healthz`, `/readyz` and `/metrics` over plain HTTP.
///
/// A probe gets a 200 and `ok`, or a 500 and a line for each check that fails. `/livez` is the same as `/healthz`.
pub async fn monitor(listen: impl Into<Listen>, health: Health, metrics: Metrics) -> Result<Running, Error> {
    let listener = listen.into().bind().await?;
    serve(listener, None, move |request| std::future::ready(answer(&request, &health, &metrics)))
}

fn answer(request: &Request, health: &Health, metrics: &Metrics) -> Response {
    if request.method() != Method::GET && request.method() != Method::HEAD {
        let mut response = respond(StatusCode::METHOD_NOT_ALLOWED, PLAIN_TEXT, "expected a GET\n");
        response.headers_mut().insert(ALLOW, HeaderValue::from_static("GET, HEAD"));
        return response;
    }
    match request.uri().path().trim_end_matches('/') {
        "/healthz" | "/livez" => report(health.liveness()),
        "/readyz" => report(health.readiness()),
        "/metrics" => respond(StatusCode::OK, PROMETHEUS_TEXT, metrics.render()),
        _ => respond(StatusCode::NOT_FOUND, PLAIN_TEXT, "expected /healthz, /readyz or /metrics\n"),
    }
}

fn report(outcome: Result<(), String>) -> Response {
    match outcome {
        Ok(()) => respond(StatusCode::OK, PLAIN_TEXT, "ok"),
        Err(lines) => respond(StatusCode::INTERNAL_SERVER_ERROR, PLAIN_TEXT, lines),
    }
}
