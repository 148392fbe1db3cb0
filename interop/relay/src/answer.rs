//! Answering one request, by the server or by its fault. An error resets the client's connection.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::stream;
use http::Response;
use http::header::{AUTHORIZATION, CONTENT_TYPE, RETRY_AFTER};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full, StreamBody};
use hyper::body::{Frame, Incoming};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::time::sleep;

use crate::Shared;
use crate::fault::Fault;
use crate::request::Request;

type Error = Box<dyn std::error::Error + Send + Sync>;
type Body = UnsyncBoxBody<Bytes, Error>;

/// A reset discards what has not been sent, so the start of a body gets this long to leave.
const TIME_TO_FLUSH: Duration = Duration::from_millis(20);

pub(crate) async fn answer(shared: Arc<Shared>, request: http::Request<Incoming>) -> Result<Response<Body>, Error> {
    let (mut head, body) = request.into_parts();
    let body = body.collect().await?.to_bytes();
    let record = Request::new(&head);
    let is_watch = record.is_watch();
    let fault = shared.plan().receive(record);
    match fault {
        Some(Fault::ResetBeforeForwarding) => return Err("reset".into()),
        Some(Fault::StallBeforeForwarding) => return pending().await,
        Some(Fault::TooManyRequests(seconds)) => {
            let mut response = json(429, status(429, "TooManyRequests"))?;
            response.headers_mut().insert(RETRY_AFTER, seconds.into());
            return Ok(response);
        }
        Some(Fault::TooManyRequestsEvent) => return json(200, error_event(429, "TooManyRequests")),
        Some(Fault::Expired) => return json(410, status(410, "Expired")),
        Some(Fault::ExpiredEvent) => return json(200, error_event(410, "Expired")),
        Some(Fault::Unauthorized) => return json(401, status(401, "Unauthorized")),
        _ => {}
    }

    // `kubectl proxy` adds its own token only to a request that has none.
    head.headers.remove(AUTHORIZATION);
    let socket = TcpStream::connect(shared.upstream).await?;
    let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(socket)).await?;
    // The task ends when the response has been read or dropped.
    tokio::spawn(connection);
    let response = sender.send_request(http::Request::from_parts(head, Full::new(body))).await?;

    let bytes_left = match fault {
        Some(Fault::ResetAfterForwarding) => return Err("reset".into()),
        Some(Fault::StallAfterForwarding) => return pending().await,
        Some(Fault::ResetInBody(bytes) | Fault::StallInBody(bytes)) => bytes,
        _ => usize::MAX,
    };
    let stalls = matches!(fault, Some(Fault::StallInBody(_)));
    Ok(response.map(|body| {
        let passage = Passage { shared, body, is_watch, bytes_left, stalls, is_cut: false };
        StreamBody::new(stream::try_unfold(passage, Passage::next)).boxed_unsync()
    }))
}

/// The server's body on its way to the client.
struct Passage {
    shared: Arc<Shared>,
    body: Incoming,
    is_watch: bool,
    bytes_left: usize,
    /// Whether a stall follows the last byte, in place of a reset.
    stalls: bool,
    is_cut: bool,
}

impl Passage {
    async fn next(mut self) -> Result<Option<(Frame<Bytes>, Self)>, Error> {
        if self.is_cut {
            if self.stalls {
                return pending().await;
            }
            sleep(TIME_TO_FLUSH).await;
            return Err("reset".into());
        }
        let Some(frame) = self.body.frame().await else { return Ok(None) };
        let mut chunk = frame?.into_data().unwrap_or_default();
        if self.is_watch {
            let delay = self.shared.plan().event_delay;
            sleep(delay).await;
            self.shared.holds_events.subscribe().wait_for(|holds| !holds).await?;
        }
        self.is_cut = chunk.len() > self.bytes_left;
        chunk.truncate(self.bytes_left);
        self.bytes_left -= chunk.len();
        Ok(Some((Frame::data(chunk), self)))
    }
}

fn status(code: u16, reason: &str) -> String {
    let head = r#""kind":"Status","apiVersion":"v1","status":"Failure","message":"the relay refuses""#;
    format!(r#"{{{head},"reason":"{reason}","code":{code}}}"#)
}

fn error_event(code: u16, reason: &str) -> String {
    format!("{{\"type\":\"ERROR\",\"object\":{}}}\n", status(code, reason))
}

fn json(code: u16, text: String) -> Result<Response<Body>, Error> {
    let body = Full::new(Bytes::from(text)).map_err(Error::from).boxed_unsync();
    Ok(Response::builder().status(code).header(CONTENT_TYPE, "application/json").body(body)?)
}
