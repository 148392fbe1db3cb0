//! [`Informer`]: one watch, and the store that it keeps current.
//!
//! An informer has one task with three jobs. `follow` applies the watch's changes, and is the only one to change
//! which objects are stored. `check` asks the server about writes whose events do not come. `identify` finds the
//! owners of objects that do not decode.

mod check;
mod expectations;
mod field_sets;
mod follow;
mod identify;
mod indexes;
mod packed;
mod read;
mod store;
mod subscribers;
mod survey;
mod writes;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use apimachinery_client::Client;
use tokio::sync::{Notify, mpsc};
use tokio::task::AbortHandle;

use self::expectations::Expectations;
use self::packed::Packer;
pub(super) use self::store::Query;
use self::store::Store;
pub(super) use self::subscribers::{Handler, Subscriber};
use super::lock;
use super::source::Source;
use crate::{Error, ErrorKind};

/// Dropping it ends the watch.
pub(super) struct Informer {
    shared: Arc<Shared>,
    task: AbortHandle,
}

/// What the task and the readers share.
struct Shared {
    client: Client,
    source: Source,
    packer: Packer,
    is_packed: AtomicBool,
    /// No handler, filter or transform runs while this is locked.
    state: Mutex<State>,
    /// It is held from a change of the store until all handlers have had the event, so a resync cannot overtake one.
    /// It is taken before `state`.
    delivery: Mutex<()>,
    /// Wakes the reads that wait.
    readers: Notify,
    /// Wakes `check`.
    checker: Notify,
    /// Wakes `identify`.
    identifier: Notify,
}

#[derive(Default)]
struct State {
    store: Store,
    expectations: Expectations,
    subscribers: Arc<[Arc<Subscriber>]>,
    has_synced: bool,
    /// Why the store is not following the server.
    failure: Option<Error>,
}

impl Informer {
    pub(super) fn start(client: Client, source: Source) -> Self {
        let shared = Arc::new(Shared {
            client,
            packer: Packer::new(source.object_type),
            source,
            is_packed: AtomicBool::new(false),
            state: Mutex::default(),
            delivery: Mutex::default(),
            readers: Notify::new(),
            checker: Notify::new(),
            identifier: Notify::new(),
        });
        let task = tokio::spawn(run(Running(shared.clone()))).abort_handle();
        Self { shared, task }
    }

    pub(super) fn source(&self) -> &Source {
        &self.shared.source
    }

    /// Packs the objects that are stored, and all that come.
    pub(super) fn pack(&self) {
        if !self.shared.is_packed.swap(true, Ordering::Relaxed) {
            self.shared.state().store.pack(&self.shared.packer);
        }
    }
}

impl Drop for Informer {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    fn set_failure(&self, failure: Option<Error>) {
        self.state().failure = failure;
        self.readers.notify_waiters();
    }
}

/// Owned by the task. If a decoder panics or the runtime shuts down, reads must not go on as if the store were current.
struct Running(Arc<Shared>);

impl Drop for Running {
    fn drop(&mut self) {
        let message = format!("the informer of {} has stopped", self.0.source);
        self.0.set_failure(Some(Error::new(ErrorKind::Interrupted, message)));
    }
}

async fn run(running: Running) {
    let shared = &*running.0;
    let (relists, requests) = mpsc::channel(1);
    // Each is boxed so that polling it for another's sake touches little memory.
    let follow = Box::pin(follow::run(shared, requests));
    let check = Box::pin(check::run(shared, relists));
    let identify = Box::pin(identify::run(shared));
    tokio::join!(follow, check, identify);
}
