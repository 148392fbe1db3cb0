//! The schemas that the built-in types bring from the ledger.

use apimachinery::meta::ObjectMeta;
use apimachinery::rest::Discovery;
use apimachinery::schema::{CrdBuilder, Definition, OpenApi};
use apimachinery::scheme::Scheme;
use apimachinery::{Object, Reflect, Unstructured, Value, json, yaml};
use apimachinery_api::core::v1::{Pod, PodTemplateSpec};

const POD: &str = "{metadata: {labels: {app: web}}, spec: {containers: [{name: web, ports: [{containerPort: 80}]}]}}";

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1", plural = "runners", cluster)]
struct Runner {
    metadata: ObjectMeta,
    template: PodTemplateSpec,
}

fn scheme() -> Scheme {
    Scheme::builder().install(apimachinery_api::register).resource::<Runner>().build().unwrap()
}

#[test]
fn an_embedded_template_keeps_its_labels_and_gets_the_servers_defaults() {
    let definition = Definition::new(&CrdBuilder::new::<Runner>(&scheme()).build().unwrap()).unwrap();
    let runner = |template: &str| -> Unstructured {
        let head = "apiVersion: example.com/v1, kind: Runner, metadata: {name: a}";
        yaml::from_str(&format!("{{{head}, template: {template}}}")).unwrap()
    };
    let mut created = runner(POD);
    definition.create(&mut created).unwrap();
    assert_eq!(created, runner(&POD.replace("80", "80, protocol: TCP")));

    let rejection = definition.create(&mut runner("{spec: {containers: [{name: a}, {name: a}]}}")).unwrap_err();
    assert_eq!(rejection.errors()[0].path().to_string(), "template.spec.containers[1]");
}

#[test]
fn a_scheme_does_not_apply_the_servers_defaults() {
    let mut pod: Pod = yaml::from_str(POD).unwrap();
    scheme().apply_defaults(&mut pod).unwrap();
    assert_eq!(pod.spec.containers[0].ports[0].protocol, "");
}

#[test]
fn a_version_is_described_without_the_groups_of_its_subresources() {
    let scheme = Scheme::builder().install(apimachinery_api::apps::v1::register).build().unwrap();
    let openapi = OpenApi::builder(&scheme, &Discovery::from_scheme(&scheme)).build().unwrap();
    let document: Value = json::from_slice(&openapi.document("/openapi/v3/apis/apps/v1").unwrap()).unwrap();
    let scale = &document["paths"]["/apis/apps/v1/namespaces/{namespace}/deployments/{name}/scale"]["get"];
    assert_eq!(scale["x-kubernetes-group-version-kind"]["group"].as_str(), Some("autoscaling"));
}

#[test]
fn documents_have_kubernetes_names_and_merge_rules() {
    let scheme = scheme();
    let openapi = OpenApi::builder(&scheme, &Discovery::from_scheme(&scheme)).build().unwrap();
    let document: Value = json::from_slice(&openapi.document("/openapi/v3/api/v1").unwrap()).unwrap();
    let metadata = &document["components"]["schemas"]["io.k8s.api.core.v1.Pod"]["properties"]["metadata"];
    assert!(json::to_string(metadata).unwrap().contains("/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"));
    let volumes = &document["components"]["schemas"]["io.k8s.api.core.v1.PodSpec"]["properties"]["volumes"];
    let wanted = "
type: array
items: {$ref: '#/components/schemas/io.k8s.api.core.v1.Volume'}
x-kubernetes-list-type: map
x-kubernetes-list-map-keys: [name]
x-kubernetes-patch-strategy: merge,retainKeys
x-kubernetes-patch-merge-key: name";
    assert_eq!(*volumes, yaml::from_str::<Value>(wanted).unwrap());
}
