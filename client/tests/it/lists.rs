//! Lists whose pages break, expire or hold an object that does not decode.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::ListStream;
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use crate::scripted::{Answer, SECOND, Server, object, page, page_start, undecodable};

fn objects(numbers: Range<usize>) -> Vec<Value> {
    numbers.map(|number| object(&number.to_string(), 1)).collect()
}

fn whole(token: &str, numbers: Range<usize>) -> Answer {
    Answer::ok(page(7, token, &objects(numbers)))
}

/// The names, and the kinds of the errors.
async fn drain(mut stream: ListStream<ConfigMap>) -> Vec<String> {
    let mut items = Vec::new();
    while let Some(item) = stream.next().await {
        items.push(item.map_or_else(|error| format!("{:?}", error.kind()), |map| map.metadata.name.to_string()));
    }
    assert!(stream.next().await.is_none());
    items
}

#[tokio::test(start_paused = true)]
async fn later_pages_keep_the_selectors_and_drop_the_version() {
    let server = Server::script([whole("a", 0..2), whole("b", 0..0), whole("", 2..3)]);
    let list = server.maps().list().labels("tier").page_size(2).not_older_than("5").await.unwrap();
    assert_eq!((list.len(), list.resource_version.as_str()), (3, "7"));
    assert_eq!(server.summaries(), ["list", "page a", "page b"]);
    for sent in server.sent() {
        assert_eq!((sent.parameter("labelSelector"), sent.parameter("limit")), (Some("tier"), Some("2")));
        assert_eq!(sent.parameter("resourceVersion").is_some(), sent.index == 0);
        assert_eq!(sent.parameter("resourceVersionMatch").is_some(), sent.index == 0);
    }
}

