//! Patches must work on the document that a server stores, and do there what they do here.

use apimachinery::patch::{Patch, Patcher};
use apimachinery::{ErrorKind, Unstructured};

use super::{Dish, Json, Menu, Merge, Strategic, apply, menu, value};

#[test]
fn a_json_patch_may_bend_the_rfc_as_it_may_for_the_server() {
    let document = "{m: {a: 1}, l: [1, {}, 3]}";
    for (operation, want) in [
        ("{op: replace, path: /m/b, value: 2}", Some("{m: {a: 1, b: 2}, l: [1, {}, 3]}")),
        ("{op: add, path: /l/-1, value: 4}", Some("{m: {a: 1}, l: [1, {}, 3, 4]}")),
        ("{op: add, path: /l/-4, value: 0}", Some("{m: {a: 1}, l: [0, 1, {}, 3]}")),
        ("{op: replace, path: /l/-1, value: 4}", Some("{m: {a: 1}, l: [1, {}, 4]}")),
        ("{op: remove, path: /l/-3}", Some("{m: {a: 1}, l: [{}, 3]}")),
        ("{op: remove, path: /l/+01}", Some("{m: {a: 1}, l: [1, 3]}")),
        ("{op: add, path: /l/-2/a~b}", Some("{m: {a: 1}, l: [1, {a~b: null}, 3]}")),
        ("{op: move, from: /l/0, path: /l/0/a}", Some("{m: {a: 1}, l: [{a: 1}, 3]}")),
        ("{op: copy, from: /m/b, path: x/m/a}", Some("{m: {a: null}, l: [1, {}, 3]}")),
        ("{op: test, path: /m/b, value: null}", Some(document)),
        ("{op: test, path: /m/b, value: 1}", None),
        ("{op: test, path: /l/3, value: null}", None),
        ("{op: replace, path: /n/b, value: 2}", None),
        ("{op: replace, path: /l/3, value: 2}", None),
        ("{op: replace, path: /l/-, value: 2}", None),
        ("{op: add, path: /l/-5, value: 0}", None),
        ("{op: remove, path: /l/-9223372036854775808}", None),
        ("{op: move, from: /m/b, path: /m/c}", None),
        ("{op: replace, path: ''}", None),
    ] {
        assert_eq!(apply(Json, document, &format!("[{operation}]")).ok(), want.map(value), "{operation}");
    }
}

#[test]
fn a_json_patch_between_typed_objects_does_not_reach_into_what_the_stored_object_lacks() {
    let stored = "metadata: {name: a}";
    let mut after = menu(stored);
    after.oven.gas = Some(1);
    after.dishes.push(Dish { name: "soup".into(), ..Dish::default() });
    let patch = Patch::between(Json, &menu(stored), &after).unwrap();
    let want = value("{metadata: {name: a}, oven: {gas: 1}, dishes: [{name: soup}]}");
    assert_eq!(Patcher::new().apply(&patch, value(stored)).unwrap(), want);
}

#[test]
fn a_json_patch_between_typed_objects_spares_stored_fields_that_the_type_lacks() {
    let stored = "{metadata: {managedFields: [{fieldsV1: {'f:oven': {'f:coal': {}}}}]}, oven: {coal: 1}}";
    let mut after = menu(stored);
    after.oven.gas = Some(1);
    let patch = Patch::between(Json, &menu(stored), &after).unwrap();
    assert_eq!(Patcher::new().apply(&patch, value(stored)).unwrap()["oven"], value("{coal: 1, gas: 1}"));
}

#[test]
fn a_merge_patch_that_would_drop_a_meaningful_null_is_refused() {
    for (original, modified, refused_at) in [
        ("spec: {a: 1}", "spec: {a: null}", Some("spec.a")),
        ("{}", "spec: {a: {b: null}}", Some("spec.a.b")),
        ("spec: {a: null}", "spec: {a: null, b: 1}", None),
        ("{}", "spec: {metadata: {creationTimestamp: null}}", None),
    ] {
        let (original, modified) = (value(original), value(modified));
        let objects = [&original, &modified].map(|it| Unstructured::try_from(it.clone()).unwrap());
        for outcome in
            [Patcher::new().diff(Merge, &original, &modified), Patch::between(Merge, &objects[0], &objects[1])]
        {
            let refusal = outcome.err().map(|error| (error.kind(), error.path().to_string()));
            assert_eq!(refusal, refused_at.map(|path| (ErrorKind::Lossy, path.to_owned())));
        }
    }
    for patch_type in [Merge, Strategic] {
        let patch = Patcher::for_type::<Menu>().diff(patch_type, &value("oven: {}"), &value("oven: null")).unwrap();
        assert_eq!(patch.body(), &value("oven: null"));
    }
}
