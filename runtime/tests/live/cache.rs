//! Caches against kube-apiserver, whose answers to writes differ from kind to kind.

use std::sync::Arc;
use std::time::Duration;

use apimachinery::meta::ObjectMeta;
use apimachinery::patch::{Patch, PatchType};
use apimachinery::rest::Mapping;
use apimachinery::{Metadata, Object, ObjectKey, Reflect, Unstructured, yaml};
use apimachinery_api::apiextensions::v1::CustomResourceDefinition;
use apimachinery_api::apps::v1::Deployment;
use apimachinery_api::core::v1::{ConfigMap, Event, Namespace, Pod};
use apimachinery_api::events;
use apimachinery_client::{Body, Client, Config, ResponseFuture, Transport};
use apimachinery_runtime::ErrorKind;
use apimachinery_runtime::cache::{Informers, Watch};
use bytes::Bytes;
use futures_util::StreamExt;
use tokio::time::{sleep, timeout};

use crate::support::{PATIENCE, in_new_namespace};

/// Delays the events of watches, so a cache that did not wait would be stale.
struct SlowWatches(Arc<dyn Transport>);

impl Transport for SlowWatches {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        if !request.uri().query().unwrap_or_default().contains("watch=true") {
            return self.0.send(request);
        }
        let late = async |chunk| {
            sleep(Duration::from_millis(200)).await;
            chunk
        };
        Box::pin(async move { Ok(self.0.send(request).await?.map(|body| Body::from_stream(body.then(late)))) })
    }
}

/// Informers for a new namespace, and the key of the object `web` in it.
async fn slow_informers() -> (Informers, ObjectKey) {
    let client = in_new_namespace().await;
    let informers = Informers::new(client.wrap_transport(SlowWatches)).with_namespaces([client.namespace()]);
    (informers, ObjectKey::new(client.namespace(), "web"))
}

fn parse<T: Reflect>(text: &str) -> T {
    yaml::from_str(text).unwrap()
}

fn merge(text: &str) -> Patch {
    Patch::new(PatchType::Merge, parse(text))
}

#[tokio::test]
async fn reads_show_each_write_to_a_config_map() {
    let (informers, key) = slow_informers().await;
    let maps = informers.client().api::<ConfigMap>();
    let labelled = informers.cache(Watch::<ConfigMap>::new().labels("tier=web").packed());
    let metadata = informers.cache(Watch::<ConfigMap>::new().metadata());
    labelled.synced().await.unwrap();
    metadata.synced().await.unwrap();

    let web = parse("metadata: {name: web, labels: {tier: web}, finalizers: [example.com/x]}");
    let written = maps.create(&web).await.unwrap();
    assert_eq!(labelled.get(&key).await.unwrap().as_deref(), Some(&written));

    maps.patch("web", &merge("metadata: {labels: null}")).await.unwrap();
    assert_eq!(labelled.get(&key).await.unwrap(), None);

    maps.dry_run().delete("web").await.unwrap();
    assert!(!metadata.get(&key).await.unwrap().unwrap().metadata.is_being_deleted());
    maps.delete("web").await.unwrap();
    assert!(metadata.get(&key).await.unwrap().unwrap().metadata.is_being_deleted());
    maps.patch("web", &merge("metadata: {finalizers: null}")).await.unwrap();
    assert_eq!(metadata.get(&key).await.unwrap(), None);

    maps.create(&parse("metadata: {name: web}")).await.unwrap();
    assert!(metadata.get(&key).await.unwrap().is_some());
    maps.delete("web").await.unwrap();
    assert_eq!(metadata.get(&key).await.unwrap(), None);

    for _ in 0..3 {
        maps.create(&parse("metadata: {generateName: web-, labels: {tier: web}}")).await.unwrap();
    }
    assert_eq!(labelled.list().await.unwrap().len(), 3);
    maps.delete_collection().labels("tier").await.unwrap();
    assert!(labelled.list().await.unwrap().is_empty());
}