#[tokio::test(start_paused = true)]
async fn a_page_that_breaks_at_any_byte_gives_each_item_once() {
    let second = page(7, "b", &objects(2..4));
    for length in 0..=second.len() {
        let broken = Answer::ok(&second[..length]).then_break();
        let server = Server::script([whole("a", 0..2), broken, Answer::ok(&second), whole("", 4..5)]);
        assert_eq!(drain(server.maps().list().stream()).await, ["0", "1", "2", "3", "4"], "{length}");
        assert_eq!(server.summaries(), ["list", "page a", "page a", "page b"]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_page_that_always_breaks_ends_the_stream_with_an_error() {
    let server = Server::new(|sent| if sent.index == 0 { whole("a", 0..2) } else { whole("", 2..4).then_break() });
    assert_eq!(drain(server.maps().list().stream()).await, ["0", "1", "Interrupted"]);
    assert_eq!(server.count(), 6);
}

#[tokio::test(start_paused = true)]
async fn a_huge_page_that_breaks_is_not_read_again() {
    let server = Server::new(|_| whole("", 0..1500).then_break());
    let mut items = drain(server.maps().list().stream()).await;
    assert_eq!(items.pop().unwrap(), "Interrupted");
    assert!(items.iter().enumerate().all(|(index, name)| *name == index.to_string()));
    assert_eq!(server.count(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_server_that_ignores_the_token_gives_no_item_twice() {
    let server = Server::new(|_| whole("a", 0..2));
    assert_eq!(drain(server.maps().list().stream()).await, ["0", "1", "Response"]);
}

#[tokio::test(start_paused = true)]
async fn a_stream_reads_only_a_bounded_way_ahead() {
    let server = Server::new(|sent| whole(&format!("t{}", sent.index), sent.index * 5..sent.index * 5 + 5));
    assert_eq!(server.maps().list().stream().take(11).count().await, 11);
    assert_eq!(server.count(), 3);

    let produced = Arc::new(AtomicUsize::new(0));
    let counter = produced.clone();
    let items = stream::repeat_with(move || {
        let number = counter.fetch_add(1, Ordering::Relaxed);
        Ok(format!("{},", object(&number.to_string(), 1)).into())
    });
    let mut stream = Server::script([Answer::ok(page_start(7, "")).chain(items)]).maps().list().stream();
    for taken in 0..3000 {
        assert_eq!(stream.next().await.unwrap().unwrap().metadata.name, taken.to_string().as_str());
        assert!(produced.load(Ordering::Relaxed) <= taken + 1010);
    }
}

#[tokio::test(start_paused = true)]
async fn an_endless_list_is_not_kept_in_memory() {
    let items = Server::new(|_| Answer::ok(page_start(7, "")).then_repeat("{},", Duration::ZERO));
    let pages = Server::new(|sent| whole(&format!("t{}", sent.index), 0..5));
    for server in [items, pages] {
        let error = server.maps().list().max_bytes(100_000).await.unwrap_err();
        assert!(error.to_string().ends_with("read it with `stream`, or raise `max_bytes` from 100000"), "{error}");
    }
}

#[tokio::test(start_paused = true)]
async fn an_expired_token_ends_a_stream_and_starts_a_whole_list_again() {
    let server = Server::script([whole("a", 0..2), Answer::status(410)]);
    assert_eq!(drain(server.maps().list().stream()).await, ["0", "1", "Status"]);

    let server = Server::script([whole("a", 0..2), Answer::status(410), whole("b", 1..3), whole("", 3..4)]);
    let list = server.maps().list().await.unwrap();
    assert_eq!(list.iter().map(|map| map.metadata.name.as_str()).collect::<Vec<_>>(), ["1", "2", "3"]);
}

#[tokio::test(start_paused = true)]
async fn a_list_whose_tokens_keep_expiring_is_read_in_one_request() {
    let server = Server::new(|sent| match (sent.parameter("continue"), sent.parameter("limit")) {
        (Some(_), _) => Answer::status(410),
        (None, Some(_)) => whole("a", 0..2),
        (None, None) => whole("", 0..4),
    });
    assert_eq!(server.maps().list().await.unwrap().len(), 4);
    assert_eq!(server.summaries(), ["list", "page a", "list", "page a", "list"]);
}

#[tokio::test(start_paused = true)]
async fn a_table_starts_again_when_its_token_expires() {
    let table = |token: &str, rows: usize| {
        let metadata = json!({"resourceVersion": "7", "continue": token});
        let rows = vec![json!({"cells": []}); rows];
        Answer::ok(json!({"kind": "Table", "apiVersion": "meta.k8s.io/v1", "metadata": metadata, "rows": rows}))
    };
    let server = Server::script([table("a", 2), Answer::status(410), table("b", 2), table("", 1)]);
    assert_eq!(server.maps().list().table().await.unwrap().rows.len(), 3);

    let server = Server::script([table("a", 2), Answer::status(410), table("b", 2), Answer::status(410), table("", 3)]);
    assert_eq!(server.maps().list().table().await.unwrap().rows.len(), 3);
    assert_eq!(server.sent()[4].parameter("limit"), None);
}

#[tokio::test(start_paused = true)]
async fn an_expired_version_is_an_error() {
    let server = Server::new(|_| Answer::status(410));
    assert_eq!(server.maps().list().exactly_at("3").await.unwrap_err().status().unwrap().code, 410);
    assert_eq!(server.maps().list().exactly_at("3").table().await.unwrap_err().status().unwrap().code, 410);
    assert_eq!(server.count(), 2);
}

#[tokio::test(start_paused = true)]
async fn an_object_that_does_not_decode_is_named_and_never_skipped_in_silence() {
    let server = Server::new(|_| Answer::ok(page(7, "", &[object("a", 1), undecodable("b", 1), object("c", 1)])));
    assert_eq!(drain(server.maps().list().stream()).await, ["a", "Decode", "c"]);
    let error = server.maps().list().await.unwrap_err();
    assert_eq!(error.object().unwrap().name(), "b");
    assert!(error.to_string().contains("data") && !error.to_string().contains("hunter2"), "{error}");
}

#[tokio::test(start_paused = true)]
async fn a_slow_reader_does_not_use_up_the_timeout() {
    let text = page(7, "", &objects(0..1200));
    let (start, end) = text.split_at(text.len() - 1000);
    let mut stream = Server::script([Answer::ok(start).then(end)]).maps().list().stream();
    stream.next().await.unwrap().unwrap();
    sleep(1000 * SECOND).await;
    let rest = drain(stream).await;
    assert_eq!((rest.len(), rest.last().unwrap().as_str()), (1199, "1199"));
}

#[tokio::test(start_paused = true)]
async fn dropping_the_future_of_next_loses_nothing() {
    let slow = |token, numbers| whole(token, numbers).then_wait(SECOND);
    let server = Server::script([slow("a", 0..2), slow("", 2..4).then_break(), slow("", 2..4)]);
    let mut stream = server.maps().list().stream();
    let mut names = Vec::new();
    loop {
        match timeout(SECOND / 20, stream.next()).await {
            Ok(Some(item)) => names.push(item.unwrap().metadata.name),
            Ok(None) => break,
            Err(_) => {}
        }
    }
    assert_eq!(names, ["0", "1", "2", "3"]);
}
