//! A small API server behind a `Transport`, for tests on a paused clock.
//!
//! It stores any JSON. It has no schemas, defaults, `managedFields`, discovery or garbage collection, and it takes
//! an apply and a strategic patch for a merge patch.

mod faults;
mod kinds;
mod storage;
mod watch;
mod writes;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use apimachinery::meta::Status;
use apimachinery::rest::{Mapping, Request, Verb};
use apimachinery::{GroupResource, Resource, json};
use apimachinery_api::core::v1::{ConfigMap, Event, Namespace, Pod, Secret};
use apimachinery_api::{apps, coordination, events};
use apimachinery_client::{Body, Client, Error, ErrorKind, ResponseFuture, Transport};
use bytes::Bytes;
use http::header::CONTENT_TYPE;
use serde_json::Value;
use tokio::time::sleep;

pub use self::faults::{Faults, Random};
pub use self::kinds::{Widget, widget};
use self::storage::{Selection, Storage};

type Answer = Result<Value, Box<Status>>;

/// The clones are one server.
#[derive(Clone)]
pub struct FakeServer(Arc<Inner>);

struct Inner {
    state: Mutex<State>,
    /// Wakes the watches.
    news: tokio::sync::Notify,
}

#[derive(Default)]
struct State {
    storage: Storage,
    mappings: Vec<Mapping>,
    forbidden: BTreeSet<GroupResource>,
    is_down: bool,
    are_events_held: bool,
    /// A watch breaks when this changes.
    watch_epoch: u64,
    open_watches: usize,
    faults: Faults,
    random: Random,
    answers_to_lose: usize,
    requests: Vec<Request>,
}

impl FakeServer {
    /// It serves [`Widget`] and a few built-in kinds.
    pub fn new() -> Self {
        let server = Self(Arc::new(Inner { state: Mutex::default(), news: tokio::sync::Notify::new() }));
        server.install_mapping(Mapping::of::<Widget>().with_status());
        server.install::<ConfigMap>();
        server.install::<Event>();
        server.install::<Namespace>();
        server.install::<Secret>();
        server.install::<coordination::v1::Lease>();
        server.install::<events::v1::Event>();
        server.install_mapping(Mapping::of::<Pod>().with_status());
        server.install_mapping(Mapping::of::<apps::v1::Deployment>().with_status());
        server
    }

    /// A client of its own, in the namespace `default`.
    pub fn client(&self) -> Client {
        Client::from_transport(self.clone())
    }

    pub fn install<T: Resource>(&self) {
        self.install_mapping(Mapping::of::<T>());
    }

    /// The versions of a resource share their objects, with no conversion.
    pub fn install_mapping(&self, mapping: Mapping) {
        self.state().mappings.push(mapping);
    }

    /// New requests get a 404. The objects stay.
    pub fn uninstall<T: Resource>(&self) {
        self.state().mappings.retain(|mapping| *mapping.gvr() != T::gvr());
    }

    /// New requests get a 403.
    pub fn forbid<T: Resource>(&self) {
        self.state().forbidden.insert(T::gvr().group_resource());
    }

    pub fn allow<T: Resource>(&self) {
        self.state().forbidden.remove(&T::gvr().group_resource());
    }

    /// Breaks the watches, and refuses connections until [`start`](Self::start).
    pub fn stop(&self) {
        self.state().is_down = true;
        self.drop_watches();
    }

    /// As after a real restart, the history is gone.
    pub fn start(&self) {
        self.state().is_down = false;
        self.compact();
    }

    pub fn drop_watches(&self) {
        self.state().watch_epoch += 1;
        self.0.news.notify_waiters();
    }

    /// Forgets the history, so a watch that is behind gets a 410.
    pub fn compact(&self) {
        self.state().storage.compact();
        self.0.news.notify_waiters();
    }

    /// Watches send no changes until [`release_events`](Self::release_events). Lists still work.
    pub fn hold_events(&self) {
        self.state().are_events_held = true;
    }

    pub fn release_events(&self) {
        self.state().are_events_held = false;
        self.0.news.notify_waiters();
    }

    /// The next `count` writes that succeed have their connection broken before the answer.
    pub fn lose_answers(&self, count: usize) {
        self.state().answers_to_lose = count;
    }

    pub fn set_faults(&self, faults: Faults) {
        let mut state = self.state();
        state.random = Random::new(faults.seed);
        state.faults = faults;
    }

