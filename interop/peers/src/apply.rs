//! Server-side apply on the benchmark pod.

use apimachinery::patch::{FieldManager, apply_body};
use apimachinery::rest::Discovery;
use apimachinery::schema::OpenApi;
use apimachinery::scheme::Scheme;
use apimachinery::{Kind, Unstructured, json};
use apimachinery_api::core::v1::{EnvVar, Pod};

use crate::pod::JSON;
use crate::{Case, Entry};

pub const CASES: &[Entry] = &[("apply", apply)];

/// A manager applies the pod's whole manifest again, with a new image and without a label and a
/// variable that it had. So the apply merges, prunes, and takes a field from another manager.
///
/// Both sides start from a typed pod and an unstructured body, and end with a new typed pod. Go gets
/// the types from our OpenAPI document, and checks that our result is its own.
fn apply() -> Case {
    let scheme = Scheme::builder().resource::<Pod>().build().unwrap();
    let fields = FieldManager::new(&scheme, &Pod::GVK).unwrap();
    let mut live: Pod = json::from_slice(JSON).unwrap();

    let first = manifest(&live, |pod| {
        pod.metadata.labels.insert("canary", "true".into());
        pod.spec.containers[0].env.push(EnvVar { name: "CANARY".into(), value: "1".into(), ..Default::default() });
    });
    let second = manifest(&live, |pod| pod.spec.containers[0].image = "registry.example.com/shop/checkout:3".into());
    fields.apply(&mut live, &first, "bench").unwrap();

    let openapi = OpenApi::builder(&scheme, &Discovery::from_scheme(&scheme)).build().unwrap();
    let types = openapi.document("/openapi/v3/api/v1").unwrap();
    let (live_json, body_json) = (json::to_vec(&live).unwrap(), json::to_vec(&second).unwrap());
    let run = move || {
        let mut pod = live.clone();
        fields.force_apply(&mut pod, &second, "bench").unwrap();
        pod
    };
    let result = json::to_vec(&run()).unwrap();
    Case::ours(run).go("apply", "json", &[&types[..], &live_json[..], &body_json[..], &result[..]])
}

fn manifest(live: &Pod, edit: impl FnOnce(&mut Pod)) -> Unstructured {
    let mut pod = Pod { spec: live.spec.clone(), ..Default::default() };
    pod.metadata.name = live.metadata.name.clone();
    pod.metadata.labels = live.metadata.labels.clone();
    edit(&mut pod);
    apply_body(&pod).unwrap()
}
