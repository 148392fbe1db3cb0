//! The example client against the kube-apiserver of `interop/live`. kubectl sets up and checks each test.

// One copy of the helpers serves the tests of all example programs.
#[path = "../../../cluster/tests/live/support.rs"]
#[expect(dead_code, reason = "the operator's and the server's tests use the rest")]
mod support;

use std::process::Command;

use support::{Kubectl, Running, pod, program, stdout};

fn client(arguments: &str) -> Command {
    program(env!("CARGO_BIN_EXE_example-client"), arguments)
}

fn run(arguments: &str) -> String {
    stdout(client(arguments).output().unwrap())
}

/// The lines before the next `SYNCED`.
fn until_synced(client: &Running) -> Vec<String> {
    let mut lines = client.until("SYNCED");
    lines.pop();
    lines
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
    let applied = stdout(client("-n bakery apply manifests").current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap());
    let want = "customresourcedefinitions/breads.bakery.example.com namespaces/bakery breads/rye breads/spelt \
                deployments/counter configmaps/prices";
    assert_eq!(applied.replace("applied ", "").split_whitespace().collect::<Vec<_>>().join(" "), want);
    let stored =
        Kubectl("-n bakery".into()).run("get bread rye -o jsonpath={.spec.grams},{..manager} --show-managed-fields");
    assert_eq!(stored, "750,client");
}

#[test]
fn pages_or_a_watch_list_give_every_object_and_then_each_change() {
    for (namespace, option) in [("following", "--page-size 2"), ("streaming", "--watch-list")] {
        let kubectl = Kubectl::in_namespace(namespace);
        kubectl.feed("create -f -", &["a", "b", "c"].map(|name| pod(name, "")).concat());
        let client = Running::start(&mut client(&format!("-n {namespace} follow po {option}")));
        let mut listed = until_synced(&client);
        listed.sort();
        assert_eq!(listed, ["ADDED a", "ADDED b", "ADDED c"], "{option}");

        kubectl.run("label pod a seen=once");
        assert_eq!(client.until("MODIFIED"), ["MODIFIED a"]);
        kubectl.run("delete pod b");
        assert_eq!(client.until("DELETED").last().unwrap(), "DELETED b");
    }
}

#[test]
fn a_410_is_reported_and_starts_a_new_list() {
    let kubectl = Kubectl::in_namespace("expired");
    kubectl.feed("create -f -", &pod("old", ""));
    let client = Running::start(&mut client("-n expired follow pods --from 1"));
    let lines = client.until("ERROR");
    assert!(lines[0].contains("410"), "{lines:?}");
    assert_eq!(until_synced(&client), ["ADDED old"]);
    kubectl.feed("create -f -", &pod("new", ""));
    assert_eq!(client.until("ADDED"), ["ADDED new"]);
}

#[test]
fn edits_that_conflict_are_retried_until_all_count() {
    let kubectl = Kubectl::in_namespace("counting");
    kubectl.run("create configmap visitors --from-literal door=open");
    assert!(run("-n counting count cm visitors --times 12").contains("counted 12"));
    assert_eq!(kubectl.run("get cm visitors -o jsonpath={.metadata.annotations.count},{.data.door}"), "12,open");
}
