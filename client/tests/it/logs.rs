//! A pod's log, as text, lines and bytes.

use std::time::Duration;

use apimachinery_api::core::v1::Pod;
use apimachinery_client::{Bytes, ErrorKind, LogRequest};
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::time::timeout;

use crate::scripted::{Answer, SECOND, Server};

const MIB: usize = 1 << 20;

fn text() -> Answer {
    Answer::new(200, "text/plain")
}

fn log(answer: Answer) -> LogRequest {
    Server::script([answer]).client().api::<Pod>().logs("web")
}

async fn lines(bytes: &[u8], chunk_size: usize) -> Vec<String> {
    let chunks: Vec<_> = bytes.chunks(chunk_size).map(|chunk| Ok(Bytes::copy_from_slice(chunk))).collect();
    log(text().chain(stream::iter(chunks))).lines().await.unwrap().try_collect().await.unwrap()
}

#[tokio::test(start_paused = true)]
async fn options_become_the_query() {
    let server = Server::script([text().then("one\n").then("two\n")]);
    let log = server.client().api::<Pod>().logs("web").container("old").container("app").previous().timestamps();
    assert_eq!(log.tail_lines(3).since(SECOND / 2).limit_bytes(9).await.unwrap(), "one\ntwo\n");
    let sent = &server.sent()[0];
    assert_eq!(sent.request.uri().path(), "/api/v1/namespaces/default/pods/web/log");
    let mut query: Vec<_> = sent.request.uri().query().unwrap().split('&').collect();
    query.sort();
    let expected =
        ["container=app", "limitBytes=9", "previous=true", "sinceSeconds=1", "tailLines=3", "timestamps=true"];
    assert_eq!(query, expected);
}

#[tokio::test(start_paused = true)]
async fn lines_do_not_depend_on_where_chunks_are_cut() {
    let bytes = b"one\r\n\ncaf\xC3\xA9\n\xFF\rx\nlast";
    for size in 1..=bytes.len() {
        assert_eq!(lines(bytes, size).await, ["one", "", "café", "\u{FFFD}\rx", "last"]);
    }
    assert!(lines(b"", 1).await.is_empty());
    assert_eq!(log(text()).await.unwrap(), "");
}

#[tokio::test(start_paused = true)]
async fn a_long_line_comes_in_parts_of_whole_characters() {
    let line = "€".repeat(MIB / 2);
    for size in [70_000, 4 * MIB] {
        let parts = lines(format!("{line}\n").as_bytes(), size).await;
        assert!(parts.len() == 2 && parts.iter().all(|part| part.len() <= MIB));
        assert!(parts.concat() == line);
    }
    let longest = format!("{}\r\n", "x".repeat(MIB));
    assert_eq!(lines(longest.as_bytes(), MIB + 1).await.len(), 1);
}

#[tokio::test(start_paused = true)]
async fn an_endless_log_can_be_streamed_but_not_awaited() {
    let endless = || text().then_repeat("x".repeat(MIB / 2), Duration::ZERO);
    assert_eq!(log(endless()).lines().await.unwrap().next().await.unwrap().unwrap().len(), MIB);
    let error = log(endless()).await.unwrap_err();
    assert!(error.to_string().ends_with("larger than 64 MiB"), "{error}");
}

#[tokio::test(start_paused = true)]
async fn a_log_that_breaks_off_ends_with_an_error() {
    let broken = || text().then("one\ntw").then_break();
    let lines: Vec<_> = log(broken()).follow().lines().await.unwrap().collect().await;
    assert!(matches!(&lines[..], [Ok(line), Err(error)] if line == "one" && error.kind() == ErrorKind::Interrupted));
    let chunks: Vec<_> = log(broken()).bytes().await.unwrap().collect().await;
    assert!(matches!(&chunks[..], [Ok(chunk), Err(_)] if chunk == "one\ntw"));
    let error = log(broken()).await.unwrap_err();
    assert_eq!(error.to_string(), r#"cannot read the log of pods "web" in "default": the connection was reset"#);
}

#[tokio::test(start_paused = true)]
async fn a_followed_log_may_be_silent_and_a_dropped_future_loses_nothing() {
    let mut lines = log(text().then("o").then_wait(86_400 * SECOND).then("ne\n")).follow().lines().await.unwrap();
    timeout(3600 * SECOND, lines.next()).await.unwrap_err();
    assert_eq!(lines.next().await.unwrap().unwrap(), "one");
    assert!(lines.next().await.is_none());
    assert_eq!(log(Answer::never()).follow().lines().await.unwrap_err().kind(), ErrorKind::Timeout);
}
