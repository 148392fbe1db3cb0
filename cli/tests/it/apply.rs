//! `apim apply`, on the sequences that were recorded from a server and on built-in kinds.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{APIM, Folder, Run};

const CRDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/crds");

/// Applies `body` to `live`, unless that is null.
fn apply(folder: &Folder, body: &Value, live: &Value, flags: &[&str]) -> Run {
    folder.write("body.json", body.to_string());
    folder.write("live.json", live.to_string());
    let mut command = Command::new(APIM);
    command.current_dir(&folder.0).args(["apply", "body.json", "-o", "json", "--field-manager"]).args(flags);
    if !live.is_null() {
        command.args(["--live", "live.json"]);
    }
    command.output().unwrap().into()
}

/// The printed object without its times, and so without the order that they give.
fn timeless(mut object: Value) -> Value {
    let entries = object["metadata"]["managedFields"].as_array_mut().unwrap();
    entries.iter_mut().for_each(|entry| drop(entry.as_object_mut().unwrap().remove("time")));
    entries.sort_by_key(|entry| format!("{}{}", entry["operation"], entry["manager"]));
    object
}

fn printed(run: &Run) -> Value {
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    serde_json::from_slice(&run.stdout).unwrap()
}

#[test]
fn sequences_end_as_they_did_on_a_server() {
    let folder = Folder::new("apply-vectors");
    for line in include_str!("../data/apply.jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let (crd, mut live) = (format!("{CRDS}/{}", row["crd"].as_str().unwrap()), Value::Null);
        for (number, step) in row["steps"].as_array().unwrap().iter().enumerate() {
            let mut flags = vec![step["manager"].as_str().unwrap(), "--crd", &crd];
            flags.extend((step["operation"] == "update").then_some("--update"));
            flags.extend((step["force"] == true).then_some("--force-conflicts"));
            let (run, case) = (apply(&folder, &step["object"], &live, &flags), format!("{} {number}", row["name"]));
            let Some(error) = step["error"].as_str() else {
                live = printed(&run.clean());
                assert_eq!(timeless(live.clone()), timeless(step["want"].clone()), "{case}");
                continue;
            };
            assert_eq!((run.status, run.text()), (Some(1), ""), "{case}");
            assert!(step["code"] == 500 || run.stderr.contains(error), "{case}: {}", run.stderr);
        }
    }
}

fn deployment(spec: Value) -> Value {
    json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": spec})
}

fn with_containers(containers: Value) -> Value {
    deployment(json!({"template": {"spec": {"containers": containers}}}))
}

