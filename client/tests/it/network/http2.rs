//! Stream limits, flow control, GOAWAY and pings.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use apimachinery_client::{Body, Bytes, Config, ErrorKind, Transport};
use futures_util::future::join_all;
use futures_util::stream;
use http::Response;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio_rustls::TlsAcceptor;

use super::mock::*;
use super::pki::{Identity, data, params};

#[tokio::test]
async fn concurrent_first_requests_share_one_connection() {
    let mock = Mock::tls("h2", ok).await;
    let transport = mock.transport();
    assert!(join_all((0..50).map(|_| get(&transport))).await.iter().all(Result::is_ok));
    assert_eq!(mock.opened(), 1);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn requests_from_many_threads_all_finish() {
    let mock = Mock::tls("h2", |seen: &Seen| Response::new(seen.path().to_owned().into())).await;
    let transport = Arc::new(mock.transport());
    let tasks = (0..8).map(|task| {
        let transport = transport.clone();
        tokio::spawn(async move {
            for number in 0..200 {
                let path = format!("/{task}/{number}");
                assert_eq!(call(&transport, "GET", &path).await.unwrap(), path);
            }
        })
    });
    assert!(join_all(tasks).await.iter().all(Result::is_ok));
    assert_eq!((mock.seen().len(), mock.opened()), (1600, 1));
}

#[tokio::test]
async fn watches_beyond_the_stream_limit_get_more_connections() {
    let mock = Mock::tls("h2", watch_or_ok).await;
    let transport = mock.transport();
    for _ in 0..2 {
        let _watches = join_all((0..300).map(|_| watch(&transport))).await;
        assert_eq!(get(&transport).await.unwrap(), "ok");
        assert_eq!(mock.opened(), 4);
    }
}

#[tokio::test]
async fn unread_responses_do_not_stall_the_others() {
    static CHUNK: [u8; 1 << 16] = [0; 1 << 16];
    let sent = Arc::new(AtomicUsize::new(0));
    let counter = sent.clone();
    let mock = Mock::tls("h2", move |seen: &Seen| {
        let counter = counter.clone();
        let endless = stream::repeat_with(move || {
            counter.fetch_add(CHUNK.len(), Ordering::SeqCst);
            Ok(Bytes::from_static(&CHUNK))
        });
        Response::new(if seen.path() == "/endless" { Body::from_stream(endless) } else { vec![1; 9 << 20].into() })
    })
    .await;
    let transport = mock.transport();
    let _unread = join_all((0..3).map(|_| send(&transport, request("GET", "/endless")))).await;
    eventually(|| sent.load(Ordering::SeqCst) >= 3 * (4 << 20)).await;

    let response = send(&transport, request("GET", "/")).await.unwrap();
    assert_eq!(read(response.into_body()).await.unwrap().len(), 9 << 20);
    assert_eq!(mock.opened(), 1);
    assert!(sent.load(Ordering::SeqCst) < 3 * (5 << 20), "an unread response is buffered without a bound");
}

/// What a scripted server does with a request.
#[derive(Clone, Copy)]
enum Step {
    Answer,
    /// Sends a head, and no body.
    Begin,
    /// Sends a GOAWAY that covers the request, and then the answer.
    AnswerAndGoAway,
    /// Sends a GOAWAY that covers the request, and closes.
    TakeAndGoAway(u32),
    /// Sends a GOAWAY that leaves the request out.
    GoAwayUnread,
    Reset(u32),
    Close,
    /// Answers nothing more on this connection, not even pings.
    Stall,
}

const HEADERS: u8 = 1;
const RST_STREAM: u8 = 3;
const SETTINGS: u8 = 4;
const PING: u8 = 6;
const GOAWAY: u8 = 7;
const INTERNAL_ERROR: u32 = 2;
const REFUSED_STREAM: u32 = 7;

fn frame(kind: u8, flags: u8, stream: u32, payload: &[u8]) -> Vec<u8> {
    [&(payload.len() as u32).to_be_bytes()[1..], &[kind, flags], &stream.to_be_bytes(), payload].concat()
}

/// A server that takes one step of its script for each request, and repeats the last.
struct Scripted {
    config: Config,
    /// The connection of each request.
    requests: Arc<std::sync::Mutex<Vec<usize>>>,
    pings: Arc<AtomicUsize>,
}

impl Scripted {
    async fn start(script: &'static [Step]) -> Self {
        let identity = Identity::self_signed(params("127.0.0.1"));
        let acceptor = TlsAcceptor::from(Arc::new(identity.server("h2")));
        let requests = Arc::new(std::sync::Mutex::new(Vec::new()));
        let pings = Arc::new(AtomicUsize::new(0));
        let shared = (acceptor, requests.clone(), pings.clone());
        let address = listen(move |stream, connection| {
            let (acceptor, requests, pings) = shared.clone();
            let next_step = move || {
                let mut requests = requests.lock().unwrap();
                requests.push(connection);
                script[requests.len().min(script.len()) - 1]
            };
            async move {
                let _ = play(acceptor.accept(stream).await.unwrap(), next_step, &pings).await;
            }
        })
        .await;
        let mut config = config(&format!("https://{address}"));
        config.tls.certificate_authority = data(&identity.certificate);
        Self { config, requests, pings }
    }

    fn requests(&self) -> Vec<usize> {
        self.requests.lock().unwrap().clone()
    }
}

async fn play(
    mut socket: impl apimachinery_client::Connection,
    next_step: impl Fn() -> Step,
    pings: &AtomicUsize,
) -> std::io::Result<()> {
    const STATUS_200: &[u8] = &[0x88];
    let go_away = |last: u32, code: u32| frame(GOAWAY, 0, 0, &[last.to_be_bytes(), code.to_be_bytes()].concat());
    socket.read_exact(&mut [0; 24]).await?;
    socket.write_all(&frame(SETTINGS, 0, 0, &[])).await?;
    loop {
        let [length @ .., kind] = socket.read_u32().await?.to_be_bytes();
        let flags = socket.read_u8().await?;
        let stream = socket.read_u32().await?;
        let mut payload = vec![0; u32::from_be_bytes([0, length[0], length[1], length[2]]) as usize];
        socket.read_exact(&mut payload).await?;
        let reply = match kind {
            SETTINGS if flags == 0 => frame(SETTINGS, 1, 0, &[]),
            PING => {
                pings.fetch_add(1, Ordering::SeqCst);
                frame(PING, 1, 0, &payload)
            }
            HEADERS => match next_step() {
                Step::Answer => frame(HEADERS, 5, stream, STATUS_200),
                Step::Begin => frame(HEADERS, 4, stream, STATUS_200),
                Step::AnswerAndGoAway => [go_away(stream, 0), frame(HEADERS, 5, stream, STATUS_200)].concat(),
                Step::GoAwayUnread => go_away(stream.saturating_sub(2), 0),
                Step::Reset(code) => frame(RST_STREAM, 0, stream, &code.to_be_bytes()),
                Step::TakeAndGoAway(code) => {
                    socket.write_all(&go_away(stream, code)).await?;
                    return socket.shutdown().await;
                }
                Step::Close => return Ok(()),
                Step::Stall => {
                    drain(socket).await;
                    return Ok(());
                }
            },
            _ => continue,
        };
        socket.write_all(&reply).await?;
    }
}

#[tokio::test]
async fn a_write_that_the_server_left_unread_is_sent_on_another_connection() {
    for script in [&[Step::GoAwayUnread, Step::Answer], &[Step::Reset(REFUSED_STREAM), Step::Answer]] {
        let server = Scripted::start(script).await;
        call(&transport(&server.config), "POST", "/").await.unwrap();
        assert_eq!(server.requests(), [0, 1]);
    }
}

#[tokio::test]
async fn a_server_that_reads_no_request_is_given_up() {
    for script in [&[Step::GoAwayUnread], &[Step::Reset(REFUSED_STREAM)]] {
        let server = Scripted::start(script).await;
        assert_error(call(&transport(&server.config), "POST", "/").await, ErrorKind::Connect, "unread");
        assert_eq!(server.requests(), [0, 1, 2]);
    }
}

#[tokio::test]
async fn a_write_that_the_server_may_have_read_is_not_repeated() {
    for script in [
        &[Step::Close, Step::Answer],
        &[Step::TakeAndGoAway(0), Step::Answer],
        &[Step::TakeAndGoAway(INTERNAL_ERROR), Step::Answer],
        &[Step::TakeAndGoAway(REFUSED_STREAM), Step::Answer],
        &[Step::Reset(0), Step::Answer],
        &[Step::Reset(INTERNAL_ERROR), Step::Answer],
    ] {
        let server = Scripted::start(script).await;
        let transport = transport(&server.config);
        assert_error(call(&transport, "POST", "/").await, ErrorKind::Interrupted, "before it answered");
        assert_eq!(server.requests(), [0]);
        call(&transport, "POST", "/").await.unwrap();
    }
}

#[tokio::test]
async fn a_connection_that_is_going_away_finishes_its_requests_and_takes_no_more() {
    let server = Scripted::start(&[Step::Begin, Step::AnswerAndGoAway, Step::Answer]).await;
    let transport = transport(&server.config);
    let mut running = send(&transport, request("GET", "/")).await.unwrap().into_body();
    call(&transport, "POST", "/").await.unwrap();
    call(&transport, "POST", "/").await.unwrap();
    assert_eq!(server.requests(), [0, 0, 1]);
    assert!(tokio::time::timeout(Duration::from_millis(50), running.next()).await.is_err());
}

#[tokio::test]
async fn a_quiet_connection_that_answers_pings_stays_open() {
    let server = Scripted::start(&[Step::Begin]).await;
    let transport = transport(&server.config).ping_after(Duration::from_millis(5)).ping_timeout(PATIENCE);
    let mut running = send(&transport, request("GET", "/")).await.unwrap().into_body();
    eventually(|| server.pings.load(Ordering::SeqCst) >= 3).await;
    assert!(tokio::time::timeout(Duration::from_millis(20), running.next()).await.is_err());
}

#[tokio::test]
async fn a_connection_that_answers_no_ping_fails_its_requests() {
    let server = Scripted::start(&[Step::Begin, Step::Stall, Step::Answer]).await;
    let transport = transport(&server.config);
    let running = send(&transport, request("GET", "/")).await.unwrap().into_body();
    let stalled = async {
        eventually(|| server.requests().len() == 2).await;
        skip(31).await;
        tokio::time::sleep(Duration::from_millis(10)).await;
        skip(16).await;
    };
    let (write, ()) = tokio::join!(transport.send(request("POST", "/")), stalled);
    assert_error(write, ErrorKind::Interrupted, "answered no ping");
    assert_error(read(running).await, ErrorKind::Interrupted, "answered no ping");
    get(&transport).await.unwrap();
    assert_eq!(server.requests(), [0, 0, 1]);
}

#[tokio::test]
async fn a_retry_after_a_timeout_avoids_the_stalled_connection() {
    let server = Scripted::start(&[Step::Stall, Step::Answer]).await;
    let transport = transport(&server.config).ping_after(Duration::MAX).ping_timeout(Duration::MAX);
    tokio::select! {
        _ = get(&transport) => panic!("a stalled server has answered"),
        () = async {
            eventually(|| server.requests().len() == 1).await;
            skip(1).await;
        } => {}
    }
    get(&transport).await.unwrap();
    assert_eq!(server.requests(), [0, 1]);
}
