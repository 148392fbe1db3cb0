//! Random sequences of applies and updates, made both here and on the server.

mod bodies;
mod kinds;

use std::time::Duration;

use apimachinery::meta::{Status, Time};
use apimachinery::patch::FieldManager;
use apimachinery::{Unstructured, json};
use apimachinery_conformance::{Random, Reply, Server, Tally, number_from};
use serde_json::{Value, json};

const NAMESPACE: &str = "apply-tests";
const APPLIERS: [&str; 4] = ["alpha", "beta", "gamma", "kubectl"];

#[test]
fn sequences_on_a_custom_resource_agree() {
    compare(&kinds::Custom::install(&Server::connect()));
}

#[test]
fn sequences_on_a_deployment_agree() {
    compare(&kinds::Deployments::new());
}

/// One request.
#[derive(Debug)]
struct Write {
    manager: String,
    is_apply: bool,
    force: bool,
    is_status: bool,
    body: Value,
}

/// A kind under test.
trait Subject {
    /// Whether we know all of the server's reasons for a 422.
    const VALIDATES: bool;

    fn plural(&self) -> &str;
    fn body(&self, random: &mut Random, is_whole: bool) -> Value;
    fn field_manager(&self, write: &Write) -> FieldManager;
    /// What the server should store.
    #[expect(clippy::result_large_err, reason = "the status is what is compared")]
    fn write(&self, fields: &FieldManager, write: &Write, live: Option<&Unstructured>) -> Result<Unstructured, Status>;
}

fn compare<S: Subject>(subject: &S) {
    let (server, mut random, mut tally) = (Server::connect(), Random::seeded(), Tally::default());
    server.send_json("POST", "/api/v1/namespaces", &json!({"metadata": {"name": NAMESPACE}}));
    let (objects, rounds) = (number_from("APIMACHINERY_SEQUENCES", 40), 25);
    let mut codes = std::collections::BTreeMap::<u16, usize>::new();
    for round in 0..rounds {
        for number in 0..objects {
            // Some objects are mostly updated, and by so many managers that the oldest are merged.
            let is_apply = random.below(10) < if number % 5 == 0 { 2 } else { 8 };
            let mut body = subject.body(&mut random, !is_apply || round == 0);
            body["metadata"]["name"] = format!("object-{number}").into();
            let list = format!("/apis/{}/namespaces/{NAMESPACE}/{}", text(&body["apiVersion"]), subject.plural());
            let path = format!("{list}/object-{number}");
            if round == 0 {
                server.delete(&path);
            }
            let live = Some(server.get(&path)).filter(|reply| reply.code == 200).map(|reply| reply.body);
            let write = choose(&mut random, body, is_apply, live.as_ref());
            let reply = send(&server, &write, if is_apply || live.is_some() { &path } else { &list }, live.is_some());
            *codes.entry(reply.code).or_default() += 1;
            if reply.code == 422 && !S::VALIDATES {
                continue;
            }
            let now = time_of(&reply.body, live.as_ref());
            let fields = subject.field_manager(&write).clock(move || now);
            let ours = match subject.write(&fields, &write, live.clone().map(untyped).as_ref()) {
                Ok(object) => summary(200, object.into()),
                Err(status) => summary(status.code as u16, serde_json::to_value(&status).unwrap()),
            };
            let case = format!("{write:?}\n  live: {}\n", live.unwrap_or_default());
            tally.same(case, Ok::<_, String>(ours), &summary(reply.code, reply.body));
        }
        // Times are in seconds, and each write must be told from the one before.
        std::thread::sleep(Duration::from_secs(1));
    }
    let compared = tally.finish();
    println!("{}: {compared} writes agree; the server's codes were {codes:?}", subject.plural());
    assert!(codes[&200] > objects * rounds / 3 && codes[&409] > objects, "{codes:?}");
}

fn choose(random: &mut Random, mut body: Value, is_apply: bool, live: Option<&Value>) -> Write {
    let is_status = live.is_some() && random.below(8) == 0;
    if let Some(live) = live.filter(|_| !is_apply) {
        if random.below(4) > 0 {
            // A small edit, which leaves the other managers their fields.
            body = live.clone();
            body["metadata"]["labels"][format!("edit-{}", random.below(40))] = "x".into();
        }
        body["metadata"]["resourceVersion"] = live["metadata"]["resourceVersion"].clone();
        if random.below(40) == 0 {
            body["metadata"]["managedFields"] = json!([{}]);
        }
    }
    if !is_apply && random.below(6) == 0 {
        let mut last = body.clone();
        last["metadata"] = json!({"name": body["metadata"]["name"]});
        body["metadata"]["annotations"] = json!({"kubectl.kubernetes.io/last-applied-configuration": last.to_string()});
    }
    let manager = if is_apply { (*random.pick(&APPLIERS)).into() } else { format!("editor-{}", random.below(30)) };
    Write { manager, is_apply, force: is_apply && random.below(2) == 0, is_status, body }
}

fn send(server: &Server, write: &Write, path: &str, exists: bool) -> Reply {
    let subresource = if write.is_status { "/status" } else { "" };
    let path = format!("{path}{subresource}?fieldManager={}", write.manager);
    if !write.is_apply {
        return server.send_json(if exists { "PUT" } else { "POST" }, &path, &write.body);
    }
    let path = format!("{path}&force={}", write.force);
    server.send("PATCH", &path, "application/apply-patch+yaml", write.body.to_string().as_bytes())
}

/// The time that the server recorded for this write. If it recorded none, neither may we.
fn time_of(new: &Value, old: Option<&Value>) -> Time {
    let latest = |object: &Value| {
        let entries = object["metadata"]["managedFields"].as_array()?;
        entries.iter().filter_map(|entry| entry["time"].as_str()).max().map(str::to_owned)
    };
    let time = latest(new).filter(|time| Some(time) > old.and_then(latest).as_ref());
    time.map_or(Time::from_unix_seconds(4_000_000_000), |time| json::from_str(&format!("{time:?}")).unwrap())
}

/// The part of an answer that must be equal.
fn summary(code: u16, mut body: Value) -> Vec<u8> {
    match code {
        200 | 201 => {
            let metadata = body["metadata"].as_object_mut().unwrap();
            for name in ["uid", "resourceVersion", "generation", "creationTimestamp", "namespace"] {
                metadata.remove(name);
            }
        }
        // The server lists the managers of the causes in any order.
        409 => body["details"]["causes"].as_array_mut().unwrap().sort_by_key(|cause| cause["message"].to_string()),
        _ => return format!("{code}").into_bytes(),
    }
    json::to_vec(&untyped(body)).unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn untyped(value: Value) -> Unstructured {
    value.try_into().unwrap()
}
