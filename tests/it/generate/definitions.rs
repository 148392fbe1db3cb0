//! What a CRD says around its schemas.

use apimachinery::Value;
use apimachinery::schema::{CrdBuilder, WebhookAddress};

use super::assert_yaml;
use super::kinds::*;

#[test]
fn a_crd_has_the_names_and_every_version() {
    let mut crd = Value::from(oven_crd());
    let versions = crd.as_map_mut().and_then(|crd| crd.get_mut("spec")?.as_map_mut()?.get_mut("versions"));
    for version in versions.unwrap().as_list_mut().unwrap() {
        assert!(version.as_map_mut().unwrap().remove("schema").is_some());
    }
    assert_yaml(
        &crd,
        r#"
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ovens.generated.example.com}
spec:
  group: generated.example.com
  scope: Namespaced
  names: {kind: Oven, listKind: OvenList, plural: ovens, singular: oven, shortNames: [ov], categories: [kitchen]}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig: {service: {namespace: kitchen, name: ovens, port: 8443, path: /convert}}
  versions:
  - name: v1
    served: true
    storage: true
    additionalPrinterColumns:
    - &age {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    - {name: Decks, type: integer, jsonPath: .spec.replicas, format: int32, description: Lit ones, priority: 1}
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: App, type: string, jsonPath: '.metadata.labels.app\.kubernetes\.io/name'}
    selectableFields: [{jsonPath: .spec.crust}]
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas, labelSelectorPath: .status.selector}
  - {name: v1beta1, served: true, storage: false, deprecated: true, deprecationWarning: use v1, additionalPrinterColumns: [*age]}
  - {name: v1alpha1, served: false, storage: false, deprecated: true, additionalPrinterColumns: [*age]}
"#,
    );
}

#[test]
fn the_root_leaves_metadata_and_status_to_the_server() {
    let crd = Value::from(oven_crd());
    let root = &crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
    assert_yaml(&root["description"], "Bakes things.");
    assert_yaml(&root["required"], "[spec]");
    assert_yaml(&root["properties"]["metadata"], "{type: object}");
    assert_yaml(&root["properties"]["kind"]["type"], "string");
}

#[test]
fn the_status_subresource_and_conversion_can_be_declined() {
    let builder = CrdBuilder::new::<Oven>(&ovens()).version("v1", |version| version.status(false));
    let crd = Value::from(builder.without_conversion().build().unwrap());
    assert!(crd["spec"]["versions"][0]["subresources"].is_null() && crd["spec"]["conversion"].is_null());
}

#[test]
fn a_webhook_may_have_a_url_and_certificates() {
    let webhook = WebhookAddress::url("https://ovens.example.com/convert").ca_bundle("PEM");
    let crd = Value::from(CrdBuilder::new::<Oven>(&ovens()).conversion_webhook(webhook).build().unwrap());
    let client = &crd["spec"]["conversion"]["webhook"]["clientConfig"];
    assert_yaml(client, "{url: 'https://ovens.example.com/convert', caBundle: UEVN}");
}
