//! kube-apiserver quotes a Secret's values in many of its answers. No error may pass them on.

use std::collections::BTreeMap;

use apimachinery::codec::FieldValidation;
use apimachinery::meta::ObjectMeta;
use apimachinery::patch::{Patch, PatchType};
use apimachinery::{Foreign, Metadata, Object, Reflect, Unstructured};
use apimachinery_api::core::v1::Secret;
use apimachinery_client::{Bytes, Client, Error, ResponseFuture, Transport, http};

use crate::support::{self, parse};

/// The stored value and its base64, and what the requests send.
const VALUES: [&str; 6] = ["STORED", "U1RPUkVE", "HUNTER", "SFVOVEVS", "98765432", "'H'"];

fn assert_hides_values(error: &Error) {
    let mut shown = format!("{error} {error:?} {error:#?} {:?}", error.status());
    if let Some(status) = error.status() {
        shown += &apimachinery::json::to_string(status).unwrap();
    }
    let mut next = std::error::Error::source(error);
    while let Some(source) = next {
        shown += &format!("{source} {source:?}");
        next = source.source();
    }
    assert!(!VALUES.iter().any(|value| shown.contains(value)), "{shown}");
}

async fn with_secret() -> Client {
    let client = support::in_new_namespace().await;
    client.api::<Secret>().create(&parse("{metadata: {name: s}, stringData: {k: STORED}}")).await.unwrap();
    client
}

#[tokio::test]
async fn refused_patches_show_no_value() {
    let secrets = with_secret().await.api::<Secret>().field_validation(FieldValidation::Strict);
    let fields = [
        "data: {x: HUNTER!}",
        "data: {x: 98765432}",
        "stringData: {x: 98765432}",
        "stringData: {x: {y: HUNTER}}",
        "stringData: {x: [HUNTER]}",
        "stringData: {x: 'a\": HUNTER', y: 1}",
        "stringData: [{x: HUNTER}]",
        "stringData: HUNTER",
        "stringData: {x: HUNTER}, misspelled: HUNTER",
        "stringData: {x: HUNTER}, $patch: unknown",
        "stringData: {x: HUNTER}, type: other",
        "data: {$patch: HUNTER}",
        "stringData: {'a key': HUNTER}",
    ];
    for patch_type in [PatchType::Merge, PatchType::Strategic, PatchType::Apply] {
        for fields in fields {
            let body = parse(&format!("{{apiVersion: v1, kind: Secret, metadata: {{name: s}}, {fields}}}"));
            let outcome = secrets.patch("s", &Patch::new(patch_type, body)).await;
            assert_hides_values(&outcome.expect_err(&format!("{patch_type:?} {fields}")));
        }
    }
    let targets = [
        "/kind",
        "/apiVersion",
        "/type",
        "/immutable",
        "/misspelled",
        "/metadata/name",
        "/metadata/namespace",
        "/metadata/uid",
        "/metadata/resourceVersion",
        "/metadata/labels",
        "/metadata/creationTimestamp",
    ];
    for target in targets {
        let copy = Patch::new(PatchType::Json, parse(&format!("[{{op: copy, from: /data/k, path: {target}}}]")));
        assert_hides_values(&secrets.patch("s", &copy).await.expect_err(target));
    }
}

#[tokio::test]
async fn the_reason_survives_without_the_value() {
    let secrets = with_secret().await.api::<Secret>();
    let error = secrets.patch("s", &Patch::new(PatchType::Merge, parse("data: {x: HUNTER!}"))).await.unwrap_err();
    assert!(error.to_string().contains("Invalid value: <redacted>: illegal base64 data"), "{error}");
}

#[tokio::test]
async fn refused_objects_show_no_value() {
    let client = with_secret().await;
    let secrets = client.api::<Secret>();
    let mut frozen = secrets.edit("s", |secret| secret.immutable = Some(true)).await.unwrap();
    frozen.data.insert("k", "HUNTER".into());
    assert_hides_values(&secrets.update(&frozen).await.unwrap_err());
    assert_hides_values(&secrets.force().apply(&frozen).await.unwrap_err());
    assert_hides_values(&secrets.edit("s", |secret| secret.data = frozen.data.clone()).await.unwrap_err());

    let untyped = secrets.with_type::<Unstructured>().field_validation(FieldValidation::Strict);
    for fields in [
        "data: {x: HUNTER!}",
        "data: {x: [98765432]}",
        "stringData: {x: 98765432}",
        "stringData: {x: HUNTER}, misspelled: HUNTER",
        "stringData: {.dockerconfigjson: HUNTER}, type: kubernetes.io/dockerconfigjson",
    ] {
        let object = parse(&format!("{{metadata: {{name: other}}, {fields}}}"));
        assert_hides_values(&untyped.create(&object).await.unwrap_err());
        assert_hides_values(&untyped.apply(&object).await.unwrap_err());
    }
}

