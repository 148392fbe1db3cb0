//! Members and connections that fail.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use apimachinery_apiserver::storage::{EtcdOptions, Storage, StorageError};
use futures_util::StreamExt;
use futures_util::future::join_all;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::time::sleep;

use super::conformance::{changes_until, count, in_time, increment, put};
use super::members::{CURRENT, Members, connect, single};

async fn until(condition: impl Fn() -> bool) {
    while !condition() {
        sleep(Duration::from_millis(20)).await;
    }
}

#[tokio::test]
async fn killing_each_member_in_turn_loses_and_repeats_nothing() {
    let mut members = Members::spawn(&CURRENT, 3, "http", &[]);
    let options = members.options();
    let storage = &connect(options.clone()).await;
    let acknowledged = &RefCell::new(Vec::new());
    let unknown = &Cell::new(0);
    let seen = RefCell::new(Vec::new());
    let stop = &Cell::new(false);

    let writers = join_all((0..4).map(|writer| async move {
        while !stop.get() {
            match increment(storage, &format!("/{}", writer % 2)).await {
                Ok(change) => acknowledged.borrow_mut().push(change),
                Err(StorageError::Unavailable(_)) => unknown.set(unknown.get() + 1),
                Err(error) => panic!("{error:?}"),
            }
        }
    }));
    let killer = async {
        for index in 0..3 {
            let before = acknowledged.borrow().len();
            until(|| acknowledged.borrow().len() > before + 20).await;
            members.kill(index);
            let before = acknowledged.borrow().len();
            until(|| acknowledged.borrow().len() > before + 20).await;
            members.revive(index);
            connect(EtcdOptions { servers: vec![options.servers[index].clone()], ..options.clone() }).await;
        }
        stop.set(true);
    };
    let watcher = async {
        let mut after = 1;
        loop {
            let mut watch = storage.watch("/", after);
            while let Some(Ok(batch)) = watch.next().await {
                after = batch.revision;
                seen.borrow_mut().extend(batch.changes);
            }
        }
    };
    let work = async {
        tokio::join!(writers, killer);
        let last = storage.revision().await.unwrap();
        until(|| seen.borrow().last().is_some_and(|change| change.revision >= last)).await;
    };
    tokio::select! {
        () = in_time(work) => {}
        () = watcher => {}
    }

    let seen = seen.into_inner();
    let mut counts = BTreeMap::new();
    for (change, revision) in seen.iter().zip(2..) {
        assert_eq!(change.revision, revision);
        let expected = counts.entry(&change.key).or_insert(0);
        *expected += 1;
        assert_eq!(count(change.value.as_ref().unwrap()), *expected);
    }
    let acknowledged = acknowledged.borrow();
    assert!(acknowledged.iter().all(|change| seen[change.revision as usize - 2] == *change));
    assert!(seen.len() <= acknowledged.len() + unknown.get());
}

#[tokio::test]
async fn a_silent_member_is_left_and_one_without_a_leader_ends_its_watches() {
    let mut members = Members::spawn(&CURRENT, 3, "http", &[]);
    // Once each member answers, a new storage chooses the first.
    for url in &members.urls {
        connect(EtcdOptions { servers: vec![url.clone()], ..members.options() }).await;
    }
    let storage = connect(members.options()).await;
    let last = put(&storage, "/a", None, "a").await;
    // One slow answer makes that storage move on, and a watch of a healthy member would never end.
    let first = connect(EtcdOptions { servers: vec![members.urls[0].clone()], ..members.options() }).await;
    let mut watch = first.watch("/", 1);
    in_time(changes_until(&mut watch, last)).await;

    members.freeze(0);
    let (read, watched) = in_time(async { tokio::join!(storage.get("/a"), watch.next()) }).await;
    assert!(read.unwrap().is_some());
    assert!(matches!(watched, Some(Err(StorageError::Unavailable(_)))));

    let second = connect(EtcdOptions { servers: vec![members.urls[1].clone()], ..members.options() }).await;
    let mut watch = second.watch("/", 1);
    in_time(changes_until(&mut watch, last)).await;
    members.kill(2);
    let ended = in_time(watch.next()).await;
    assert!(format!("{ended:?}").contains("no leader"), "{ended:?}");
}

#[tokio::test]
async fn a_write_whose_answer_is_lost_is_neither_repeated_nor_a_conflict() {
    let (direct, members) = single(&CURRENT).await;
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let servers = vec![listener.local_addr().unwrap().to_string(), members.urls[0].clone()];
    let (mute, muted) = oneshot::channel();

    let relay = async {
        let (mut client, _) = listener.accept().await.unwrap();
        let mut server = TcpStream::connect(members.urls[0].trim_start_matches("http://")).await.unwrap();
        tokio::select! {
            biased;
            _ = muted => {}
            _ = tokio::io::copy_bidirectional(&mut client, &mut server) => panic!("the connection ended"),
        }
        let mut watch = direct.watch("/", 1);
        tokio::select! {
            _ = tokio::io::copy(&mut client, &mut server) => panic!("the connection ended"),
            _ = changes_until(&mut watch, 2) => {}
        }
    };
    let writer = async {
        let storage = connect(EtcdOptions { servers, ..members.options() }).await;
        mute.send(()).unwrap();
        let result = storage.write("/a", None, Some("a".into())).await;
        assert!(matches!(result, Err(StorageError::Unavailable(_))), "{result:?}");
        assert_eq!(storage.get("/a").await.unwrap().unwrap().revision, 2);
    };
    in_time(async { tokio::join!(relay, writer) }).await;
}