    /// What is stored, sorted by key. No fault applies.
    pub fn objects<T: Resource>(&self) -> Vec<T> {
        let objects = self.state().storage.list(&Selection::all(&Mapping::of::<T>()));
        objects.iter().map(|object| json::from_str(&object.to_string()).unwrap()).collect()
    }

    /// How many objects of this kind were ever created.
    pub fn created<T: Resource>(&self) -> usize {
        self.state().storage.created(&T::gvr().group_resource())
    }

    /// The requests so far.
    pub fn requests(&self) -> Vec<Request> {
        self.state().requests.clone()
    }

    /// How many requests for this kind had `verb`.
    pub fn count<T: Resource>(&self, verb: Verb) -> usize {
        self.state().requests.iter().filter(|it| it.gvr() == Some(&T::gvr()) && it.verb() == Some(verb)).count()
    }

    pub fn open_watches(&self) -> usize {
        self.state().open_watches
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap()
    }

    async fn serve(&self, sent: http::Request<Bytes>) -> Result<http::Response<Body>, Error> {
        self.pause(|faults| faults.max_request_delay).await;
        if self.state().is_down {
            return Err(Error::new(ErrorKind::Connect, "the fake server is down"));
        }
        let content_type = sent.headers().get(CONTENT_TYPE).map_or("", |value| value.to_str().unwrap());
        if content_type.contains("protobuf") {
            // The client then sends JSON.
            return Ok(failure(Status::unsupported_media_type(["application/json"])));
        }
        let request = Request::try_from(&sent)?;
        let selection = match self.admit(&request) {
            Ok(selection) => selection,
            Err(status) => return Ok(failure(*status)),
        };
        let answer = match request.verb() {
            Some(Verb::Watch) => return Ok(response(200, watch::open(self, &request, selection))),
            Some(Verb::List) => Ok(self.state().storage.list_document(&selection)),
            Some(Verb::Get) => self.state().storage.get(&selection),
            _ => self.write(&request, &selection, content_type, sent.body())?,
        };
        self.pause(|faults| faults.max_request_delay).await;
        Ok(match answer {
            Ok(document) => response(200, document.to_string().into()),
            Err(status) => failure(*status),
        })
    }

    fn admit(&self, request: &Request) -> Result<Selection, Box<Status>> {
        let mut state = self.state();
        state.requests.push(request.clone());
        let mapping = state.mappings.iter().find(|mapping| Some(mapping.gvr()) == request.gvr());
        let mapping = mapping.ok_or_else(Status::not_served)?;
        let resource = mapping.gvr().group_resource();
        if state.forbidden.contains(&resource) {
            return Err(Status::forbidden(&resource, "", "the test says so").into());
        }
        Ok(Selection::of(mapping, request))
    }

    fn write(&self, request: &Request, target: &Selection, content_type: &str, body: &[u8]) -> Result<Answer, Error> {
        let state = &mut *self.state();
        if state.random.happens(state.faults.failed_writes) {
            return Ok(Err(Status::internal("an injected fault").into()));
        }
        let answer = writes::write(&mut state.storage, request, target, content_type, body);
        self.0.news.notify_waiters();
        if answer.is_ok() && (state.answers_to_lose > 0 || state.random.happens(state.faults.lost_answers)) {
            state.answers_to_lose = state.answers_to_lose.saturating_sub(1);
            return Err(Error::new(ErrorKind::Interrupted, "the fake server has lost the answer"));
        }
        Ok(answer)
    }

    /// Waits for a random time, up to the one that `longest` picks.
    async fn pause(&self, longest: fn(&Faults) -> Duration) {
        let wait = {
            let state = &mut *self.state();
            state.random.up_to(longest(&state.faults))
        };
        if !wait.is_zero() {
            sleep(wait).await;
        }
    }
}

impl Transport for FakeServer {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        Box::pin(self.serve(request))
    }
}

fn response(code: u16, body: Body) -> http::Response<Body> {
    http::Response::builder().status(code).header(CONTENT_TYPE, "application/json").body(body).unwrap()
}

fn failure(status: Status) -> http::Response<Body> {
    status.into()
}

fn status_document(status: &Status) -> Value {
    serde_json::from_slice(&json::to_vec(status).unwrap()).unwrap()
}
