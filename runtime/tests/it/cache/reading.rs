//! What a cache holds, which watches it shares, and how it fails.

use std::time::Duration;

use apimachinery::rest::{Mapping, Verb};
use apimachinery::{Foreign, Metadata, ObjectKey, Str, Unstructured};
use apimachinery_runtime::ErrorKind;
use apimachinery_runtime::cache::{Index, Informers, Watch};
use tokio::time::Instant;

use super::{Log, delete, key, merge, names, pass, resize, start};
use crate::fake::{FakeServer, Faults, Widget, widget};

static BY_SIZE: Index<Widget, i32> = Index::new(|widget| vec![widget.spec.size]);
static BY_LABEL: Index<Widget, Str> = Index::new(|widget| widget.metadata.labels.keys().cloned().collect());

#[tokio::test(start_paused = true)]
async fn any_type_of_object_can_be_cached() {
    let (_server, informers, _) = start(&["b", "a"], Watch::new()).await;
    let mapping = Mapping::of::<Widget>();
    let untyped = informers.cache(Watch::<Unstructured>::of(&mapping));
    let foreign = informers.cache(Watch::<Foreign<serde_json::Value>>::of(&mapping));
    let metadata = informers.cache(Watch::<Widget>::new().metadata());
    assert_eq!(names(&untyped.list().await.unwrap()), ["a", "b"]);
    assert_eq!(foreign.get(&key("a")).await.unwrap().unwrap()["spec"]["size"], 1);
    assert_eq!(names(&metadata.list_in("default").await.unwrap()), ["a", "b"]);
}

#[tokio::test(start_paused = true)]
async fn equal_watches_share_one_request_which_ends_with_its_last_handle() {
    fn drop_status(widget: &mut Widget) {
        widget.status = Default::default();
    }
    let server = FakeServer::new();
    let informers = Informers::new(server.client());
    let open_watches = async || {
        pass(1).await;
        server.open_watches()
    };

    let first = informers.cache(Watch::<Widget>::new().namespaces(["a", "b"]).labels("x=1").labels("y=2"));
    let again = Watch::<Widget>::new().labels("y=2, x=1").filter(|_| false).resync(Duration::from_secs(9)).packed();
    let second = informers.clone().with_namespaces(["b", "c"]).cache(again);
    assert_eq!(open_watches().await, 3);

    let transformed = Watch::<Widget>::new().namespaces(["b"]).labels("x=1,y=2").transform(drop_status);
    let others = [informers.cache(transformed.clone()), informers.cache(transformed)];
    assert_eq!(open_watches().await, 4);

    let subscription = first.on_event(|_| {});
    drop((first, second, others));
    assert_eq!(open_watches().await, 2);
    drop(subscription);
    assert_eq!(open_watches().await, 0);
    assert_eq!(server.count::<Widget>(Verb::Watch), 4);
}

#[tokio::test(start_paused = true)]
async fn a_namespace_that_is_not_watched_is_an_error() {
    let server = FakeServer::new();
    for namespace in ["a", "b", "c"] {
        server.client().api::<Widget>().namespace(namespace).create(&widget(namespace, 1)).await.unwrap();
    }
    let informers = Informers::new(server.client()).with_namespaces(["c", "a"]);
    let cache = informers.cache(Watch::<Widget>::new());
    assert_eq!(names(&cache.list().await.unwrap()), ["a", "c"]);
    assert_eq!(names(&cache.list_in("c").await.unwrap()), ["c"]);
    assert_eq!(cache.get(&ObjectKey::new("a", "c")).await.unwrap(), None);
    assert_eq!(
        cache.get(&ObjectKey::new("b", "b")).await.unwrap_err().to_string(),
        r#"cannot read widgets.example.com from the cache: the namespace "b" is not watched"#
    );
    cache.list_in("b").await.unwrap_err();
    assert!(cache.covers("a") && !cache.covers("b"));

    let everywhere = informers.cache(Watch::<Widget>::new().all_namespaces());
    assert_eq!(names(&everywhere.list().await.unwrap()), ["a", "b", "c"]);
    assert_eq!(names(&everywhere.list_in("b").await.unwrap()), ["b"]);
    everywhere.get(&ObjectKey::new("", "a")).await.unwrap_err();
}

