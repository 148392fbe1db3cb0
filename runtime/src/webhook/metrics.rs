//! The metrics of the webhook server, under controller-runtime's names.

use http::StatusCode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use tokio::time::Instant;

use crate::serving::Metrics;

/// The default buckets of Prometheus' Go client.
const BUCKETS: [f64; 11] = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0];

type Labels = Vec<(&'static str, String)>;

pub(super) struct WebhookMetrics {
    requests: Family<Labels, Counter>,
    in_flight: Family<Labels, Gauge>,
    latency: Family<Labels, Histogram, fn() -> Histogram>,
    pub(super) admission_panics: Counter,
    pub(super) conversion_panics: Counter,
}

/// A request in flight. It is measured when it is dropped, so one that the caller gives up on counts too.
pub(super) struct Measured<'a> {
    metrics: &'a WebhookMetrics,
    labels: Labels,
    start: Instant,
}

impl WebhookMetrics {
    pub(super) fn new<'a>(registry: &Metrics, paths: impl Iterator<Item = &'a str>) -> Self {
        let metrics = Self {
            requests: Family::default(),
            in_flight: Family::default(),
            latency: Family::new_with_constructor(|| Histogram::new(BUCKETS)),
            admission_panics: Counter::default(),
            conversion_panics: Counter::default(),
        };
        let name = |rest: &str| format!("controller_runtime_{rest}");
        registry.register(&name("webhook_requests_total"), "Reviews, by HTTP code", metrics.requests.clone());
        registry.register(&name("webhook_requests_in_flight"), "Reviews being answered", metrics.in_flight.clone());
        registry.register(&name("webhook_latency_seconds"), "Time to answer a review", metrics.latency.clone());
        registry.register(&name("webhook_panics_total"), "Panics in admission", metrics.admission_panics.clone());
        let panics = metrics.conversion_panics.clone();
        registry.register(&name("conversion_webhook_panics_total"), "Panics in conversion", panics);

        // A rate needs the zero that came before the first request.
        for path in paths {
            metrics.requests_of(path, StatusCode::OK);
            metrics.requests_of(path, StatusCode::INTERNAL_SERVER_ERROR);
        }
        metrics
    }

    /// `path` must be that of a webhook, or callers could make up any number of series.
    pub(super) fn begin(&self, path: &str) -> Measured<'_> {
        let labels = vec![("webhook", path.to_owned())];
        self.in_flight.get_or_create(&labels).inc();
        Measured { metrics: self, labels, start: Instant::now() }
    }

    pub(super) fn requests_of(&self, path: &str, code: StatusCode) -> Counter {
        self.requests.get_or_create_owned(&vec![("code", code.as_str().to_owned()), ("webhook", path.to_owned())])
    }
}

impl Drop for Measured<'_> {
    fn drop(&mut self) {
        self.metrics.in_flight.get_or_create(&self.labels).dec();
        self.metrics.latency.get_or_create(&self.labels).observe(self.start.elapsed().as_secs_f64());
    }
}
