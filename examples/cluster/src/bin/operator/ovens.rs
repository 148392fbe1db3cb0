//! An ordinary kube-rs controller, whose types are in our scheme as they are.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use apimachinery::codec::{CodecFactory, Format};
use apimachinery::meta::ListOptions;
use apimachinery::rest::{ResourcePath, Verb};
use apimachinery::scheme::SchemeBuilder;
use apimachinery::{Foreign, GroupVersionResource, Kind};
use apimachinery_api::core::v1 as built_in;
use futures::StreamExt;
use k8s_openapi::api::core::v1::Pod;
use kitchen::connection::Connection;
use kube::api::{Patch, PatchParams};
use kube::runtime::controller::Action;
use kube::runtime::reflector::ObjectRef;
use kube::runtime::{Controller, watcher};
use kube::{Api, CustomResource, Resource, ResourceExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The label that puts a pod into an oven.
const LABEL: &str = "oven";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, CustomResource)]
#[kube(group = "kitchen.example.com", version = "v1", kind = "Oven", namespaced, status = "OvenStatus")]
#[kube(derive = "Default", derive = "PartialEq")]
pub struct OvenSpec {
    celsius: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OvenStatus {
    /// The images of the pods in the oven.
    baking: Vec<String>,
}

pub fn gvr() -> GroupVersionResource {
    GroupVersionResource::new(&Oven::group(&()), &Oven::version(&()), &Oven::plural(&()))
}

pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .kind_as::<Foreign<Oven>>(gvr().group_version().with_kind(&Oven::kind(&())))
        .validation(|oven: &Foreign<Oven>, errors| {
            if oven.spec.celsius > 500 {
                errors.invalid("spec.celsius", &oven.spec.celsius, "must be at most 500");
            }
        })
        .kind_as::<Foreign<Pod>>(built_in::Pod::GVK)
        .protobuf_twin::<Pod, built_in::Pod>()
}

struct Context {
    connection: Connection,
    codecs: CodecFactory,
}

pub async fn control(connection: Connection, codecs: CodecFactory) {
    let oven_of = |pod: Pod| Some(ObjectRef::new(pod.labels().get(LABEL)?).within(&pod.namespace()?));
    Controller::new(Api::<Oven>::all(connection.0.clone()), watcher::Config::default())
        .watches(Api::<Pod>::all(connection.0.clone()), watcher::Config::default().labels(LABEL), oven_of)
        .run(reconcile, |_, _, _| Action::requeue(Duration::from_secs(1)), Arc::new(Context { connection, codecs }))
        .for_each(async |outcome| {
            if let Err(error) = outcome {
                eprintln!("{error:?}");
            }
        })
        .await;
}

async fn reconcile(oven: Arc<Oven>, context: Arc<Context>) -> kube::Result<Action> {
    let name = oven.name_any();
    let namespace = oven.namespace().unwrap_or_default();
    let pods = context.pods(&namespace, &name).await.map_err(|error| kube::Error::Service(error.into()))?;
    let containers = pods.into_iter().filter_map(|pod| pod.spec).flat_map(|spec| spec.containers);
    let status = OvenStatus { baking: containers.filter_map(|container| container.image).collect() };

    let patch = Patch::Merge(serde_json::json!({ "status": status }));
    let ovens = Api::<Oven>::namespaced(context.connection.0.clone(), &namespace);
    ovens.patch_status(&name, &PatchParams::default(), &patch).await?;
    Ok(Action::await_change())
}

impl Context {
    /// What `Api::<Pod>::list` gives, but over protobuf.
    async fn pods(&self, namespace: &str, oven: &str) -> Result<Vec<Pod>> {
        let options = ListOptions { label_selector: format!("{LABEL}={oven}").into(), ..Default::default() };
        let request = ResourcePath::of::<built_in::Pod>().namespace(namespace).request(Verb::List)?;
        let mut body = self.connection.send(&request.with_options(&options)?, Format::Protobuf.media_type()).await?;

        let format = Format::from_media_type(&body.content_type)?;
        let mut list = self.codecs.decoder().list_as::<Foreign<Pod>>(format)?;
        let mut pods = Vec::new();
        while let Some(chunk) = body.chunk().await? {
            for pod in list.push(&chunk) {
                pods.push(pod?.into_object().0);
            }
        }
        println!("oven {oven}: {} pods in {format}", list.finish()?.count);
        Ok(pods)
    }
}
