//! Two processes compete for a Lease, and are killed, paused and cut off. No two ever work at once.

mod replica;

use std::time::Duration;

use apimachinery::meta::MicroTime;
use apimachinery_api::coordination::v1::Lease;
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::Client;
use apimachinery_relay::Fault;
use apimachinery_runtime::leader::LeaderElection;
use tokio::time::{sleep, timeout};

use self::replica::{LEASE, Language, Replica, Steps};
use crate::support::{PATIENCE, in_new_namespace};

#[derive(Clone, Copy, Debug)]
enum Accident {
    Killed,
    Paused,
    CutOff,
    /// Its requests get no answer.
    Stalled,
}

struct Pair {
    client: Client,
    replicas: [Replica; 2],
    steps: Steps,
}

impl Pair {
    /// A Rust replica that leads, and another that stands by.
    async fn start(other: Language, lease_seconds: u64, steps_a_reconcile: u32, releases: bool) -> Self {
        let client = in_new_namespace().await;
        let mut work = ConfigMap::default();
        work.metadata.name = "work".into();
        work.data.insert("steps", steps_a_reconcile.to_string().into());
        client.api().create(&work).await.unwrap();

        let steps = Steps::default();
        let first = Replica::new(Language::Rust, 0, client.namespace(), lease_seconds, steps.clone()).await;
        let mut second = Replica::new(other, 1, client.namespace(), lease_seconds, steps.clone()).await;
        if releases {
            second.release_on_shutdown();
        }
        let mut pair = Self { client, replicas: [first, second], steps };
        pair.replicas[0].start();
        pair.next_step(Some(0)).await;
        pair.replicas[1].start();
        pair
    }

    /// Waits for a step of the replica `index` or of any, and returns who made it.
    async fn next_step(&self, index: Option<usize>) -> usize {
        let start = MicroTime::now().unix_micros();
        let is_wanted = |(time, who): &(i64, usize)| *time > start && index.is_none_or(|index| index == *who);
        let wait = async {
            loop {
                if let Some((_, who)) = self.steps.lock().unwrap().last().copied().filter(is_wanted) {
                    return who;
                }
                sleep(Duration::from_millis(23)).await;
            }
        };
        timeout(PATIENCE, wait).await.expect("a replica takes over")
    }

    /// Lets `accident` happen to the leader, waits until the other works, and brings the first back.
    async fn survive(&mut self, accident: Accident) {
        let leader = self.next_step(None).await;
        let replica = &mut self.replicas[leader];
        match accident {
            Accident::Killed => replica.kill().await,
            Accident::Paused => replica.signal("STOP").await,
            Accident::CutOff => replica.relay.cut_off(),
            Accident::Stalled => replica.relay.inject_always(Fault::StallBeforeForwarding, |_| true),
        }
        self.next_step(Some(1 - leader)).await;

        let replica = &mut self.replicas[leader];
        match accident {
            Accident::Killed => replica.start(),
            // client-go would go on working until its renewal has failed.
            Accident::Paused if replica.language == Language::Go => {
                replica.kill().await;
                replica.start();
            }
            Accident::Paused => replica.signal("CONT").await,
            Accident::CutOff => replica.relay.let_through(),
            Accident::Stalled => {
                replica.relay.heal();
                replica.relay.reset_connections();
            }
        }
        // If the old leader were to work on, this is when.
        sleep(Duration::from_secs(1)).await;
    }

    /// How long nobody worked, each time that the work passed from one replica to the other.
    fn handovers(&self) -> Vec<Duration> {
        let mut steps = self.steps.lock().unwrap().clone();
        steps.sort_unstable();
        let changes = steps.windows(2).filter(|pair| pair[0].1 != pair[1].1);
        let gaps = changes.map(|pair| Duration::from_micros(pair[1].0.abs_diff(pair[0].0))).collect();
        println!("{} steps, with the handovers {gaps:.1?}", steps.len());
        gaps
    }

    async fn transitions(&self) -> usize {
        let lease = self.client.api::<Lease>().get(LEASE).await.unwrap();
        lease.spec.lease_transitions.unwrap().try_into().unwrap()
    }
}

/// Each accident happens to both replicas, so each one that has lost must campaign again.
async fn survive_all(other: Language) {
    let mut pair = Pair::start(other, 7, u32::MAX, false).await;
    for accident in [Accident::Paused, Accident::CutOff, Accident::Stalled, Accident::Killed] {
        pair.survive(accident).await;
        pair.survive(accident).await;
    }
    // Steps are 10 ms apart, so replicas that worked at once would hand over many times, and with no gap.
    let handovers = pair.handovers();
    assert!(handovers.len() >= 8 && handovers.len() <= pair.transitions().await);
    assert!(handovers.iter().all(|gap| *gap > Duration::from_millis(500)));
}

#[tokio::test]
async fn two_replicas_never_work_at_once() {
    survive_all(Language::Rust).await;
}

#[tokio::test]
async fn a_replica_and_client_go_never_work_at_once() {
    survive_all(Language::Go).await;
}

#[tokio::test]
async fn a_replica_and_client_go_understand_each_others_release() {
    // This Lease outlasts the test, so only a release hands it over.
    let mut pair = Pair::start(Language::Go, 3600, 20, true).await;
    for leader in [0, 1] {
        pair.replicas[leader].shut_down().await;
        pair.next_step(Some(1 - leader)).await;
        pair.replicas[leader].start();
    }
    assert_eq!((pair.handovers().len(), pair.transitions().await), (2, 2));
}

#[tokio::test]
async fn a_leader_restores_its_deleted_lease() {
    let client = in_new_namespace().await;
    let election = LeaderElection::new().lease_duration(PATIENCE * 2).renew_deadline(PATIENCE);
    let term = election.candidate(LEASE, client.clone()).unwrap().acquire().await;
    let leases = client.api::<Lease>();
    let deleted = leases.get(LEASE).await.unwrap();
    leases.delete(LEASE).await.unwrap();
    let restored = leases.wait_until(LEASE, PATIENCE, |lease| lease.metadata.uid != deleted.metadata.uid).await;
    assert_eq!(restored.unwrap().spec.acquire_time, deleted.spec.acquire_time);
    assert!(term.fence().is_held());
}
