//! Which requests are repeated and when, and the timeout, the rate limit and the user agent.

use std::time::Duration;

use apimachinery::patch::{Patch, PatchType};
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::{Client, ErrorKind, Result, http};
use futures_util::future::join_all;
use serde_json::json;
use tokio::time::{sleep, timeout};

use crate::scripted::{Answer, SECOND, Server, object, status};

fn web() -> Answer {
    Answer::ok(object("web", 1))
}

fn busy(seconds: &str) -> Answer {
    Answer::status(429).header("retry-after", seconds)
}

fn millis(server: &Server) -> Vec<u128> {
    server.sent().iter().map(|sent| sent.at.as_millis()).collect()
}

const WRITES: [&str; 7] = ["create", "update", "patch", "apply", "delete", "delete all", "exec"];

async fn write(client: &Client, verb: &str) -> Result<()> {
    let maps = client.api::<ConfigMap>();
    let mut map = ConfigMap::default();
    map.metadata.name = "web".into();
    match verb {
        "create" => maps.create(&map).await.map(drop),
        "update" => maps.update(&map).await.map(drop),
        "patch" => maps.patch("web", &Patch::between(PatchType::Merge, &ConfigMap::default(), &map)?).await.map(drop),
        "apply" => maps.apply(&map).await.map(drop),
        "delete" => maps.delete("web").await.map(drop),
        "delete all" => maps.delete_collection().labels("a=b").await.map(drop),
        _ => client.get_raw("/api/v1/namespaces/default/pods/web/exec?command=rm").await.map(drop),
    }
}

/// The answers after which it is unknown whether the server has acted.
const UNCERTAIN: [fn() -> Answer; 9] = [
    || Answer::failure(ErrorKind::Interrupted),
    || Answer::ok("{\"kind\":").then_break(),
    || Answer::status(500).header("retry-after", "1"),
    || Answer::status(503).header("retry-after", "1"),
    || Answer::status(503),
    || Answer::status(504),
    || Answer::html(502),
    || Answer::html(504),
    || Answer::new(500, "application/json").then("{").then_break(),
];

