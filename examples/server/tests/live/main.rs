//! The built server, on its own and behind the cluster of `interop/live`.
//!
//! An APIService without a server breaks discovery and the deletion of namespaces for the whole cluster. A test that
//! makes one has `restart` in its name, so that it runs alone.
//!
//! Other tests leave kinds named `pizzas` in the cluster, so commands say `pz` or name the group.

mod callers;
mod cluster;
mod histories;
mod installation;
#[path = "../../../../apiserver/tests/live/storage/members.rs"]
#[expect(dead_code, reason = "the storage's tests use the rest")]
mod members;
mod server;
// One copy of the helpers serves the tests of all example programs.
#[path = "../../../cluster/tests/live/support.rs"]
#[expect(dead_code, reason = "the other examples' tests use the rest")]
mod support;
mod verbs;

use installation::Installation;
use server::Server;
use support::Kubectl;

#[test]
fn on_its_own_it_serves_kubectl_and_keeps_its_data() {
    let mut server = Server::standalone(&["--data-dir", "data"]);
    server.start();
    let kubectl = server.kubectl();
    verbs::exercise(&kubectl);

    let before = kubectl.run("get pizzas -o yaml");
    assert!(before.contains("name: supper"));
    server.kill();
    server.start();
    assert_eq!(kubectl.run("get pizzas -o yaml"), before);
    assert_eq!(server.get("/apis", &[]).code, 401);
}

/// A cluster has room for one such server, so one test takes it through its whole life.
#[test]
fn behind_a_cluster_it_works_and_survives_a_restart() {
    let mut installation = Installation::new();
    let dining = Kubectl::in_namespace("dining");
    // The collector looks for new kinds only every 30 seconds, which pass during the other steps.
    let pantry = cluster::orphan_some_objects();

    verbs::exercise(&dining);
    cluster::roles_allow_and_deny(&dining);
    cluster::webhooks_change_and_refuse();
    cluster::an_informer_follows(&mut installation);
    callers::only_real_credentials_count(&installation);
    callers::each_kubeconfig_flag_is_used(&installation);
    cluster::orphans_are_collected(&pantry);
    cluster::a_namespace_is_emptied(&dining);
}

#[track_caller]
fn create(kubectl: &Kubectl, name: &str) {
    kubectl.feed("create -f -", &pizza("v1alpha1", name, "[ham]"));
}

fn pizza(version: &str, name: &str, toppings: &str) -> String {
    format!(
        "apiVersion: restaurant.example.com/{version}\nkind: Pizza\nmetadata: {{name: {name}}}\nspec: {{toppings: {toppings}}}\n"
    )
}
