//! Resources from CRDs.

use std::sync::Arc;

use apimachinery::scheme::Scheme;
use apimachinery::{GroupVersion, Metadata, Unstructured, Value};
use apimachinery_apiserver::registry::{Converter, CustomResource, Settings};
use apimachinery_apiserver::storage::{Memory, Storage};
use apimachinery_apiserver::{BoxFuture, Rejection};
use apimachinery_client::Change;
use serde_json::json;

use super::admission::Editor;
use super::harness::{Answer, MERGE, Server, TABLE, request, settings};
use super::racks;

const OLD: &str = "/apis/registry.example.com/v1beta1/namespaces/shop/racks";
const NEW: &str = "/apis/registry.example.com/v1/namespaces/shop/racks";
const RACK: &str = r#"{"apiVersion": "registry.example.com/v1beta1", "kind": "Rack", "metadata": {"name": "a"}, "spec": {"metal": "TIN"}}"#;

/// `v1beta1` has its metal in capitals. The function spoils each converted object.
struct Capitals(fn(&mut Unstructured));

impl Converter for Capitals {
    fn convert<'a>(
        &'a self,
        mut objects: Vec<Unstructured>,
        version: &'a GroupVersion,
    ) -> BoxFuture<'a, Result<Vec<Unstructured>, Rejection>> {
        Box::pin(async move {
            for object in &mut objects {
                let metal: String = object.get(["spec", "metal"])?.unwrap();
                object.set(
                    ["spec", "metal"],
                    if version.version() == "v1" { metal.to_lowercase() } else { metal.to_uppercase() },
                )?;
                object.set_gvk(&version.with_kind("Rack"));
                (self.0)(object);
            }
            Ok(objects)
        })
    }
}

fn with_webhook() -> CustomResource {
    let mut crd = racks::crd();
    crd.set(["spec", "conversion", "strategy"], "Webhook").unwrap();
    CustomResource::new(crd)
}

#[tokio::test(start_paused = true)]
async fn scale_columns_and_selectors_are_as_in_kube_apiserver() {
    let server = Server::new(Scheme::default(), settings(), CustomResource::new(racks::crd()));
    racks::play(async |request| Answer::read(server.respond(request).await).await).await;
}

