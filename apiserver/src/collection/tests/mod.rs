//! Tests of a collection on the memory storage, with a paused clock.

mod faulty;
mod formats;
mod lists;
mod model;
mod recovery;
mod watches;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use apimachinery::codec::{CodecFactory, Format, Negotiated};
use apimachinery::meta::{List, ListMeta, ObjectMeta, Status, TableColumnDefinition};
use apimachinery::rest::{Request, Verb};
use apimachinery::scheme::Scheme;
use apimachinery::{Convert, GroupResource, GroupVersionKind, Kind, Object, Reflect, Str, Value};
use serde_json::Value as Json;
use tokio::time::{sleep, timeout};

use self::faulty::Faulty;
use super::{Collection, Presenter, Settings, Swap};
use crate::storage::{Revision, Storage, Written};
use crate::{Body, Rejection};

const PREFIX: &str = "/registry/example.com/ovens";
const NONE: [&str; 0] = [];
const METADATA: &str = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1";
const TABLE: &str = "application/json;as=Table;g=meta.k8s.io;v=v1";

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v2", kind = "Oven", plural = "ovens", namespaced)]
struct Oven {
    #[api(tag = 1)]
    metadata: ObjectMeta,
    #[api(tag = 2, omit_empty)]
    note: Str,
    #[api(tag = 3, omit_empty)]
    lit: bool,
}

#[derive(Clone, Debug, PartialEq, Reflect, Object, Convert)]
#[object(group = "example.com", version = "v1", kind = "Oven", plural = "ovens", namespaced)]
#[convert(with = Oven)]
struct OldOven {
    #[api(tag = 1)]
    metadata: ObjectMeta,
    #[api(tag = 2, omit_empty)]
    #[convert(rename = note)]
    remark: Str,
    #[api(tag = 3, omit_empty)]
    lit: bool,
}

/// The oven `namespace/name`, with the label `tier` unless that is empty.
fn oven(key: &str, tier: &str) -> Oven {
    let mut oven = Oven::default();
    let (namespace, name) = key.split_once('/').unwrap_or(("", key));
    oven.metadata.namespace = namespace.into();
    oven.metadata.name = name.into();
    if !tier.is_empty() {
        oven.metadata.labels.insert("tier", tier.into());
    }
    oven
}

struct Ovens(GroupVersionKind);

impl Presenter for Ovens {
    fn gvk(&self) -> &GroupVersionKind {
        &self.0
    }

    fn show(&self, stored: Box<dyn Object>) -> Result<Box<dyn Object>, Rejection> {
        Ok(stored)
    }

    fn empty(&self) -> Box<dyn Object> {
        Oven::default().into()
    }

    fn empty_list(&self, metadata: ListMeta) -> Result<Box<dyn Object>, Rejection> {
        Ok(List::<Oven> { metadata, ..List::default() }.into())
    }

    fn columns(&self) -> Vec<TableColumnDefinition> {
        // The description looks like the place where the rows belong.
        let description = Str::from("\"rows\":[] \"rows\": null\nrows: []\n");
        let column = |name: &str| TableColumnDefinition {
            name: name.into(),
            description: description.clone(),
            ..Default::default()
        };
        vec![column("Name"), column("Note")]
    }

    fn cells(&self, shown: &dyn Object) -> Result<Vec<Value>, Rejection> {
        let oven: &Oven = shown.downcast_ref().unwrap();
        Ok(vec![oven.metadata.name.as_str().into(), oven.note.as_str().into()])
    }
}

struct Fixture {
    storage: Arc<Faulty>,
    codecs: CodecFactory,
    collection: Collection,
    decodes: Arc<AtomicUsize>,
}

impl Fixture {
    /// A ready collection with these ovens, which get the revisions from 2 on.
    async fn with(keys: &[&str]) -> Self {
        let fixture = Self::on(Arc::default(), true);
        fixture.collection.ready().await;
        for key in keys {
            fixture.put(&oven(key, "")).await;
        }
        settle().await;
        fixture
    }

    fn on(storage: Arc<Faulty>, is_namespaced: bool) -> Self {
        let codecs = CodecFactory::new(Scheme::builder().hub::<Oven>().spoke_of::<OldOven, Oven>().build().unwrap());
        let codec = codecs.storage(Oven::GVK.group_version(), Format::Protobuf);
        let decodes = Arc::new(AtomicUsize::new(0));
        let counter = decodes.clone();
        let collection = Collection::start(Settings {
            storage: storage.clone(),
            prefix: PREFIX.into(),
            resource: GroupResource::new("example.com", "ovens"),
            is_namespaced,
            selectable: vec!["note".into(), "lit".into()],
            decode: Arc::new(move |value| {
                counter.fetch_add(1, Ordering::Relaxed);
                Ok(codec.decode(value)?.into_object())
            }),
        });
        Self { storage, codecs, collection, decodes }
    }

    fn decodes(&self) -> usize {
        self.decodes.load(Ordering::Relaxed)
    }

    async fn put(&self, oven: &Oven) -> Revision {
        let value = self.codecs.encoder(Format::Protobuf).to_vec(oven).unwrap();
        self.write(&oven.metadata.namespace, &oven.metadata.name, Some(value)).await
    }

