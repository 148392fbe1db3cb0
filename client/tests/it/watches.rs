//! What a watch promises: where it resumes, what a new list shows, and which errors it reports.

mod simulation;

use std::time::Duration;

use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::{Change, ErrorKind, Result, WatchStream};
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use crate::scripted::{Answer, SECOND, Server, bookmark, event, initial_events_end, object, page, status, undecodable};

const HOUR: Duration = Duration::from_secs(3600);

fn describe(change: Result<Change<ConfigMap>>) -> String {
    match change {
        Ok(Change::Added(map)) => format!("added {} {}", map.metadata.name, map.metadata.resource_version),
        Ok(Change::Modified(map)) => format!("modified {} {}", map.metadata.name, map.metadata.resource_version),
        Ok(Change::Deleted { key, last: Some(_) }) => format!("deleted {}", key.name()),
        Ok(Change::Deleted { key, last: None }) => format!("gone {}", key.name()),
        Ok(Change::Synced { resource_version }) => format!("synced {resource_version}"),
        Ok(other) => format!("{other:?}").to_lowercase(),
        Err(error) => match (error.object(), error.status()) {
            (Some(key), _) => format!("undecodable {}", key.name()),
            (_, Some(status)) => format!("error {}", status.code),
            _ => format!("error {:?}", error.kind()),
        },
    }
}

/// All that `watch` reports within `time`.
async fn during(watch: &mut WatchStream<ConfigMap>, time: Duration) -> Vec<String> {
    let mut changes = Vec::new();
    let read = async {
        loop {
            changes.push(describe(watch.next().await.unwrap()));
        }
    };
    timeout(time, read).await.ok();
    changes
}

/// All that a new watch reports within a minute, which is before it would report a server that has fallen silent.
async fn changes(server: &Server) -> Vec<String> {
    during(&mut server.maps().watch().stream(), 60 * SECOND).await
}

fn watch_list(version: usize, objects: &[Value]) -> Answer {
    let events: String = objects.iter().map(|object| event("ADDED", object.clone())).collect();
    Answer::ok(events).then(initial_events_end(version))
}

fn modified(name: &str, version: usize) -> String {
    event("MODIFIED", object(name, version))
}

fn error_event(code: u16) -> String {
    event("ERROR", status(code))
}

#[tokio::test(start_paused = true)]
async fn a_watch_reports_what_exists_and_then_each_change() {
    let events = [event("ADDED", object("b", 3)), modified("a", 4), bookmark(5), event("DELETED", object("b", 6))];
    let server = Server::script([watch_list(2, &[object("a", 1)]).then(events.concat()).then_stall()]);
    assert_eq!(changes(&server).await, ["added a 1", "synced 2", "added b 3", "modified a 4", "deleted b"]);
    assert_eq!(server.summaries(), ["watch-list"]);
}

#[tokio::test(start_paused = true)]
async fn a_watch_falls_back_to_pages() {
    let answers = [
        Answer::status(422),
        Answer::status(400),
        Answer::ok(error_event(500)),
        Answer::ok(bookmark(1)).then_stall(),
        Answer::ok(""),
        Answer::ok("{").then_break(),
    ];
    for answer in answers {
        let pages = [page(3, "t", &[object("a", 1)]), page(3, "", &[object("b", 2)])].map(Answer::ok);
        let server = Server::script([answer].into_iter().chain(pages));
        assert_eq!(changes(&server).await, ["added a 1", "added b 2", "synced 3"]);
        assert_eq!(server.summaries(), ["watch-list", "list", "page t", "watch 3"]);
    }
}

#[tokio::test(start_paused = true)]
async fn every_request_has_the_selectors() {
    let server = Server::script([Answer::status(422), Answer::ok(page(3, "t", &[])), Answer::ok(page(3, "", &[]))]);
    during(&mut server.maps().watch().labels("a").fields("b=c").stream(), SECOND).await;
    assert_eq!(server.count(), 4);
    for sent in server.sent() {
        assert_eq!((sent.parameter("labelSelector"), sent.parameter("fieldSelector")), (Some("a"), Some("b%3Dc")));
    }
}

#[tokio::test(start_paused = true)]
async fn a_watch_resumes_after_a_break_at_any_byte() {
    let events = [modified("a", 3), modified("a", 4)].concat();
    for length in 0..=events.len() {
        let start = events[..length].to_owned();
        let server = Server::new(move |sent| match sent.summary().as_str() {
            "watch-list" => watch_list(2, &[object("a", 1)]).then(&start).then_break(),
            "watch 2" => Answer::ok(modified("a", 3)),
            "watch 3" => Answer::ok(modified("a", 4)),
            _ => Answer::ok("").then_stall(),
        });
        assert_eq!(changes(&server).await, ["added a 1", "synced 2", "modified a 3", "modified a 4"], "{length}");
    }
}

