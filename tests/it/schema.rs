//! Custom resources against their CRDs. The rows' answers were recorded from kube-apiserver 1.34.3,
//! except for the errors about owner references, which are those of 1.37.

mod by_type;
mod limits;
#[cfg(feature = "cel")]
mod rules;
mod updates;

use std::collections::BTreeSet;

use apimachinery::meta::StatusCause;
use apimachinery::schema::{Definition, Schema};
use apimachinery::validation::FieldErrors;
use apimachinery::{Unstructured, Value, json, yaml};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

/// Where the server's message is that of one of Go's parsers, only its start is compared.
const OWN_WORDS: [&str; 2] = ["evaluating rule", "accessor error"];

fn value(text: &str) -> Value {
    yaml::from_str(text).unwrap()
}

/// An object with the one field `a`, which has the schema `field`.
fn schema_of(field: &str) -> Schema {
    Schema::new(&value(&format!("{{type: object, properties: {{a: {field}}}}}"))).unwrap()
}

fn holding(field: &str) -> Value {
    value(&format!("{{a: {field}}}"))
}

fn paths(errors: &FieldErrors) -> Vec<String> {
    errors.iter().map(|error| error.path().to_string()).collect()
}

fn comparable(causes: &[StatusCause]) -> BTreeSet<String> {
    let message = |cause: &StatusCause| {
        let is_own = !cause.message.contains("no such key") && OWN_WORDS.iter().any(|it| cause.message.contains(it));
        let rule = cause.message.split_once("evaluating rule").unwrap_or_default().1;
        if is_own { format!("cannot evaluate{rule}") } else { cause.message.to_string() }
    };
    causes.iter().map(|cause| format!("{} {} {}", cause.field, cause.reason, message(cause))).collect()
}

fn assert_rows_hold(file: &str, count: usize) {
    let rows = std::fs::read_to_string(format!("{DATA}/{file}")).unwrap();
    assert_eq!(rows.lines().count(), count);
    for row in rows.lines().map(|line| Value::from(serde_json::from_str::<serde_json::Value>(line).unwrap())) {
        let name = row["name"].as_str().unwrap();
        let crd = std::fs::read_to_string(format!("{DATA}/crds/{}", row["crd"].as_str().unwrap())).unwrap();
        if !cfg!(feature = "cel") && crd.contains("x-kubernetes-validations") {
            continue;
        }
        let mut object = Unstructured::try_from(row["object"].clone()).unwrap();
        match Definition::new(&json::from_str(&crd).unwrap()).unwrap().create(&mut object) {
            Ok(_) => assert_eq!(json::to_string(&object).unwrap(), json::to_string(&row["want"]).unwrap(), "{name}"),
            Err(rejection) => {
                assert_eq!(Some(rejection.status().code.into()), row["code"].as_i64(), "{name}: {rejection}");
                let want: Vec<StatusCause> = json::from_str(&json::to_string(&row["causes"]).unwrap()).unwrap();
                let got = Vec::from_iter(rejection.errors().iter().map(StatusCause::from));
                assert_eq!(comparable(&got), comparable(&want), "{name}");
            }
        }
    }
}

#[test]
fn every_vector_holds() {
    assert_rows_hold("crd.jsonl", 88);
}

#[test]
fn formats_patterns_and_the_servers_oddities_hold() {
    assert_rows_hold("crd-corners.jsonl", 52);
}

#[test]
fn a_schema_that_cannot_be_compiled_names_its_fault() {
    for (field, want) in [
        ("{}", "type: a structural schema needs a type here"),
        ("{type: int}", "type: must be one of object, array, string, integer, number, boolean"),
        ("{type: array}", "items: an array must say what its items are"),
        ("{type: array, items: [{type: string}]}", "items: expected an object, found a list"),
        ("{$ref: b}", "$ref: not supported"),
        ("{type: string, maxLength: '3'}", "maxLength: expected an integer, found a string"),
        ("{type: string, pattern: '(?=a)'}", "pattern: not a regular expression in RE2's syntax"),
        (r"{type: string, pattern: '(a)\1'}", "pattern: not a regular expression in RE2's syntax"),
        ("{type: string, pattern: 'a{1001}'}", "pattern: not a regular expression in RE2's syntax"),
        ("{type: string, pattern: '(a{2,50}b){21}'}", "pattern: not a regular expression in RE2's syntax"),
        ("{type: string, anyOf: [{}, {pattern: '['}]}", "anyOf[1].pattern: not a regular expression"),
        ("{type: array, items: {type: object}, x-kubernetes-list-type: map}", "x-kubernetes-list-map-keys: a list"),
        ("{type: object, x-kubernetes-validations: [{}]}", "x-kubernetes-validations[0].rule: a value is required"),
        (
            "{type: object, x-kubernetes-validations: [{rule: a, fieldPath: .b}]}",
            "x-kubernetes-validations[0].fieldPath",
        ),
    ] {
        let error = Schema::new(&value(&format!("{{type: object, properties: {{a: {field}}}}}"))).unwrap_err();
        assert!(error.to_string().starts_with(&format!("properties.a.{want}")), "{field}: {error}");
    }
}

