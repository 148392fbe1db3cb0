//! A storage that fails, and values that do not decode.

use super::faulty::Fault;
use super::*;

/// Longer than the longest pause between two attempts to follow the storage.
async fn recover(fixture: &Fixture) {
    settle().await;
    fixture.storage.inject(Fault::None);
    sleep(Duration::from_secs(5)).await;
}

#[tokio::test(start_paused = true)]
async fn a_broken_storage_watch_resumes_unnoticed() {
    let fixture = Fixture::with(&["a/x"]).await;
    let mut watch = fixture.watch("resourceVersion=2").await;
    fixture.storage.inject(Fault::Broken);
    fixture.delete("a/x").await;
    fixture.put(&oven("a/y", "")).await;
    assert_eq!(watch.briefs().await, NONE);
    recover(&fixture).await;
    assert_eq!(watch.briefs().await, ["DELETED a/x@3", "ADDED a/y@4"]);
}

#[tokio::test(start_paused = true)]
async fn changes_that_were_compacted_unseen_end_the_watches_with_a_410() {
    let fixture = Fixture::with(&["a/x"]).await;
    let mut watch = fixture.watch("resourceVersion=2").await;
    fixture.storage.inject(Fault::Broken);
    fixture.delete("a/x").await;
    let latest = fixture.put(&oven("a/y", "")).await;
    fixture.storage.memory().compact(latest);
    recover(&fixture).await;
    assert_eq!(watch.briefs().await, ["ERROR 410"]);
    assert_eq!(fixture.watch("resourceVersion=2").await.briefs().await, ["ERROR 410"]);
    assert_eq!(items(&fixture.list("resourceVersion=0").await.unwrap()), ["a/y@4"]);
}

#[tokio::test(start_paused = true)]
async fn a_storage_that_went_back_in_time_is_read_again() {
    let fixture = Fixture::with(&["a/x", "a/y"]).await;
    let mut watch = fixture.watch("resourceVersion=3").await;
    fixture.storage.inject(Fault::Broken);
    fixture.storage.wipe();
    fixture.put(&oven("a/z", "")).await;
    recover(&fixture).await;
    assert_eq!(watch.briefs().await, ["ERROR 410"]);
    assert_eq!(items(&fixture.list("").await.unwrap()), ["a/z@2"]);
}

#[tokio::test(start_paused = true)]
async fn a_cache_that_is_not_ready_leaves_the_storage_only_the_small_reads() {
    let storage = Arc::<Faulty>::default();
    storage.inject(Fault::Overloaded);
    let fixture = Fixture::on(storage, true);
    fixture.put(&oven("a/x", "")).await;
    for query in ["", "resourceVersion=0", "limit=5&labelSelector=tier", "watch=1"] {
        let status = fixture.list(query).await.unwrap_err();
        assert_eq!(status, Status::too_many_requests("storage is (re)initializing", 1), "{query}");
    }
    assert!(!fixture.collection.is_ready());
    assert_eq!(items(&fixture.list("limit=5").await.unwrap()), ["a/x@2"]);
    assert_eq!(brief(&fixture.json("v2/namespaces/a/ovens/x?resourceVersion=0").await.unwrap()), "a/x@2");
    assert_eq!(fixture.json("v2/namespaces/a/ovens/x?resourceVersion=9").await.unwrap_err().code, 504);
    recover(&fixture).await;
    assert_eq!(items(&fixture.list("").await.unwrap()), ["a/x@2"]);
}

#[tokio::test(start_paused = true)]
async fn a_value_that_does_not_decode_fails_only_the_requests_that_need_it() {
    let fixture = Fixture::with(&["a/x", "b/y"]).await;
    let mut all = fixture.watch("resourceVersion=3").await;
    let mut other = Watch::new(fixture.send("v2/namespaces/a/ovens?watch=1&resourceVersion=3", "").await.unwrap());
    fixture.put(&oven("a/x", "")).await;
    fixture.write("b", "bad", Some(b"k8s\0\xff hunter2".to_vec())).await;
    fixture.put(&oven("a/x", "")).await;

    for (path, accept) in
        [("v2/ovens", ""), ("v2/ovens", TABLE), ("v2/ovens?labelSelector=tier", ""), ("v2/namespaces/b/ovens/bad", "")]
    {
        let status = fixture.send(path, accept).await.unwrap_err();
        assert_eq!(status.code, 500);
        assert!(status.message.contains("/registry/example.com/ovens/b/bad"), "{}", status.message);
        assert!(!status.message.contains("hunter2"));
    }
    assert_eq!(items(&fixture.list("fieldSelector=metadata.name!%3Dbad").await.unwrap()), ["a/x@6", "b/y@3"]);
    assert_eq!(all.briefs().await, ["MODIFIED a/x@4", "ERROR 500"]);
    assert_eq!(fixture.watch("").await.briefs().await, ["ADDED a/x@6", "ERROR 500"]);
    assert_eq!(other.briefs().await, ["MODIFIED a/x@4", "MODIFIED a/x@6"]);

    fixture.delete("b/bad").await;
    assert_eq!(items(&fixture.list("").await.unwrap()), ["a/x@6", "b/y@3"]);
    assert_eq!(fixture.watch("resourceVersion=4").await.briefs().await, ["ERROR 410"]);
}
