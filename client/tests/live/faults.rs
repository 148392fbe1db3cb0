//! Watches and writes through a faulty relay, and across a restart of the server.

use std::collections::BTreeMap;
use std::time::Duration;

use apimachinery::rest::Backoff;
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::{Api, Change, Client, Config, ErrorKind, HttpTransport, WatchStream};
use apimachinery_relay::{Fault, Relay, Request};
use tokio::time::{sleep, timeout};

use crate::support::wire::{Break, Wire};
use crate::support::{PATIENCE, in_new_namespace};

/// The faults after which a watch can go on where it was.
const PASSING_FAULTS: [Fault; 10] = [
    Fault::ResetBeforeForwarding,
    Fault::ResetAfterForwarding,
    Fault::ResetInBody(0),
    Fault::ResetInBody(100),
    Fault::ResetInBody(700),
    Fault::StallBeforeForwarding,
    Fault::StallInBody(500),
    Fault::TooManyRequests(0),
    Fault::TooManyRequests(1),
    Fault::TooManyRequestsEvent,
];

/// The value of each object, by its name.
type Values = BTreeMap<String, String>;

/// One namespace, which is reached both directly and through a relay.
struct Setup {
    relay: Relay,
    direct: Api<ConfigMap>,
    relayed: Client,
}

impl Setup {
    async fn new() -> Self {
        let client = in_new_namespace().await;
        let relay = Relay::start().await;
        let relayed = Client::new(Config::new(relay.url())).unwrap().with_namespace(client.namespace());
        Self { relay, direct: client.api(), relayed }
    }

    /// A watch through the relay, which soon gives up on a stalled request.
    fn hasty_watch(&self) -> WatchStream<ConfigMap> {
        let maps = self.relayed.clone().with_timeout(Duration::from_secs(3)).api::<ConfigMap>();
        let watch = maps.watch().page_size(2).backoff(short_backoff()).patience(PATIENCE);
        watch.max_silence(Duration::from_secs(1)).stream()
    }

    async fn create(&self, names: &[&str]) {
        for name in names {
            self.direct.create(&config_map(name, "0")).await.unwrap();
        }
    }

    /// Creates, changes or deletes one of five objects. Returns the event, as [`describe`] gives it.
    async fn write(&self, step: usize) -> String {
        let name = format!("map-{}", step % 5);
        let object = config_map(&name, &step.to_string());
        match step / 5 % 3 {
            0 => describe(&Change::Added(self.direct.create(&object).await.unwrap())),
            1 => describe(&Change::Modified(self.direct.update(&object).await.unwrap())),
            _ => {
                self.direct.delete(&name).await.unwrap();
                format!("deleted {name}")
            }
        }
    }

    async fn stored(&self) -> Values {
        self.direct.list().await.unwrap().iter().map(|map| (map.metadata.name.to_string(), value(map))).collect()
    }

    fn count(&self, filter: impl Fn(&Request) -> bool) -> usize {
        self.relay.requests().into_iter().filter(filter).count()
    }
}

fn short_backoff() -> Backoff {
    Backoff { initial: Duration::from_millis(10), max: Duration::from_millis(100), ..Backoff::default() }
}

fn config_map(name: &str, value: &str) -> ConfigMap {
    let mut map = ConfigMap::default();
    map.metadata.name = name.into();
    map.data.insert("value", value.into());
    map
}

fn value(map: &ConfigMap) -> String {
    map.data.get("value").unwrap().to_string()
}

fn describe(change: &Change<ConfigMap>) -> String {
    match change {
        Change::Added(map) => format!("added {}={}", map.metadata.name, value(map)),
        Change::Modified(map) => format!("modified {}={}", map.metadata.name, value(map)),
        Change::Deleted { key, .. } => format!("deleted {}", key.name()),
        Change::Synced { .. } => "synced".to_owned(),
        other => format!("{other:?}"),
    }
}

async fn next(watch: &mut WatchStream<ConfigMap>) -> Change<ConfigMap> {
    timeout(PATIENCE, watch.next()).await.expect("no change has come").unwrap().unwrap()
}

async fn take(watch: &mut WatchStream<ConfigMap>, count: usize) -> Vec<String> {
    let mut changes = Vec::new();
    for _ in 0..count {
        changes.push(describe(&next(watch).await));
    }
    changes
}

/// Applies the changes to `copy`, until it has the object `name`.
async fn follow_until(watch: &mut WatchStream<ConfigMap>, copy: &mut Values, name: &str) {
    while !copy.contains_key(name) {
        apply(copy, next(watch).await);
    }
}

