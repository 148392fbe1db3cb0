//! A model of a server with one collection, which answers under random faults.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use apimachinery_client::{Bytes, ErrorKind};
use futures_util::{StreamExt, stream};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::scripted::{Answer, SECOND, Sent, bookmark, event, initial_events_end, object, page, status, undecodable};

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub uid: usize,
    pub version: usize,
    pub decodes: bool,
}

pub type State = BTreeMap<String, Entry>;

pub struct Model {
    random: SmallRng,
    /// The state at each resource version.
    pub states: Vec<State>,
    /// The event that led to each state.
    events: Vec<String>,
    /// The oldest version that can still be watched or paged from.
    oldest: usize,
    has_watch_list: bool,
    pub has_faults: bool,
}

impl Model {
    pub fn new(seed: u64) -> Self {
        let mut random = SmallRng::seed_from_u64(seed);
        let has_watch_list = random.random_bool(0.5);
        // The version 0 names no state, so the first is 1.
        let states = vec![State::new(); 2];
        Self { random, states, events: vec![String::new(); 2], oldest: 1, has_watch_list, has_faults: true }
    }

    pub fn version(&self) -> usize {
        self.states.len() - 1
    }

    /// Creates, changes or deletes an object, and may forget the history.
    pub fn write(&mut self) {
        let mut state = self.states[self.version()].clone();
        let name = format!("map-{}", self.random.random_range(0..6));
        let version = self.version() + 1;
        let old = state.remove(&name);
        let uid = old.as_ref().map_or(version, |old| old.uid);
        let entry = Entry { uid, version, decodes: self.random.random_bool(0.9) };
        let kind = match old {
            None => "ADDED",
            Some(_) if self.random.random_bool(0.4) => "DELETED",
            Some(_) => "MODIFIED",
        };
        self.events.push(event(kind, document(&name, &entry)));
        if kind != "DELETED" {
            state.insert(name, entry);
        }
        self.states.push(state);
        if self.random.random_bool(0.1) {
            self.oldest = version;
        }
    }

    /// A token has the version of its list, and the number of items before its page.
    fn list(&self, sent: &Sent) -> Answer {
        let (version, skipped) = match sent.parameter("continue").and_then(|token| token.split_once('-')) {
            Some((version, skipped)) => (version.parse().unwrap(), skipped.parse().unwrap()),
            None => (self.version(), 0),
        };
        if version < self.oldest {
            return Answer::status(410);
        }
        let limit = sent.parameter("limit").map_or(usize::MAX, |limit| limit.parse().unwrap());
        let state = &self.states[version];
        let items: Vec<_> = state.iter().skip(skipped).take(limit).map(|(name, entry)| document(name, entry)).collect();
        let end = skipped + items.len();
        let token = if end < state.len() { format!("{version}-{end}") } else { String::new() };
        Answer::ok(page(version, &token, &items))
    }

    fn watch(&self, shared: Arc<Mutex<Model>>, sent: &Sent) -> Answer {
        let mut start = String::new();
        let version = match sent.parameter("sendInitialEvents") {
            Some(_) if !self.has_watch_list => return Answer::status(422),
            Some(_) => {
                start.extend(
                    self.states[self.version()].iter().map(|(name, entry)| event("ADDED", document(name, entry))),
                );
                start += &initial_events_end(self.version());
                self.version()
            }
            None => sent.parameter("resourceVersion").unwrap().parse().unwrap(),
        };
        if version < self.oldest {
            return Answer::ok(event("ERROR", status(410)));
        }
        let events = stream::unfold((shared, version), |(shared, version)| async move {
            sleep(4 * SECOND).await;
            let (text, latest) = {
                let mut model = shared.lock().unwrap();
                let mut text = model.events[version + 1..].concat();
                if model.random.random_bool(0.1) {
                    text += &bookmark(model.version());
                }
                (text, model.version())
            };
            Some((Ok(Bytes::from(text)), (shared, latest)))
        });
        Answer::ok(start).chain(events.take(10))
    }
}

pub fn answer(shared: &Arc<Mutex<Model>>, sent: &Sent) -> Answer {
    let mut model = shared.lock().unwrap();
    let is_watch = sent.parameter("watch").is_some();
    let answer = if is_watch { model.watch(shared.clone(), sent) } else { model.list(sent) };
    if !model.has_faults {
        return answer;
    }
    let length = model.random.random_range(0..1000);
    match model.random.random_range(0..30) {
        0 => Answer::failure(ErrorKind::Connect),
        1 => Answer::failure(ErrorKind::Interrupted),
        2 => Answer::never(),
        3 => Answer::status([401, 403, 404, 410, 429, 500, 503][length % 7]),
        4 => Answer::html([200, 404, 502][length % 3]),
        5 => Answer::ok(event("ERROR", status([410, 429, 500][length % 3]))),
        6 => Answer::ok(["", "{}", r#"{"items":[]}"#][length % 3]),
        7..=10 => answer.cut(length).then_break(),
        11 => answer.cut(length).then_stall(),
        12 => answer.cut(length).then("\0nonsense"),
        13 | 14 => answer.cut(length),
        _ => answer,
    }
}

fn document(name: &str, entry: &Entry) -> Value {
    let mut document = if entry.decodes { object(name, entry.version) } else { undecodable(name, entry.version) };
    document["metadata"]["uid"] = json!(entry.uid.to_string());
    document
}
