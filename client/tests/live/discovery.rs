//! Finding resources by their kinds and names.

use apimachinery::{Conditions, GroupVersionKind, Unstructured};
use apimachinery_api::apiextensions::v1::CustomResourceDefinition;
use apimachinery_client::ErrorKind;

use crate::support::{self, PATIENCE, parse, pizza};

#[tokio::test]
async fn names_resolve_as_in_kubectl() {
    let client = support::client().await;
    for name in ["deploy", "deployment", "Deployment", "deployments.apps", "deployments.v1.apps"] {
        assert_eq!(client.resolve(name).await.unwrap().gvk(), &GroupVersionKind::new("apps", "v1", "Deployment"));
    }
    assert!(client.discover().await.unwrap().category("all").iter().any(|it| it.gvr().resource() == "pods"));

    // As with `kubectl -n`, a resource without namespaces ignores one.
    let namespaces = client.api_for::<Unstructured>(&client.resolve("ns").await.unwrap());
    assert_eq!(namespaces.namespace("shop").get("default").await.unwrap().kind(), "Namespace");
}

#[tokio::test]
async fn a_crd_that_was_just_installed_resolves() {
    let client = support::in_new_namespace().await;
    let group = format!("{}.example.com", client.namespace());
    let gvk = GroupVersionKind::new(group.as_str(), "v1", "Pizza");
    let error = client.mapping(&gvk).await.unwrap_err();
    assert!(error.kind() == ErrorKind::NoMatch && error.is_not_served());
    assert!(error.to_string().contains("Pizza"), "{error}");

    let definitions = client.api::<CustomResourceDefinition>();
    let name = format!("pizzas.{group}");
    definitions.with_type().create(&pizza::crd(&group)).await.unwrap();
    // A busy server may take longer to accept the CRD than a lookup waits.
    definitions.wait_until(&name, PATIENCE, |crd| crd.is_condition_true("Established").unwrap()).await.unwrap();

    let pizzas = client.unstructured(&gvk).await.unwrap();
    assert_eq!(pizzas.create(&parse("metadata: {name: a}")).await.unwrap().kind(), "Pizza");
    assert_eq!(client.resolve(&name).await.unwrap().gvk(), &gvk);
    definitions.delete(&name).wait(PATIENCE).await.unwrap();
}
