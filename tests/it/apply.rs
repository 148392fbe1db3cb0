//! Server-side apply on typed objects: versions, subresources, times, extraction and bodies.

mod body;
mod variants;

use std::sync::atomic::{AtomicI64, Ordering};

use apimachinery::meta::{FieldsV1, IntOrString, ManagedFieldsEntry, ObjectMeta, Status, Time};
use apimachinery::patch::{FieldManager, FieldSet, apply_body};
use apimachinery::schema::Definition;
use apimachinery::scheme::Scheme;
use apimachinery::{
    ErrorKind, Foreign, GroupVersionKind, Kind, Map, Metadata, Object, Reflect, Str, Unstructured, Value, json, yaml,
};

use crate::versions::{Hub, V1, V2, hub_to_v1, hub_to_v2, v1_to_hub, v2_to_hub};

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1")]
struct Shop {
    metadata: ObjectMeta,
    spec: Spec,
    status: Sales,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct Spec {
    #[api(optional)]
    open: bool,
    staff: Option<i32>,
    #[api(omit_empty, list_keys = ["name", "floor"])]
    shelves: Vec<Shelf>,
    #[api(omit_empty)]
    hours: Vec<Sales>,
    #[api(omit_empty)]
    branches: Map<Spec>,
    extra: Option<Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct Shelf {
    name: Str,
    #[api(default = 1)]
    floor: Option<i32>,
    #[api(optional)]
    width: IntOrString,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct Sales {
    sold: i32,
}

/// Its clock moves a second each time that it is read.
fn shops() -> FieldManager {
    let (scheme, seconds) = (Scheme::builder().kind::<Shop>().build().unwrap(), AtomicI64::new(1));
    let clock = move || Time::from_unix_seconds(seconds.fetch_add(1, Ordering::Relaxed));
    FieldManager::new(&scheme, &Shop::GVK).unwrap().clock(clock)
}

fn body_of(gvk: &GroupVersionKind, members: &str) -> Unstructured {
    let mut body: Unstructured = yaml::from_str(&format!("{{{members}}}")).unwrap();
    body.set_gvk(gvk);
    body.set_name("corner");
    body
}

fn body(members: &str) -> Unstructured {
    body_of(&Shop::GVK, members)
}

/// A line for each manager, with its fields.
fn owners(metadata: &ObjectMeta) -> Vec<String> {
    let line = |entry: &ManagedFieldsEntry| {
        let paths = FieldSet::from_fields_v1(entry.fields_v1.as_ref().unwrap()).unwrap().paths();
        format!("{}: {}", entry.manager, Vec::from_iter(paths.iter().map(ToString::to_string)).join(" "))
    };
    metadata.managed_fields.iter().map(line).collect()
}

fn times(shop: &Shop) -> Vec<Option<i64>> {
    shop.metadata.managed_fields.iter().map(|entry| entry.time.map(Time::unix_seconds)).collect()
}

#[test]
fn a_conflict_is_the_servers_409_and_changes_nothing() {
    let (fields, mut shop) = (shops(), Shop::default());
    fields.apply(&mut shop, &body("spec: {staff: 1, shelves: [{name: tea, width: 1}]}"), "b").unwrap();
    let old = shop.clone();
    shop.status.sold = 1;
    fields.clone().subresource("status").update(Some(&old), &mut shop, "a").unwrap();

    let before = shop.clone();
    let clash = body("spec: {staff: 2, shelves: [{name: tea, width: 2}]}, status: {sold: 2}");
    let error = fields.apply(&mut shop, &clash, "c").unwrap_err();
    assert_eq!((error.kind(), error.causes().len(), &shop), (ErrorKind::Conflict, 3, &before));
    let mut conflicts = error.conflicts().to_vec();
    let first = &conflicts[0];
    assert_eq!([&*first.manager, &*first.operation, &*first.subresource], ["a", "Update", "status"]);
    assert_eq!((&*conflicts[1].api_version, first.field.to_string()), ("example.com/v1", "status.sold".into()));
    assert!(first.time.is_some() && first.time == shop.metadata.managed_fields[1].time);

    // A status has no place for the time, or for the version of an apply.
    let status = Status::from(error);
    for conflict in &mut conflicts {
        conflict.time = None;
        if conflict.operation == "Apply" {
            conflict.api_version = "".into();
        }
    }
    assert_eq!(status.conflicts(), conflicts);
    assert_eq!(
        status.message,
        r#"Apply failed with 3 conflicts: conflicts with "a" with subresource "status" using example.com/v1:
- .status.sold
conflicts with "b":
- .spec.staff
- .spec.shelves[floor=1,name="tea"].width"#
    );
    assert_eq!(
        (status.code, json::to_string(&status.details.unwrap().causes[1]).unwrap().as_str()),
        (409, r#"{"reason":"FieldManagerConflict","message":"conflict with \"b\"","field":".spec.staff"}"#)
    );
}

#[test]
fn a_time_moves_only_when_the_object_changes() {
    let (fields, mut shop) = (shops(), Shop::default());
    for (manager, members, want) in [
        ("z", "spec: {staff: 1, branches: {}}", vec![Some(1)]),
        // The empty map is merged in, but the type does not keep it.
        ("z", "spec: {staff: 1, branches: {}}", vec![Some(1)]),
        ("y", "spec: {staff: 1}", vec![None, Some(1)]),
        ("y", "spec: {staff: 1, open: true}", vec![Some(1), Some(3)]),
    ] {
        fields.apply(&mut shop, &body(members), manager).unwrap();
        assert_eq!(times(&shop), want, "{manager} {members}");
    }
}

#[test]
fn reset_fields_are_neither_claimed_nor_contested() {
    let (main, status) = (shops().reset_field(["status"]), shops().subresource("status").reset_field(["spec"]));
    let mut shop = Shop::default();
    main.apply(&mut shop, &body("spec: {staff: 1}, status: {sold: 1}"), "owner").unwrap();
    status.apply(&mut shop, &body("spec: {staff: 2}, status: {sold: 2}"), "owner").unwrap();
    assert_eq!(owners(&shop.metadata), ["owner: spec.staff", "owner: status.sold"]);
    assert_eq!(shop.metadata.managed_fields[1].subresource, "status");
}

#[test]
fn managers_of_other_versions_are_met_through_the_hub() {
    let scheme = Scheme::builder().hub::<Hub>().spoke(v1_to_hub, hub_to_v1).spoke(v2_to_hub, hub_to_v2);
    let scheme = scheme.build().unwrap();
    let [v1, v2] = [V1::GVK, V2::GVK].map(|gvk| FieldManager::new(&scheme, &gvk).unwrap());
    let mut fridge = Hub::default();
    v1.apply(&mut fridge, &body_of(&V1::GVK, "kelvin: 277"), "old").unwrap();

    let error = v2.apply(&mut fridge, &body_of(&V2::GVK, "celsius: 5"), "new").unwrap_err();
    assert_eq!(Status::from(error).message, r#"Apply failed with 1 conflict: conflict with "old": .kelvin"#);

    // The field is shared across versions, and so outlives one of its owners.
    v2.apply(&mut fridge, &body_of(&V2::GVK, "celsius: 4, alarm: loud"), "new").unwrap();
    assert_eq!(v2.extract(&fridge, "old").unwrap(), body_of(&V1::GVK, "kelvin: 277"));
    v2.apply(&mut fridge, &body_of(&V2::GVK, ""), "new").unwrap();
    assert_eq!((fridge.kelvin, &fridge.alarm), (277, &None));

    // An applier that changes its version still gives up what it applied in the other.
    v1.apply(&mut fridge, &body_of(&V1::GVK, "metadata: {labels: {a: b}}"), "old").unwrap();
    v2.apply(&mut fridge, &body_of(&V2::GVK, "alarm: soft"), "old").unwrap();
    assert_eq!((fridge.metadata.label("a"), owners(&fridge.metadata)), (None, vec!["old: alarm".to_owned()]));

    // An apply that changes nothing does not take the object through a version that would lose the alarm.
    v2.apply(&mut fridge, &body_of(&V2::GVK, "alarm: soft"), "old").unwrap();
    v1.apply(&mut fridge, &body_of(&V1::GVK, "kelvin: 0"), "other").unwrap();
    assert_eq!(fridge.alarm.as_deref(), Some("soft"));
}

#[test]
fn a_version_that_is_gone_loses_its_managers_and_one_that_does_not_convert_is_an_error() {
    let alone = |builder: apimachinery::scheme::SchemeBuilder| FieldManager::new(&builder.build()?, &V2::GVK);
    let mut fridge = V2::default();
    alone(Scheme::builder().kind::<V2>()).unwrap().apply(&mut fridge, &body_of(&V2::GVK, "celsius: 1"), "a").unwrap();
    fridge.metadata.managed_fields[0].api_version = "cold.example.com/v1".into();
    let apply = |builder| {
        let mut fridge = fridge.clone();
        alone(builder)?.apply(&mut fridge, &body_of(&V2::GVK, "celsius: 2"), "b").map(|()| owners(&fridge.metadata))
    };
    assert_eq!(apply(Scheme::builder().kind::<V2>()).unwrap(), ["b: celsius"]);
    assert_eq!(apply(Scheme::builder().kind::<V2>().kind::<V1>()).unwrap_err().kind(), ErrorKind::Conversion);
}

#[test]
fn the_oldest_updaters_are_merged() {
    let (fields, mut shop) = (shops(), None::<Shop>);
    for number in 0..12 {
        let mut new = shop.clone().unwrap_or_default();
        new.metadata.finalizers.push(number.to_string().into());
        fields.update(shop.as_ref().map(|old| old as &dyn Object), &mut new, &format!("m{number}")).unwrap();
        shop = Some(new);
    }
    let shop = shop.unwrap();
    assert_eq!(times(&shop), Vec::from_iter((3..=12).map(Some)));
    let items = Vec::from_iter((0..3).map(|number| format!("metadata.finalizers[=\"{number}\"]"))).join(" ");
    assert_eq!(owners(&shop.metadata)[0], format!("ancient-changes: metadata.finalizers {items}"));
}

#[test]
fn an_update_keeps_replaces_or_clears_the_managers() {
    let (fields, mut old) = (shops(), Shop::default());
    fields.apply(&mut old, &body("spec: {staff: 1}"), "a").unwrap();
    let renamed = ManagedFieldsEntry { manager: "b".into(), ..old.metadata.managed_fields[0].clone() };
    let garbled = ManagedFieldsEntry { fields_type: "FieldsV9".into(), ..renamed.clone() };
    for (subresource, sent, want) in [
        ("", vec![], &["a: spec.staff", "u: spec.open"][..]),
        ("", vec![garbled], &["a: spec.staff", "u: spec.open"]),
        ("", vec![renamed.clone()], &["b: spec.staff", "u: spec.open"]),
        ("status", vec![renamed], &["a: spec.staff", "u: spec.open"]),
        ("", vec![ManagedFieldsEntry::default()], &[]),
    ] {
        let mut new = old.clone();
        (new.spec.open, new.metadata.managed_fields) = (true, sent);
        fields.clone().subresource(subresource).update(Some(&old), &mut new, "u").unwrap();
        assert_eq!(owners(&new.metadata), want);
    }
}

#[test]
fn an_update_that_fails_keeps_the_stored_managers() {
    let scheme = Scheme::builder().kind::<V2>().kind::<V1>().build().unwrap();
    let fields = FieldManager::new(&scheme, &V2::GVK).unwrap();
    let mut applied = V2::default();
    fields.apply(&mut applied, &body_of(&V2::GVK, "celsius: 1"), "a").unwrap();
    let entry = applied.metadata.managed_fields[0].clone();
    for stored in [
        // No conversion leads to this version.
        ManagedFieldsEntry { api_version: "cold.example.com/v1".into(), ..entry.clone() },
        ManagedFieldsEntry { fields_type: "FieldsV9".into(), ..entry.clone() },
    ] {
        applied.metadata.managed_fields = vec![entry.clone(), ManagedFieldsEntry { manager: "z".into(), ..stored }];
        let untyped = |fridge: &V2| Unstructured::from_object(fridge).unwrap().into();
        let pairs: [[Box<dyn Object>; 2]; 2] =
            [[applied.clone().into(), V2::default().into()], [untyped(&applied), untyped(&V2::default())]];
        for [old, mut new] in pairs {
            assert!(fields.update(Some(&*old), &mut *new, "b").is_err());
            assert_eq!(new.metadata().unwrap().object_meta().unwrap().managed_fields, applied.metadata.managed_fields);
        }
    }
}

#[test]
fn kubectl_takes_over_from_client_side_apply() {
    const LAST: &str = "kubectl.kubernetes.io/last-applied-configuration";
    let (fields, mut shop) = (shops(), Shop::default());
    shop.set_annotation(LAST, &json::to_string(&body("spec: {staff: 1}, status: {sold: 1}")).unwrap());
    (shop.spec.staff, shop.status.sold) = (Some(1), 2);

    let error = fields.apply(&mut shop, &body("spec: {staff: 3}, status: {sold: 3}"), "kubectl").unwrap_err();
    assert_eq!(Vec::from_iter(error.causes().iter().map(|it| it.path().to_string())), ["status.sold"]);
    let next = body("spec: {staff: 3}");
    assert!(fields.apply(&mut shop, &next, "another").is_err());
    fields.apply(&mut shop, &next, "kubectl").unwrap();
    assert_eq!(shop.annotation(LAST).unwrap(), json::to_string(&next).unwrap() + "\n");
}

#[test]
fn a_part_of_what_has_become_atomic_is_the_whole() {
    let (fields, mut shop) = (shops(), Shop::default());
    fields.apply(&mut shop, &body("spec: {hours: [{sold: 1}]}"), "a").unwrap();
    let part = FieldsV1::from_bytes(r#"{"f:spec":{"f:hours":{"k:{\"sold\":1}":{}}}}"#);
    shop.metadata.managed_fields[0].fields_v1 = Some(Box::new(part));
    let error = fields.apply(&mut shop, &body("spec: {hours: []}"), "b").unwrap_err();
    assert_eq!(error.causes()[0].path().to_string(), "spec.hours");
}

#[test]
fn applying_what_was_extracted_changes_nothing() {
    let (fields, mut shop) = (shops(), Shop::default());
    let bodies = [
        ("a", "spec: {open: false, shelves: [{name: tea}, {name: tea, floor: 2, width: 3}], hours: [{sold: 0}]}"),
        ("b", "spec: {shelves: [{name: tea, width: 5%}], branches: {north: {staff: 0}}, extra: {k: [1]}}"),
        ("c", "metadata: {finalizers: [x], labels: {k: v}}, spec: {}"),
        ("nobody", ""),
    ];
    for (manager, members) in bodies {
        fields.apply(&mut shop, &body(members), manager).unwrap();
    }
    for (manager, members) in bodies {
        let (extracted, mut again) = (fields.extract(&shop, manager).unwrap(), shop.clone());
        assert_eq!(extracted, body(members));
        fields.apply(&mut again, &extracted, manager).unwrap();
        assert_eq!(again, shop);
    }
}

#[test]
fn a_typed_body_claims_only_what_is_set() {
    let mut shop = Shop::default();
    shop.set_name("corner");
    assert_eq!(apply_body(&shop).unwrap(), body("spec: {}"));
    shop.metadata.managed_fields.push(ManagedFieldsEntry::default());
    shop.spec = Spec {
        staff: Some(0),
        shelves: vec![Shelf { name: "tea".into(), ..Default::default() }],
        hours: vec![Sales::default()],
        branches: Map::from([("north", Spec::default())]),
        ..Default::default()
    };
    let want = body("spec: {staff: 0, shelves: [{name: tea}], hours: [{sold: 0}], branches: {north: {}}}");
    assert_eq!(apply_body(&shop).unwrap(), want);
}

#[test]
fn an_enum_is_owned_field_by_field_beside_its_discriminator() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    #[api(discriminator = "type")]
    enum Sign {
        Painted { coats: i32 },
        Neon { watts: i32, hum: i32 },
    }
    #[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
    #[object(group = "example.com", version = "v1")]
    struct Front {
        metadata: ObjectMeta,
        sign: Option<Sign>,
    }
    let fields = FieldManager::new(&Scheme::builder().kind::<Front>().build().unwrap(), &Front::GVK).unwrap();
    let mut front = Front::default();
    for sign in [Sign::Painted { coats: 2 }, Sign::Neon { watts: 9, hum: 0 }] {
        let wanted = Front { sign: Some(sign), ..Default::default() };
        fields.apply(&mut front, &apply_body(&wanted).unwrap(), "a").unwrap();
        assert_eq!(front.sign, wanted.sign);
    }
    assert_eq!(owners(&front.metadata), ["a: sign.hum sign.type sign.watts"]);
}

#[test]
fn a_null_that_is_applied_to_a_status_is_refused_and_not_pruned() {
    let crd = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {
        group: example.com, names: {kind: Shop}, scope: Cluster, versions: [{
            name: v1, served: true, subresources: {status: {}}, schema: {openAPIV3Schema: {
                type: object, properties: {status: {type: object, properties: {sold: {type: integer}}}}}}}]}}";
    let definition = Definition::new(&yaml::from_str(crd).unwrap()).unwrap();
    let fields = FieldManager::for_definition(&definition, "v1").unwrap().subresource("status");
    let (old, mut new) = (body(""), body(""));
    fields.apply(&mut new, &body("status: {sold: null}"), "a").unwrap();
    assert!(definition.update_status(&mut new.clone(), &old).is_ok());
    assert_eq!(definition.applied_status(&mut new, &old).unwrap_err().errors()[0].path().to_string(), "status.sold");
}

#[test]
fn a_bad_body_is_refused_with_its_place_and_the_servers_code() {
    for (body, code, message) in [
        (body("spec: {staf: 1}"), 500, "spec.staf: field not declared in schema; did you mean `staff`?"),
        (body("spec: {staff: x}"), 500, "spec.staff: expected a number, found a string"),
        (body("spec: {staff: 0.5}"), 500, "spec.staff: expected an integer"),
        (body("spec: {shelves: [null]}"), 500, "spec.shelves[0]: expected an object, found null"),
        (body("spec: {shelves: [{name: a}, {name: a, floor: 1.0}]}"), 500, "spec.shelves[1]: duplicate entries"),
        (body("metadata: {managedFields: []}"), 400, "metadata.managedFields must be nil"),
        (body_of(&V1::GVK, ""), 400, "the body is cold.example.com/v1"),
        (Unstructured::default(), 400, "the body must say that it is example.com/v1"),
    ] {
        let status = Status::from(shops().apply(&mut Shop::default(), &body, "a").unwrap_err());
        assert!(status.code == code && status.message.starts_with(message), "{message}: {status:?}");
    }
}

#[test]
fn a_type_that_only_serde_knows_is_free_form() {
    #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    #[serde(default)]
    struct Stall {
        metadata: ObjectMeta,
        staff: i32,
    }
    let scheme = Scheme::builder().kind_as::<Foreign<Stall>>(Shop::GVK).build().unwrap();
    let (fields, mut stall) = (FieldManager::new(&scheme, &Shop::GVK).unwrap(), Foreign(Stall::default()));
    fields.apply(&mut stall, &body("staff: 1"), "a").unwrap();
    assert_eq!(owners(&stall.0.metadata), ["a: staff"]);
    let old = stall.clone();
    stall.staff = 2;
    fields.update(Some(&old), &mut stall, "b").unwrap();
    assert_eq!(owners(&stall.0.metadata), ["b: staff"]);
}

#[test]
fn the_deepest_body_fits_the_stack() {
    let nested = |depth, leaf: &str| {
        let text = format!(r#"{{"extra":{}{leaf}{}}}"#, r#"{"k":"#.repeat(depth), "}".repeat(depth));
        let mut body = body("");
        body.set(["spec"], json::from_str::<Value>(&text).unwrap()).unwrap();
        body
    };
    let (fields, mut shop) = (shops(), Shop::default());
    fields.apply(&mut shop, &nested(250, r#"{"a":1,"b":1}"#), "a").unwrap();
    assert_eq!(fields.apply(&mut shop, &nested(250, r#"{"a":2}"#), "b").unwrap_err().kind(), ErrorKind::Conflict);
    fields.apply(&mut shop, &nested(250, r#"{"a":2}"#), "a").unwrap();
    assert_eq!(fields.extract(&shop, "a").unwrap(), nested(250, r#"{"a":2}"#));
}

#[test]
fn field_sets_are_written_in_one_form_however_they_were_read() {
    let read = |json: &str| FieldSet::from_fields_v1(&FieldsV1::from_bytes(json.to_owned()));
    let write = |set: FieldSet| String::from_utf8(set.to_fields_v1().unwrap().as_bytes().into()).unwrap();
    for (input, want) in [
        ("", "{}"),
        (r#" {"i:1": {}, "v:10": {}, "v:9.0": {}, "f:a": {".": {}}}"#, r#"{"f:a":{},"v:9":{},"v:10":{},"i:1":{}}"#),
        (r#"{"k:{\"b\":1, \"a\":\"<\"}":{}}"#, r#"{"k:{\"a\":\"\\u003c\",\"b\":1}":{}}"#),
        (r#"{"f:a":{"x:later":{"f:b":{}}},"v:1":{"f:b":{}},"v:1.0":{}}"#, r#"{"f:a":{},"v:1":{".":{},"f:b":{}}}"#),
    ] {
        assert_eq!(write(read(input).unwrap()), want);
    }
    for input in ["[]", r#"{"é":{}}"#, r#"{"k:1":{}}"#, r#"{"f:a":1}"#, r#"{"i:x":{}}"#, "{} x"] {
        assert!(read(input).is_err(), "{input}");
    }
    let (a, b) = (read(r#"{"f:a":{".":{},"f:b":{}}}"#).unwrap(), read(r#"{"f:a":{"f:b":{},"f:c":{}}}"#).unwrap());
    assert_eq!(write(a.union(&b)), r#"{"f:a":{".":{},"f:b":{},"f:c":{}}}"#);
    assert_eq!(write(a.intersection(&b)), r#"{"f:a":{"f:b":{}}}"#);
    assert_eq!(write(a.difference(&b)), r#"{"f:a":{}}"#);
}
