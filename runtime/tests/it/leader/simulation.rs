//! Candidates under seeded partitions, delays, crashes and edits of the Lease. No two fences are ever held at once.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use apimachinery_api::coordination::v1::Lease;
use apimachinery_runtime::leader::{Candidate, Fence};
use fastrand::Rng;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::candidate;
use crate::flaky_store::{Fate, Link, Store};

/// The fence of every term so far.
type Terms = Arc<Mutex<Vec<Fence>>>;

fn up_to(seconds: u64, random: &mut Rng) -> Duration {
    Duration::from_millis(random.u64(..seconds * 1000))
}

async fn replica(mut candidate: Candidate, terms: Terms, mut random: Rng) {
    loop {
        let Ok(term) = timeout(up_to(30, &mut random), candidate.acquire()).await else {
            continue;
        };
        let fence = term.fence();
        {
            // A fence is held from its start without a break, so any overlap shows at a start.
            let mut terms = terms.lock().unwrap();
            assert!(!terms.iter().any(Fence::is_held), "two fences are held at once");
            terms.push(fence.clone());
        }
        fence.run(sleep(up_to(60, &mut random))).await;
        if random.bool() {
            term.release().await;
        }
    }
}

fn disturb(store: &Store<Lease>, link: &Link, random: &mut Rng) {
    let mut own = random.fork();
    match random.u8(..12) {
        0 | 1 => link.set(Fate::Lost),
        2 => link.decide(|method| if method == "GET" { Fate::Answered } else { Fate::Unanswered }),
        3 => link.decide(move |_| Fate::Delayed(up_to(3, &mut own), up_to(3, &mut own))),
        4 => link.decide(move |_| match own.u8(..6) {
            0 => Fate::Delayed(up_to(30, &mut own), Duration::ZERO),
            1 => Fate::Delayed(Duration::ZERO, up_to(6, &mut own)),
            2 => Fate::Unanswered,
            3 => Fate::Refused(503),
            _ => Fate::Answered,
        }),
        5 => store.clear(),
        6 => match own.u8(..3) {
            0 => store.edit(|lease| lease.spec = Default::default()),
            1 => store.edit(|lease| lease.spec.holder_identity = None),
            _ => store.edit(|lease| {
                lease.spec.holder_identity = Some("intruder".into());
                lease.spec.lease_duration_seconds = Some(2);
            }),
        },
        _ => link.set(Fate::Answered),
    }
}

/// Returns the number of terms.
async fn simulate(seed: u64) -> usize {
    let mut random = Rng::with_seed(seed);
    let store = Store::default();
    let terms = Terms::default();
    let mut replicas = JoinSet::new();
    let mut links = Vec::new();
    for identity in ["twin", "twin", "third"] {
        let (candidate, link) = candidate(&store, identity);
        replicas.spawn(replica(candidate, terms.clone(), random.fork()));
        links.push(link);
    }

    // Every candidate has seen the Lease by then.
    sleep(Duration::from_secs(7)).await;
    for _ in 0..150 {
        disturb(&store, &links[random.usize(..links.len())], &mut random);
        sleep(up_to(8, &mut random)).await;
    }

    for link in links {
        link.set(Fate::Answered);
    }
    let before = terms.lock().unwrap().len();
    sleep(Duration::from_secs(120)).await;
    assert!(replicas.try_join_next().is_none(), "a replica has panicked with the seed {seed}");
    let count = terms.lock().unwrap().len();
    assert!(count > before, "nobody leads after the faults of the seed {seed}");
    count
}

#[tokio::test(start_paused = true)]
async fn no_two_fences_are_held_at_once() {
    let mut terms = 0;
    for seed in 0..8 {
        terms += simulate(seed).await;
    }
    assert!(terms > 80, "{terms} terms are too few to show anything");
}
