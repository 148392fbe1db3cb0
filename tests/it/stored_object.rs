//! Keys, and the metadata and conditions of objects however they are held.

use std::collections::{BTreeMap, BTreeSet};

use apimachinery::meta::{Condition, ConditionStatus, ObjectMeta, OwnerReference, PartialObjectMetadata, Status, Time};
use apimachinery::patch::{Patch, PatchType};
// Every trait is in scope at once, so an ambiguous method would not compile.
use apimachinery::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::kitchen::Oven;

/// Like k8s-openapi's `ObjectMeta`, but with fewer fields, and with labels that must be there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct TheirMeta {
    name: Option<String>,
    namespace: Option<String>,
    uid: Option<String>,
    resource_version: Option<String>,
    labels: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finalizers: Option<Vec<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Mixer {
    api_version: Option<String>,
    kind: Option<String>,
    metadata: TheirMeta,
    #[serde(default)]
    turns: u64,
    status: Option<serde_json::Value>,
    #[serde(skip)]
    scratch: i32,
}

/// Like kube-rs's `DynamicObject`, it is written as a map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Flattened {
    metadata: TheirMeta,
    #[serde(flatten)]
    rest: BTreeMap<String, serde_json::Value>,
}

mod theirs {
    pub(super) type ObjectMeta = super::TheirMeta;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Object)]
