//! Types that have no place for the fields that their CRD adds.

use apimachinery::meta::{ObjectMeta, PartialObjectMetadata};
use apimachinery::patch::{Patch, PatchType};
use apimachinery::{Foreign, Metadata, Object, Reflect, Unstructured};
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::Api;

use crate::support::pizza::{self, Item, Pizza, SerdeItem, SerdePizza};
use crate::support::{self, parse};

const BEFORE: &str = "
metadata: {name: a}
newer: top
spec:
  newer: spec
  slices: 1
  toppings: [{name: basil, amount: 1, newer: basil}, {name: ham, amount: 2, newer: ham}]
  steps: [{name: knead, amount: 1, newer: knead}, {name: bake, amount: 2, newer: bake}]
  oven: {name: left, amount: 1, newer: oven}
status: {newer: status, baked: false, eaten: 0}
";

const AFTER: &str = "
newer: top
spec:
  newer: spec
  slices: 8
  toppings: [{name: basil, amount: 1, newer: basil}, {name: ham, amount: 9, newer: ham}]
  steps: [{name: wash, amount: 0}, {name: knead, amount: 1, newer: knead}, {name: bake, amount: 9, newer: bake}]
  oven: {name: left, amount: 9, newer: oven}
status: {newer: status, baked: true, eaten: 0}
";

#[derive(Clone, Copy, Debug)]
enum Write {
    Update,
    Edit,
    Patch(PatchType),
    Apply(&'static str),
}

const WRITES: [Write; 6] = [
    Write::Update,
    Write::Edit,
    Write::Patch(PatchType::Merge),
    Write::Patch(PatchType::Json),
    // The first manager owns the newer fields, and the second takes the lists from it.
    Write::Apply("tests"),
    Write::Apply("other"),
];

async fn untyped_with_pizza() -> Api<Unstructured> {
    let untyped = pizza::client().await.api::<Pizza>().with_type::<Unstructured>();
    untyped.apply(&parse(BEFORE)).await.unwrap();
    untyped.status().apply(&parse(BEFORE)).await.unwrap();
    untyped
}

async fn assert_stored(untyped: &Api<Unstructured>, expected: &str, write: Write) {
    let stored = untyped.get("a").await.unwrap();
    let expected: Unstructured = parse(expected);
    for member in ["newer", "spec", "status"] {
        assert_eq!(stored.content().get(member), expected.content().get(member), "{write:?}");
    }
}

async fn write_object<T: Object + Reflect + Clone>(api: &Api<T>, write: Write, change: fn(&mut T)) {
    let before = api.get("a").await.unwrap();
    let mut after = before.clone();
    change(&mut after);
    let outcome = match write {
        Write::Update => api.update(&after).await,
        Write::Edit => api.edit("a", change).await,
        Write::Patch(patch_type) => api.patch("a", &Patch::between(patch_type, &before, &after).unwrap()).await,
        Write::Apply(manager) => api.field_manager(manager).force().apply(&after).await,
    };
    outcome.unwrap();
}

async fn write_status<T: Object + Reflect + Clone>(api: &Api<T>, write: Write, change: fn(&mut T)) {
    let before = api.get("a").await.unwrap();
    let mut after = before.clone();
    change(&mut after);
    let outcome = match write {
        Write::Update => api.status().update(&after).await,
        Write::Edit => api.status().edit("a", change).await,
        Write::Patch(patch_type) => {
            api.status().patch("a", &Patch::between(patch_type, &before, &after).unwrap()).await
        }
        Write::Apply(manager) => api.field_manager(manager).force().status().apply(&after).await,
    };
    outcome.unwrap();
}

async fn check_every_write<T: Object + Reflect + Clone>(change_spec: fn(&mut T), change_status: fn(&mut T)) {
    for write in WRITES {
        let untyped = untyped_with_pizza().await;
        write_object(&untyped.with_type(), write, change_spec).await;
        write_status(&untyped.with_type(), write, change_status).await;
        assert_stored(&untyped, AFTER, write).await;
    }
}

#[tokio::test]
async fn a_partial_type_drops_nothing() {
    let change_spec = |pizza: &mut Pizza| {
        let spec = &mut pizza.spec;
        spec.slices = 8;
        spec.toppings[1].amount = 9;
        spec.steps[1].amount = 9;
        spec.steps.insert(0, Item { name: "wash".into(), amount: 0 });
        spec.oven.as_mut().unwrap().amount = 9;
    };
    check_every_write(change_spec, |pizza| pizza.status.baked = true).await;
}

#[tokio::test]
async fn a_foreign_type_drops_nothing() {
    let change_spec = |pizza: &mut Foreign<SerdePizza>| {
        let spec = &mut pizza.spec;
        spec.slices = 8;
        spec.toppings[1].amount = 9;
        spec.steps[1].amount = 9;
        spec.steps.insert(0, SerdeItem { name: "wash".into(), amount: 0 });
        spec.oven.as_mut().unwrap().amount = 9;
    };
    check_every_write(change_spec, |pizza| pizza.status.as_mut().unwrap().baked = true).await;
}

#[tokio::test]
async fn metadata_alone_drops_nothing() {
    for write in WRITES {
        let untyped = untyped_with_pizza().await;
        write_object(&untyped.metadata(), write, |it: &mut PartialObjectMetadata| it.set_label("seen", "yes")).await;
        assert_stored(&untyped, BEFORE, write).await;
        assert_eq!(untyped.get("a").await.unwrap().label("seen"), Some("yes"));
    }
}

#[tokio::test]
async fn an_update_without_a_version_drops_nothing() {
    #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Partial {
        metadata: ObjectMeta,
    }
    let maps = support::in_new_namespace().await.api::<ConfigMap>();
    maps.create(&parse("{metadata: {name: a}, data: {k: v}}")).await.unwrap();
    let partial = maps.with_type::<Foreign<Partial>>();
    let mut map = partial.get("a").await.unwrap();
    map.metadata.set_resource_version("");
    map.metadata.set_label("seen", "yes");
    partial.update(&map).await.unwrap();
    let stored = maps.get("a").await.unwrap();
    assert_eq!((stored.label("seen"), stored.data.len()), (Some("yes"), 1));
}

#[tokio::test]
async fn an_apply_claims_no_field_that_it_need_not() {
    let untyped = untyped_with_pizza().await;
    write_object(&untyped.with_type(), Write::Apply("other"), |pizza: &mut Pizza| pizza.set_label("a", "b")).await;
    let changed = BEFORE.replace("newer: spec", "newer: changed");
    untyped.apply(&parse(&changed)).await.unwrap();
    assert_stored(&untyped, &changed, Write::Apply("other")).await;
}
