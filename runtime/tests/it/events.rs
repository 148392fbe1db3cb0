//! The event recorder, on a paused clock.

use std::time::Duration;

use apimachinery::validation::NameFormat;
use apimachinery::{Foreign, Unstructured};
use apimachinery_api::core::v1::{Node, Pod};
use apimachinery_api::events::v1::Event;
use apimachinery_runtime::events::Recorder;
use tokio::runtime::Handle;
use tokio::time::{Instant, sleep};

use crate::flaky_store::{Fate, Link, Store};

fn recorder() -> (Recorder, Store<Event>, Link) {
    let store = Store::default();
    let (client, link) = store.client();
    (Recorder::new(client, "example.com/oven"), store, link)
}

fn pod(name: &str) -> Pod {
    let mut pod = Pod::default();
    pod.metadata.name = name.into();
    pod.metadata.namespace = "shop".into();
    pod.metadata.uid = "uid-of-pod".into();
    pod
}

fn count(event: &Event) -> i32 {
    event.series.as_ref().map_or(1, |series| series.count)
}

async fn wait(seconds: u64) {
    sleep(Duration::from_secs(seconds)).await;
}

#[tokio::test(start_paused = true)]
async fn an_event_names_its_object_and_goes_to_its_namespace() {
    let (recorder, store, link) = recorder();
    recorder.warning(&pod("web"), "Burnt", "too hot");
    wait(1).await;
    let event = store.only();
    assert_eq!([&*event.r#type, &event.reason, &event.note], ["Warning", "Burnt", "too hot"]);
    assert_eq!(&*event.reporting_controller, "example.com/oven");
    let about = &event.regarding;
    assert_eq!([&*about.api_version, &about.kind, &about.name, &about.uid], ["v1", "Pod", "web", "uid-of-pod"]);

    let mut node = Node::default();
    node.metadata.name = "one".into();
    recorder.normal(&node, "Seen", "");
    recorder.normal(&Pod::default(), "HasNoName", "");
    recorder.normal(&Unstructured::default(), "HasNoKind", "");
    wait(1).await;
    let expected = ["shop", "default"].map(|name| format!("POST /apis/events.k8s.io/v1/namespaces/{name}/events"));
    assert_eq!(link.requests(), expected);
}

#[tokio::test(start_paused = true)]
async fn an_event_can_be_about_a_foreign_object() {
    let (recorder, store, _) = recorder();
    let metadata = serde_json::json!({"namespace": "shop", "name": "left", "uid": "u1"});
    let oven = Foreign(serde_json::json!({"apiVersion": "example.com/v1", "kind": "Oven", "metadata": metadata}));
    recorder.normal(&oven, "Lit", "");
    wait(1).await;
    let about = store.only().regarding;
    assert_eq!([&*about.kind, &about.namespace, &about.name, &about.uid], ["Oven", "shop", "left", "u1"]);
}

#[tokio::test(start_paused = true)]
async fn repeats_become_a_series_with_few_writes() {
    let (recorder, store, link) = recorder();
    let mut pod = pod("web");
    for version in 0..300 {
        pod.metadata.resource_version = version.to_string().into();
        recorder.normal(&pod, "Baking", "still");
        wait(1).await;
    }
    assert_eq!((count(&store.only()), link.requests().len()), (2, 2));
    wait(70).await;
    assert_eq!((count(&store.only()), link.requests().len()), (300, 3));

    wait(300).await;
    recorder.normal(&pod, "Baking", "still");
    wait(1).await;
    assert_eq!(store.all().len(), 2, "the series has ended");
}

#[tokio::test(start_paused = true)]
async fn only_an_equal_event_is_a_repeat() {
    let (recorder, store, _link) = recorder();
    let mut reborn = pod("web");
    reborn.metadata.uid = "another".into();
    recorder.normal(&pod("web"), "Baking", "one");
    recorder.normal(&pod("web"), "Baking", "two");
    recorder.normal(&pod("web"), "Baked", "one");
    recorder.warning(&pod("web"), "Baking", "one");
    recorder.normal(&reborn, "Baking", "one");
    recorder.flush().await;
    assert_eq!(store.all().iter().map(count).collect::<Vec<_>>(), [1; 5]);
}

#[tokio::test(start_paused = true)]
async fn a_flush_writes_the_counts_also_of_a_repeat_during_a_write() {
    let (recorder, store, link) = recorder();
    link.set(Fate::Delayed(Duration::ZERO, Duration::from_millis(1200)));
    for _ in 0..3 {
        recorder.normal(&pod("web"), "Baking", "");
        recorder.normal(&pod("web"), "Baking", "");
        wait(1).await;
        recorder.normal(&pod("web"), "Baking", "");
        recorder.flush().await;
    }
    assert_eq!(count(&store.only()), 9);
}

#[tokio::test(start_paused = true)]
async fn a_series_outlives_its_deleted_event() {
    let (recorder, store, _link) = recorder();
    for expected in 1..4 {
        recorder.normal(&pod("web"), "Baking", "");
        recorder.flush().await;
        assert_eq!(count(&store.only()), expected);
        store.clear();
    }
}

#[tokio::test(start_paused = true)]
async fn the_rate_is_limited_for_each_object_and_warnings_still_pass() {
    let (recorder, store, _link) = recorder();
    let flood = |round: u32| (0..100).for_each(|step| recorder.normal(&pod("web"), "Step", &format!("{round}.{step}")));
    flood(1);
    recorder.warning(&pod("web"), "Burnt", "");
    recorder.normal(&pod("db"), "Step", "");
    wait(120).await;
    assert_eq!(store.all().len(), 25 + 2);
    flood(2);
    wait(1).await;
    assert_eq!(store.all().len(), 25 + 2 + 2);
}

#[tokio::test(start_paused = true)]
async fn a_retry_never_duplicates_an_event() {
    for fate in
        [Fate::Unanswered, Fate::Lost, Fate::Refused(500), Fate::Delayed(Duration::from_secs(15), Duration::ZERO)]
    {
        let (recorder, store, link) = recorder();
        link.set(fate);
        recorder.normal(&pod("web"), "Baking", "");
        wait(20).await;
        recorder.normal(&pod("web"), "Baking", "");
        link.set(Fate::Answered);
        wait(100).await;
        assert_eq!(count(&store.only()), 2, "{fate:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn retries_and_a_flush_are_bounded() {
    for (fate, attempts) in [(Fate::Refused(403), 1), (Fate::Refused(500), 12), (Fate::Lost, 12)] {
        let (recorder, _store, link) = recorder();
        link.set(fate);
        recorder.normal(&pod("web"), "Baking", "");
        let start = Instant::now();
        recorder.flush().await;
        assert!(start.elapsed().as_secs() <= 3);
        wait(3600).await;
        assert_eq!(link.requests().len(), attempts, "{fate:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn the_backlog_is_bounded() {
    let (recorder, _store, link) = recorder();
    link.set(Fate::Refused(403));
    for index in 0..10_000 {
        recorder.normal(&pod(&format!("web-{index}")), "Baking", "");
    }
    wait(1).await;
    assert_eq!(link.requests().len(), 8192);
    recorder.normal(&pod("later"), "Baking", "");
    wait(1).await;
    assert_eq!(link.requests().len(), 8193);
}

#[tokio::test(start_paused = true)]
async fn any_name_and_any_text_fit() {
    let cut_at_a_dot = "a.".repeat(126) + "a";
    for name in ["system:node", "UPPER", "-", "..a", "名前", &"x".repeat(253), &cut_at_a_dot, &cut_at_a_dot[1..]] {
        let (recorder, store, _link) = recorder();
        recorder.normal(&pod(name), &"é".repeat(100), &"€".repeat(400));
        recorder.flush().await;
        let event = store.only();
        assert!(NameFormat::DnsSubdomain.is_valid(&event.metadata.name), "{}", event.metadata.name);
        assert_eq!(&*event.regarding.name, name);
        assert_eq!([&*event.reason, &event.note], ["é".repeat(64), "€".repeat(341)]);
    }
}

#[tokio::test(start_paused = true)]
async fn the_task_ends_with_the_last_clone() {
    let (recorder, store, _link) = recorder();
    let clone = recorder.clone();
    drop(recorder);
    clone.normal(&pod("web"), "Baking", "");
    wait(1).await;
    assert_eq!((store.all().len(), Handle::current().metrics().num_alive_tasks()), (1, 1));
    drop(clone);
    wait(1).await;
    assert_eq!(Handle::current().metrics().num_alive_tasks(), 0);
}
