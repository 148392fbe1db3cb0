//! A CRD with scale, columns and selectable fields, and kube-apiserver's answers for it. A live test confirms them.

use apimachinery::{Unstructured, yaml};
use serde_json::Value;

use super::harness::{APPLY, Answer, JSON, MERGE, TABLE, request};

const CRD: &str = r#"
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: racks.registry.example.com}
spec:
  group: registry.example.com
  names: {kind: Rack, plural: racks, shortNames: [rk]}
  scope: Namespaced
  versions:
  - name: v1beta1
    served: true
    storage: false
    deprecated: true
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        description: A rack holds trays.
        properties:
          spec:
            type: object
            properties:
              trays: {type: integer, maximum: 9, description: How many trays are wanted.}
              metal: {type: string}
              notes: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
          status: {type: object, properties: {trays: {type: integer}, selector: {type: string}}}
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.trays, statusReplicasPath: .status.trays, labelSelectorPath: .status.selector}
    selectableFields: [{jsonPath: .spec.metal}]
    additionalPrinterColumns:
    - {name: Filter, type: string, jsonPath: '.spec.notes[?(@.type=="b")].size'}
    - {name: Greater, type: string, jsonPath: '.spec.notes[?(@.size>1)].type'}
    - {name: Last, type: integer, jsonPath: '.spec.notes[-1].size'}
    - {name: Each, type: string, jsonPath: '.spec.notes[*].type'}
    - {name: Slice, type: string, jsonPath: '.spec.notes[1:]'}
    - {name: Label, type: string, jsonPath: '.metadata.labels.a\.b/c'}
    - {name: Quoted, type: string, jsonPath: ".spec['metal']"}
    - {name: Deep, type: number, jsonPath: '.spec..size'}
    - {name: Absent, type: string, jsonPath: .spec.none}
    - {name: Mistyped, type: boolean, jsonPath: .spec.metal}
    - {name: Date, type: date, jsonPath: .spec.metal}
"#;

pub fn crd() -> Unstructured {
    yaml::from_str(CRD).unwrap()
}

