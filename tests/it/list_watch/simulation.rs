//! A client that keeps a copy of a collection, against a seeded server that misbehaves.

use std::collections::BTreeMap;
use std::mem;
use std::time::Duration;

use apimachinery::codec::{Decoded, Decoder, Format, StreamError};
use apimachinery::meta::ListOptions;
use apimachinery::rest::{ListWatch, ResourcePath, Update, Verb};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::server::{DEFECTS, Defect, Key, Response, Server};
use crate::kitchen::{Oven, codecs};

/// The resource version of each object, or `None` if it does not decode.
type View = BTreeMap<Key, Option<String>>;

struct Client {
    place: ListWatch,
    decoder: Decoder,
    view: View,
    /// The items of the list that is under way.
    listing: View,
}

impl Client {
    /// Sends one request. Returns how long it took, with the wait after it.
    fn step(&mut self, server: &mut Server) -> Duration {
        let request = self.place.request().unwrap();
        if self.place.is_at_start() {
            self.listing.clear();
        }
        let mut elapsed = Duration::ZERO;
        match server.answer(&request) {
            Response::Unreachable => self.place.unreachable(),
            Response::Rejected(status) => self.place.failed(&status),
            Response::Body { bytes, breaks_off, lasts } => {
                elapsed = lasts;
                let chunks = bytes.chunks(server.random.random_range(20..400));
                let outcome = if request.verb() == Some(Verb::List) {
                    self.read_page(server.format, chunks)
                } else {
                    self.read_watch(server.format, chunks)
                };
                if outcome.is_err() || breaks_off {
                    self.place.interrupted();
                }
            }
        }
        let wait = self.place.finished(elapsed);
        assert!(wait <= Duration::from_secs(60));
        elapsed + wait
    }

    fn read_page(&mut self, format: Format, chunks: std::slice::Chunks<'_, u8>) -> Result<(), StreamError> {
        let mut page = self.decoder.list_as::<Oven>(format).unwrap();
        for chunk in chunks {
            for item in page.push(chunk) {
                match item {
                    Err(error) if error.is_fatal() => return Err(error),
                    item => self.listing.extend([entry(item)]),
                }
            }
        }
        if self.place.listed(&page.finish()?.metadata) {
            self.view = mem::take(&mut self.listing);
        }
        Ok(())
    }

    fn read_watch(&mut self, format: Format, chunks: std::slice::Chunks<'_, u8>) -> Result<(), StreamError> {
        let mut watch = self.decoder.watch_as::<Oven>(format).unwrap();
        for chunk in chunks {
            watch.push(chunk);
            while let Some(update) = self.place.next_update(&mut watch) {
                match update {
                    Ok(Update::Listed(oven)) => self.listing.extend([entry(oven)]),
                    Ok(Update::ListEnded) => self.view = mem::take(&mut self.listing),
                    Ok(Update::Added(oven) | Update::Modified(oven)) => self.view.extend([entry(oven)]),
                    Ok(Update::Deleted(oven)) => drop(self.view.remove(&entry(oven).0)),
                    Err(_) => return Ok(()),
                }
            }
        }
        watch.finish()
    }
}

fn entry(oven: Result<Decoded<Oven>, StreamError>) -> (Key, Option<String>) {
    match oven {
        Ok(oven) => {
            let metadata = &oven.object().metadata;
            ((metadata.namespace.to_string(), metadata.name.to_string()), Some(metadata.resource_version.to_string()))
        }
        Err(error) => ((error.namespace().unwrap().into(), error.name().unwrap().into()), None),
    }
}

fn view_at(server: &Server, version: usize) -> View {
    let mut view = View::new();
    for (key, oven) in server.state_at(version) {
        view.insert(key, oven.spec.fuel.is_none().then(|| oven.metadata.resource_version.to_string()));
    }
    view
}

fn simulate(defect: Defect, seed: u32) {
    let mut bytes = [0; 32];
    bytes[..4].copy_from_slice(&seed.to_le_bytes());
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &bytes);
    let options = ListOptions {
        limit: random.random_range(0..4),
        resource_version: ["", "0", "3", "99999"][random.random_range(0..4)].into(),
        ..Default::default()
    };
    let place = ListWatch::new(ResourcePath::of::<Oven>(), options).watch_list(seed % 2 == 1);
    let mut client = Client { place, decoder: codecs().decoder(), view: View::new(), listing: View::new() };
    let mut server = Server::new(random, [Format::Json, Format::Protobuf, Format::Cbor][seed as usize % 3], defect);
    let case = format!("{defect:?}, seed {seed}");

    let mut newest = 0;
    for _ in 0..40 {
        client.step(&mut server);
        // Whenever the client claims to be at a version, it has exactly that state, and never an older one again.
        if let Some(version) = client.place.resource_version() {
            let version = version.parse().unwrap();
            assert_eq!(client.view, view_at(&server, version), "{case}");
            assert!(version >= newest, "{case}");
            newest = version;
        }
    }

    // The defect stays.
    server.is_busy = false;
    let mut time = Duration::ZERO;
    for _ in 0..30 {
        time += client.step(&mut server);
    }
    assert_eq!(client.view, view_at(&server, server.version()), "{case}");
    assert!(time > Duration::from_secs(2), "{case}: 30 requests within {time:?}");
}

#[test]
fn the_clients_view_converges_whatever_goes_wrong() {
    // Six seeds cover each format with and without watch-list. Set the variable for a longer run.
    let seeds = std::env::var("LIST_WATCH_SEEDS").map_or(12, |seeds| seeds.parse().unwrap());
    for defect in DEFECTS {
        for seed in 0..seeds {
            simulate(defect, seed);
        }
    }
}
