//! An object that does not decode is set aside, and never looks deleted.

use apimachinery::rest::{Mapping, Verb};
use apimachinery::{Unstructured, json};
use apimachinery_client::Client;
use apimachinery_runtime::ErrorKind;
use apimachinery_runtime::cache::{Index, Watch};
use serde_json::json;

use super::{Log, delete, key, names, pass, resize, start};
use crate::fake::{Widget, widget};

/// Applies a widget whose controller has the UID `owner`. It decodes only if `size` is a number.
async fn apply(client: &Client, name: &str, owner: &str, size: serde_json::Value) {
    let owner = json!({"apiVersion": "v1", "kind": "Owner", "name": owner, "uid": owner, "controller": true});
    let object = json!({
        "apiVersion": "example.com/v1",
        "kind": "Widget",
        "metadata": {"name": name, "ownerReferences": [owner]},
        "spec": {"size": size},
    });
    let object: Unstructured = json::from_str(&object.to_string()).unwrap();
    client.api_for(&Mapping::of::<Widget>()).apply(&object).await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn the_others_carry_on() {
    let (server, informers, cache) = start(&["bad", "good"], Watch::new()).await;
    let log = Log::of(&cache);
    log.take().await;
    apply(&server.client(), "bad", "ann", json!("large")).await;
    resize(&server, "good", 2).await;
    assert_eq!(log.take().await, ["modified good 1 2"]);

    let error = cache.get(&key("bad")).await.unwrap_err();
    assert_eq!((error.kind(), error.object()), (ErrorKind::Decode, Some(&key("bad"))));
    assert_eq!(cache.undecodable().into_iter().map(|(key, _)| key).collect::<Vec<_>>(), [key("bad")]);
    assert_eq!(cache.keys(), [key("bad"), key("good")]);
    assert_eq!(cache.peek(&key("bad")).unwrap().spec.size, 1);
    assert!(cache.get(&key("good")).await.unwrap().is_some());
    informers.health().unwrap();

    informers.refresh();
    cache.list().await.unwrap_err();
    cache.list_in("default").await.unwrap_err();
    cache.list_in("other").await.unwrap();
    assert_eq!(names(&cache.skip_undecodable().list().await.unwrap()), ["good"]);
    assert_eq!(log.take().await, [""; 0]);

    informers.client().api().apply(&widget("bad", 3)).await.unwrap();
    assert_eq!(names(&cache.list().await.unwrap()), ["bad", "good"]);
    assert_eq!(log.take().await, ["modified bad 1 3"]);
}

#[tokio::test(start_paused = true)]
async fn only_its_owner_cannot_list_its_children() {
    let (server, informers, cache) = start(&[], Watch::new()).await;
    let log = Log::of(&cache);
    apply(informers.client(), "good", "bob", json!(1)).await;
    apply(informers.client(), "bad", "ann", json!("large")).await;
    assert_eq!(names(&cache.owned_by("bob").await.unwrap()), ["good"]);
    assert_eq!(cache.owned_by("ann").await.unwrap_err().object(), Some(&key("bad")));

    apply(&server.client(), "bad", "cid", json!("large")).await;
    pass(2).await;
    assert!(cache.owned_by("ann").await.unwrap().is_empty());
    cache.owned_by("cid").await.unwrap_err();

    informers.client().api_for::<Unstructured>(&Mapping::of::<Widget>()).delete("bad").await.unwrap();
    assert!(cache.owned_by("cid").await.unwrap().is_empty());
    assert!(cache.undecodable().is_empty());
    assert_eq!(log.take().await, ["added good 1"]);
}

#[tokio::test(start_paused = true)]
async fn while_its_owner_is_unknown_it_may_be_anyones() {
    let (server, _informers, cache) = start(&[], Watch::new()).await;
    server.hold_events();
    apply(&server.client(), "bad", "ann", json!("large")).await;
    server.forbid::<Widget>();
    server.release_events();
    pass(1).await;
    assert_eq!(cache.owned_by("bob").await.unwrap_err().kind(), ErrorKind::Decode);

    server.allow::<Widget>();
    pass(20).await;
    cache.owned_by("bob").await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn many_of_them_cost_few_requests() {
    let (server, informers, _) = start(&[], Watch::new().labels("unused")).await;
    for number in 0..300 {
        apply(&server.client(), &format!("bad-{number}"), "ann", json!("large")).await;
    }
    let cache = informers.cache(Watch::<Widget>::new());
    cache.owned_by("bob").await.unwrap();
    pass(60).await;
    assert_eq!(cache.undecodable().len(), 300);
    assert!(server.count::<Widget>(Verb::List) < 40);
}

#[tokio::test(start_paused = true)]
async fn its_deletion_is_reported_with_the_last_state_that_decoded() {
    let (server, _informers, cache) = start(&["a"], Watch::new()).await;
    let log = Log::of(&cache);
    apply(&server.client(), "a", "ann", json!("large")).await;
    delete(&server, "a").await;
    assert_eq!(log.take().await, ["initial a 1", "deleted a 1"]);
}

#[tokio::test(start_paused = true)]
async fn a_panic_in_a_transform_sets_only_that_object_aside() {
    let watch = Watch::new().transform(|widget: &mut Widget| assert_ne!(widget.spec.size, 13));
    let (_server, informers, cache) = start(&["a", "b"], watch).await;
    informers.client().api().apply(&widget("a", 13)).await.unwrap();
    informers.client().api().apply(&widget("b", 2)).await.unwrap();
    assert_eq!(
        cache.get(&key("a")).await.unwrap_err().to_string(),
        "a transform of widgets.example.com has panicked on default/a"
    );
    assert_eq!(cache.get(&key("b")).await.unwrap().unwrap().spec.size, 2);
}

#[tokio::test(start_paused = true)]
async fn a_panic_in_an_index_fails_only_that_index() {
    static BY_SHARE: Index<Widget, i32> = Index::new(|widget| vec![12 / widget.spec.size]);
    let (_server, informers, cache) = start(&["a", "b"], Watch::new()).await;
    assert_eq!(cache.by_index(&BY_SHARE, &12).await.unwrap().len(), 2);
    let widgets = informers.client().api::<Widget>();
    widgets.patch("a", &super::merge(r#"{"spec":{"size":0}}"#)).await.unwrap();
    let error = cache.by_index(&BY_SHARE, &12).await.unwrap_err();
    assert_eq!(error.to_string(), "the function of an index has panicked on default/a");
    assert_eq!(cache.list().await.unwrap().len(), 2);

    widgets.apply(&widget("a", 1)).await.unwrap();
    assert_eq!(cache.by_index(&BY_SHARE, &12).await.unwrap().len(), 2);
}
