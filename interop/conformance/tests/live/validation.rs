//! Random objects under random schemas get the same answer from `Definition` as from the server.

mod draw;

use std::collections::BTreeSet;
use std::time::Duration;

use apimachinery::Unstructured;
use apimachinery::schema::Definition;
use apimachinery::validation::Rejection;
use apimachinery_conformance::{Random, Reply, Server, number_from};
use serde_json::{Value, json};

const GROUP: &str = "validation.example.com";
const DEFINITIONS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/// The stored object, or the causes of a refusal.
#[derive(Debug, PartialEq)]
enum Answer {
    Stored(String),
    Refused(u16, BTreeSet<String>),
}

impl Answer {
    fn stored(mut object: Value) -> Self {
        let metadata = object["metadata"].as_object_mut().unwrap();
        metadata
            .retain(|name, _| !["uid", "creationTimestamp", "generation", "managedFields"].contains(&name.as_str()));
        Self::Stored(apimachinery::json::to_string(&apimachinery::Value::from(object)).unwrap())
    }

    fn refused(code: u16, status: &Value) -> Self {
        let causes = status["details"]["causes"].as_array().into_iter().flatten().filter(|_| code == 422);
        Self::Refused(code, causes.map(|it| format!("{} {} {}", it["field"], it["reason"], it["message"])).collect())
    }

    fn theirs(reply: Reply) -> Self {
        if reply.code < 300 { Self::stored(reply.body) } else { Self::refused(reply.code, &reply.body) }
    }

    fn ours<T>(object: &Value, write: impl FnOnce(&mut Unstructured) -> Result<T, Rejection>) -> Self {
        let mut object = untyped(object);
        match write(&mut object) {
            Ok(_) => Self::stored(object.into()),
            Err(it) => Self::refused(it.status().code as u16, &serde_json::to_value(it.status()).unwrap()),
        }
    }
}

fn untyped(object: &Value) -> Unstructured {
    object.clone().try_into().unwrap()
}

/// Whether a list anywhere in `value` has the same item twice.
fn repeats_an_item(value: &Value) -> bool {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().any(|(index, item)| items[..index].contains(item) || repeats_an_item(item))
        }
        Value::Object(members) => members.values().any(repeats_an_item),
        _ => false,
    }
}

fn crd(kind: &str, properties: Value) -> Value {
    let plural = kind.to_lowercase() + "s";
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": properties}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.{GROUP}")},
        "spec": {
            "group": GROUP, "scope": "Cluster", "names": {"kind": kind, "plural": plural},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema, "subresources": {"status": {}}}],
        },
    })
}

/// Stores objects while anything goes, tightens the schema, and then creates and updates under it.
/// Gives how many writes the server accepted and refused, and how many were set aside.
fn compare_under_one_schema(server: &Server, random: &mut Random, kind: &str) -> [usize; 3] {
    let path = format!("/apis/{GROUP}/v1/{}s", kind.to_lowercase());
    let (spec, status) = (draw::object_schema(random, 3), draw::object_schema(random, 2));
    let object = |name: &str, random: &mut Random| {
        let (spec, status) = (draw::value(random, &spec), draw::value(random, &status));
        json!({"apiVersion": format!("{GROUP}/v1"), "kind": kind, "metadata": {"name": name}, "spec": spec, "status": status})
    };
    let open = json!({"x-kubernetes-preserve-unknown-fields": true});
    server.install(&crd(kind, json!({"spec": open, "status": open})));
    let names = ["a", "b", "c", "d"];
    for name in names {
        let mut first = object(name, random);
        first["metadata"] = server.send_json("POST", &path, &first).success()["metadata"].take();
        server.send_json("PUT", &format!("{path}/{name}/status"), &first).success();
    }
    let strict = crd(kind, json!({"spec": spec, "status": status, "marker": {"type": "string"}}));
    server.install(&strict);
    let probe = json!({"apiVersion": format!("{GROUP}/v1"), "kind": kind, "metadata": {"name": "probe"}, "marker": 1});
    let is_tightened = |_| {
        std::thread::sleep(Duration::from_millis(100));
        server.send_json("POST", &format!("{path}?dryRun=All"), &probe).code == 422
    };
    assert!((0..600).any(is_tightened), "the server did not take up the new schema");

    let (definition, mut verdicts) = (Definition::new(&untyped(&strict)).unwrap(), [0; 3]);
    let mut compare = |method: &str, path: &str, new: &Value, old: &Value, ours: Answer| {
        let theirs =
            Answer::theirs(server.send_json(method, &format!("{path}?dryRun=All&fieldValidation=Ignore"), new));
        // A listed difference: a rule reads a stored value that has the wrong type for the new schema.
        if matches!(&theirs, Answer::Refused(_, causes) if causes.iter().any(|it| it.contains("evaluating rule"))) {
            return verdicts[2] += 1;
        }
        // Before 1.37, a set equals a list of its length that repeats one of its items.
        let compares_to_old =
            matches!(&ours, Answer::Refused(_, causes) if causes.iter().any(|it| it.contains("self == oldSelf")));
        if ours != theirs && compares_to_old && repeats_an_item(old) {
            return verdicts[2] += 1;
        }
        assert_eq!(ours, theirs, "{method} {path}\nspec: {spec}\nstatus: {status}\nnew: {new}\nold: {old}");
        verdicts[usize::from(matches!(theirs, Answer::Refused(..)))] += 1;
    };
    for name in names {
        let own_path = format!("{path}/{name}");
        let old = server.get(&own_path).success();
        for _ in 0..8 {
            let new = object("new", random);
            compare("POST", &path, &new, &Value::Null, Answer::ours(&new, |it| definition.create(it)));
            let mut new = old.clone();
            draw::mutate(random, &spec, &mut new["spec"]);
            draw::mutate(random, &status, &mut new["status"]);
            compare("PUT", &own_path, &new, &old, Answer::ours(&new, |it| definition.update(it, &untyped(&old))));
            let ours = Answer::ours(&new, |it| definition.update_status(it, &untyped(&old)));
            compare("PUT", &format!("{own_path}/status"), &new, &old, ours);
        }
    }
    server.delete(&format!("{DEFINITIONS}/{}", strict["metadata"]["name"].as_str().unwrap()));
    verdicts
}

#[test]
fn creates_and_updates_get_the_servers_answer() {
    let (server, mut random, mut totals) = (Server::connect(), Random::seeded(), [0; 3]);
    for round in 0..number_from("APIMACHINERY_SCHEMAS", 20) {
        let verdicts = compare_under_one_schema(&server, &mut random, &format!("Run{}x{round}", std::process::id()));
        totals = [0, 1, 2].map(|index| totals[index] + verdicts[index]);
    }
    println!("{} writes accepted and {} refused, all alike; {} set aside", totals[0], totals[1], totals[2]);
    assert!(totals[2] < totals[1] / 10, "too many were set aside: {totals:?}");
    assert!(totals[0] > totals[1] / 10 && totals[1] > totals[0] / 10, "too few of one verdict: {totals:?}");
}
