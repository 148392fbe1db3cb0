//! A custom kind whose CRD is newer than its Rust types: they lack every field that is called `newer`.

use apimachinery::meta::{Condition, ObjectMeta};
use apimachinery::{Conditions, Object, Reflect, Str, Unstructured};
use apimachinery_api::apiextensions::v1::CustomResourceDefinition;
use apimachinery_client::Client;
use serde::{Deserialize, Serialize};

use super::{PATIENCE, parse};

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "verbs.example.com", version = "v1", plural = "pizzas", namespaced)]
pub struct Pizza {
    pub metadata: ObjectMeta,
    pub spec: Spec,
    pub status: Status,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct Spec {
    pub slices: i32,
    #[api(omit_empty, list_keys = ["name"])]
    pub toppings: Vec<Item>,
    #[api(omit_empty)]
    pub steps: Vec<Item>,
    pub oven: Option<Item>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct Item {
    pub name: Str,
    pub amount: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct Status {
    pub baked: bool,
    pub eaten: i32,
    #[api(omit_empty, list_keys = ["type"])]
    pub conditions: Vec<Condition>,
}

/// The same kind as another crate would declare it, with serde alone and without `apiVersion` and `kind`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SerdePizza {
    pub metadata: ObjectMeta,
    pub spec: SerdeSpec,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<SerdeStatus>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SerdeSpec {
    pub slices: i32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub toppings: Vec<SerdeItem>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<SerdeItem>,
    pub oven: Option<SerdeItem>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SerdeItem {
    pub name: String,
    pub amount: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SerdeStatus {
    pub baked: bool,
    pub eaten: i32,
}

const CRD: &str = "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pizzas.GROUP}
spec:
  group: GROUP
  scope: Namespaced
  names: {kind: Pizza, plural: pizzas}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.slices, statusReplicasPath: .status.eaten}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          newer: {type: string}
          spec:
            type: object
            properties:
              newer: {type: string}
              slices: {type: integer, maximum: 100}
              toppings: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], items: {ITEM}}
              steps: {type: array, items: {ITEM}}
              oven: {x-kubernetes-map-type: atomic, ITEM}
          status:
            type: object
            required: [baked, eaten]
            properties:
              newer: {type: string}
              baked: {type: boolean}
              eaten: {type: integer}
              conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
";

const ITEM: &str = "type: object, required: [name], properties: {name: {type: string}, amount: {type: integer}, newer: {type: string}}";

/// The CRD of pizzas in `group`.
pub fn crd(group: &str) -> Unstructured {
    parse(&CRD.replace("GROUP", group).replace("ITEM", ITEM))
}

/// A client in a new namespace, on a server that has [`Pizza`].
pub async fn client() -> Client {
    let client = super::in_new_namespace().await;
    let definitions = client.api::<CustomResourceDefinition>();
    match definitions.with_type::<Unstructured>().create(&crd("verbs.example.com")).await {
        Err(error) if !error.is_already_exists() => panic!("{error}"),
        _ => {}
    }
    let is_served = |crd: &CustomResourceDefinition| crd.is_condition_true("Established").unwrap();
    definitions.wait_until("pizzas.verbs.example.com", PATIENCE, is_served).await.unwrap();
    client
}
