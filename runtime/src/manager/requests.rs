//! [`Counted`]: middleware that counts a client's requests, as client-go does.

use std::sync::Arc;

use apimachinery_client::{ResponseFuture, Transport};
use bytes::Bytes;
use http::{Method, StatusCode};
use prometheus_client::encoding::{EncodeLabelSet, LabelSetEncoder};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;

use crate::serving::Metrics;

pub(super) struct Counted {
    inner: Arc<dyn Transport>,
    requests: Family<Labels, Counter>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Labels {
    /// It is `None` if no answer came.
    code: Option<StatusCode>,
    method: Method,
}

impl EncodeLabelSet for Labels {
    fn encode(&self, encoder: &mut LabelSetEncoder<'_>) -> std::fmt::Result {
        let code = self.code.as_ref().map_or("<error>", StatusCode::as_str);
        [("code", code), ("method", self.method.as_str())].encode(encoder)
    }
}

impl Counted {
    pub(super) fn new(inner: Arc<dyn Transport>, metrics: &Metrics) -> Self {
        let requests = Family::default();
        metrics.register("rest_client_requests", "Requests to the API server, by their answer", requests.clone());
        Self { inner, requests }
    }
}

impl Transport for Counted {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        Box::pin(async {
            let method = request.method().clone();
            let response = self.inner.send(request).await;
            let code = response.as_ref().ok().map(http::Response::status);
            self.requests.get_or_create(&Labels { code, method }).inc();
            response
        })
    }
}