#[tokio::test]
async fn malformed_raw_bodies_show_no_value() {
    let client = with_secret().await;
    let path = format!("/api/v1/namespaces/{}/secrets/s?fieldManager=tests", client.namespace());
    let bodies = [
        r#"{"data":{"k":"HUNTER""#,
        r#"{"data":{"k":"HUNTER"},"kind":5}"#,
        r#"{"stringData":{"k":HUNTER},"kind":[]}"#,
        "stringData: {k: *HUNTER}",
        "stringData: {k: !!int HUNTER}",
        "stringData: {k: {{HUNTER}}}",
    ];
    let requests = [
        ("PUT", "application/json"),
        ("PUT", "application/yaml"),
        ("PUT", "application/vnd.kubernetes.protobuf"),
        ("PATCH", "application/merge-patch+json"),
        ("PATCH", "application/strategic-merge-patch+json"),
        ("PATCH", "application/json-patch+json"),
        ("PATCH", "application/apply-patch+yaml"),
    ];
    for (method, content_type) in requests {
        for body in bodies {
            let request = http::Request::builder().method(method).uri(&path).header("content-type", content_type);
            assert_hides_values(&client.request(request.body(body).unwrap()).await.unwrap_err());
        }
    }
}

/// Answers as an admission webhook might, which quotes what it refuses.
struct Tactless;

impl Transport for Tactless {
    fn send(&self, _: http::Request<Bytes>) -> ResponseFuture<'_> {
        let message = "HUNTER or SFVOVEVS is too weak";
        let status = serde_json::json!({"kind": "Status", "apiVersion": "v1", "status": "Failure", "code": 403, "message": message});
        let response = http::Response::builder().status(403).header("content-type", "application/json");
        let response = response.header("warning", format!("299 - {message:?}")).body(status.to_string().into());
        Box::pin(async { Ok(response.unwrap()) })
    }
}

#[tokio::test]
async fn a_webhook_cannot_echo_what_was_sent() {
    support::warnings();
    let secrets = Client::from_transport(Tactless).api::<Secret>();
    let mut errors = Vec::new();
    for fields in ["stringData: {k: HUNTER}", "data: {k: SFVOVEVS}"] {
        let secret = parse(&format!("{{metadata: {{name: s}}, {fields}}}"));
        errors.push(secrets.create(&secret).await.unwrap_err());
        errors.push(secrets.apply(&secret).await.unwrap_err());
    }
    let patch = Patch::new(PatchType::Json, parse("[{op: add, path: /data/k, value: SFVOVEVS}]"));
    errors.push(secrets.patch("s", &patch).await.unwrap_err());
    for error in errors {
        assert_eq!(error.status().unwrap().message, "<redacted> or <redacted> is too weak");
    }
    let log = support::warnings();
    assert!(log.contains("is too weak") && !VALUES.iter().any(|value| log.contains(value)), "{log}");
}

#[tokio::test]
async fn what_kubectl_noted_in_an_annotation_is_not_shown() {
    let secrets = with_secret().await.api::<Secret>();
    let applied = r#"{"apiVersion":"v1","kind":"Secret","stringData":{"k":"HUNTER"}}"#;
    let note = |secret: &mut Secret| secret.set_annotation("kubectl.kubernetes.io/last-applied-configuration", applied);
    let shown = [
        format!("{:?}", secrets.edit("s", note).await.unwrap()),
        format!("{:?}", secrets.metadata().list().await.unwrap()),
        format!("{:?}", secrets.with_type::<Unstructured>().list().await.unwrap()),
        format!("{:?}", secrets.get_table("s").await.unwrap()),
    ];
    for text in shown {
        assert!(!VALUES.iter().any(|value| text.contains(value)), "{text}");
    }
}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", kind = "Secret", plural = "secrets", namespaced)]
struct Mistyped {
    metadata: ObjectMeta,
    data: BTreeMap<String, i32>,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct SerdeMistyped {
    data: BTreeMap<String, i32>,
}

#[tokio::test]
async fn a_secret_that_does_not_fit_its_type_shows_no_value() {
    let typed = with_secret().await.api::<Mistyped>();
    assert_hides_values(&typed.get("s").await.unwrap_err());
    assert_hides_values(&typed.list().await.unwrap_err());
    let foreign = typed.with_type::<Foreign<SerdeMistyped>>();
    assert_hides_values(&foreign.get("s").await.unwrap_err());
    assert_hides_values(&foreign.list().await.unwrap_err());
    assert_hides_values(&foreign.edit("s", |_| {}).await.unwrap_err());
}
