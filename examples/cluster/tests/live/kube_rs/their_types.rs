use apimachinery::rest::Mapping;
use apimachinery::{Foreign, GroupVersionResource};
use apimachinery_client::{Client, Result};
use k8s_openapi::api::core::v1::ConfigMap;
use kube::{CustomResource, Resource, ResourceExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, CustomResource)]
#[kube(group = "cellar.example.com", version = "v1", kind = "Fridge", namespaced)]
#[kube(derive = "Default", derive = "PartialEq")]
pub struct FridgeSpec {
    pub celsius: i32,
}

/// The resource of a namespaced type of kube-rs.
fn mapping<K: Resource<DynamicType = (), Scope = kube::core::NamespaceResourceScope>>() -> Mapping {
    let resource = GroupVersionResource::new(&K::group(&()), &K::version(&()), &K::plural(&()));
    Mapping::new(resource, &K::kind(&()), true)
}

pub async fn install_a_fridge(client: &Client) -> Result<()> {
    let fridges = client.api_for::<Foreign<Fridge>>(&mapping::<Fridge>());
    fridges.create(&Foreign(Fridge::new("dairy", FridgeSpec { celsius: 6 }))).await?;
    let fridge = fridges.edit("dairy", |fridge| fridge.spec.celsius -= 2).await?;

    let mut manual = ConfigMap::default();
    manual.metadata.name = Some(fridge.name_any());
    manual.owner_references_mut().extend(fridge.controller_owner_ref(&()));
    client.api_for(&mapping::<ConfigMap>()).apply(&Foreign(manual)).await?;
    Ok(())
}
