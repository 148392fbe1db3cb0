//! Handlers, filters, resyncs and streams.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use apimachinery::{Metadata, Str};
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_runtime::cache::{Event, EventStream, Informers, Subscription, Watch, filters};
use futures_util::FutureExt;

use super::{Log, delete, describe, key, merge, pass, resize, start};
use crate::fake::{FakeServer, Widget, widget};

async fn drain(events: &mut EventStream<Widget>) -> Vec<String> {
    pass(1).await;
    std::iter::from_fn(|| events.next().now_or_never().flatten()).map(|event| describe(&event)).collect()
}

#[tokio::test(start_paused = true)]
async fn a_handler_gets_the_objects_and_then_each_change() {
    for watch in [Watch::new(), Watch::new().packed()] {
        let (server, _informers, cache) = start(&["a"], watch).await;
        let log = Log::of(&cache);
        resize(&server, "b", 1).await;
        resize(&server, "a", 2).await;
        delete(&server, "a").await;
        assert_eq!(log.take().await, ["initial a 1", "added b 1", "modified a 1 2", "deleted a 2"]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_new_list_reports_what_was_missed() {
    let (server, _informers, cache) = start(&["changed", "gone", "replaced", "same"], Watch::new()).await;
    let log = Log::of(&cache);
    log.take().await;
    server.hold_events();
    resize(&server, "changed", 2).await;
    delete(&server, "gone").await;
    resize(&server, "new", 1).await;
    delete(&server, "replaced").await;
    resize(&server, "replaced", 3).await;
    server.compact();
    server.release_events();
    pass(5).await;
    assert_eq!(
        log.take().await,
        ["modified changed 1 2", "added new 1", "deleted replaced 1", "added replaced 3", "deleted gone 1"]
    );
}

#[tokio::test(start_paused = true)]
async fn a_handler_may_read_subscribe_and_detach_itself() {
    let (server, _informers, cache) = start(&[], Watch::new()).await;
    let own: Arc<Mutex<Option<Subscription>>> = Arc::default();
    let inner: Arc<Mutex<Vec<Log>>> = Arc::default();
    let handler = {
        let (cache, own, inner) = (cache.clone(), own.clone(), inner.clone());
        move |event: &Event<Widget>| {
            assert_eq!(cache.peek(&event.key()).as_ref(), Some(event.object()));
            assert_eq!(cache.keys(), [key("a")]);
            inner.lock().unwrap().push(Log::of(&cache));
            own.lock().unwrap().take();
        }
    };
    *own.lock().unwrap() = Some(cache.on_event(handler));
    resize(&server, "a", 1).await;
    resize(&server, "a", 2).await;
    pass(1).await;
    let logs = std::mem::take(&mut *inner.lock().unwrap());
    assert_eq!(logs.len(), 1);
    assert_eq!(logs[0].take().await, ["initial a 1", "modified a 1 2"]);
}

#[tokio::test(start_paused = true)]
async fn a_panic_in_a_handler_or_a_filter_loses_no_event() {
    let (server, informers, cache) = start(&["a"], Watch::new()).await;
    let _panics = cache.on_event(|_| panic!("a handler's panic"));
    let log = Log::of(&informers.cache(Watch::new().filter(|_| panic!("a filter's panic"))));
    resize(&server, "a", 2).await;
    assert_eq!(log.take().await, ["initial a 1", "modified a 1 2"]);
    informers.health().unwrap();
}

#[tokio::test(start_paused = true)]
async fn filters_and_resyncs_apply_only_to_their_own_cache() {
    let (server, informers, plain) = start(&["a"], Watch::new()).await;
    let watch = Watch::new().filter(filters::generation_changed).resync(Duration::from_secs(60));
    let filtered = Log::of(&informers.cache(watch));
    let all = Log::of(&plain);
    server.client().api::<Widget>().status().patch("a", &merge(r#"{"status":{"size":1}}"#)).await.unwrap();
    resize(&server, "a", 2).await;
    pass(120).await;
    assert_eq!(filtered.take().await, ["initial a 1", "modified a 1 2", "resynced a 2", "resynced a 2"]);
    assert_eq!(all.take().await, ["initial a 1", "modified a 1 1", "modified a 1 2"]);
}

#[test]
fn each_filter_passes_only_its_own_change() {
    type Case = (fn(&Event<Widget>) -> bool, fn(&mut Widget));
    let cases: [Case; 6] = [
        (filters::generation_changed, |widget| widget.metadata.generation += 1),
        (filters::labels_changed, |widget| widget.set_label("a", "b")),
        (filters::annotations_changed, |widget| widget.set_annotation("a", "b")),
        (filters::finalizers_changed, |widget| widget.metadata.finalizers.push("a".into())),
        (filters::owners_changed, |widget| widget.metadata.owner_references.push(Default::default())),
        (|event| filters::changed(|widget: &Widget| widget.status.size)(event), |widget| widget.status.size = 1),
    ];
    let mut old = widget("a", 1);
    old.metadata.generation = 1;
    let old = Arc::new(old);
    for (row, (filter, _)) in cases.iter().enumerate() {
        assert!(filter(&Event::Deleted { last: old.clone() }));
        for (column, (_, change)) in cases.iter().enumerate() {
            let mut new = Widget::clone(&old);
            change(&mut new);
            assert_eq!(filter(&Event::Modified { old: old.clone(), new: Arc::new(new) }), row == column);
        }
    }

    let counts_no_generations = Arc::new(ConfigMap::default());
    assert!(filters::generation_changed(&Event::Modified {
        old: counts_no_generations.clone(),
        new: counts_no_generations
    }));
}

#[tokio::test(start_paused = true)]
async fn a_stream_merges_the_events_that_wait() {
    let (server, _informers, cache) = start(&["changed", "gone", "replaced"], Watch::new()).await;
    let mut events = cache.events();
    resize(&server, "changed", 2).await;
    assert_eq!(drain(&mut events).await, ["initial changed 2", "initial gone 1", "initial replaced 1"]);

    for size in 3..100 {
        resize(&server, "changed", size).await;
        resize(&server, &format!("brief-{size}"), 1).await;
        delete(&server, &format!("brief-{size}")).await;
        delete(&server, "replaced").await;
        resize(&server, "replaced", size).await;
    }
    resize(&server, "gone", 2).await;
    delete(&server, "gone").await;
    assert_eq!(
        drain(&mut events).await,
        ["modified changed 2 99", "deleted replaced 1", "added replaced 99", "deleted gone 2"]
    );
}

#[tokio::test(start_paused = true)]
async fn a_stream_wakes_its_reader_and_filters_the_merged_event() {
    let watch = Watch::new().filter(filters::changed(|widget: &Widget| widget.spec.size));
    let (server, _informers, cache) = start(&[], watch).await;
    let mut events = cache.events();
    let (event, ()) = tokio::join!(events.next(), resize(&server, "a", 1));
    assert_eq!(describe(&event.unwrap()), "added a 1");
    resize(&server, "a", 2).await;
    resize(&server, "a", 1).await;
    assert_eq!(drain(&mut events).await, [""; 0]);
}

/// The sizes of each object count up, so a lost, repeated or early event breaks the count.
#[tokio::test(flavor = "multi_thread", worker_threads = 3)]
async fn handlers_that_join_during_changes_miss_and_repeat_nothing() {
    const LAST_SIZE: i32 = 100;
    let server = FakeServer::new();
    let informers = Informers::new(server.client());
    let cache = informers.cache(Watch::<Widget>::new());
    cache.synced().await.unwrap();

    let mut histories = Vec::new();
    for size in 1..=LAST_SIZE {
        for name in ["a", "b", "c"] {
            resize(&server, name, size).await;
        }
        let history: Arc<Mutex<BTreeMap<Str, Vec<i32>>>> = Arc::default();
        let written = history.clone();
        let subscription = cache.on_event(move |event| {
            let widget = event.object();
            written.lock().unwrap().entry(widget.metadata.name.clone()).or_default().push(widget.spec.size);
        });
        histories.push((history, subscription));
    }
    // The handlers have had all earlier events once the cache shows a later one.
    informers.client().api().create(&widget("end", LAST_SIZE)).await.unwrap();
    cache.list().await.unwrap();
    for (history, _) in &histories {
        let history = history.lock().unwrap();
        for name in ["a", "b", "c"] {
            assert_eq!(history[name], (history[name][0]..=LAST_SIZE).collect::<Vec<_>>());
        }
    }
}
