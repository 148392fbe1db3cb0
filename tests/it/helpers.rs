//! Validation of names and metadata, and the helpers for conditions, owners and finalizers.

use apimachinery::meta::{Condition, ConditionStatus, ObjectMeta, OwnerReference, Time};
use apimachinery::validation::{self, FieldErrors, NameFormat};
use apimachinery::{Conditions, ErrorKind, Metadata, Object, Reflect, Str, Unstructured, json};

use crate::kitchen::{Oven, Ticket, texts};
use crate::meta::rows;

/// In the order of the answers in `validation.jsonl`.
const FORMATS: [NameFormat; 9] = {
    use NameFormat::*;
    [DnsLabel, DnsSubdomain, Dns1035Label, WildcardDnsSubdomain, PathSegment, LabelKey, LabelValue, PortName, ConfigKey]
};

fn typed<T: Reflect>(value: &serde_json::Value) -> T {
    json::from_str(&value.to_string()).unwrap()
}

/// Go's order follows its maps'.
fn sorted(errors: FieldErrors) -> Vec<String> {
    let mut texts = texts(&errors);
    texts.sort();
    texts
}

#[test]
fn validation_has_gos_words() {
    for row in rows("validation.jsonl") {
        let found = match row["check"].as_str().unwrap() {
            "name" => FORMATS.map(|format| format.problems(row["text"].as_str().unwrap()).join("|")).to_vec(),
            "selector" => sorted(validation::label_selector("s", &typed(&row["selector"]))),
            "conditions" => sorted(validation::conditions("c", &typed::<Vec<_>>(&row["conditions"]))),
            _ => {
                let (new, old) = (typed(&row["new"]), typed(&row["old"]));
                let update = sorted(validation::metadata_update("metadata", &new, &old));
                assert_eq!(update, typed::<Vec<String>>(&row["want_update"]));
                let format = FORMATS.into_iter().find(|format| row["format"] == format!("{format:?}")).unwrap();
                sorted(validation::metadata("metadata", &new, row["namespaced"] == true, format))
            }
        };
        assert_eq!(found, typed::<Vec<String>>(&row["want"]), "{row}");
    }
}

#[test]
fn annotations_may_add_up_to_256_kib() {
    let check = |bytes| validation::annotations("a", &[("K.io/k", "x".repeat(bytes))].into()).to_string();
    assert_eq!(check((256 << 10) - 6), "");
    assert_eq!(check((256 << 10) - 5), "a: Too long: may not be more than 262144 bytes");
}

#[test]
fn many_controllers_give_few_errors() {
    let owner = OwnerReference::to_controller(&oven("n", "a", "u")).unwrap();
    let metadata = ObjectMeta { name: "a".into(), owner_references: vec![owner; 100], ..Default::default() };
    assert_eq!(validation::metadata("", &metadata, false, NameFormat::DnsLabel).len(), 8);
}

fn oven(namespace: &str, name: &str, uid: &str) -> Oven {
    let metadata = ObjectMeta { namespace: namespace.into(), name: name.into(), uid: uid.into(), ..Default::default() };
    Oven { metadata, ..Default::default() }
}

fn typed_and_untyped() -> [Box<dyn Metadata>; 2] {
    [Box::new(ObjectMeta::default()), Box::new(Unstructured::default())]
}

