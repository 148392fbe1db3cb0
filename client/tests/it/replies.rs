//! Replies that are not Kubernetes', are cut short or never end, for each way to read.

use std::time::Duration;

use apimachinery::Unstructured;
use apimachinery_api::core::v1::{ConfigMap, Pod};
use apimachinery_client::{Change, Error, ErrorKind, Result};
use serde_json::json;
use tokio::time::timeout;

use crate::scripted::{Answer, SECOND, Server, object, page, page_start, status, undecodable};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Get,
    GetOptional,
    GetUnstructured,
    GetTable,
    List,
    ListUnstructured,
    ListMetadata,
    Stream,
    Table,
    Watch,
    WatchAfter,
    Discovery,
    Log,
    LogLines,
    DeleteCollection,
}

const OBJECT_WAYS: [Way; 13] = [
    Way::Get,
    Way::GetOptional,
    Way::GetUnstructured,
    Way::GetTable,
    Way::List,
    Way::ListUnstructured,
    Way::ListMetadata,
    Way::Stream,
    Way::Table,
    Way::Watch,
    Way::WatchAfter,
    Way::Discovery,
    Way::DeleteCollection,
];

fn all_ways() -> Vec<Way> {
    [&OBJECT_WAYS[..], &[Way::Log, Way::LogLines]].concat()
}

/// Reads up to the first thing that a caller would take for an answer.
async fn read(server: &Server, way: Way) -> Result<()> {
    let maps = server.client().api::<ConfigMap>();
    let pods = server.client().api::<Pod>();
    match way {
        Way::Get => maps.get("web").await.map(drop),
        Way::GetOptional => maps.get_optional("web").await.map(drop),
        Way::GetUnstructured => maps.with_type::<Unstructured>().get("web").await.map(drop),
        Way::GetTable => maps.get_table("web").await.map(drop),
        Way::List => maps.list().await.map(drop),
        Way::ListUnstructured => maps.with_type::<Unstructured>().list().await.map(drop),
        Way::ListMetadata => maps.metadata().list().await.map(drop),
        Way::Stream => maps.list().stream().next().await.transpose().map(drop),
        Way::Table => maps.list().table().await.map(drop),
        Way::Watch | Way::WatchAfter => {
            let mut watch = maps.watch().after(if way == Way::Watch { "" } else { "5" }).stream();
            while watch.next().await.unwrap()? == Change::Resumed {}
            Ok(())
        }
        Way::DeleteCollection => maps.delete_collection().await,
        Way::Discovery => server.client().discover().await.map(drop),
        Way::Log => pods.logs("web").await.map(drop),
        Way::LogLines => {
            let mut lines = pods.logs("web").lines().await?;
            while lines.next().await.transpose()?.is_some() {}
            Ok(())
        }
    }
}

/// The error of each way, all of which must fail in time, say what was asked, and quote no body.
async fn errors(ways: &[Way], answer: impl Fn() -> Answer + Clone + Send + 'static) -> Vec<(Way, Error)> {
    let mut errors = Vec::new();
    for &way in ways {
        let answer = answer.clone();
        let server = Server::new(move |_| answer());
        // A watch rightly waits for a slow server, and tries more than once.
        let limit = if matches!(way, Way::Watch | Way::WatchAfter) { 1000 * SECOND } else { 71 * SECOND };
        let error = match timeout(limit, read(&server, way)).await {
            Ok(Err(error)) => error,
            other => panic!("{way:?} gave {other:?}"),
        };
        let text = format!("{error} {:?}", error.status());
        assert!(text.starts_with("cannot ") && !text.contains("hunter2"), "{way:?}: {text}");
        assert!(!error.is_not_found(), "{way:?}: {text}");
        errors.push((way, error));
    }
    errors
}

#[tokio::test(start_paused = true)]
async fn a_web_page_is_an_error_with_any_code() {
    for code in [200, 302, 403, 404, 502] {
        for (way, error) in errors(&all_ways(), move || Answer::html(code)).await {
            assert_eq!(error.kind(), ErrorKind::Response, "{code} {way:?}: {error}");
            assert!(error.to_string().contains("Kubernetes"), "{code} {way:?}: {error}");
            assert!(!error.is_forbidden());
        }
    }
}

