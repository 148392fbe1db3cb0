//! What the verbs send, and what they make of answers that a real server seldom gives.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use apimachinery::meta::ObjectMeta;
use apimachinery::rest::Mapping;
use apimachinery::{Foreign, Metadata, Object, Reflect, Unstructured, Value, yaml};
use apimachinery_api::core::v1::{ConfigMap, Node};
use apimachinery_client::{Body, Bytes, Client, Error, ErrorKind, ResponseFuture, Transport, http};
use futures_util::future::join_all;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Gives its answers in order, and notes each request.
#[derive(Default)]
struct Script {
    answers: Mutex<VecDeque<(u16, String)>>,
    requests: Mutex<Vec<http::Request<Bytes>>>,
}

impl Transport for Script {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        self.requests.lock().unwrap().push(request);
        let (code, body) = self.answers.lock().unwrap().pop_front().expect("one request too many");
        let response = http::Response::builder().status(code).header("content-type", "application/json");
        Box::pin(async move { Ok(response.body(Body::from(body)).unwrap()) })
    }
}

fn scripted(answers: impl IntoIterator<Item = (u16, String)>) -> (Client, Arc<Script>) {
    let script = Arc::new(Script { answers: Mutex::new(answers.into_iter().collect()), ..Script::default() });
    (Client::from_transport(script.clone()), script)
}

