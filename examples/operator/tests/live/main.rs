//! The operator against the cluster of `interop/live`, with only the rights that its manifests give it.
//!
//! A cluster has room for one such operator, so one test takes it through its whole life.

mod operator;
// One copy of the helpers serves the tests of all example programs.
#[path = "../../../cluster/tests/live/support.rs"]
#[expect(dead_code, reason = "the other examples' tests use the rest")]
mod support;

use operator::Operator;
use support::Kubectl;

const V1: &str = "websites.v1.hosting.example.com";
const V2: &str = "websites.v2.hosting.example.com";

#[test]
fn the_operator_works_under_its_own_rbac() {
    let own = Kubectl::in_namespace("hosting");
    let user = Kubectl::in_namespace("websites");
    let mut operator = Operator::install_and_start(&own);

    it_has_no_other_rights(&own);
    the_deployment_is_accepted(&own);
    both_versions_are_served_and_defaulted(&user);
    the_webhook_refuses_in_both_versions(&user);
    children_are_made_and_repaired(&user);
    the_condition_follows_the_spec_and_the_children(&user);
    user.eventually("describe website hello", "", "The website is in the directory");
    it_is_monitored_and_comes_to_rest(&operator);
    a_foreground_deletion_waits_for_the_children(&own, &user);

    assert_ne!(own.run("get lease website-operator -o jsonpath={.spec.holderIdentity}"), "");
    operator.terminate();
    assert_eq!(own.run("get lease website-operator -o jsonpath={.spec.holderIdentity}"), "");
    the_finalizer_holds_a_deletion_until_the_operator_is_back(&own, &user, &mut operator);

    operator.terminate();
    let log = operator.log();
    assert!(log.contains("the controller has started"), "{log}");
    assert!(!["WARN", "ERROR", "panicked"].iter().any(|word| log.contains(word)), "{log}");
    operator.uninstall(&own);
}

fn website(version: &str, name: &str, spec: &str) -> String {
    format!("apiVersion: hosting.example.com/{version}\nkind: Website\nmetadata: {{name: {name}}}\nspec: {spec}\n")
}

fn directory(own: &Kubectl) -> String {
    own.run("get configmap website-directory -o jsonpath={.data}")
}

fn it_has_no_other_rights(own: &Kubectl) {
    for request in ["list secrets", "create pods", "delete websites", "create customresourcedefinitions"] {
        let output = own.attempt(&format!("auth can-i {request} --as {}", operator::USER), "");
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), "no", "{request}");
    }
}

fn the_deployment_is_accepted(own: &Kubectl) {
    own.run("label namespace hosting pod-security.kubernetes.io/warn=restricted");
    own.feed("create --dry-run=server --warnings-as-errors -f -", include_str!("../../manifests/deployment.yaml"));
}

