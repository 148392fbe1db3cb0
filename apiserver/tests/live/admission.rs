//! The same configurations give the same verdicts in `ClusterAdmission` as in kube-apiserver, for a CRD.

#[path = "../common/admission/mod.rs"]
mod common;

use std::time::Duration;

use apimachinery::{Metadata, Object};
use apimachinery_api::core::v1::Namespace;
use apimachinery_client::{Client, Config, HttpTransport, Transport};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use self::common::webhooks::WebhookServer;
use self::common::{GROUP, Write, admit, cases, fits, pizza, unstructured, verdict};

const PATIENCE: Duration = Duration::from_secs(60);

fn crd() -> Value {
    let version = |name: &str| {
        let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
        json!({"name": name, "served": true, "storage": name == "v1", "schema": schema, "subresources": {"status": {}}})
    };
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("pizzas.{GROUP}")},
        "spec": {
            "group": GROUP,
            "names": {"plural": "pizzas", "kind": "Pizza"},
            "scope": "Namespaced",
            "versions": [version("v1"), version("v2")],
        },
    })
}

/// Gives the new object's resource version.
async fn create(client: &Client, object: Value) -> String {
    let object = unstructured(object);
    let deadline = Instant::now() + PATIENCE;
    // A new CRD takes a moment to be served.
    let api = loop {
        match client.unstructured(&object.gvk().unwrap()).await {
            Ok(api) => break api,
            Err(error) => assert!(Instant::now() < deadline, "{error}"),
        }
    };
    api.create(&object).await.unwrap().resource_version().to_owned()
}

/// Sends the write as a dry run, so that it can be repeated.
async fn send(transport: &HttpTransport, namespace: &str, write: Write, stored_version: &str) -> String {
    let (method, path) = write.method_and_path(namespace);
    let mut body = pizza(namespace, "hot");
    match method {
        "PUT" => body["metadata"]["resourceVersion"] = stored_version.into(),
        "DELETE" => body = json!({"dryRun": ["All"]}),
        _ => {}
    }
    let request = http::Request::builder()
        .method(method)
        .uri(format!("{path}?dryRun=All"))
        .header("content-type", "application/json")
        .header("impersonate-user", "alice")
        .header("impersonate-group", "system:masters");
    let (head, mut chunks) = transport.send(request.body(body.to_string().into()).unwrap()).await.unwrap().into_parts();
    let mut answer = Vec::new();
    while let Some(chunk) = chunks.next().await {
        answer.extend_from_slice(&chunk.unwrap());
    }
    let text = |header: &http::HeaderValue| header.to_str().unwrap()["299 - ".len()..].trim_matches('"').to_owned();
    let warnings: Vec<_> = head.headers.get_all("warning").iter().map(text).collect();
    verdict(&serde_json::from_slice(&answer).unwrap(), &warnings)
}

#[tokio::test]
async fn verdicts_are_those_of_kube_apiserver() {
    // Without the variable, the test would write to whatever cluster the developer uses.
    assert!(std::env::var_os("APIMACHINERY_SERVER").is_some(), "run the live tests with `interop/live`");
    let client = Client::connect().await.unwrap();
    let transport = HttpTransport::new(Config::infer().unwrap()).unwrap();
    let server = WebhookServer::start().await;
    create(&client, crd()).await;

    let mut rows = Vec::new();
    for (index, case) in cases::all().into_iter().enumerate() {
        let namespace = format!("admission-{index}");
        create(&client, cases::namespace(&namespace)).await;
        create(&client, cases::limits(&namespace)).await;
        let mut stored_version = String::new();
        if case.write.operation != "CREATE" {
            stored_version = create(&client, pizza(&namespace, "cold")).await;
        }
        for object in cases::objects(&case.parts, &namespace, &server) {
            create(&client, object).await;
        }
        rows.push((case.expected.replace("NS", &namespace), namespace, case.write, stored_version));
    }

    let ending = "admission-ending";
    let mut namespace = cases::namespace(ending);
    namespace["metadata"]["finalizers"] = json!(["example.com/keep"]);
    create(&client, namespace).await;
    let mut kept = pizza(ending, "cold");
    // A namespace controller would remove it.
    kept["metadata"]["finalizers"] = json!(["example.com/keep"]);
    let stored_version = create(&client, kept).await;
    client.api::<Namespace>().delete(ending).await.unwrap();
    // That controller also changes the pizza's version, so there is no update here.
    for (suffix, write, expected) in cases::lifecycle().into_iter().filter(|row| row.1.operation != "UPDATE") {
        rows.push((expected.replace("NS", ending), format!("{ending}{suffix}"), write, stored_version.clone()));
    }

    // The server learns of configurations a moment late. Until then it allows everything, so one clean round could
    // have begun too early.
    let plugin = common::start(client.clone());
    let deadline = Instant::now() + PATIENCE;
    let mut clean_rounds = 0;
    while clean_rounds < 2 {
        let mut differences = Vec::new();
        for (expected, namespace, write, stored_version) in &rows {
            let theirs = send(&transport, namespace, *write, stored_version).await;
            let ours = admit(&plugin, namespace, *write).await;
            if !fits(&theirs, expected) || !fits(&ours, expected) {
                differences.push(format!("in {namespace}\n  theirs {theirs}\n    ours {ours}\nexpected {expected}"));
            }
        }
        if differences.is_empty() {
            clean_rounds += 1;
        } else {
            assert!(Instant::now() < deadline, "{}", differences.join("\n\n"));
            sleep(Duration::from_secs(1)).await;
        }
    }
    println!("{} verdicts agree", rows.len());
}
