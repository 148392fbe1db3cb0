//! The roles that a manager asks for, for its Lease and for its events.

use std::sync::Arc;

use apimachinery::{Resource, json};
use apimachinery_api::core::v1::{Node, Pod};
use apimachinery_runtime::leader::LeaderElection;
use apimachinery_runtime::{Action, Context, Controller, Manager, Result};
use serde_json::Value;

async fn reconcile<T: Resource>(_: Arc<T>, _: Context<T>) -> Result<Action> {
    Ok(Action::done())
}

/// The namespace, the verbs and the names of each rule for `group`.
fn rules(manager: Manager, group: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for object in manager.manifests("home").unwrap().objects() {
        let role: Value = serde_json::from_slice(&json::to_vec(object).unwrap()).unwrap();
        let namespace = role["metadata"]["namespace"].as_str().unwrap_or("*");
        for rule in role["rules"].as_array().into_iter().flatten().filter(|rule| rule["apiGroups"][0] == group) {
            lines.push(format!("{namespace} {} {}", rule["verbs"], rule["resourceNames"]));
        }
    }
    lines.sort();
    lines
}

#[test]
fn a_candidate_may_read_and_write_only_its_own_lease() {
    let of = |election| rules(Manager::new("oven").leader_election_with(election), "coordination.k8s.io");
    assert_eq!(of(LeaderElection::new()), [r#"home ["create"] null"#, r#"home ["get","update"] ["oven"]"#]);
    let elsewhere = LeaderElection::new().lease("lock").namespace("shop");
    assert_eq!(of(elsewhere), [r#"shop ["create"] null"#, r#"shop ["get","update"] ["lock"]"#]);
}

#[test]
fn events_are_permitted_where_they_go() {
    let pods = || Manager::new("oven").controller(Controller::new(reconcile::<Pod>));
    let nodes = Manager::new("oven").controller(Controller::new(reconcile::<Node>));
    for (manager, namespace) in [(pods(), "*"), (pods().namespaces(["shop"]), "shop"), (nodes, "default")] {
        assert_eq!(rules(manager, "events.k8s.io"), [format!(r#"{namespace} ["create","patch"] null"#)]);
    }
}
