use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use apimachinery_apiserver::Rejection;
use apimachinery_apiserver::admission::{Attempt, Plugin};
use apimachinery_apiserver::auth::AllowAll;
use apimachinery_apiserver::storage::{Changes, Entry, Page, Range, Storage, StorageError, Written};
use apimachinery_client::Change;
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep};

use super::*;

/// A write of the note `panic` panics, and one whose name starts with `held` waits for a permit.
#[derive(Clone)]
struct Trouble {
    entered: Arc<Semaphore>,
    released: Arc<Semaphore>,
}

impl Trouble {
    fn new() -> Self {
        Self { entered: Arc::new(Semaphore::new(0)), released: Arc::new(Semaphore::new(0)) }
    }
}

impl Plugin for Trouble {
    fn validate<'a>(
        &'a self,
        attempt: &'a Attempt<'a>,
        _: Option<&'a dyn Object>,
        _: &'a mut Vec<String>,
    ) -> BoxFuture<'a, Result<(), Rejection>> {
        Box::pin(async move {
            assert_ne!(attempt.name, "panic");
            if attempt.name.starts_with("held") {
                self.entered.add_permits(1);
                self.released.acquire().await.unwrap().forget();
            }
            Ok(())
        })
    }
}

async fn create(service: &Service, token: &str, query: &str, note: &Note) -> (u16, String) {
    let request = http::Request::post(format!("{NOTES}{query}")).header("authorization", format!("Bearer {token}"));
    send(service, request, apimachinery::json::to_vec(note).unwrap()).await
}

#[tokio::test(start_paused = true)]
async fn a_request_is_bounded_in_time_and_size_and_a_panic_fails_only_itself() {
    let service = ready(server(&[]).admission(Trouble::new())).await.service;
    for (query, seconds) in [("", 60), ("?timeout=5s", 5), ("?timeout=1h", 60)] {
        let start = Instant::now();
        assert_eq!(create(&service, "root", query, &note("held", "")).await.0, 504);
        assert_eq!(start.elapsed().as_secs(), seconds);
    }
    assert_eq!(create(&service, "root", "", &note("large", &"x".repeat(3 << 20))).await.0, 413);
    assert!(Options::from_flags(["--request-timeout=0"]).is_err());
    assert_eq!(create(&service, "root", "", &note("panic", "")).await.0, 500);
    assert_eq!(create(&service, "root", "", &note("fine", "")).await.0, 201);
    assert_eq!(get(&service, "root", "/api/v1/pods/..").await.0, 400);
}

