use apimachinery::{Metadata, ObjectKey};
use apimachinery_api::core::v1::{ConfigMap, Secret};
use apimachinery_runtime::cache::{Watch, filters};
use futures_util::stream;

use super::*;

#[tokio::test(start_paused = true)]
async fn an_object_is_reconciled_at_the_start_and_after_each_change() {
    let (server, widgets) = server_with(&["a", "b"]).await;
    let log = Log::default();
    let gone = log.clone();
    let controller = Controller::new(log.names()).on_gone(move |key, _| {
        gone.push(format!("{key} is gone"));
        async { Ok::<_, Error>(Action::done()) }
    });
    let _operator = Operator::of(&server, controller).await;
    assert_eq!(log.take().await, ["a", "b"]);

    widgets.edit("b", |widget| widget.spec.size = 2).await.unwrap();
    assert_eq!(log.take().await, ["b"]);
    widgets.delete("a").await.unwrap();
    assert_eq!(log.take().await, ["default/a is gone"]);
    pass(3600).await;
    assert_eq!(log.take().await, NOTHING);
}

#[tokio::test(start_paused = true)]
async fn a_filter_leaves_out_changes_and_a_resync_adds_calls() {
    let (server, widgets) = server_with(&["a"]).await;
    let filtered = Log::default();
    let resynced = Log::default();
    let manager = Manager::new("test")
        .controller(Controller::new_in(Watch::new().filter(filters::generation_changed), filtered.names()))
        .controller(Controller::new_in(Watch::new().resync(Duration::from_secs(100)), resynced.names()).name("other"));
    let _operator = Operator::start(&server, manager).await;
    assert_eq!(server.open_watches(), 1);

    widgets.edit("a", |widget| widget.set_label("only", "metadata")).await.unwrap();
    pass(120).await;
    assert_eq!(filtered.take().await, ["a"]);
    assert_eq!(resynced.take().await, ["a", "a", "a"]);
}

#[tokio::test(start_paused = true)]
async fn a_child_reconciles_its_old_and_its_new_controlling_owner() {
    let (server, widgets) = server_with(&["a", "b", "c"]).await;
    let log = Log::default();
    let _operator = Operator::of(&server, Controller::new(log.names()).owns::<ConfigMap>()).await;
    log.take().await;
    let config_maps = server.client().api::<ConfigMap>();

    let mut child = config_map("child");
    child.set_namespace("default");
    child.set_controller(&widgets.get("a").await.unwrap()).unwrap();
    child.set_owner(&widgets.get("c").await.unwrap()).unwrap();
    config_maps.create(&child).await.unwrap();
    assert_eq!(log.take().await, ["a"]);

    config_maps.edit("child", |child| child.metadata.owner_references[0].name = "b".into()).await.unwrap();
    assert_eq!(log.take().await, ["a", "b"]);
    config_maps
        .edit("child", |child| child.metadata.owner_references[0].api_version = "other.io/v1".into())
        .await
        .unwrap();
    assert_eq!(log.take().await, ["b"]);
    config_maps.delete("child").await.unwrap();
    assert_eq!(log.take().await, NOTHING);
}

#[tokio::test(start_paused = true)]
async fn a_change_reconciles_the_objects_that_refer_to_it_now() {
    let (server, widgets) = server_with(&["a", "b"]).await;
    let log = Log::default();
    let by_color = |widget: &Widget| vec![ObjectKey::new("", widget.spec.color.clone())];
    let _operator = Operator::of(&server, Controller::new(log.names()).references::<ConfigMap>(by_color)).await;
    let config_maps = server.client().api::<ConfigMap>();

    widgets.edit("a", |widget| widget.spec.color = "red".into()).await.unwrap();
    log.take().await;
    config_maps.create(&config_map("red")).await.unwrap();
    assert_eq!(log.take().await, ["a"]);
    config_maps.namespace("elsewhere").create(&config_map("red")).await.unwrap();
    assert_eq!(log.take().await, NOTHING);

    widgets.edit("a", |widget| widget.spec.color = "blue".into()).await.unwrap();
    log.take().await;
    config_maps.delete("red").await.unwrap();
    assert_eq!(log.take().await, NOTHING);
}

#[tokio::test(start_paused = true)]
async fn mapped_keys_settings_and_outside_events_reconcile() {
    let (server, _) = server_with(&["a", "b"]).await;
    let log = Log::default();
    let later = stream::once(async {
        pass(100).await;
        ObjectKey::new("default", "b")
    });
    let controller = Controller::new(log.names())
        .watches::<Secret>(|secret| vec![secret.metadata.name.parse().unwrap(), ObjectKey::new("default", "a")])
        .depends_on(Watch::<ConfigMap>::new())
        .triggered_by(later);
    let _operator = Operator::start(&server, Manager::new("test").namespaces(["default"]).controller(controller)).await;
    log.take().await;

    // The first key has no namespace, so it is outside those that are watched.
    let mut secret = Secret::default();
    secret.set_name("b");
    server.client().api().create(&secret).await.unwrap();
    assert_eq!(log.take().await, ["a"]);

    server.client().api().create(&config_map("settings")).await.unwrap();
    let mut all = log.take().await;
    all.sort();
    assert_eq!(all, ["a", "b"]);

    pass(100).await;
    assert_eq!(log.take().await, ["b"]);
}

#[tokio::test(start_paused = true)]
async fn a_change_goes_ahead_of_the_first_list() {
    let (server, widgets) = server_with(&["a", "b", "c", "d"]).await;
    let log = Log::default();
    let controller = log.controller(|widget, _, log| async move {
        log.push(&widget.metadata.name);
        pass(10).await;
        Ok(Action::done())
    });
    let _operator = Operator::of(&server, controller.concurrency(1)).await;
    widgets.edit("d", |widget| widget.spec.size = 2).await.unwrap();
    pass(100).await;
    assert_eq!(log.take().await, ["a", "d", "b", "c"]);
}

#[tokio::test(start_paused = true)]
async fn a_read_of_an_undeclared_kind_fails_and_starts_no_watch() {
    let (server, _) = server_with(&["a"]).await;
    server.client().api().create(&config_map("here")).await.unwrap();
    let log = Log::default();
    let controller = log.controller(|_, context, log| async move {
        log.push(context.get::<ConfigMap>("here").await?.is_some());
        log.push(context.get::<Secret>("here").await.unwrap_err());
        Ok(Action::done())
    });
    let _operator = Operator::of(&server, controller.reads::<ConfigMap>().owns::<ConfigMap>()).await;
    let lines = log.take().await;
    assert_eq!(lines[0], "true");
    assert!(lines[1].ends_with("Secret; add it with `Controller::reads`"), "{lines:?}");
    assert_eq!(server.open_watches(), 2);
}
