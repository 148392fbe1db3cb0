//! The embedded storage and its file.

use std::fs;
use std::path::{Path, PathBuf};

use apimachinery_apiserver::ErrorKind;
use apimachinery_apiserver::storage::{Embedded, Storage, StorageError};
use futures_util::StreamExt;
use redb::{Database, TableDefinition};
use tempfile::{TempDir, tempdir};

use super::conformance::{change, changes_until, delete, entry, list, put};

async fn start(history_bytes: u64) -> (Embedded, TempDir) {
    let folder = tempdir().unwrap();
    (Embedded::open_with_history(&folder, history_bytes).await.unwrap(), folder)
}

conformance!(start(64 << 20).await);
conformance!(start(500).await; old_history_is_compacted a_value_can_be_too_large);

fn file(folder: impl AsRef<Path>) -> PathBuf {
    folder.as_ref().join("objects.redb")
}

/// Seven writes, of which the last five are in the history. It must never be written anew.
const SAMPLE: &[u8] = include_bytes!("../../data/embedded/format-1.redb.gz");

fn sample() -> Vec<u8> {
    let mut bytes = Vec::new();
    std::io::copy(&mut flate2::read::GzDecoder::new(SAMPLE), &mut bytes).unwrap();
    bytes
}

#[tokio::test]
async fn a_file_of_format_1_opens_whole() {
    let folder = tempdir().unwrap();
    fs::write(file(&folder), sample()).unwrap();
    let storage = Embedded::open(&folder).await.unwrap();

    let kept = entry("/registry/kept", "older than the history", 2);
    let binary = entry("/registry/é", &b"k8s\0\xff"[..], 8);
    let latest = [entry("/registry/changed", "second", 5), entry("/registry/empty", "", 7), kept.clone(), binary];
    assert_eq!(list(&storage, "", None).await.unwrap().entries, latest);
    let oldest = [entry("/registry/changed", "first", 3), kept];
    assert_eq!(list(&storage, "", Some(3)).await.unwrap().entries, oldest);
    assert!(matches!(list(&storage, "", Some(2)).await, Err(StorageError::Compacted)));

    let changes = changes_until(&mut storage.watch("", 3), 8).await;
    assert_eq!(changes.len(), 5);
    assert_eq!(changes[1..3], [change("/registry/changed", Some("second"), 5), change("/registry/deleted", None, 6)]);
    assert_eq!(put(&storage, "/registry/deleted", None, "back").await, 9);
}

/// `content` after a number has been put into one of its tables.
fn with_format(content: &[u8], table: &str, format: u64) -> Vec<u8> {
    let folder = tempdir().unwrap();
    fs::write(file(&folder), content).unwrap();
    let database = Database::create(file(&folder)).unwrap();
    let transaction = database.begin_write().unwrap();
    let table = TableDefinition::<&[u8], &[u8]>::new(table);
    transaction.open_table(table).unwrap().insert(&b"format"[..], &format.to_be_bytes()[..]).unwrap();
    transaction.commit().unwrap();
    drop(database);
    fs::read(file(&folder)).unwrap()
}

#[tokio::test]
async fn a_file_that_cannot_be_trusted_is_refused_and_left_alone() {
    let sample = sample();
    let mut flipped = sample.clone();
    for (index, window) in sample.windows(10).enumerate() {
        if window == b"older than" {
            flipped[index] ^= 1;
        }
    }
    let cases = [
        (with_format(&sample, "apimachinery", 2), "it has format 2"),
        (with_format(&[], "other", 1), "it is not an API server's storage"),
        (b"some notes\n".to_vec(), "damaged"),
        (Vec::new(), "damaged"),
        (sample[..100].to_vec(), "damaged"),
        (sample[..sample.len() / 2].to_vec(), "damaged"),
        (flipped, "damaged"),
    ];
    for (content, reason) in cases {
        let folder = tempdir().unwrap();
        fs::write(file(&folder), &content).unwrap();
        let error = Embedded::open(&folder).await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Config);
        assert!(error.to_string().contains(reason) && error.to_string().contains("objects.redb"), "{error}");
        assert!(fs::read(file(&folder)).unwrap() == content, "{error}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_new_folder_and_its_file_are_private() {
    use std::os::unix::fs::PermissionsExt;

    let parent = tempdir().unwrap();
    let folder = parent.path().join("new/data");
    Embedded::open(&folder).await.unwrap();
    assert_eq!(folder.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    assert_eq!(file(&folder).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(folder.read_dir().unwrap().count(), 1);
}

#[tokio::test]
async fn a_crash_while_the_file_was_created_does_no_harm() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("objects.redb.new"), [0; 5000]).unwrap();
    assert_eq!(Embedded::open(&folder).await.unwrap().revision().await.unwrap(), 1);
}

#[tokio::test]
async fn dropping_ends_the_watches_and_frees_the_file() {
    let (storage, folder) = start(0).await;
    let last = delete(&storage, "/a", put(&storage, "/a", None, "a").await).await;
    let mut watch = storage.watch("/", last);
    assert!(Embedded::open(&folder).await.unwrap_err().to_string().contains("another server is using it"));

    drop(storage);
    let reopened = Embedded::open(&folder).await.unwrap();
    assert_eq!(put(&reopened, "/a", None, "a").await, last + 1);
    assert!(matches!(watch.next().await, Some(Err(StorageError::Unavailable(_)))));
}

#[tokio::test]
async fn the_file_does_not_grow_with_the_number_of_writes() {
    let (storage, folder) = start(32 << 10).await;
    for index in 0..150 {
        let key = format!("/{index}");
        let created = put(&storage, &key, None, vec![1; 15_000]).await;
        delete(&storage, &key, put(&storage, &key, Some(created), vec![2; 15_000]).await).await;
    }
    let size = file(&folder).metadata().unwrap().len();
    assert!(size < 1 << 20, "{size} bytes");
}