    async fn delete(&self, key: &str) -> Revision {
        let (namespace, name) = key.split_once('/').unwrap();
        self.write(namespace, name, None).await
    }

    /// Writes as a registry does: on a guess from the cache, and again after a conflict.
    async fn write(&self, namespace: &str, name: &str, value: Option<Vec<u8>>) -> Revision {
        let mut current = self.collection.cached(namespace, name);
        loop {
            let expected = current.map(|stored| stored.revision());
            match self.collection.write(namespace, name, expected, value.clone().map(Into::into)).await.unwrap() {
                Swap::Done(revision) => return revision,
                Swap::Conflict(other) => current = other,
            }
        }
    }

    /// Takes a revision with a key of another resource, whose name starts alike.
    async fn write_elsewhere(&self) -> Revision {
        let key = format!("{PREFIX}x/a/{}", self.storage.revision().await.unwrap());
        let Written::At(revision) = self.storage.write(&key, None, Some("secret".into())).await.unwrap() else {
            panic!("the key is taken");
        };
        revision
    }

    fn negotiate(&self, request: &Request, accept: &str) -> Negotiated {
        let gvk = Oven::GVK.group_kind().with_version(request.gvr().unwrap().version());
        let endpoint = self.codecs.endpoint_for(&gvk);
        let is_watch = request.verb() == Some(Verb::Watch);
        let negotiated = if is_watch { endpoint.negotiate_watch(accept) } else { endpoint.negotiate(accept) };
        negotiated.unwrap().to_version(gvk.group_version()).table_options(request.options().unwrap())
    }

    /// `path` follows the group, as in `v2/ovens?limit=1`.
    async fn send(&self, path: &str, accept: &str) -> Result<Body, Status> {
        let request = request(path);
        let negotiated = self.negotiate(&request, accept);
        let presenter = Arc::new(Ovens(Oven::GVK.group_kind().with_version(request.gvr().unwrap().version())));
        let response = match request.verb() {
            Some(Verb::Watch) => self.collection.watch(&request, negotiated, presenter).await,
            Some(Verb::List) => self.collection.list(&request, negotiated, presenter).await,
            _ => self.collection.get(&request, negotiated, presenter).await,
        };
        Ok(response?.into_body())
    }

    async fn json(&self, path: &str) -> Result<Json, Status> {
        Ok(serde_json::from_slice(&read_all(self.send(path, "").await?).await).unwrap())
    }

    /// A list of all namespaces.
    async fn list(&self, query: &str) -> Result<Json, Status> {
        self.json(&format!("v2/ovens?{query}")).await
    }

    /// A watch of all namespaces.
    async fn watch(&self, query: &str) -> Watch {
        Watch::new(self.send(&format!("v2/ovens?watch=1&{query}"), "").await.unwrap())
    }
}

fn request(path: &str) -> Request {
    Request::parse("GET", &format!("/apis/example.com/{path}")).unwrap()
}

async fn read_all(mut body: Body) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some(chunk) = body.next().await {
        bytes.extend_from_slice(&chunk.unwrap());
    }
    bytes
}

/// A paused clock moves only once every task waits.
async fn settle() {
    sleep(Duration::from_millis(1)).await;
}

/// `namespace/name@version`.
fn brief(object: &Json) -> String {
    let text = |field: &str| object["metadata"][field].as_str().unwrap_or_default();
    format!("{}/{}@{}", text("namespace"), text("name"), text("resourceVersion"))
}

fn items(list: &Json) -> Vec<String> {
    list["items"].as_array().unwrap().iter().map(brief).collect()
}

fn token_of(list: &Json) -> &str {
    list["metadata"]["continue"].as_str().unwrap_or_default()
}

/// The client's side of a watch in JSON.
struct Watch {
    body: Body,
    has_ended: bool,
}

impl Watch {
    fn new(body: Body) -> Self {
        Self { body, has_ended: false }
    }

    /// The events that come before the watch falls silent for a moment.
    async fn events(&mut self) -> Vec<Json> {
        let mut events = Vec::new();
        while let Ok(next) = timeout(Duration::from_millis(1), self.body.next()).await {
            let Some(chunk) = next else {
                self.has_ended = true;
                break;
            };
            events.extend(
                serde_json::Deserializer::from_slice(&chunk.unwrap()).into_iter().map(Result::<Json, _>::unwrap),
            );
        }
        events
    }

    /// The same, as `ADDED a/x@2`, `BOOKMARK 5`, `BOOKMARK 5 end` or `ERROR 410`.
    async fn briefs(&mut self) -> Vec<String> {
        self.events().await.iter().map(event_brief).collect()
    }
}

fn event_brief(event: &Json) -> String {
    let object = &event["object"];
    match event["type"].as_str().unwrap() {
        "ERROR" => format!("ERROR {}", object["code"]),
        "BOOKMARK" => {
            let is_end = object["metadata"]["annotations"]["k8s.io/initial-events-end"] == "true";
            let version = object["metadata"]["resourceVersion"].as_str().unwrap();
            format!("BOOKMARK {version}{}", if is_end { " end" } else { "" })
        }
        other => format!("{other} {}", brief(object)),
    }
}
