//! The proxy while the cluster is unreachable, and afterwards.

use super::*;

async fn go_down(upstream: &Upstream) {
    upstream.is_down.send_replace(true);
    // The reviews are used for 10 seconds.
    sleep(Duration::from_secs(11)).await;
}

#[tokio::test(start_paused = true)]
async fn nothing_stale_is_served_by_default() {
    let upstream = Upstream::start().await;
    let proxy = upstream.proxy(&[]);
    let path = format!("{NOTES}?resourceVersion=0");
    assert_eq!(get(&proxy, ALICE, &path).await.0, 200);
    upstream.is_down.send_replace(true);
    settle().await;
    assert_eq!(get(&proxy, ALICE, &path).await.0, 503);
    go_down(&upstream).await;
    assert_eq!(get(&proxy, ALICE, &path).await.0, 503);
}

#[tokio::test(start_paused = true)]
async fn a_stale_read_is_marked_and_needs_the_same_access_lately() {
    let upstream = Upstream::start().await;
    upstream.apply("default", "a", "red").await;
    let proxy = upstream.proxy(&["--serve-stale-for=5m"]);
    assert!(!open(&proxy, ALICE, NOTES).await.headers().contains_key("warning"));
    let (_, fresh) = get(&proxy, ALICE, NOTES).await;
    assert_eq!(get(&proxy, BOB, NOTES).await.0, 403);
    settle().await;
    go_down(&upstream).await;

    assert!(open(&proxy, ALICE, NOTES).await.headers()["warning"].to_str().unwrap().contains("stale"));
    assert_eq!(parse(&get(&proxy, ALICE, NOTES).await.1), parse(&fresh));
    for (token, path) in [
        (BOB, NOTES),
        ("unknown", NOTES),
        (ALICE, "/apis/example.com/v1/notes"),
        (ALICE, &format!("{NOTES}/a")),
        (ALICE, &format!("{NOTES}?watch=true&resourceVersion=0")),
        (ALICE, &format!("{NOTES}?resourceVersion=999")),
    ] {
        assert_eq!(get(&proxy, token, path).await.0, 503, "{token} {path}");
    }
    assert_eq!(get(&proxy, ALICE, NOTES).await.0, 200);
    sleep(Duration::from_secs(300)).await;
    assert_eq!(get(&proxy, ALICE, NOTES).await.0, 503);
}

#[tokio::test(start_paused = true)]
async fn what_the_cluster_has_taken_back_is_not_remembered() {
    for takes_token in [true, false] {
        let upstream = Upstream::start().await;
        let proxy = upstream.proxy(&["--serve-stale-for=5m"]);
        assert_eq!(get(&proxy, ALICE, NOTES).await.0, 200);
        if takes_token {
            upstream.reviews.state().users.clear();
        } else {
            upstream.reviews.state().allowed.clear();
        }
        sleep(Duration::from_secs(11)).await;
        assert_eq!(get(&proxy, ALICE, NOTES).await.0, if takes_token { 401 } else { 403 });
        go_down(&upstream).await;
        assert_eq!(get(&proxy, ALICE, NOTES).await.0, 503);
    }
}

#[tokio::test(start_paused = true)]
async fn nothing_is_forwarded_for_a_caller_who_is_only_remembered() {
    let upstream = Upstream::start().await;
    let proxy = upstream.proxy(&["--serve-stale-for=5m"]);
    assert_eq!(get(&proxy, ALICE, NOTES).await.0, 200);
    upstream.take_forwarded();
    upstream.reviews.state().is_down = true;
    sleep(Duration::from_secs(11)).await;

    let delete = http::Request::delete(NOTES).header("authorization", format!("Bearer {ALICE}"));
    assert_eq!(send(&proxy, delete, "").await.0, 503);
    assert_eq!(get(&proxy, ALICE, NOTES).await.0, 503);
    assert_eq!(upstream.take_forwarded(), []);
}

#[tokio::test(start_paused = true)]
async fn a_watch_ends_in_an_outage_and_resumes_without_a_gap() {
    let upstream = Upstream::start().await;
    let version = upstream.apply("default", "a", "red").await;
    let proxy = upstream.proxy(&[]);
    let path = format!("{NOTES}?watch=true&resourceVersion={version}");
    let mut watch = open(&proxy, ALICE, &path).await;
    go_down(&upstream).await;
    assert!(watch.body_mut().next().await.is_none());

    upstream.apply("default", "b", "red").await;
    upstream.is_down.send_replace(false);
    sleep(Duration::from_secs(10)).await;
    let missed = events(&mut open(&proxy, ALICE, &path).await).await;
    assert_eq!(Vec::from_iter(missed.iter().map(|event| &event["object"]["metadata"]["name"])), ["b"]);
    assert_eq!(upstream.take_forwarded(), []);
}

#[tokio::test(start_paused = true)]
async fn a_cache_that_has_missed_changes_is_filled_again() {
    let upstream = Upstream::start().await;
    let version = upstream.apply("default", "a", "red").await;
    let proxy = upstream.proxy(&["--cache=example.com/v1/notes"]);
    settle().await;
    go_down(&upstream).await;
    upstream.apply("default", "b", "red").await;
    upstream.is_compacted.store(true, Ordering::SeqCst);
    upstream.is_down.send_replace(false);
    sleep(Duration::from_secs(20)).await;

    let (_, list) = get(&proxy, ALICE, &format!("{NOTES}?resourceVersion=0")).await;
    assert_eq!(parse(&list), parse(&get(&upstream.server, "root", NOTES).await.1));
    assert_eq!(upstream.take_forwarded(), []);
    let mut watch = open(&proxy, ALICE, &format!("{NOTES}?watch=true&resourceVersion={version}")).await;
    assert_eq!((events(&mut watch).await.len(), upstream.take_forwarded().len()), (1, 1));
}
