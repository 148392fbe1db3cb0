//! [`Worker`]: runs one reconcile so that nothing it does can harm the others, and books how it ended.

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use apimachinery::{ObjectKey, Str};
use futures_util::FutureExt;
use tokio::time::{Instant, timeout};
use tracing::Instrument;

use super::action::{Action, Terminal};
use super::metrics::ControllerMetrics;
use super::reconciler::Reconciler;
use crate::queue::Work;
use crate::{BoxError, Result};

pub(super) struct Worker {
    pub(super) name: Str,
    pub(super) reconciler: Reconciler,
    pub(super) timeout: Duration,
    pub(super) metrics: ControllerMetrics,
}

impl Worker {
    pub(super) async fn run(&self, work: Work<ObjectKey>) {
        let key = work.key();
        let span =
            tracing::info_span!("reconcile", controller = &*self.name, namespace = key.namespace(), name = key.name());
        let started = Instant::now();
        let outcome = self.contained(key).instrument(span.clone()).await;
        self.metrics.observe(work.waited(), started.elapsed());
        span.in_scope(|| self.conclude(work, outcome));
    }

    /// Turns a panic and a timeout into errors.
    async fn contained(&self, key: &ObjectKey) -> Result<Action> {
        let reconcile = AssertUnwindSafe(self.reconciler.reconcile(key)).catch_unwind();
        match timeout(self.timeout, reconcile).await {
            Ok(Ok(outcome)) => outcome,
            // The panic hook has printed the message and its place to standard error.
            Ok(Err(_)) => {
                self.metrics.panics.inc();
                Err("the reconciler panicked; standard error has the message".into())
            }
            Err(_) => {
                self.metrics.timeouts.inc();
                Err(format!("the reconcile was cancelled after {:?}", self.timeout).into())
            }
        }
    }

    fn conclude(&self, work: Work<ObjectKey>, outcome: Result<Action>) {
        match outcome.map(|action| action.delay) {
            Ok(None) => {
                self.metrics.succeeded.inc();
                work.done();
            }
            Ok(Some(delay)) => {
                self.metrics.requeued.inc();
                work.again_after(delay);
            }
            Err(error) if error.is::<Terminal>() => {
                tracing::error!(error = %describe(&error), "the reconcile has failed, and is not retried");
                self.metrics.count_error();
                self.metrics.terminal_errors.inc();
                work.done();
            }
            Err(error) => {
                tracing::warn!(error = %describe(&error), "the reconcile has failed, and will be retried");
                self.metrics.count_error();
                work.failed();
            }
        }
    }
}

/// The error with its sources, each of them once.
fn describe(error: &BoxError) -> String {
    let mut text = error.to_string();
    let mut source = error.source();
    while let Some(cause) = source {
        let more = cause.to_string();
        if !text.contains(&more) {
            text = format!("{text}: {more}");
        }
        source = cause.source();
    }
    // It may quote a user's text, which must not forge a line of the log.
    text.replace(char::is_control, " ")
}