fn apply(copy: &mut Values, change: Change<ConfigMap>) {
    match change {
        Change::Added(map) => assert!(copy.insert(map.metadata.name.to_string(), value(&map)).is_none()),
        Change::Modified(map) => assert!(copy.insert(map.metadata.name.to_string(), value(&map)).is_some()),
        Change::Deleted { key, .. } => assert!(copy.remove(key.name()).is_some()),
        _ => {}
    }
}

/// Waits until the watch has ended its first list, and has brought an event. So its server has caught up.
async fn settle(setup: &Setup, watch: &mut WatchStream<ConfigMap>) {
    assert_eq!(take(watch, 1).await, ["synced"]);
    setup.create(&["first"]).await;
    assert_eq!(take(watch, 1).await, ["added first=0"]);
}

#[tokio::test]
async fn a_watch_reports_every_revision_through_resets_stalls_and_429s() {
    let setup = Setup::new().await;
    let mut watch = setup.hasty_watch();
    settle(&setup, &mut watch).await;

    setup.relay.inject_at_random(1, 0.6, &PASSING_FAULTS);
    for (round, fault) in PASSING_FAULTS.into_iter().enumerate() {
        setup.relay.inject_once(fault, Request::is_watch);
        setup.relay.hold_events();
        let mut expected = Vec::new();
        for step in round * 6..round * 6 + 6 {
            expected.push(setup.write(step).await);
        }
        setup.relay.reset_connections();
        setup.relay.release_events();
        assert_eq!(take(&mut watch, 6).await, expected, "after {fault:?}");
    }
    for fault in PASSING_FAULTS {
        assert!(setup.count(|request| request.fault == Some(fault)) > 0, "{fault:?}");
    }
}

#[tokio::test]
async fn a_watch_reports_every_revision_when_its_tls_connection_is_reset_or_stalls() {
    let setup = Setup::new().await;
    let mut config = Config::infer().unwrap();
    let wire = Wire::to(config.server.port_u16().unwrap()).await;
    config.server = format!("https://127.0.0.1:{}", wire.port).parse().unwrap();
    let transport = HttpTransport::new(config).unwrap();
    let transport = transport.ping_after(Duration::from_millis(500)).ping_timeout(Duration::from_secs(2));
    let client = Client::from_transport(transport).with_namespace(setup.relayed.namespace());
    let version = client.request(http::Request::get("/version").body("").unwrap()).await.unwrap().version();
    assert_eq!(version, http::Version::HTTP_2);

    // Only a ping can end a stall in time. The two watches share a connection.
    let watch = |maps: Api<ConfigMap>| {
        maps.watch().backoff(short_backoff()).patience(PATIENCE).max_silence(Duration::MAX).stream()
    };
    let mut protobuf = watch(client.api());
    let mut json = watch(client.api().json());
    assert_eq!(take(&mut json, 1).await, ["synced"]);
    settle(&setup, &mut protobuf).await;
    assert_eq!(take(&mut json, 1).await, ["added first=0"]);

    let breaks = [
        Break::Reset,
        Break::Stall,
        Break::ResetAfter(10),
        Break::StallAfter(10),
        Break::ResetAfter(1200),
        Break::StallAfter(1200),
    ];
    for (round, what) in breaks.into_iter().enumerate() {
        let connections = wire.connections();
        wire.cause(what);
        let mut expected = Vec::new();
        for step in round * 6..round * 6 + 6 {
            expected.push(setup.write(step).await);
        }
        let (first, second) = tokio::join!(take(&mut protobuf, 6), take(&mut json, 6));
        assert_eq!([first, second], [expected.clone(), expected], "after {what:?}");
        assert!(wire.connections() > connections, "{what:?} has broken nothing");
    }
}

#[tokio::test]
async fn a_copy_converges_through_410s_and_every_other_fault() {
    let setup = Setup::new().await;
    let mut watch = setup.hasty_watch();
    assert_eq!(take(&mut watch, 1).await, ["synced"]);

    let faults = [&PASSING_FAULTS[..], &[Fault::Expired, Fault::ExpiredEvent]].concat();
    setup.relay.inject_at_random(2, 0.4, &faults);
    setup.relay.delay_events(Duration::from_millis(10));
    let mut copy = Values::new();
    for round in 0..6 {
        setup.relay.cut_off();
        for step in round * 11..round * 11 + 11 {
            setup.write(step).await;
        }
        // A list has this object last, so the objects before it have been reported when it has.
        let marker = format!("round-{round}");
        setup.create(&[&marker]).await;
        setup.relay.inject_once([Fault::Expired, Fault::ExpiredEvent][round % 2], Request::is_watch);
        setup.relay.let_through();

        follow_until(&mut watch, &mut copy, &marker).await;
        let stored = setup.stored().await;
        while copy != stored {
            apply(&mut copy, next(&mut watch).await);
        }
    }
    assert!(setup.count(|request| request.fault == Some(Fault::Expired)) > 0);
    assert!(setup.count(|request| request.fault == Some(Fault::ExpiredEvent)) > 0);
}

