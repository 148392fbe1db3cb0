//! What every storage must do. The live tests run this on etcd.

use std::sync::Arc;
use std::time::Duration;

use apimachinery_apiserver::storage::{Change, Changes, Entry, Page, Range, Revision, Storage, StorageError, Written};
use bytes::Bytes;
use futures_util::StreamExt;
use futures_util::future::join_all;
use tokio::time::{sleep, timeout};

/// Makes a test of each check. `$start` gives an empty storage, and something to keep until the test ends.
macro_rules! conformance {
    ($start:expr) => {
        conformance!($start;
            a_write_needs_the_revision_that_it_expects
            a_list_has_its_prefix_in_order_and_in_pages
            a_list_reads_an_earlier_state
            a_watch_has_the_past_and_then_the_future
            a_quiet_watch_reports_progress_after_its_changes
            large_values_come_whole
            concurrent_watchers_see_each_change_once_and_in_order
        );
    };
    ($start:expr; $($check:ident)*) => {$(
        #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
        async fn $check() {
            let (storage, _kept) = $start;
            crate::storage::conformance::in_time(crate::storage::conformance::$check(std::sync::Arc::new(storage))).await;
        }
    )*};
}

/// Turns a hang into a failure.
pub async fn in_time<T>(work: impl Future<Output = T>) -> T {
    timeout(Duration::from_secs(240), work).await.expect("the test hangs")
}

pub async fn put(storage: &dyn Storage, key: &str, expected: Option<Revision>, value: impl Into<Bytes>) -> Revision {
    made(storage.write(key, expected, Some(value.into())).await.unwrap())
}

pub async fn delete(storage: &dyn Storage, key: &str, expected: Revision) -> Revision {
    made(storage.write(key, Some(expected), None).await.unwrap())
}

fn made(written: Written) -> Revision {
    match written {
        Written::At(revision) => revision,
        conflict => panic!("{conflict:?}"),
    }
}

pub fn entry(key: &str, value: impl Into<Bytes>, revision: Revision) -> Entry {
    Entry { key: key.into(), value: value.into(), revision }
}

pub fn change(key: &str, value: Option<&'static str>, revision: Revision) -> Change {
    Change { key: key.into(), value: value.map(Bytes::from), revision }
}

pub async fn list(storage: &dyn Storage, prefix: &str, at: Option<Revision>) -> Result<Page, StorageError> {
    storage.list(Range { prefix, start: prefix, limit: usize::MAX, at }).await
}

/// The changes up to the first batch that reaches `revision`.
pub async fn changes_until(watch: &mut Changes, revision: Revision) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut reached = 0;
    while reached < revision {
        let batch = watch.next().await.unwrap().unwrap();
        assert!(batch.revision >= reached);
        assert!(batch.changes.iter().all(|change| reached < change.revision && change.revision <= batch.revision));
        reached = batch.revision;
        changes.extend(batch.changes);
    }
    changes
}

pub async fn keep_requesting_progress(storage: &dyn Storage) {
    loop {
        storage.request_progress();
        sleep(Duration::from_millis(10)).await;
    }
}

pub async fn a_write_needs_the_revision_that_it_expects(storage: Arc<dyn Storage>) {
    let storage = &*storage;
    assert_eq!(storage.revision().await.unwrap(), 1);
    assert_eq!(storage.get("/a").await.unwrap(), None);
    assert_eq!(put(storage, "/a", None, "one").await, 2);
    assert_eq!(put(storage, "/a", Some(2), "").await, 3);

    let current = Some(entry("/a", "", 3));
    for value in [Some(Bytes::from("other")), None] {
        for expected in [None, Some(0), Some(2), Some(4), Some(u64::MAX)] {
            assert_eq!(storage.write("/a", expected, value.clone()).await.unwrap(), Written::Conflict(current.clone()));
        }
        for expected in [Some(0), Some(3)] {
            assert_eq!(storage.write("/b", expected, value.clone()).await.unwrap(), Written::Conflict(None));
        }
    }
    assert_eq!(storage.write("/b", None, None).await.unwrap(), Written::At(3));
    assert_eq!(storage.get("/a").await.unwrap(), current);
    assert_eq!(storage.revision().await.unwrap(), 3);

    assert_eq!(delete(storage, "/a", 3).await, 4);
    assert_eq!(storage.get("/a").await.unwrap(), None);
    assert_eq!(storage.write("/a", Some(4), Some("x".into())).await.unwrap(), Written::Conflict(None));
    assert_eq!(put(storage, "/a", None, &b"\0\xff"[..]).await, 5);
    assert_eq!(storage.get("/a").await.unwrap(), Some(entry("/a", &b"\0\xff"[..], 5)));
}

