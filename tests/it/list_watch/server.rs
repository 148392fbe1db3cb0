//! A server of ovens that misbehaves in every way that a client must survive.

use std::collections::BTreeMap;
use std::time::Duration;

use apimachinery::codec::{CodecFactory, Event, Format};
use apimachinery::meta::{List, ListOptions, ObjectMeta, Status, StatusReason};
use apimachinery::rest::{Request, Verb, WatchStart};
use apimachinery::{GroupResource, Object, Reflect};
use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "kitchen.example.com", version = "v1", kind = "Oven", plural = "ovens", namespaced)]
pub struct StoredOven {
    #[api(tag = 1)]
    pub metadata: ObjectMeta,
    #[api(tag = 2)]
    pub spec: StoredSpec,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct StoredSpec {
    /// The client's type has a string here, so it cannot decode an oven that has this set.
    #[api(tag = 2, omit_empty)]
    pub fuel: Option<i32>,
}

/// A namespace and a name.
pub type Key = (String, String);

/// A way in which the server misbehaves for as long as it lives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Defect {
    None,
    WatchIsNotAllowed,
    WatchSendsAnError,
    WatchEndsAtOnce,
    WatchBreaks,
    WatchIsNotKubernetes,
    TokensAreRefused,
    TokensExpire,
    TokensRepeat,
    PagesBreak,
    WatchListIsRefused,
    WatchListIsIgnored,
    VersionsAreTooLarge,
    ListsHaveNoVersion,
}

pub const DEFECTS: [Defect; 14] = [
    Defect::None,
    Defect::WatchIsNotAllowed,
    Defect::WatchSendsAnError,
    Defect::WatchEndsAtOnce,
    Defect::WatchBreaks,
    Defect::WatchIsNotKubernetes,
    Defect::TokensAreRefused,
    Defect::TokensExpire,
    Defect::TokensRepeat,
    Defect::PagesBreak,
    Defect::WatchListIsRefused,
    Defect::WatchListIsIgnored,
    Defect::VersionsAreTooLarge,
    Defect::ListsHaveNoVersion,
];

pub enum Response {
    Unreachable,
    Rejected(Status),
    Body { bytes: Vec<u8>, breaks_off: bool, lasts: Duration },
}

struct Write {
    key: Key,
    event: Event<StoredOven>,
    /// Whether every watch sends this event without its name.
    is_damaged: bool,
}

pub struct Server {
    pub random: TestRng,
    pub format: Format,
    pub defect: Defect,
    /// While this holds, objects change and requests fail at random.
    pub is_busy: bool,
    /// The write at index `i` made resource version `i + 2`. The empty collection has version 1.
    history: Vec<Write>,
    oldest_version: usize,
}

impl Server {
    pub fn new(random: TestRng, format: Format, defect: Defect) -> Self {
        let mut server = Self { random, format, defect, is_busy: true, history: Vec::new(), oldest_version: 1 };
        for _ in 0..10 {
            server.write();
        }
        server
    }

    pub fn version(&self) -> usize {
        self.history.len() + 1
    }

    pub fn state_at(&self, version: usize) -> BTreeMap<Key, StoredOven> {
        let mut state = BTreeMap::new();
        for write in &self.history[..version - 1] {
            match &write.event {
                Event::Added(oven) | Event::Modified(oven) => state.insert(write.key.clone(), oven.clone()),
                _ => state.remove(&write.key),
            };
        }
        state
    }

    fn write(&mut self) {
        let key = (format!("n{}", self.random.random_range(0..2)), format!("o{}", self.random.random_range(0..5)));
        let mut oven = StoredOven::default();
        oven.metadata.namespace = key.0.as_str().into();
        oven.metadata.name = key.1.as_str().into();
        oven.metadata.resource_version = (self.version() + 1).to_string().into();
        oven.spec.fuel = self.random.random_bool(0.2).then_some(1);
        let event = if !self.state_at(self.version()).contains_key(&key) {
            Event::Added(oven)
        } else if self.random.random_bool(0.5) {
            Event::Modified(oven)
        } else {
            Event::Deleted(oven)
        };
        let is_damaged = self.random.random_bool(0.03);
        self.history.push(Write { key, event, is_damaged });
    }

    /// Changes some objects, and now and then forgets the history.
    fn pass_time(&mut self) {
        if !self.is_busy {
            return;
        }
        for _ in 0..self.random.random_range(0..3) {
            self.write();
        }
        if self.random.random_bool(0.05) {
            self.oldest_version = self.version();
        }
    }

    pub fn answer(&mut self, request: &Request) -> Response {
        self.pass_time();
        let accident = if self.is_busy { self.random.random_range(0..20) } else { u32::MAX };
        match accident {
            0 => return Response::Unreachable,
            1 => return Response::Rejected(Status::too_many_requests("busy", 2)),
            2 => return Response::Rejected(Status::internal("etcd is away")),
            _ => {}
        }
        let options: ListOptions = request.options().unwrap();
        let answer = if request.verb() == Some(Verb::List) { self.list(&options) } else { self.watch(&options) };
        match answer {
            Response::Body { mut bytes, lasts, .. } if matches!(accident, 3 | 4) => {
                bytes.truncate(self.random.random_range(0..=bytes.len()));
                // A proxy may close a response properly although it has lost the rest.
                Response::Body { bytes, breaks_off: accident == 3, lasts }
            }
            answer => answer,
        }
    }

