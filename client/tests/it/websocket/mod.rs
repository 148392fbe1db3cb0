//! Exec and port-forward against a scripted server in memory, with a paused clock.

mod exec;
mod handshake;
mod port_forward;

use std::sync::Mutex;
use std::time::Duration;

use apimachinery_api::core::v1::Pod;
use apimachinery_client::{Api, Body, Bytes, Client, ResponseFuture, Transport};
use futures_util::{SinkExt, StreamExt};
use tokio::io::{DuplexStream, duplex};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::Role;

const V4: &str = "v4.channel.k8s.io";
const V5: &str = "v5.channel.k8s.io";
const HOUR: Duration = Duration::from_secs(3600);

type Response = http::Response<Body>;

/// Accepts one upgrade. A second one fails the test. Nobody may read logs.
struct Upgrader {
    connection: Mutex<Option<DuplexStream>>,
    protocol: &'static str,
    spoil: fn(&mut Response),
}

impl Transport for Upgrader {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        if request.uri().path().ends_with("/log") {
            return Box::pin(async { Ok(http::Response::builder().status(403).body(Body::default()).unwrap()) });
        }
        let connection = self.connection.lock().unwrap().take().expect("a command is never started twice");
        let mut response = http::Response::builder()
            .status(101)
            .header("upgrade", "websocket")
            .header("sec-websocket-accept", derive_accept_key(request.headers()["sec-websocket-key"].as_bytes()))
            .header("sec-websocket-protocol", self.protocol)
            .body(Body::from_connection(connection))
            .unwrap();
        (self.spoil)(&mut response);
        Box::pin(async { Ok(response) })
    }
}

/// The server's end of the socket.
struct Server(WebSocketStream<DuplexStream>);

impl Server {
    async fn send(&mut self, channel: u8, data: impl AsRef<[u8]>) {
        self.send_message([&[channel], data.as_ref()].concat()).await;
    }

    async fn send_message(&mut self, message: Vec<u8>) {
        self.0.send(Message::binary(message)).await.unwrap();
    }

    async fn succeed(&mut self) {
        self.send(3, r#"{"metadata":{},"status":"Success"}"#).await;
    }

    async fn next(&mut self) -> Message {
        self.0.next().await.unwrap().unwrap()
    }
}

async fn serve(protocol: &'static str) -> (Api<Pod>, Server) {
    serve_spoiled(protocol, |_| {}).await
}

async fn serve_spoiled(protocol: &'static str, spoil: fn(&mut Response)) -> (Api<Pod>, Server) {
    let (near, far) = duplex(64 << 10);
    let client = Client::from_transport(Upgrader { connection: Mutex::new(Some(near)), protocol, spoil });
    (client.api(), Server(WebSocketStream::from_raw_socket(far, Role::Server, None).await))
}
