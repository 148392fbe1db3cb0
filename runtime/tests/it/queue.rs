use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use apimachinery::rest::Backoff;
use apimachinery_runtime::queue::Priority::{Backlog, Fresh};
use apimachinery_runtime::queue::WorkQueue;
use futures_util::FutureExt;
use tokio::time::{Instant, sleep};

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// Finishes the keys that are ready, and returns them in order.
fn drain(queue: &WorkQueue<u32>) -> Vec<u32> {
    let mut keys = Vec::new();
    while let Some(work) = queue.next().now_or_never() {
        keys.push(*work.key());
        work.done();
    }
    keys
}

#[tokio::test(start_paused = true)]
async fn a_key_waits_once_and_keeps_its_place() {
    let queue = WorkQueue::new();
    for key in [1, 2, 1, 3, 2] {
        queue.add(key, Fresh);
    }
    assert_eq!(queue.stats().ready, 3);
    assert_eq!(drain(&queue), [1, 2, 3]);
    assert_eq!(queue.stats().adds, 3);
}

#[tokio::test(start_paused = true)]
async fn a_key_that_is_added_during_its_work_follows_that_work() {
    let queue = WorkQueue::new();
    queue.add(1, Fresh);
    let work = queue.next().await;
    queue.add(1, Fresh);
    queue.add(1, Fresh);
    queue.add(2, Fresh);
    assert_eq!(drain(&queue), [2]);
    work.done();
    assert_eq!(drain(&queue), [1]);
}

#[tokio::test(start_paused = true)]
async fn fresh_keys_go_first_and_a_change_promotes_a_key() {
    let queue = WorkQueue::new();
    for key in [1, 2, 3] {
        queue.add(key, Backlog);
    }
    queue.add(4, Fresh);
    queue.add(3, Fresh);
    queue.add(4, Backlog);
    assert_eq!(drain(&queue), [3, 4, 1, 2]);
}

#[tokio::test(start_paused = true)]
async fn a_flood_of_changes_does_not_starve_the_backlog() {
    let queue = WorkQueue::new();
    queue.add(0, Backlog);
    for key in 1..=300 {
        queue.add(key, Fresh);
    }
    assert_eq!(drain(&queue).iter().position(|key| *key == 0), Some(100));
}

#[tokio::test(start_paused = true)]
async fn the_earliest_of_several_delays_counts() {
    let queue = WorkQueue::new();
    let start = Instant::now();
    queue.add_after(1, ms(500), Fresh);
    queue.add_after(1, ms(200), Fresh);
    queue.add_after(1, Duration::MAX, Fresh);
    queue.next().await.done();
    assert_eq!(start.elapsed(), ms(200));
    sleep(ms(1000)).await;
    assert!(drain(&queue).is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_waiting_worker_hears_of_an_earlier_key() {
    let queue = WorkQueue::new();
    let start = Instant::now();
    queue.add_after(1, ms(9000), Fresh);
    let add = async {
        sleep(ms(10)).await;
        queue.add_after(2, ms(10), Fresh);
    };
    let (work, ()) = tokio::join!(queue.next(), add);
    assert_eq!((*work.key(), start.elapsed()), (2, ms(20)));
}

#[tokio::test(start_paused = true)]
async fn the_backoff_doubles_for_each_key_and_a_success_resets_it() {
    let queue =
        WorkQueue::new().with_backoff(Backoff { initial: ms(5), max: ms(30), jitter: false, ..Backoff::default() });
    queue.add(1, Fresh);
    let mut work = queue.next().await;
    let mut waits = Vec::new();
    for has_failed in [true, true, true, true, true, false, true] {
        let start = Instant::now();
        if has_failed {
            work.failed();
        } else {
            work.again_after(ms(100));
        }
        work = queue.next().await;
        waits.push(start.elapsed().as_millis());
    }
    assert_eq!(waits, [5, 10, 20, 30, 30, 100, 5]);

    let start = Instant::now();
    queue.add(2, Fresh);
    queue.next().await.failed();
    assert_eq!((*queue.next().await.key(), start.elapsed()), (2, ms(5)));
}

#[tokio::test(start_paused = true)]
async fn a_change_ends_a_backoff_but_does_not_reset_it() {
    let queue = WorkQueue::new();
    let start = Instant::now();
    for _ in 0..4 {
        queue.add(1, Fresh);
        queue.next().await.failed();
    }
    assert_eq!(start.elapsed(), ms(0));
    queue.next().await.done();
    assert_eq!(start.elapsed(), ms(40));
}

#[tokio::test(start_paused = true)]
async fn the_key_of_a_cancelled_worker_comes_back() {
    let queue = WorkQueue::new();
    queue.add(1, Fresh);
    let other = queue.clone();
    let worker = tokio::spawn(async move {
        let _work = other.next().await;
        std::future::pending::<()>().await;
    });
    sleep(ms(3000)).await;
    assert_eq!((queue.stats().running, queue.stats().longest_running), (1, ms(3000)));
    worker.abort();
    assert_eq!(*queue.next().await.key(), 1);
}

#[tokio::test(start_paused = true)]
async fn the_rate_limit_allows_a_burst_and_then_a_steady_rate() {
    let queue = WorkQueue::new().with_rate_limit(10, 3);
    for round in 0..2 {
        let start = Instant::now();
        let mut times = Vec::new();
        for key in 0..5 {
            queue.add(key, Fresh);
            queue.next().await.done();
            times.push(start.elapsed().as_millis());
        }
        assert_eq!(times, [0, 0, 0, 100, 200], "round {round}");
        sleep(ms(60_000)).await;
    }
}

#[tokio::test(start_paused = true)]
async fn many_workers_never_share_a_key_and_lose_none() {
    let queue = WorkQueue::new();
    let running = Arc::new(Mutex::new(HashSet::new()));
    let dirty = Arc::new(Mutex::new(BTreeSet::new()));
    let mut workers = tokio::task::JoinSet::new();
    for worker in 0..8 {
        let queue = queue.clone();
        let running = running.clone();
        let dirty = dirty.clone();
        workers.spawn(async move {
            for turn in 0u64.. {
                let work = queue.next().await;
                let key: u64 = *work.key();
                assert!(running.lock().unwrap().insert(key), "two workers have {key}");
                let will_fail = (turn + worker) % 5 == 0;
                if !will_fail {
                    dirty.lock().unwrap().remove(&key);
                }
                sleep(ms((key * 7 + turn) % 11)).await;
                running.lock().unwrap().remove(&key);
                if will_fail { work.failed() } else { work.done() }
            }
        });
    }
    for step in 0..3000u64 {
        let key = step * step % 23;
        dirty.lock().unwrap().insert(key);
        queue.add_after(key, ms(step % 4), if step % 3 == 0 { Backlog } else { Fresh });
        sleep(ms(step % 2)).await;
    }
    sleep(Duration::from_secs(3600)).await;

    assert!(workers.try_join_next().is_none(), "a worker has panicked");
    assert_eq!(*dirty.lock().unwrap(), BTreeSet::new());
    let stats = queue.stats();
    assert_eq!((stats.ready, stats.delayed, stats.running), (0, 0, 0));
}