    fn too_large(&self, options: &ListOptions) -> Option<Status> {
        let wanted: usize = options.resource_version.parse().ok()?;
        let is_too_large = wanted > self.version() || self.defect == Defect::VersionsAreTooLarge;
        is_too_large.then(|| Status::resource_version_too_large(wanted, self.version(), 1))
    }

    /// A continue token is the version of the list and the number of items sent.
    fn list(&mut self, options: &ListOptions) -> Response {
        if let Some(status) = self.too_large(options) {
            return Response::Rejected(status);
        }
        let (version, sent) = match options.r#continue.split_once('/') {
            Some((version, sent)) => (version.parse().unwrap(), sent.parse().unwrap()),
            None => (self.version(), 0),
        };
        if sent > 0 {
            match self.defect {
                Defect::TokensAreRefused => return Response::Rejected(Status::bad_request("invalid continue token")),
                Defect::TokensExpire => return Response::Rejected(Status::expired("too old")),
                Defect::PagesBreak => return instant(Vec::new(), true),
                _ if version < self.oldest_version => return Response::Rejected(Status::expired("too old")),
                _ => {}
            }
        }
        let state = self.state_at(version);
        let limit = if options.limit > 0 { options.limit as usize } else { state.len() };
        let mut page: List<StoredOven> = state.values().skip(sent).take(limit).cloned().collect();
        if self.defect != Defect::ListsHaveNoVersion {
            page.metadata.resource_version = version.to_string().into();
        }
        if self.defect == Defect::TokensRepeat && sent > 0 {
            page.metadata.r#continue = options.r#continue.clone();
        } else if sent + limit < state.len() {
            page.metadata.r#continue = format!("{version}/{}", sent + limit).into();
        }
        instant(CodecFactory::default().encoder(self.format).to_vec(&page).unwrap(), false)
    }

    fn watch(&mut self, options: &ListOptions) -> Response {
        let mut options = options.clone();
        match self.defect {
            Defect::WatchIsNotAllowed => {
                return Response::Rejected(Status::method_not_supported(&GroupResource::new("", "ovens"), "watch"));
            }
            Defect::WatchSendsAnError => return instant(self.encode([Event::Error(Status::internal("no"))]), false),
            Defect::WatchEndsAtOnce => return instant(Vec::new(), false),
            Defect::WatchBreaks => return instant(Vec::new(), true),
            Defect::WatchIsNotKubernetes => return instant(b"<html>Please log in</html>".to_vec(), false),
            Defect::WatchListIsRefused if options.send_initial_events.is_some() => {
                return Response::Rejected(Status::failure(422, StatusReason::INVALID, "forbidden"));
            }
            Defect::WatchListIsIgnored => {
                options.send_initial_events = None;
                options.allow_watch_bookmarks = false;
            }
            _ => {}
        }
        if let Some(status) = self.too_large(&options) {
            return Response::Rejected(status);
        }
        let mut events = Vec::new();
        let mut from = self.version();
        match WatchStart::new(&options) {
            WatchStart::InitialEvents(initial) => {
                let objects = self.state_at(from).into_values();
                events.extend(initial.events(objects, &from.to_string(), StoredOven::default()).unwrap());
            }
            WatchStart::After(version) => from = version.parse().unwrap(),
            WatchStart::Now => {}
        }
        if from < self.oldest_version {
            return instant(self.encode([Event::Error(Status::expired("too old"))]), false);
        }
        self.pass_time();
        for write in &self.history[from - 1..] {
            events.push(write.event.clone().map(|mut oven| {
                if write.is_damaged {
                    oven.metadata.name = "".into();
                    oven.spec.fuel = Some(1);
                }
                oven
            }));
        }
        if options.allow_watch_bookmarks && self.random.random_bool(0.5) {
            events.push(Event::bookmark(StoredOven::default(), &self.version().to_string()).unwrap());
        }
        Response::Body { bytes: self.encode(events), breaks_off: false, lasts: Duration::from_secs(60) }
    }

    fn encode(&self, events: impl IntoIterator<Item = Event<StoredOven>>) -> Vec<u8> {
        encode(self.format, events)
    }
}

pub fn encode(format: Format, events: impl IntoIterator<Item = Event<StoredOven>>) -> Vec<u8> {
    let encoder = CodecFactory::default().encoder(format).watch().unwrap();
    let mut bytes = Vec::new();
    for event in events {
        encoder.encode(event.as_ref().map(|oven| oven as &dyn Object), &mut bytes).unwrap();
    }
    bytes
}

fn instant(bytes: Vec<u8>, breaks_off: bool) -> Response {
    Response::Body { bytes, breaks_off, lasts: Duration::from_millis(5) }
}
