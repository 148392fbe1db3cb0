//! Carried fields through kube-apiserver and our webhook, with either version as the stored one.

#[path = "../../../../tests/it/carry/relay.rs"]
#[allow(dead_code, reason = "the library's tests use the rest")]
mod relay;

use std::time::Duration;

use apimachinery::schema::{CrdBuilder, WebhookAddress};
use apimachinery::scheme::Scheme;
use apimachinery::webhook::ConversionWebhook;
use apimachinery_conformance::{Reply, Server, Webhook};
use serde_json::{Value, json};

use self::relay::{KEY, New, Old};

const CRD: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/relays.mail.example.com";

fn url(version: &str, name: &str) -> String {
    format!("/apis/mail.example.com/{version}/namespaces/default/relays{name}")
}

fn create(server: &Server, metadata: Value, spec: Value) -> Reply {
    let relay = json!({"apiVersion": "mail.example.com/v2", "kind": "Relay", "metadata": metadata, "spec": spec});
    server.send_json("POST", &url("v2", ""), &relay)
}

fn merge(server: &Server, version: &str, name: &str, patch: Value) -> Reply {
    server.send("PATCH", &url(version, name), "application/merge-patch+json", patch.to_string().as_bytes())
}

#[test]
fn fields_are_carried_and_cannot_be_forged() {
    let server = Server::connect();
    let [new_hub, old_hub, _] = relay::signing_schemes();
    for (scheme, stores_new) in [(new_hub, true), (old_hub, false)] {
        let _webhook = install(&server, &scheme, stores_new);
        edits_keep_carried_fields(&server);
        applies_keep_carried_fields(&server);
        forged_annotations_set_nothing(&server);
        a_large_object_fails_no_list(&server, stores_new);
        server.delete(CRD);
        let is_gone = |_| {
            std::thread::sleep(Duration::from_millis(100));
            server.get(CRD).code == 404
        };
        assert!((0..1200).any(is_gone));
    }
}

fn install(server: &Server, scheme: &Scheme, stores_new: bool) -> Webhook {
    let conversion = ConversionWebhook::new(scheme.clone());
    let webhook = Webhook::serve(move |review| conversion.handle(review).unwrap());
    let address = WebhookAddress::url(&webhook.url).ca_bundle(&webhook.certificate);
    let crd = if stores_new { CrdBuilder::new::<New>(scheme) } else { CrdBuilder::new::<Old>(scheme) };
    server.install(&crd.conversion_webhook(address).build().unwrap().into());
    webhook
}

fn edits_keep_carried_fields(server: &Server) {
    let routes = json!([{"host": "a", "port": 25}, {"host": "b", "port": 25, "requireTls": true}]);
    create(server, json!({"name": "edited"}), json!({"retries": 2, "queue": "mail", "routes": routes})).success();
    merge(server, "v2", "/edited/status", json!({"status": {"phase": "New", "approved": true}})).success();

    let mut old = server.get(&url("v1", "/edited")).success();
    old["spec"]["routes"] = json!([{"host": "b", "port": 587}]);
    server.send_json("PUT", &url("v1", "/edited"), &old).success();
    merge(server, "v1", "/edited/status", json!({"status": {"phase": "Ready"}})).success();
    merge(server, "v2", "/edited", json!({"spec": {"retries": 3}})).success();

    let new = server.get(&url("v2", "/edited")).success();
    let routes = json!([{"host": "b", "port": 587, "requireTls": true}]);
    assert_eq!(new["spec"], json!({"retries": 3, "queue": "mail", "routes": routes}));
    assert_eq!(new["status"], json!({"phase": "Ready", "approved": true}));
    assert_eq!(new["metadata"]["annotations"], Value::Null);
}

fn applies_keep_carried_fields(server: &Server) {
    let apply = |version: &str, spec: Value| {
        let api_version = format!("mail.example.com/{version}");
        let body = json!({"apiVersion": api_version, "kind": "Relay", "metadata": {"name": "applied"}, "spec": spec});
        let url = url(version, &format!("/applied?fieldManager={version}"));
        server.send("PATCH", &url, "application/apply-patch+yaml", body.to_string().as_bytes()).success();
    };
    let secure = json!({"host": "a", "requireTls": true});
    apply("v2", json!({"retries": 2, "queue": "mail", "routes": [secure]}));
    apply("v1", json!({"replicas": 1, "routes": [{"host": "b"}]}));
    apply("v1", json!({"replicas": 2}));
    apply("v2", json!({"retries": 3, "routes": [secure]}));
    // The server prunes in each manager's version, and in v1 it keeps the annotation with `queue` in it.
    let new = server.get(&url("v2", "/applied")).success();
    assert_eq!(new["spec"], json!({"replicas": 2, "retries": 3, "queue": "mail", "routes": [secure]}));
    let new = merge(server, "v2", "/applied", json!({"spec": {"queue": null}})).success();
    assert_eq!(new["spec"], json!({"replicas": 2, "retries": 3, "routes": [secure]}));
}

fn forged_annotations_set_nothing(server: &Server) {
    create(server, json!({"name": "forged"}), json!({})).success();
    merge(server, "v2", "/forged/status", json!({"status": {"phase": "New"}})).success();
    let of_another = server.get(&url("v1", "/edited")).success()["metadata"]["annotations"][KEY].clone();
    let mut copied: Value = serde_json::from_str(of_another.as_str().unwrap()).unwrap();
    copied["fields"].as_object_mut().unwrap().remove("spec");
    for annotation in [
        json!({"format": 1, "lossy": {"spec": {}}, "whole": {"spec": {"retries": 1000}}}),
        json!({"format": 1, "lossy": {"spec": {}}, "whole": {"spec": {"replicas": 1000}}}),
        json!({"format": 1, "lossy": {"status": {"phase": "New"}}, "whole": {"status": {"phase": "Ready"}}}),
        json!({"format": 1, "lossy": {"status": {}}, "whole": {"status": {"approved": true}}}),
        copied,
    ] {
        merge(server, "v1", "/forged", json!({"metadata": {"annotations": {KEY: annotation.to_string()}}})).success();
        let new = server.get(&url("v2", "/forged")).success();
        assert_eq!((&new["spec"], &new["status"]), (&json!({}), &json!({"phase": "New"})), "{annotation}");
    }
}

fn a_large_object_fails_no_list(server: &Server, stores_new: bool) {
    let spec = json!({"banner": "b".repeat(100_000)});
    let created = create(server, json!({"name": "large", "annotations": {"p": "p".repeat(200_000)}}), spec.clone());
    assert_eq!(created.code, if stores_new { 201 } else { 500 });
    for version in ["v1", "v2"] {
        let list = server.get(&url(version, "")).success();
        assert_eq!(list["items"].as_array().unwrap().len(), 3 + usize::from(stores_new));
    }
    if stores_new {
        let refusal = merge(server, "v1", "/large", json!({"spec": {"replicas": 1}})).body;
        assert!(refusal["message"].as_str().unwrap().contains("too large to carry"));
        assert_eq!(server.get(&url("v2", "/large")).success()["spec"], spec);
    }
}