#[tokio::test(start_paused = true)]
async fn a_crd_replaces_its_earlier_self_and_keeps_the_objects() {
    let storage = Arc::new(Memory::new());
    let server = Server::new(
        Scheme::default(),
        Settings { storage: storage.clone(), ..settings() },
        CustomResource::new(racks::crd()),
    );
    assert_eq!(server.send(&format!("POST {OLD}"), &[], RACK).await.code, 201);
    let stored = storage.get("/registry/registry.example.com/racks/shop/a").await.unwrap().unwrap();
    assert!(stored.value.starts_with(br#"{"apiVersion":"registry.example.com/v1","kind":"Rack","#));

    let mut crd = racks::crd();
    crd.get_mut::<Vec<Value>>(["spec", "versions"]).unwrap().unwrap().remove(0);
    server.0.add(CustomResource::new(crd)).unwrap();
    assert_eq!(server.get(OLD).await.code, 404);
    let racks = server.client().api_for::<Unstructured>(&server.client().resolve("rk").await.unwrap());
    assert_eq!(racks.metadata().list().await.unwrap()[0].metadata.name, "a");
}

#[tokio::test(start_paused = true)]
async fn a_converter_serves_writes_reads_and_watches() {
    let add_finalizer = |object: &mut Unstructured| assert!(object.add_finalizer("a.b/ignored").unwrap());
    let server =
        Server::new(Scheme::default(), settings(), with_webhook().converter(Arc::new(Capitals(add_finalizer))));
    let client = server.client();
    let old = client
        .unstructured(&"registry.example.com/v1beta1".parse::<GroupVersion>().unwrap().with_kind("Rack"))
        .await
        .unwrap();
    let mut watch = old.watch().watch_list(true).stream();
    assert!(matches!(watch.next().await.unwrap().unwrap(), Change::Synced { .. }));

    let created = server.send(&format!("POST {OLD}"), &[], RACK).await.json;
    assert_eq!((&created["spec"]["metal"], &created["metadata"]["finalizers"]), (&json!("TIN"), &json!(null)));
    assert_eq!(server.get(&format!("{OLD}/a")).await.json, created);
    assert_eq!(server.get(OLD).await.json["items"], json!([created]));
    assert_eq!(
        server.get(&format!("{NEW}?fieldSelector=spec.metal%3Dtin")).await.json["items"][0]["spec"]["metal"],
        "tin"
    );
    let unchanged = server.send(&format!("PATCH {OLD}/a"), &[("content-type", MERGE)], "{}").await;
    assert_eq!(unchanged.json, created);
    server.send(&format!("PATCH {NEW}/a"), &[("content-type", MERGE)], r#"{"spec": {"metal": "iron"}}"#).await;

    for metal in ["TIN", "IRON"] {
        let rack = watch.next().await.unwrap().unwrap().into_current().unwrap();
        assert_eq!(rack.get::<&str>(["spec", "metal"]).unwrap(), Some(metal));
    }
    let mut tables =
        server.respond(request(&format!("GET {NEW}?watch=1"), &[("accept", TABLE)], b"")).await.into_body();
    let event: serde_json::Value = serde_json::from_slice(&tables.next().await.unwrap().unwrap()).unwrap();
    assert_eq!(event["object"]["rows"][0]["cells"][7], "iron");
}

#[tokio::test(start_paused = true)]
async fn a_converter_that_misbehaves_gets_nothing_stored() {
    let faults: [fn(&mut Unstructured); 2] =
        [|rack| rack.set_name("b"), |rack| rack.set(["apiVersion"], "a.b/v1").unwrap()];
    for fault in faults {
        let server = Server::new(Scheme::default(), settings(), with_webhook().converter(Arc::new(Capitals(fault))));
        assert_eq!(server.send(&format!("POST {OLD}"), &[], RACK).await.code, 500);
        assert_eq!(server.get(NEW).await.json["items"], json!([]));
    }
}

#[tokio::test(start_paused = true)]
async fn a_crd_that_cannot_be_served_says_why() {
    let server = Server::new(Scheme::default(), settings(), CustomResource::new(racks::crd()));
    let edited = |edit: fn(&mut serde_json::Value)| {
        let mut crd = serde_json::Value::from(racks::crd());
        edit(&mut crd["spec"]);
        CustomResource::new(crd.try_into().unwrap())
    };
    for (resource, text) in [
        (with_webhook(), "has a conversion webhook"),
        (edited(|spec| spec["names"]["plural"] = "racks/shop".into()), "needs a plural"),
        (edited(|spec| spec["group"] = "secrets".into()), "needs a plural"),
        (edited(|spec| spec["versions"][0]["storage"] = true.into()), "exactly one storage version"),
        (edited(|spec| spec["versions"][1]["additionalPrinterColumns"][0]["jsonPath"] = ".a[".into()), "jsonPath"),
        (edited(|spec| spec["scope"] = "Wide".into()), "is invalid"),
        (edited(|spec| spec["scope"] = "Cluster".into()), "cannot change its scope"),
    ] {
        let message = server.0.add(resource).unwrap_err().to_string();
        assert!(message.contains(text) && message.contains("racks.registry.example.com"), "{message}");
    }
    assert_eq!(server.get(NEW).await.code, 200);
}

/// The CRD, with `schema` for the field `spec.colour` in `v1` alone.
fn with_colour(schema: serde_json::Value) -> CustomResource {
    let mut crd = serde_json::Value::from(racks::crd());
    let v1 = &mut crd["spec"]["versions"][1];
    v1["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"]["colour"] = schema;
    v1["selectableFields"] = json!([{"jsonPath": ".spec.colour"}]);
    CustomResource::new(crd.try_into().unwrap())
}

#[tokio::test(start_paused = true)]
async fn a_selector_sees_a_default_that_is_newer_than_the_object() {
    let server = Server::new(Scheme::default(), settings(), CustomResource::new(racks::crd()));
    assert_eq!(server.send(&format!("POST {OLD}"), &[], RACK).await.code, 201);
    server.0.add(with_colour(json!({"type": "string", "default": "red"}))).unwrap();

    let others = server.send(&format!("DELETE {NEW}?fieldSelector=spec.colour!%3Dred"), &[], "").await;
    assert_eq!(others.json["items"], json!([]));
    let red = server.get(&format!("{NEW}?fieldSelector=spec.colour%3Dred")).await;
    assert_eq!(red.json["items"][0]["spec"]["colour"], "red");
}

#[tokio::test(start_paused = true)]
async fn a_plugin_for_another_version_drops_no_field() {
    let plugin = Editor("v1beta1", |rack| {
        assert_eq!(rack["apiVersion"], "registry.example.com/v1beta1");
        rack["spec"]["metal"] = "iron".into();
        rack["spec"]["unknown"] = 1.into();
    });
    let settings = Settings { admission: vec![Arc::new(plugin)], ..settings() };
    let server = Server::new(Scheme::default(), settings, with_colour(json!({"type": "string"})));
    let rack = RACK.replace("v1beta1", "v1").replace("metal", "colour");
    let created = server.send(&format!("POST {NEW}"), &[], rack).await;
    assert_eq!(created.json["spec"], json!({"colour": "TIN", "metal": "iron"}));
}
