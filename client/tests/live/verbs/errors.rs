use std::error::Error as _;
use std::time::Duration;

use apimachinery::meta::ObjectMeta;
use apimachinery::{Object, Reflect};
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::ErrorKind;

use super::named;
use crate::support::pizza::{self, Pizza};
use crate::support::{self, parse};

#[tokio::test]
async fn an_error_says_what_was_asked_and_keeps_the_status() {
    let client = pizza::client().await;
    let pizzas = client.api::<Pizza>();
    let too_large = parse("{metadata: {name: a}, spec: {slices: 101}}");
    let errors = [
        (pizzas.get("a").await.unwrap_err(), r#"get RESOURCE "a""#, 404),
        (pizzas.get_table("a").await.unwrap_err(), r#"get RESOURCE "a""#, 404),
        (pizzas.create(&too_large).await.unwrap_err(), r#"create RESOURCE "a""#, 422),
        (pizzas.apply(&too_large).await.unwrap_err(), r#"apply RESOURCE "a""#, 422),
        (pizzas.update(&too_large).await.unwrap_err(), r#"update RESOURCE "a""#, 404),
        (pizzas.edit("a", |_| {}).await.unwrap_err(), r#"edit RESOURCE "a""#, 404),
        (pizzas.status().edit("a", |_| {}).await.unwrap_err(), r#"edit RESOURCE/status "a""#, 404),
        (pizzas.scale("a", 1).await.unwrap_err(), r#"patch RESOURCE/scale "a""#, 404),
        (pizzas.delete("a").await.unwrap_err(), r#"delete RESOURCE "a""#, 404),
        (pizzas.list().labels("a b").await.unwrap_err(), "list RESOURCE", 400),
        (pizzas.delete_collection().fields("a=b").await.unwrap_err(), "delete RESOURCE", 400),
    ];
    for (error, action, code) in errors {
        let action = action.replace("RESOURCE", "pizzas.verbs.example.com");
        let status = error.status().unwrap();
        let start = format!("cannot {action} in {:?}: {}", client.namespace(), status.message);
        assert!(error.to_string().starts_with(&start), "{error}");
        assert_eq!(status.code, code, "{error}");
        assert!(error.source().is_none(), "a reporter would print the reason twice");
    }
}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "absent.example.com", version = "v1", plural = "ghosts", namespaced)]
struct Ghost {
    metadata: ObjectMeta,
    data: i32,
}

#[tokio::test]
async fn a_missing_resource_is_not_a_missing_object() {
    let client = support::in_new_namespace().await;
    let error = client.api::<Ghost>().get_optional("a").await.unwrap_err();
    assert!(error.is_not_served() && !error.is_not_found(), "{error}");

    client.api::<ConfigMap>().create(&named("a")).await.unwrap();
    let error = client.api::<ConfigMap>().status().get("a").await.unwrap_err();
    assert!(error.is_not_served() && !error.is_not_found(), "{error}");
}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", kind = "ConfigMap", plural = "configmaps", namespaced)]
struct Mistyped {
    metadata: ObjectMeta,
    data: i32,
}

#[tokio::test]
async fn an_object_that_does_not_fit_is_named_with_its_field() {
    let client = support::in_new_namespace().await;
    client.api::<ConfigMap>().create(&parse("{metadata: {name: a}, data: {k: v}}")).await.unwrap();
    let api = client.api::<Mistyped>();
    for error in [api.get("a").await.unwrap_err(), api.list().await.unwrap_err()] {
        assert_eq!((error.kind(), error.object().unwrap().name()), (ErrorKind::Decode, "a"));
        assert!(error.to_string().contains("data"), "{error}");
    }
}

#[tokio::test]
async fn a_wait_that_runs_out_says_so() {
    let client = support::in_new_namespace().await;
    let error = client.api::<ConfigMap>().wait_until("a", Duration::from_millis(200), |_| true).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Timeout);
    let start = format!(r#"cannot wait for configmaps "a" in {:?}: after 200ms, "#, client.namespace());
    assert!(error.to_string().starts_with(&start), "{error}");
}
