//! [`RequestMetrics`]: requests, under the names that kube-apiserver gives them.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::rest::Request;
use apimachinery::{GroupVersionResource, Str};
use apimachinery_runtime::serving::Metrics;
use http::StatusCode;
use prometheus_client::encoding::text::encode_registry;
use prometheus_client::encoding::{EncodeLabelSet, LabelSetEncoder};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::in_flight::InFlight;

pub(crate) struct RequestMetrics {
    counts: Family<Labels, Counter>,
    durations: Family<Labels, Histogram, fn() -> Histogram>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Labels {
    verb: &'static str,
    resource: Option<GroupVersionResource>,
    subresource: Str,
    /// Durations are not told apart by it.
    code: Option<StatusCode>,
}

impl RequestMetrics {
    pub(crate) fn register(metrics: &Metrics, in_flight: Arc<InFlight>) -> Self {
        let counts = Family::default();
        // From a millisecond to a minute.
        let buckets: fn() -> Histogram = || Histogram::new(exponential_buckets(0.001, 2.0, 17));
        let durations = Family::new_with_constructor(buckets);
        let mut registry = Registry::default();
        registry.register("apiserver_request", "Requests, by their answer", counts.clone());
        registry.register(
            "apiserver_request_duration_seconds",
            "How long it took until the answer began",
            durations.clone(),
        );
        metrics.add_text(move || {
            let name = "apiserver_current_inflight_requests";
            let mut text = format!("# HELP {name} Requests that are being worked on.\n# TYPE {name} gauge\n");
            for (kind, seats) in [("mutating", &in_flight.writes), ("readOnly", &in_flight.reads)] {
                text += &format!("{name}{{request_kind=\"{kind}\"}} {}\n", seats.taken());
            }
            encode_registry(&mut text, &registry).expect("a String takes any write");
            text
        });
        Self { counts, durations }
    }

    pub(super) fn record(&self, request: &Request, code: StatusCode, duration: Duration) {
        let mut labels = Labels {
            verb: verb_of(request),
            resource: request.gvr().cloned(),
            subresource: request.subresource().unwrap_or_default().into(),
            code: None,
        };
        // The names are the client's text. Only a success shows that they are of a resource that we serve, and so
        // nobody can make series without end.
        if !code.is_success() && self.durations.get(&labels).is_none() {
            labels = Labels { verb: labels.verb, ..Labels::default() };
        }
        self.durations.get_or_create(&labels).observe(duration.as_secs_f64());
        labels.code = Some(code);
        self.counts.get_or_create(&labels).inc();
    }
}

fn verb_of(request: &Request) -> &'static str {
    match request.verb().map(|verb| verb.as_str()) {
        Some("list") => "LIST",
        Some("watch") => "WATCH",
        _ => ["GET", "POST", "PUT", "PATCH", "DELETE"]
            .into_iter()
            .find(|method| *method == request.method())
            .unwrap_or("other"),
    }
}

impl EncodeLabelSet for Labels {
    fn encode(&self, encoder: &mut LabelSetEncoder<'_>) -> fmt::Result {
        let gvr = self.resource.as_ref();
        let mut labels = Vec::from_iter(self.code.as_ref().map(|code| ("code", code.as_str())));
        labels.extend([
            ("group", gvr.map_or("", |gvr| gvr.group())),
            ("resource", gvr.map_or("", |gvr| gvr.resource())),
            ("subresource", &self.subresource),
            ("verb", self.verb),
            ("version", gvr.map_or("", |gvr| gvr.version())),
        ]);
        labels.encode(encoder)
    }
}