/// The errors that say nothing about the resource version.
const PASSING: [fn() -> Answer; 15] = [
    || Answer::failure(ErrorKind::Connect),
    || Answer::failure(ErrorKind::Interrupted),
    || Answer::failure(ErrorKind::Tls),
    || Answer::ok(""),
    || Answer::ok("").then_break(),
    || Answer::ok("{\"type\":").then_break(),
    || Answer::ok("{\"type\":").then_wait(5 * SECOND),
    || Answer::ok(error_event(429)),
    || Answer::status(401),
    || Answer::status(403),
    || Answer::status(429),
    || Answer::status(500),
    || Answer::html(200),
    || Answer::html(502),
    || Answer::html(504),
];

/// A server that gives `failure` until `end`, to all requests but the first.
fn failing_until(end: Duration, failure: fn() -> Answer) -> Server {
    Server::new(move |sent| match sent.summary().as_str() {
        _ if sent.index == 0 => watch_list(2, &[object("a", 1)]),
        _ if sent.at < end => failure(),
        "watch 2" => Answer::ok(modified("a", 3)).then(modified("a", 4)).then_stall(),
        "watch-list" => watch_list(4, &[object("a", 4)]).then_stall(),
        "list" => Answer::ok(page(4, "", &[object("a", 4)])),
        _ => Answer::ok("").then_stall(),
    })
}