#[test]
fn numbers_are_converted_as_the_server_converts_them() {
    for (field, given, is_valid) in [
        ("{type: number, maximum: 3.4e+38}", "0", false),
        ("{type: number, maximum: 3.4e+38}", "0.5", true),
        ("{type: number, minimum: -3.4e+38}", "0", true),
        ("{type: number, minimum: 1.0e+19}", "0", true),
        ("{type: number, multipleOf: 1.0e+19}", "0", false),
        ("{type: integer, maximum: 9223372036854775807}", "1", false),
        ("{type: integer, maximum: 9223372036854774784}", "1", true),
        ("{x-kubernetes-int-or-string: true, enum: [A]}", "65", true),
        ("{x-kubernetes-int-or-string: true, enum: [A]}", "66", false),
    ] {
        assert_eq!(schema_of(field).validate(&holding(given)).is_empty(), is_valid, "{field}: {given}");
    }
}

fn in_two_versions(strategy: &str) -> Definition {
    let schema = |fields| format!("{{openAPIV3Schema: {{type: object, properties: {{{fields}}}}}}}");
    let v1 = schema("a: {type: integer, default: 1}, old: {type: integer, default: 3}");
    let v2 = schema("a: {type: integer}, b: {type: integer, default: 2}");
    let crd = format!(
        "{{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {{group: a.b, names: {{kind: K}}, \
         scope: Cluster, conversion: {{strategy: {strategy}}}, \
         versions: [{{name: v1, storage: true, schema: {v1}}}, {{name: v2, served: true, schema: {v2}}}]}}}}"
    );
    Definition::new(&yaml::from_str(&crd).unwrap()).unwrap()
}

#[test]
fn without_a_webhook_an_object_passes_through_the_stored_version() {
    const HEAD: &str = "apiVersion: a.b/v2, kind: K, metadata: {name: x}";
    for (strategy, want, lost) in [("None", "a: 1", &["b"][..]), ("Webhook", "b: 2", &[])] {
        let (definition, mut object) = (in_two_versions(strategy), yaml::from_str(&format!("{{{HEAD}}}")).unwrap());
        let findings = definition.create(&mut object).unwrap();
        assert_eq!(Value::from(object), value(&format!("{{{HEAD}, {want}}}")));
        assert_eq!(Vec::from_iter(findings.iter().map(|it| it.path().to_string())), lost);
        assert!(definition.schema("v1").is_none());
    }
}

#[test]
fn an_owner_that_is_repeated_exactly_counts_once() {
    let owned = |owners: &[&str]| {
        let owners =
            Vec::from_iter(owners.iter().map(|name| format!("{{apiVersion: v1, kind: Pod, name: {name}, uid: u}}")))
                .join(", ");
        format!("{{apiVersion: a.b/v2, kind: K, metadata: {{name: x, ownerReferences: [{owners}]}}, a: 1}}")
    };
    let mut object = yaml::from_str(&owned(&["p", "q", "p"])).unwrap();
    in_two_versions("None").create(&mut object).unwrap();
    assert_eq!(Value::from(object), value(&owned(&["p", "q"])));
}

#[test]
fn pruning_names_each_unknown_field_and_guesses_what_was_meant() {
    let schema = schema_of("{type: array, items: {type: object, properties: {replicas: {type: integer}}}}");
    let mut object = value("{metadata: {name: x, lables: {}}, a: [{replicas: 1}, {replcas: 2}]}");
    let findings = schema.prune(&mut object).unwrap();
    assert_eq!(Vec::from_iter(findings.iter().map(|it| it.path().to_string())), ["a[1].replcas", "metadata.lables"]);
    assert!(findings[0].hint().unwrap().contains("replicas"));
    assert_eq!(object, value("{metadata: {name: x}, a: [{replicas: 1}, {}]}"));
}

#[test]
#[cfg(not(feature = "cel"))]
fn without_the_feature_a_rule_is_reported_and_not_passed() {
    let errors = schema_of("{type: integer, x-kubernetes-validations: [{rule: 'true'}]}").validate(&holding("1"));
    assert!(errors[0].detail().contains("without its feature `cel`"), "{errors}");
}
