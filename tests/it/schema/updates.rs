use apimachinery::schema::Definition;
use apimachinery::{Unstructured, Value, yaml};

use super::{holding, paths, schema_of};

#[test]
fn only_what_has_changed_must_be_valid() {
    const PAIR: &str =
        "{type: object, required: [z], properties: {b: {type: integer, minimum: 5}, c: {type: integer}}}";
    const ITEMS: &str = "items: {type: object, properties: {k: {type: string}, v: {type: integer, minimum: 5}}}";
    let keyed = format!("{{type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [k], {ITEMS}}}");
    let atomic = format!("{{type: array, {ITEMS}}}");
    let set = "{type: array, x-kubernetes-list-type: set, items: {type: integer}}";
    for (field, old, new, want) in [
        (PAIR, "{b: 1}", "{b: 1}", &[][..]),
        (PAIR, "{b: 1}", "{b: 1, c: 1}", &["a.z"]),
        (PAIR, "{b: 1}", "{b: 2}", &["a.b", "a.z"]),
        (&keyed, "[{k: x, v: 1}]", "[{k: w, v: 1}, {k: x, v: 1}]", &["a[0].v"]),
        (&keyed, "[{v: 1}]", "[{v: 1}]", &["a[0].v"]),
        (&atomic, "[{v: 1}]", "[{v: 1}]", &[]),
        (&atomic, "[{v: 1}]", "[{v: 1}, {v: 5}]", &["a[0].v"]),
        (set, "[1]", "[1, 1]", &["a[1]"]),
        (set, "[1, 1]", "[2, 2]", &[]),
    ] {
        assert_eq!(paths(&schema_of(field).validate_update(&holding(new), &holding(old))), want, "{old} to {new}");
    }
}

fn definition() -> Definition {
    let crd = "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Oven}
  scope: Namespaced
  versions:
  - {name: v0, served: false}
  - name: v1
    served: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties: {spec: {type: integer}, status: {type: object, properties: {heat: {type: integer, minimum: 0}}}}";
    Definition::new(&yaml::from_str(crd).unwrap()).unwrap()
}

fn oven(rest: &str) -> Unstructured {
    yaml::from_str(&format!("{{apiVersion: example.com/v1, kind: Oven, {rest}}}")).unwrap()
}

#[test]
fn an_update_and_a_status_update_each_leave_the_others_part() {
    let old = oven("metadata: {name: a, uid: u, generation: 1}, spec: 1, status: {heat: 1}");
    let given = oven("metadata: {name: a}, spec: 2, status: {heat: 2}");
    let (mut main, mut status) = (given.clone(), given);
    definition().update(&mut main, &old).unwrap();
    definition().update_status(&mut status, &old).unwrap();
    assert_eq!(main, oven("metadata: {name: a, uid: u, generation: 2}, spec: 2, status: {heat: 1}"));
    assert_eq!(status, oven("metadata: {name: a, uid: u, generation: 1}, spec: 1, status: {heat: 2}"));

    let rejection = definition().update_status(&mut oven("status: {heat: -1}"), &old).unwrap_err();
    assert_eq!(paths(rejection.errors()), ["status.heat"]);
    let rejection = definition().update(&mut oven("metadata: {name: b}"), &old).unwrap_err();
    assert_eq!(paths(rejection.errors()), ["metadata.name"]);
}

#[test]
fn what_a_request_supplies_may_be_absent_and_stays_so() {
    let mut object = oven("metadata: {generateName: a-}");
    definition().create(&mut object).unwrap();
    assert_eq!(object, oven("metadata: {generateName: a-}"));
}

#[test]
fn another_kind_or_an_unserved_version_is_refused() {
    for (member, text, want) in [("apiVersion", "example.com/v0", "use v1"), ("kind", "Pan", "Oven.example.com")] {
        let mut object = oven("metadata: {name: a}");
        object.content_mut().insert(member, Value::from(text));
        let rejection = definition().create(&mut object).unwrap_err();
        assert!(rejection.to_string().contains(want), "{rejection}");
    }
}