fn map(version: u32) -> (u16, String) {
    (
        200,
        format!(r#"{{"apiVersion":"v1","kind":"ConfigMap","metadata":{{"name":"a","resourceVersion":"{version}"}}}}"#),
    )
}

fn refused(code: u16, reason: &str) -> (u16, String) {
    (code, format!(r#"{{"apiVersion":"v1","kind":"Status","status":"Failure","reason":"{reason}","code":{code}}}"#))
}

#[tokio::test]
async fn a_request_that_would_reach_other_objects_is_not_sent() {
    let (client, _) = scripted([]);
    let maps = client.api::<ConfigMap>();
    let elsewhere: ConfigMap = yaml::from_str("metadata: {name: a, namespace: other}").unwrap();
    let nodes = client.api_for::<Unstructured>(&Mapping::of::<Node>());
    let errors = [
        maps.get("").await.unwrap_err(),
        maps.get("../secrets/a").await.unwrap_err(),
        maps.delete("").await.unwrap_err(),
        maps.delete("..").await.unwrap_err(),
        maps.update(&ConfigMap::default()).await.unwrap_err(),
        maps.apply(&ConfigMap::default()).await.unwrap_err(),
        maps.namespace("").list().await.unwrap_err(),
        maps.namespace("").delete_collection().await.unwrap_err(),
        maps.namespace("shop").create(&elsewhere).await.unwrap_err(),
        maps.delete_collection().labels(" ").await.unwrap_err(),
        maps.delete_collection().fields("").await.unwrap_err(),
        maps.wait_until("", Duration::MAX, |_| true).await.unwrap_err(),
        maps.wait_until_deleted("", Duration::MAX).await.unwrap_err(),
        maps.metadata().update(&yaml::from_str("metadata: {name: a}").unwrap()).await.unwrap_err(),
        nodes.namespace("shop").delete_collection().await.unwrap_err(),
        client.get_raw("http://127.0.0.1:1/version").await.unwrap_err(),
    ];
    for error in errors {
        assert_eq!(error.kind(), ErrorKind::Request, "{error}");
    }
}

#[tokio::test]
async fn an_answer_that_is_not_the_object_is_an_error() {
    for body in ["", "{}", "[]", r#"{"message":"welcome"}"#, r#"{"apiVersion":"v1","kind":"Pod"}"#] {
        let (client, _) = scripted(vec![(200, body.to_owned()); 4]);
        let maps = client.api::<ConfigMap>();
        let errors = [
            maps.get("a").await.unwrap_err(),
            maps.delete("a").await.unwrap_err(),
            maps.get_table("a").await.unwrap_err(),
            maps.with_type::<Unstructured>().get("a").await.unwrap_err(),
        ];
        for error in errors {
            assert_eq!(error.kind(), ErrorKind::Response, "{body}: {error}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn an_edit_sends_the_difference_and_the_version_and_gives_up_at_last() {
    let (client, script) = scripted((0..100).flat_map(|version| [map(version), refused(409, "Conflict")]));
    let error = client.api::<ConfigMap>().edit("a", |map| map.set_label("k", "v")).await.unwrap_err();
    assert!(error.is_conflict());
    let requests = script.requests.lock().unwrap();
    assert_eq!(requests.len(), 62);
    assert_eq!(requests[3].body(), r#"{"metadata":{"labels":{"k":"v"},"resourceVersion":"1"}}"#);
}

#[tokio::test(start_paused = true)]
async fn a_json_patch_that_fails_is_repeated_only_if_the_object_has_changed() {
    let set_null = |object: &mut Unstructured| object.set(["spec"], Value::Null).unwrap();
    let (client, _) = scripted([map(1), refused(422, "Invalid"), map(2), map(2), map(3)]);
    let edited = client.api::<ConfigMap>().with_type().edit("a", set_null).await.unwrap();
    assert_eq!(edited.resource_version(), "3");

    let (client, _) = scripted([map(1), refused(422, "Invalid"), map(1)]);
    let error = client.api::<ConfigMap>().with_type().edit("a", set_null).await.unwrap_err();
    assert!(error.status().unwrap().is_invalid());
}

#[tokio::test]
async fn an_apply_leaves_out_the_options_that_serde_writes_as_null() {
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Spec {
        size: Option<i32>,
        shelves: Vec<Spec>,
    }

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Object)]
    #[object(group = "example.com", version = "v1", serde)]
    struct Whole {
        metadata: ObjectMeta,
        spec: Spec,
    }

    #[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
    #[object(group = "example.com", version = "v1")]
    struct Partly {
        metadata: ObjectMeta,
        #[api(serde)]
        spec: Spec,
    }

    async fn sent<T: Object + Reflect>(spec: &serde_json::Value) -> serde_json::Value {
        let (client, script) = scripted([refused(403, "Forbidden")]);
        let object: T = yaml::from_str(&json!({"metadata": {"name": "a"}, "spec": spec}).to_string()).unwrap();
        client.api::<ConfigMap>().with_type().apply(&object).await.unwrap_err();
        let body: serde_json::Value = serde_json::from_slice(script.requests.lock().unwrap()[0].body()).unwrap();
        body["spec"].clone()
    }

    let spec = json!({"shelves": [{"size": 0, "shelves": []}, {"shelves": []}]});
    assert_eq!(sent::<Whole>(&spec).await, spec);
    assert_eq!(sent::<Partly>(&spec).await, spec);
    assert_eq!(sent::<Foreign<Whole>>(&spec).await, spec);

    // In untyped content, a null is a value.
    let spec = json!({"size": null});
    assert_eq!(sent::<Foreign<serde_json::Value>>(&spec).await, spec);
}

/// Lists pizzas from the time that it holds.
struct LateCrd(tokio::time::Instant);

impl Transport for LateCrd {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        let pizzas = r#"{"metadata":{"name":"example.com"},"versions":[{"version":"v1","resources":[{"resource":"pizzas",
            "responseKind":{"group":"example.com","version":"v1","kind":"Pizza"},"scope":"Namespaced","verbs":["get"]}]}]}"#;
        let is_listed = request.uri().path() == "/apis" && tokio::time::Instant::now() >= self.0;
        let items = if is_listed { pizzas } else { "" };
        let body =
            format!(r#"{{"apiVersion":"apidiscovery.k8s.io/v2","kind":"APIGroupDiscoveryList","items":[{items}]}}"#);
        Box::pin(async move { Ok(http::Response::new(Body::from(body))) })
    }
}

#[tokio::test(start_paused = true)]
async fn a_lookup_waits_a_moment_for_a_new_crd() {
    let client = Client::from_transport(LateCrd(tokio::time::Instant::now() + Duration::from_millis(900)));
    assert_eq!(client.resolve("pizzas").await.unwrap().gvk().kind(), "Pizza");
    assert_eq!(client.resolve("ovens").await.unwrap_err().kind(), ErrorKind::NoMatch);
}

struct Untrusted;

impl Transport for Untrusted {
    fn send(&self, _: http::Request<Bytes>) -> ResponseFuture<'_> {
        Box::pin(async {
            tokio::time::sleep(Duration::from_millis(10)).await;
            Err(Error::new(ErrorKind::Tls, "unknown issuer"))
        })
    }
}

#[tokio::test(start_paused = true)]
async fn every_lookup_learns_why_discovery_failed() {
    let client = Client::from_transport(Untrusted);
    for outcome in join_all((0..5).map(|_| client.resolve("pods"))).await {
        assert_eq!(
            format!("{:?}", outcome.unwrap_err()),
            "Tls: cannot discover the server's resources: unknown issuer"
        );
    }
}
