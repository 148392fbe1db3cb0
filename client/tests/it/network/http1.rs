//! Keep-alive, and connections that the server closes.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use apimachinery_client::{ErrorKind, HttpTransport};
use futures_util::future::join_all;
use tokio::io::AsyncWriteExt;

use super::mock::*;

const OK: &str = "HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\nok";

/// A server that answers the first request of each connection with `reply`, and closes on reading the second.
/// The list has the connection and the method of each request.
async fn one_reply_each(reply: &'static str) -> (HttpTransport, Arc<Mutex<Vec<String>>>) {
    let log = Arc::new(Mutex::new(Vec::new()));
    let shared = log.clone();
    let address = listen(move |mut stream, connection| {
        let log = shared.clone();
        async move {
            for reply in [reply, ""] {
                let Some(head) = read_head(&mut stream).await else { return };
                log.lock().unwrap().push(format!("{connection} {}", head.split(' ').next().unwrap()));
                stream.write_all(reply.as_bytes()).await.unwrap();
            }
        }
    })
    .await;
    (transport(&config(&format!("http://{address}"))), log)
}

#[tokio::test]
async fn each_running_response_has_its_own_connection() {
    for mock in [Mock::plain(watch_or_ok).await, Mock::tls("http/1.1", watch_or_ok).await] {
        let transport = mock.transport();
        let watches = join_all((0..20).map(|_| watch(&transport))).await;
        assert_eq!(get(&transport).await.unwrap(), "ok");
        assert_eq!(mock.opened(), 21);

        drop(watches);
        assert_eq!(get(&transport).await.unwrap(), "ok");
        eventually(|| mock.closed() == 20).await;
        assert_eq!(mock.opened(), 21);
    }
}

#[tokio::test]
async fn a_read_that_meets_a_stale_connection_is_sent_again() {
    let (transport, log) = one_reply_each(OK).await;
    get(&transport).await.unwrap();
    get(&transport).await.unwrap();
    assert_eq!(*log.lock().unwrap(), ["0 GET", "0 GET", "1 GET"]);
}

#[tokio::test]
async fn a_write_avoids_a_connection_that_may_be_stale() {
    let (transport, log) = one_reply_each(OK).await;
    get(&transport).await.unwrap();
    skip(1).await;
    assert_eq!(call(&transport, "POST", "/").await.unwrap(), "ok");
    assert_eq!(*log.lock().unwrap(), ["0 GET", "1 POST"]);
}

#[tokio::test]
async fn bursts_of_writes_leave_no_more_connections_than_one_burst_needs() {
    let mock = Mock::plain(ok).await;
    let transport = mock.transport().idle_timeout(Duration::MAX);
    for _ in 0..5 {
        assert!(join_all((0..10).map(|_| call(&transport, "POST", "/"))).await.iter().all(Result::is_ok));
        skip(1).await;
    }
    assert!(mock.opened() > 10);
    eventually(|| mock.opened() - mock.closed() <= 10).await;
}

#[tokio::test]
async fn a_write_that_was_sent_is_not_repeated() {
    let (transport, log) = one_reply_each(OK).await;
    // On a slow machine, the first write may get a new connection.
    let mut writes = 0;
    let failed = loop {
        writes += 1;
        match call(&transport, "POST", "/").await {
            Ok(_) if writes < 20 => {}
            result => break result,
        }
    };
    assert_error(failed, ErrorKind::Interrupted, "before it answered");
    assert_eq!(log.lock().unwrap().len(), writes);
}

#[tokio::test]
async fn writes_succeed_on_a_server_that_closes_after_each_answer() {
    for reply in
        [OK, "HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: 2\r\n\r\nok", "HTTP/1.0 200 OK\r\n\r\nok"]
    {
        let address = listen(move |mut stream, _| async move {
            read_head(&mut stream).await.unwrap();
            stream.write_all(reply.as_bytes()).await.unwrap();
        })
        .await;
        let transport = transport(&config(&format!("http://{address}")));
        for _ in 0..10 {
            assert_eq!(call(&transport, "POST", "/").await.unwrap(), "ok");
        }
    }
}

#[tokio::test]
async fn an_answer_that_is_not_http_is_an_error() {
    let (transport, _) = one_reply_each("SSH-2.0-OpenSSH_9.2\r\n").await;
    assert_error(get(&transport).await, ErrorKind::Response, "did not answer in HTTP");
}
