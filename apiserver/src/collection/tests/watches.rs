//! How a watch starts, what it sees, and how it ends.

use tokio::time::Instant;

use super::*;

const WATCH_LIST: &str = "sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true";

#[tokio::test(start_paused = true)]
async fn a_watch_starts_where_its_options_say() {
    let fixture = Fixture::with(&["a/y", "a/x"]).await;
    fixture.write_elsewhere().await;
    let no_initial = "sendInitialEvents=false&resourceVersionMatch=NotOlderThan";
    let mut watches = Vec::new();
    for (query, expected) in [
        ("", &["ADDED a/x@3", "ADDED a/y@2"][..]),
        ("resourceVersion=0", &["ADDED a/x@3", "ADDED a/y@2"]),
        ("resourceVersion=1", &["ADDED a/y@2", "ADDED a/x@3"]),
        ("resourceVersion=2", &["ADDED a/x@3"]),
        ("resourceVersion=4", &[]),
        (WATCH_LIST, &["ADDED a/x@3", "ADDED a/y@2", "BOOKMARK 4 end"]),
        (
            &format!("{WATCH_LIST}&resourceVersion=2&labelSelector=!other,tier!%3Ddb"),
            &["ADDED a/x@3", "ADDED a/y@2", "BOOKMARK 4 end"],
        ),
        (&format!("{WATCH_LIST}&fieldSelector=metadata.name%3Dz,metadata.namespace%3Da"), &["BOOKMARK 4 end"]),
        (no_initial, &[]),
        (&format!("{no_initial}&resourceVersion=0"), &[]),
    ] {
        let mut watch = fixture.watch(query).await;
        assert_eq!(watch.briefs().await, expected, "{query}");
        watches.push(watch);
    }
    fixture.put(&oven("a/z", "")).await;
    for watch in &mut watches {
        assert_eq!(watch.briefs().await, ["ADDED a/z@5"]);
    }
}

/// The expectations are kube-apiserver's answers.
#[tokio::test(start_paused = true)]
async fn a_watch_from_the_future_waits_and_a_watch_list_from_there_fails() {
    let fixture = Fixture::with(&[]).await;
    assert_eq!(fixture.watch(&format!("{WATCH_LIST}&resourceVersion=9")).await.briefs().await, ["ERROR 504"]);

    let mut watch = fixture.watch("resourceVersion=2&allowWatchBookmarks=true").await;
    sleep(Duration::from_secs(61)).await;
    assert_eq!(watch.briefs().await, NONE);
    fixture.put(&oven("a/x", "")).await;
    fixture.put(&oven("a/y", "")).await;
    assert_eq!(watch.briefs().await, ["ADDED a/y@3"]);
}

#[tokio::test(start_paused = true)]
async fn a_selector_turns_a_change_into_an_addition_or_a_deletion() {
    let fixture = Fixture::with(&["a/x"]).await;
    let mut web = fixture.watch("labelSelector=tier%3Dweb").await;
    let mut db = fixture.watch("labelSelector=tier%3Ddb").await;
    let mut elsewhere = Watch::new(fixture.send("v2/namespaces/b/ovens?watch=1", "").await.unwrap());
    for tier in ["web", "web", "db"] {
        fixture.put(&oven("a/x", tier)).await;
    }
    fixture.delete("a/x").await;
    let events = web.events().await;
    assert_eq!(Vec::from_iter(events.iter().map(event_brief)), ["ADDED a/x@3", "MODIFIED a/x@4", "DELETED a/x@5"]);
    assert_eq!(events[2]["object"]["metadata"]["labels"]["tier"], "web");
    assert_eq!(db.briefs().await, ["ADDED a/x@5", "DELETED a/x@6"]);
    assert_eq!(elsewhere.briefs().await, NONE);
}

#[tokio::test(start_paused = true)]
async fn bookmarks_come_each_minute_and_just_before_the_end() {
    let fixture = Fixture::with(&[]).await;
    let started = Instant::now();
    let mut watch = fixture.watch("resourceVersion=1&allowWatchBookmarks=true&timeoutSeconds=150").await;
    fixture.write_elsewhere().await;
    let mut seen = Vec::new();
    while let Some(chunk) = watch.body.next().await {
        let event = serde_json::from_slice(&chunk.unwrap()).unwrap();
        seen.push(format!("{} at {}", event_brief(&event), started.elapsed().as_secs()));
    }
    assert_eq!(seen, ["BOOKMARK 2 at 60", "BOOKMARK 2 at 120", "BOOKMARK 2 at 148"]);
    assert_eq!(started.elapsed().as_secs(), 150);
}