#[tokio::test(start_paused = true)]
async fn a_short_outage_skips_no_revision_and_is_not_reported() {
    for (index, failure) in PASSING.into_iter().enumerate() {
        let server = failing_until(50 * SECOND, failure);
        let changes = during(&mut server.maps().watch().stream(), HOUR).await;
        assert_eq!(changes, ["added a 1", "synced 2", "modified a 3", "modified a 4"], "{index}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_long_outage_is_reported_and_then_resumed() {
    let stalls: [fn() -> Answer; 2] = [Answer::never, || Answer::ok("{").then_stall()];
    for (index, failure) in PASSING.into_iter().chain(stalls).enumerate() {
        let server = failing_until(600 * SECOND, failure);
        let mut watch = server.maps().watch().stream();
        assert_eq!(during(&mut watch, 69 * SECOND).await, ["added a 1", "synced 2"], "{index}");
        let errors = during(&mut watch, 200 * SECOND).await;
        assert!(!errors.is_empty() && errors.iter().all(|it| it.starts_with("error")), "{index}: {errors:?}");

        let mut rest = during(&mut watch, HOUR).await;
        rest.retain(|it| !["error", "synced", "modified a 3"].iter().any(|start| it.starts_with(start)));
        assert_eq!(rest, ["resumed", "modified a 4"], "{index}");
    }
}

#[tokio::test(start_paused = true)]
async fn resumed_comes_even_if_nothing_has_changed() {
    let server = Server::script([watch_list(2, &[]), Answer::status(401), Answer::ok("").then_stall()]);
    let mut watch = server.maps().watch().patience(Duration::ZERO).stream();
    assert_eq!(during(&mut watch, 5 * SECOND).await, ["synced 2", "error 401", "resumed"]);
}

#[tokio::test(start_paused = true)]
async fn a_watch_that_cannot_start_says_so_at_once_and_goes_on() {
    for (code, expected) in [(403, "error 403"), (404, "error 404"), (401, "error 401")] {
        let server = Server::new(move |sent| match sent.summary().as_str() {
            "list" if sent.index > 1 => Answer::ok(page(2, "", &[object("a", 1)])),
            "watch 2" => Answer::ok("").then_stall(),
            _ => Answer::status(code),
        });
        let mut watch = server.maps().watch().stream();
        assert_eq!(during(&mut watch, SECOND / 2).await, [expected]);
        assert_eq!(during(&mut watch, 5 * SECOND).await, ["resumed", "added a 1", "synced 2"]);
    }
    let server = Server::new(|_| Answer::failure(ErrorKind::Connect));
    assert_eq!(during(&mut server.maps().watch().stream(), 4 * SECOND).await[0], "error Connect");
}

#[tokio::test(start_paused = true)]
async fn a_watch_that_may_list_but_not_watch_says_so() {
    let server = Server::new(|sent| match sent.parameter("watch") {
        Some(_) => Answer::status(403),
        None => Answer::ok(page(2, "", &[])),
    });
    assert_eq!(changes(&server).await[..2], ["synced 2", "error 403"]);
}

#[tokio::test(start_paused = true)]
async fn a_new_list_reports_only_the_differences() {
    let before = ["changed", "deleted", "recreated", "same"].map(|name| object(name, 1));
    let mut recreated = object("recreated", 7);
    recreated["metadata"]["uid"] = json!("other");
    let after = [object("changed", 5), object("new", 6), recreated, object("same", 1)];
    let nameless = event("DELETED", json!({}));
    for cause in [Answer::status(410), Answer::ok(error_event(410)), Answer::ok("nonsense"), Answer::ok(nameless)] {
        let server = Server::script([watch_list(2, &before), cause, watch_list(9, &after).then_stall()]);
        let expected =
            ["modified changed 5", "added new 6", "gone recreated", "added recreated 7", "gone deleted", "synced 9"];
        assert_eq!(changes(&server).await[5..], expected);
    }
}

#[tokio::test(start_paused = true)]
async fn an_unfinished_list_deletes_nothing() {
    let server = Server::script([
        watch_list(2, &[object("a", 1), object("b", 2)]).then(error_event(410)),
        Answer::ok(event("ADDED", object("c", 3))),
        Answer::ok(page(4, "t", &[object("a", 1)])),
        Answer::status(410),
        watch_list(5, &[object("a", 1), object("b", 2)]).then_stall(),
    ]);
    assert_eq!(changes(&server).await[3..], ["added c 3", "gone c", "synced 5"]);
}

#[tokio::test(start_paused = true)]
async fn an_object_that_does_not_decode_does_not_look_deleted() {
    let server = Server::script([
        watch_list(2, &[object("a", 1), undecodable("b", 2)]).then(event("MODIFIED", undecodable("a", 3))),
        Answer::status(410),
        Answer::status(422),
        Answer::ok(page(4, "", &[undecodable("a", 3), undecodable("b", 2)])),
        Answer::ok(modified("a", 5)).then(modified("b", 6)).then(event("DELETED", undecodable("a", 7))),
    ]);
    let first = ["added a 1", "undecodable b", "synced 2", "undecodable a"];
    let second = ["undecodable a", "undecodable b", "synced 4", "modified a 5", "added b 6", "gone a"];
    assert_eq!(changes(&server).await, [&first[..], &second].concat());
    assert_eq!(server.summaries(), ["watch-list", "watch 3", "watch-list", "list", "watch 4", "watch 7"]);
}

#[tokio::test(start_paused = true)]
async fn after_skips_the_list_and_admits_a_gap() {
    let server = Server::script([
        Answer::ok(modified("a", 6)).then(event("DELETED", object("b", 7))),
        Answer::status(410),
        watch_list(9, &[object("c", 1)]).then(error_event(410)),
        watch_list(10, &[object("c", 1)]).then_stall(),
    ]);
    let changes = during(&mut server.maps().watch().after("5").stream(), 60 * SECOND).await;
    assert_eq!(changes, ["modified a 6", "deleted b", "error 410", "added c 1", "gone a", "synced 9", "synced 10"]);
    assert_eq!(server.summaries()[..2], ["watch 5", "watch 7"]);

    for version in ["", "0"] {
        let server = Server::script([watch_list(2, &[])]);
        assert_eq!(during(&mut server.maps().watch().after(version).stream(), SECOND).await, ["synced 2"]);
    }
}

#[tokio::test(start_paused = true)]
async fn the_synced_after_relist_belongs_to_a_new_list_of_the_latest_state() {
    // The call comes before the first request, within a list, and while the end of a list is queued.
    for taken in 0..=5 {
        let first = watch_list(2, &[object("a", 1), object("b", 1)]).then(error_event(410));
        let mut old = [first, watch_list(3, &[]).then_stall()].into_iter();
        let (is_written, written) = tokio::sync::watch::channel(false);
        let server = Server::new(move |_| match *written.borrow() {
            true => watch_list(9, &[object("new", 9)]).then_stall(),
            false => old.next().unwrap(),
        });
        let mut watch = server.maps().watch().stream();
        for _ in 0..taken {
            watch.next().await.unwrap().unwrap();
        }
        is_written.send_replace(true);
        watch.relist();
        let mut changes = during(&mut watch, SECOND).await;
        changes.retain(|change| !change.starts_with("gone"));
        assert_eq!(changes, ["added new 9", "synced 9"], "{taken}");
        assert_eq!(server.sent().last().unwrap().parameter("resourceVersion"), None);
    }
}

#[tokio::test(start_paused = true)]
async fn relist_ends_a_wait() {
    let server = Server::script([watch_list(2, &[]).then_stall(), watch_list(3, &[]).then_stall()]);
    let mut watch = server.maps().watch().stream();
    assert_eq!(during(&mut watch, SECOND).await, ["synced 2"]);
    watch.relist();
    watch.relist();
    assert_eq!(during(&mut watch, SECOND).await, ["synced 3"]);
    assert_eq!(server.count(), 2);
}

#[tokio::test(start_paused = true)]
async fn a_silent_watch_is_replaced_without_a_list_or_an_error() {
    for (silence, interval) in [(None, 90), (Some(10 * SECOND), 10), (Some(Duration::ZERO), 1)] {
        let first = watch_list(2, &[]).then(bookmark(3)).then_stall();
        let server = Server::script([first].into_iter().chain((0..9).map(|_| Answer::ok("").then_stall())));
        let mut watch = server.maps().watch();
        if let Some(silence) = silence {
            watch = watch.max_silence(silence);
        }
        assert_eq!(during(&mut watch.stream(), interval * SECOND * 11 / 2).await, ["synced 2"]);
        assert_eq!(server.summaries()[1..], ["watch 3"; 5]);
    }
}

#[tokio::test(start_paused = true)]
async fn resets_of_an_idle_connection_cause_no_list_no_error_and_no_delay() {
    let server = Server::new(|sent| match sent.index {
        0 => watch_list(2, &[]),
        _ => Answer::ok("").then_wait(60 * SECOND).then_break(),
    });
    assert_eq!(during(&mut server.maps().watch().stream(), HOUR).await, ["synced 2"]);
    assert_eq!(server.summaries()[1..], ["watch 2"; 60]);
}

#[tokio::test(start_paused = true)]
async fn a_watch_that_never_gets_through_is_replaced_by_a_list() {
    let server = Server::new(|sent| match sent.parameter("watch") {
        Some(_) => Answer::ok("{").then_break(),
        None => Answer::ok(page(sent.index, "", &[object("a", sent.index)])),
    });
    let changes = during(&mut server.maps().watch().stream(), 600 * SECOND).await;
    assert!(changes.iter().any(|change| change.starts_with("modified a")), "{changes:?}");
    assert!(changes.iter().any(|change| change == "error Interrupted"), "{changes:?}");
}

#[tokio::test(start_paused = true)]
async fn a_watch_follows_a_long_retry_after() {
    for code in [429, 503] {
        let server = Server::script([watch_list(2, &[]), Answer::status(code).header("retry-after", "200")]);
        during(&mut server.maps().watch().stream(), 210 * SECOND).await;
        assert_eq!(server.summaries(), ["watch-list", "watch 2", "watch 2"]);
        assert_eq!(server.sent()[2].at.as_secs(), 200);
    }
}

#[tokio::test(start_paused = true)]
async fn no_lasting_error_makes_a_busy_loop() {
    let others: [fn() -> Answer; 8] = [
        || Answer::status(404),
        || Answer::status(410),
        || Answer::ok(error_event(410)),
        || Answer::ok(error_event(500)),
        || Answer::ok("{}"),
        || Answer::ok(modified("a", 2)),
        || Answer::ok(bookmark(2)),
        || Answer::ok(page(2, "t", &[])),
    ];
    for (index, failure) in PASSING.into_iter().chain(others).enumerate() {
        // Either all requests fail, or all but lists, or all but lists and watch-lists.
        for working in [&[][..], &["list"], &["list", "watch-list"]] {
            let server = Server::new(move |sent| match sent.summary().as_str() {
                summary if !working.contains(&summary) => failure(),
                "list" => Answer::ok(page(2, "", &[])),
                _ => watch_list(2, &[]),
            });
            during(&mut server.maps().watch().stream(), 1200 * SECOND).await;
            assert!(server.count() < 500, "{index} {working:?}: {}", server.count());
        }
    }
}

#[tokio::test(start_paused = true)]
async fn watches_that_end_after_one_bookmark_make_no_busy_loop() {
    let server = Server::new(|sent| Answer::ok(bookmark(sent.index + 6)));
    assert!(during(&mut server.maps().watch().after("5").stream(), 10 * SECOND).await.is_empty());
    assert!(server.count() <= 41, "{}", server.count());
}

#[tokio::test(start_paused = true)]
async fn a_watch_sends_nothing_while_nobody_reads_it() {
    let server = Server::new(|_| watch_list(2, &[object("a", 1)]));
    let mut watch = server.maps().watch().stream();
    sleep(HOUR).await;
    assert_eq!(server.count(), 0);
    assert_eq!(describe(watch.next().await.unwrap()), "added a 1");
    sleep(HOUR).await;
    assert_eq!(describe(watch.next().await.unwrap()), "synced 2");
    drop(watch);
    sleep(HOUR).await;
    assert_eq!(server.count(), 1);
}
