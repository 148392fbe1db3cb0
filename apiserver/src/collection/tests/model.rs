//! Random writes, faults, pauses and reads, checked against a plain list of the writes.

use std::collections::BTreeMap;

use fastrand::Rng;
use tokio::time::Instant;

use super::faulty::Fault;
use super::*;

const KEYS: [&str; 6] = ["a/x", "a/y", "a/z", "ab/x", "b/x", "b/y"];
const TIERS: [&str; 3] = ["", "web", "db"];

/// A query, and the keys and tiers that it selects.
type Selects = (&'static str, fn(&str, &str) -> bool);
const SELECTIONS: [Selects; 4] = [
    ("ovens?", |_, _| true),
    ("ovens?labelSelector=tier%3Dweb", |_, tier| tier == "web"),
    ("namespaces/a/ovens?labelSelector=tier", |key, tier| key.starts_with("a/") && !tier.is_empty()),
    ("namespaces/b/ovens?fieldSelector=metadata.name%3Dx", |key, _| key == "b/x"),
];

/// Each write's revision, key and tier. A deletion has no tier.
#[derive(Default)]
struct Model(Vec<(Revision, &'static str, Option<&'static str>)>);

impl Model {
    fn list(&self, at: Revision, (_, selects): Selects) -> Vec<String> {
        let writes = self.0.iter().take_while(|(revision, ..)| *revision <= at);
        let state = BTreeMap::from_iter(writes.map(|(revision, key, tier)| (key, (revision, tier))));
        let selected = state.iter().filter(|(key, (_, tier))| tier.is_some_and(|tier| selects(key, tier)));
        selected.map(|(key, (revision, _))| format!("{key}@{revision}")).collect()
    }

    fn events(&self, after: Revision, (_, selects): Selects) -> Vec<String> {
        let mut selected = BTreeMap::new();
        let mut events = Vec::new();
        for (revision, key, tier) in &self.0 {
            let is_selected = tier.is_some_and(|tier| selects(key, tier));
            let name = match (selected.insert(key, is_selected).unwrap_or(false), is_selected) {
                (false, false) => continue,
                (false, true) => "ADDED",
                (true, true) => "MODIFIED",
                (true, false) => "DELETED",
            };
            if *revision > after {
                events.push(format!("{name} {key}@{revision}"));
            }
        }
        events
    }

    fn has(&self, key: &str) -> bool {
        self.0.iter().rfind(|(_, written, _)| *written == key).is_some_and(|(.., tier)| tier.is_some())
    }
}

struct Client {
    watch: Watch,
    selection: Selects,
    after: Revision,
    seen: Vec<String>,
    read_at: Instant,
    has_expired: bool,
}

impl Client {
    /// What it has seen is always the start of what it is owed, and a bookmark never runs ahead of that.
    async fn read(&mut self, model: &Model, compacts: bool) {
        let owed = model.events(self.after, self.selection);
        for event in self.watch.briefs().await {
            if let Some(revision) = event.strip_prefix("BOOKMARK ") {
                let later = model.events(revision.parse().unwrap(), self.selection);
                assert_eq!(self.seen.len() + later.len(), owed.len());
            } else if event == "ERROR 410" {
                assert!(compacts || self.read_at.elapsed() > Duration::from_secs(75), "a 410 without a reason");
                self.has_expired = true;
            } else {
                self.seen.push(event);
            }
        }
        assert!(owed.starts_with(&self.seen), "{:?} is not the start of {owed:?}", self.seen);
        assert_eq!(self.watch.has_ended, self.has_expired);
        self.read_at = Instant::now();
    }
}

/// Pages through a list, and checks it against the state that it names. A 410 or a 429 gives `None`.
async fn check_list(fixture: &Fixture, model: &Model, selection: Selects, options: &str) -> Option<Revision> {
    let mut listed = Vec::new();
    let mut query = options.to_owned();
    loop {
        let page = match fixture.json(&format!("v2/{}&limit=2&{query}", selection.0)).await {
            Ok(page) => page,
            Err(status) if matches!(status.code, 410 | 429) => return None,
            Err(status) => panic!("{status}"),
        };
        let revision = page["metadata"]["resourceVersion"].as_str().unwrap().parse().unwrap();
        let expected = model.list(revision, selection);
        listed.extend(items(&page));
        if let Some(remaining) = page["metadata"]["remainingItemCount"].as_u64() {
            assert_eq!(listed.len() + remaining as usize, expected.len());
        }
        if token_of(&page).is_empty() {
            assert_eq!(listed, expected);
            return Some(revision);
        }
        query = format!("continue={}", token_of(&page));
    }
}

/// Returns how many clients saw everything, and how many were told that they could not.
async fn run(seed: u64) -> (usize, usize) {
    let mut random = Rng::with_seed(seed);
    let compacts = seed.is_multiple_of(3);
    let fixture = Fixture::with(&[]).await;
    let mut model = Model::default();
    let mut clients: Vec<Client> = Vec::new();
    for _ in 0..500 {
        let latest = fixture.storage.revision().await.unwrap();
        let selection = random.choice(SELECTIONS).unwrap();
        let key = random.choice(KEYS).unwrap();
        match random.u32(..100) {
            0..12 if model.has(key) => model.0.push((fixture.delete(key).await, key, None)),
            0..50 => {
                let tier = random.choice(TIERS).unwrap();
                model.0.push((fixture.put(&oven(key, tier)).await, key, Some(tier)));
            }
            50..55 => _ = fixture.write_elsewhere().await,
            55..60 => {
                let Some(after) = check_list(&fixture, &model, selection, "").await else { continue };
                assert_eq!(after, latest);
                let path = format!("v2/{}&watch=1&allowWatchBookmarks=true&resourceVersion={after}", selection.0);
                if let Ok(body) = fixture.send(&path, "").await {
                    let watch = Watch::new(body);
                    let read_at = Instant::now();
                    clients.push(Client { watch, selection, after, seen: Vec::new(), read_at, has_expired: false });
                }
            }
            60..65 => {
                let at = random.u64(1..=latest);
                let listed = check_list(&fixture, &model, selection, &format!("resourceVersion={at}")).await;
                assert!(listed.is_none_or(|revision| revision == at));
            }
            65..70 => {
                let faults = [Fault::None, Fault::None, Fault::None, Fault::Stalled, Fault::Broken];
                fixture.storage.inject(random.choice(faults).unwrap());
            }
            70 if compacts => fixture.storage.memory().compact(latest),
            71..74 => sleep(Duration::from_secs(random.u64(..20))).await,
            _ => {
                if let Some(client) = random.choice(&mut clients) {
                    client.read(&model, compacts).await;
                }
            }
        }
    }
    fixture.storage.inject(Fault::None);
    sleep(Duration::from_secs(5)).await;
    for client in &mut clients {
        client.read(&model, compacts).await;
        if !client.has_expired {
            assert_eq!(client.seen, model.events(client.after, client.selection));
        }
    }
    let expired = clients.iter().filter(|client| client.has_expired).count();
    (clients.len() - expired, expired)
}

#[tokio::test(start_paused = true)]
async fn each_watcher_sees_every_change_once_and_in_order_or_gets_a_410() {
    let mut complete = 0;
    let mut expired = 0;
    for seed in 0..12 {
        println!("seed {seed}");
        let counts = run(seed).await;
        complete += counts.0;
        expired += counts.1;
    }
    assert!(complete > 100 && expired > 20, "{complete} watchers saw everything, and {expired} got a 410");
}
