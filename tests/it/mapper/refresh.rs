//! When the `RefreshingMapper` reloads, on a clock and with futures that the tests drive.

use std::future::{pending, poll_fn, ready};
use std::pin::{Pin, pin};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, Mutex};
use std::task::{Context, Poll, Wake, Waker};
use std::thread;
use std::time::{Duration, Instant};

use apimachinery::rest::{Discovery, Mapping, RefreshingMapper};
use apimachinery::{Error, ErrorKind, Result};

use super::{mapper_of, served};

#[derive(Default)]
struct Server {
    resources: Mutex<Vec<Mapping>>,
    is_down: AtomicBool,
    fetches: AtomicUsize,
    seconds: Arc<AtomicU64>,
}

impl Server {
    fn install(&self, plural: &str) {
        self.resources.lock().unwrap().push(served("example.com", "v1", plural, "Thing"));
    }

    fn fetch(&self) -> Result<Discovery> {
        self.fetches.fetch_add(1, SeqCst);
        if self.is_down.load(SeqCst) {
            return Err(Error::invalid("down"));
        }
        Ok(self.resources.lock().unwrap().iter().cloned().collect())
    }

    fn fetches(&self) -> usize {
        self.fetches.load(SeqCst)
    }

    fn clocked(&self, mapper: RefreshingMapper) -> RefreshingMapper {
        let (start, seconds) = (Instant::now(), self.seconds.clone());
        mapper.clock(move || start + Duration::from_secs(seconds.load(SeqCst)))
    }

    fn resolve(&self, mapper: &RefreshingMapper, name: &str) -> Result<(), ErrorKind> {
        mapper.lookup(|it| it.resolve(name), || self.fetch()).map(drop).map_err(|error| error.kind())
    }
}

#[derive(Default)]
struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, SeqCst);
    }
}

fn poll<F: Future>(future: Pin<&mut F>, woken: &Arc<Woken>) -> Poll<F::Output> {
    future.poll(&mut Context::from_waker(&Waker::from(woken.clone())))
}

#[test]
fn hits_do_not_reload_and_a_new_resource_resolves_at_once() {
    let server = Server::default();
    let mapper = server.clocked(RefreshingMapper::new());
    for (count, plural) in [(1, "cats"), (2, "dogs")] {
        server.install(plural);
        (0..10).for_each(|_| server.resolve(&mapper, plural).unwrap());
        assert_eq!(server.fetches(), count);
    }
}

#[test]
fn repeated_misses_reload_at_the_limited_rate() {
    let server = Server::default();
    let mapper = server.clocked(RefreshingMapper::from(mapper_of([])).rate_limit(2, Duration::from_secs(10)));
    for (second, fetches, wait) in [(0, 2, 10), (9, 2, 1), (10, 3, 10), (1000, 5, 10)] {
        server.seconds.store(second, SeqCst);
        (0..100).for_each(|n| assert_eq!(server.resolve(&mapper, &format!("cats{n}")), Err(ErrorKind::NoMatch)));
        assert_eq!((server.fetches(), mapper.retry_after().as_secs()), (fetches, wait));
    }
    server.install("cats");
    assert_eq!(server.resolve(&mapper, "cats"), Err(ErrorKind::NoMatch));
    mapper.invalidate();
    assert_eq!(server.resolve(&mapper, "cats"), Ok(()));
}

#[test]
fn invalidating_forgets_a_removed_resource() {
    let server = Server::default();
    let mapper = RefreshingMapper::from(mapper_of([served("example.com", "v1", "cats", "Cat")]));
    assert_eq!(server.resolve(&mapper, "cats"), Ok(()));
    mapper.invalidate();
    assert_eq!((server.resolve(&mapper, "cats"), server.fetches()), (Err(ErrorKind::NoMatch), 1));
}

#[test]
fn a_server_that_is_down_is_not_hammered_and_what_was_known_stays() {
    let server = Server { is_down: true.into(), ..Default::default() };
    let mapper = server.clocked(RefreshingMapper::new().rate_limit(1, Duration::from_secs(1)));
    let outcomes = [(); 4].map(|()| server.resolve(&mapper, "cats").unwrap_err());
    assert_eq!(outcomes, [ErrorKind::Invalid, ErrorKind::Invalid, ErrorKind::Discovery, ErrorKind::Discovery]);

    server.install("cats");
    for (second, is_down, name, want) in
        [(1, false, "cats", Ok(())), (2, true, "dogs", Err(ErrorKind::Invalid)), (2, true, "cats", Ok(()))]
    {
        server.seconds.store(second, SeqCst);
        server.is_down.store(is_down, SeqCst);
        assert_eq!(server.resolve(&mapper, name), want);
    }
}

