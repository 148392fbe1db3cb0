//! What the cluster does with pizzas: its roles, webhooks, controllers and informers.

use serde_json::json;

use crate::installation::Installation;
use crate::server::{go_program, wait_for};
use crate::support::{Kubectl, Running, setting};
use crate::{create, pizza};

/// kube-apiserver checks these roles itself. `callers` has the requests that only the server checks.
pub fn roles_allow_and_deny(dining: &Kubectl) {
    dining.run("create role diner --verb get,list --resource pizzas.restaurant.example.com");
    dining.run("create rolebinding diners --role diner --group diners");
    // The server allows this only if the group reaches it.
    let diner = Kubectl(format!("{} --as bob --as-group diners", dining.0));
    diner.eventually("get pz -o name", "", "pizza.restaurant.example.com/supper");
    diner.refuses("delete pz supper", "", r#"User "bob" cannot delete resource "pizzas""#);
    diner.refuses("get pz --all-namespaces", "", r#"User "bob" cannot list resource "pizzas""#);
}

pub fn webhooks_change_and_refuse() {
    let kubectl = Kubectl::in_namespace("inspected");
    let webhooks = Running::start(go_program("clients/go/pizza").arg("webhook"));
    let announcement = webhooks.until("https://").pop().unwrap();
    let (url, certificate) = announcement.split_once(' ').unwrap();
    for (kind, path, operation) in [("Mutating", "season", "CREATE"), ("Validating", "refuse", "DELETE")] {
        let configuration = json!({
            "apiVersion": "admissionregistration.k8s.io/v1",
            "kind": format!("{kind}WebhookConfiguration"),
            "metadata": {"name": "pizza", "labels": {"test": "pizza"}},
            "webhooks": [{
                "name": format!("{path}.example.com"),
                "clientConfig": {"url": format!("{url}/{path}"), "caBundle": certificate},
                "rules": [{
                    "apiGroups": ["restaurant.example.com"],
                    "apiVersions": ["v1alpha1"],
                    "resources": ["pizzas"],
                    "operations": [operation],
                }],
                "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "inspected"}},
                "admissionReviewVersions": ["v1"],
                "sideEffects": "None",
                "timeoutSeconds": 30,
            }],
        });
        kubectl.feed("create -f -", &configuration.to_string());
    }

    // The webhooks know only v1alpha1, so the server must convert for them.
    let plain = pizza("v1beta1", "plain", "[{name: salt}, {name: ham}]");
    let quantities = "-o jsonpath={.spec.toppings[*].quantity}";
    kubectl.eventually(&format!("create --dry-run=server -f - {quantities}"), &plain, "2 1");
    kubectl.feed("create -f -", &plain);
    assert_eq!(kubectl.run(&format!("get pz plain {quantities}")), "2 1");

    let denied = r#"admission webhook "refuse.example.com" denied the request: no DELETE of plain by admin"#;
    kubectl.eventually("delete pz plain --dry-run=server", "", denied);
    kubectl.refuses("delete pz plain", "", denied);
    kubectl.run("delete mutatingwebhookconfiguration/pizza validatingwebhookconfiguration/pizza");
    kubectl.eventually("delete pz plain", "", "deleted");
}

pub fn an_informer_follows(installation: &mut Installation) {
    let kubectl = Kubectl::in_namespace("followed");
    create(&kubectl, "first");
    let informer =
        Running::start(go_program("clients/go/pizza").args(["informer", &setting("KUBECONFIG"), "followed"]));
    assert_eq!(informer.until("add"), ["add first [ham]"]);
    kubectl.run(r#"patch pz first --type merge -p {"spec":{"toppings":[{"name":"egg","quantity":2}]}}"#);
    assert_eq!(informer.until("update"), ["update first [egg egg]"]);
    kubectl.run("delete pz first");
    assert_eq!(informer.until("delete"), ["delete first [egg egg]"]);

    installation.server.kill();
    installation.server.start();
    installation.wait_until_available();
    kubectl.eventually("create -f -", &pizza("v1alpha1", "second", "[ham]"), "second created");
    // While the server is away, the informer may try to list.
    let mut events = informer.until("add");
    events.retain(|line| line != "list");
    assert_eq!(events, ["add second [ham]"]);
}

/// Makes a chain of owners, from a ConfigMap over two pizzas to another ConfigMap, and deletes the first.
pub fn orphan_some_objects() -> Kubectl {
    let kubectl = Kubectl::in_namespace("pantry");
    let chain = [
        ("v1", "ConfigMap", "order"),
        ("restaurant.example.com/v1beta1", "Pizza", "whole"),
        ("restaurant.example.com/v1alpha1", "Pizza", "slice"),
        ("v1", "ConfigMap", "bill"),
    ];
    let mut owners = json!([]);
    for (version, kind, name) in chain {
        let mut object =
            json!({"apiVersion": version, "kind": kind, "metadata": {"name": name, "ownerReferences": owners}});
        if kind == "Pizza" {
            object["spec"] = json!({"toppings": []});
        }
        let uid = kubectl.feed("create -f - -o jsonpath={.metadata.uid}", &object.to_string());
        owners = json!([{"apiVersion": version, "kind": kind, "name": name, "uid": uid}]);
    }
    create(&kubectl, "unowned");
    kubectl.run("delete configmap order");
    kubectl
}

pub fn orphans_are_collected(pantry: &Kubectl) {
    pantry.run("wait --for delete --timeout 120s configmap/bill");
    assert_eq!(pantry.run("get pz -o name"), "pizza.restaurant.example.com/unowned\n");

    // The server adds a finalizer for each of these policies, and the collector removes it.
    for (policy, want) in [("foreground", ""), ("orphan", "configmap/box\n")] {
        let uid = pantry.feed("create -f - -o jsonpath={.metadata.uid}", &pizza("v1beta1", policy, "[]"));
        let owner = json!({
            "apiVersion": "restaurant.example.com/v1beta1",
            "kind": "Pizza",
            "name": policy,
            "uid": uid,
            "blockOwnerDeletion": true,
        });
        let metadata = json!({"name": "box", "ownerReferences": [owner]});
        pantry.feed("create -f -", &json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata}).to_string());
        pantry.run(&format!("delete pz {policy} --cascade={policy} --timeout 120s"));
        wait_for(policy, || pantry.run("get configmaps -o name") == want);
    }
    assert_eq!(pantry.run("get configmap box -o jsonpath={.metadata.ownerReferences}"), "");
}

pub fn a_namespace_is_emptied(dining: &Kubectl) {
    let late = pizza("v1beta1", "late", "[]");
    Kubectl("-n nowhere".to_owned()).refuses("create -f -", &late, r#"namespaces "nowhere" not found"#);

    dining.run(r#"patch pz supper --type merge -p {"metadata":{"finalizers":["example.com/eat"]}}"#);
    dining.run("delete namespace dining --wait=false");
    dining.eventually("create --dry-run=server -f -", &late, "because it is being terminated");
    dining.eventually("get namespace dining -o jsonpath={.status.conditions[*].message}", "", "example.com/eat in 1");
    assert_eq!(dining.run("get pz -o name"), "pizza.restaurant.example.com/supper\n");

    dining.run(r#"patch pz supper --type merge -p {"metadata":{"finalizers":null}}"#);
    dining.run("wait --for delete --timeout 120s namespace/dining");
    assert_eq!(dining.run("get pz -o name"), "");
}
