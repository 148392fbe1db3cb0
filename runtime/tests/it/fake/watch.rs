//! The fake server's watches.

use std::collections::VecDeque;

use apimachinery::meta::Status;
use apimachinery::rest::Request;
use apimachinery_client::{Body, Error, ErrorKind};
use bytes::Bytes;
use futures_util::stream;
use serde_json::{Value, json};

use super::storage::{Change, Selection};
use super::{FakeServer, status_document};

struct Watcher {
    server: FakeServer,
    selection: Selection,
    epoch: u64,
    initial: VecDeque<Value>,
    /// The changes up to this version have been sent.
    version: u64,
    has_ended: bool,
}

pub fn open(server: &FakeServer, request: &Request, selection: Selection) -> Body {
    let mut state = server.state();
    state.open_watches += 1;
    let mut initial = VecDeque::new();
    let mut version = request.query().get("resourceVersion").unwrap_or_default().parse().unwrap_or(0);
    let is_watch_list = request.query().get("sendInitialEvents") == Some("true");
    if version == 0 || is_watch_list {
        version = state.storage.version();
        initial.extend(state.storage.list(&selection).into_iter().map(|object| event("ADDED", object)));
    }
    if is_watch_list {
        let annotations = json!({"k8s.io/initial-events-end": "true"});
        let bookmark = json!({"metadata": {"resourceVersion": version.to_string(), "annotations": annotations}});
        initial.push_back(event("BOOKMARK", selection.show(&bookmark)));
    }
    let epoch = state.watch_epoch;
    let watcher = Watcher { server: server.clone(), selection, epoch, initial, version, has_ended: false };
    Body::from_stream(stream::unfold(watcher, |mut watcher| async { Some((watcher.next().await?, watcher)) }))
}

impl Watcher {
    async fn next(&mut self) -> Option<Result<Bytes, Error>> {
        if self.has_ended {
            return None;
        }
        let server = self.server.clone();
        loop {
            let news = server.0.news.notified();
            match self.poll() {
                Some(Ok(event)) => {
                    server.pause(|faults| faults.max_event_delay).await;
                    return Some(Ok(format!("{event}\n").into()));
                }
                Some(Err(error)) => return Some(Err(error)),
                None => news.await,
            }
        }
    }

    fn poll(&mut self) -> Option<Result<Value, Error>> {
        let state = &mut *self.server.state();
        let broken = Error::new(ErrorKind::Interrupted, "the fake server has dropped the watch");
        if state.watch_epoch != self.epoch {
            return Some(Err(broken));
        }
        let mut next = self.initial.pop_front();
        if next.is_none() && !state.are_events_held {
            let is_compacted = state.storage.is_compacted_after(self.version);
            while next.is_none()
                && let Some(change) = state.storage.change_after(self.version)
            {
                self.version += 1;
                next = self.event_for(change);
            }
            if is_compacted || (next.is_some() && state.random.happens(state.faults.expired_watches)) {
                self.has_ended = true;
                next = Some(event("ERROR", status_document(&Status::expired("too old resource version"))));
            }
        }
        let next = next?;
        Some(if state.random.happens(state.faults.dropped_watches) { Err(broken) } else { Ok(next) })
    }

    fn event_for(&self, change: &Change) -> Option<Value> {
        if change.resource != self.selection.resource() {
            return None;
        }
        let before = change.before.as_ref().filter(|object| self.selection.matches(object));
        let after = change.after.as_ref().filter(|object| self.selection.matches(object));
        let (event_type, object) = match (before, after) {
            (None, None) => return None,
            (None, Some(after)) => ("ADDED", after),
            (Some(_), Some(after)) => ("MODIFIED", after),
            (Some(before), None) => ("DELETED", before),
        };
        let mut object = self.selection.show(object);
        object["metadata"]["resourceVersion"] = self.version.to_string().into();
        Some(event(event_type, object))
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.server.state().open_watches -= 1;
    }
}

fn event(event_type: &str, object: Value) -> Value {
    json!({"type": event_type, "object": object})
}