#[tokio::test]
async fn a_list_after_a_410_shows_what_was_deleted_and_recreated() {
    let setup = Setup::new().await;
    setup.create(&["changed", "deleted", "recreated", "same"]).await;
    let mut watch = setup.relayed.api::<ConfigMap>().watch().watch_list(false).backoff(short_backoff()).stream();
    assert_eq!(take(&mut watch, 5).await[4], "synced");

    setup.direct.update(&config_map("changed", "1")).await.unwrap();
    setup.direct.delete("deleted").await.unwrap();
    setup.direct.delete("recreated").await.unwrap();
    setup.create(&["recreated"]).await;
    setup.relay.inject_once(Fault::ExpiredEvent, Request::is_watch);
    let expected = ["modified changed=1", "deleted recreated", "added recreated=0", "deleted deleted", "synced"];
    assert_eq!(take(&mut watch, 5).await, expected);
}

#[tokio::test]
async fn a_watch_that_is_cut_off_says_so_and_then_catches_up() {
    let setup = Setup::new().await;
    let maps = setup.relayed.api::<ConfigMap>();
    let mut watch = maps.watch().backoff(short_backoff()).patience(Duration::from_secs(1)).stream();
    settle(&setup, &mut watch).await;

    setup.relay.cut_off();
    let expected = ["Resumed".to_owned(), setup.write(0).await, setup.write(5).await, setup.write(10).await];
    let error = timeout(PATIENCE, watch.next()).await.unwrap().unwrap().unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::Connect), "{error:?}");
    setup.relay.let_through();
    assert_eq!(take(&mut watch, 4).await, expected);
}

#[tokio::test]
async fn no_create_is_made_twice() {
    let setup = Setup::new().await;
    let maps = setup.relayed.api::<ConfigMap>();
    let faults = [
        Fault::ResetBeforeForwarding,
        Fault::ResetAfterForwarding,
        Fault::ResetInBody(0),
        Fault::ResetInBody(50),
        Fault::TooManyRequests(0),
    ];
    setup.relay.inject_at_random(3, 0.6, &faults);
    let mut succeeded = Vec::new();
    for number in 0..60 {
        let mut map = config_map("", &number.to_string());
        map.metadata.generate_name = "map-".into();
        match maps.create(&map).await {
            Ok(_) => succeeded.push(number.to_string()),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Interrupted, "{error}"),
        }
    }

    let mut stored: Vec<String> = setup.stored().await.into_values().collect();
    let count = stored.len();
    stored.sort();
    stored.dedup();
    assert_eq!(stored.len(), count, "an object was created twice");
    assert!(succeeded.iter().all(|number| stored.contains(number)));
    assert!(!succeeded.is_empty() && succeeded.len() < count, "some answers must arrive, and some be lost");
    // Only a 429 was a reason to send a create again.
    assert_eq!(setup.count(|request| request.fault != Some(Fault::TooManyRequests(0))), 60);
}

#[tokio::test]
async fn a_create_whose_answer_stalls_is_not_repeated() {
    let setup = Setup::new().await;
    setup.relay.inject_once(Fault::StallAfterForwarding, |_| true);
    let mut map = config_map("", "0");
    map.metadata.generate_name = "map-".into();
    let error = setup.relayed.clone().with_timeout(Duration::from_secs(5)).api().create(&map).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Timeout);

    let stored = async {
        while setup.stored().await.is_empty() {
            sleep(Duration::from_millis(100)).await;
        }
    };
    timeout(PATIENCE, stored).await.unwrap();
    assert_eq!((setup.stored().await.len(), setup.relay.requests().len()), (1, 1));
}

#[tokio::test]
async fn a_list_has_each_object_once_although_its_pages_break() {
    let setup = Setup::new().await;
    let names = ["a", "b", "c", "d", "e", "f", "g"];
    setup.create(&names).await;
    let maps = setup.relayed.api::<ConfigMap>();
    let is_later_page = |request: &Request| request.parameter("continue").is_some();

    setup.relay.inject_once(Fault::ResetInBody(600), is_later_page);
    setup.relay.inject_once(Fault::ResetAfterForwarding, is_later_page);
    let mut stream = maps.list().page_size(3).stream();
    for name in names {
        assert_eq!(stream.next().await.unwrap().unwrap().metadata.name, name);
    }
    assert!(stream.next().await.is_none());
    assert!(setup.relay.requests().len() >= 5);

    setup.relay.inject_always(Fault::Expired, is_later_page);
    let list = maps.list().page_size(3).await.unwrap();
    assert_eq!(list.iter().map(|map| map.metadata.name.as_str()).collect::<Vec<_>>(), names);
}

