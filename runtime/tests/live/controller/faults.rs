//! Under seeded faults every cache converges, no key is lost, and no child is created twice.

use std::collections::BTreeMap;

use apimachinery::Metadata;
use apimachinery::rest::Backoff;
use apimachinery_relay::Fault;
use apimachinery_runtime::cache::Cache;
use fastrand::Rng;

use super::*;

const NAMES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

const FAULTS: [Fault; 6] = [
    Fault::ResetBeforeForwarding,
    Fault::ResetAfterForwarding,
    Fault::ResetInBody(200),
    Fault::TooManyRequestsEvent,
    Fault::Expired,
    Fault::ExpiredEvent,
];

/// Keeps as many children as the tray's size. Their names are generated, so only a true read prevents doubles. It
/// deletes none, so a double stays to be counted.
async fn keep_children(tray: Arc<Tray>, context: Context<Tray>) -> Result<Action> {
    for _ in context.owned::<ConfigMap>().await?.len()..tray.spec.size as usize {
        let mut child = ConfigMap::default();
        child.set_generate_name("child-");
        context.create_owned(&child).await?;
    }
    context.status().edit(|it| it.status.size = tray.spec.size).await?;
    Ok(Action::done())
}

/// An operator behind a faulty relay, and a user who is not.
struct Trial {
    seed: u64,
    random: Rng,
    user: Client,
    relay: Relay,
    trays: Cache<Tray>,
    children: Cache<ConfigMap>,
    _operator: Operator,
}

impl Trial {
    async fn start(seed: u64) -> Self {
        let user = set_up().await;
        for name in NAMES {
            user.api().create(&tray(name)).await.unwrap();
        }
        let (sender, mut contexts) = watch::channel(None);
        let controller = Controller::new(move |tray, context: Context<Tray>| {
            sender.send_replace(Some(context.clone()));
            keep_children(tray, context)
        });
        let backoff = Backoff { initial: Duration::from_millis(5), max: Duration::from_secs(1), ..Backoff::default() };
        let relay = Relay::start().await;
        let operator = Operator::start(&through(&relay, &user), controller.owns::<ConfigMap>().backoff(backoff));
        let context = timeout(PATIENCE, contexts.wait_for(Option::is_some)).await.unwrap().unwrap().clone().unwrap();

        // Whatever the seed, a child is created of which the operator does not hear.
        relay.inject_once(Fault::ResetAfterForwarding, |request| request.method == "POST");
        relay.inject_once(Fault::ExpiredEvent, |request| request.is_watch() && !request.is_watch_list());
        relay.inject_at_random(seed, 0.15, &FAULTS);
        Self {
            seed,
            random: Rng::with_seed(seed),
            user,
            relay,
            trays: context.cache().unwrap(),
            children: context.cache().unwrap(),
            _operator: operator,
        }
    }

    async fn disturb(&mut self, steps: usize) {
        for _ in 0..steps {
            let name = NAMES[self.random.usize(..NAMES.len())];
            self.user.api::<Tray>().edit(name, |tray| tray.spec.size += 1).await.unwrap();
            match self.random.u8(..12) {
                0 => self.relay.reset_connections(),
                1 => self.relay.hold_events(),
                2..=4 => self.relay.release_events(),
                5 => self.relay.delay_events(Duration::from_millis(self.random.u64(..100))),
                6 => self.delete_a_child().await,
                _ => {}
            }
            sleep(Duration::from_millis(self.random.u64(..200))).await;
        }
    }

    async fn delete_a_child(&self) {
        let maps = self.user.api::<ConfigMap>();
        if let Some(child) = maps.list().await.unwrap().into_iter().next() {
            maps.delete(child.name()).await.unwrap();
        }
    }

    async fn heal_and_check(self) {
        let seed = self.seed;
        // Each watch must resume at least once, so that one of them gets the 410.
        self.relay.release_events();
        self.relay.delay_events(Duration::ZERO);
        self.relay.reset_connections();
        let has_had = |fault| self.relay.requests().iter().any(|request| request.fault == Some(fault));
        eventually("the faults", async || has_had(Fault::ExpiredEvent) && has_had(Fault::ResetAfterForwarding)).await;
        self.relay.heal();

        eventually(&format!("convergence with the seed {seed}"), async || {
            let trays: Vec<Tray> = self.user.api().list().await.unwrap().into_iter().collect();
            let children: Vec<ConfigMap> = self.user.api().list().await.unwrap().into_iter().collect();
            let is_complete = |tray: &Tray| {
                let count = children.iter().filter(|child| child.is_controlled_by(tray).unwrap()).count() as i32;
                assert!(count <= tray.spec.size, "a child of {} was created twice with the seed {seed}", tray.name());
                count == tray.spec.size && tray.status.size == tray.spec.size
            };
            assert_eq!(trays.len(), NAMES.len());
            trays.iter().all(is_complete) && shows(&self.trays, &trays) && shows(&self.children, &children)
        })
        .await;
    }
}

fn shows<T: Object + Metadata + PartialEq>(cache: &Cache<T>, stored: &[T]) -> bool {
    let cached = cache.keys().into_iter().filter_map(|key| cache.peek(&key));
    let cached: BTreeMap<String, Arc<T>> = cached.map(|object| (object.name().to_owned(), object)).collect();
    cached.len() == stored.len()
        && stored.iter().all(|object| cached.get(object.name()).is_some_and(|it| **it == *object))
}

#[tokio::test]
async fn under_seeded_faults_no_key_is_lost_and_no_child_is_made_twice() {
    let run = async |seed| {
        let mut trial = Trial::start(seed).await;
        trial.disturb(40).await;
        trial.heal_and_check().await;
    };
    futures_util::future::join_all((1..=4).map(run)).await;
}

#[tokio::test]
async fn across_a_restart_no_key_is_lost_and_no_child_is_made_twice() {
    let mut trial = Trial::start(5).await;
    trial.disturb(10).await;
    // The operator is in the middle of these when the server dies.
    trial.relay.release_events();
    trial.user.api::<Tray>().edit("a", |tray| tray.spec.size += 30).await.unwrap();
    let restart = tokio::process::Command::new(std::env::var_os("APIMACHINERY_RESTART").unwrap()).status();
    assert!(restart.await.unwrap().success());
    eventually("the CRD", async || trial.user.api::<Tray>().get("a").await.is_ok()).await;
    trial.disturb(10).await;
    trial.heal_and_check().await;
}
