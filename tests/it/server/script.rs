//! Writes to one resource and kube-apiserver's answers, which the live tests confirm.

use apimachinery::meta::ObjectMeta;
use apimachinery::{Object, Reflect};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "script.example.com", version = "v1", plural = "kilns", namespaced)]
pub struct Kiln {
    pub metadata: ObjectMeta,
    #[api(omit_zero)]
    pub spec: Heat,
    #[api(omit_zero)]
    pub status: Heat,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct Heat {
    #[api(omit_empty)]
    pub degrees: i32,
}

const JSON: &str = "application/json";
const MERGE: &str = "application/merge-patch+json";
const APPLY: &str = "application/apply-patch+yaml";

/// The method and what follows the collection in the URL, the body's type, the body, and the answer.
/// In a body, `NOW` is the latest resource version, and `FIRST` the first.
#[rustfmt::skip]
const STEPS: &[(&str, &str, &str, &str)] = &[
    ("PUT /a", JSON, "metadata: {name: a, resourceVersion: '1'}", "404 NotFound"),
    ("PATCH /a", MERGE, "spec: {}", "404 NotFound"),
    ("DELETE /a", JSON, "", "404 NotFound"),
    ("POST ", JSON, "metadata: {}", "422 Invalid metadata.name"),
    ("POST ", JSON, "metadata: {name: A, labels: {'a b': c}}", "422 Invalid metadata.name metadata.labels"),
    ("POST ", JSON, "metadata: {name: a, namespace: other}", "400 BadRequest"),
    ("POST ", JSON, "metadata: {name: a, resourceVersion: '1'}", "500 "),
    ("POST ", JSON, "{apiVersion: script.example.com/v2, metadata: {name: a}}", "400 BadRequest"),
    ("POST ", "text/plain", "metadata: {name: a}", "415 UnsupportedMediaType"),
    ("POST ?dryRun=Some&fieldValidation=Lax", JSON, "metadata: {name: a}", "422 Invalid dryRun fieldValidation"),
    ("POST ?fieldValidation=Strict", JSON, "{metadata: {name: a}, fuel: wood}", "400 BadRequest"),
    ("POST ?dryRun=All&fieldManager=m", JSON, "metadata: {name: a}", "201 generation 1: 0, 0 by"),
    ("POST ?fieldManager=m", JSON,
        "{metadata: {name: a, generation: 7, deletionTimestamp: '2030-01-01T00:00:00Z'}, spec: {degrees: 1}, status: {degrees: 9}}",
        "201 generation 1: 1, 0 by m, written"),
    ("POST ", JSON, "metadata: {name: a}", "409 AlreadyExists"),
    ("POST ?dryRun=All", JSON, "metadata: {name: a}", "409 AlreadyExists"),
    ("PUT /a", JSON, "metadata: {name: b, resourceVersion: NOW}", "400 BadRequest"),
    ("PUT /a", JSON, "metadata: {name: a}", "422 Invalid metadata.resourceVersion"),
    ("PUT /a", JSON, "metadata: {name: a, resourceVersion: NOW, uid: other}", "409 Conflict"),
    ("PUT /a", JSON, "metadata: {name: a, resourceVersion: NOW, deletionTimestamp: '2030-01-01T00:00:00Z'}",
        "422 Invalid metadata.deletionTimestamp"),
    ("PUT /a?fieldManager=n", JSON, "{metadata: {name: a, resourceVersion: NOW}, spec: {degrees: 1}, status: {degrees: 9}}",
        "200 generation 1: 1, 0 by m"),
    ("PUT /a?fieldManager=m", JSON, "{metadata: {name: a, resourceVersion: NOW, labels: {a: b}}, spec: {degrees: 1}}",
        "200 generation 1: 1, 0 by m, written"),
    ("PUT /a?fieldManager=m", JSON, "{metadata: {name: a, resourceVersion: NOW, generation: 9}, spec: {degrees: 2}}",
        "200 generation 2: 2, 0 by m, written"),
    ("PUT /a", JSON, "metadata: {name: a, resourceVersion: FIRST}", "409 Conflict"),
    ("PUT /a/status?fieldManager=s", JSON,
        "{metadata: {name: a, resourceVersion: NOW, finalizers: [a.b/c]}, spec: {degrees: 5}, status: {degrees: 3}}",
        "200 generation 2: 2, 3 by m s/status, written"),
    ("PUT /a/scale", JSON, "metadata: {name: a, resourceVersion: NOW}", "404 NotFound"),
    ("PATCH /a", MERGE, "metadata: {resourceVersion: FIRST}", "409 Conflict"),
    ("PATCH /a", MERGE, "metadata: {uid: other}", "422 Invalid metadata.uid"),
    ("PATCH /a?fieldManager=p", MERGE, "metadata: {resourceVersion: null}", "422 Invalid metadata.resourceVersion"),
    ("PATCH /a?fieldManager=m&dryRun=All", MERGE, "spec: {degrees: 8}", "200 generation 3: 8, 3 by m s/status"),
    ("PATCH /a?fieldManager=x", APPLY, "{metadata: {name: a}, spec: {degrees: 4}}", "409 Conflict .spec.degrees"),
    ("PATCH /a?fieldManager=m&force=true", APPLY, "{metadata: {name: a, finalizers: [a.b/c]}, spec: {degrees: 4}, status: {degrees: 9}}",
        "200 generation 3: 4, 3 by m m s/status, written"),
    ("DELETE /a", JSON, "{apiVersion: v1, kind: DeleteOptions, preconditions: {uid: other}}", "409 Conflict"),
    ("DELETE /a", JSON, "{apiVersion: v1, kind: DeleteOptions, preconditions: {resourceVersion: FIRST}}", "409 Conflict"),
    ("DELETE /a/status", JSON, "", "405 MethodNotAllowed"),
    ("DELETE /a", JSON, "", "200 generation 4: 4, 3 by m m s/status, awaiting a.b/c, written"),
    ("DELETE /a", JSON, "", "200 generation 4: 4, 3 by m m s/status, awaiting a.b/c"),
    ("PATCH /a", MERGE, "metadata: {finalizers: [a.b/c, a.b/d]}", "422 Invalid metadata.finalizers"),
    ("PATCH /a?fieldManager=p", MERGE, "metadata: {finalizers: null}", "200"),
    ("PATCH /a/status?fieldManager=x", APPLY, "metadata: {name: a}", "404 NotFound"),
    ("PATCH /a?fieldManager=x", APPLY, "metadata: {name: b}", "400 BadRequest"),
    ("PATCH /a?fieldManager=x", APPLY, "metadata: {name: a, uid: other}", "409 Conflict"),
    ("PATCH /a?fieldManager=x", APPLY, "{metadata: {name: a}, spec: {degrees: 6}}", "201 generation 1: 6, 0 by x, written"),
    ("DELETE /a", JSON, "{apiVersion: v1, kind: DeleteOptions, dryRun: [All]}", "200"),
    ("DELETE /a?propagationPolicy=Later", JSON, "", "422 Invalid propagationPolicy"),
    ("DELETE /a?propagationPolicy=Orphan&orphanDependents=true", JSON, "", "422 Invalid propagationPolicy"),
    ("DELETE /a?propagationPolicy=Orphan", JSON, "", "200 generation 2: 6, 0 by x, awaiting orphan, written"),
    ("DELETE /a?orphanDependents=true", JSON, "", "200 generation 2: 6, 0 by x, awaiting orphan"),
    ("DELETE /a", JSON, "", "200 generation 2: 6, 0 by x, awaiting orphan"),
    ("DELETE /a?propagationPolicy=Foreground", JSON, "", "200 generation 2: 6, 0 by x, awaiting foregroundDeletion, written"),
    ("DELETE /a?propagationPolicy=Background", JSON, "", "200"),
    ("DELETE /a", JSON, "", "404 NotFound"),
];

/// Plays the steps through `send`, which takes the method, the URL, the body's type and the body.
pub fn play(mut send: impl FnMut(&str, &str, &str, &[u8]) -> (u16, Value)) {
    let (mut versions, mut differences) = (Vec::<String>::new(), Vec::new());
    for &(request, media_type, body, want) in STEPS {
        let (method, rest) = request.split_once(' ').unwrap();
        let [first, now] = [versions.first(), versions.last()].map(|it| format!("'{}'", it.map_or("", String::as_str)));
        let sent = with_type_meta(&body.replace("FIRST", &first).replace("NOW", &now));
        let url = format!("/apis/script.example.com/v1/namespaces/default/kilns{rest}");
        let (code, answer) = send(method, &url, media_type, sent.as_bytes());

        let version =
            answer["metadata"]["resourceVersion"].as_str().filter(|it| versions.last().is_none_or(|last| last != it));
        versions.extend(version.map(String::from));
        let got = match want {
            // Servers may answer a deletion with the object or with a Status.
            "200" => code.to_string(),
            _ => format!("{code} {}{}", summary(&answer), if version.is_some() { ", written" } else { "" }),
        };
        if got != want {
            differences.push(format!("{request} {body}\n  want {want}\n  got  {got}\n  {answer}"));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

fn with_type_meta(yaml: &str) -> String {
    if yaml.is_empty() {
        return String::new();
    }
    let mut body = serde_json::json!({"apiVersion": "script.example.com/v1", "kind": "Kiln"});
    let members = Value::from(apimachinery::yaml::from_str::<apimachinery::Value>(yaml).unwrap());
    body.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    body.to_string()
}

fn summary(answer: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let each = |list: &Value| list.as_array().cloned().unwrap_or_default().into_iter();
    if answer["kind"] == "Status" {
        let mut fields: Vec<_> = each(&answer["details"]["causes"]).map(|cause| text(&cause["field"])).collect();
        // The server checks an update's metadata twice.
        fields.dedup();
        return fields
            .iter()
            .filter(|it| !it.is_empty())
            .fold(text(&answer["reason"]), |all, it| format!("{all} {it}"));
    }
    let (metadata, degrees) = (&answer["metadata"], |part: &str| answer[part]["degrees"].as_i64().unwrap_or(0));
    let manager = |entry: Value| format!(" {}/{}", text(&entry["manager"]), text(&entry["subresource"]));
    let mut managers: Vec<_> =
        each(&metadata["managedFields"]).map(|it| manager(it).trim_end_matches('/').to_owned()).collect();
    managers.sort();
    let finalizers: Vec<_> = each(&metadata["finalizers"]).map(|it| text(&it)).collect();
    let deleting = if metadata["deletionTimestamp"].is_null() {
        String::new()
    } else {
        format!(", awaiting {}", finalizers.join(" "))
    };
    format!(
        "generation {}: {}, {} by{}{deleting}",
        metadata["generation"],
        degrees("spec"),
        degrees("status"),
        managers.concat()
    )
}