#[tokio::test]
async fn a_rotated_token_file_replaces_an_expired_token() {
    let setup = Setup::new().await;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("token");
    std::fs::write(&file, "one").unwrap();
    setup.relay.require_token("one");
    let mut config = Config::new(setup.relay.url());
    config.credentials.token_file = Some(file.clone());
    let maps = Client::new(config).unwrap().with_namespace(setup.relayed.namespace()).api::<ConfigMap>();
    let mut watch = maps.watch().backoff(short_backoff()).stream();
    settle(&setup, &mut watch).await;

    // The file is rotated first, so a write goes through at its second attempt.
    std::fs::write(&file, "two").unwrap();
    setup.relay.require_token("two");
    maps.create(&config_map("second", "0")).await.unwrap();
    assert_eq!(take(&mut watch, 1).await, ["added second=0"]);

    // The token expires first, so the watch has to wait for the file.
    setup.relay.require_token("three");
    setup.relay.reset_connections();
    let expected = [setup.write(0).await, setup.write(5).await, setup.write(10).await];
    let rotate = async {
        while setup.count(|request| request.is_watch() && request.fault == Some(Fault::Unauthorized)) < 3 {
            sleep(Duration::from_millis(20)).await;
        }
        std::fs::write(&file, "three").unwrap();
    };
    let (changes, ()) = tokio::join!(take(&mut watch, 3), rotate);
    assert_eq!(changes, expected);
    assert_eq!(setup.relay.requests().last().unwrap().token.as_deref(), Some("three"));
}

#[tokio::test]
async fn a_watch_outlives_a_restart_of_the_server() {
    let setup = Setup::new().await;
    // This watch has its own connection to the server, with TLS and HTTP/2.
    let mut watch = setup.direct.watch().backoff(short_backoff()).patience(PATIENCE).stream();
    let reader = tokio::spawn(async move {
        let mut copy = Values::new();
        follow_until(&mut watch, &mut copy, "ready").await;
        (watch, copy)
    });
    setup.create(&["changed", "deleted", "same", "ready"]).await;
    let (mut watch, mut copy) = reader.await.unwrap();

    setup.direct.delete("deleted").await.unwrap();
    let restart = async {
        let program = std::env::var("APIMACHINERY_RESTART").unwrap();
        assert!(tokio::process::Command::new(program).status().await.unwrap().success());
        setup.direct.update(&config_map("changed", "1")).await.unwrap();
        setup.direct.delete("ready").await.unwrap();
        setup.create(&["written-after"]).await;
    };
    tokio::join!(restart, follow_until(&mut watch, &mut copy, "written-after"));
    let stored = setup.stored().await;
    while copy != stored {
        apply(&mut copy, next(&mut watch).await);
    }
    assert_eq!(copy.keys().collect::<Vec<_>>(), ["changed", "same", "written-after"]);
}

/// Starts a watch of five objects, and returns the kind of each request that it made up to its first event.
async fn requests_of_a_new_watch() -> Vec<&'static str> {
    let setup = Setup::new().await;
    setup.create(&["a", "b", "c", "d", "e"]).await;
    let mut watch = setup.relayed.api::<ConfigMap>().watch().page_size(2).stream();
    let mut existing = take(&mut watch, 6).await;
    existing[..5].sort();
    assert_eq!(existing, ["added a=0", "added b=0", "added c=0", "added d=0", "added e=0", "synced"]);
    setup.direct.delete("c").await.unwrap();
    assert_eq!(take(&mut watch, 1).await, ["deleted c"]);

    let kind = |request: &Request| match (request.is_watch_list(), request.is_watch()) {
        (true, _) => "watch-list",
        (_, true) => "watch",
        _ => "page",
    };
    setup.relay.requests().iter().map(kind).collect()
}

#[tokio::test]
async fn a_watch_gets_the_existing_objects_as_events() {
    let mut requests = requests_of_a_new_watch().await;
    // A busy server may answer the first with a 429.
    requests.dedup();
    assert_eq!(requests, ["watch-list"]);
}

#[tokio::test]
async fn a_watch_falls_back_to_pages_on_old_etcd() {
    let requests = requests_of_a_new_watch().await;
    assert!(requests.ends_with(&["watch-list", "page", "page", "page", "watch"]), "{requests:?}");
}
