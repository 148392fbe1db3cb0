//! A read shows the writes that came before it, however late their events are.

use std::time::Duration;

use apimachinery::meta::PartialObjectMetadata;
use apimachinery::patch::{Patch, PatchType};
use apimachinery::rest::{Mapping, Verb};
use apimachinery::{GroupVersionResource, Metadata, ObjectKey, Unstructured, json};
use apimachinery_api::core::v1::Namespace;
use apimachinery_runtime::ErrorKind;
use apimachinery_runtime::cache::{Informers, Watch};
use tokio::time::{Instant, sleep, timeout};

use super::{key, merge, names, pass, start};
use crate::fake::{FakeServer, Faults, Widget, widget};

/// Holds the events back for half a second, which is too short for the cache to ask the server.
fn delay_events(server: &FakeServer) {
    server.hold_events();
    let server = server.clone();
    tokio::spawn(async move {
        sleep(Duration::from_millis(500)).await;
        server.release_events();
    });
}

fn generated(prefix: &str) -> Widget {
    let mut widget = widget("", 1);
    widget.metadata.generate_name = prefix.into();
    widget
}

#[tokio::test(start_paused = true)]
async fn each_verb_shows_in_the_next_read_at_no_further_request() {
    let (server, informers, cache) = start(&[], Watch::new()).await;
    let widgets = informers.client().api::<Widget>();
    let read = async || cache.get(&key("a")).await.unwrap().map(|widget| Widget::clone(&widget));

    delay_events(&server);
    let mut written = widgets.create(&widget("a", 1)).await.unwrap();
    assert_eq!(read().await.as_ref(), Some(&written));

    delay_events(&server);
    written.spec.size = 2;
    let written = widgets.update(&written).await.unwrap();
    assert_eq!(read().await, Some(written));

    delay_events(&server);
    let written = widgets.patch("a", &merge(r#"{"spec":{"size":3}}"#)).await.unwrap();
    assert_eq!(read().await, Some(written));

    delay_events(&server);
    let written = widgets.apply(&widget("a", 4)).await.unwrap();
    assert_eq!(read().await, Some(written));

    delay_events(&server);
    let written = widgets.status().patch("a", &merge(r#"{"status":{"size":4}}"#)).await.unwrap();
    assert_eq!(read().await, Some(written));

    delay_events(&server);
    assert_eq!(widgets.delete("a").await.unwrap(), None);
    assert_eq!(read().await, None);

    delay_events(&server);
    let written = widgets.create(&generated("b-")).await.unwrap();
    assert_eq!(names(&cache.list().await.unwrap()), [written.metadata.name.as_str()]);

    pass(60).await;
    assert_eq!((server.count::<Widget>(Verb::List), server.count::<Widget>(Verb::Watch)), (0, 1));
}

#[tokio::test(start_paused = true)]
async fn dropping_the_last_finalizer_shows_as_a_deletion() {
    let (server, informers, cache) = start(&["a"], Watch::new()).await;
    let widgets = informers.client().api::<Widget>();
    widgets.patch("a", &merge(r#"{"metadata":{"finalizers":["example.com/x"]}}"#)).await.unwrap();

    delay_events(&server);
    widgets.delete("a").await.unwrap();
    assert!(cache.get(&key("a")).await.unwrap().unwrap().metadata.is_being_deleted());

    delay_events(&server);
    widgets.patch("a", &merge(r#"{"metadata":{"finalizers":null}}"#)).await.unwrap();
    assert_eq!(cache.get(&key("a")).await.unwrap(), None);
}

#[tokio::test(start_paused = true)]
async fn deleting_a_collection_shows() {
    let (server, informers, cache) = start(&["a", "b", "c"], Watch::new()).await;
    delay_events(&server);
    informers.client().api::<Widget>().delete_collection().fields("metadata.name!=b").await.unwrap();
    assert_eq!(names(&cache.list().await.unwrap()), ["b"]);
}

#[tokio::test(start_paused = true)]
async fn a_write_shows_in_the_caches_of_other_types_and_versions() {
    let (server, informers, typed) = start(&[], Watch::new()).await;
    let v2 = Mapping::new(GroupVersionResource::new("example.com", "v2", "widgets"), "Widget", true);
    server.install_mapping(v2.clone());
    let untyped = informers.cache(Watch::<Unstructured>::of(&v2));
    let metadata = informers.cache(Watch::<Widget>::new().metadata());
    pass(1).await;

    delay_events(&server);
    informers.client().api().create(&widget("a", 1)).await.unwrap();
    assert_eq!(names(&untyped.list().await.unwrap()), ["a"]);
    assert_eq!(names(&metadata.list().await.unwrap()), ["a"]);

    delay_events(&server);
    let patch = merge(r#"{"metadata":{"labels":{"seen":"yes"}}}"#);
    informers.client().api_for::<PartialObjectMetadata>(&v2).patch("a", &patch).await.unwrap();
    assert_eq!(typed.get(&key("a")).await.unwrap().unwrap().label("seen"), Some("yes"));
}

#[tokio::test(start_paused = true)]
async fn a_write_to_a_kind_without_namespaces_shows() {
    let server = FakeServer::new();
    let informers = Informers::new(server.client()).with_namespaces(["elsewhere"]);
    let cache = informers.cache(Watch::<Namespace>::new());
    let namespaces = informers.client().api::<Namespace>();
    let mut shop = Namespace::default();
    shop.metadata.name = "shop".into();
    namespaces.create(&shop).await.unwrap();
    assert_eq!(names(&cache.list().await.unwrap()), ["shop"]);

    delay_events(&server);
    namespaces.delete("shop").await.unwrap();
    assert_eq!(cache.get(&ObjectKey::new("", "shop")).await.unwrap(), None);
}

#[tokio::test(start_paused = true)]
async fn writes_that_change_nothing_in_the_cache_hold_no_read_up() {
    let (server, informers, cache) = start(&["a"], Watch::new().namespaces(["default"])).await;
    let labelled = informers.cache(Watch::<Widget>::new().labels("tier=web"));
    let named = informers.cache(Watch::<Widget>::new().fields("metadata.name=a"));
    pass(1).await;
    server.hold_events();
    let widgets = informers.client().api::<Widget>();
    widgets.patch("a", &merge(r#"{"spec":{"size":1}}"#)).await.unwrap();
    widgets.dry_run().create(&widget("b", 1)).await.unwrap();
    widgets.dry_run().patch("a", &merge(r#"{"spec":{"size":2}}"#)).await.unwrap();
    widgets.dry_run().delete("a").await.unwrap();
    widgets.namespace("other").create(&widget("c", 1)).await.unwrap();
    widgets.delete("missing").await.unwrap_err();
    widgets.create(&widget("", 1)).await.unwrap_err();

    let before = Instant::now();
    assert_eq!(names(&cache.list().await.unwrap()), ["a"]);
    assert_eq!(names(&named.list().await.unwrap()), ["a"]);
    assert!(labelled.list().await.unwrap().is_empty());
    assert_eq!(before.elapsed(), Duration::ZERO);
    pass(60).await;
    assert_eq!(server.count::<Widget>(Verb::List), 0);
}

#[tokio::test(start_paused = true)]
async fn a_read_of_other_objects_does_not_wait() {
    let (server, informers, cache) = start(&["a", "b"], Watch::new()).await;
    server.hold_events();
    let widgets = informers.client().api::<Widget>();
    widgets.patch("a", &merge(r#"{"spec":{"size":2}}"#)).await.unwrap();
    server.lose_answers(1);
    widgets.create(&generated("child-")).await.unwrap_err();

    let before = Instant::now();
    assert!(cache.get(&key("b")).await.unwrap().is_some());
    assert!(cache.list_in("other").await.unwrap().is_empty());
    assert_eq!(before.elapsed(), Duration::ZERO);
}

#[tokio::test(start_paused = true)]
async fn entering_and_leaving_a_selector_shows() {
    for watch in [Watch::new().labels("color=red"), Watch::new().fields("spec.color=red")] {
        let (server, informers, cache) = start(&["a"], watch).await;
        let paint = async |color: &str| {
            let patch = format!(r#"{{"metadata":{{"labels":{{"color":"{color}"}}}},"spec":{{"color":"{color}"}}}}"#);
            informers.client().api::<Widget>().patch("a", &merge(&patch)).await.unwrap();
        };
        for (color, expected) in [("blue", 0), ("red", 1), ("green", 0)] {
            delay_events(&server);
            paint(color).await;
            assert_eq!(cache.list().await.unwrap().len(), expected, "{color}");
            pass(1).await;
        }
        pass(60).await;
        assert_eq!(server.count::<Widget>(Verb::Watch), 1, "no write has needed a new list");
    }
}

#[tokio::test(start_paused = true)]
async fn a_late_event_does_not_bring_back_what_we_removed() {
    let label_off = merge(r#"{"metadata":{"labels":null}}"#);
    for is_deletion in [true, false] {
        let (server, informers, cache) = start(&[], Watch::new().labels("tier=web")).await;
        server.set_faults(Faults { max_event_delay: Duration::from_millis(300), seed: 1, ..Faults::default() });
        let mut theirs = widget("a", 1);
        theirs.set_label("tier", "web");
        server.client().api().create(&theirs).await.unwrap();
        let widgets = informers.client().api::<Widget>();
        if is_deletion {
            widgets.delete("a").await.unwrap();
        } else {
            widgets.patch("a", &label_off).await.unwrap();
        }

        let mut was_stored = false;
        for _ in 0..1000 {
            was_stored |= cache.peek(&key("a")).is_some();
            assert_eq!(cache.get(&key("a")).await.unwrap(), None);
            sleep(Duration::from_millis(1)).await;
        }
        assert!(was_stored, "the old state did pass through the store");
    }
}

#[tokio::test(start_paused = true)]
async fn an_object_that_came_and_went_before_the_answer_holds_no_read_for_ever() {
    let (server, informers, cache) = start(&[], Watch::new()).await;
    server.set_faults(Faults { max_request_delay: Duration::from_secs(1), seed: 1, ..Faults::default() });
    let mut events = cache.events();
    let widgets = informers.client().api::<Widget>();
    let theirs = async {
        events.next().await;
        server.set_faults(Faults::default());
        server.client().api::<Widget>().delete("a").await.unwrap();
    };
    let object = widget("a", 1);
    let (created, ()) = tokio::join!(widgets.create(&object), theirs);
    created.unwrap();
    assert!(server.objects::<Widget>().is_empty() && cache.keys().is_empty());
    assert_eq!(cache.get(&key("a")).await.unwrap(), None);
    assert_eq!(server.count::<Widget>(Verb::Watch), 1);
}

#[tokio::test(start_paused = true)]
async fn a_write_whose_answer_was_lost_shows() {
    for object in [widget("a", 1), generated("a-")] {
        let (server, informers, cache) = start(&[], Watch::new()).await;
        server.hold_events();
        server.lose_answers(1);
        informers.client().api().create(&object).await.unwrap_err();
        assert_eq!(cache.list().await.unwrap().len(), 1);
    }
}

#[tokio::test(start_paused = true)]
async fn a_write_that_was_cancelled_shows() {
    let (server, informers, cache) = start(&[], Watch::new()).await;
    server.hold_events();
    server.set_faults(Faults { max_request_delay: Duration::from_secs(1), seed: 1, ..Faults::default() });
    let widgets = informers.client().api::<Widget>();
    let object = generated("a-");
    let is_stored = async {
        while server.created::<Widget>() == 0 {
            sleep(Duration::from_millis(1)).await;
        }
    };
    tokio::select! {
        _ = widgets.create(&object) => panic!("the answer came at once"),
        () = is_stored => {}
    }
    assert_eq!(cache.list().await.unwrap().len(), 1);
}

#[tokio::test(start_paused = true)]
async fn failing_writes_cause_no_new_list() {
    let (server, informers, cache) = start(&["a"], Watch::new()).await;
    server.set_faults(Faults { failed_writes: 1.0, ..Faults::default() });
    for _ in 0..10 {
        informers.client().api().create(&generated("b-")).await.unwrap_err();
        assert_eq!(names(&cache.list().await.unwrap()), ["a"]);
    }
    assert_eq!(server.count::<Widget>(Verb::Watch), 1);
}

#[tokio::test(start_paused = true)]
async fn an_error_that_shows_the_cache_to_be_stale_makes_it_catch_up() {
    let (server, informers, cache) = start(&["a", "b", "c"], Watch::new()).await;
    let ours = informers.client().api::<Widget>();
    let theirs = server.client().api::<Widget>();
    let size_of = async |name| cache.get(&key(name)).await.unwrap().map(|widget| widget.spec.size);

    delay_events(&server);
    theirs.patch("a", &merge(r#"{"spec":{"size":2}}"#)).await.unwrap();
    assert!(ours.update(&cache.peek(&key("a")).unwrap()).await.unwrap_err().is_conflict());
    assert_eq!(size_of("a").await, Some(2));

    delay_events(&server);
    theirs.delete("b").await.unwrap();
    assert!(ours.patch("b", &merge("{}")).await.unwrap_err().is_not_found());
    assert_eq!(size_of("b").await, None);

    delay_events(&server);
    theirs.patch("c", &merge(r#"{"spec":{"size":2}}"#)).await.unwrap();
    let test = json::from_str(r#"[{"op":"test","path":"/spec/size","value":1}]"#).unwrap();
    ours.patch("c", &Patch::new(PatchType::Json, test)).await.unwrap_err();
    assert_eq!(size_of("c").await, Some(2));

    delay_events(&server);
    theirs.create(&widget("d", 7)).await.unwrap();
    assert!(ours.create(&widget("d", 1)).await.unwrap_err().is_already_exists());
    assert_eq!(size_of("d").await, Some(7));
}

#[tokio::test(start_paused = true)]
async fn a_stalled_watch_is_replaced() {
    let (server, informers, cache) = start(&[], Watch::new()).await;
    server.hold_events();
    informers.client().api().create(&widget("a", 1)).await.unwrap();
    assert!(cache.get(&key("a")).await.unwrap().is_some());
    assert_eq!(server.count::<Widget>(Verb::Watch), 2);
}

#[tokio::test(start_paused = true)]
async fn a_read_that_cannot_catch_up_fails() {
    let (server, informers, cache) = start(&[], Watch::new()).await;
    server.hold_events();
    informers.client().api().create(&widget("a", 1)).await.unwrap();
    server.set_faults(Faults { max_request_delay: Duration::from_secs(100_000), seed: 1, ..Faults::default() });
    let error = timeout(Duration::from_secs(31), cache.get(&key("a"))).await.unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Timeout);
    assert_eq!(error.to_string(), "the cache of widgets.example.com has not caught up with the server within 30s");
}

#[tokio::test(start_paused = true)]
async fn a_busy_writer_does_not_starve_a_read() {
    let (server, informers, cache) = start(&["a"], Watch::new()).await;
    server.set_faults(Faults { max_event_delay: Duration::from_millis(50), ..Faults::default() });
    tokio::spawn(async move {
        for size in 2.. {
            informers.client().api().apply(&widget("a", size)).await.unwrap();
            sleep(Duration::from_millis(10)).await;
        }
    });
    sleep(Duration::from_millis(105)).await;
    let read = timeout(Duration::from_secs(1), cache.get(&key("a"))).await.unwrap();
    assert!(read.unwrap().unwrap().spec.size >= 12);
}

#[tokio::test(start_paused = true)]
async fn after_a_refresh_reads_show_the_writes_of_others() {
    let (server, informers, cache) = start(&["a"], Watch::new()).await;
    server.hold_events();
    server.client().api::<Widget>().delete("a").await.unwrap();
    server.client().api().create(&widget("b", 1)).await.unwrap();
    assert_eq!(names(&cache.list().await.unwrap()), ["a"]);
    informers.refresh();
    assert_eq!(cache.get(&key("a")).await.unwrap(), None);
    assert_eq!(names(&cache.list().await.unwrap()), ["b"]);
}
