//! One member of etcd.

use std::time::Duration;

use apimachinery_apiserver::storage::{Etcd, EtcdOptions, Storage, StorageError};
use futures_util::StreamExt;
use tokio::time::sleep;

use super::conformance::{change, changes_until, delete, in_time, keep_requesting_progress, list, put};
use super::members::{CURRENT, Members, OLD, connect, single};

conformance!(single(&CURRENT).await);
conformance!(single(&CURRENT).await; a_value_can_be_too_large);
conformance!(compacting().await; old_history_is_compacted);

async fn compacting() -> (Etcd, Members) {
    let members = Members::spawn(&CURRENT, 1, "http", &[]);
    (connect(EtcdOptions { compaction_interval: Duration::from_millis(300), ..members.options() }).await, members)
}

mod old_etcd {
    use super::*;

    conformance!(single(&OLD).await;
        a_write_needs_the_revision_that_it_expects
        a_list_has_its_prefix_in_order_and_in_pages
        a_watch_has_the_past_and_then_the_future
        large_values_come_whole
        concurrent_watchers_see_each_change_once_and_in_order
    );

    #[tokio::test]
    async fn progress_does_not_overtake_changes() {
        let (storage, _members) = single(&OLD).await;
        let last = put(&storage, "/a", None, "a").await;
        for _ in 0..5 {
            let mut watch = storage.watch("/", 1);
            tokio::select! {
                changes = in_time(changes_until(&mut watch, last)) => assert_eq!(changes.len(), 1),
                () = keep_requesting_progress(&storage) => {}
            }
        }
    }

    #[tokio::test]
    async fn a_deletion_at_the_compacted_revision_is_not_skipped() {
        let (storage, members) = single(&OLD).await;
        let created = put(&storage, "/a", None, "a").await;
        let deleted = delete(&storage, "/a", created).await;
        put(&storage, "/b", None, "b").await;
        members.etcdctl(&["compact", "--physical", &deleted.to_string()]);
        assert!(matches!(in_time(storage.watch("/", created).next()).await, Some(Err(StorageError::Compacted))));
        assert_eq!(in_time(changes_until(&mut storage.watch("/", deleted), 4)).await, [change("/b", Some("b"), 4)]);
    }
}

#[tokio::test]
async fn compaction_goes_on_from_another_servers_and_says_how_far_it_went() {
    let (storage, members) = single(&CURRENT).await;
    members.etcdctl(&["put", "compact_rev_key", "0"]);
    let compactor = Etcd::new(EtcdOptions { compaction_interval: Duration::from_millis(50), ..members.options() });
    in_time(async {
        while list(&storage, "/", Some(3)).await.is_ok() || storage.revision().await.unwrap() < 6 {
            sleep(Duration::from_millis(50)).await;
        }
    })
    .await;
    drop(compactor);
    let announced = members.etcdctl(&["get", "--print-value-only", "compact_rev_key"]).trim().parse().unwrap();
    list(&storage, "/", Some(announced)).await.unwrap();
    assert!(matches!(list(&storage, "/", Some(announced - 2)).await, Err(StorageError::Compacted)));
}

#[tokio::test]
async fn a_revision_that_spans_fragments_comes_in_one_batch() {
    let members = Members::spawn(&CURRENT, 1, "http", &["--max-request-bytes=200000".to_owned()]);
    let storage = connect(members.options()).await;
    for index in 0..12 {
        put(&storage, &format!("/{index}/{}", "k".repeat(90_000)), None, "").await;
    }
    members.etcdctl(&["del", "--prefix", "/"]);
    let batch = in_time(storage.watch("/", 13).next()).await.unwrap().unwrap();
    assert_eq!((batch.changes.len(), batch.revision), (12, 14));
}

#[tokio::test]
async fn a_write_that_finds_etcd_full_was_not_made() {
    let members = Members::spawn(&CURRENT, 1, "http", &["--quota-backend-bytes=1000000".to_owned()]);
    let storage = connect(members.options()).await;
    for index in 0..10_000 {
        let key = format!("/{index}");
        if let Err(StorageError::Full) = storage.write(&key, None, Some(vec![0; 50_000].into())).await {
            assert_eq!(storage.get(&key).await.unwrap(), None);
            return;
        }
    }
    panic!("etcd never filled up");
}

#[tokio::test]
async fn dropping_a_watch_ends_it_in_etcd() {
    let (storage, members) = single(&CURRENT).await;
    let open_streams = || {
        let url = format!("{}/metrics", members.urls[0]);
        let output = std::process::Command::new("curl").args(["--silent", "--noproxy", "*", &url]).output().unwrap();
        let metrics = String::from_utf8(output.stdout).unwrap();
        metrics
            .lines()
            .find_map(|line| line.strip_prefix("etcd_debugging_mvcc_watch_stream_total "))
            .unwrap()
            .to_owned()
    };
    let last = put(&storage, "/a", None, "a").await;
    let mut watch = storage.watch("/", 1);
    in_time(changes_until(&mut watch, last)).await;
    assert_eq!(open_streams(), "1");
    drop(watch);
    in_time(async {
        while open_streams() != "0" {
            sleep(Duration::from_millis(50)).await;
        }
    })
    .await;
}