#[test]
fn finalizers_are_a_set() {
    for mut object in typed_and_untyped() {
        object.set_finalizers(vec!["a".into(), "b".into(), "a".into()]).unwrap();
        let changes = [
            object.add_finalizer("b"),
            object.add_finalizer("c"),
            object.remove_finalizer("a"),
            object.remove_finalizer("a"),
        ];
        assert_eq!(changes.map(Result::unwrap), [false, true, true, false]);
        assert_eq!(texts(&object.finalizers().unwrap()), ["b", "c"]);
    }
    let mut broken: Unstructured = json::from_str(r#"{"metadata":{"finalizers":"a"}}"#).unwrap();
    assert_eq!(broken.add_finalizer("b").unwrap_err().path().to_string(), "metadata.finalizers");
}

#[test]
fn an_object_has_one_controller_in_its_namespace() {
    for mut object in typed_and_untyped() {
        let (first, remade, other) = (oven("n", "a", "u1"), oven("n", "a", "u2"), oven("n", "b", "u3"));
        assert!(object.set_controller(&first).is_err());
        object.set_namespace("n");
        assert!(object.set_owner(&oven("m", "a", "u")).is_err() && object.set_owner(&Ticket::default()).is_err());

        assert!(object.set_controller(&first).unwrap() && !object.set_controller(&first).unwrap());
        assert!(object.set_controller(&other).is_err() && object.set_owner(&other).unwrap());
        assert!(object.is_owned_by(&other).unwrap() && !object.is_controlled_by(&other).unwrap());

        assert!(!object.is_controlled_by(&remade).unwrap() && object.set_controller(&remade).unwrap());
        assert!(object.remove_owner(&other).unwrap() && !object.remove_owner(&other).unwrap());
        assert_eq!(
            json::to_string(&object.owner_references().unwrap().into_owned()).unwrap(),
            r#"[{"apiVersion":"kitchen.example.com/v1","kind":"Oven","name":"a","uid":"u2","controller":true,"blockOwnerDeletion":true}]"#
        );
    }
}

/// Its conditions have a type of their own, as a Pod's have.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "kitchen.example.com", version = "v1")]
struct Kettle {
    status: Option<Box<KettleStatus>>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct KettleStatus {
    conditions: Vec<KettleCondition>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct KettleCondition {
    r#type: Str,
    status: Str,
    last_transition_time: Time,
    reason: Str,
    #[api(omit_empty)]
    probes: i32,
}

#[test]
fn a_conditions_time_moves_with_its_status_alone() {
    let text = r#"{"status":{"conditions":[{"type":"Hot","status":"False","lastTransitionTime":"1970-01-01T00:00:01Z","probes":3}]}}"#;
    let at = |seconds, status, reason| Condition {
        last_transition_time: Time::from_unix_seconds(seconds),
        ..Condition::new("Hot", status, reason, "")
    };
    let objects: [Box<dyn Object>; 2] =
        [json::from_str::<Kettle>(text).unwrap().into(), json::from_str::<Unstructured>(text).unwrap().into()];
    for mut object in objects {
        for (new, is_change, seconds) in [
            (at(2, ConditionStatus::FALSE, ""), false, 1),
            (at(3, ConditionStatus::FALSE, "Heating"), true, 1),
            (at(4, ConditionStatus::TRUE, "Heating"), true, 4),
        ] {
            assert_eq!(object.set_condition(new).unwrap(), is_change);
            assert_eq!(object.condition("Hot").unwrap().unwrap().last_transition_time.unix_seconds(), seconds);
        }
        assert!(object.is_condition_true("Hot").unwrap() && !object.is_condition_true("Full").unwrap());
        assert!(json::to_string(&Unstructured::from_object(&*object).unwrap()).unwrap().contains(r#""probes":3"#));
        assert!(object.remove_condition("Hot").unwrap() && !object.remove_condition("Hot").unwrap());
    }
}

#[test]
fn conditions_need_a_place() {
    let ready = || Condition::new("Ready", ConditionStatus::TRUE, "Boiled", "");
    let mut kettle = Kettle::default();
    assert!(kettle.set_condition(ready()).unwrap());
    assert!(!kettle.status.unwrap().conditions[0].last_transition_time.is_zero());

    assert_eq!(Oven::default().set_condition(ready()).unwrap_err().kind(), ErrorKind::Unsupported);
    for (text, path) in [(r#"{"status":1}"#, "status"), (r#"{"status":{"conditions":{}}}"#, "status.conditions")] {
        let error = json::from_str::<Unstructured>(text).unwrap().set_condition(ready()).unwrap_err();
        assert_eq!(error.path().to_string(), path);
    }
}