#[tokio::test(start_paused = true)]
async fn a_write_that_may_have_happened_is_never_repeated() {
    let others: [fn() -> Answer; 3] = [Answer::never, || Answer::ok("{").then_stall(), || Answer::html(200)];
    for verb in WRITES {
        for (index, answer) in UNCERTAIN.into_iter().chain(others).enumerate() {
            let server = Server::new(move |_| answer());
            let outcome = write(&server.client(), verb).await;
            // A raw request takes any body.
            assert!(outcome.is_err() || verb == "exec", "{verb} {index}");
            assert_eq!(server.count(), 1, "{verb} {index}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_write_that_was_turned_away_is_repeated_unchanged() {
    for verb in WRITES {
        let cut_short = Answer::new(429, "application/json").then("{").then_break();
        let answers = [Answer::failure(ErrorKind::Connect), busy("1"), Answer::html(429), cut_short];
        let server = Server::script(answers.into_iter().chain([Answer::status(403)]));
        assert!(write(&server.client(), verb).await.unwrap_err().is_forbidden(), "{verb}");
        let sent = server.sent();
        assert_eq!(sent.len(), 5, "{verb}");
        assert_eq!((sent[0].request.uri(), sent[0].request.body()), (sent[4].request.uri(), sent[4].request.body()));
    }
}

#[tokio::test(start_paused = true)]
async fn a_read_is_repeated_after_a_passing_error() {
    for (index, answer) in UNCERTAIN.into_iter().enumerate() {
        let server = Server::script([answer(), web()]);
        assert_eq!(server.maps().get("web").await.unwrap().metadata.name, "web", "{index}");
    }
}

#[tokio::test(start_paused = true)]
async fn an_object_that_is_named_like_a_subresource_is_still_read_again() {
    let server = Server::script([Answer::status(503), Answer::ok(object("proxy", 1))]);
    server.maps().get("proxy").await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_lasting_error_is_not_repeated() {
    let statuses = [400, 401, 403, 404, 409, 410, 422, 500].map(Answer::status);
    let failures = [ErrorKind::Tls, ErrorKind::Credentials, ErrorKind::Config].map(Answer::failure);
    for answer in statuses.into_iter().chain(failures) {
        let server = Server::script([answer, web()]);
        server.maps().get("web").await.unwrap_err();
    }
}

#[tokio::test(start_paused = true)]
async fn an_eviction_that_a_budget_forbids_is_not_repeated() {
    let mut forbidden = status(429);
    forbidden["details"] = json!({"causes": [{"reason": "DisruptionBudget"}], "retryAfterSeconds": 10});
    let server = Server::script([Answer::new(429, "application/json").then(forbidden)]);
    let pods = server.client().api::<apimachinery_api::core::v1::Pod>();
    assert_eq!(pods.evict("web").await.unwrap_err().status().unwrap().code, 429);
    assert_eq!(server.count(), 1);
}

#[tokio::test(start_paused = true)]
async fn retries_follow_retry_after() {
    let mut in_body = status(429);
    in_body["details"] = json!({"retryAfterSeconds": 2});
    let in_body = Answer::new(429, "application/json").then(in_body);
    let server = Server::script([busy("7"), in_body, Answer::html(503).header("retry-after", "3"), web()]);
    server.maps().get("web").await.unwrap();
    assert_eq!(millis(&server), [0, 7000, 9000, 12_000]);
}

#[tokio::test(start_paused = true)]
async fn retries_are_bounded_and_never_immediate() {
    let cases: [(fn() -> Answer, usize); 8] = [
        (|| busy("1"), 11),
        (|| busy("30"), 3),
        (|| busy("99999999999999999999"), 1),
        (|| busy("0"), 5),
        (|| busy("-1"), 5),
        (|| Answer::failure(ErrorKind::Connect), 5),
        (|| Answer::html(502), 5),
        (|| Answer::ok("{").then_break(), 5),
    ];
    for (index, (answer, attempts)) in cases.into_iter().enumerate() {
        let server = Server::new(move |_| answer());
        let error = server.maps().get("web").await.unwrap_err();
        assert_ne!(error.kind(), ErrorKind::Timeout, "{index}");
        assert_eq!(server.count(), attempts, "{index}");
        assert!(millis(&server).windows(2).all(|pair| pair[1] - pair[0] >= 100), "{index}");
    }
}

#[tokio::test(start_paused = true)]
async fn the_timeout_bounds_a_request_with_all_its_retries() {
    let cases: [fn() -> Answer; 5] = [
        Answer::never,
        || Answer::ok("{").then_stall(),
        || Answer::ok("{").then_repeat(" ", SECOND),
        || Answer::ok("{").then_wait(15 * SECOND).then_break(),
        || Answer::new(503, "application/json").header("retry-after", "1").then_stall(),
    ];
    for (index, answer) in cases.into_iter().enumerate() {
        for lists in [false, true] {
            let server = Server::new(move |_| answer());
            let maps = server.client().with_timeout(20 * SECOND).api::<ConfigMap>();
            let error = if lists { maps.list().await.unwrap_err() } else { maps.get("web").await.unwrap_err() };
            assert_eq!(error.kind(), ErrorKind::Timeout, "{index}: {error}");
            assert_eq!(server.elapsed().as_secs(), 20, "{index}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn the_timeout_has_a_default_and_may_be_endless() {
    let server = Server::script([]);
    let error = server.maps().get("web").await.unwrap_err();
    assert_eq!(error.to_string(), r#"cannot get configmaps "web" in "default": the server did not answer within 70s"#);

    let server = Server::script([busy("1"), web().then_wait(1000 * SECOND)]);
    server.client().with_timeout(Duration::MAX).with_rate_limit(1, 1).api::<ConfigMap>().get("web").await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_dropped_request_is_not_repeated() {
    let server = Server::new(|_| busy("5"));
    timeout(SECOND, server.maps().get("web")).await.unwrap_err();
    sleep(60 * SECOND).await;
    assert_eq!(server.count(), 1);
}

#[tokio::test(start_paused = true)]
async fn the_rate_limit_allows_a_burst_and_then_a_steady_rate() {
    let server = Server::new(|_| web());
    // The wait for a turn does not count against the timeout.
    let maps = server.client().with_rate_limit(2, 3).with_timeout(SECOND).api::<ConfigMap>();
    for _ in 0..2 {
        assert!(join_all((0..6).map(|_| maps.get("web"))).await.iter().all(Result::is_ok));
        sleep(60 * SECOND).await;
    }
    assert_eq!(millis(&server), [0, 0, 0, 500, 1000, 1500, 61_500, 61_500, 61_500, 62_000, 62_500, 63_000]);
}

#[tokio::test(start_paused = true)]
async fn a_cancelled_request_uses_no_turn_of_the_rate_limit() {
    let server = Server::new(|_| web());
    let maps = server.client().with_rate_limit(1, 1).api::<ConfigMap>();
    timeout(SECOND / 2, join_all((0..100).map(|_| maps.get("web")))).await.unwrap_err();
    maps.get("web").await.unwrap();
    assert_eq!(millis(&server), [0, 1000]);
}

#[tokio::test(start_paused = true)]
async fn a_stream_that_is_set_aside_while_it_waits_for_its_turn_holds_up_no_other_request() {
    let server = Server::new(|_| web());
    let maps = server.client().with_rate_limit(1, 1).api::<ConfigMap>();
    maps.get("web").await.unwrap();
    let mut watch = maps.watch().stream();
    timeout(SECOND / 2, watch.next()).await.unwrap_err();
    timeout(60 * SECOND, maps.get("web")).await.expect("the request hangs").unwrap();
    assert_eq!(millis(&server), [0, 2000]);
}

#[tokio::test(start_paused = true)]
async fn retries_keep_to_the_rate_limit_and_there_is_none_by_default() {
    let server = Server::script([Answer::status(503), web()]);
    server.client().with_rate_limit(0, 0).api::<ConfigMap>().get("web").await.unwrap();
    assert_eq!(millis(&server), [0, 1000]);

    let server = Server::new(|_| web());
    let maps = server.maps();
    join_all((0..100).map(|_| maps.get("web"))).await;
    assert_eq!(millis(&server), [0; 100]);
}

#[tokio::test(start_paused = true)]
async fn the_user_agent_names_the_program_unless_it_is_replaced() {
    let server = Server::new(|_| web());
    server.maps().get("web").await.unwrap();
    let client = server.client().with_user_agent(http::HeaderValue::from_static("shop/1"));
    client.get_raw("/version").await.unwrap();
    client.request(http::Request::get("/version").header("user-agent", "own").body("").unwrap()).await.unwrap();

    let program = std::env::current_exe().unwrap().file_stem().unwrap().to_str().unwrap().to_owned();
    let default = format!("{program} apimachinery/{}", env!("CARGO_PKG_VERSION"));
    let agents: Vec<_> = server.sent().iter().map(|sent| sent.request.headers()["user-agent"].clone()).collect();
    assert_eq!(agents, [default.as_str(), "shop/1", "own"]);
}
