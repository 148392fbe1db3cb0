//! What is stored, and what happens when the storage is ahead of the cache, contested or failing.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use apimachinery::codec::Format;
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_apiserver::BoxFuture;
use apimachinery_apiserver::registry::{Resource, Settings};
use apimachinery_apiserver::storage::{
    Changes, Embedded, Entry, Memory, Page, Range, Revision, Storage, StorageError, Written,
};
use bytes::Bytes;
use serde_json::{Value, json};

use super::conformance;
use super::harness::{APPLY, MERGE, Server, settings};
use super::kinds::{OVENS, Oven, oven, ovens, scheme};

const KEY: &str = "/registry/example.com/ovens/shop/a";

/// Its watches report nothing, so a cache stays as it was filled.
#[derive(Default)]
struct Lagging {
    memory: Memory,
    reads: AtomicUsize,
    /// How many of the next writes find their key taken.
    collisions: AtomicUsize,
    /// Whether the answer to a write that was made gets lost.
    loses_answers: AtomicBool,
}

impl Storage for Lagging {
    fn get<'a>(&'a self, key: &'a str) -> BoxFuture<'a, Result<Option<Entry>, StorageError>> {
        self.reads.fetch_add(1, Ordering::SeqCst);
        self.memory.get(key)
    }

    fn list<'a>(&'a self, range: Range<'a>) -> BoxFuture<'a, Result<Page, StorageError>> {
        self.memory.list(range)
    }

    fn write<'a>(
        &'a self,
        key: &'a str,
        expected: Option<Revision>,
        value: Option<Bytes>,
    ) -> BoxFuture<'a, Result<Written, StorageError>> {
        Box::pin(async move {
            // Other writers get their turn between a read and its write.
            tokio::task::yield_now().await;
            if self.collisions.fetch_update(Ordering::SeqCst, Ordering::SeqCst, |left| left.checked_sub(1)).is_ok() {
                self.memory.write(key, expected, value.clone()).await?;
            }
            let written = self.memory.write(key, expected, value).await?;
            if self.loses_answers.load(Ordering::SeqCst) {
                return Err(StorageError::Unavailable("the connection broke".into()));
            }
            Ok(written)
        })
    }

    fn watch(&self, _: &str, _: Revision) -> Changes {
        Box::pin(futures_util::stream::pending())
    }

    fn revision(&self) -> BoxFuture<'_, Result<Revision, StorageError>> {
        self.memory.revision()
    }

    fn request_progress(&self) {}
}

/// A server whose cache has the oven `a` at 1 degree, whatever is written later.
async fn lagging() -> (Server, Arc<Lagging>) {
    let storage = Arc::new(Lagging::default());
    let start = || Server::new(scheme(), Settings { storage: storage.clone(), ..settings() }, ovens());
    start().client().api().create(&oven("a", 1)).await.unwrap();
    let server = start();
    server.0.ready().await;
    (server, storage)
}

async fn patch(server: &Server, body: &str) -> (u16, Value) {
    let answer = server.send(&format!("PATCH {OVENS}/a"), &[("content-type", MERGE)], body).await;
    (answer.code, answer.json["celsius"].clone())
}

#[test]
fn the_script_gets_kube_apiservers_answers_in_memory() {
    conformance::play(&conformance::runtime(), Arc::new(Memory::new()));
}

#[test]
fn the_script_gets_kube_apiservers_answers_on_the_embedded_store() {
    let folder = tempfile::tempdir().unwrap();
    let runtime = conformance::runtime();
    conformance::play(&runtime, Arc::new(runtime.block_on(Embedded::open(folder.path())).unwrap()));
}

