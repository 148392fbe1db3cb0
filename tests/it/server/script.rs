//! Requests and kube-apiserver's answers. The live tests confirm them, and a `Strategy` must give the same,
//! for a typed kind and for its CRD.

use apimachinery::meta::ObjectMeta;
use apimachinery::{Object, Reflect, Str};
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

/// Declares `Glaze` with the given schema options, so that its bounds can be tightened while objects are stored.
macro_rules! glaze {
    ($module:ident, degrees($($degrees:tt)*), colour($($colour:tt)*), positive($($positive:tt)*)) => {
        pub mod $module {
            use super::*;

            #[derive(Clone, Debug, PartialEq, Reflect, Object)]
            #[object(group = "script.example.com", version = "v1", plural = "glazes", namespaced)]
            pub struct Glaze {
                pub metadata: ObjectMeta,
                #[api(omit_zero)]
                pub spec: Recipe,
                #[api(omit_zero)]
                pub status: Firing,
            }

            #[derive(Clone, Debug, PartialEq, Reflect)]
            pub struct Recipe {
                #[api(omit_empty, $($degrees)*)]
                pub degrees: i32,
                #[api(omit_empty, $($colour)*)]
                pub colour: Str,
                #[api(omit_empty, list_keys = ["name"])]
                pub layers: Vec<Layer>,
                /// A zero is left out when it is encoded.
                #[api(omit_empty, $($positive)*)]
                pub coats: i32,
                /// A zero is encoded even if the client has left the field out.
                #[api(optional, $($positive)*)]
                pub thickness: i32,
            }

            #[derive(Clone, Debug, PartialEq, Reflect)]
            pub struct Layer {
                pub name: Str,
                #[api(omit_empty, $($degrees)*)]
                pub degrees: i32,
            }

            #[derive(Clone, Debug, PartialEq, Reflect)]
            pub struct Firing {
                #[api(omit_empty, $($degrees)*)]
                pub degrees: i32,
                #[api(omit_empty)]
                pub note: Str,
            }
        }
    };
}