/// The method, the version and what follows the collection; a media type; the body; a place in the answer; and the
/// code with what is at that place. The place `managers` is a summary of `managedFields`.
#[rustfmt::skip]
const EXCHANGES: &[(&str, &str, &str, &str, &str)] = &[
    ("POST v1 ?fieldManager=m", JSON,
        "{metadata: {name: a, labels: {a.b/c: d}}, spec: {metal: tin, notes: [{type: a, size: 1}, {type: b, size: 2}]}}", "/kind", r#"201 "Rack""#),
    ("GET v1 ", TABLE, "", "/rows/0/cells", r#"200 ["a","2","b",2,"a","{\"size\":2,\"type\":\"b\"}","d","tin",1,null,null,"<invalid>"]"#),
    ("GET v1 /a", TABLE, "", "/columnDefinitions/3/description",
        r#"200 "Custom resource definition column (in JSONPath format): .spec.notes[-1].size""#),
    ("GET v1beta1 /a", TABLE, "", "/columnDefinitions/1/name", r#"200 "Age""#),
    ("GET v1beta1 ", JSON, "", "/items/0/apiVersion", r#"200 "registry.example.com/v1beta1""#),
    ("GET v1beta1 /a", JSON, "", "warnings",
        r#"200 299 - "registry.example.com/v1beta1 Rack is deprecated; use registry.example.com/v1 Rack""#),
    ("GET v1 ?fieldSelector=spec.metal%3Dtin", JSON, "", "/items/0/metadata/name", r#"200 "a""#),
    ("GET v1 ?fieldSelector=spec.metal%3Diron", JSON, "", "/items", "200 []"),
    ("GET v1beta1 ?fieldSelector=spec.metal%3Dtin", JSON, "", "/reason", r#"400 "BadRequest""#),
    ("GET v1beta1 /a/scale", JSON, "", "/code", "404 404"),
    ("GET v1 /b/scale", JSON, "", "/reason", r#"404 "NotFound""#),
    ("GET v1 /a/scale", JSON, "", "/code", "500 500"),
    ("PATCH v1 /a/scale", MERGE, "metadata: {labels: {a: b}}", "/code", "400 400"),
    ("PUT v1 /a/scale?fieldManager=put", JSON, "{SCALE, spec: {replicas: 5}}", "/spec/replicas", "200 5"),
    ("GET v1 /a", JSON, "", "managers", "200 m Update"),
    ("PATCH v1 /a?fieldManager=m", MERGE, "spec: {trays: 1}", "managers", "200 m Update trays"),
    ("PUT v1 /a/scale?fieldManager=put", JSON, "{SCALE, spec: {replicas: 2}}", "/spec/replicas", "200 2"),
    ("GET v1 /a", JSON, "", "managers", "200 m Update, put Update scale trays"),
    ("PATCH v1 /a/status?fieldManager=s", MERGE, "status: {trays: 1, selector: a=b}", "/metadata/generation", "200 4"),
    ("GET v1 /a/scale", JSON, "", "/status", r#"200 {"replicas":1,"selector":"a=b"}"#),
    ("PUT v1 /a/scale", JSON, "{SCALE, spec: {replicas: 10}}", "/details/causes/0/field", r#"422 "spec.trays""#),
    ("PUT v1 /a/scale", JSON, "{SCALE, spec: {replicas: -1}}", "/reason", r#"422 "Invalid""#),
    ("PUT v1 /a/scale?dryRun=All", JSON, "{SCALE, spec: {replicas: 7}}", "/spec/replicas", "200 7"),
    ("PATCH v1 /a/scale", MERGE, "{metadata: {resourceVersion: '1'}, spec: {replicas: 3}}", "/reason", r#"409 "Conflict""#),
    ("PATCH v1 /a/scale?fieldManager=x", APPLY, "{SCALE, spec: {replicas: 3}}", "/details/causes/0/field", r#"409 ".spec.replicas""#),
    ("PATCH v1 /a/scale?fieldManager=x", APPLY, "{SCALE, spec: {replicas: 2}}", "/spec/replicas", "200 2"),
    ("GET v1 /a", JSON, "", "managers", "200 m Update, put Update scale trays, s Update status, x Apply scale trays"),
    ("PATCH v1 /a/scale?fieldManager=p", MERGE, "spec: {replicas: 4}", "/spec/replicas", "200 4"),
    ("GET v1 /a", JSON, "", "managers", "200 m Update, p Update scale trays, s Update status"),
    ("PATCH v1 /a/scale?fieldManager=p", MERGE, "spec: {replicas: 0}", "/spec", "200 {}"),
    ("GET v1 /a", JSON, "", "managers", "200 m Update, s Update status"),
    ("GET v1 /a", JSON, "", "/spec/trays", "200 0"),
    ("DELETE v1 /a/scale", JSON, "", "/code", "405 405"),
    ("PATCH v1beta1 /a", MERGE, "spec: {metal: iron}", "/apiVersion", r#"200 "registry.example.com/v1beta1""#),
    ("DELETE v1 ", JSON, "", "/items/0/spec/metal", r#"200 "iron""#),
    ("GET v1 ", JSON, "", "/kind", r#"200 "RackList""#),
];

pub async fn play(send: impl AsyncFn(http::Request<bytes::Bytes>) -> Answer) {
    let mut differences = Vec::new();
    for &(line, media_type, body, place, want) in EXCHANGES {
        let [method, version, rest] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let full_line = format!("{method} /apis/registry.example.com/{version}/namespaces/default/racks{rest}");
        let header = if method == "GET" { "accept" } else { "content-type" };
        let answer = send(request(&full_line, &[(header, media_type)], &fill_in(method, body))).await;
        let found = match place {
            "managers" => managers(&answer.json),
            "warnings" => answer.warnings().join(", "),
            _ => answer.json.pointer(place).map(sorted).unwrap_or_default().to_string(),
        };
        if format!("{} {found}", answer.code) != want {
            differences
                .push(format!("{line} {body}\n  want {want}\n  got  {} {found}\n  {}", answer.code, answer.json));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

fn fill_in(method: &str, body: &str) -> Vec<u8> {
    if body.is_empty() {
        return Vec::new();
    }
    let body = body.replace("SCALE", "apiVersion: autoscaling/v1, kind: Scale, metadata: {name: a}");
    let mut body = Value::from(yaml::from_str::<apimachinery::Value>(&body).unwrap());
    if method == "POST" {
        body["apiVersion"] = "registry.example.com/v1".into();
        body["kind"] = "Rack".into();
    }
    body.to_string().into_bytes()
}

fn sorted(value: &Value) -> Value {
    let mut value = value.clone();
    value.sort_all_objects();
    value
}

fn managers(object: &Value) -> String {
    let mut entries = Vec::new();
    for entry in object["metadata"]["managedFields"].as_array().unwrap() {
        let mut words =
            Vec::from_iter(["manager", "operation", "subresource"].iter().filter_map(|key| entry[key].as_str()));
        words.extend(entry.pointer("/fieldsV1/f:spec/f:trays").map(|_| "trays"));
        entries.push(words.join(" "));
    }
    entries.sort();
    entries.join(", ")
}
