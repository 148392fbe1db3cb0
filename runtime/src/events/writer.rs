//! [`Writer`]: the task that sends the backlog to the server, one event at a time.

use std::sync::Arc;
use std::time::Duration;

use apimachinery::patch::{Patch, PatchType};
use apimachinery::{Str, json};
use apimachinery_api::core::v1::ObjectReference;
use apimachinery_api::events::v1::{Event, EventSeries};
use apimachinery_client::{Api, Client};

use super::backlog::{Backlog, Outcome, Series, Topic};
use super::{CLUSTER_EVENTS_NAMESPACE, text};
use crate::{Error, ErrorKind};

/// A write that hangs holds up all the others.
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Writer {
    events: Api<Event>,
    controller: Str,
    instance: Str,
}

impl Writer {
    pub(super) fn new(client: Client, controller_name: &str) -> Self {
        let controller = text::controller(controller_name);
        Self {
            events: client.with_timeout(WRITE_TIMEOUT).api(),
            instance: text::instance(&controller).into(),
            controller: controller.into(),
        }
    }

    pub(super) async fn run(self, backlog: Arc<Backlog>) {
        loop {
            let (topic, series) = backlog.next().await;
            let outcome = match self.write(&topic, &series).await {
                Ok(()) => Outcome::Written,
                Err(error) => judge(&error),
            };
            backlog.finish(topic, series.count, outcome);
            // A transport in the same process may never make this task wait.
            tokio::task::coop::consume_budget().await;
        }
    }

    async fn write(&self, topic: &Topic, series: &Series) -> Result<(), Error> {
        let namespace = &*topic.subject.namespace;
        let events = self.events.namespace(if namespace.is_empty() { CLUSTER_EVENTS_NAMESPACE } else { namespace });
        if series.is_created {
            match write_count(&events, series).await {
                // The server deletes an event after an hour.
                Err(error) if error.is_not_found() => {}
                outcome => return outcome,
            }
        }
        match events.create(&self.event(topic, series)).await {
            Ok(_) => Ok(()),
            // An earlier try has arrived, and only its answer was lost.
            Err(error) if error.is_already_exists() => write_count(&events, series).await,
            Err(error) => Err(error),
        }
    }

    fn event(&self, topic: &Topic, series: &Series) -> Event {
        let subject = &topic.subject;
        let mut event = Event {
            event_time: series.first_time,
            reporting_controller: self.controller.clone(),
            reporting_instance: self.instance.clone(),
            // The server requires an action, and kubectl does not show it.
            action: topic.reason.clone(),
            reason: topic.reason.clone(),
            note: topic.note.clone(),
            r#type: if topic.is_warning { "Warning".into() } else { "Normal".into() },
            regarding: ObjectReference {
                api_version: subject.gvk.api_version().into(),
                kind: subject.gvk.kind().into(),
                namespace: subject.namespace.clone(),
                name: subject.name.clone(),
                uid: subject.uid.clone(),
                resource_version: series.resource_version.clone(),
                ..ObjectReference::default()
            },
            ..Event::default()
        };
        event.metadata.name = series.name.clone();
        if series.count > 1 {
            let repeats =
                EventSeries { count: series.count, last_observed_time: series.last_time, ..Default::default() };
            event.series = Some(Box::new(repeats));
        }
        event
    }
}

async fn write_count(events: &Api<Event>, series: &Series) -> Result<(), Error> {
    // The server refuses a series of one.
    if series.count > 1 {
        let body = format!(r#"{{"series":{{"count":{},"lastObservedTime":"{}"}}}}"#, series.count, series.last_time);
        events.patch(&series.name, &Patch::new(PatchType::Merge, json::from_slice(body.as_bytes())?)).await?;
    }
    Ok(())
}

/// Logs a failed write, and decides whether to try it again.
fn judge(error: &Error) -> Outcome {
    let is_final = match error.status() {
        Some(status) => matches!(status.code, 400..=499) && !matches!(status.code, 401 | 408 | 409 | 429),
        None => error.kind() == ErrorKind::Request,
    };
    if !is_final {
        tracing::debug!(%error, "an event is not written yet");
        return Outcome::Failed;
    }
    // Objects are often reconciled while their namespace is being deleted, and nobody can mend that.
    let causes = error.status().map(|status| status.causes()).unwrap_or_default();
    if error.is_not_found() || causes.iter().any(|cause| cause.reason.as_str() == "NamespaceTerminating") {
        tracing::debug!(%error, "an event is dropped with its namespace");
    } else {
        tracing::warn!(%error, "an event is dropped");
    }
    Outcome::Refused
}
