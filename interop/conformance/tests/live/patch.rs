//! PATCH requests, answered by `PatchRequest` and by the server.

use apimachinery::meta::PatchOptions;
use apimachinery::patch::{FieldManager, Patch, PatchRequest, PatchType, Patcher};
use apimachinery::schema::Definition;
use apimachinery::scheme::Scheme;
use apimachinery::{Kind, Metadata, Object, Unstructured, json};
use apimachinery_api::apps::v1::Deployment;
use apimachinery_api::core::v1::Service;
use apimachinery_conformance::{Random, Server, Tally};
use serde_json::{Value, json};

use self::PatchType::{Apply, Json, Merge, Strategic};

/// Creates `object` afresh in a namespace of these tests, and gives its path and what is stored.
fn create(server: &Server, prefix: &str, plural: &str, object: Value) -> (String, Value) {
    server.send_json("POST", "/api/v1/namespaces", &json!({"metadata": {"name": "patches"}}));
    let collection = format!("{prefix}/namespaces/patches/{plural}");
    let path = format!("{collection}/{}", object["metadata"]["name"].as_str().unwrap());
    server.delete(&path);
    (path, server.send_json("POST", &collection, &object).success())
}

/// Requests for any kind. `HEAD` stands for its `apiVersion` and `kind`.
const REQUESTS: &[(PatchType, &str)] = &[
    (Json, r#"[{"op": "replace", "path": "/spec/replicas", "value": 3}]"#),
    (Json, r#"[{"op": "add", "path": "/spec/paused", "value": true, "why": 1}]"#),
    (Json, r#"[{"op": "test", "path": "/kind", "value": 1}]"#),
    (Json, r#"[{"op": "remove", "path": "/absent"}]"#),
    (Json, r#"[{"op": "add", "path": "/metadata/managedFields", "value": [{}]}]"#),
    (Json, r#"[{"op": "replace", "path": "/spec/paused", "value": true}]"#),
    (
        Json,
        r#"[{"op": "add", "path": "/metadata/finalizers", "value": []}, {"op": "add", "path": "/metadata/finalizers/-1", "value": "a.io/b"}]"#,
    ),
    (Json, "[{}]"),
    (Merge, r#"{"metadata": {"labels": {"a": "b"}, "namespace": null}, "spec": {"replicas": 3}}"#),
    (Merge, r#"{"spec": {"replicas": 3, "replicas": 4}}"#),
    (Merge, r#"{"spec": {"unknown": 1}}"#),
    (Merge, r#"{"metadata": {"labels": 1}}"#),
    (Merge, r#"{"metadata": {"name": "other"}}"#),
    (Merge, r#"{"metadata": {"name": null}}"#),
    (Merge, r#"{"metadata": {"namespace": "other"}}"#),
    (Merge, r#"{"kind": "Pod"}"#),
    (Merge, r#"{"kind": null}"#),
    (Merge, r#"{"apiVersion": "apps/v9"}"#),
    (Strategic, r#"{"kind": "Pod"}"#),
    (Strategic, r#"{"spec": {"replicas": "many"}}"#),
    (Strategic, r#"{"spec": {"strategy": {"$retainKeys": ["type"], "type": "Recreate"}}}"#),
    (Strategic, r#"{"spec": {"template": {"spec": {"containers": [{"name": "a", "env": [{"name": "A"}]}]}}}}"#),
    (Strategic, r#"{"spec": {"template": {"spec": {"containers": [{}]}}}}"#),
    (
        Strategic,
        r#"{"spec": {"template": {"spec": {"containers": [{"name": "a", "image": "b"}, {"name": "a", "image": "c"}]}}}}"#,
    ),
    (Strategic, r#"{"spec": {"$patch": "eat"}}"#),
    (Strategic, r#"{"spec": {"$retainKeys": [], "paused": true}}"#),
    (Strategic, r#"{"spec": {"$setElementOrder": []}}"#),
    (Strategic, r#"{"spec": {"$deleteFromPrimitiveList": []}}"#),
    (Apply, "{HEAD, metadata: {name: web}, spec: {paused: true}}"),
    (Apply, "{HEAD, metadata: {name: web}, spec: {paused: true, paused: true}}"),
    (Apply, "{HEAD, metadata: {name: web}, spec: {replicas: 3}}"),
    (Apply, "{HEAD, metadata: {name: web}, spec: {unknown: 1}}"),
    (Apply, "{HEAD, metadata: {name: other}}"),
    (Apply, "{apiVersion: v1, kind: Pod}"),
];

/// Without what depends on the time, or is left to the update that follows.
fn comparable(mut object: Value) -> String {
    object["metadata"]["generation"].take();
    if let Some(entries) = object["metadata"]["managedFields"].as_array_mut() {
        entries.iter_mut().for_each(|entry| entry["time"] = Value::Null);
        entries.sort_by_key(Value::to_string);
    }
    object.to_string()
}

fn compare(server: &Server, path: &str, live: &(impl Object + Clone), fields: &FieldManager) {
    let head = format!("apiVersion: {}, kind: {}", fields.gvk().api_version(), fields.gvk().kind());
    let outlines = ["", "{", "null", "[]", "{}", "\"a\"", "[1]"];
    let outlines = [Json, Merge, Strategic, Apply].into_iter().flat_map(|it| outlines.map(|body| (it, body)));
    let mut tally = Tally::default();
    for (patch_type, body) in REQUESTS.iter().copied().chain(outlines) {
        for mode in ["Warn", "Strict"] {
            let (body, media_type) = (body.replace("HEAD", &head), patch_type.media_type());
            let url = format!("{path}?dryRun=All&fieldManager=m&fieldValidation={mode}");
            let reply = server.send("PATCH", &url, media_type, body.as_bytes());
            let refusal = |code, reason: &str| format!("{code} {reason}");
            let theirs = match reply.code {
                200 => comparable(reply.body),
                code => refusal(i32::from(code), reply.body["reason"].as_str().unwrap_or_default()),
            };
            let options = PatchOptions { field_manager: "m".into(), field_validation: mode.into(), ..<_>::default() };
            let mut object = live.clone();
            let ours =
                match PatchRequest::new(media_type, &options).unwrap().apply(body.as_bytes(), &mut object, fields) {
                    Ok(_) => comparable(Unstructured::from_object(&object).unwrap().into()),
                    Err(rejection) => refusal(rejection.status().code, rejection.status().reason.as_str()),
                };
            tally.same(format!("{media_type} {mode} {body}"), Ok::<_, String>(ours.into()), theirs.as_bytes());
        }
    }
    tally.finish();
}

#[test]
fn a_deployment_is_patched_or_refused_as_by_the_server() {
    let (server, labels) = (Server::connect(), json!({"app": "web"}));
    let template = json!({"metadata": {"labels": labels}, "spec": {"containers": [{"name": "a", "image": "a:1"}]}});
    let spec = json!({"replicas": 1, "selector": {"matchLabels": labels}, "template": template});
    let (path, live) =
        create(&server, "/apis/apps/v1", "deployments", json!({"metadata": {"name": "web"}, "spec": spec}));
    let fields = FieldManager::new(&Scheme::builder().kind::<Deployment>().build().unwrap(), &Deployment::GVK).unwrap();
    compare(&server, &path, &json::from_str::<Deployment>(&live.to_string()).unwrap(), &fields);
}

/// The definition of `kind`, whose `spec` has this schema.
fn definition(kind: &str, spec: Value) -> Value {
    let plural = format!("{}s", kind.to_lowercase());
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.patches.example.com")},
        "spec": {
            "group": "patches.example.com", "scope": "Namespaced", "names": {"plural": plural, "kind": kind},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
        },
    })
}

#[test]
fn a_custom_resource_is_patched_or_refused_as_by_the_server() {
    let spec =
        json!({"type": "object", "properties": {"replicas": {"type": "integer"}, "paused": {"type": "boolean"}}});
    let (server, crd) = (Server::connect(), definition("Oven", spec));
    server.install(&crd);
    let oven = json!({"apiVersion": "patches.example.com/v1", "kind": "Oven", "metadata": {"name": "web"}, "spec": {"replicas": 1}});
    let (path, live) = create(&server, "/apis/patches.example.com/v1", "ovens", oven);
    let fields = FieldManager::for_definition(&Definition::new(&crd.try_into().unwrap()).unwrap(), "v1").unwrap();
    compare(&server, &path, &Unstructured::try_from(live).unwrap(), &fields);
}

#[test]
fn the_server_takes_a_locked_difference_once() {
    let server = Server::connect();
    for patch_type in [Json, Merge, Strategic] {
        let ports = ["TCP", "UDP"].map(|it| json!({"name": it.to_lowercase(), "port": 53, "protocol": it}));
        let service = json!({"metadata": {"name": "dns"}, "spec": {"clusterIP": "None", "ports": ports}});
        let (path, live) = create(&server, "/api/v1", "services", service);
        let before: Service = json::from_str(&live.to_string()).unwrap();
        let mut after = before.clone();
        after.spec.ports.remove(0);
        after.set_label("edited", "yes");

        let body = Patch::between(patch_type, &before, &after).unwrap().locked(&before).unwrap().to_vec().unwrap();
        let stored = server.send("PATCH", &path, patch_type.media_type(), &body).success();
        let stored: Service = json::from_str(&stored.to_string()).unwrap();
        assert_eq!((stored.spec, stored.metadata.labels), (after.spec.clone(), after.metadata.labels.clone()));

        let stale = Patch::between(patch_type, &before, &before).unwrap().locked(&before).unwrap().to_vec().unwrap();
        assert_eq!(server.send("PATCH", &path, patch_type.media_type(), &stale).code, 409);
    }
}

#[test]
fn random_json_patches_that_bend_the_rfc_end_as_on_the_server() {
    let server = Server::connect();
    server.install(&definition("Sack", json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true})));
    let spec = json!({"m": {"a": 1, "a~b": 2, "n": null, "0": 3}, "l": [1, {"a": 1}, [2], {}]});
    let sack = json!({"apiVersion": "patches.example.com/v1", "kind": "Sack", "metadata": {"name": "a"}, "spec": spec});
    let (path, live) = create(&server, "/apis/patches.example.com/v1", "sacks", sack);

    let steps =
        ["a", "z", "n", "a~b", "a~0b", "~", "", "-", "0", "1", "01", "+1", "-0", "-1", "-4", "-5", "-6", "4", "5"];
    let pointer = |random: &mut Random| {
        let mut pointer = random.pick(&["/spec/m", "/spec/l", "/spec/l", "x/spec/l", "/spec/z"]).to_string();
        for _ in 0..*random.pick(&[0, 1, 1, 1, 2]) {
            pointer = format!("{pointer}/{}", random.pick(&steps));
        }
        pointer
    };
    let (mut random, mut tally, mut accepted) = (Random::seeded(), Tally::default(), 0);
    for _ in 0..1500 {
        let op = *random.pick(&["add", "remove", "replace", "move", "copy", "test"]);
        let mut operation = json!({"op": op, "from": pointer(&mut random), "path": pointer(&mut random)});
        // The server panics over a test without a value.
        if op == "test" || random.below(5) > 0 {
            operation["value"] = random.pick(&[json!(null), json!(1), json!({})]).clone();
        }
        let body = json!([operation]);
        let reply = server.send("PATCH", &format!("{path}?dryRun=All"), Json.media_type(), body.to_string().as_bytes());
        let theirs = (reply.code == 200).then(|| reply.body["spec"].clone());
        let ours = Patcher::new().apply(&Patch::new(Json, body.clone().into()), live.clone().into());
        let ours = ours.ok().map(|object| Value::from(object["spec"].clone()));
        accepted += usize::from(theirs.is_some());
        if ours != theirs {
            tally.fail(body, format!("ours: {ours:?}, the server's: {theirs:?}"));
        }
    }
    tally.finish();
    assert!(accepted > 300, "{accepted}");
}

#[test]
fn the_server_gives_each_of_two_ports_with_one_number_its_own_change() {
    let server = Server::connect();
    let scheme = Scheme::builder().kind::<Service>().build().unwrap();
    let patcher = Patcher::for_kind(&scheme, &Service::GVK).unwrap();
    let port = |name: &str| match name {
        "tcp" => json!({"name": "tcp", "port": 53}),
        "udp" => json!({"name": "udp", "port": 53, "protocol": "UDP"}),
        "moved" => json!({"name": "udp", "port": 53, "protocol": "UDP", "targetPort": 5353}),
        "theirs" => json!({"name": "theirs", "port": 53, "protocol": "SCTP"}),
        _ => json!({"name": "web", "port": 80}),
    };
    let service = |ports: &str| {
        let ports: Vec<_> = ports.split(' ').map(port).collect();
        json!({"metadata": {"name": "twins"}, "spec": {"clusterIP": "None", "ports": ports}})
    };
    for [original, modified, current, want] in [
        ["tcp udp", "tcp moved", "tcp udp web", "tcp moved web"],
        ["tcp udp", "udp", "tcp udp theirs", "udp theirs"],
        ["tcp udp web", "tcp web", "tcp udp web", "tcp web"],
        ["tcp web", "tcp web udp", "tcp web theirs", "tcp web udp theirs"],
        ["web", "web udp", "web theirs", "web udp theirs"],
    ] {
        let (_, wanted) = create(&server, "/api/v1", "services", service(want));
        let (path, live) = create(&server, "/api/v1", "services", service(current));
        let patch = patcher.three_way(Strategic, &service(original).into(), &service(modified).into(), &live.into());
        let stored = server.send("PATCH", &path, Strategic.media_type(), &patch.unwrap().to_vec().unwrap()).success();
        assert_eq!(stored["spec"], wanted["spec"], "from {original} to {modified}, on {current}");
    }
}