#[tokio::test(start_paused = true)]
async fn json_that_is_not_kubernetes_is_an_error() {
    let bodies = [
        "",
        "{}",
        "[]",
        "null",
        "\"hunter2\"",
        r#"{"message":"hunter2"}"#,
        r#"{"items":[]}"#,
        r#"{"items":[{"id":1}]}"#,
        r#"{"status":"ok","code":200}"#,
        "<html>hunter2</html>",
    ];
    for body in bodies {
        println!("{body}");
        for (way, error) in errors(&all_ways(), move || Answer::ok(body)).await {
            // Such a watch takes an empty body for an end, and admits the gap when nonsense makes it list.
            assert!(error.kind() == ErrorKind::Response || way == Way::WatchAfter, "{body} {way:?}: {error:?}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn an_error_in_other_json_keeps_its_code() {
    let answer = || Answer::new(400, "application/json").then(json!({"error": "hunter2"}));
    for (way, error) in errors(&all_ways(), answer).await {
        assert_eq!((error.kind(), error.status().unwrap().code), (ErrorKind::Response, 400), "{way:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_failure_that_comes_with_200_is_an_error() {
    errors(&all_ways(), || Answer::ok(status(403))).await;
}

#[tokio::test(start_paused = true)]
async fn a_list_of_another_kind_is_an_error() {
    let ways = [Way::Get, Way::GetTable, Way::List, Way::Stream, Way::Table, Way::Watch, Way::Discovery];
    errors(&ways, || Answer::ok(page(1, "", &[]).replace("ConfigMapList", "SecretList"))).await;
}

#[tokio::test(start_paused = true)]
async fn a_body_that_ends_early_is_an_error() {
    let start = || format!("{}{},", page_start(1, ""), object("web", 1));
    let ways: Vec<Way> = OBJECT_WAYS.into_iter().filter(|way| *way != Way::Watch).collect();
    errors(&ways, move || Answer::ok(start())).await;
    errors(&OBJECT_WAYS, || Answer::ok(r#"{"kind":"#)).await;
    errors(&OBJECT_WAYS, || Answer::new(200, "application/vnd.kubernetes.protobuf").then("k8s\0\n\x7f")).await;
    for (way, error) in errors(&ways, move || Answer::ok(start()).then_break()).await {
        assert_eq!(error.kind(), ErrorKind::Interrupted, "{way:?}: {error}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_404_that_is_cut_short_means_neither_a_missing_object_nor_a_missing_resource() {
    let answer = || Answer::new(404, "application/json").then(r#"{"kind":"Sta"#).then_break();
    for (way, error) in errors(&[Way::GetOptional, Way::List], answer).await {
        assert!(error.kind() == ErrorKind::Interrupted && !error.is_not_served(), "{way:?}: {error:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_stall_or_a_trickle_is_an_error() {
    errors(&all_ways(), Answer::never).await;
    errors(&OBJECT_WAYS, || Answer::ok(r#"{"kind":""#).then_stall()).await;
    errors(&OBJECT_WAYS, || Answer::ok(r#"{"kind":""#).then_repeat("x", 5 * SECOND)).await;
    errors(&all_ways(), || Answer::new(500, "text/plain").then_repeat("x", SECOND)).await;
    for (way, error) in
        errors(&[Way::Log, Way::LogLines], || Answer::new(200, "text/plain").then_repeat("x\n", SECOND)).await
    {
        assert_eq!(error.kind(), ErrorKind::Timeout, "{way:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn endless_bytes_are_an_error() {
    let ways = [Way::Get, Way::Stream, Way::Table, Way::Watch, Way::Discovery, Way::Log];
    for (code, content_type) in [(200, "application/json"), (400, "text/plain")] {
        let answer = move || {
            Answer::new(code, content_type).then(r#"{"kind":""#).then_repeat("x".repeat(1 << 20), Duration::ZERO)
        };
        for (way, error) in errors(&ways, answer).await {
            assert_eq!(error.kind(), ErrorKind::Response, "{way:?}: {error}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_body_that_is_always_ready_lets_other_work_run() {
    let server = Server::new(|_| Answer::ok("").then_repeat(" ", Duration::ZERO));
    for way in [Way::Get, Way::List, Way::Watch] {
        tokio::select! {
            biased;
            outcome = read(&server, way) => panic!("{way:?} gave {outcome:?}"),
            () = tokio::task::yield_now() => assert!(server.count() > 0),
        }
    }
}

#[tokio::test(start_paused = true)]
async fn pages_that_cycle_or_stay_empty_are_an_error() {
    for cycle in [1, 3, usize::MAX] {
        for way in [Way::List, Way::Stream, Way::Table, Way::Watch] {
            let server = Server::new(move |sent| {
                let token = format!("t{}", sent.index % cycle);
                let metadata = json!({"resourceVersion": "1", "continue": token});
                match way {
                    Way::Table => {
                        Answer::ok(json!({"kind": "Table", "apiVersion": "meta.k8s.io/v1", "metadata": metadata}))
                    }
                    _ => Answer::ok(page(1, &token, &[])),
                }
            });
            let error = read(&server, way).await.unwrap_err();
            assert!(error.to_string().ends_with("the server's list does not end"), "{way:?}: {error}");
            assert!(server.count() <= cycle.min(1000) + 2, "{way:?}: {}", server.count());
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_deleted_collection_is_answered_with_any_list_or_a_success() {
    let success = json!({"kind": "Status", "apiVersion": "v1", "status": "Success"}).to_string();
    for body in [page(1, "", &[]), page(1, "", &[object("a", 1), undecodable("b", 1)]), success] {
        Server::script([Answer::ok(body)]).maps().delete_collection().await.unwrap();
    }
}

#[tokio::test(start_paused = true)]
async fn a_chain_of_sources_repeats_nothing_that_is_ours() {
    let broken = Answer::new(403, "application/json").then("{").then_break();
    for answer in [Answer::status(403), Answer::html(403), broken] {
        let error = Server::script([answer]).maps().delete("web").await.unwrap_err();
        assert_eq!(error.status().unwrap().code, 403);
        assert!(std::error::Error::source(&error).is_none(), "{error}");
    }
}