pub async fn a_list_has_its_prefix_in_order_and_in_pages(storage: Arc<dyn Storage>) {
    let storage = &*storage;
    for key in ["/p/é", "/p0", "/p/a/b", "/p", "/p/a-b", "/p/B", "/p/a", "/o/z"] {
        put(storage, key, None, key).await;
    }
    let last = delete(storage, "/p/ü", put(storage, "/p/ü", None, "gone").await).await;

    let cases: [(&str, &str, usize, &[&str], bool); 9] = [
        ("/p/", "/p/", 9, &["/p/B", "/p/a", "/p/a-b", "/p/a/b", "/p/é"], false),
        ("/p/", "/p/", 2, &["/p/B", "/p/a"], true),
        ("/p/", "/p/a\0", 2, &["/p/a-b", "/p/a/b"], true),
        ("/p/", "/p/a/b", 2, &["/p/a/b", "/p/é"], false),
        ("/p/", "/a", 1, &["/p/B"], true),
        ("/p/", "/q", 9, &[], false),
        ("/p/é", "/p/é", 9, &["/p/é"], false),
        ("/none/", "/none/", 9, &[], false),
        ("", "", 2, &["/o/z", "/p"], true),
    ];
    for (prefix, start, limit, keys, has_more) in cases {
        let page = storage.list(Range { prefix, start, limit, at: None }).await.unwrap();
        let found: Vec<&str> = page.entries.iter().map(|entry| &*entry.key).collect();
        assert_eq!((&found[..], page.has_more, page.revision), (keys, has_more, last), "{prefix:?} from {start:?}");
        assert!(page.entries.iter().all(|entry| entry.value == entry.key.as_bytes()));
    }
}

pub async fn a_list_reads_an_earlier_state(storage: Arc<dyn Storage>) {
    let storage = &*storage;
    let mut random = fastrand::Rng::with_seed(7);
    let mut states = vec![list(storage, "/", None).await.unwrap()];
    for step in 0..40 {
        let key = format!("/{}", random.u8(..4));
        match storage.get(&key).await.unwrap() {
            Some(entry) if random.bool() => delete(storage, &key, entry.revision).await,
            entry => put(storage, &key, entry.map(|entry| entry.revision), step.to_string()).await,
        };
        states.push(list(storage, "/", None).await.unwrap());
    }
    for state in &states {
        assert_eq!(&list(storage, "/", Some(state.revision)).await.unwrap(), state);
    }
    for future in [42, u64::MAX] {
        assert!(matches!(list(storage, "/", Some(future)).await, Err(StorageError::FutureRevision)));
    }
}

pub async fn a_watch_has_the_past_and_then_the_future(storage: Arc<dyn Storage>) {
    let storage = &*storage;
    put(storage, "/w/a", None, "before").await;
    put(storage, "/w/a", Some(2), "past").await;
    put(storage, "/w0", None, "elsewhere").await;
    delete(storage, "/w/a", 3).await;

    let mut watch = storage.watch("/w/", 2);
    let mut late = storage.watch("/w/", 6);
    assert_eq!(changes_until(&mut watch, 5).await, [change("/w/a", Some("past"), 3), change("/w/a", None, 5)]);
    put(storage, "/w/b", None, "").await;
    assert_eq!(changes_until(&mut watch, 6).await, [change("/w/b", Some(""), 6)]);
    put(storage, "/w/c", None, "last").await;
    assert_eq!(changes_until(&mut late, 7).await, [change("/w/c", Some("last"), 7)]);
    assert_eq!(changes_until(&mut storage.watch("/w/", 1), 7).await.len(), 5);
}

pub async fn a_quiet_watch_reports_progress_after_its_changes(storage: Arc<dyn Storage>) {
    let storage = &*storage;
    put(storage, "/quiet/a", None, "mine").await;
    let latest = put(storage, "/busy/a", None, "other").await;
    let checks = async {
        let changes = changes_until(&mut storage.watch("/quiet/", 1), latest).await;
        assert_eq!(changes, [change("/quiet/a", Some("mine"), 2)]);
        assert_eq!(changes_until(&mut storage.watch("/quiet/", latest), latest).await, []);
    };
    tokio::select! {
        () = checks => {}
        () = keep_requesting_progress(storage) => {}
    }
}