fn both_versions_are_served_and_defaulted(user: &Kubectl) {
    // The server takes a moment to see the CA bundle in each place.
    let hello = include_str!("../../manifests/hello.yaml");
    user.eventually("create --dry-run=server -f - -o jsonpath={.metadata.annotations}", hello, "title");
    user.eventually("create --dry-run=server -f -", &website("v2", "a", r#"{html: a, title: "\n"}"#), "one line");

    user.feed("apply -f -", hello);
    user.feed("apply -f -", &website("v2", "shop", "{title: Bread, html: rye, replicas: 0}"));
    let spec = |resource: &str, name: &str| user.run(&format!("get {resource} {name} -o jsonpath={{.spec}}"));
    assert_eq!(spec(V2, "hello"), r#"{"html":"\u003ch1\u003eHello\u003c/h1\u003e","replicas":1,"title":"hello"}"#);
    assert_eq!(spec(V1, "shop"), r#"{"content":"rye","replicas":0}"#);

    // The title survives an edit in the version that lacks it.
    user.run(&format!(r#"patch {V1} shop --type merge -p {{"spec":{{"content":"spelt"}}}}"#));
    assert_eq!(spec(V2, "shop"), r#"{"html":"spelt","replicas":0,"title":"Bread"}"#);
}

fn the_webhook_refuses_in_both_versions(user: &Kubectl) {
    let two_lines = website("v2", "bad", r#"{html: a, title: "a\nb"}"#);
    user.refuses("create -f -", &two_lines, r#"spec.title: Invalid value: "a\nb": must be one line"#);
    user.refuses("create -f -", &website("v1", &"a".repeat(64), "{content: a}"), "must have at most 63 characters");
}

fn children_are_made_and_repaired(user: &Kubectl) {
    let page = r"get configmap shop -o jsonpath={.data.index\.html}";
    user.eventually(page, "", "spelt");
    user.run(r#"patch configmap shop -p {"data":{"index.html":"scribbles"}}"#);
    user.eventually(page, "", "spelt");

    let servers = "get deployment hello -o jsonpath={.metadata.ownerReferences[0].kind}:{.spec.replicas}";
    user.eventually(servers, "", "Website:1");
    user.run("scale deployment hello --replicas 5");
    user.eventually(servers, "", "Website:1");
    user.run("delete deployment hello --wait=false");
    user.eventually(servers, "", "Website:1");
}

fn the_condition_follows_the_spec_and_the_children(user: &Kubectl) {
    let fields = "{.status.readyReplicas},{..conditions[0].status},{..conditions[0].observedGeneration}";
    let status = format!("get {V1} hello -o jsonpath={fields}");
    user.eventually(&status, "", "0,False,1");
    user.run(r#"patch website hello --type merge -p {"spec":{"replicas":2}}"#);
    user.eventually(&status, "", "0,False,2");

    // The cluster runs no pods, so the test reports them.
    user.run(r#"patch deployment hello --subresource status -p {"status":{"replicas":2,"readyReplicas":2}}"#);
    user.eventually(&status, "", "2,True,2");
    user.run("wait --for condition=Ready website/hello");
}

fn it_is_monitored_and_comes_to_rest(operator: &Operator) {
    assert_eq!(operator.get("/healthz").as_deref(), Some("ok"));
    assert_eq!(operator.get("/readyz").as_deref(), Some("ok"));
    let reconciles = || operator.metric("controller_runtime_reconcile_total", r#"result="success""#);
    operator.wait_for("a second without a reconcile", || {
        let before = reconciles();
        std::thread::sleep(std::time::Duration::from_secs(1));
        reconciles() == before
    });
    assert!(reconciles() >= 2.0);
    assert_eq!(operator.metric("leader_election_master_status", "website-operator"), 1.0);
    assert_eq!(operator.metric("controller_runtime_reconcile_errors_total", "website"), 0.0);
    assert!(operator.metric("rest_client_requests_total", r#"code="200""#) > 0.0);
    assert_eq!(operator.metric("rest_client_requests_total", r#"code="403""#), 0.0);
}

fn a_foreground_deletion_waits_for_the_children(own: &Kubectl, user: &Kubectl) {
    assert_eq!(directory(own), r#"{"websites.hello":"hello","websites.shop":"Bread"}"#);
    user.run(r#"patch configmap hello -p {"metadata":{"finalizers":["example.com/hold"]}}"#);
    user.run("delete website hello --cascade=foreground --wait=false");
    user.eventually("get deployment hello", "", "NotFound");
    user.eventually("get website hello -o jsonpath={.metadata.finalizers}", "", r#"["foregroundDeletion"]"#);
    assert_eq!(directory(own), r#"{"websites.shop":"Bread"}"#);

    user.run(r#"patch configmap hello --type merge -p {"metadata":{"finalizers":null}}"#);
    user.eventually("get website hello", "", "NotFound");
    assert_eq!(user.run("get configmap,deployment -o name"), "configmap/shop\ndeployment.apps/shop\n");
}

fn the_finalizer_holds_a_deletion_until_the_operator_is_back(own: &Kubectl, user: &Kubectl, operator: &mut Operator) {
    user.run("delete website shop --wait=false");
    assert_eq!(user.run("get website shop -o jsonpath={.metadata.finalizers}"), r#"["hosting.example.com/directory"]"#);
    operator.start();
    for kind in ["website", "configmap", "deployment"] {
        user.eventually(&format!("get {kind} shop"), "", "NotFound");
    }
    assert_eq!(directory(own), "");
}