glaze!(loose, degrees(), colour(), positive());
glaze!(tight, degrees(maximum = 5), colour(pattern = "^[a-z]+$"), positive(minimum = 1));

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "script.example.com", version = "v1", plural = "cones", namespaced)]
pub struct Cone {
    pub metadata: ObjectMeta,
    pub spec: Range,
    #[api(omit_zero)]
    pub status: Heat,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
#[api(rule("self.floor <= self.degrees", field_path = ".floor"))]
pub struct Range {
    pub floor: i32,
    #[api(rule("self >= oldSelf"))]
    pub degrees: i32,
}

const JSON: &str = "application/json";
const MERGE: &str = "application/merge-patch+json";
const JSON_PATCH: &str = "application/json-patch+json";
const APPLY: &str = "application/apply-patch+yaml";

/// The method and what follows the collection in the URL, the body's type, the body, and the answer.
///
/// In a body, `NOW` is the latest resource version, `FIRST` the first, and `OWNER` an owner reference. An answer
/// that is only a code is not compared further. A warning follows a `!`.
pub type Exchange = (&'static str, &'static str, &'static str, &'static str);

#[rustfmt::skip]
pub const KILNS: &[Exchange] = &[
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
    ("DELETE /a", JSON, "{apiVersion: v1, kind: DeleteOptions, dryRun: [All]}", "200 Success kilns a"),
    ("DELETE /a?propagationPolicy=Later", JSON, "", "422 Invalid propagationPolicy"),
    ("DELETE /a?propagationPolicy=Orphan&orphanDependents=true", JSON, "", "422 Invalid propagationPolicy"),
    ("DELETE /a?propagationPolicy=Orphan", JSON, "", "200 generation 2: 6, 0 by x, awaiting orphan, written"),
    ("DELETE /a?orphanDependents=true", JSON, "", "200 generation 2: 6, 0 by x, awaiting orphan"),
    ("DELETE /a", JSON, "", "200 generation 2: 6, 0 by x, awaiting orphan"),
    ("DELETE /a?propagationPolicy=Foreground", JSON, "", "200 generation 2: 6, 0 by x, awaiting foregroundDeletion, written"),
    ("DELETE /a?propagationPolicy=Background", JSON, "", "200 Success kilns a"),
    ("DELETE /a", JSON, "", "404 NotFound"),

    // Repeated owners are merged, and finalizers should have a domain.
    ("POST ?fieldManager=m", JSON, "metadata: {name: a, ownerReferences: [OWNER, OWNER]}",
        "201 generation 1: 0, 0 by m, owners 1, written ! .metadata.ownerReferences contains duplicate entries"),
    ("PUT /a?fieldManager=m", JSON, "metadata: {name: a, resourceVersion: NOW, ownerReferences: [OWNER, OWNER, OWNER]}",
        "200 generation 1: 0, 0 by m, owners 1 ! .metadata.ownerReferences contains duplicate entries"),
    ("PATCH /a?fieldManager=m&dryRun=All", MERGE, "{metadata: {ownerReferences: [OWNER, OWNER]}, spec: {degrees: 1}}",
        "200 generation 2: 1, 0 by m, owners 1 ! .metadata.ownerReferences contains duplicate entries after mutating admission happens"),
    ("PATCH /a?fieldManager=m&dryRun=All", MERGE, "metadata: {ownerReferences: [OWNER, {apiVersion: v1, kind: Pod, name: other, uid: u}]}",
        "200 generation 1: 0, 0 by m, owners 2"),
    ("PATCH /a?fieldManager=m", MERGE, "metadata: {finalizers: [bare]}",
        "200 generation 1: 0, 0 by m, owners 1, written ! metadata.finalizers: \\\"bare\\\": prefer a domain-qualified finalizer name"),
    ("PATCH /a?fieldManager=m", MERGE, "{metadata: {labels: {a: b}}, fuel: wood}",
        "200 generation 1: 0, 0 by m, owners 1, written ! unknown field \\\"fuel\\\""),
    ("PUT /a", JSON, "metadata: {name: a, resourceVersion: '0'}", "422 Invalid metadata.resourceVersion"),
    ("DELETE /a?orphanDependents=false", JSON, "", "202 generation 2: 0, 0 by m, owners 1, awaiting bare, written"),
    ("PATCH /a?fieldManager=m", MERGE, "metadata: {finalizers: null}", "200"),
    ("PATCH /a", MERGE, "[]", "404 NotFound"),

    // The options of lists and watches.
    ("GET ?resourceVersion=0&resourceVersionMatch=NotOlderThan", JSON, "", "200"),
    ("GET ?resourceVersionMatch=Exact", JSON, "", "422 Invalid resourceVersionMatch"),
    ("GET ?resourceVersion=0&resourceVersionMatch=Exact", JSON, "", "422 Invalid resourceVersionMatch"),
    ("GET ?resourceVersion=0&resourceVersionMatch=Newest", JSON, "", "422 Invalid resourceVersionMatch"),
    ("GET ?resourceVersion=0&resourceVersionMatch=NotOlderThan&continue=a", JSON, "", "422 Invalid resourceVersionMatch"),
    ("GET ?sendInitialEvents=true", JSON, "", "422 Invalid sendInitialEvents"),
    ("GET ?watch=1&sendInitialEvents=true", JSON, "", "422 Invalid resourceVersionMatch"),
    ("GET ?watch=1&resourceVersion=0&resourceVersionMatch=NotOlderThan", JSON, "", "422 Invalid resourceVersionMatch"),
    ("GET ?watch=1&sendInitialEvents=false&resourceVersionMatch=NotOlderThan&continue=a", JSON, "", "422 Invalid resourceVersionMatch"),
    ("GET ?labelSelector=a%20b", JSON, "", "400 BadRequest"),
    ("GET ?limit=many", JSON, "", "400 BadRequest"),
];

/// Stores a glaze that the tight bounds would refuse.
#[rustfmt::skip]
pub const LOOSE_GLAZES: &[Exchange] = &[
    ("POST ?fieldManager=m", JSON,
        "{metadata: {name: a, finalizers: [a.b/c]}, spec: {degrees: 9, colour: RED, layers: [{name: x, degrees: 9}]}}",
        "201 generation 1: 9, 0 by m, written"),
    ("PATCH /a/status?fieldManager=s", MERGE, "status: {degrees: 9}", "200 generation 1: 9, 9 by m s/status, written"),
];

#[rustfmt::skip]
pub const TIGHT_GLAZES: &[Exchange] = &[
    // The schema options hold for a new object.
    ("POST ?dryRun=All", JSON, "{metadata: {name: b}, spec: {degrees: 6}}", "422 Invalid spec.degrees"),
    ("POST ?dryRun=All", JSON, "{metadata: {name: b}, spec: {colour: RED}}", "422 Invalid spec.colour"),
    ("POST ?dryRun=All", JSON, "{metadata: {name: b}, spec: {layers: [{name: x}, {name: x}]}}", "422 Invalid spec.layers[1]"),
    ("POST ?dryRun=All&fieldManager=m", JSON, "{metadata: {name: b}, spec: {degrees: 5}, status: {degrees: 9}}",
        "201 generation 1: 5, 0 by m"),
    ("PATCH /b?fieldManager=m", APPLY, "{metadata: {name: b}, spec: {degrees: 6}}", "422 Invalid spec.degrees"),

    // A zero is checked if the client has sent it, whether or not the type encodes it.
    ("POST ?dryRun=All", JSON, "{metadata: {name: b}, spec: {coats: 0}}", "422 Invalid spec.coats"),
    ("POST ?dryRun=All", JSON, "{metadata: {name: b}, spec: {degrees: 1, thickness: 0}}", "422 Invalid spec.thickness"),
    ("POST ?dryRun=All", JSON, "{metadata: {name: b}, spec: {degrees: 1, colour: ''}}", "422 Invalid spec.colour"),
    ("PATCH /b?fieldManager=m", APPLY, "{metadata: {name: b}, spec: {degrees: 1, coats: 0}}", "422 Invalid spec.coats"),
    ("PATCH /a", MERGE, "spec: {degrees: 1, coats: 0}", "422 Invalid spec.coats"),

    // An update may keep an invalid value, but not write one.
    ("PATCH /a?fieldManager=m", MERGE, "metadata: {labels: {a: b}}", "200 generation 1: 9, 9 by m s/status, written"),
    ("PATCH /a?fieldManager=m", MERGE, "spec: {coats: 2}", "200 generation 2: 9, 9 by m s/status, written"),
    ("PATCH /a", MERGE, "spec: {degrees: 8}", "422 Invalid spec.degrees"),
    ("PATCH /a", JSON_PATCH, "[{op: replace, path: /spec/layers/0/degrees, value: 8}]", "422 Invalid spec.layers[0].degrees"),
    ("PATCH /a", JSON_PATCH, "[{op: add, path: /spec/layers/0, value: {name: w, degrees: 9}}]", "422 Invalid spec.layers[0].degrees"),
    ("PUT /a?fieldManager=m", JSON,
        "{metadata: {name: a, resourceVersion: NOW, finalizers: [a.b/c]}, spec: {degrees: 9, colour: RED, layers: [{name: w}, {name: x, degrees: 9}]}}",
        "200 generation 3: 9, 9 by m s/status, written"),

    // A write to the status is checked there alone, and ratchets too.
    ("PATCH /a/status?fieldManager=s", MERGE, "{spec: {degrees: 7}, status: {note: hot}}", "200 generation 3: 9, 9 by m s/status, written"),
    ("PATCH /a/status", MERGE, "status: {degrees: 8}", "422 Invalid status.degrees"),
    ("PUT /a/status?fieldManager=s", JSON, "{metadata: {name: a, resourceVersion: NOW}, spec: {coats: 0}, status: {degrees: 5}}",
        "200 generation 3: 9, 5 by m s/status, written"),
    ("PATCH /a?fieldManager=m", MERGE, "status: {degrees: 8}", "200 generation 3: 9, 5 by m s/status"),

    // So the object can lose its finalizer.
    ("DELETE /a", JSON, "", "200 generation 4: 9, 5 by m s/status, awaiting a.b/c, written"),
    ("PATCH /a?fieldManager=m", MERGE, "metadata: {finalizers: null}", "200"),
    ("DELETE /a", JSON, "", "404 NotFound"),
];

/// These need rules in CEL.
#[rustfmt::skip]
pub const CONES: &[Exchange] = &[
    ("POST ", JSON, "{metadata: {name: a}, spec: {floor: 3, degrees: 2}}", "422 Invalid spec.floor"),
    ("POST ?fieldManager=m", JSON, "{metadata: {name: a}, spec: {floor: 0, degrees: 2}}", "201 generation 1: 2, 0 by m, written"),
    ("PATCH /a", MERGE, "spec: {degrees: 1}", "422 Invalid spec.degrees"),
    ("PATCH /a?fieldManager=m", MERGE, "spec: {degrees: 3}", "200 generation 2: 3, 0 by m, written"),
    ("PATCH /a/status?fieldManager=s", MERGE, "{spec: {degrees: 1}, status: {degrees: 1}}", "200 generation 2: 3, 1 by m s/status, written"),
    ("DELETE /a", JSON, "", "200 Success cones a"),
];

/// The code, the body and the `Warning` headers.
pub type Answer = (u16, Value, Vec<String>);

/// Plays exchanges about one kind, and remembers the resource versions that it has seen.
pub struct Player {
    kind: &'static str,
    versions: Vec<String>,
}

impl Player {
    pub fn new(kind: &'static str) -> Self {
        Self { kind, versions: Vec::new() }
    }