#[object(group = "example.com", version = "v1", serde)]
struct SerdeKind {
    metadata: theirs::ObjectMeta,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1")]
struct SerdeField {
    #[api(serde)]
    metadata: theirs::ObjectMeta,
}

const WEB: &str = r#"{"metadata":{"name":"web","namespace":"shop","uid":"u1","resourceVersion":"7","labels":{}}}"#;

fn web<T: Reflect>() -> T {
    json::from_str(WEB).unwrap()
}

fn behaves_as_stored(mut object: impl StoredObject) {
    assert_eq!(object.key(), ObjectKey::new("shop", "web"));
    assert_eq!(object.read_resource_version(), "7");
    assert!(object.edit_metadata(|metadata| metadata.insert_finalizer("a/b")).unwrap());
    assert!(!object.edit_metadata(|metadata| metadata.insert_finalizer("a/b")).unwrap());
    assert_eq!(Unstructured::from_object(&object).unwrap().get(("metadata", "finalizers", 0)), Ok(Some("a/b")));
    assert!(object.edit_metadata(|metadata| metadata.drop_finalizer("a/b")).unwrap());

    let erased: &mut dyn Object = &mut object;
    let mut metadata = erased.read_metadata().unwrap().into_owned();
    assert_eq!(metadata, web::<PartialObjectMetadata>().metadata);
    metadata.name = "db".into();
    erased.write_metadata(metadata).unwrap();
    assert_eq!(erased.key().to_string(), "shop/db");
    assert_eq!(PartialObjectMetadata::of(erased).unwrap().metadata.name, "db");
    let patch = Patch::new(PatchType::Merge, Map::<Value>::new().into()).locked(erased).unwrap();
    assert_eq!(patch.into_body()["metadata"]["resourceVersion"].as_str(), Some("7"));
}

#[test]
fn every_way_to_hold_an_object_is_a_stored_object() {
    behaves_as_stored(web::<Oven>());
    behaves_as_stored(web::<PartialObjectMetadata>());
    behaves_as_stored(web::<Unstructured>());
    behaves_as_stored(web::<Foreign<Mixer>>());
    behaves_as_stored(web::<Foreign<Flattened>>());
    behaves_as_stored(web::<Foreign<serde_json::Value>>());
    behaves_as_stored(web::<SerdeKind>());
    behaves_as_stored(web::<SerdeField>());
}

#[test]
fn a_kind_without_object_meta_has_an_empty_key_and_no_metadata() {
    let status: &mut dyn Object = &mut Status::success();
    assert_eq!(status.key(), ObjectKey::default());
    assert_eq!(status.read_metadata().unwrap_err().kind(), ErrorKind::WrongKind);
    assert_eq!(status.write_metadata(ObjectMeta::default()).unwrap_err().kind(), ErrorKind::WrongKind);
    assert!(Foreign(5).read_metadata().is_err());
}

#[test]
fn malformed_metadata_is_an_error_but_keeps_its_key() {
    let content = json!({"metadata": {"name": "web", "resourceVersion": "7", "labels": {"a": 1}}});
    let objects: [Box<dyn Object>; 2] =
        [Unstructured::try_from(content.clone()).unwrap().into(), Foreign(content).into()];
    for object in objects {
        assert_eq!(object.read_metadata().unwrap_err().path().to_string(), "metadata.labels.a");
        assert_eq!(object.key().name(), "web");
        assert_eq!(object.read_resource_version(), "7");
    }
}

#[test]
fn a_foreign_objects_fields_and_metadata_agree() {
    let mut mixer: Foreign<Mixer> = web();
    mixer.turns = u64::MAX;
    assert_eq!(mixer.key().name(), "web");
    mixer.metadata.name = Some("db".into());
    assert_eq!(mixer.key().name(), "db");

    let mut expected = mixer.clone();
    expected.metadata.labels.insert("tier".into(), "back".into());
    mixer.edit_metadata(|metadata| metadata.set_label("tier", "back")).unwrap();
    assert_eq!(mixer, expected);
}

#[test]
fn an_edit_that_would_lose_something_is_refused_and_changes_nothing() {
    let mut mixer: Foreign<Mixer> = web();
    let error = mixer.edit_metadata(|metadata| metadata.set_annotation("a", "b")).unwrap_err();
    assert_eq!(error.path().to_string(), "metadata.annotations");
    assert_eq!(mixer, web());

    mixer.scratch = 5;
    let before = mixer.clone();
    assert_eq!(mixer.edit_metadata(|it| it.insert_finalizer("a/b")).unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(mixer.set_condition(ready(ConditionStatus::TRUE)).unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(mixer.edit_metadata(|it| it.drop_finalizer("a/b")), Ok(false));
    assert_eq!(mixer, before);
}

#[test]
fn a_foreign_object_that_writes_its_kind_can_own_things() {
    let mut mixer: Foreign<Mixer> = web();
    assert_eq!(OwnerReference::to(&mixer).unwrap_err().kind(), ErrorKind::MissingKind);
    mixer.api_version = Some("example.com/v1".into());
    mixer.kind = Some("Mixer".into());

    let mut child: Oven = web();
    assert_eq!(child.set_controller(&mixer), Ok(true));
    let owner = child.meta().controller_reference().unwrap();
    assert_eq!([&owner.api_version, &owner.kind, &owner.name, &owner.uid], ["example.com/v1", "Mixer", "web", "u1"]);
    assert_eq!(child.is_controlled_by(&*mixer.read_metadata().unwrap()), Ok(true));
    assert_eq!(child.remove_owner(&mixer), Ok(true));

    child.set_namespace("other");
    assert_eq!(child.set_owner(&mixer).unwrap_err().message(), "the owner is in another namespace");
}

#[test]
fn keys_print_parse_and_sort() {
    for (text, namespace, name) in [("shop/web", "shop", "web"), ("node", "", "node"), ("system:a", "", "system:a")] {
        assert_eq!(text.parse(), Ok(ObjectKey::new(namespace, name)));
        assert_eq!(ObjectKey::new(namespace, name).to_string(), text);
    }
    assert_eq!("/node".parse(), Ok(ObjectKey::new("", "node")));
    for text in ["", "/", "shop/", "a/b/c"] {
        assert!(text.parse::<ObjectKey>().is_err(), "{text}");
    }
    // As text, `a-b/x` would come between the two of `a`.
    let keys = BTreeSet::from(["a-b/x", "a/z", "z", "a/b"].map(|text| text.parse::<ObjectKey>().unwrap()));
    assert_eq!(Vec::from_iter(keys.iter().map(ObjectKey::to_string)), ["z", "a/b", "a/z", "a-b/x"]);
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1", conditions = Condition)]
struct Pizza {
    metadata: ObjectMeta,
    status: Option<Box<Progress<Condition>>>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1", conditions = BreadCondition)]
struct Bread {
    status: Progress<BreadCondition>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct Progress<C> {
    conditions: Vec<C>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct BreadCondition {
    r#type: Str,
    status: Str,
    last_transition_time: Option<Time>,
}

fn ready(status: ConditionStatus) -> Condition {
    Condition::new("Ready", status, "Baked", "")
}

fn day(number: u8) -> Time {
    format!("2026-01-{number:02}T00:00:00Z").parse().unwrap()
}

#[test]
fn typed_conditions_follow_the_rules_of_a_bare_list() {
    let start = r#"{"status":{"conditions":[{"type":"Ready","status":"False","future":1}]}}"#;
    let mut pizza: Pizza = json::from_str(start).unwrap();
    let mut bare = pizza.conditions().to_vec();
    for (number, (r#type, status, reason)) in (1..).zip([
        ("Ready", "False", "Cold"),
        ("Ready", "False", "Cold"),
        ("Ready", "True", "Baked"),
        ("Ready", "True", "Warm"),
        ("Cut", "Unknown", "Busy"),
    ]) {
        let new = Condition { last_transition_time: day(number), ..Condition::new(r#type, status.into(), reason, "") };
        assert_eq!(pizza.insert_condition(new.clone()), Condition::set(&mut bare, new));
        assert_eq!(pizza.conditions(), bare);
    }
    assert_eq!(pizza.find_condition("Ready").unwrap().last_transition_time, day(3));
    assert_eq!(["Ready", "Cut", "Eaten"].map(|it| pizza.condition_holds(it)), [true, false, false]);
    assert_eq!(pizza.is_condition_true("Ready"), Ok(true));
    assert!(pizza.drop_condition("Ready"));
    assert_eq!(pizza.conditions().len(), 1);
}

#[test]
fn only_an_insert_creates_the_status() {
    let mut pizza = Pizza::default();
    assert!(!pizza.drop_condition("Ready"));
    assert_eq!(pizza.status, None);
    assert!(pizza.insert_condition(ready(ConditionStatus::TRUE)));
    assert!(!pizza.conditions()[0].last_transition_time.is_zero());
}

#[test]
fn conditions_of_another_type_get_their_time_too() {
    let risen = |status: &str, time| BreadCondition {
        r#type: "Risen".into(),
        status: status.into(),
        last_transition_time: time,
    };
    let mut bread = Bread::default();
    assert!(bread.insert_condition(risen("False", Some(day(1)))));
    assert!(!bread.insert_condition(risen("False", None)));
    assert_eq!(bread.conditions(), [risen("False", Some(day(1)))]);
    assert!(bread.insert_condition(risen("True", None)));
    assert!(bread.conditions()[0].last_transition_time.is_some_and(|time| time != day(1)));
}
