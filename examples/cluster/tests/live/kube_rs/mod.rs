//! The code of `docs/kube-rs.md` against a server. The page quotes the two modules.

mod our_types;
mod their_types;

use apimachinery::codec::{CodecFactory, Format};
use apimachinery::meta::ObjectMeta;
use apimachinery::scheme::Scheme;
use apimachinery::{Foreign, Kind, Metadata};
use apimachinery_api::core::v1::{ConfigMap, Namespace, Pod};
use apimachinery_client::{Bytes, Change, Client};
use k8s_openapi::api::core::v1 as theirs;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kitchen::wrapped::Wrapped;
use kube::{Api, CustomResourceExt, ResourceExt};

use self::their_types::Fridge;
use crate::support::{Kubectl, pod, setting};

/// Our client goes through kube-rs's, in `namespace`.
async fn clients(namespace: &str) -> (Client, kube::Client) {
    setting("APIMACHINERY_SERVER");
    let kubeconfig = kube::config::Kubeconfig::read_from(setting("KUBECONFIG")).unwrap();
    let mut config = kube::Config::from_custom_kubeconfig(kubeconfig, &Default::default()).await.unwrap();
    config.default_namespace = namespace.into();
    kitchen::transport::clients(config).unwrap()
}

#[tokio::test]
async fn types_of_kube_rs_work_in_our_client() {
    let kubectl = Kubectl::in_namespace("cooling");
    // The server's Fridge has a field that the type lacks.
    let mut crd = serde_json::to_value(Fridge::crd()).unwrap();
    let spec = &mut crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"];
    spec["properties"]["colour"] = serde_json::json!({"type": "string"});
    let client = Client::connect().await.unwrap().with_namespace("cooling");
    let crd: Foreign<CustomResourceDefinition> = Foreign(serde_json::from_value(crd).unwrap());
    client.api_for(&client.resolve("crd").await.unwrap()).apply(&crd).await.unwrap();
    kubectl.run("wait --for condition=Established --timeout 120s crd/fridges.cellar.example.com");

    their_types::install_a_fridge(&client).await.unwrap();
    assert_eq!(kubectl.run("get fridge dairy -o jsonpath={.spec.celsius}"), "4");
    assert_eq!(
        kubectl.run("get cm dairy -o jsonpath={.metadata.ownerReferences[0].uid}"),
        kubectl.run("get fridge dairy -o jsonpath={.metadata.uid}")
    );

    kubectl.run(r#"patch fridge dairy --type merge -p {"spec":{"colour":"red"}}"#);
    let fridges = client.api_for::<Foreign<Fridge>>(&client.resolve("fridges").await.unwrap());
    let mut fridge = fridges.edit("dairy", |fridge| fridge.spec.celsius = 3).await.unwrap();
    fridge.spec.celsius -= 1;
    fridges.update(&fridge).await.unwrap();
    assert_eq!(kubectl.run("get fridge dairy -o jsonpath={.spec}"), r#"{"celsius":2,"colour":"red"}"#);
}

#[tokio::test]
async fn a_controller_of_kube_rs_writes_our_type_and_loses_no_metadata() {
    let kubectl = Kubectl::in_namespace("wrapping");
    let metadata = "{name: prices, labels: {shop: left}, annotations: {note: kept}, finalizers: [example.com/keep]}";
    let manifest = format!("{{apiVersion: v1, kind: ConfigMap, metadata: {metadata}, data: {{rye: a, spelt: b}}}}");
    kubectl.feed("create -f -", &manifest);
    let (ours, theirs) = clients("wrapping").await;
    let maps = ours.api::<ConfigMap>();
    let mut expected = maps.get("prices").await.unwrap();

    let patience = std::time::Duration::from_secs(120);
    let stored = tokio::select! {
        () = our_types::count_entries(theirs, "wrapping") => panic!("the controller ended"),
        stored = maps.wait_until("prices", patience, |map| map.label("entries").is_some()) => stored.unwrap(),
    };
    assert!(stored.metadata.managed_fields.contains(&expected.metadata.managed_fields[0]));
    expected.set_label("entries", "2");
    expected.metadata.resource_version = stored.metadata.resource_version.clone();
    expected.metadata.managed_fields = stored.metadata.managed_fields.clone();
    assert_eq!(stored, expected);
}

#[tokio::test]
async fn kube_rs_creates_a_cluster_scoped_object_and_sees_all_of_its_metadata() {
    let (_, client) = clients("default").await;
    let metadata = ObjectMeta { name: "wrapped".into(), ..Default::default() };
    let mut namespace = Wrapped::new(Namespace { metadata, ..Default::default() }).unwrap();
    namespace.annotations_mut().insert("note".into(), "written".into());
    let created = Api::all(client.clone()).create(&Default::default(), &namespace).await.unwrap();

    let expected = Api::<theirs::Namespace>::all(client).get("wrapped").await.unwrap();
    assert_eq!(expected.annotations()["note"], "written");
    assert_eq!(kube::Resource::meta(&created), &expected.metadata);
}

#[tokio::test]
async fn our_client_lists_watches_and_is_refused_through_kube_rs() {
    let kubectl = Kubectl::in_namespace("carrying");
    let pods = clients("carrying").await.0.api::<Pod>();
    assert!(pods.get("web").await.unwrap_err().is_not_found());

    let mut changes = pods.watch().stream();
    assert!(matches!(changes.next().await, Some(Ok(Change::Synced { .. }))));
    kubectl.feed("create -f -", &pod("web", ""));
    let added = changes.next().await.unwrap().unwrap().into_current().unwrap();
    assert_eq!(added.name(), "web");
    assert_eq!(Vec::from_iter(pods.list().await.unwrap()), [added]);
}

#[tokio::test]
async fn a_type_of_k8s_openapi_is_read_from_protobuf_through_its_twin() {
    Kubectl::in_namespace("twins").feed("create -f -", &pod("web", "tier: front"));
    let (ours, client) = clients("twins").await;
    let request = http::Request::get("/api/v1/namespaces/twins/pods/web");
    let request = request.header("accept", Format::Protobuf.media_type()).body(Bytes::new()).unwrap();
    let body = ours.request(request).await.unwrap().into_body();

    let scheme = Scheme::builder().kind_as::<Foreign<theirs::Pod>>(Pod::GVK).protobuf_twin::<theirs::Pod, Pod>();
    let codecs = CodecFactory::new(scheme.build().unwrap());
    let read = codecs.decoder().decode_as::<Foreign<theirs::Pod>>(&body).unwrap();
    assert_eq!(read.format(), Format::Protobuf);
    assert_eq!(read.into_object().0, Api::<theirs::Pod>::default_namespaced(client).get("web").await.unwrap());
}
