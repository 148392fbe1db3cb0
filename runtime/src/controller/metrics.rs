//! The metrics of controllers and their queues, under the names that controller-runtime gives them.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use apimachinery::ObjectKey;
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeMetric};
use prometheus_client::metrics::MetricType;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};

use crate::queue::{Stats, WorkQueue};
use crate::serving::Metrics;

type Labels = Vec<(&'static str, String)>;
type Histograms = Family<Labels, Histogram, fn() -> Histogram>;

/// The metrics of all controllers of one manager.
pub(crate) struct Families {
    reconciles: Family<Labels, Counter>,
    errors: Family<Labels, Counter>,
    terminal_errors: Family<Labels, Counter>,
    panics: Family<Labels, Counter>,
    timeouts: Family<Labels, Counter>,
    reconcile_time: Histograms,
    queue_time: Histograms,
    work_time: Histograms,
    queues: Arc<Queues>,
}

impl Families {
    pub(crate) fn register(metrics: &Metrics) -> Self {
        // A counter's name gets its `_total` when it is written.
        let counters = |name: &str, help: &str| {
            let family = Family::<Labels, Counter>::default();
            metrics.register(name, help, family.clone());
            family
        };
        let histograms = |name: &str, help: &str| {
            // From a millisecond to two minutes.
            let family = Histograms::new_with_constructor(|| Histogram::new(exponential_buckets(0.001, 2.0, 18)));
            metrics.register(name, help, family.clone());
            family
        };
        let queues = Arc::new(Queues::default());
        metrics.register_collector(Box::new(queues.clone()));
        Self {
            reconciles: counters("controller_runtime_reconcile", "Reconciles, by how they ended"),
            errors: counters("controller_runtime_reconcile_errors", "Reconciles that failed"),
            terminal_errors: counters(
                "controller_runtime_terminal_reconcile_errors",
                "Reconciles that failed for good",
            ),
            panics: counters("controller_runtime_reconcile_panics", "Reconciles that panicked"),
            timeouts: counters("controller_runtime_reconcile_timeouts", "Reconciles that ran out of time"),
            reconcile_time: histograms("controller_runtime_reconcile_time_seconds", "How long a reconcile took"),
            queue_time: histograms("workqueue_queue_duration_seconds", "How long a key waited for a worker"),
            work_time: histograms("workqueue_work_duration_seconds", "How long a key was worked on"),
            queues,
        }
    }

    /// Makes a controller's series, so that they show as zero before its first reconcile.
    pub(super) fn of(&self, name: &str, queue: &WorkQueue<ObjectKey>, concurrency: usize) -> ControllerMetrics {
        let watched = WatchedQueue { name: name.to_owned(), queue: queue.clone(), concurrency };
        self.queues.0.lock().unwrap_or_else(PoisonError::into_inner).push(watched);
        let labels = controller_labels(name);
        let ended = |result: &str| {
            self.reconciles.get_or_create_owned(&vec![("controller", name.to_owned()), ("result", result.to_owned())])
        };
        ControllerMetrics {
            succeeded: ended("success"),
            requeued: ended("requeue_after"),
            failed: [ended("error"), self.errors.get_or_create_owned(&labels)],
            terminal_errors: self.terminal_errors.get_or_create_owned(&labels),
            panics: self.panics.get_or_create_owned(&labels),
            timeouts: self.timeouts.get_or_create_owned(&labels),
            queue_time: self.queue_time.get_or_create_owned(&queue_labels(name)),
            work_time: [
                self.reconcile_time.get_or_create_owned(&labels),
                self.work_time.get_or_create_owned(&queue_labels(name)),
            ],
        }
    }
}

fn controller_labels(name: &str) -> Labels {
    vec![("controller", name.to_owned())]
}

fn queue_labels(name: &str) -> Labels {
    vec![("controller", name.to_owned()), ("name", name.to_owned())]
}

/// The series of one controller. Where there are two, dashboards know one fact under two names.
pub(super) struct ControllerMetrics {
    pub(super) succeeded: Counter,
    pub(super) requeued: Counter,
    failed: [Counter; 2],
    pub(super) terminal_errors: Counter,
    pub(super) panics: Counter,
    pub(super) timeouts: Counter,
    queue_time: Histogram,
    work_time: [Histogram; 2],
}

impl ControllerMetrics {
    pub(super) fn count_error(&self) {
        for counter in &self.failed {
            counter.inc();
        }
    }

    pub(super) fn observe(&self, waited: Duration, worked: Duration) {
        self.queue_time.observe(waited.as_secs_f64());
        for histogram in &self.work_time {
            histogram.observe(worked.as_secs_f64());
        }
    }
}

/// Reads the queues when the metrics are asked for, so that they keep no metrics themselves.
#[derive(Debug, Default)]
struct Queues(Mutex<Vec<WatchedQueue>>);

#[derive(Debug)]
struct WatchedQueue {
    name: String,
    queue: WorkQueue<ObjectKey>,
    concurrency: usize,
}

/// A metric's name and help, and how to read it.
type Reading<N> = (&'static str, &'static str, fn(&WatchedQueue, &Stats) -> N);

const GAUGES: [Reading<f64>; 5] = [
    ("controller_runtime_max_concurrent_reconciles", "How many reconciles may run at once", |it, _| {
        it.concurrency as f64
    }),
    ("controller_runtime_active_workers", "How many reconciles are running", |_, stats| stats.running as f64),
    ("workqueue_depth", "How many keys wait for a worker", |_, stats| stats.ready as f64),
    ("workqueue_unfinished_work_seconds", "How long the running work has taken", |_, it| it.running_for.as_secs_f64()),
    ("workqueue_longest_running_processor_seconds", "The age of the oldest work", |_, it| {
        it.longest_running.as_secs_f64()
    }),
];

const COUNTERS: [Reading<u64>; 2] = [
    ("workqueue_adds", "How often a key has begun to wait", |_, stats| stats.adds),
    ("workqueue_retries", "How often a key was put back after an error", |_, stats| stats.retries),
];

impl Collector for Queues {
    fn encode(&self, mut encoder: DescriptorEncoder<'_>) -> fmt::Result {
        let queues = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let stats: Vec<Stats> = queues.iter().map(|watched| watched.queue.stats()).collect();
        for (name, help, read) in GAUGES {
            let labels = if name.starts_with("workqueue") { queue_labels } else { controller_labels };
            let mut family = encoder.encode_descriptor(name, help, None, MetricType::Gauge)?;
            for (queue, stats) in queues.iter().zip(&stats) {
                ConstGauge::new(read(queue, stats)).encode(family.encode_family(&labels(&queue.name))?)?;
            }
        }
        for (name, help, read) in COUNTERS {
            let mut family = encoder.encode_descriptor(name, help, None, MetricType::Counter)?;
            for (queue, stats) in queues.iter().zip(&stats) {
                ConstCounter::new(read(queue, stats)).encode(family.encode_family(&queue_labels(&queue.name))?)?;
            }
        }
        Ok(())
    }
}