pub async fn large_values_come_whole(storage: Arc<dyn Storage>) {
    let storage = &*storage;
    // Together they pass gRPC's usual limit of 4 MiB, and the size at which etcd splits a watch's response.
    let mut entries = Vec::new();
    for index in 0..6 {
        let key = format!("/large/{index}");
        let value = Bytes::from(vec![index; 1 << 20]);
        entries.push(entry(&key, value.clone(), put(storage, &key, None, value).await));
    }
    assert_eq!(list(storage, "/large/", None).await.unwrap().entries, entries);
    let changes = changes_until(&mut storage.watch("/large/", 1), 7).await;
    let watched: Vec<_> = changes.into_iter().map(|it| entry(&it.key, it.value.unwrap(), it.revision)).collect();
    assert_eq!(watched, entries);
}

/// Adds one to the number under `key`, and returns that change.
pub async fn increment(storage: &dyn Storage, key: &str) -> Result<Change, StorageError> {
    let mut current = storage.get(key).await?;
    loop {
        let value = Some(Bytes::from((current.as_ref().map_or(0, |entry| count(&entry.value)) + 1).to_string()));
        match storage.write(key, current.map(|entry| entry.revision), value.clone()).await? {
            Written::At(revision) => return Ok(Change { key: key.into(), value, revision }),
            Written::Conflict(found) => current = found,
        }
    }
}

pub fn count(value: &[u8]) -> u64 {
    str::from_utf8(value).unwrap().parse().unwrap()
}

pub async fn concurrent_watchers_see_each_change_once_and_in_order(storage: Arc<dyn Storage>) {
    const WRITERS: u64 = 8;
    const WRITES: u64 = 25;
    const LAST: Revision = 1 + WRITERS * WRITES;
    let writers = (0..WRITERS).map(|writer| {
        let storage = storage.clone();
        tokio::spawn(async move {
            let mut made = Vec::new();
            for _ in 0..WRITES {
                let change = increment(&*storage, &format!("/counters/{}", writer % 4)).await.unwrap();
                assert!(storage.revision().await.unwrap() >= change.revision);
                made.push(change);
            }
            made
        })
    });
    let watchers = (0..4).map(|watcher| {
        let storage = storage.clone();
        tokio::spawn(async move {
            // Each starts a new watch at another point.
            let mut watch = storage.watch("/counters/", 1);
            let mut seen = changes_until(&mut watch, 2 + watcher * 50).await;
            let reached = seen.last().unwrap().revision;
            if reached < LAST {
                seen.extend(changes_until(&mut storage.watch("/counters/", reached), LAST).await);
            }
            seen
        })
    });
    let (made, seen) = tokio::select! {
        both = async { tokio::join!(join_all(writers), join_all(watchers)) } => both,
        () = keep_requesting_progress(&*storage) => unreachable!(),
    };

    let mut made: Vec<_> = made.into_iter().flat_map(Result::unwrap).collect();
    made.sort_by_key(|change| change.revision);
    assert!(made.iter().map(|change| change.revision).eq(2..=LAST));
    for seen in seen {
        assert_eq!(seen.unwrap(), made);
    }
    let counters = list(&*storage, "/counters/", None).await.unwrap().entries;
    assert_eq!(counters.iter().map(|entry| count(&entry.value)).sum::<u64>(), WRITERS * WRITES);
}

/// For a storage with a short history.
pub async fn old_history_is_compacted(storage: Arc<dyn Storage>) {
    let storage = &*storage;
    let kept = put(storage, "/c/kept", None, "kept").await;
    let deleted = delete(storage, "/c/gone", put(storage, "/c/gone", None, "gone").await).await;
    loop {
        increment(storage, "/filler").await.unwrap();
        match list(storage, "/c/", Some(deleted)).await {
            Ok(page) => assert_eq!(page.entries, [entry("/c/kept", "kept", kept)]),
            Err(StorageError::Compacted) => break,
            Err(error) => panic!("{error:?}"),
        }
    }
    assert!(matches!(storage.watch("/c/", kept).next().await, Some(Err(StorageError::Compacted))));
    assert_eq!(list(storage, "/c/", None).await.unwrap().entries, [entry("/c/kept", "kept", kept)]);
    put(storage, "/c/gone", None, "back").await;
    put(storage, "/c/kept", Some(kept), "changed").await;
}

/// For a storage with etcd's limit.
pub async fn a_value_can_be_too_large(storage: Arc<dyn Storage>) {
    for size in [1600 << 10, 3 << 20] {
        let result = storage.write("/a", None, Some(vec![0; size].into())).await;
        assert!(matches!(result, Err(StorageError::TooLarge)), "{result:?}");
    }
    assert_eq!(storage.revision().await.unwrap(), 1);
}
