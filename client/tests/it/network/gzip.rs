//! Compressed responses.

use std::io::Write;

use apimachinery_client::{Body, Bytes, ErrorKind};
use flate2::Compression;
use flate2::write::GzEncoder;
use futures_util::{StreamExt, stream};
use http::{Request, Response};

use super::mock::*;

fn compress(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn compressed(body: Body) -> Response<Body> {
    Response::builder().header("content-encoding", "gzip").body(body).unwrap()
}

/// The response of a server that sends `bytes` as gzip, in chunks of `size`.
async fn fetch(bytes: &[u8], size: usize) -> Response<Body> {
    let chunks: Vec<_> = bytes.chunks(size).map(|chunk| Ok(Bytes::copy_from_slice(chunk))).collect();
    let mock = Mock::plain(move |_: &Seen| compressed(Body::from_stream(stream::iter(chunks.clone())))).await;
    send(&mock.transport(), request("GET", "/")).await.unwrap()
}

#[tokio::test]
async fn members_are_inflated_however_they_are_split() {
    let text: String = (0..500).map(|number| format!("{number},")).collect();
    let members = [compress(text.as_bytes()), compress(b""), compress(b"end")].concat();
    for size in [1, 7, members.len()] {
        let response = fetch(&members, size).await;
        assert!(!response.headers().contains_key("content-encoding"));
        assert_eq!(read(response.into_body()).await.unwrap(), format!("{text}end").as_bytes());
    }
    assert_eq!(read(fetch(b"", 1).await.into_body()).await.unwrap(), b"");
}

#[tokio::test]
async fn a_bomb_comes_out_in_small_chunks() {
    let mut body = fetch(&compress(&vec![0; 4 << 20]), usize::MAX).await.into_body();
    let mut total = 0;
    while let Some(chunk) = body.next().await {
        let length = chunk.unwrap().len();
        assert!((1..=64 << 10).contains(&length));
        total += length;
    }
    assert_eq!(total, 4 << 20);
}

#[tokio::test]
async fn truncated_or_damaged_data_is_an_error() {
    let whole = compress(b"a response of some length");
    for length in 1..whole.len() {
        assert_error(read(fetch(&whole[..length], 100).await.into_body()).await, ErrorKind::Interrupted, "cut short");
    }
    let mut wrong_checksum = whole.clone();
    wrong_checksum[whole.len() - 5] ^= 1;
    for damaged in [&wrong_checksum[..], b"<html>", &[&whole[..], b"trailing text"].concat()] {
        assert_error(read(fetch(damaged, 100).await.into_body()).await, ErrorKind::Response, "not the gzip data");
    }
}

#[tokio::test]
async fn a_flushed_event_arrives_before_the_stream_ends() {
    let mock = Mock::tls("h2", |_: &Seen| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(b"event").unwrap();
        encoder.flush().unwrap();
        compressed(Body::from_stream(stream::iter([Ok(encoder.get_ref().clone().into())]).chain(stream::pending())))
    })
    .await;
    tokio::time::timeout(PATIENCE, watch(&mock.transport())).await.unwrap();
}

#[tokio::test]
async fn compression_is_asked_for_unless_it_is_disabled_or_left_to_the_caller() {
    let mut mock = Mock::plain(|_: &Seen| compressed(compress(b"ok").into())).await;
    assert_eq!(get(&mock.transport()).await.unwrap(), "ok");

    let own = Request::get("/").header("accept-encoding", "gzip, br").body(Bytes::new()).unwrap();
    assert_eq!(read(send(&mock.transport(), own).await.unwrap().into_body()).await.unwrap(), compress(b"ok"));

    mock.config.disable_compression = true;
    send(&mock.transport(), request("GET", "/")).await.unwrap();
    assert_eq!(mock.headers("accept-encoding"), ["gzip", "gzip, br", ""]);
}
