//! The built-in kinds as objects to hold: their `Debug` and their conditions.

use std::fmt::Debug;

use apimachinery::codec::{CodecFactory, Event, Format};
use apimachinery::meta::{Condition, ConditionStatus, List, PartialObjectMetadata};
use apimachinery::scheme::Scheme;
use apimachinery::{Object, Reflect, TypedConditions, Unstructured, json, yaml};
use apimachinery_api::admission::v1::AdmissionReview;
use apimachinery_api::authentication::{self, v1::TokenRequest};
use apimachinery_api::core::v1::{self as core, Pod, PodCondition, Secret, Service};

const SECRET: &str = r#"
apiVersion: v1
kind: Secret
metadata:
  name: db
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"kind":"Secret","stringData":{"token":"hunter2"}}'
data: {password: aHVudGVyMg==}
stringData: {token: hunter2}
type: Opaque
"#;

#[track_caller]
fn assert_hidden(value: &dyn Debug) {
    let text = format!("{value:?} {value:#?}");
    assert!(!text.contains("hunter2") && !text.contains("aHVudGVyMg") && text.contains("<redacted>"), "{text}");
}

#[track_caller]
fn assert_hidden_typed_or_not<T: Object + Reflect>(text: &str) {
    let typed: T = yaml::from_str(text).unwrap();
    assert_hidden(&typed);
    assert_hidden(&Unstructured::from_object(&typed).unwrap());
}

#[test]
fn a_secret_shows_its_keys_and_no_values() {
    let secret: Secret = yaml::from_str(SECRET).unwrap();
    assert_eq!(
        format!("{secret:?}"),
        concat!(
            r#"Secret { metadata: ObjectMeta { name: "db", "#,
            r#"annotations: {"kubectl.kubernetes.io/last-applied-configuration": <redacted>} }, "#,
            r#"data: {"password": <redacted>}, stringData: {"token": <redacted>}, type: "Opaque" }"#,
        )
    );
    assert_hidden(&PartialObjectMetadata::of(&secret).unwrap());

    let codecs = CodecFactory::new(Scheme::builder().install(core::register).build().unwrap());
    let list = List::from(vec![secret]);
    assert_hidden(&Unstructured::from_object(&list).unwrap());
    for &format in Format::ALL {
        let bytes = codecs.encoder(format).to_vec(&list).unwrap();
        assert_hidden(&Event::Added(codecs.decoder().decode(&bytes).unwrap()));
    }
}

#[test]
fn tokens_and_reviews_of_secrets_are_hidden() {
    assert_hidden_typed_or_not::<authentication::v1::TokenReview>("spec: {token: hunter2}");
    assert_hidden_typed_or_not::<authentication::v1beta1::TokenReview>("spec: {token: hunter2}");
    assert_hidden_typed_or_not::<TokenRequest>("status: {token: hunter2}");
    assert_hidden_typed_or_not::<AdmissionReview>("response: {patch: aHVudGVyMg==}");
    let secret = json::to_string(&yaml::from_str::<Secret>(SECRET).unwrap()).unwrap();
    assert_hidden_typed_or_not::<AdmissionReview>(&format!("request: {{object: {secret}}}"));
}

#[test]
fn a_pod_shows_only_what_is_set() {
    let text =
        "spec: {volumes: [{name: tmp, emptyDir: {}}], containers: [{resources: {limits: {cpu: 500m}}}], priority: 0}";
    assert_eq!(
        format!("{:?}", yaml::from_str::<Pod>(text).unwrap()),
        concat!(
            r#"Pod { spec: PodSpec { volumes: [Volume { name: "tmp", emptyDir: EmptyDirVolumeSource }], "#,
            r#"containers: [Container { resources: ResourceRequirements { limits: {"cpu": "500m"} } }], "#,
            r#"priority: 0 } }"#,
        )
    );
}

#[test]
fn conditions_keep_their_own_type() {
    let text = "status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-01-02T03:04:05Z'}]}";
    let mut pod: Pod = yaml::from_str(text).unwrap();
    assert!(pod.condition_holds("Ready"));
    let probed: PodCondition = yaml::from_str("{type: Ready, status: 'True', reason: Probed}").unwrap();
    assert!(pod.insert_condition(probed.clone()));
    assert!(!pod.insert_condition(probed));
    assert_eq!(pod.conditions()[0].reason, "Probed");
    assert_eq!(pod.conditions()[0].last_transition_time.to_string(), "2026-01-02T03:04:05Z");

    let mut service = Service::default();
    assert!(service.insert_condition(Condition::new("Ready", ConditionStatus::TRUE, "Up", "")));
    assert_eq!(service.status.conditions.len(), 1);
}
