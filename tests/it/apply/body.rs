//! `apply_body` sends what is set and what a CRD requires.

use apimachinery::meta::{Condition, ConditionStatus, IntOrString, LabelSelector, ObjectMeta, Quantity, Time};
use apimachinery::patch::{FieldManager, apply_body};
use apimachinery::schema::{CrdBuilder, Definition};
use apimachinery::scheme::Scheme;
use apimachinery::testing::any;
use apimachinery::testing::proptest::prelude::*;
use apimachinery::testing::proptest::strategy::ValueTree;
use apimachinery::testing::proptest::test_runner::TestRunner;
use apimachinery::{Kind, Map, Object, Reflect, Str, Unstructured, Value, yaml};

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1", plural = "farms", cluster)]
struct Farm {
    metadata: ObjectMeta,
    spec: Spec,
    status: Report,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Spec {
    replicas: i32,
    enabled: bool,
    #[api(optional)]
    hands: i32,
    barn: Barn,
    #[api(omit_empty)]
    shed: Barn,
    spare: Option<Barn>,
    #[api(omit_empty, list_keys = ["number"])]
    pens: Vec<Pen>,
    #[api(omit_empty)]
    rows: Vec<Pen>,
    #[api(omit_empty)]
    fields: Map<Barn>,
    #[api(inline)]
    extras: Extras,
    power: Power,
    water: Option<Water>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Barn {
    name: Str,
    width: IntOrString,
    tools: Vec<Str>,
    #[api(nullable)]
    keys: Map<Str>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Pen {
    #[api(optional)]
    number: i64,
    sheep: u8,
    #[api(optional)]
    shorn: Time,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Extras {
    #[api(nullable, min_items = 1)]
    dogs: Vec<Str>,
    #[api(required, nullable)]
    vet: Option<Str>,
    notes: Value,
    fence: Option<Fence>,
    selector: Option<LabelSelector>,
    feed: Option<Quantity>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
#[api(min_properties = 1)]
struct Fence {
    #[api(optional)]
    posts: i32,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
enum Power {
    Grid,
    Diesel { litres: i32, running: bool },
    Solar(Barn),
}

#[derive(Clone, Debug, PartialEq, Reflect)]
#[api(discriminator = "type")]
enum Water {
    Rain,
    Well { depth: i32, label: Str },
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Report {
    ready: bool,
    #[api(omit_empty, list_keys = ["type"])]
    conditions: Vec<Condition>,
}

fn scheme() -> Scheme {
    Scheme::builder().resource::<Farm>().build().unwrap()
}

fn body(farm: &str) -> Value {
    apply_body(&yaml::from_str::<Farm>(farm).unwrap()).unwrap().into()
}

fn value(text: &str) -> Value {
    yaml::from_str(text).unwrap()
}

#[test]
fn required_zeros_are_sent_and_optional_ones_are_not() {
    let sent = body("{}");
    let barn = "{name: '', width: 0, tools: [], keys: {}}";
    let spec = format!(
        "{{replicas: 0, enabled: false, barn: {barn}, dogs: null, vet: null, notes: null, power: {{grid: {{}}}}}}"
    );
    assert_eq!(sent, value(&format!("{{apiVersion: example.com/v1, kind: Farm, spec: {spec}}}")));

    for (member, given, want) in [
        ("pens", "[{}]", "[{number: 0, sheep: 0}]"),
        ("rows", "[{}]", "[{number: 0, sheep: 0}]"),
        ("shed", "{name: a}", "{name: a, width: 0, tools: [], keys: {}}"),
        ("fence", "{}", "{posts: 0}"),
        ("power", "{diesel: {}}", "{diesel: {litres: 0, running: false}}"),
        ("water", "{type: Well}", "{type: Well, depth: 0, label: ''}"),
    ] {
        assert_eq!(body(&format!("spec: {{{member}: {given}}}"))["spec"][member], value(want), "{member}");
    }
}

#[test]
fn a_condition_keeps_its_empty_message() {
    let condition =
        "{type: Ready, status: 'True', reason: Fed, message: '', lastTransitionTime: '2030-01-01T00:00:00Z'}";
    let sent = body(&format!("status: {{conditions: [{condition}]}}"));
    assert_eq!(sent["status"], value(&format!("{{ready: false, conditions: [{condition}]}}")));
}

#[test]
fn the_body_of_a_valid_object_is_valid_and_gives_the_object() {
    let crd = CrdBuilder::new::<Farm>(&scheme()).every_version(|version| version.status(false)).build().unwrap();
    let definition = Definition::new(&crd).unwrap();
    let by_schema = FieldManager::for_definition(&definition, "v1").unwrap();
    let by_type = FieldManager::new(&scheme(), &Farm::GVK).unwrap();
    let condition = |message: &'static str| Condition {
        last_transition_time: Time::from_unix_seconds(1),
        ..Condition::new("Ready", ConditionStatus::TRUE, "Fed", message)
    };
    let farms = any::<Farm>()
        .strategy(Just(ObjectMeta { name: "a".into(), ..Default::default() }))
        .strategy(prop_oneof![Just(condition("")), Just(condition("all is well"))])
        .strategy(prop_oneof![Just(0), Just(7)])
        .fix(|report: &mut Report| report.conditions.truncate(1));

    let mut runner = TestRunner::deterministic();
    let mut valid = 0;
    for _ in 0..300 {
        let farm = farms.new_tree(&mut runner).unwrap().current();
        if definition.create(&mut Unstructured::from_object(&farm).unwrap()).is_err() {
            continue;
        }
        valid += 1;
        let sent = apply_body(&farm).unwrap();
        let mut stored = Unstructured::default();
        by_schema.apply(&mut stored, &sent, "a").unwrap();
        definition.applied(&mut stored, None).unwrap_or_else(|rejection| panic!("{rejection}: {sent:?}"));

        let mut applied: Farm = yaml::from_str("{}").unwrap();
        by_type.apply(&mut applied, &sent, "a").unwrap();
        applied.metadata.managed_fields.clear();
        assert_eq!(applied, farm);
    }
    assert!(valid >= 150, "only {valid} of the objects were valid");
}