    /// `send` takes the method, the URL, the body's type and the body.
    pub fn play(&mut self, exchanges: &[Exchange], mut send: impl FnMut(&str, &str, &str, &[u8]) -> Answer) {
        let mut differences = Vec::new();
        for &(request, media_type, body, want) in exchanges {
            let (method, rest) = request.split_once(' ').unwrap();
            let url = format!("/apis/script.example.com/v1/namespaces/default/{}s{rest}", self.kind.to_lowercase());
            let (code, answer, warnings) = send(method, &url, media_type, self.fill_in(body).as_bytes());

            let mut got = format!("{code} {}", summary(&answer));
            if let Some(version) = answer["metadata"]["resourceVersion"].as_str()
                && method != "GET"
                && self.versions.last().is_none_or(|last| last != version)
            {
                self.versions.push(version.into());
                got += ", written";
            }
            for warning in warnings {
                got += &format!(" ! {}", gist(&warning));
            }
            if got != want && code.to_string() != want {
                differences.push(format!("{request} {body}\n  want {want}\n  got  {got}\n  {answer}"));
            }
        }
        assert!(differences.is_empty(), "{}", differences.join("\n"));
    }

    /// The JSON of a body, with its placeholders replaced and with its kind.
    fn fill_in(&self, body: &str) -> String {
        if body.is_empty() {
            return String::new();
        }
        let quoted = |version: Option<&String>| format!("'{}'", version.map_or("", String::as_str));
        let yaml = body
            .replace("FIRST", &quoted(self.versions.first()))
            .replace("NOW", &quoted(self.versions.last()))
            .replace("OWNER", "{apiVersion: v1, kind: Pod, name: owner, uid: u}");
        let mut body = Value::from(apimachinery::yaml::from_str::<apimachinery::Value>(&yaml).unwrap());
        if let Value::Object(members) = &mut body {
            members.entry("apiVersion").or_insert("script.example.com/v1".into());
            members.entry("kind").or_insert(self.kind.into());
        }
        body.to_string()
    }
}

/// A `Warning` header up to its advice.
fn gist(header: &str) -> &str {
    let text = header.strip_prefix("299 - \"").unwrap().strip_suffix('"').unwrap();
    text.split(';').next().unwrap().split(" to avoid").next().unwrap()
}

fn summary(answer: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let each = |list: &Value| list.as_array().cloned().unwrap_or_default().into_iter();
    if answer["status"] == "Success" {
        return format!("Success {} {}", text(&answer["details"]["kind"]), text(&answer["details"]["name"]));
    }
    if answer["kind"] == "Status" {
        let mut fields: Vec<_> = each(&answer["details"]["causes"]).map(|cause| text(&cause["field"])).collect();
        // The server checks an update's metadata twice.
        fields.dedup();
        return fields
            .iter()
            .filter(|it| !it.is_empty())
            .fold(text(&answer["reason"]), |all, it| format!("{all} {it}"));
    }
    let metadata = &answer["metadata"];
    let degrees = |part: &str| answer[part]["degrees"].as_i64().unwrap_or(0);
    let owners = match each(&metadata["ownerReferences"]).len() {
        0 => String::new(),
        count => format!(", owners {count}"),
    };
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
        "generation {}: {}, {} by{}{owners}{deleting}",
        metadata["generation"],
        degrees("spec"),
        degrees("status"),
        managers.concat()
    )
}
