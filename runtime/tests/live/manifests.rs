//! Applying manifests. The tests of the webhooks apply every kind of object.

use apimachinery::meta::ObjectMeta;
use apimachinery::scheme::Scheme;
use apimachinery::{Object, Reflect, Resource};
use apimachinery_client::Client;
use apimachinery_runtime::Error;
use apimachinery_runtime::manifests::Manifests;

use crate::support::in_new_namespace;

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "names.example.com", version = "v1", plural = "ovens", namespaced, short_names = ["hot"])]
struct Oven {
    metadata: ObjectMeta,
}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "names.example.com", version = "v1", kind = "Grill", plural = "grills", cluster, short_names = ["hot"])]
struct ClashingGrill {
    metadata: ObjectMeta,
}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "names.example.com", version = "v1", plural = "grills", cluster, short_names = ["bbq"])]
struct Grill {
    metadata: ObjectMeta,
}

async fn install<T: Resource>(client: &Client) -> Result<(), Error> {
    let crds = Scheme::builder().resource::<T>().build()?.into();
    Manifests::build("kitchen", client.namespace(), None, &[], Some(&crds), None)?.apply(client).await
}

#[tokio::test]
async fn an_apply_returns_when_the_crd_is_served_or_says_why_it_is_not() {
    let client = in_new_namespace().await;
    install::<Oven>(&client).await.unwrap();
    client.api::<Oven>().list().await.unwrap();

    let error = install::<ClashingGrill>(&client).await.unwrap_err();
    assert_eq!(
        error.to_string(),
        "the server does not accept the names of the CRD grills.names.example.com: \"hot\" is already in use"
    );
    install::<Grill>(&client).await.unwrap();
    client.api::<Grill>().list().await.unwrap();
}