#[test]
fn threads_share_one_load() {
    let (server, mapper, barrier) = (Server::default(), RefreshingMapper::new(), Barrier::new(8));
    server.install("cats");
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                barrier.wait();
                server.resolve(&mapper, "cats").unwrap();
            });
        }
    });
    assert_eq!(server.fetches(), 1);
}

#[test]
fn misses_during_a_reload_wait_for_it_and_then_share_a_fresh_one() {
    let (server, woken, has_arrived) = (Server::default(), Arc::default(), AtomicBool::new(false));
    let mapper = RefreshingMapper::from(mapper_of([served("example.com", "v1", "mice", "Mouse")]));
    let slow = || async {
        let answer = server.fetch();
        poll_fn(|_| if has_arrived.load(SeqCst) { Poll::Ready(()) } else { Poll::Pending }).await;
        answer
    };
    let mut first = pin!(mapper.lookup_async(|it| it.resolve("cats"), slow));
    assert!(poll(first.as_mut(), &woken).is_pending());
    assert_eq!(server.resolve(&mapper, "mice"), Ok(()));

    server.install("cats");
    let mut later = ["cats", "cats", "dogs"].map(|name| Box::pin(mapper.lookup_async(|it| it.resolve(name), slow)));
    assert!(later.iter_mut().all(|lookup| poll(lookup.as_mut(), &woken).is_pending()));
    has_arrived.store(true, SeqCst);
    assert!(matches!(poll(first, &woken), Poll::Ready(Err(_))));
    assert!(woken.0.load(SeqCst));
    let found = later.each_mut().map(|lookup| poll(lookup.as_mut(), &woken).map(|outcome| outcome.is_ok()));
    assert_eq!((found, server.fetches()), ([true, true, false].map(Poll::Ready), 2));
}

#[test]
fn a_waiter_takes_over_from_a_cancelled_reload() {
    fn sendable<F: Send>(future: F) -> F {
        future
    }
    let (server, woken, mapper) = (Server::default(), Arc::default(), RefreshingMapper::new());
    server.install("cats");
    let mut stuck = Box::pin(mapper.lookup_async(|it| it.resolve("cats"), pending::<Result<Discovery>>));
    let served = server.fetch().unwrap();
    let get = |path: String| ready(crate::discovery::body(&served, &path, "application/json"));
    let mut waiter = pin!(sendable(mapper.lookup_async(|it| it.resolve("cats"), || Discovery::fetch_async(get))));
    assert!(poll(stuck.as_mut(), &woken).is_pending() && poll(waiter.as_mut(), &woken).is_pending());
    drop(stuck);
    assert!(woken.0.load(SeqCst));
    assert!(matches!(poll(waiter, &woken), Poll::Ready(Ok(_))));
}

#[test]
fn a_failed_reload_is_the_source_of_later_misses() {
    use apimachinery::meta::Status;

    let server = Server::default();
    let unauthorized = Err::<Option<&str>, Box<dyn std::error::Error + Send + Sync>>;
    let refused = || Discovery::load(|_| unauthorized(Status::unauthorized("").into()));
    for mapper in [RefreshingMapper::new(), RefreshingMapper::from(mapper_of([]))] {
        let mapper = server.clocked(mapper.rate_limit(1, Duration::from_secs(1)));
        // Only the first ones may fetch.
        for _ in 0..4 {
            let error = mapper.find(|it| it.resolve("things"), refused).unwrap_err();
            assert!(error.find_source().is_some_and(Status::is_unauthorized), "{error}");
        }
        mapper.invalidate();
        for _ in 0..2 {
            let error = mapper.find(|it| it.resolve("things"), || server.fetch()).unwrap_err();
            assert_eq!((error.kind(), error.find_source::<Status>()), (ErrorKind::NoMatch, None));
        }
    }
}

#[test]
fn the_error_of_one_version_is_the_source_of_its_failure_and_of_a_miss() {
    use std::io;

    let get = |path: &str| match path {
        "/api" => Ok(Some(r#"{"kind":"APIVersions","versions":["v1"]}"#)),
        "/apis" => Ok(Some(r#"{"kind":"APIGroupList","apiVersion":"v1","groups":[]}"#)),
        _ => Err(io::Error::new(io::ErrorKind::InvalidData, "unknown issuer")),
    };
    let mapper = apimachinery::rest::RestMapper::new(Discovery::load(get).unwrap());
    let (_, error) = mapper.discovery().failures().next().unwrap();
    assert_eq!(error.to_string(), "the resources of v1 are unknown: unknown issuer");
    for error in [error, &mapper.resolve("pods").unwrap_err()] {
        assert_eq!(error.find_source::<io::Error>().unwrap().kind(), io::ErrorKind::InvalidData);
    }
}
