use std::io;

use apimachinery_client::ErrorKind;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio_tungstenite::tungstenite::Message;

use super::{V4, serve};

const TUNNEL: &str = "SPDY/3.1+portforward.k8s.io";

const ACCEPT: &[u8] = b"\x80\x03\0\x02\0\0\0\x04\0\0\0\x03";
const DATA: &[u8] = b"\0\0\0\x03\0\0\0\x02hi";
const DATA_END: &[u8] = b"\0\0\0\x03\x01\0\0\0";
const DATA_RESET: &[u8] = b"\x80\x03\0\x03\0\0\0\x08\0\0\0\x03\0\0\0\x05";
const ERROR: &[u8] = b"\0\0\0\x01\0\0\0\x12connection refused";
const ERROR_END: &[u8] = b"\0\0\0\x01\x01\0\0\0";

#[tokio::test(start_paused = true)]
async fn a_tunnel_ends_well_only_if_both_its_streams_do() {
    let cases: [(&[&[u8]], _); 7] = [
        (&[DATA_END, ERROR_END], Ok(2)),
        (&[ERROR_END, DATA_END], Ok(2)),
        (&[DATA_END, ERROR], Err(io::ErrorKind::ConnectionRefused)),
        (&[DATA_END], Err(io::ErrorKind::ConnectionAborted)),
        (&[DATA_RESET, ERROR_END], Err(io::ErrorKind::ConnectionAborted)),
        (&[b"\x80\x02\0\x01\0\0\0\0"], Err(io::ErrorKind::Other)),
        (&[b"\x80\x03\0\x03\0\0\0\0"], Err(io::ErrorKind::Other)),
    ];
    for (ending, expected) in cases {
        for message_size in [1, 1000] {
            let (pods, mut server) = serve(TUNNEL).await;
            for message in [ACCEPT, DATA, &ending.concat()].concat().chunks(message_size) {
                server.send_message(message.to_vec()).await;
            }
            let mut stream = pods.port_forward("web", 80).await.unwrap();
            drop(server);
            let mut bytes = Vec::new();
            assert_eq!(stream.read_to_end(&mut bytes).await.map_err(|error| error.kind()), expected, "{ending:?}");
            assert_eq!(bytes, b"hi");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_tunnel_that_is_never_accepted_is_an_error() {
    let (pods, _server) = serve(TUNNEL).await;
    assert_eq!(pods.port_forward("web", 80).await.unwrap_err().kind(), ErrorKind::Timeout);

    let (pods, _) = serve(TUNNEL).await;
    assert_eq!(pods.port_forward("web", 80).await.unwrap_err().kind(), ErrorKind::Interrupted);
}

#[tokio::test(start_paused = true)]
async fn a_cut_channel_is_not_the_end_of_the_data() {
    let (pods, mut server) = serve(V4).await;
    let mut stream = pods.port_forward("web", 80).await.unwrap();
    server.send(0, b"\x50").await;
    server.send(1, b"\x50\0").await;
    server.send(0, b"\0hi").await;
    drop(server);
    let mut bytes = Vec::new();
    assert_eq!(stream.read_to_end(&mut bytes).await.unwrap_err().kind(), io::ErrorKind::ConnectionAborted);
    assert_eq!(bytes, b"hi");
}

#[tokio::test(start_paused = true)]
async fn what_was_written_is_sent_before_a_dropped_stream_closes() {
    let (pods, mut server) = serve(V4).await;
    pods.port_forward("web", 80).await.unwrap().write_all(b"bye").await.unwrap();
    assert_eq!(server.next().await, Message::binary(&b"\0bye"[..]));
    assert!(server.next().await.is_close());
}
