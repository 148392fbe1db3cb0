mod paths;

use apimachinery::meta::{OwnerReference, Quantity};
use apimachinery::{ErrorKind, Map, Metadata, Str, Unstructured, UnstructuredList, Value, json, yaml};

use crate::kitchen::{Oven, Ticket, oven_json};

fn sample() -> Unstructured {
    yaml::from_str("{spec: {size: 3, ratio: 0.5, lit: true, none: null, cpu: 100m, racks: [{name: top}, {name: low}]}}")
        .unwrap()
}

#[test]
fn values_are_borrowed_or_converted() {
    let object = sample();
    assert_eq!(object.get(["spec", "size"]), Ok(Some(3_i64)));
    assert_eq!(object.get(["spec", "ratio"]), Ok(Some(0.5)));
    assert_eq!(object.get(["spec", "lit"]), Ok(Some(true)));
    assert_eq!(object.get(("spec", "racks", 1, "name")), Ok(Some("low")));
    assert_eq!(object.get::<&[Value]>(["spec", "racks"]).unwrap().unwrap().len(), 2);
    assert_eq!(object.get(("spec", "racks", 0)), Ok(Some(Map::<Str>::from([("name", "top")]))));
    assert_eq!(object.get::<Quantity>(["spec", "cpu"]).unwrap(), "0.1".parse().ok());
}

#[test]
fn absent_and_null_are_none_at_any_depth() {
    let mut object = sample();
    for path in [&["gone"][..], &["gone", "x"], &["spec", "none"], &["spec", "none", "x"]] {
        assert_eq!(object.get::<&Value>(path), Ok(None));
        assert_eq!(object.get_mut::<Value>(path), Ok(None));
        assert_eq!(object.remove(path), Ok(None));
    }
    assert_eq!(object.get::<&str>(("spec", "racks", 2, "name")), Ok(None));
}

#[test]
fn a_wrong_type_is_an_error_with_its_path() {
    let mut object = sample();
    let errors = [
        (object.get::<&str>(["spec", "size"]).unwrap_err(), "spec.size: expected a string, found an integer"),
        (object.get::<i64>(["spec", "lit", "x", "y"]).unwrap_err(), "spec.lit: expected an object, found a boolean"),
        (
            object.get::<Vec<Map<bool>>>(["spec", "racks"]).unwrap_err(),
            "spec.racks[0].name: expected a boolean, found a string; write it without quotes",
        ),
        (object.get_mut::<Str>(("spec", 0)).unwrap_err(), "spec: expected a list, found an object"),
        (object.remove(["spec", "racks", "name"]).unwrap_err(), "spec.racks: expected an object, found a list"),
        (object.set(["spec", "size", "x"], 1).unwrap_err(), "spec.size: expected an object, found an integer"),
        (
            object.set(("new", "list", 1), 1).unwrap_err(),
            "new.list[1]: the index is past the end of the list, whose length is 0",
        ),
        (
            object.set(("spec", "racks", 3), 1).unwrap_err(),
            "spec.racks[3]: the index is past the end of the list, whose length is 2",
        ),
    ];
    for (error, want) in errors {
        assert_eq!(error.to_string(), want);
    }
    assert_eq!(object, sample());
}

#[test]
fn edits_make_what_is_missing_on_the_way() {
    let mut object = sample();
    object.set(("spec", "none", "list", 0, "a.b"), "x").unwrap();
    object.set(("spec", "racks", 2), [1, 2]).unwrap();
    *object.get_mut::<i64>(["spec", "size"]).unwrap().unwrap() += 1;
    assert_eq!(object.remove(("spec", "racks", 0, "name")), Ok(Some("top".into())));
    assert!(object.remove(("spec", "racks", 1)).unwrap().is_some());
    let want =
        r#"{"spec":{"cpu":"100m","lit":true,"none":{"list":[{"a.b":"x"}]},"racks":[{},[1,2]],"ratio":0.5,"size":4}}"#;
    assert_eq!(json::to_string(&object).unwrap(), want);
}

#[test]
fn typed_and_untyped_metadata_agree() {
    let (mut typed, mut untyped) = (Oven::default(), Unstructured::from_object(&Oven::default()).unwrap());
    for object in [&mut typed as &mut dyn Metadata, &mut untyped] {
        object.set_name("left");
        object.set_namespace("gone");
        object.set_namespace("");
        object.set_label("a", "1");
        object.set_annotation("b", "2");
        assert!(object.remove_annotation("b") && !object.remove_annotation("b"));
        object.set_finalizers(vec!["example.com/cool".into()]).unwrap();
        object.set_owner_references(vec![OwnerReference { name: "chef".into(), ..Default::default() }]).unwrap();
        assert_eq!((object.name(), object.label("a"), object.generation()), ("left", Some("1"), 0));
        assert_eq!(object.owner_references().unwrap()[0].name, "chef");
    }
    assert_eq!(Unstructured::from_object(&typed).unwrap(), untyped);
    assert_eq!(*untyped.object_meta().unwrap(), typed.metadata);
}

#[test]
fn malformed_metadata_is_reported() {
    for (text, path) in [("metadata: {labels: {a: 1}}", "metadata.labels.a"), ("metadata: []", "metadata")] {
        assert_eq!(yaml::from_str::<Unstructured>(text).unwrap().labels().unwrap_err().path().to_string(), path);
    }
}

#[test]
fn conversion_to_a_type_and_back_keeps_unknown_fields() {
    let text = oven_json(r#""metadata":{"name":"a"},"spec":{"celsius":9,"fan":[1.5],"firmware":"AQ=="}"#);
    let untyped: Unstructured = json::from_str(&text).unwrap();
    let typed: Oven = untyped.to_typed().unwrap();
    assert_eq!(typed, json::from_str(&text).unwrap());
    assert_eq!(Unstructured::from_object(&typed).unwrap(), untyped);
    assert_eq!(untyped.to_typed::<Ticket>().unwrap_err().kind(), ErrorKind::WrongKind);
}

#[test]
fn conversion_with_serde_json_keeps_integers_and_floats_apart() {
    let theirs = serde_json::json!({"a": [1, 1.0, null], "b": {"c": "d"}});
    let ours = Unstructured::try_from(theirs.clone()).unwrap();
    assert_eq!(ours.content()["a"], Value::from(vec![Value::Int(1), Value::Float(1.0), Value::Null]));
    assert_eq!(serde_json::from_value::<Unstructured>(theirs.clone()).unwrap(), ours);
    assert_eq!(serde_json::Value::from(ours), theirs);
    assert!(Unstructured::try_from(serde_json::json!([])).is_err());
}

#[test]
fn list_items_inherit_an_identity_only_if_they_have_none() {
    let list = |text: &str| UnstructuredList::try_from(yaml::from_str::<Unstructured>(text).unwrap());
    let pods = list("{apiVersion: v1, kind: PodList, metadata: {continue: more}, items: [{}, {kind: Other}]}").unwrap();
    assert_eq!(pods.metadata().unwrap().r#continue, "more");
    let want = r#"{"apiVersion":"v1","items":[{"apiVersion":"v1","kind":"Pod"},{"kind":"Other"}],"kind":"PodList","metadata":{"continue":"more"}}"#;
    assert_eq!(json::to_string(&Unstructured::from(pods)).unwrap(), want);
    assert_eq!(list("items: [{}, 1]").unwrap_err().path().to_string(), "items[1]");
    assert!(list("kind: Pod").is_err());
}
