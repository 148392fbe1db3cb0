//! [`Metrics`]: what `/metrics` shows.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use prometheus_client::collector::Collector;
use prometheus_client::encoding::text::encode_registry;
use prometheus_client::metrics::MetricType;
use prometheus_client::registry::{Metric, Registry};

use super::process;

/// The metrics of one program, for Prometheus. Clones share them, and nothing is global.
///
/// ```
/// use apimachinery_runtime::serving::Metrics;
///
/// let metrics = Metrics::default();
/// metrics.add_text(|| "# TYPE ovens gauge\novens 3\n".to_owned());
/// assert!(metrics.render().ends_with("ovens 3\n"));
/// ```
#[derive(Clone, Default)]
pub struct Metrics(Arc<Mutex<Sources>>);

#[derive(Default)]
struct Sources {
    registry: Registry,
    texts: Vec<Arc<dyn Fn() -> String + Send + Sync>>,
}

impl Metrics {
    /// Adds metrics of your own. `text` is called for each scrape, and returns them in Prometheus' text format, which
    /// every metrics crate can write.
    pub fn add_text(&self, text: impl Fn() -> String + Send + Sync + 'static) {
        self.lock().texts.push(Arc::new(text));
    }

    /// All metrics, in Prometheus' text format. On Linux they include the process's CPU time and memory.
    pub fn render(&self) -> String {
        let mut registered = String::new();
        let texts = {
            let sources = self.lock();
            if encode_registry(&mut registered, &sources.registry).is_err() {
                tracing::error!("a metric cannot be encoded");
            }
            sources.texts.clone()
        };
        let mut output = process::render();
        append(&mut output, &registered);
        for text in texts {
            append(&mut output, &text());
        }
        output
    }

    /// The name of a counter may be given with its `_total` or without.
    pub(crate) fn register(&self, name: &str, help: &str, metric: impl Metric) {
        let name = match metric.metric_type() {
            MetricType::Counter => name.strip_suffix("_total").unwrap_or(name),
            _ => name,
        };
        // The registry adds a full stop.
        self.lock().registry.register(name, help.trim_end_matches('.'), metric);
    }

    /// The collector runs under this registry's lock, so it must not register anything.
    pub(crate) fn register_collector(&self, collector: Box<dyn Collector>) {
        self.lock().registry.register_collector(collector);
    }

    fn lock(&self) -> MutexGuard<'_, Sources> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Appends `text`, which may be in OpenMetrics' dialect, in the format that controller-runtime serves.
///
/// OpenMetrics ends in `# EOF`, and describes a counter under its name without `_total`.
fn append(output: &mut String, text: &str) {
    let mut counters = Vec::new();
    for line in text.lines() {
        if let Some(name) = line.strip_prefix("# TYPE ").and_then(|rest| rest.strip_suffix(" counter"))
            && text.contains(&format!("\n{name}_total"))
        {
            counters.push(name);
        }
    }
    for line in text.lines().filter(|line| *line != "# EOF") {
        let mut words = line.splitn(4, ' ');
        match (words.next(), words.next(), words.next(), words.next()) {
            (Some("#"), Some(key @ ("HELP" | "TYPE")), Some(name), Some(rest)) if counters.contains(&name) => {
                output.push_str(&format!("# {key} {name}_total {rest}"));
            }
            _ => output.push_str(line),
        }
        output.push('\n');
    }
}

impl fmt::Debug for Metrics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Metrics").finish_non_exhaustive()
    }
}
