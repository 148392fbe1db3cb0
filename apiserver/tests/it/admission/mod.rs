//! `ClusterAdmission` against a scripted cluster, with webhooks on loopback.

mod cluster;
#[path = "../../common/admission/mod.rs"]
mod common;

use std::sync::atomic::Ordering;
use std::time::Duration;

use apimachinery_apiserver::admission::ClusterAdmission;
use serde_json::{Value, json};
use tokio::time::sleep;

use self::cluster::{Cluster, SILENCE};
use self::common::cases::{self, FAILED, FORBIDDEN, Part, conditions, rule};
use self::common::webhooks::WebhookServer;
use self::common::{CREATE, DELETE, UPDATE, Write, admit, fits};

const NOT_READY: &str = "503 ServiceUnavailable admission is not ready: ";

fn shop() -> Cluster {
    let cluster = Cluster::default();
    cluster.add([cases::namespace("shop"), cases::limits("shop")]);
    cluster
}

async fn ready(cluster: &Cluster) -> ClusterAdmission {
    let plugin = common::start(cluster.client());
    for _ in 0..12_000 {
        if plugin.readiness().is_ok() {
            return plugin;
        }
        sleep(Duration::from_millis(10)).await;
    }
    panic!("{:?}", plugin.readiness());
}

async fn configured(parts: &[Part], server: &WebhookServer) -> ClusterAdmission {
    let cluster = shop();
    cluster.add(cases::objects(parts, "shop", server));
    ready(&cluster).await
}

#[track_caller]
fn check(verdict: &str, expected: &str) {
    assert!(fits(verdict, expected), "\n     got {verdict}\nexpected {expected}");
}

fn mutating_policy(version: &str, condition: &str) -> [Value; 2] {
    let api_version = format!("admissionregistration.k8s.io/{version}");
    let spec = json!({
        "matchConstraints": {"resourceRules": [rule(json!({}))]},
        "matchConditions": conditions(&[condition]),
        "failurePolicy": "Ignore",
    });
    let binding = json!({"policyName": "salt"});
    [
        json!({"apiVersion": api_version, "kind": "MutatingAdmissionPolicy", "metadata": {"name": "salt"}, "spec": spec}),
        json!({"apiVersion": api_version, "kind": "MutatingAdmissionPolicyBinding", "metadata": {"name": "all"}, "spec": binding}),
    ]
}