#[tokio::test]
async fn reads_show_writes_to_subresources() {
    let (informers, key) = slow_informers().await;
    let client = informers.client();
    let deployments = informers.cache(Watch::<Deployment>::new());
    let pods = informers.cache(Watch::<Pod>::new());
    let on_node = informers.cache(Watch::<Pod>::new().fields("spec.nodeName=a"));
    on_node.synced().await.unwrap();

    let spec = "spec: {containers: [{name: web, image: web}]}";
    let template = format!("template: {{metadata: {{labels: {{a: b}}}}, {spec}}}");
    let deployment = format!("{{metadata: {{name: web}}, spec: {{selector: {{matchLabels: {{a: b}}}}, {template}}}}}");
    client.api::<Deployment>().create(&parse(&deployment)).await.unwrap();
    deployments.list().await.unwrap();
    client.api::<Deployment>().scale("web", 7).await.unwrap();
    assert_eq!(deployments.get(&key).await.unwrap().unwrap().spec.replicas, Some(7));

    let api = client.api::<Pod>();
    let pod = parse(&format!("{{metadata: {{name: web}}, {spec}}}"));
    api.create(&pod).await.unwrap();
    assert_eq!(on_node.get(&key).await.unwrap(), None);
    assert!(pods.get(&key).await.unwrap().is_some());
    api.delete("web").await.unwrap();
    assert_eq!(pods.get(&key).await.unwrap(), None, "a pod without a node goes at once");

    api.create(&pod).await.unwrap();
    let binding = "{apiVersion: v1, kind: Binding, metadata: {name: web}, target: {name: a}}";
    let path = format!("/api/v1/namespaces/{}/pods/web/binding", key.namespace());
    let request = http::Request::post(path).header("content-type", "application/yaml").body(binding).unwrap();
    client.request(request).await.unwrap();
    assert!(on_node.get(&key).await.unwrap().is_some());
    api.status().patch("web", &merge("status: {phase: Running}")).await.unwrap();
    assert_eq!(on_node.get(&key).await.unwrap().unwrap().status.phase, "Running");
    api.evict("web").await.unwrap();
    assert!(on_node.get(&key).await.unwrap().unwrap().metadata.is_being_deleted());
    api.delete("web").grace_period(Duration::ZERO).await.unwrap();
    assert_eq!(on_node.get(&key).await.unwrap(), None);
}

#[tokio::test]
async fn a_read_shows_that_a_namespace_is_being_deleted() {
    let (informers, key) = slow_informers().await;
    let cache = informers.cache(Watch::<Namespace>::new().fields(format!("metadata.name={}", key.namespace())));
    assert_eq!(cache.list().await.unwrap().len(), 1);
    informers.client().api::<Namespace>().delete(key.namespace()).await.unwrap();
    assert!(cache.list().await.unwrap().iter().all(|namespace| namespace.metadata.is_being_deleted()));
}

#[tokio::test]
async fn an_event_shows_in_the_cache_of_the_other_group() {
    let (informers, key) = slow_informers().await;
    let cache = informers.cache(Watch::<events::v1::Event>::new());
    cache.synced().await.unwrap();
    let event = format!("{{metadata: {{name: web}}, involvedObject: {{namespace: {}}}}}", key.namespace());
    informers.client().api::<Event>().create(&parse(&event)).await.unwrap();
    assert!(cache.get(&key).await.unwrap().is_some());
}

#[tokio::test]
async fn a_403_is_the_error_of_reads_and_of_the_health() {
    let namespace = in_new_namespace().await.namespace().to_owned();
    let mut config = Config::infer().unwrap();
    config.impersonation.user = Some("nobody".to_owned());
    let informers = Informers::new(Client::new(config).unwrap()).with_namespaces([namespace]);
    let cache = informers.cache(Watch::<ConfigMap>::new());
    assert!(cache.list().await.unwrap_err().is_forbidden());
    assert!(informers.health().unwrap_err().is_forbidden());
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "cache.example.com", version = "v1", plural = "gadgets", namespaced)]
struct Gadget {
    metadata: ObjectMeta,
    size: i32,
}

const GADGETS: &str = "
metadata: {name: gadgets.cache.example.com}
spec:
  group: cache.example.com
  names: {kind: Gadget, plural: gadgets}
  scope: Namespaced
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
";

#[tokio::test]
async fn a_kind_that_is_installed_later_is_cached_but_for_an_undecodable_object() {
    let (informers, key) = slow_informers().await;
    let client = informers.client();
    let cache = informers.cache(Watch::<Gadget>::new());
    assert!(cache.synced().await.unwrap_err().is_not_served());
    client.api::<CustomResourceDefinition>().create(&parse(GADGETS)).await.unwrap();
    timeout(PATIENCE, cache.wait_until_healthy()).await.unwrap();

    let ann = client.api::<ConfigMap>().create(&parse("metadata: {name: ann}")).await.unwrap();
    let bob = client.api::<ConfigMap>().create(&parse("metadata: {name: bob}")).await.unwrap();
    let gadgets = client.api_for::<Unstructured>(&Mapping::of::<Gadget>());
    for (name, size, owner) in [("web", "large", &ann), ("good", "1", &bob)] {
        let metadata = format!("{{name: {name}, namespace: {}}}", key.namespace());
        let mut gadget: Unstructured =
            parse(&format!("{{apiVersion: cache.example.com/v1, kind: Gadget, metadata: {metadata}, size: {size}}}"));
        gadget.set_controller(owner).unwrap();
        gadgets.create(&gadget).await.unwrap();
    }
    assert_eq!(cache.get(&key).await.unwrap_err().kind(), ErrorKind::Decode);
    assert_eq!(cache.owned_by(ann.uid()).await.unwrap_err().object(), Some(&key));
    assert_eq!(cache.owned_by(bob.uid()).await.unwrap().len(), 1);
    informers.health().unwrap();

    gadgets.patch("web", &merge("size: 2")).await.unwrap();
    assert_eq!(cache.owned_by(ann.uid()).await.unwrap()[0].size, 2);
}
