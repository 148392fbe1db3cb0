//! [`Router`]: from an HTTP request to the webhook at its path, and back.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use apimachinery::json;
use apimachinery::meta::{Status, StatusReason};
use apimachinery::scheme::Scheme;
use apimachinery::webhook::{AdmissionResponse, AdmissionWebhook, ConversionWebhook};
use apimachinery_client::Client;
use futures_util::FutureExt;
use http::header::{CONTENT_TYPE, RETRY_AFTER};
use http::{Method, StatusCode};

use super::body::{Budget, Buffered};
use super::handler::Decide;
use super::hook::Hook;
use super::metrics::WebhookMetrics;
use super::repairs::is_own_finalizer_update;
use super::site::CONVERSION_PATH;
use crate::serving::{Metrics, Request, Response, respond};

const JSON: &str = "application/json";

/// The JSON of an answer, or why the request was no review.
type Outcome = Result<Vec<u8>, Box<Status>>;

pub(super) struct Router {
    routes: HashMap<String, Route>,
    admission: AdmissionWebhook,
    conversion: ConversionWebhook,
    client: Client,
    /// The user name of the service account in the manifests.
    operator: String,
    budget: Budget,
    metrics: WebhookMetrics,
}

enum Route {
    Conversion,
    Admission(Decide),
}

impl Router {
    pub(super) fn new(name: &str, scheme: &Scheme, hooks: Vec<Hook>, client: &Client, metrics: &Metrics) -> Self {
        let mut routes = HashMap::from([(CONVERSION_PATH.to_owned(), Route::Conversion)]);
        for hook in hooks {
            routes.insert(hook.path(), Route::Admission(hook.decide));
        }
        Self {
            admission: AdmissionWebhook::new(scheme.clone()),
            conversion: ConversionWebhook::new(scheme.clone()),
            client: client.clone(),
            operator: format!("system:serviceaccount:{}:{name}", client.namespace()),
            budget: Budget::new(2 * ConversionWebhook::MAX_BODY_BYTES),
            metrics: WebhookMetrics::new(metrics, routes.keys().map(String::as_str)),
            routes,
        }
    }

    pub(super) async fn answer(self: Arc<Self>, request: Request) -> Response {
        let Some((path, route)) = self.routes.get_key_value(request.uri().path()) else {
            return refuse(&Status::not_served());
        };
        let _measured = self.metrics.begin(path);
        let response = match self.review(path, route, request).await {
            Ok(body) => respond(StatusCode::OK, JSON, body),
            Err(status) => refuse(&status),
        };
        self.metrics.requests_of(path, response.status()).inc();
        response
    }

    async fn review(&self, path: &str, route: &Route, request: Request) -> Outcome {
        if request.method() != Method::POST {
            return Err(Box::new(Status::failure(405, StatusReason::METHOD_NOT_ALLOWED, "a review is sent with POST")));
        }
        let content_type = request.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
        let media_type = content_type.and_then(|text| text.split(';').next()).unwrap_or_default();
        if !media_type.trim().eq_ignore_ascii_case(JSON) {
            return Err(Box::new(Status::unsupported_media_type([JSON])));
        }
        match route {
            Route::Conversion => {
                let body = self.budget.read(request.into_body(), ConversionWebhook::MAX_BODY_BYTES).await?;
                self.convert(body).await
            }
            Route::Admission(decide) => {
                let body = self.budget.read(request.into_body(), AdmissionWebhook::MAX_BODY_BYTES).await?;
                self.admit(path, decide, body).await
            }
        }
    }

    /// A review may hold a whole list, and converting that must not hold up the renewal of a lease.
    async fn convert(&self, body: Buffered) -> Outcome {
        let conversion = self.conversion.clone();
        match tokio::task::spawn_blocking(move || conversion.handle(body.bytes())).await {
            Ok(answer) => Ok(answer.map_err(Status::from)?),
            Err(_) => {
                self.metrics.conversion_panics.inc();
                tracing::error!("a conversion panicked");
                Err(Box::new(Status::internal("the conversion panicked")))
            }
        }
    }

    /// Whatever goes wrong in a handler is a denial. An HTTP error would admit the object if failures are ignored.
    async fn admit(&self, path: &str, decide: &Decide, body: Buffered) -> Outcome {
        let request = Arc::new(self.admission.read(body.bytes()).map_err(Status::from)?);
        let deciding = async {
            if is_own_finalizer_update(&request, &self.operator) {
                return Ok(AdmissionResponse::allow());
            }
            decide(request.clone(), self.client.clone()).await
        };
        let response: AdmissionResponse = match AssertUnwindSafe(deciding).catch_unwind().await {
            Ok(Ok(response)) => response,
            Ok(Err(error)) => match error.downcast::<Status>() {
                Ok(status) => (*status).into(),
                Err(error) => {
                    tracing::warn!(webhook = path, ?request, %error, "a handler failed");
                    Status::internal(error).into()
                }
            },
            Err(_) => {
                self.metrics.admission_panics.inc();
                tracing::error!(webhook = path, ?request, "a handler panicked");
                Status::internal("the webhook panicked").into()
            }
        };
        let answer = request.answer(response).or_else(|error| request.answer(Status::internal(error).into()));
        Ok(answer.map_err(Status::internal)?)
    }
}

fn refuse(status: &Status) -> Response {
    let code = u16::try_from(status.code).ok().and_then(|code| StatusCode::from_u16(code).ok());
    let body = json::to_vec(status).unwrap_or_default();
    let mut response = respond(code.unwrap_or(StatusCode::INTERNAL_SERVER_ERROR), JSON, body);
    if let Some(seconds) = status.retry_after() {
        response.headers_mut().insert(RETRY_AFTER, seconds.as_secs().into());
    }
    response
}
