//! By default, no write succeeds while the server drops a part of it.

use apimachinery::meta::ObjectMeta;
use apimachinery::patch::{Patch, PatchType};
use apimachinery::{Metadata, Object, Reflect, Unstructured, Value};
use apimachinery_api::core::v1::{ConfigMap, Service};
use apimachinery_client::{Error, FieldValidation};

use super::named;
use crate::support::pizza::{self, Pizza};
use crate::support::{self, parse};

#[track_caller]
fn assert_unknown(error: Error, field: &str) {
    let message = error.to_string();
    assert!(message.contains(&format!("unknown field {field:?}; check the spelling")), "{message}");
}

#[tokio::test]
async fn a_misspelled_field_is_refused_by_every_verb() {
    let client = pizza::client().await;
    let maps = client.api::<ConfigMap>().with_type::<Unstructured>();
    for api in [maps, client.api::<Pizza>().with_type()] {
        assert_unknown(api.create(&parse("{metadata: {name: a}, spek: 0}")).await.unwrap_err(), "spek");
        let created = api.create(&named("a")).await.unwrap();

        let mut misspelled = created.clone();
        misspelled.set(["spek"], 0).unwrap();
        assert_unknown(api.update(&misspelled).await.unwrap_err(), "spek");
        assert_unknown(api.edit("a", |object| object.set(["spek"], 0).unwrap()).await.unwrap_err(), "spek");
        for (patch_type, body) in
            [(PatchType::Merge, "spek: 0"), (PatchType::Json, "[{op: add, path: /spek, value: 0}]")]
        {
            assert_unknown(api.patch("a", &Patch::new(patch_type, parse(body))).await.unwrap_err(), "spek");
        }
        assert_eq!(api.get("a").await.unwrap(), created);
        api.field_validation(FieldValidation::Warn).update(&misspelled).await.unwrap();
    }

    let patch = Patch::new(PatchType::Merge, parse("spec: {slice: 0}"));
    assert_unknown(client.api::<Pizza>().patch("a", &patch).await.unwrap_err(), "spec.slice");
    let manifest: ConfigMap = parse("{metadata: {name: b}, immutible: false}");
    assert_unknown(client.api().create(&manifest).await.unwrap_err(), "immutible");
}

/// A pizza with fields that the CRD does not have yet.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "verbs.example.com", version = "v1", kind = "Pizza", plural = "pizzas", namespaced)]
struct NextPizza {
    metadata: ObjectMeta,
    spec: NextSpec,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct NextSpec {
    slices: i32,
    is_vegan: bool,
    tip: Option<i32>,
    steps: Vec<NextStep>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct NextStep {
    name: String,
    minutes: i32,
}

#[tokio::test]
async fn a_type_that_is_newer_than_its_crd_is_refused_only_if_a_value_would_be_lost() {
    let pizzas = pizza::client().await.api::<NextPizza>();
    let created = pizzas.create(&parse("{metadata: {name: a}, spec: {steps: [{name: knead}]}}")).await.unwrap();
    pizzas.update(&created).await.unwrap();
    let bake = NextStep { name: "bake".to_owned(), minutes: 0 };
    assert_eq!(pizzas.edit("a", |pizza| pizza.spec.steps.push(bake.clone())).await.unwrap().spec.steps.len(), 2);

    assert_unknown(pizzas.edit("a", |pizza| pizza.spec.is_vegan = true).await.unwrap_err(), "spec.isVegan");
    assert_unknown(pizzas.create(&parse("{metadata: {name: b}, spec: {tip: 0}}")).await.unwrap_err(), "spec.tip");
    let error = pizzas.edit("a", |pizza| pizza.spec.steps[1].minutes = 9).await.unwrap_err();
    assert_unknown(error, "spec.steps[1].minutes");
}

#[tokio::test]
async fn an_edit_through_the_wrong_endpoint_is_an_error() {
    let pizzas = pizza::client().await.api::<Pizza>();
    pizzas.create(&named("a")).await.unwrap();
    let error = pizzas.edit("a", |pizza| pizza.status.eaten = 1).await.unwrap_err();
    assert!(error.to_string().ends_with("write it through `status()`"), "{error}");
    pizzas.status().edit("a", |pizza| pizza.status.eaten = 1).await.unwrap();
    let error = pizzas.status().edit("a", |pizza| pizza.spec.slices = 4).await.unwrap_err();
    assert!(error.to_string().ends_with("write it without `status()`"), "{error}");

    // A desired object has no status, and asks for none.
    let desired: Pizza = parse("{metadata: {name: a}, spec: {slices: 6}}");
    let (stored, _) = pizzas.create_or_update(&desired, |pizza| *pizza = desired.clone()).await.unwrap();
    assert_eq!((stored.spec.slices, stored.status.eaten), (6, 1));

    let services = support::in_new_namespace().await.api::<Service>();
    services.create(&parse("{metadata: {name: a}, spec: {clusterIP: None}}")).await.unwrap();
    let both = |service: &mut Service| {
        service.set_label("seen", "yes");
        service.status = parse("loadBalancer: {ingress: [{hostname: shop.test}]}");
    };
    assert!(services.edit("a", both).await.unwrap_err().to_string().contains("ignored the change to the status"));
    assert_eq!(services.get("a").await.unwrap().label("seen"), Some("yes"));
}

#[tokio::test]
async fn an_apply_conflict_mentions_force() {
    let maps = support::in_new_namespace().await.api::<ConfigMap>().with_type::<Unstructured>();
    maps.apply(&parse("{metadata: {name: a}, data: {k: one}}")).await.unwrap();
    let other = parse("{metadata: {name: a}, data: {k: two}}");
    let error = maps.field_manager("other").apply(&other).await.unwrap_err();
    assert!(error.is_conflict() && error.to_string().ends_with("take them over with `force`"), "{error}");
    let forced = maps.field_manager("other").force().apply(&other).await.unwrap();
    assert_eq!(forced.content()["data"]["k"], Value::from("two"));
}
