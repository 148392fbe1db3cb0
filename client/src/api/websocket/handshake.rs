//! Turns a request for a pod's subresource into a WebSocket.

use apimachinery::ObjectKey;
use apimachinery::rest::{Query, Verb};
use http::header::{CONNECTION, SEC_WEBSOCKET_ACCEPT, SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_PROTOCOL};
use http::header::{SEC_WEBSOCKET_VERSION, UPGRADE};
use http::{HeaderValue, StatusCode};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::client::generate_key;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use crate::api::endpoint::{Endpoint, http_request};
use crate::{Connection, Error, ErrorKind, Result};

/// Kubernetes sends at most 32 KiB at a time.
const MAX_MESSAGE_BYTES: usize = 4 << 20;

pub(super) type Socket = WebSocketStream<Box<dyn Connection>>;

/// Returns the socket, and the one of `protocols` that the server has chosen.
pub(super) async fn open(
    endpoint: &Endpoint,
    pod: &ObjectKey,
    subresource: &str,
    query: &Query,
    protocols: &[&'static str],
) -> Result<(Socket, &'static str)> {
    let request = endpoint.object_path(pod).subresource(subresource).request(Verb::Get)?.with_query(query)?;
    let mut request = http_request(&request, "*/*")?;
    let key = generate_key();
    let headers = request.headers_mut();
    headers.insert(CONNECTION, HeaderValue::from_static("Upgrade"));
    headers.insert(UPGRADE, HeaderValue::from_static("websocket"));
    headers.insert(SEC_WEBSOCKET_VERSION, HeaderValue::from_static("13"));
    headers.insert(SEC_WEBSOCKET_KEY, key.parse().expect("the key is base64"));
    headers.insert(SEC_WEBSOCKET_PROTOCOL, protocols.join(", ").parse().expect("the names are plain ASCII"));

    let (head, body) = endpoint.sender.open(&request).await?.into_response().into_parts();
    if head.status != StatusCode::SWITCHING_PROTOCOLS {
        let message = format!("the answer is {} and no WebSocket; does a proxy block upgrades?", head.status);
        return Err(Error::new(ErrorKind::Response, message));
    }
    let header = |name| head.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let is_accepted = header(SEC_WEBSOCKET_ACCEPT) == derive_accept_key(key.as_bytes());
    if !is_accepted || !header(UPGRADE).eq_ignore_ascii_case("websocket") {
        return Err(Error::new(ErrorKind::Response, "the answer is not a valid WebSocket handshake"));
    }
    let Some(protocol) = protocols.iter().find(|protocol| **protocol == header(SEC_WEBSOCKET_PROTOCOL)) else {
        let message = format!("the server did not agree to the protocol {}", protocols.join(" or "));
        return Err(Error::new(ErrorKind::Response, message));
    };
    let Some(connection) = body.into_connection() else {
        return Err(Error::new(ErrorKind::Response, "the transport did not hand over the upgraded connection"));
    };

    let config =
        WebSocketConfig::default().max_message_size(Some(MAX_MESSAGE_BYTES)).max_frame_size(Some(MAX_MESSAGE_BYTES));
    Ok((WebSocketStream::from_raw_socket(connection, Role::Client, Some(config)).await, protocol))
}
