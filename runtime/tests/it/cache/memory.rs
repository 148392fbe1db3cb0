//! Shared field sets, and packed caches that lose nothing.

use std::sync::Arc;

use apimachinery::meta::{FieldsV1, ManagedFieldsEntry, ObjectMeta};
use apimachinery::rest::Mapping;
use apimachinery::{Foreign, Object, ObjectKey, Reflect, StoredObject, Unstructured, json, protobuf};
use apimachinery_api::core::v1::Pod;
use apimachinery_client::{Body, Client, ResponseFuture, Transport};
use apimachinery_runtime::cache::{Informers, Watch};
use bytes::Bytes;
use futures_util::stream;

use super::{key, start};
use crate::fake::{FakeServer, Widget, widget};

const POD: &str = include_str!("../../../../benches/data/pod.json");

fn field_set(metadata: &ObjectMeta) -> &[u8] {
    metadata.managed_fields[0].fields_v1.as_ref().unwrap().as_bytes()
}

#[tokio::test(start_paused = true)]
async fn equal_field_sets_are_shared() {
    for watch in [Watch::new(), Watch::new().packed()] {
        let (_server, informers, cache) = start(&[], watch).await;
        for (name, set) in [("a", r#"{"f:spec":{}}"#), ("b", r#"{"f:spec":{}}"#), ("c", r#"{"f:status":{}}"#)] {
            let mut object = widget(name, 1);
            let fields_v1 = Some(Box::new(FieldsV1::from_bytes(set)));
            object.metadata.managed_fields.push(ManagedFieldsEntry { fields_v1, ..Default::default() });
            informers.client().api().create(&object).await.unwrap();
        }
        let objects = cache.list().await.unwrap();
        assert_eq!(field_set(&objects[0].metadata).as_ptr(), field_set(&objects[1].metadata).as_ptr());
        assert_eq!(field_set(&objects[2].metadata), br#"{"f:status":{}}"#);
    }
}

/// Reads the one pod from a plain cache and from a packed one, and checks that the second is packed and the same.
async fn read_both<T: Object + Reflect + StoredObject + PartialEq>(client: &Client) -> Arc<T> {
    let watch = Watch::<T>::of(&Mapping::of::<Pod>());
    let plain = Informers::new(client.clone()).cache(watch.clone()).list().await.unwrap().remove(0);
    let packed = Informers::new(client.clone()).cache(watch.packed());
    let first = packed.list().await.unwrap().remove(0);
    assert_eq!(first, plain);
    assert!(!Arc::ptr_eq(&first, &packed.peek(&plain.key()).unwrap()), "each read decodes");
    first
}

#[tokio::test(start_paused = true)]
async fn packing_keeps_unknown_fields_of_json() {
    let server = FakeServer::new();
    let mut pod: Unstructured = json::from_str(POD).unwrap();
    pod.set(["spec", "future"], "kept").unwrap();
    server.client().api_for(&Mapping::of::<Pod>()).create(&pod).await.unwrap();

    let typed = read_both::<Pod>(&server.client()).await;
    assert!(json::to_string(&*typed).unwrap().contains(r#""future":"kept""#));
    assert!(!typed.metadata.managed_fields.is_empty());
    read_both::<Unstructured>(&server.client()).await;
    read_both::<Foreign<serde_json::Value>>(&server.client()).await;
}

/// Answers every request with one protobuf list, and every watch with silence.
struct ProtobufList(Vec<u8>);

impl Transport for ProtobufList {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        let query = request.uri().query().unwrap_or_default();
        let response = http::Response::builder().header("content-type", "application/vnd.kubernetes.protobuf");
        let response = if query.contains("sendInitialEvents") {
            response.status(422).body(Body::default())
        } else if query.contains("watch") {
            response.body(Body::from_stream(stream::pending()))
        } else {
            response.body(self.0.clone().into())
        };
        Box::pin(async { Ok(response.unwrap()) })
    }
}

#[tokio::test(start_paused = true)]
async fn packing_keeps_unknown_fields_of_protobuf() {
    #[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
    #[object(group = "", version = "v1", kind = "Pod")]
    struct NewerPod {
        #[api(tag = 1)]
        metadata: ObjectMeta,
        #[api(tag = 99)]
        future: String,
    }
    let mut list = apimachinery::meta::List::<NewerPod>::default();
    list.metadata.resource_version = "1".into();
    list.items.push(NewerPod { metadata: json::from_str::<Pod>(POD).unwrap().metadata, future: "kept".into() });
    let client = Client::from_transport(ProtobufList(protobuf::to_vec(&list).unwrap()));

    let pod = read_both::<Pod>(&client).await;
    assert_eq!(protobuf::from_slice::<NewerPod>(&protobuf::to_vec(&*pod).unwrap()).unwrap(), list.items[0]);
    json::to_string(&*pod).expect("it prints, as any object from the client does");
}

#[tokio::test(start_paused = true)]
async fn an_object_that_no_format_holds_stays_unpacked() {
    #[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
    #[object(group = "example.com", version = "v1", kind = "Widget", plural = "widgets", namespaced)]
    struct Noted {
        metadata: ObjectMeta,
        #[api(skip)]
        note: u8,
    }
    let (_server, informers, _) = start(&["a"], Watch::new()).await;
    let cache = informers.cache(Watch::<Noted>::new().transform(|noted| noted.note = 7).packed());
    assert_eq!(cache.get(&ObjectKey::new("default", "a")).await.unwrap().unwrap().note, 7);
}

#[tokio::test(start_paused = true)]
async fn a_running_informer_is_packed_when_a_watch_asks() {
    let (_server, informers, cache) = start(&["a"], Watch::new()).await;
    let before = cache.peek(&key("a")).unwrap();
    assert!(Arc::ptr_eq(&before, &cache.peek(&key("a")).unwrap()));
    let _packed = informers.cache(Watch::<Widget>::new().packed());
    assert_eq!(Arc::strong_count(&before), 1);
    assert_eq!(cache.peek(&key("a")), Some(before));
}