#[tokio::test(start_paused = true)]
async fn a_mistake_in_a_watch_shows_in_reads_and_health() {
    let server = FakeServer::new();
    let informers = Informers::new(server.client());
    let metadata = || Watch::<Widget>::new().metadata();
    for (watch, why) in [
        (metadata().namespaces(Vec::<Str>::new()), "the list of namespaces is empty"),
        (metadata().namespaces(["a", ""]), "the name of a namespace is empty"),
        (metadata().labels("a in ("), "the label selector is malformed"),
        (metadata().fields("a"), "the field selector is malformed"),
        (Watch::<Widget>::new().filter(|_| false).metadata(), "call `metadata` before `transform` and `filter`"),
    ] {
        let cache = informers.cache(watch);
        for error in
            [cache.list().await.unwrap_err(), cache.synced().await.unwrap_err(), informers.health().unwrap_err()]
        {
            assert_eq!(error.kind(), ErrorKind::Config);
            assert!(error.to_string().contains(why), "{error}");
        }
    }
    informers.health().unwrap();
    pass(1).await;
    assert!(server.requests().is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_403_shows_at_once_and_passes_with_the_permission() {
    let server = FakeServer::new();
    server.forbid::<Widget>();
    let informers = Informers::new(server.client());
    let cache = informers.cache(Watch::<Widget>::new());
    assert!(informers.health().unwrap_err().to_string().contains("has not synced yet"));

    let before = Instant::now();
    assert!(cache.get(&key("a")).await.unwrap_err().is_forbidden());
    assert!(cache.synced().await.unwrap_err().is_forbidden());
    assert!(informers.health().unwrap_err().is_forbidden());
    assert_eq!(before.elapsed(), Duration::ZERO);

    pass(600).await;
    server.allow::<Widget>();
    let before = Instant::now();
    cache.wait_until_healthy().await;
    assert!(before.elapsed() <= Duration::from_secs(16));
    assert_eq!(cache.get(&key("a")).await.unwrap(), None);
    informers.health().unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_kind_may_be_installed_later() {
    let server = FakeServer::new();
    server.uninstall::<Widget>();
    let informers = Informers::new(server.client());
    let cache = informers.cache(Watch::<Widget>::new());
    let log = Log::of(&cache);
    assert!(cache.list().await.unwrap_err().is_not_served());
    pass(600).await;
    assert!(informers.health().unwrap_err().is_not_served());

    server.install::<Widget>();
    informers.client().api().create(&widget("a", 1)).await.unwrap();
    let before = Instant::now();
    assert_eq!(names(&cache.list().await.unwrap()), ["a"]);
    assert_eq!(before.elapsed(), Duration::ZERO);
    assert_eq!(log.take().await, ["initial a 1"]);
}

#[tokio::test(start_paused = true)]
async fn only_a_long_outage_is_an_error() {
    let (server, informers, cache) = start(&["a"], Watch::new()).await;
    server.stop();
    pass(10).await;
    informers.health().unwrap();
    assert_eq!(names(&cache.list().await.unwrap()), ["a"]);

    pass(40).await;
    assert_eq!(informers.health().unwrap_err().kind(), ErrorKind::Connect);
    cache.list().await.unwrap_err();
    assert!(cache.peek(&key("a")).is_some());

    server.start();
    cache.wait_until_healthy().await;
    assert_eq!(names(&cache.list().await.unwrap()), ["a"]);
}

#[tokio::test(start_paused = true)]
async fn a_first_list_is_waited_for_only_while_it_brings_objects() {
    let server = FakeServer::new();
    for number in 0..100 {
        resize(&server, &format!("w{number}"), 1).await;
    }
    let informers = Informers::new(server.client());
    server.set_faults(Faults { max_event_delay: Duration::from_secs(2), ..Faults::default() });
    let before = Instant::now();
    assert_eq!(informers.cache(Watch::<Widget>::new()).list().await.unwrap().len(), 100);
    assert!(before.elapsed() > Duration::from_secs(60));

    server.set_faults(Faults { max_request_delay: Duration::from_secs(100_000), seed: 1, ..Faults::default() });
    let error = informers.cache(Watch::<Widget>::new()).list().await.unwrap_err();
    assert_eq!(error.to_string(), "the cache of widgets.example.com has not synced within 30s");
}

#[tokio::test(start_paused = true)]
async fn indexes_follow_the_objects() {
    for watch in [Watch::new(), Watch::new().packed()] {
        let (server, informers, cache) = start(&["a", "b", "c"], watch).await;
        assert_eq!(names(&cache.by_index(&BY_SIZE, &1).await.unwrap()), ["a", "b", "c"]);
        assert!(cache.by_index(&BY_LABEL, "x").await.unwrap().is_empty());

        let widgets = informers.client().api::<Widget>();
        widgets.patch("a", &merge(r#"{"metadata":{"labels":{"x":"","y":""}},"spec":{"size":2}}"#)).await.unwrap();
        assert_eq!(names(&cache.by_index(&BY_SIZE, &2).await.unwrap()), ["a"]);
        assert_eq!(names(&cache.by_index(&BY_LABEL, "y").await.unwrap()), ["a"]);

        delete(&server, "b").await;
        pass(1).await;
        assert_eq!(names(&cache.peek_by_index(&BY_SIZE, &1)), ["c"]);
    }
}

#[tokio::test(start_paused = true)]
async fn children_are_found_by_their_controller() {
    let (_server, informers, cache) = start(&["parent"], Watch::new()).await;
    let parent = cache.get(&key("parent")).await.unwrap().unwrap();
    let mut controlled = widget("controlled", 1);
    controlled.metadata.namespace = "default".into();
    let mut shared = controlled.clone();
    shared.metadata.name = "shared".into();
    controlled.set_controller(&*parent).unwrap();
    shared.set_owner(&*parent).unwrap();
    informers.client().api().create(&controlled).await.unwrap();
    informers.client().api().create(&shared).await.unwrap();
    assert_eq!(names(&cache.owned_by(parent.uid()).await.unwrap()), ["controlled"]);
    assert!(cache.owned_by("").await.unwrap().is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_transform_may_drop_all_metadata() {
    let watch = Watch::new().transform(|widget: &mut Widget| widget.metadata = Default::default());
    let (_server, informers, cache) = start(&["a"], watch.transform(|widget| widget.spec.size *= 10)).await;
    informers.client().api().apply(&widget("a", 2)).await.unwrap();
    assert_eq!(*cache.get(&key("a")).await.unwrap().unwrap(), widget("", 20));
}

#[test]
fn reads_fail_once_the_runtime_has_gone() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    let (_server, _informers, cache) = runtime.block_on(start(&["a"], Watch::new()));
    drop(runtime);
    assert_eq!(cache.health().unwrap_err().to_string(), "the informer of widgets.example.com has stopped");
}
