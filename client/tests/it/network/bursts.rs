//! Responses that come in small pieces, which the transport reads in batches.

use std::time::Duration;

use apimachinery_client::{Body, Bytes, Client, ErrorKind};
use futures_util::{StreamExt, stream};
use http::Response;

use super::mock::*;

const PIECES: usize = 200;

fn piece(number: usize) -> Bytes {
    vec![number as u8; 4000].into()
}

/// Answers `/burst` with pieces, some of which come after a silence.
fn burst_or_ok(seen: &Seen) -> Response<Body> {
    if seen.path() != "/burst" {
        return ok(seen);
    }
    Response::new(Body::from_stream(stream::iter(0..PIECES).then(|number| async move {
        let pause = if number % 50 == 49 { 20 } else { 0 };
        tokio::time::sleep(Duration::from_millis(pause)).await;
        Ok(piece(number))
    })))
}

#[tokio::test]
async fn a_burst_arrives_whole_and_holds_up_no_other_request() {
    let expected: Vec<u8> = (0..PIECES).flat_map(piece).collect();
    for protocol in ["h2", "http/1.1"] {
        let mock = Mock::tls(protocol, burst_or_ok).await;
        let transport = mock.transport();
        let mut body = send(&transport, request("GET", "/burst")).await.unwrap().into_body();
        let mut received = Vec::new();
        let mut next_request_at = 200_000;
        while let Some(chunk) = tokio::time::timeout(PATIENCE, body.next()).await.unwrap() {
            received.extend(chunk.unwrap());
            if received.len() >= next_request_at {
                next_request_at += 200_000;
                assert_eq!(get(&transport).await.unwrap(), "ok");
            }
        }
        assert!(received == expected, "{protocol}");
        assert_eq!(get(&transport).await.unwrap(), "ok");
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn responses_that_are_read_whole_arrive_whole_from_many_tasks() {
    let mock = Mock::tls("h2", burst_or_ok).await;
    let client = Client::from_transport(mock.transport());
    let mut tasks = tokio::task::JoinSet::new();
    for _ in 0..4 {
        let client = client.clone();
        tasks.spawn(async move {
            for _ in 0..20 {
                assert_eq!(client.get_raw("/").await.unwrap(), "ok");
            }
            assert!(client.get_raw("/burst").await.unwrap() == (0..PIECES).flat_map(piece).collect::<Vec<u8>>());
        });
    }
    tasks.join_all().await;
}

#[tokio::test]
async fn a_response_that_breaks_off_while_it_is_gathered_is_an_error() {
    let mock = Mock::tls("h2", |_: &Seen| {
        let reset = stream::once(async {
            tokio::time::sleep(Duration::from_millis(20)).await;
            Err(crate::scripted::reset())
        });
        Response::new(Body::from_stream(stream::iter([Ok(piece(0))]).chain(reset)))
    })
    .await;
    let error = Client::from_transport(mock.transport()).request(request("POST", "/")).await.unwrap_err();
    assert_eq!((error.kind(), mock.seen().len()), (ErrorKind::Interrupted, 1), "{error}");
}
