//! What a cache answers is what the cluster would.

use super::*;

const ALL_NOTES: &str = "/apis/example.com/v1/notes";

#[tokio::test(start_paused = true)]
async fn reads_that_allow_it_get_the_clusters_answer_from_the_cache() {
    let upstream = Upstream::start().await;
    upstream.apply("default", "a", "red").await;
    upstream.apply("default-2", "a", "red").await;
    let proxy = upstream.proxy(&["--cache=example.com/v1/notes"]);
    settle().await;
    let version = upstream.apply("default", "b", "blue").await;

    for path in [
        format!("{ALL_NOTES}?resourceVersion=0"),
        format!("{ALL_NOTES}?resourceVersion=0&limit=500&fieldSelector=metadata.namespace!%3Ddefault"),
        format!("{NOTES}?resourceVersion={version}"),
        format!("{NOTES}?resourceVersion=1&resourceVersionMatch=NotOlderThan&labelSelector=color%3Dred"),
        format!("{NOTES}?resourceVersion=0&fieldSelector=metadata.name%3Db"),
        format!("{NOTES}?resourceVersion=0&labelSelector=none"),
        format!("{NOTES}/a?resourceVersion=0"),
        format!("{NOTES}/b?resourceVersion={version}"),
    ] {
        let (code, body) = get(&proxy, ALICE, &path).await;
        assert_eq!((code, parse(&body)), (200, parse(&get(&upstream.server, "root", &path).await.1)), "{path}");
        assert_eq!(upstream.take_forwarded(), [], "{path}");
        assert_eq!(get(&proxy, BOB, &path).await.0, 403, "{path}");
    }
}

#[tokio::test(start_paused = true)]
async fn other_reads_are_forwarded() {
    let upstream = Upstream::start().await;
    let version = upstream.apply("default", "a", "red").await;
    let proxy = upstream.proxy(&["--cache=example.com/v1/notes"]);
    settle().await;

    let json = "application/json";
    for (rest, accept) in [
        (String::new(), json),
        ("/a".to_owned(), json),
        ("/missing?resourceVersion=0".to_owned(), json),
        ("/a/status?resourceVersion=0".to_owned(), json),
        (format!("?resourceVersion={}", version + 1), json),
        (format!("?resourceVersion={version}&limit=1"), json),
        (format!("?resourceVersion={version}&resourceVersionMatch=Exact"), json),
        ("?resourceVersion=0&continue=x".to_owned(), json),
        ("?resourceVersion=0&fieldSelector=text%3Dred".to_owned(), json),
        ("?resourceVersion=0&labelSelector=%3D%3D".to_owned(), json),
        ("?resourceVersion=0&newParameter=1".to_owned(), json),
        ("?resourceVersion=x".to_owned(), json),
        ("?watch=true".to_owned(), json),
        (format!("?watch=true&resourceVersion={}", version - 1), json),
        ("?resourceVersion=0".to_owned(), "application/json;as=Table;v=v1;g=meta.k8s.io,application/json"),
        ("?resourceVersion=0".to_owned(), "application/vnd.kubernetes.protobuf"),
    ] {
        let request = http::Request::get(format!("{NOTES}{rest}")).header("accept", accept);
        let request = request.header("authorization", format!("Bearer {ALICE}"));
        proxy.respond(request.body(Body::default()).unwrap()).await;
        assert_eq!(upstream.take_forwarded().len(), 1, "{rest} as {accept}");
    }
}

#[tokio::test(start_paused = true)]
async fn many_watches_get_the_clusters_events_from_one() {
    let upstream = Upstream::start().await;
    let version = upstream.apply("default", "a", "red").await;
    let proxy = upstream.proxy(&[]);
    let watch_list = "sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true";
    let mut watches = Vec::new();
    for path in [
        format!("{ALL_NOTES}?watch=true&resourceVersion=0"),
        format!("{NOTES}?watch=true&resourceVersion={version}"),
        format!("{NOTES}?watch=true&resourceVersion={}", version + 2),
        format!("{NOTES}?watch=true&resourceVersion=0&labelSelector=color%3Dred"),
        format!("{NOTES}?watch=true&resourceVersion=0&fieldSelector=metadata.name%3Db"),
        format!("{NOTES}?watch=true&resourceVersion={version}&{watch_list}"),
    ] {
        assert_eq!(open(&proxy, BOB, &path).await.status(), 403);
        watches.push((open(&proxy, ALICE, &path).await, open(&upstream.server, "root", &path).await, path));
    }
    upstream.apply("default", "b", "blue").await;
    upstream.apply("default", "a", "green").await;
    upstream.apply("default", "b", "red").await;
    upstream.apply("other", "b", "red").await;
    let delete = http::Request::delete(format!("{NOTES}/b")).header("authorization", "Bearer root");
    assert_eq!(send(&upstream.server, delete, "").await.0, 200);

    let comparable = |mut events: Vec<Value>| {
        for bookmark in events.iter_mut().filter(|event| event["type"] == "BOOKMARK") {
            bookmark["object"].as_object_mut().unwrap().remove("text");
        }
        events
    };
    for (proxied, direct, path) in &mut watches {
        let expected = comparable(events(direct).await);
        assert!(expected.len() >= 2, "{path}");
        assert_eq!(events(proxied).await, expected, "{path}");
    }
    assert_eq!((upstream.own_watches(), upstream.take_forwarded().len()), (1, 0));
}

