//! The real types of k8s-openapi and kube-rs as stored objects. These tests need no cluster.

use apimachinery::meta::{ObjectMeta, OwnerReference};
use apimachinery::scheme::Scheme;
use apimachinery::webhook::AdmissionWebhook;
use apimachinery::{Foreign, GroupVersion, Metadata, ObjectKey, StoredObject};
use k8s_openapi::api::core::v1::{ConfigMap, Pod, Secret};
use kube::{CustomResource, Resource, ResourceExt};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, CustomResource)]
#[kube(group = "example.com", version = "v1", kind = "Oven", namespaced, derive = "Default", derive = "PartialEq")]
struct OvenSpec {
    celsius: u64,
}

fn metadata() -> Value {
    json!({
        "name": "web", "namespace": "shop", "uid": "u1", "resourceVersion": "7", "labels": {"tier": "front"},
        "creationTimestamp": "2026-01-02T03:04:05Z",
        "managedFields": [{"manager": "kubectl", "operation": "Apply", "fieldsV1": {"f:spec": {}}}],
    })
}

fn foreign<T: DeserializeOwned>(object: Value) -> Foreign<T> {
    Foreign(serde_json::from_value(object).unwrap())
}

fn pod() -> Foreign<Pod> {
    foreign(json!({"metadata": metadata(), "spec": {"containers": [{"name": "app", "image": "nginx"}]}}))
}

fn oven() -> Foreign<Oven> {
    foreign(json!({"metadata": metadata(), "spec": {"celsius": u64::MAX}}))
}

fn edits_agree<T: Resource + Clone + PartialEq>(mut object: Foreign<T>)
where
    Foreign<T>: StoredObject,
{
    assert_eq!(object.key(), ObjectKey::new("shop", "web"));
    assert_eq!(object.read_resource_version(), "7");

    object.labels_mut().insert("tier".into(), "back".into());
    assert_eq!(object.read_metadata().unwrap().labels["tier"], "back");

    let mut expected = object.clone();
    expected.finalizers_mut().push("example.com/oven".into());
    assert!(object.edit_metadata(|metadata| metadata.insert_finalizer("example.com/oven")).unwrap());
    assert_eq!(object, expected);
}

#[test]
fn edits_through_the_type_and_through_the_metadata_agree() {
    edits_agree(pod());
    edits_agree(oven());
}

#[test]
fn a_time_from_the_clock_does_not_block_an_edit() {
    let mut pod = pod();
    let precise = "2026-01-02T03:04:05.678Z".parse().unwrap();
    pod.status.get_or_insert_default().start_time = Some(k8s_openapi::apimachinery::pkg::apis::meta::v1::Time(precise));
    pod.edit_metadata(|metadata| metadata.set_label("seen", "yes")).unwrap();
    assert_eq!(pod.labels()["seen"], "yes");
}

#[test]
fn they_own_things_as_they_do_in_kube_rs() {
    let (oven, mut child) = (oven(), pod());
    child.edit_metadata(|metadata| metadata.set_controller(&oven)).unwrap().unwrap();
    let mut expected = oven.controller_owner_ref(&()).unwrap();
    expected.block_owner_deletion = Some(true);
    assert_eq!(child.owner_references(), [expected]);

    let reference = OwnerReference::to(&pod()).unwrap();
    assert_eq!([&reference.api_version, &reference.kind, &reference.uid], ["v1", "Pod", "u1"]);
    assert!(ObjectMeta { namespace: "other".into(), ..Default::default() }.set_owner(&pod()).is_err());
}

#[test]
fn debug_hides_a_secret_and_is_the_types_own_otherwise() {
    let content = json!({
        "apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db"}, "stringData": {"password": "hunter2"},
    });
    let secret: Foreign<Secret> = foreign(content.clone());
    assert_eq!(format!("{secret:?}"), r#"Foreign { apiVersion: "v1", kind: "Secret", metadata: {"name": "db"}, .. }"#);
    let list: Foreign<k8s_openapi::List<Secret>> = foreign(json!({"metadata": {}, "items": [content]}));
    assert!(!format!("{list:?}").contains("hunter2"));

    let settings: Foreign<ConfigMap> = foreign(json!({"metadata": {}, "data": {"colour": "red"}}));
    assert_eq!(format!("{settings:?}"), format!("Foreign({:?})", settings.0));
}

#[test]
fn a_webhook_validates_a_custom_resource() {
    let scheme = Scheme::builder()
        .kind_as::<Foreign<Oven>>(GroupVersion::new("example.com", "v1").with_kind("Oven"))
        .validation(|oven: &Foreign<Oven>, errors| {
            if oven.spec.celsius > 500 {
                errors.invalid("spec.celsius", &oven.spec.celsius, "must be at most 500");
            }
        });
    let webhook = AdmissionWebhook::new(scheme.build().unwrap());
    let response = |celsius: u64| {
        let request = json!({"uid": "7", "operation": "CREATE", "object": Oven::new("left", OvenSpec { celsius })});
        let review = json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request});
        let answer: Value = serde_json::from_slice(&webhook.validate(review.to_string().as_bytes()).unwrap()).unwrap();
        answer["response"].clone()
    };
    assert_eq!(response(400)["allowed"], true);
    assert_eq!(
        response(900)["status"]["message"],
        r#"Oven.example.com "left" is invalid: spec.celsius: Invalid value: 900: must be at most 500"#
    );
}
