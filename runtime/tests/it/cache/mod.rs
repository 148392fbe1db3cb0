//! Informers and caches, against the fake server.

mod convergence;
mod events;
mod memory;
mod own_writes;
mod reading;
mod undecodable;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use apimachinery::patch::{Patch, PatchType};
use apimachinery::{Object, ObjectKey, StoredObject, json};
use apimachinery_runtime::cache::{Cache, Event, Informers, Subscription, Watch};

use crate::fake::{FakeServer, Widget, widget};

/// A server with the widgets `names`, and a synced cache of `watch`.
async fn start(names: &[&str], watch: Watch<Widget>) -> (FakeServer, Informers, Cache<Widget>) {
    let server = FakeServer::new();
    for name in names {
        server.client().api().create(&widget(name, 1)).await.unwrap();
    }
    let informers = Informers::new(server.client());
    let cache = informers.cache(watch);
    cache.synced().await.unwrap();
    (server, informers, cache)
}

fn key(name: &str) -> ObjectKey {
    ObjectKey::new("default", name)
}

fn names<T: Object + StoredObject>(objects: &[Arc<T>]) -> Vec<String> {
    objects.iter().map(|object| object.key().name().to_owned()).collect()
}

fn merge(text: &str) -> Patch {
    Patch::new(PatchType::Merge, json::from_str(text).unwrap())
}

/// The clock is paused, so this returns once all that can happen in that time has happened.
async fn pass(seconds: u64) {
    tokio::time::sleep(Duration::from_secs(seconds)).await;
}

/// Changes a widget's size, as another program would.
async fn resize(server: &FakeServer, name: &str, size: i32) {
    server.client().api().apply(&widget(name, size)).await.unwrap();
}

async fn delete(server: &FakeServer, name: &str) {
    server.client().api::<Widget>().delete(name).await.unwrap();
}

/// Such as `modified a 1 2`, with the sizes.
fn describe(event: &Event<Widget>) -> String {
    let name = &event.object().metadata.name;
    let size = event.object().spec.size;
    match event {
        Event::Added { is_initial: true, .. } => format!("initial {name} {size}"),
        Event::Added { .. } => format!("added {name} {size}"),
        Event::Modified { old, .. } => format!("modified {name} {} {size}", old.spec.size),
        Event::Deleted { .. } => format!("deleted {name} {size}"),
        Event::Resynced { .. } => format!("resynced {name} {size}"),
    }
}

/// The events that a handler has had.
struct Log {
    lines: Arc<Mutex<Vec<String>>>,
    _subscription: Subscription,
}

impl Log {
    fn of(cache: &Cache<Widget>) -> Self {
        let lines: Arc<Mutex<Vec<String>>> = Arc::default();
        let written = lines.clone();
        Self { lines, _subscription: cache.on_event(move |event| written.lock().unwrap().push(describe(event))) }
    }

    /// The events since the last call, once those that are on their way have come.
    async fn take(&self) -> Vec<String> {
        pass(1).await;
        std::mem::take(&mut self.lines.lock().unwrap())
    }
}