#[tokio::test(start_paused = true)]
async fn a_watch_lasts_between_thirty_and_sixty_minutes() {
    let fixture = Fixture::with(&[]).await;
    for (query, seconds) in
        [("", 1800..=3600), ("timeoutSeconds=9223372036854775807", 3600..=3600), ("timeoutSeconds=-1", 0..=0)]
    {
        let started = Instant::now();
        assert!(read_all(fixture.watch(query).await.body).await.is_empty());
        assert!(seconds.contains(&started.elapsed().as_secs()), "{query}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_drain_and_a_drop_end_the_watches() {
    let fixture = Fixture::with(&[]).await;
    let mut before = fixture.watch("").await;
    assert!(before.events().await.is_empty() && !before.has_ended);
    fixture.collection.end_watches();
    for mut watch in [before, fixture.watch("").await] {
        assert!(watch.events().await.is_empty() && watch.has_ended);
    }

    let fixture = Fixture::with(&[]).await;
    let mut watch = fixture.watch("").await;
    let storage = Arc::downgrade(&fixture.storage);
    drop(fixture);
    assert!(watch.events().await.is_empty() && watch.has_ended);
    settle().await;
    assert_eq!(storage.strong_count(), 0);
}

#[tokio::test(start_paused = true)]
async fn a_watcher_that_falls_out_of_the_history_gets_a_410_and_delays_nobody() {
    // One history ends by its age, and the other by its size.
    for (writes, note_bytes, pause) in [(120, 0, 120), (40, 1 << 20, 0)] {
        let fixture = Fixture::with(&[]).await;
        let mut slow = fixture.watch("resourceVersion=1").await;
        let mut quick = fixture.send("v2/ovens?watch=1", METADATA).await.unwrap();
        for _ in 0..writes {
            fixture.put(&Oven { note: "n".repeat(note_bytes).into(), ..oven("a/x", "") }).await;
            let chunk = quick.next().await.unwrap().unwrap();
            assert!(!chunk.starts_with(br#"{"type":"ERROR""#));
        }
        sleep(Duration::from_secs(pause)).await;
        assert_eq!(slow.briefs().await, ["ERROR 410"]);
        assert!(slow.has_ended);
        let last = writes + 1;
        let mut recent = fixture.watch(&format!("resourceVersion={}", last - 1)).await;
        assert_eq!(recent.briefs().await, [format!("MODIFIED a/x@{last}")]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_watcher_that_is_behind_gets_many_events_in_a_chunk() {
    let fixture = Fixture::with(&[]).await;
    let mut from_history = fixture.watch("resourceVersion=1").await;
    for index in 0..300 {
        fixture.put(&Oven { note: "n".repeat(1000).into(), ..oven(&format!("a/o{index:03}"), "") }).await;
    }
    sleep(Duration::from_secs(70)).await;
    let mut initial = fixture.watch("").await;
    for watch in [&mut from_history, &mut initial] {
        let first = watch.body.next().await.unwrap().unwrap();
        assert!((64..66).contains(&(first.len() >> 10)));
        let sent = first.iter().filter(|byte| **byte == b'\n').count();
        let expected = (sent..300).map(|index| format!("ADDED a/o{index:03}@{}", index + 2));
        assert_eq!(watch.briefs().await, Vec::from_iter(expected));
    }
}

#[tokio::test(start_paused = true)]
async fn two_thousand_watchers_get_every_event_from_one_encoding() {
    let fixture = Fixture::with(&[]).await;
    let mut readers = Vec::new();
    for _ in 0..2000 {
        readers.push(tokio::spawn(read_all(fixture.watch("timeoutSeconds=10").await.body)));
    }
    for _ in 0..20 {
        fixture.put(&oven("a/x", "")).await;
        settle().await;
    }
    let expected = read_all(fixture.watch("resourceVersion=1&timeoutSeconds=1").await.body).await;
    assert_eq!(expected.iter().filter(|byte| **byte == b'\n').count(), 20);
    for reader in readers {
        assert!(reader.await.unwrap() == expected);
    }
    assert_eq!(fixture.decodes(), 20);
}