#[tokio::test]
async fn configurations_get_the_verdicts_of_kube_apiserver() {
    let server = WebhookServer::start().await;
    let mut differences = Vec::new();
    for case in cases::all() {
        let verdict = admit(&configured(&case.parts, &server).await, "shop", case.write).await;
        let expected = case.expected.replace("NS", "shop");
        if !fits(&verdict, &expected) {
            differences.push(format!("{:?}\n     got {verdict}\nexpected {expected}", case.parts));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n\n"));
}

#[tokio::test(start_paused = true)]
async fn nothing_is_created_in_a_missing_or_terminating_namespace() {
    let cluster = Cluster::default();
    let mut namespace = cases::namespace("shop");
    namespace["status"] = json!({"phase": "Terminating"});
    cluster.add([namespace]);
    let plugin = ready(&cluster).await;
    for (suffix, write, expected) in cases::lifecycle() {
        check(&admit(&plugin, &format!("shop{suffix}"), write).await, &expected.replace("NS", "shop"));
    }

    cluster.add_unannounced(cases::namespace("new"));
    check(&admit(&plugin, "new", CREATE).await, "ok");
    cluster.fail("namespaces/new", 403);
    check(&admit(&plugin, "new", CREATE).await, "500 InternalError …");
}

#[tokio::test(start_paused = true)]
async fn writes_are_refused_until_everything_can_be_read() {
    let resources = ["namespaces", "mutatingwebhook", "validatingwebhook", "mutatingadmission", "validatingadmission"];
    for resource in resources {
        for code in [403, SILENCE] {
            let cluster = shop();
            cluster.fail(resource, code);
            let plugin = common::start(cluster.client());
            for write in [CREATE, UPDATE, DELETE] {
                check(&admit(&plugin, "shop", write).await, &format!("{NOT_READY}…"));
            }
            assert!(plugin.readiness().is_err(), "{resource} {code}");

            cluster.repair(resource);
            sleep(Duration::from_secs(200)).await;
            assert_eq!(plugin.readiness(), Ok(()), "{resource} {code}");
            check(&admit(&plugin, "shop", CREATE).await, "ok");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_configuration_that_does_not_decode_refuses_writes_until_it_is_fixed() {
    let cluster = shop();
    let plugin = ready(&cluster).await;
    let configuration = |webhooks: Value| {
        let kind = "ValidatingWebhookConfiguration";
        json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": {"name": "odd"}, "webhooks": webhooks})
    };
    let selector = json!({"matchExpressions": [{"key": "a", "operator": "Near"}]});
    for webhooks in [json!(7), json!([{"name": "a", "objectSelector": selector}])] {
        cluster.add([configuration(webhooks)]);
        sleep(Duration::from_secs(1)).await;
        let expected = format!(r#"{NOT_READY}cannot read the ValidatingWebhookConfiguration "odd": …"#);
        check(&admit(&plugin, "shop", CREATE).await, &expected);
        assert!(plugin.readiness().is_err());
    }
    cluster.add([configuration(json!([]))]);
    sleep(Duration::from_secs(1)).await;
    check(&admit(&plugin, "shop", CREATE).await, "ok");
}

#[tokio::test(start_paused = true)]
async fn a_policy_api_is_noticed_when_it_appears_and_a_mutating_policy_refuses() {
    let versions = ["v1", "v1beta1", "v1alpha1"];
    for version in versions {
        let cluster = shop();
        for absent in versions {
            cluster.fail(&format!("/{absent}/mutatingadmission"), 404);
        }
        let plugin = ready(&cluster).await;
        check(&admit(&plugin, "shop", CREATE).await, "ok");

        cluster.add(mutating_policy(version, "oldObject == null"));
        cluster.repair(&format!("/{version}/mutatingadmission"));
        sleep(Duration::from_secs(20)).await;
        let expected = format!("403 Forbidden {FORBIDDEN} MutatingAdmissionPolicy 'salt' with binding 'all' denied …");
        check(&admit(&plugin, "shop", CREATE).await, &expected);
        check(&admit(&plugin, "shop", UPDATE).await, "ok");
    }
}

#[tokio::test]
async fn ignore_does_not_excuse_what_only_we_cannot_evaluate() {
    let server = WebhookServer::start().await;
    let expressions = [
        "object.spec.slices.someFutureFunction()",
        "[1].all(n, n.someFutureFunction() || object.spec.a == 1)",
        "someFutureVariable || object.spec.a == 1",
        "object.spec.b == 1 || object.spec.slices.size() == 1 || object.spec.a == 1",
        "object ~ 1",
        "authorizer.requestResource.check('get').reason() == '' || object.spec.a == 1",
        "authorizer.serviceAccount('shop', 'unknowable').group('').resource('pods').check('get').allowed() || object.spec.a == 1",
        "lists.range(9000).all(a, lists.range(9000).all(b, a + b >= 0))",
    ];
    for expression in expressions {
        let ignored = json!({"failurePolicy": "Ignore", "matchConditions": conditions(&[expression])});
        let plugin = configured(&[Part::Validating("allow", ignored)], &server).await;
        let expected = format!(r#"403 Forbidden {FORBIDDEN} cannot tell whether admission webhook "w.example.com" …"#);
        check(&admit(&plugin, "shop", CREATE).await, &expected);

        let policy = json!({
            "failurePolicy": "Ignore",
            "variables": [{"name": "it", "expression": expression}],
            "validations": [{"expression": "variables.it || object.spec.a == 1"}],
        });
        let plugin = configured(&[Part::Policy(policy, json!({}))], &server).await;
        let expected = format!("422 Invalid {FORBIDDEN} ValidatingAdmissionPolicy 'shop-0' …");
        check(&admit(&plugin, "shop", CREATE).await, &expected);
    }
}

#[tokio::test]
async fn parameters_that_we_may_not_read_refuse_the_write() {
    let server = WebhookServer::start().await;
    let policy = json!({"failurePolicy": "Ignore", "paramKind": {"apiVersion": "v1", "kind": "ConfigMap"}});
    let binding = json!({"paramRef": {"name": "limits", "parameterNotFoundAction": "Allow"}});
    let cluster = shop();
    cluster.add(cases::objects(&[Part::Policy(policy, binding)], "shop", &server));
    cluster.fail("configmaps", 403);
    let verdict = admit(&ready(&cluster).await, "shop", CREATE).await;
    assert!(verdict.contains("'shop-0' denied request: cannot read its parameters"), "{verdict}");
}

#[tokio::test]
async fn a_call_that_is_unsafe_or_unbounded_fails() {
    let server = WebhookServer::start().await;
    let stranger = WebhookServer::start().await.client_config("allow");
    let plain_http = server.client_config("allow")["url"].as_str().unwrap().replace("https", "http");
    let table = [
        ("redirect", json!({}), "which is not followed for a POST"),
        ("huge", json!({}), "larger than 8 MiB"),
        ("allow", json!({"clientConfig": {"caBundle": stranger["caBundle"]}}), "certificate"),
        ("allow", json!({"clientConfig": {"url": plain_http}}), "must start with https://"),
        ("allow", json!({"admissionReviewVersions": ["v7"]}), "does not accept known AdmissionReview versions"),
    ];
    for (path, changes, expected) in table {
        let verdict = admit(&configured(&[Part::Validating(path, changes)], &server).await, "shop", CREATE).await;
        assert!(verdict.starts_with(FAILED) && verdict.contains(expected), "{verdict}");
    }
}

#[tokio::test]
async fn a_webhook_with_side_effects_refuses_a_dry_run() {
    let server = WebhookServer::start().await;
    let changes = json!({"sideEffects": "Some", "failurePolicy": "Ignore"});
    let plugin = configured(&[Part::Mutating("a", changes)], &server).await;
    check(
        &admit(&plugin, "shop", CREATE).await,
        r#"400 BadRequest admission webhook "w.example.com" does not support dry run"#,
    );
    assert_eq!(server.connections.load(Ordering::Relaxed), 0);
    check(&admit(&plugin, "shop", Write { is_dry_run: false, ..CREATE }).await, "ok a");
}

#[tokio::test]
async fn calls_share_a_connection() {
    let server = WebhookServer::start().await;
    let plugin = configured(&[Part::Mutating("a", json!({}))], &server).await;
    for _ in 0..20 {
        check(&admit(&plugin, "shop", CREATE).await, "ok a");
    }
    // A connection returns to the pool a moment after its answer.
    assert!(server.connections.load(Ordering::Relaxed) <= 2);
}

#[tokio::test(start_paused = true)]
async fn the_watches_end_with_the_plugin() {
    let cluster = shop();
    let plugin = ready(&cluster).await;
    assert_eq!(cluster.open_watches(), 7);
    drop(plugin);
    sleep(Duration::from_secs(1)).await;
    assert_eq!(cluster.open_watches(), 0);
}
