//! The bodies of applies for the built-in kinds.

use std::fmt::Debug;

use apimachinery::patch::apply_body;
use apimachinery::testing::any;
use apimachinery::testing::proptest::prelude::*;
use apimachinery::testing::proptest::strategy::ValueTree;
use apimachinery::testing::proptest::test_runner::TestRunner;
use apimachinery::{Object, Reflect, Value, yaml};
use apimachinery_api::{admissionregistration, apps, batch, core, networking, rbac};

/// The body for the object that `given` decodes to, without its `apiVersion` and `kind`.
fn body<T: Object + Reflect>(given: &str) -> Value {
    let mut body = apply_body(&yaml::from_str::<T>(given).unwrap()).unwrap();
    body.content_mut().retain(|name, _| name != "apiVersion" && name != "kind");
    body.into()
}

#[track_caller]
fn sends_as_given<T: Object + Reflect>(given: &str) {
    assert_eq!(body::<T>(given), yaml::from_str::<Value>(given).unwrap());
}

#[test]
fn required_scalars_are_sent_with_their_struct_and_nothing_else_is() {
    sends_as_given::<apps::v1::Deployment>("{metadata: {name: a}, spec: {replicas: 0}}");
    sends_as_given::<apps::v1::Deployment>("{spec: {template: {spec: {nodeName: a}}}}");
    sends_as_given::<apps::v1::DaemonSet>("{metadata: {name: a}}");
    sends_as_given::<core::v1::Service>("{spec: {ports: [{port: 80}]}}");
    sends_as_given::<core::v1::Service>(
        "{status: {conditions: [{type: Ready, status: 'True', reason: Up, message: ''}]}}",
    );
    sends_as_given::<core::v1::Pod>(
        "{spec: {containers: [{name: a, lifecycle: {preStop: {sleep: {seconds: 0}}}}],
                 volumes: [{name: a, iscsi: {targetPortal: a, iqn: b, lun: 0}}]}}",
    );
    sends_as_given::<apps::v1::ControllerRevision>("{revision: 1}");
    sends_as_given::<rbac::v1::Role>("{rules: [{resources: [pods]}]}");
}

fn has_null(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().any(has_null),
        // The generator puts any JSON into this raw fragment, and that is sent as it is.
        Value::Map(members) => members.iter().any(|(name, member)| name != "fieldsV1" && has_null(member)),
        other => other.is_null(),
    }
}

fn sends_no_null<T: Object + Reflect + Debug>() {
    let mut runner = TestRunner::deterministic();
    let objects = any::<T>();
    for _ in 0..25 {
        let body = Value::from(apply_body(&objects.new_tree(&mut runner).unwrap().current()).unwrap());
        assert!(!has_null(&body), "{body:?}");
    }
}

#[test]
fn no_body_has_a_null() {
    sends_no_null::<apps::v1::StatefulSet>();
    sends_no_null::<batch::v1::CronJob>();
    sends_no_null::<core::v1::Event>();
    sends_no_null::<core::v1::Node>();
    sends_no_null::<core::v1::Secret>();
    sends_no_null::<networking::v1::Ingress>();
    sends_no_null::<rbac::v1::ClusterRole>();
    sends_no_null::<admissionregistration::v1::ValidatingWebhookConfiguration>();
}
