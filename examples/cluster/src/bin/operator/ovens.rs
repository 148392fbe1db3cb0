//! An ordinary kube-rs controller, whose types are in our scheme as they are.

use std::sync::Arc;
use std::time::Duration;

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{Foreign, GroupVersionResource};
use apimachinery_api::core::v1 as built_in;
use apimachinery_client::Client;
use futures::StreamExt;
use k8s_openapi::api::core::v1::Pod;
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
    builder.kind_as::<Foreign<Oven>>(gvr().group_version().with_kind(&Oven::kind(&()))).validation(
        |oven: &Foreign<Oven>, errors| {
            if oven.spec.celsius > 500 {
                errors.invalid("spec.celsius", &oven.spec.celsius, "must be at most 500");
            }
        },
    )
}

struct Context {
    client: Client,
    kube: kube::Client,
}

pub async fn control(client: Client, kube: kube::Client) {
    let oven_of = |pod: Pod| Some(ObjectRef::new(pod.labels().get(LABEL)?).within(&pod.namespace()?));
    Controller::new(Api::<Oven>::all(kube.clone()), watcher::Config::default())
        .watches(Api::<Pod>::all(kube.clone()), watcher::Config::default().labels(LABEL), oven_of)
        .run(reconcile, |_, _, _| Action::requeue(Duration::from_secs(1)), Arc::new(Context { client, kube }))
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
    // Our client lists the pods as protobuf, over the connection of kube-rs.
    let pods = context.client.api::<built_in::Pod>().namespace(&namespace).list().labels(format!("{LABEL}={name}"));
    let pods = pods.await.map_err(|error| kube::Error::Service(error.into()))?;
    println!("oven {name}: {} pods", pods.len());
    let containers = pods.into_iter().flat_map(|pod| pod.spec.containers);
    let status = OvenStatus { baking: containers.map(|container| container.image.to_string()).collect() };

    let patch = Patch::Merge(serde_json::json!({ "status": status }));
    let ovens = Api::<Oven>::namespaced(context.kube.clone(), &namespace);
    ovens.patch_status(&name, &PatchParams::default(), &patch).await?;
    Ok(Action::await_change())
}
