//! The storage in memory.

use apimachinery_apiserver::storage::{Memory, StorageError};
use bytes::Bytes;

use super::conformance::{entry, list, put};

conformance!((Memory::new(), ()));
conformance!((Memory::new(), ()); old_history_is_compacted a_value_can_be_too_large);

#[tokio::test]
async fn compaction_keeps_the_state_that_it_names() {
    let storage = Memory::new();
    let first = put(&storage, "/a", None, "first").await;
    let second = put(&storage, "/a", Some(first), "second").await;
    let third = put(&storage, "/a", Some(second), "third").await;
    storage.compact(second);
    assert!(matches!(list(&storage, "/", Some(first)).await, Err(StorageError::Compacted)));
    assert_eq!(list(&storage, "/", Some(second)).await.unwrap().entries, [entry("/a", "second", second)]);
    storage.compact(u64::MAX);
    assert!(matches!(list(&storage, "/", Some(second)).await, Err(StorageError::Compacted)));
    assert_eq!(list(&storage, "/", None).await.unwrap().entries, [entry("/a", "third", third)]);
}

#[tokio::test]
async fn large_values_shorten_the_history() {
    let storage = Memory::new();
    let value = Bytes::from(vec![0; 1 << 20]);
    let mut latest = put(&storage, "/a", None, value.clone()).await;
    for _ in 0..70 {
        latest = put(&storage, "/a", Some(latest), value.clone()).await;
    }
    assert!(list(&storage, "/", Some(latest - 64)).await.is_ok());
    assert!(matches!(list(&storage, "/", Some(latest - 65)).await, Err(StorageError::Compacted)));
}
