//! Events: the notes about an object that `kubectl describe` shows.

mod backlog;
mod recent;
mod text;
mod writer;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::{GroupVersionKind, Object, StoredObject, Unstructured};
use apimachinery_api::events::v1::Event;
use apimachinery_client::Client;
use tokio::task::JoinSet;
use tokio::time::timeout;

use self::backlog::{Backlog, Subject, Topic};
use self::writer::Writer;
use crate::Permission;

const FLUSH_TIMEOUT: Duration = Duration::from_secs(3);

/// An event has a namespace even if its object has none.
const CLUSTER_EVENTS_NAMESPACE: &str = "default";

/// Writes events in the background. Recording one never waits and never fails.
///
/// ```no_run
/// # use apimachinery_api::core::v1::Pod;
/// # use apimachinery_runtime::events::Recorder;
/// # async fn run(client: apimachinery_client::Client, pod: Pod) {
/// let recorder = Recorder::new(client, "example.com/backup");
/// recorder.warning(&pod, "BackupFailed", "the bucket is full");
/// recorder.flush().await;
/// # }
/// ```
///
/// - Repeats of an event, with the same object, reason and note, become one event with a count. The first repeat is
///   written at once, and later ones every six minutes. After six minutes with no repeat, a new event begins.
/// - An object gets 25 different events at once, and then one a minute. Warnings have an allowance of their own.
/// - A note is cut to 1,024 bytes and a reason to 128, which are the server's limits.
/// - A write that fails is tried 12 times. Up to 8,192 events wait, and more are dropped.
///
/// The clones share one task. It ends with the last of them, and drops what was not [flushed](Self::flush).
#[derive(Clone)]
pub struct Recorder {
    backlog: Arc<Backlog>,
    _writer: Arc<JoinSet<()>>,
}

impl Recorder {
    /// A recorder whose events come from `controller_name`, such as `backup` or `example.com/backup`.
    ///
    /// # Panics
    ///
    /// Outside a tokio runtime.
    pub fn new(client: Client, controller_name: &str) -> Self {
        let backlog = Arc::new(Backlog::default());
        let mut writer = JoinSet::new();
        writer.spawn(Writer::new(client, controller_name).run(backlog.clone()));
        Self { backlog, _writer: Arc::new(writer) }
    }

    /// Records that something went as it should. `reason` is a word in `UpperCamelCase`, and `note` is for people.
    pub fn normal(&self, object: &dyn Object, reason: &str, note: &str) {
        self.record(object, false, reason, note);
    }

    /// Records that something went wrong.
    pub fn warning(&self, object: &dyn Object, reason: &str, note: &str) {
        self.record(object, true, reason, note);
    }

    /// Writes all that waits, the counts of repeats too. It gives up waiting after three seconds.
    pub async fn flush(&self) {
        if timeout(FLUSH_TIMEOUT, self.backlog.drain()).await.is_err() {
            tracing::warn!("some events are not written yet");
        }
    }

    fn record(&self, object: &dyn Object, is_warning: bool, reason: &str, note: &str) {
        // A foreign object states its kind only when it is written.
        match object.gvk().or_else(|| Unstructured::from_object(object).ok()?.gvk()) {
            Some(gvk) => self.record_as(&gvk, object, is_warning, reason, note),
            None => tracing::warn!(reason, "an event is dropped, because its object has no kind"),
        }
    }

    /// For an object that does not know its kind, as when it is only metadata.
    pub(crate) fn record_as(
        &self,
        gvk: &GroupVersionKind,
        object: &dyn Object,
        is_warning: bool,
        reason: &str,
        note: &str,
    ) {
        let Some(metadata) = object.read_metadata().ok().filter(|metadata| !metadata.name.is_empty()) else {
            tracing::warn!(reason, "an event is dropped, because its object has no name");
            return;
        };
        let subject = Subject {
            gvk: gvk.clone(),
            namespace: metadata.namespace.clone(),
            name: metadata.name.clone(),
            uid: metadata.uid.clone(),
        };
        let topic = Topic { subject, is_warning, reason: text::reason(reason).into(), note: text::note(note).into() };
        self.backlog.add(topic, &metadata.resource_version);
    }

    /// What it takes to record events about the objects that `watch` covers.
    pub(crate) fn permissions(watch: &Permission) -> Vec<Permission> {
        let mut permission = Permission::of::<Event>(["create", "patch"]);
        if watch.is_namespaced {
            permission.place = watch.place.clone();
        } else {
            permission = permission.namespaces([CLUSTER_EVENTS_NAMESPACE]);
        }
        vec![permission]
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}
