use apimachinery::{Foreign, Metadata, Unstructured, Value};
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::Outcome;
use tokio::task::JoinSet;

use super::named;
use crate::support::pizza::{self, Pizza};
use crate::support::{self, parse};

#[tokio::test]
async fn edits_from_many_tasks_all_count() {
    let pizzas = pizza::client().await.api::<Pizza>();
    pizzas.create(&named("a")).await.unwrap();
    let mut tasks = JoinSet::new();
    for _ in 0..20 {
        let pizzas = pizzas.clone();
        tasks.spawn(async move {
            pizzas.edit("a", |pizza| pizza.spec.slices += 1).await.unwrap();
            pizzas.status().edit("a", |pizza| pizza.status.eaten += 1).await.unwrap();
        });
    }
    tasks.join_all().await;
    let pizza = pizzas.get("a").await.unwrap();
    assert_eq!((pizza.spec.slices, pizza.status.eaten), (20, 20));
}

#[tokio::test]
async fn of_many_tasks_that_create_or_update_one_creates() {
    let maps = support::in_new_namespace().await.api::<ConfigMap>();
    let mut tasks = JoinSet::new();
    for number in 0..10 {
        let maps = maps.clone();
        tasks.spawn(async move {
            let add = |map: &mut ConfigMap| map.set_label(&format!("task-{number}"), "");
            maps.create_or_update(&named("a"), add).await.unwrap().1
        });
    }
    let outcomes = tasks.join_all().await;
    assert_eq!(outcomes.iter().filter(|outcome| **outcome == Outcome::Created).count(), 1);
    assert_eq!(maps.get("a").await.unwrap().metadata.labels.len(), 10);
}

#[tokio::test]
async fn an_edit_that_fails_or_changes_nothing_writes_nothing() {
    let maps = support::in_new_namespace().await.api::<ConfigMap>();
    let created = maps.create(&parse("{metadata: {name: a}, data: {k: v}}")).await.unwrap();
    assert_eq!(maps.edit("a", |_| {}).await.unwrap(), created);
    let error = maps.try_edit("a", |map| {
        map.data.clear();
        Err("out of cheese".into())
    });
    assert!(error.await.unwrap_err().to_string().ends_with("the edit failed: out of cheese"));
    assert!(maps.edit("a", |map| map.set_resource_version("1")).await.unwrap_err().is_conflict());
    assert_eq!(maps.get("a").await.unwrap(), created);
    assert!(maps.edit("a", |map| map.data.clear()).await.unwrap().data.is_empty());
}

#[tokio::test]
async fn an_edit_can_set_null() {
    let pizzas = pizza::client().await.api::<Pizza>().with_type::<Unstructured>();
    pizzas.create(&named("a")).await.unwrap();
    let status = "{baked: true, eaten: 1, conditions: [{note: null}], newer: null}";
    let set = |pizza: &mut Unstructured| pizza.set(["status"], parse::<Value>(status)).unwrap();
    let stored = pizzas.status().edit("a", set).await.unwrap();
    assert_eq!(stored.content()["status"]["conditions"], parse::<Value>("[{note: null}]"));
}

#[tokio::test]
async fn an_apply_keeps_a_null_that_is_a_foreign_value() {
    let pizzas = pizza::client().await.api::<Pizza>();
    pizzas.create(&named("a")).await.unwrap();
    let status = serde_json::json!({"baked": true, "eaten": 1, "conditions": [{"note": null}]});
    let pizza = Foreign(serde_json::json!({"metadata": {"name": "a"}, "status": status}));
    assert_eq!(pizzas.with_type().status().apply(&pizza).await.unwrap()["status"], status);
}
