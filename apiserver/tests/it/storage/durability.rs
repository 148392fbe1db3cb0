//! The embedded storage loses no acknowledged write when its process is killed or its disk is full.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use apimachinery_apiserver::storage::{Embedded, Entry, Storage, StorageError, Written};
use bytes::Bytes;
use futures_util::future::join_all;
use tempfile::tempdir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Command;
use tokio::signal::unix::{SignalKind, signal};
use tokio::time::sleep;

use super::conformance::{changes_until, count, entry, in_time, increment, list, put};

/// Set in a child process, to its folder.
const CHILD_FOLDER: &str = "APIMACHINERY_TEST_FOLDER";

/// Runs one test of this file again, in a process of its own.
fn child(test: &str, folder: &Path) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", &format!("storage::durability::{test}"), "--nocapture"]);
    command.env(CHILD_FOLDER, folder).stdout(Stdio::piped()).kill_on_drop(true);
    command
}

async fn write_until_killed(folder: &Path) {
    let storage = &Embedded::open_with_history(folder, 2000).await.unwrap();
    let writers = (0..6).map(|writer| async move {
        loop {
            let change = increment(storage, &format!("/{writer}")).await.unwrap();
            println!("\nacknowledged {} {} {}", change.key, count(&change.value.unwrap()), change.revision);
        }
    });
    join_all(writers).await;
}

#[tokio::test]
async fn a_hundred_kills_lose_no_acknowledged_write() {
    if let Some(folder) = std::env::var_os(CHILD_FOLDER) {
        return in_time(write_until_killed(folder.as_ref())).await;
    }
    let folder = tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut counts = BTreeMap::new();
    let mut latest = 1;
    for round in 0..100 {
        let mut child = child("a_hundred_kills_lose_no_acknowledged_write", folder.path()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let before = latest;
        let kill_after = random.u32(1..12);
        let mut acknowledged = 0;
        while let Some(line) = in_time(lines.next_line()).await.unwrap() {
            let ["acknowledged", key, count, revision] = line.split(' ').collect::<Vec<_>>()[..] else {
                continue;
            };
            let count: u64 = count.parse().unwrap();
            let revision: u64 = revision.parse().unwrap();
            // A lost write would make its count and its revision come again.
            assert!(counts.insert(key.to_owned(), count) < Some(count));
            assert!(revision > before);
            latest = latest.max(revision);

            acknowledged += 1;
            if acknowledged == kill_after {
                let second = Embedded::open(&folder).await.unwrap_err();
                assert!(second.to_string().contains("another server is using it"), "{second}");
                std::thread::sleep(Duration::from_micros(random.u64(..5000)));
                child.start_kill().unwrap();
            }
        }
        child.wait().await.unwrap();
        assert!(acknowledged >= kill_after, "the child ended by itself");

        // Mostly it is the next child that recovers the file.
        if round % 10 == 9 {
            let page = list(&Embedded::open(&folder).await.unwrap(), "/", None).await.unwrap();
            let stored: BTreeMap<_, _> = page.entries.iter().map(|it| (it.key.to_string(), count(&it.value))).collect();
            assert!(counts.iter().all(|(key, count)| stored[key] >= *count));
            assert!(page.revision >= latest);
            assert_eq!(stored.values().sum::<u64>() + 1, page.revision);
        }
    }
}

/// Writes until there is no room, and checks the storage before and after `make_room`.
async fn survive_a_full_disk(folder: &Path, fill: impl FnOnce(), make_room: impl FnOnce()) {
    let storage = Embedded::open(folder).await.unwrap();
    let value = Bytes::from(vec![7; 20_000]);
    let first = entry("/0000", value.clone(), put(&storage, "/0000", None, value.clone()).await);
    let mut written: Vec<Entry> = vec![first.clone()];
    let mut watch = storage.watch("/", 1);
    fill();

    let writing = async {
        let mut failures = 0;
        // That is long enough for several attempts to reopen the file.
        while failures < 8 {
            let key = format!("/{:04}", written.len());
            match storage.write(&key, None, Some(value.clone())).await {
                Ok(Written::At(revision)) => written.push(entry(&key, value.clone(), revision)),
                Err(StorageError::Full) => {
                    failures += 1;
                    assert_eq!(list(&storage, "/", None).await.unwrap().entries, written);
                    sleep(Duration::from_millis(100)).await;
                }
                other => panic!("{other:?}"),
            }
        }
    };
    let reading = async {
        loop {
            assert_eq!(storage.get("/0000").await.unwrap().as_ref(), Some(&first));
            sleep(Duration::from_millis(1)).await;
        }
    };
    tokio::select! {
        () = writing => {}
        () = reading => {}
    }
    assert!(Embedded::open(folder).await.unwrap_err().to_string().contains("another server is using it"));

    make_room();
    let revision = loop {
        match storage.write("/last", None, Some(value.clone())).await {
            Ok(Written::At(revision)) => break revision,
            Err(StorageError::Full) => sleep(Duration::from_millis(50)).await,
            other => panic!("{other:?}"),
        }
    };
    written.push(entry("/last", value, revision));
    let changes = changes_until(&mut watch, revision).await;
    assert!(changes.iter().map(|change| &change.key).eq(written.iter().map(|entry| &entry.key)));
    drop(storage);
    assert_eq!(list(&Embedded::open(folder).await.unwrap(), "/", None).await.unwrap().entries, written);
}

fn run(program: &str, arguments: &[&str]) {
    assert!(std::process::Command::new(program).args(arguments).status().unwrap().success(), "{program} failed");
}

fn limit_file_size(bytes: &str) {
    run("prlimit", &[&format!("--pid={}", std::process::id()), &format!("--fsize={bytes}:")]);
}

#[tokio::test]
async fn a_limit_on_the_file_size_stops_only_writes() {
    let Some(folder) = std::env::var_os(CHILD_FOLDER).map(PathBuf::from) else {
        let folder = tempdir().unwrap();
        let output = child("a_limit_on_the_file_size_stops_only_writes", folder.path()).output().await.unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("1 passed"), "{report}{}", String::from_utf8_lossy(&output.stderr));
        return;
    };
    // Unless it is handled, SIGXFSZ ends the process.
    let _handler = signal(SignalKind::from_raw(25)).unwrap();
    // With 0, even a write in place fails, as on a full file system that copies on write.
    for limit in ["500000", "0"] {
        in_time(survive_a_full_disk(&folder.join(limit), || limit_file_size(limit), || limit_file_size("unlimited")))
            .await;
    }
}

#[tokio::test]
#[ignore = "needs the right to mount a tmpfs"]
async fn a_full_file_system_stops_only_writes() {
    struct Mounted<'a>(&'a str);
    impl Drop for Mounted<'_> {
        fn drop(&mut self) {
            run("umount", &["--lazy", self.0]);
        }
    }

    let folder = tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    run("mount", &["-t", "tmpfs", "-o", "size=2m", "tmpfs", path]);
    let _mounted = Mounted(path);
    let ballast = folder.path().join("ballast");
    let fill = || fs::write(&ballast, vec![1; 1 << 20]).unwrap();
    in_time(survive_a_full_disk(folder.path(), fill, || fs::remove_file(&ballast).unwrap())).await;
}
