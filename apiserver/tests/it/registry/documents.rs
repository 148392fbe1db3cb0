//! Discovery, OpenAPI and `/version`.

use apimachinery::rest::Discovery;
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_apiserver::registry::{CustomResource, Resource};
use serde_json::{Value, json};

use super::harness::{Server, settings};
use super::kinds::{ovens, scheme};
use super::racks;

#[tokio::test]
async fn discovery_lists_what_is_served_and_has_an_etag() {
    let server = Server::new(scheme(), settings(), ovens());
    let aggregated = async |etag: &str| {
        server.send("GET /apis", &[("accept", Discovery::ACCEPT), ("if-none-match", etag)], "").await
    };
    let first = aggregated("").await;
    let etag = first.headers["etag"].to_str().unwrap();
    assert_eq!((first.code, aggregated(etag).await.code), (200, 304));
    assert_ne!(server.get("/apis").await.headers["etag"], etag);

    server.0.add(CustomResource::new(racks::crd())).unwrap();
    server.0.add(Resource::<ConfigMap>::new()).unwrap();
    assert_eq!(aggregated(etag).await.code, 200);
    let mapper = server.client().discover().await.unwrap();
    let describe = |mapping: &apimachinery::rest::Mapping| {
        let subresources = mapping.subresources().iter().map(|subresource| subresource.name());
        format!("{} {} {}", mapping.gvk().version(), mapping.gvr().resource(), Vec::from_iter(subresources).join(","))
    };
    let served = Vec::from_iter(mapper.discovery().resources().map(describe));
    assert_eq!(
        served,
        ["v1 configmaps ", "v2 ovens status", "v1 ovens status", "v1 racks scale,status", "v1beta1 racks "]
    );

    // kube-apiserver has the same hash for a ConfigMap.
    assert_eq!(server.get("/api/v1").await.json["resources"][0]["storageVersionHash"], "qFsyl6wFWjQ=");
    assert_eq!(server.get("/apis/example.com").await.json["preferredVersion"]["version"], "v2");
    server.0.set_kubernetes_version(1, 35, 2);
    assert_eq!(server.get("/version").await.json["gitVersion"], "v1.35.2");
}

#[tokio::test]
async fn openapi_describes_typed_kinds_and_crds() {
    let server = Server::new(scheme(), settings(), ovens());
    assert_eq!(server.get("/openapi/v3").await.json["paths"].as_object().unwrap().len(), 2);
    server.0.add(CustomResource::new(racks::crd())).unwrap();

    let index = server.get("/openapi/v3").await.json;
    for (prefix, name, path, patch_types) in [
        ("apis/example.com/v2", "com.example.v2.Oven", "ovens", 4),
        ("apis/registry.example.com/v1", "com.example.registry.v1.Rack", "racks", 3),
    ] {
        let document = server.get(index["paths"][prefix]["serverRelativeURL"].as_str().unwrap()).await.json;
        let schema = &document["components"]["schemas"][name];
        assert!(schema["properties"]["status"].is_object() && schema["properties"]["metadata"].is_object(), "{schema}");
        assert_eq!(schema["x-kubernetes-group-version-kind"][0]["kind"], json!(name.rsplit('.').next()));
        let patch = &document["paths"][format!("/{prefix}/namespaces/{{namespace}}/{path}/{{name}}")]["patch"];
        assert_eq!(patch["requestBody"]["content"].as_object().unwrap().len(), patch_types);
        check_references(&document, &document);
    }
}

fn check_references(value: &Value, document: &Value) {
    if let Some(reference) = value["$ref"].as_str() {
        assert!(document.pointer(&reference[1..]).is_some_and(Value::is_object), "{reference}");
    }
    for inner in value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(|it| it.values()))
    {
        check_references(inner, document);
    }
}
