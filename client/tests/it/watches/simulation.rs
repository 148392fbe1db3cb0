//! A copy that is built from a watch's changes follows a model server through random faults.

mod model;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use apimachinery::rest::Backoff;
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::{Change, Result};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use tokio::time::{Instant, timeout_at};

use self::model::{Entry, Model, State};
use crate::scripted::{SECOND, Server};

/// Applies changes to a copy, and checks each against the model.
#[derive(Default)]
struct Reader {
    copy: State,
    /// The version that the server had at the latest call of `relist`, until a `Synced` has followed.
    relisted_at: Option<usize>,
}

impl Reader {
    fn take(&mut self, change: Result<Change<ConfigMap>>, model: &Model) {
        match change {
            Ok(Change::Added(map)) => {
                let old = self.insert(&map);
                assert!(old.is_none_or(|old| old.uid == 0), "{map:?} was added twice");
            }
            Ok(Change::Modified(map)) => {
                let old = self.insert(&map).expect("an unknown object was modified");
                let new = &self.copy[map.metadata.name.as_str()];
                assert!(old.uid == new.uid && old.version < new.version, "{old:?} became {new:?}");
            }
            Ok(Change::Deleted { key, .. }) => {
                let old = self.copy.remove(key.name()).expect("an unknown object was deleted");
                let stored = model.states[model.version()].get(key.name());
                assert!(stored.is_none_or(|stored| stored.uid != old.uid), "{key} still exists");
            }
            Ok(Change::Synced { resource_version }) => {
                let version: usize = resource_version.parse().unwrap();
                assert!(version >= self.relisted_at.take().unwrap_or_default());
                self.compare(&model.states[version]);
            }
            Ok(_) => {}
            Err(error) => {
                if let Some(key) = error.object() {
                    let unknown = Entry { uid: 0, version: 0, decodes: false };
                    self.copy.entry(key.name().to_owned()).or_insert(unknown).decodes = false;
                }
            }
        }
    }

    fn insert(&mut self, map: &ConfigMap) -> Option<Entry> {
        let uid = map.metadata.uid.parse().unwrap();
        let version = map.metadata.resource_version.parse().unwrap();
        self.copy.insert(map.metadata.name.to_string(), Entry { uid, version, decodes: true })
    }

    fn compare(&self, state: &State) {
        assert_eq!(self.copy.keys().collect::<Vec<_>>(), state.keys().collect::<Vec<_>>());
        for (ours, stored) in self.copy.values().zip(state.values()) {
            assert!(ours == stored || !(ours.decodes || stored.decodes), "{ours:?} is not {stored:?}");
        }
    }
}

async fn simulate(seed: u64) {
    const STEPS_WITH_FAULTS: usize = 120;
    let model = Arc::new(Mutex::new(Model::new(seed)));
    let shared = model.clone();
    let server = Server::new(move |sent| model::answer(&shared, sent));
    let maps = server.client().with_timeout(10 * SECOND).api::<ConfigMap>();
    let backoff = Backoff { max: 4 * SECOND, jitter: false, ..Backoff::default() };
    let mut watch = maps.watch().page_size(2).backoff(backoff).max_silence(10 * SECOND).stream();

    let mut random = SmallRng::seed_from_u64(!seed);
    let mut reader = Reader::default();
    for _ in 0..STEPS_WITH_FAULTS {
        for _ in 0..random.random_range(0..3) {
            model.lock().unwrap().write();
        }
        if random.random_bool(0.05) {
            reader.relisted_at = Some(model.lock().unwrap().version());
            watch.relist();
        }
        // A step ends in the middle of a list, or by dropping the future of `next` wherever that has got to.
        let end = Instant::now() + Duration::from_millis(random.random_range(0..8000));
        for _ in 0..random.random_range(1..10) {
            let Ok(change) = timeout_at(end, watch.next()).await else { break };
            reader.take(change.unwrap(), &model.lock().unwrap());
        }
    }

    model.lock().unwrap().has_faults = false;
    let end = Instant::now() + 200 * SECOND;
    while let Ok(change) = timeout_at(end, watch.next()).await {
        reader.take(change.unwrap(), &model.lock().unwrap());
    }
    assert_eq!(reader.relisted_at, None);
    reader.compare(model.lock().unwrap().states.last().unwrap());
}

#[tokio::test(start_paused = true)]
async fn a_copy_converges_under_random_faults() {
    for seed in 0..100 {
        println!("seed {seed}");
        simulate(seed).await;
    }
}