#[tokio::test(start_paused = true)]
async fn a_watch_gets_bookmarks_and_ends_in_time() {
    let upstream = Upstream::start().await;
    let proxy = upstream.proxy(&[]);
    let path = format!("{NOTES}?watch=true&resourceVersion=0&allowWatchBookmarks=true&timeoutSeconds=200");
    let mut watch = open(&proxy, ALICE, &path).await;
    let version = upstream.apply("other", "a", "red").await;
    sleep(Duration::from_secs(150)).await;
    let last = events(&mut watch).await.pop().unwrap();
    assert_eq!(last["type"], "BOOKMARK");
    assert_eq!(last["object"]["metadata"]["resourceVersion"], version.to_string());
    sleep(Duration::from_secs(51)).await;
    assert!(watch.body_mut().next().await.is_none());
}

#[tokio::test(start_paused = true)]
async fn a_resource_that_cannot_be_cached_is_forwarded() {
    for case in ["aggregated", "forbidden", "--max-caches=0", "--max-cache-mib=0"] {
        let upstream = Upstream::start().await;
        upstream.apply("default", "a", "red").await;
        upstream.is_aggregated.store(case == "aggregated", Ordering::SeqCst);
        upstream.may_not_watch.store(case == "forbidden", Ordering::SeqCst);
        let proxy = upstream.proxy(&Vec::from_iter(case.starts_with("--").then_some(case)));
        assert_eq!(get(&proxy, ALICE, &format!("{NOTES}?resourceVersion=0")).await.0, 200, "{case}");
        assert_eq!(upstream.take_forwarded().len(), 1, "{case}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_cache_starts_for_an_allowed_caller_and_ends_when_unused() {
    let upstream = Upstream::start().await;
    let proxy = upstream.proxy(&[]);
    let path = format!("{NOTES}?watch=true&resourceVersion=0");
    assert_eq!(open(&proxy, BOB, &path).await.status(), 403);
    assert_eq!(open(&proxy, "unknown", &path).await.status(), 401);
    settle().await;
    assert!(upstream.requests.lock().unwrap().is_empty());

    let watch = open(&proxy, ALICE, &path).await;
    sleep(Duration::from_secs(900)).await;
    assert_eq!(upstream.is_down.receiver_count(), 1);
    drop(watch);
    sleep(Duration::from_secs(700)).await;
    assert_eq!(upstream.is_down.receiver_count(), 0);

    get(&proxy, ALICE, &format!("{NOTES}?resourceVersion=0")).await;
    assert_eq!(upstream.is_down.receiver_count(), 1);
    drop(proxy);
    settle().await;
    assert_eq!(upstream.is_down.receiver_count(), 0);
}

#[tokio::test(start_paused = true)]
async fn a_watch_that_falls_behind_the_history_ends_without_a_gap() {
    let upstream = Upstream::start().await;
    let version = upstream.apply("default", "a", "red").await;
    let proxy = upstream.proxy(&[]);
    let path = format!("{NOTES}?watch=true&resourceVersion={version}");
    let mut unread = open(&proxy, ALICE, &path).await;
    for letter in 'a'..='t' {
        let patch = http::Request::patch(format!("{NOTES}/a"))
            .header("authorization", "Bearer root")
            .header("content-type", "application/merge-patch+json");
        let text = letter.to_string().repeat(1 << 20);
        assert_eq!(send(&upstream.server, patch, format!(r#"{{"text":"{text}"}}"#)).await.0, 200);
        settle().await;
    }
    assert!(unread.body_mut().next().await.is_none());
    assert_eq!(upstream.take_forwarded(), []);
    open(&proxy, ALICE, &path).await;
    assert_eq!(upstream.take_forwarded().len(), 1);
}