#[test]
fn a_built_in_kind_is_merged_as_written() {
    let folder = Folder::new("apply-built-in");
    let mut first = with_containers(json!([{"name": "app", "ports": [{"containerPort": 80}]}]));
    first["status"] = json!({"replicas": 1});
    let live = printed(&apply(&folder, &first, &Value::Null, &["ci"]).clean());
    let port = &live["metadata"]["managedFields"][0]["fieldsV1"]["f:spec"]["f:template"]["f:spec"]["f:containers"][r#"k:{"name":"app"}"#]
        ["f:ports"][r#"k:{"containerPort":80,"protocol":"TCP"}"#];
    assert_eq!(*port, json!({".": {}, "f:containerPort": {}}));

    let live = printed(&apply(&folder, &with_containers(json!([{"name": "proxy"}])), &live, &["mesh"]).clean());
    let mut live = printed(&apply(&folder, &deployment(json!({"replicas": 0})), &live, &["ci"]).clean());
    live["metadata"].as_object_mut().unwrap().remove("managedFields");
    assert_eq!(live, deployment(json!({"replicas": 0, "template": {"spec": {"containers": [{"name": "proxy"}]}}})));
}

#[test]
fn an_update_drops_unknown_fields_with_a_warning() {
    let (folder, body) = (Folder::new("apply-update"), deployment(json!({"replicas": 2, "replica": 3})));
    let run = apply(&folder, &body, &Value::Null, &["ci", "--update"]);
    assert!(run.stderr.starts_with("warning: body.json:1:"), "{}", run.stderr);
    assert!(run.stderr.contains(": spec.replica: unknown field"), "{}", run.stderr);
    let object = printed(&run);
    assert_eq!(object["spec"], json!({"replicas": 2}));
    assert_eq!(object["metadata"]["managedFields"][0]["fieldsV1"], json!({"f:spec": {"f:replicas": {}}}));
}

#[test]
fn an_update_owns_only_what_a_server_would_have_decoded() {
    let folder = Folder::new("apply-decoded");
    let pod = |cpu: &str| {
        let containers = json!([{"name": "a", "args": [], "resources": {"limits": {"cpu": cpu}}}]);
        json!({"metadata": {"creationTimestamp": null}, "spec": {"containers": containers, "hostNetwork": false}})
    };
    let live = printed(&apply(&folder, &deployment(json!({"template": pod("500m")})), &Value::Null, &["ci"]));
    let body = deployment(json!({"template": pod("0.5"), "paused": false, "replicas": 0}));
    let object = printed(&apply(&folder, &body, &live, &["editor", "--update"]).clean());
    assert_eq!(object["spec"], body["spec"]);
    assert_eq!(object["metadata"]["managedFields"][0], live["metadata"]["managedFields"][0]);
    assert_eq!(object["metadata"]["managedFields"][1]["fieldsV1"], json!({"f:spec": {"f:replicas": {}}}));
}

#[test]
fn the_metadata_that_a_server_sets_is_not_taken_from_a_body() {
    let (folder, time) = (Folder::new("apply-metadata"), "2020-01-01T00:00:00Z");
    for (api_version, kind) in [("v1", "ConfigMap"), ("schema.example.com/v1", "Shared")] {
        let with = |mut metadata: Value| {
            metadata["name"] = "a".into();
            json!({"apiVersion": api_version, "kind": kind, "metadata": metadata})
        };
        let (bare, dated) = (with(json!({})), with(json!({"creationTimestamp": time, "generation": 5})));
        let (applying, updating) = (&["ci", "--crd", CRDS][..], &["ci", "--crd", CRDS, "--update"][..]);
        for (body, live, flags, want) in [
            (&dated, &Value::Null, applying, Ok(&bare)),
            (&dated, &json!({}), applying, Ok(&bare)),
            (&dated, &bare, applying, Ok(&bare)),
            (&bare, &dated, updating, Ok(&dated)),
            (&with(json!({"uid": "u", "deletionTimestamp": time})), &Value::Null, updating, Ok(&bare)),
            (&with(json!({"uid": "u"})), &Value::Null, applying, Err("body.json: metadata.uid")),
            (&with(json!({"resourceVersion": "5"})), &Value::Null, updating, Err("metadata.resourceVersion")),
            (&with(json!({"uid": "u"})), &bare, applying, Err("metadata.uid: it differs")),
            (&with(json!({"resourceVersion": "5"})), &bare, applying, Err("metadata.resourceVersion: it differs")),
            (&bare, &with(json!({"managedFields": [{}]})), applying, Err("error: live.json:1:")),
        ] {
            let run = apply(&folder, body, live, flags);
            match want {
                Ok(want) => assert_eq!(printed(&run), *want, "{body} on {live}"),
                Err(want) => assert!(run.status == Some(1) && run.stderr.contains(want), "{body}: {run:?}"),
            }
        }
    }
}

#[test]
fn what_a_server_would_refuse_is_explained() {
    let (folder, live) = (Folder::new("apply-refused"), deployment(json!({"replicas": 1})));
    let named = |name: &str| json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name}});
    for (body, message) in [
        (deployment(json!({"replicas": 2})), r#"conflict with "before-first-apply" using apps/v1: .spec.replicas"#),
        (deployment(json!({"replica": 2})), "spec.replica: field not declared in schema; did you mean `replicas`?"),
        (deployment(json!({"minReadySeconds": 0.5})), "spec.minReadySeconds: expected an integer"),
        (with_containers(json!([{"name": "a"}, {"name": "a"}])), "containers[1]: duplicate entries"),
        (named("other"), "metadata.name: it differs from that of the live object"),
        (named(""), "the object needs a name"),
        (json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}}), "the object is apps/v1"),
        (json!({"apiVersion": "a.example.com/v1", "kind": "Quilt", "metadata": {"name": "web"}}), "--crd"),
        (json!([]), "expected an object"),
    ] {
        let run = apply(&folder, &body, &live, &["ci"]);
        assert_eq!((run.status, run.text()), (Some(1), ""), "{body}");
        assert!(run.stderr.contains(message), "{body}: {}", run.stderr);
    }
}

#[test]
fn a_live_object_whose_managers_are_hidden_is_refused_unless_it_has_none() {
    let (folder, body) = (Folder::new("apply-hidden-managers"), deployment(json!({"paused": true})));
    for metadata in [json!({"name": "web", "uid": "u"}), json!({"name": "web", "uid": "u", "managedFields": []})] {
        let mut live = deployment(json!({"replicas": 1}));
        live["metadata"] = metadata;
        for flags in [&["ci"][..], &["ci", "--update"]] {
            let run = apply(&folder, &body, &live, flags);
            assert_eq!((run.status, run.text()), (Some(1), ""));
            assert!(run.stderr.starts_with("error: live.json: "), "{}", run.stderr);
            assert!(run.stderr.contains("--show-managed-fields"), "{}", run.stderr);
        }
        let applied = printed(&apply(&folder, &body, &live, &["ci", "--no-managed-fields"]).clean());
        assert_eq!(applied["spec"], json!({"paused": true, "replicas": 1}));
        apply(&folder, &body, &applied, &["ci"]).clean();
    }
}

#[test]
fn a_live_object_in_another_version_is_refused_if_a_webhook_would_convert_it() {
    let folder = Folder::new("apply-other-version");
    let version = |name: &str| {
        let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {name: {"type": "integer"}}}});
        json!({"name": name, "served": true, "storage": name == "v1", "schema": schema})
    };
    let oven = |version: &str| json!({"apiVersion": format!("a.example.com/{version}"), "kind": "Oven", "metadata": {"name": "a"}, version: 1});
    let webhook = json!({"conversionReviewVersions": ["v1"], "clientConfig": {"url": "https://convert.invalid"}});
    for (conversion, status) in
        [(json!({"strategy": "None"}), 0), (json!({"strategy": "Webhook", "webhook": webhook}), 1)]
    {
        let crd = json!({
            "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
            "metadata": {"name": "ovens.a.example.com"},
            "spec": {
                "group": "a.example.com", "scope": "Cluster", "names": {"plural": "ovens", "kind": "Oven"},
                "versions": [version("v1"), version("v2")], "conversion": conversion,
            },
        });
        folder.write("crd.json", crd.to_string());
        let run = apply(&folder, &oven("v2"), &oven("v1"), &["ci", "--crd", "crd.json"]);
        assert_eq!((run.status, run.stderr.contains("only a webhook")), (Some(status), status == 1), "{run:?}");
    }
}