#[tokio::test(start_paused = true)]
async fn values_have_gos_keys_and_encoding() {
    let storage = Arc::new(Memory::new());
    let shared = Settings { storage: storage.clone(), prefix: "registry/".into(), ..settings() };
    let server = Server::new(scheme(), shared.clone(), ovens().storage_version("v1"));
    server.0.add(Resource::<ConfigMap>::new()).unwrap();
    server.send("POST /api/v1/namespaces/shop/configmaps", &[], r#"{"metadata": {"name": "a"}}"#).await;
    assert!(storage.get("/registry/configmaps/shop/a").await.unwrap().is_some());

    server.client().api().create(&oven("a", 1)).await.unwrap();
    let updated = server.client().api::<Oven>().edit("a", |oven| oven.celsius = 2).await.unwrap();
    let entry = storage.get(KEY).await.unwrap().unwrap();
    assert_eq!(updated.metadata.resource_version, entry.revision.to_string().as_str());
    assert!(
        entry.value.starts_with(br#"{"kind":"Oven","apiVersion":"example.com/v1","#) && entry.value.ends_with(b"}\n")
    );
    let value: Value = serde_json::from_slice(&entry.value).unwrap();
    assert_eq!((&value["temperature"], &value["metadata"]["resourceVersion"]), (&json!(2), &Value::Null));

    // An update that changes nothing moves the object to a new version and format, once.
    let api =
        Server::new(scheme(), Settings { media_type: Format::Protobuf, ..shared }, ovens()).client().api::<Oven>();
    let moved = api.update(&updated).await.unwrap();
    assert!(storage.get(KEY).await.unwrap().unwrap().value.starts_with(b"k8s\0\n\x16\n\x0eexample.com/v2"));
    assert_ne!(moved.metadata.resource_version, updated.metadata.resource_version);
    assert_eq!(api.update(&moved).await.unwrap(), moved);
}

#[tokio::test(start_paused = true)]
async fn an_update_from_the_cache_reads_nothing() {
    let (server, storage) = lagging().await;
    assert_eq!(patch(&server, r#"{"celsius": 2}"#).await, (200, json!(2)));
    assert_eq!(storage.reads.load(Ordering::SeqCst), 0);
}

#[tokio::test(start_paused = true)]
async fn no_answer_comes_from_a_stale_cache() {
    let (server, _) = lagging().await;
    let api = server.client().api::<Oven>();
    let first = api.get("a").await.unwrap();
    assert_eq!(patch(&server, r#"{"celsius": 2, "fuel": "gas"}"#).await, (200, json!(2)));

    // Each of these would end otherwise on the cached object.
    assert!(api.update(&first).await.unwrap_err().is_conflict());
    assert!(api.dry_run().update(&first).await.unwrap_err().is_conflict());
    assert_eq!(patch(&server, r#"{"celsius": 1}"#).await, (200, json!(1)));
    let latest = api.get("a").await.unwrap();
    assert_eq!((latest.celsius, latest.fuel.as_str()), (1, "gas"));
    assert_eq!(api.update(&Oven { celsius: 3, ..latest }).await.unwrap().celsius, 3);

    api.delete("a").await.unwrap();
    assert_eq!(patch(&server, "{}").await.0, 404);
    let body = "{apiVersion: example.com/v2, kind: Oven, metadata: {name: a}, celsius: 1}";
    assert_eq!(
        server.send(&format!("PATCH {OVENS}/a?fieldManager=m"), &[("content-type", APPLY)], body).await.code,
        201
    );

    // The cache has never heard of this one.
    api.create(&oven("b", 1)).await.unwrap();
    assert_eq!(
        api.dry_run().apply(&oven("b", 1)).await.unwrap().metadata.uid,
        api.get("b").await.unwrap().metadata.uid
    );
    assert_eq!(api.delete("b").await.unwrap(), None);
}

#[tokio::test(start_paused = true)]
async fn concurrent_patches_are_all_kept() {
    let (server, _) = lagging().await;
    let bodies = Vec::from_iter((0..20).map(|at| json!({"metadata": {"labels": {format!("l{at}"): "x"}}}).to_string()));
    let answers = futures_util::future::join_all(bodies.iter().map(|body| patch(&server, body))).await;
    assert!(answers.iter().all(|(code, _)| *code == 200));
    assert_eq!(server.client().api::<Oven>().get("a").await.unwrap().metadata.labels.len(), 20);
}

#[tokio::test(start_paused = true)]
async fn a_write_whose_answer_is_lost_is_not_made_again() {
    let (server, storage) = lagging().await;
    storage.loses_answers.store(true, Ordering::SeqCst);
    let before = storage.revision().await.unwrap();
    let body = r#"[{"op": "copy", "from": "/metadata/resourceVersion", "path": "/fuel"}]"#;
    let answer =
        server.send(&format!("PATCH {OVENS}/a"), &[("content-type", "application/json-patch+json")], body).await;
    assert!(answer.code >= 500);
    assert_eq!(storage.revision().await.unwrap(), before + 1);
}

#[tokio::test(start_paused = true)]
async fn eight_generated_names_are_tried() {
    let (server, storage) = lagging().await;
    for (collisions, code) in [(7, 201), (8, 409)] {
        storage.collisions.store(collisions, Ordering::SeqCst);
        let answer = server.send(&format!("POST {OVENS}"), &[], r#"{"metadata": {"generateName": "a-"}}"#).await;
        assert_eq!((answer.code, answer.headers.contains_key("retry-after")), (code, code == 409));
    }
}