#[tokio::test(start_paused = true)]
async fn too_many_writes_get_a_429_that_spares_reads_and_masters() {
    let trouble = Trouble::new();
    let server = server(&["--max-mutating-requests-inflight=2"]).authorizer(AllowAll).admission(trouble.clone());
    let service = ready(server).await.service;
    let notes = [note("held1", ""), note("held2", "")];
    let held = futures_util::future::join_all(notes.iter().map(|note| create(&service, "guest", "", note)));
    let others = async {
        trouble.entered.acquire_many(2).await.unwrap().forget();
        let request = http::Request::post(NOTES).header("authorization", "Bearer guest").body("{}".into()).unwrap();
        let refused = service.respond(request).await;
        assert_eq!((refused.status().as_u16(), refused.headers()["retry-after"].to_str().unwrap()), (429, "1"));
        assert_eq!(get(&service, "guest", NOTES).await.0, 200);
        assert_eq!(create(&service, "root", "", &note("urgent", "")).await.0, 201);
        assert!(get(&service, "root", "/metrics").await.1.contains(r#"inflight_requests{request_kind="mutating"} 2"#));
        trouble.released.add_permits(2);
    };
    let (held, ()) = tokio::join!(held, others);
    assert!(held.iter().all(|(code, _)| *code == 201));
    assert_eq!(create(&service, "guest", "", &note("later", "")).await.0, 201);
}

#[tokio::test(start_paused = true)]
async fn metrics_name_only_resources_that_are_served() {
    let service = ready(server(&[])).await.service;
    create(&service, "root", "", &note("a", "")).await;
    create(&service, "root", "", &note("a", "")).await;
    get(&service, "wrong", "/apis/made.up/v1/things").await;
    let (_, text) = get(&service, "root", "/metrics").await;
    for code in [201, 409] {
        let labels = r#"group="example.com",resource="notes",subresource="",verb="POST",version="v1""#;
        assert!(text.contains(&format!("apiserver_request_total{{code=\"{code}\",{labels}}} 1")), "{text}");
    }
    assert!(text.contains(r#"code="401""#) && !text.contains("things"), "{text}");
}

#[tokio::test]
async fn a_large_answer_is_compressed_for_a_client_that_asks() {
    let folder = tempfile::tempdir().unwrap();
    let started = ready(server(&[&flag("cert-dir", folder.path())])).await;
    let text = "la".repeat(100_000);
    create(&started.service, "root", "", &note("large", &text)).await;
    create(&started.service, "root", "", &note("small", "")).await;
    for (path, accepted, is_compressed) in
        [("", "br, gzip", true), ("/large", "gzip", true), ("/small", "gzip", false), ("", "identity", false)]
    {
        let request = http::Request::get(format!("{NOTES}{path}")).header("authorization", "Bearer root");
        let mut response =
            started.service.respond(request.header("accept-encoding", accepted).body("".into()).unwrap()).await;
        assert_eq!(response.headers().contains_key("content-encoding"), is_compressed, "{path}");
        let mut body = Vec::new();
        while let Some(chunk) = response.body_mut().next().await {
            body.extend_from_slice(&chunk.unwrap());
        }
        if is_compressed {
            assert!(std::io::read_to_string(flate2::read::GzDecoder::new(&*body)).unwrap().contains(&text));
        }
    }
}

#[tokio::test]
async fn the_audit_log_has_every_request_and_no_content() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("audit.log");
    let trouble = Trouble::new();
    let started =
        ready(server(&[&flag("cert-dir", folder.path()), &flag("audit-log-path", &log)]).admission(trouble.clone()))
            .await;
    let listening = started.listen().await.unwrap();
    admin(&listening).api().create(&note("a", "hunter2")).await.unwrap();
    get(&started.service, "hunter2", &format!("{NOTES}/a%0Ab")).await;
    let held = note("held", "hunter2");
    tokio::select! {
        _ = create(&started.service, "root", "", &held) => panic!("the write is held"),
        _ = trouble.entered.acquire() => {}
    }
    listening.stop().await;

    let text = std::fs::read_to_string(log).unwrap();
    assert!(!text.contains("hunter2") && !text.contains("root"), "{text}");
    let summary = |line: &str| {
        let event: serde_json::Value = serde_json::from_str(line).unwrap();
        let parts = [
            &event["verb"],
            &event["user"]["username"],
            &event["objectRef"]["name"],
            &event["responseStatus"]["code"],
            &event["sourceIPs"],
        ];
        parts.map(ToString::to_string).join(" ")
    };
    assert_eq!(
        Vec::from_iter(text.lines().map(summary)),
        [
            r#""create" "admin" null 201 ["127.0.0.1"]"#,
            r#""get" null "a\nb" 401 null"#,
            r#""create" "admin" null null null"#
        ]
    );
}

#[tokio::test]
async fn a_drain_fails_readiness_ends_watches_and_lets_a_write_finish_whose_data_then_stays() {
    let folder = tempfile::tempdir().unwrap();
    let trouble = Trouble::new();
    let on_disk = || {
        bare(&[&flag("data-dir", folder.path())])
            .authenticator(StaticTokens::new().with("root", User::new("admin", &["system:masters"])))
    };
    let started = ready(on_disk().admission(trouble.clone())).await;
    let listening = started.listen().await.unwrap();
    let notes = admin(&listening).api::<Note>();
    let mut changes = notes.watch().stream();
    assert!(matches!(changes.next().await, Some(Ok(Change::Synced { .. }))));

    let held = note("held", "kept");
    let stop = async {
        trouble.entered.acquire().await.unwrap().forget();
        let release = async {
            sleep(Duration::from_millis(100)).await;
            let (code, body) = get(&started.service, "", "/readyz").await;
            assert_eq!((code, body.as_str()), (500, "[-]shutdown failed: the reason is in the server's log\n"));
            trouble.released.add_permits(1);
        };
        // An open watch would keep the drain going for all of its 20 seconds.
        tokio::time::timeout(Duration::from_secs(15), async { tokio::join!(listening.stop(), release) }).await.unwrap();
    };
    let (created, ()) = tokio::join!(notes.create(&held), stop);
    created.unwrap();
    drop((started, changes));

    // The tasks of the first server let go of its file a moment after it is dropped.
    for _ in 0..3000 {
        if let Ok(again) = on_disk().start().await {
            let listening = again.listen().await.unwrap();
            return assert_eq!(admin(&listening).api::<Note>().get("held").await.unwrap().text, "kept");
        }
        sleep(Duration::from_millis(10)).await;
    }
    panic!("the store is still locked");
}

/// A storage that stops saying its revision while the flag is set.
struct Stalling(Memory, Arc<AtomicBool>);

impl Storage for Stalling {
    fn get<'a>(&'a self, key: &'a str) -> BoxFuture<'a, Result<Option<Entry>, StorageError>> {
        self.0.get(key)
    }

    fn list<'a>(&'a self, range: Range<'a>) -> BoxFuture<'a, Result<Page, StorageError>> {
        self.0.list(range)
    }

    fn write<'a>(
        &'a self,
        key: &'a str,
        expected: Option<u64>,
        value: Option<bytes::Bytes>,
    ) -> BoxFuture<'a, Result<Written, StorageError>> {
        self.0.write(key, expected, value)
    }

    fn watch(&self, prefix: &str, after: u64) -> Changes {
        self.0.watch(prefix, after)
    }

    fn revision(&self) -> BoxFuture<'_, Result<u64, StorageError>> {
        if self.1.load(Ordering::Relaxed) { Box::pin(std::future::pending()) } else { self.0.revision() }
    }

    fn request_progress(&self) {
        self.0.request_progress();
    }
}

#[tokio::test(start_paused = true)]
async fn a_server_is_not_ready_while_its_storage_does_not_answer() {
    let is_stalled = Arc::new(AtomicBool::new(false));
    let service = ready(server(&[]).storage(Stalling(Memory::new(), is_stalled.clone()))).await.service;
    for (stalls, code) in [(true, 500), (false, 200)] {
        is_stalled.store(stalls, Ordering::Relaxed);
        sleep(Duration::from_secs(10)).await;
        assert_eq!(get(&service, "", "/readyz").await.0, code);
        assert_eq!(get(&service, "", "/livez").await.0, 200);
    }
}
