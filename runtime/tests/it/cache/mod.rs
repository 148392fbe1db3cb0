//! Informers and caches, against the fake server.

mod own_writes;

use std::sync::Arc;
use std::time::Duration;

use apimachinery::patch::{Patch, PatchType};
use apimachinery::{Object, ObjectKey, StoredObject, json};
use apimachinery_runtime::cache::{Cache, Informers, Watch};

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
