use std::process::Command;

use crate::relay::Relay;
use crate::support::{Kubectl, Running, pod, program, stdout};

fn client(arguments: &str) -> Command {
    program(env!("CARGO_BIN_EXE_client"), arguments)
}

fn run(arguments: &str) -> String {
    stdout(client(arguments).output().unwrap())
}

#[test]
fn discovery_is_loaded() {
    let resources = run("resources");
    for want in ["pods v1 Pod", "deployments apps/v1 Deployment", "horizontalpodautoscalers autoscaling/v2 Hor"] {
        assert!(resources.lines().any(|line| line.starts_with(want)), "{want} in {resources}");
    }
}

#[test]
fn a_folder_with_a_crd_and_its_objects_is_applied_in_one_run() {
    let applied = run(concat!("-n bakery apply ", env!("CARGO_MANIFEST_DIR"), "/manifests"));
    let want = "customresourcedefinitions/breads.bakery.example.com namespaces/bakery breads/rye breads/spelt \
                deployments/counter configmaps/prices";
    assert_eq!(applied.replace("applied ", "").split_whitespace().collect::<Vec<_>>().join(" "), want);
    let stored =
        Kubectl("-n bakery".into()).run("get bread rye -o jsonpath={.spec.grams},{..manager} --show-managed-fields");
    assert_eq!(stored, "750,client");
}

#[test]
fn pages_and_a_watch_come_as_protobuf_and_a_dropped_watch_loses_nothing() {
    let (kubectl, relay) = (Kubectl::in_namespace("following"), Relay::start());
    kubectl.feed("create -f -", &["a", "b", "c"].map(|name| pod(name, "")).concat());
    let client =
        Running::start(client("-n following follow po --page-size 2").env("KUBECONFIG", relay.kubeconfig.path()));
    assert_eq!(
        client.until("watching").join(", "),
        "listing in protobuf, LISTED a, LISTED b, a page of 2, LISTED c, last page of 1, watching in protobuf"
    );
    kubectl.run("label pod a seen=once");
    assert_eq!(client.until("MODIFIED"), ["MODIFIED a"]);

    relay.cut(|| drop(kubectl.feed("create -f -", &pod("missed", ""))));
    client.until("interrupted");
    let mut resumed = client.until("ADDED");
    resumed.retain(|line| !line.starts_with("interrupted"));
    assert_eq!(resumed, ["watching in protobuf", "ADDED missed"]);
}

#[test]
fn a_410_starts_a_new_list() {
    let kubectl = Kubectl::in_namespace("expired");
    kubectl.feed("create -f -", &pod("old", ""));
    let client = Running::start(&mut client("-n expired follow pods --from 1"));
    client.until("refused with 410");
    assert_eq!(
        client.until("watching"),
        ["listing in protobuf", "LISTED old", "last page of 1", "watching in protobuf"]
    );
    kubectl.feed("create -f -", &pod("new", ""));
    assert_eq!(client.until("ADDED"), ["ADDED new"]);
}

#[test]
fn a_watch_list_or_its_fallback_gives_every_object() {
    let kubectl = Kubectl::in_namespace("streaming");
    kubectl.feed("create -f -", &pod("old", ""));
    let client = Running::start(&mut client("-n streaming follow pods --watch-list"));
    client.until("LISTED old");
    kubectl.feed("create -f -", &pod("new", ""));
    assert_eq!(client.until("ADDED").last().unwrap(), "ADDED new");
}

#[test]
fn edits_that_conflict_are_retried_until_all_count() {
    let kubectl = Kubectl::in_namespace("counting");
    kubectl.run("create configmap visitors");
    assert!(run("-n counting count cm visitors --times 12").contains("conflict; retrying"));
    assert_eq!(kubectl.run("get cm visitors -o jsonpath={.metadata.annotations.count}"), "12");
}
