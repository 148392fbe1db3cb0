//! The code of `docs/kube-rs.md`, as far as it needs no cluster.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use apimachinery::meta::ObjectMeta;
use apimachinery::protobuf;
use apimachinery_api::core::v1::{ConfigMap, Secret};
use apimachinery_client::ErrorKind;
use kitchen::wrapped::Wrapped;
use kube::{Resource, ResourceExt};
use serde_json::{Value, json};

#[test]
fn the_page_quotes_the_tested_files_exactly() {
    let page = include_str!("../../../docs/kube-rs.md");
    let files = [
        ("their_types.rs", include_str!("live/kube_rs/their_types.rs")),
        ("our_types.rs", include_str!("live/kube_rs/our_types.rs")),
        ("wrapped.rs", include_str!("../src/wrapped.rs")),
        ("transport.rs", include_str!("../src/transport.rs")),
    ];
    for (name, code) in files {
        assert!(page.contains(&format!("```rust\n{code}```\n")), "copy {name} into docs/kube-rs.md");
    }
}

/// It has every field of the metadata, and some that neither library knows.
fn document() -> Value {
    json!({"apiVersion": "v1", "kind": "ConfigMap", "data": {"rye": "4.20"}, "newer": 1, "metadata": {
        "name": "prices", "generateName": "p", "namespace": "shop", "selfLink": "/p", "uid": "u0",
        "resourceVersion": "7", "generation": 2, "creationTimestamp": "2026-01-02T03:04:05Z",
        "deletionTimestamp": "2026-01-03T03:04:05Z", "deletionGracePeriodSeconds": 0,
        "labels": {"tier": "front"}, "annotations": {"note": "a"}, "finalizers": ["example.com/keep"],
        "ownerReferences": [
            {"apiVersion": "v1", "kind": "Pod", "name": "a", "uid": "u1"},
            {"apiVersion": "v1", "kind": "Pod", "name": "b", "uid": "u2", "controller": false, "newer": 2},
        ],
        "managedFields": [{"manager": "kubectl", "operation": "Apply", "fieldsV1": {"f:data": {}}}],
        "newer": 3,
    }})
}

#[test]
fn the_wrapper_loses_no_metadata_in_either_direction() {
    let wrapped: Wrapped<ConfigMap> = serde_json::from_value(document()).unwrap();
    assert_eq!(wrapped.meta(), &serde_json::from_value(document()["metadata"].clone()).unwrap());
    assert_eq!(serde_json::to_value(&wrapped).unwrap(), document());
}

#[test]
fn edits_through_meta_mut_are_written_and_keep_unknown_fields() {
    let mut wrapped: Wrapped<ConfigMap> = serde_json::from_value(document()).unwrap();
    wrapped.labels_mut().insert("seen".into(), "yes".into());
    wrapped.owner_references_mut().remove(0);
    wrapped.meta_mut().finalizers = None;
    wrapped.meta_mut().name = Some("costs".into());

    let mut expected = document();
    let metadata = &mut expected["metadata"];
    metadata["labels"]["seen"] = "yes".into();
    metadata["ownerReferences"].as_array_mut().unwrap().remove(0);
    metadata.as_object_mut().unwrap().remove("finalizers");
    metadata["name"] = "costs".into();
    assert_eq!(serde_json::to_value(&wrapped).unwrap(), expected);
    assert_eq!(wrapped.to_object().unwrap().metadata.name, "costs");
}

#[test]
fn an_object_with_fields_that_json_would_drop_is_not_wrapped() {
    // The envelope holds a ConfigMap whose only field has the tag 15.
    let newer: ConfigMap = protobuf::from_slice(b"k8s\0\x0a\x0f\x0a\x02v1\x12\x09ConfigMap\x12\x02\x78\x01").unwrap();
    assert!(Wrapped::new(newer).unwrap_err().to_string().contains("newer server"));
}

#[test]
fn debug_hides_a_secret() {
    let secret = json!({"metadata": {"name": "db", "annotations": {"a": "hunter2"}}, "stringData": {"b": "hunter2"}});
    let wrapped: Wrapped<Secret> = serde_json::from_value(secret).unwrap();
    assert_eq!(format!("{wrapped:?}"), r#"Wrapped { name: Some("db"), .. }"#);
}

/// A server that reads each request, sends `answer` and hangs up. It counts the requests.
fn serve(answer: &'static str) -> (kube::Config, Arc<AtomicUsize>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let config = kube::Config::new(format!("http://{}", listener.local_addr().unwrap()).parse().unwrap());
    let requests = Arc::new(AtomicUsize::new(0));
    let counter = requests.clone();
    std::thread::spawn(move || {
        for stream in listener.incoming() {
            let mut stream = BufReader::new(stream.unwrap());
            // The body is JSON, and the request's head has no brace.
            stream.read_until(b'}', &mut Vec::new()).unwrap();
            counter.fetch_add(1, Ordering::SeqCst);
            stream.get_mut().write_all(answer.as_bytes()).unwrap();
        }
    });
    (config, requests)
}

#[tokio::test]
async fn a_write_that_may_have_happened_is_sent_once() {
    let cases = [
        ("", Some(ErrorKind::Interrupted)),
        ("HTTP/1.1 201 Created\r\ncontent-length: 9\r\n\r\n{", Some(ErrorKind::Interrupted)),
        ("HTTP/1.1 503 Service Unavailable\r\ncontent-length: 0\r\n\r\n", None),
        ("HTTP/1.1 504 Gateway Timeout\r\ncontent-length: 0\r\n\r\n", None),
    ];
    let map = ConfigMap { metadata: ObjectMeta { name: "once".into(), ..Default::default() }, ..Default::default() };
    for (answer, kind) in cases {
        let (config, requests) = serve(answer);
        let (client, _) = kitchen::transport::clients(config).unwrap();
        let error = client.api::<ConfigMap>().json().create(&map).await.unwrap_err();
        match kind {
            Some(kind) => assert_eq!(error.kind(), kind, "{answer}"),
            None => assert!(error.status().is_some_and(|status| status.code >= 503), "{error}"),
        }
        assert_eq!(requests.load(Ordering::SeqCst), 1, "{answer}");
    }
}
