//! A transport that answers as a test says, and the pieces of its answers. It suits tokio's paused clock.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::{Api, Body, Bytes, Client, Error, ErrorKind, ResponseFuture, Result, Transport, http};
use futures_util::stream::{self, BoxStream};
use futures_util::{Stream, StreamExt};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

pub const SECOND: Duration = Duration::from_secs(1);

/// A response whose body is built piece by piece, or the lack of one.
pub struct Answer {
    head: Head,
    body: BoxStream<'static, Result<Bytes>>,
}

enum Head {
    Sent(http::Response<()>),
    Failed(ErrorKind),
    Never,
}

impl Answer {
    fn with_head(head: Head) -> Self {
        Self { head, body: stream::empty().boxed() }
    }

    pub fn new(code: u16, content_type: &str) -> Self {
        let head = http::Response::builder().status(code).header("content-type", content_type);
        Self::with_head(Head::Sent(head.body(()).unwrap()))
    }

    /// A 200 with JSON.
    pub fn ok(body: impl ToString) -> Self {
        Self::new(200, "application/json").then(body)
    }

    pub fn status(code: u16) -> Self {
        Self::new(code, "application/json").then(status(code))
    }

    pub fn html(code: u16) -> Self {
        Self::new(code, "text/html; charset=utf-8").then("<html><body>Sign in, hunter2</body></html>")
    }

    pub fn failure(kind: ErrorKind) -> Self {
        Self::with_head(Head::Failed(kind))
    }

    pub fn never() -> Self {
        Self::with_head(Head::Never)
    }

    pub fn header(mut self, name: &'static str, value: &str) -> Self {
        let Head::Sent(head) = &mut self.head else { panic!("the answer has no head") };
        head.headers_mut().append(name, value.parse().unwrap());
        self
    }

    pub fn chain(self, chunks: impl Stream<Item = Result<Bytes>> + Send + 'static) -> Self {
        Self { head: self.head, body: self.body.chain(chunks).boxed() }
    }

    /// Ends the body after `length` bytes.
    pub fn cut(self, length: usize) -> Self {
        let body = self.body.scan(length, |left, chunk| {
            let is_over = *left == 0;
            let chunk = chunk.map(|chunk| chunk.slice(..chunk.len().min(*left)));
            *left -= chunk.as_ref().map_or(0, Bytes::len);
            std::future::ready((!is_over).then_some(chunk))
        });
        Self { head: self.head, body: body.boxed() }
    }

    pub fn then(self, text: impl ToString) -> Self {
        self.chain(stream::iter([Ok(text.to_string().into())]))
    }

    pub fn then_wait(self, time: Duration) -> Self {
        self.chain(stream::once(async move { sleep(time).await }).filter_map(|()| async { None }))
    }

    pub fn then_break(self) -> Self {
        self.chain(stream::iter([Err(reset())]))
    }

    pub fn then_stall(self) -> Self {
        self.chain(stream::pending())
    }

    /// Sends `text` for ever, with a `pause` before each time. Without one, the body is always ready.
    pub fn then_repeat(self, text: impl ToString, pause: Duration) -> Self {
        self.chain(stream::repeat(Bytes::from(text.to_string())).then(move |chunk| async move {
            if !pause.is_zero() {
                sleep(pause).await;
            }
            Ok(chunk)
        }))
    }
}

pub fn reset() -> Error {
    Error::new(ErrorKind::Interrupted, "the connection was reset")
}

/// A request that has reached the transport.
#[derive(Clone)]
pub struct Sent {
    pub request: http::Request<Bytes>,
    /// How many came before it.
    pub index: usize,
    /// The time since the client was made.
    pub at: Duration,
}

impl Sent {
    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.request.uri().query()?.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }

    /// `watch-list`, `watch VERSION`, `page TOKEN` or `list`.
    pub fn summary(&self) -> String {
        match (self.parameter("sendInitialEvents"), self.parameter("watch"), self.parameter("continue")) {
            (Some(_), ..) => "watch-list".to_owned(),
            (_, Some(_), _) => format!("watch {}", self.parameter("resourceVersion").unwrap_or_default()),
            (.., Some(token)) => format!("page {token}"),
            _ => "list".to_owned(),
        }
    }
}

type Handler = Box<dyn FnMut(&Sent) -> Answer + Send>;

#[derive(Clone)]
pub struct Server {
    started: Instant,
    handler: Arc<Mutex<Handler>>,
    sent: Arc<Mutex<Vec<Sent>>>,
}

impl Server {
    pub fn new(handler: impl FnMut(&Sent) -> Answer + Send + 'static) -> Self {
        Self { started: Instant::now(), handler: Arc::new(Mutex::new(Box::new(handler))), sent: Arc::default() }
    }

    /// Gives `answers` in order, and then no more.
    pub fn script(answers: impl IntoIterator<Item = Answer, IntoIter: Send + 'static>) -> Self {
        let mut answers = answers.into_iter();
        Self::new(move |_| answers.next().unwrap_or_else(Answer::never))
    }

    pub fn client(&self) -> Client {
        Client::from_transport(self.clone())
    }

    pub fn maps(&self) -> Api<ConfigMap> {
        self.client().api()
    }

    pub fn sent(&self) -> Vec<Sent> {
        self.sent.lock().unwrap().clone()
    }

    pub fn count(&self) -> usize {
        self.sent.lock().unwrap().len()
    }

    pub fn summaries(&self) -> Vec<String> {
        self.sent().iter().map(Sent::summary).collect()
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}

impl Transport for Server {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        let sent = Sent { request, index: self.count(), at: self.elapsed() };
        // A busy loop would keep the paused clock from moving, and so hang the test.
        assert!(sent.index < 20_000, "the client is in a busy loop");
        let answer = self.handler.lock().unwrap()(&sent);
        self.sent.lock().unwrap().push(sent);
        Box::pin(async move {
            match answer.head {
                Head::Sent(head) => Ok(head.map(|()| Body::from_stream(answer.body))),
                Head::Failed(kind) => Err(Error::new(kind, "the transport has failed")),
                Head::Never => std::future::pending().await,
            }
        })
    }
}

pub fn status(code: u16) -> Value {
    let reason = match code {
        401 => "Unauthorized",
        403 => "Forbidden",
        404 => "NotFound",
        410 => "Expired",
        429 => "TooManyRequests",
        _ => "",
    };
    json!({"kind": "Status", "apiVersion": "v1", "status": "Failure", "message": "no", "reason": reason, "code": code})
}

/// A ConfigMap whose UID follows from its name.
pub fn object(name: &str, version: usize) -> Value {
    let metadata = json!({"name": name, "namespace": "default", "uid": name, "resourceVersion": version.to_string()});
    json!({"kind": "ConfigMap", "apiVersion": "v1", "metadata": metadata})
}

/// [`object`], with a field of the wrong type.
pub fn undecodable(name: &str, version: usize) -> Value {
    let mut object = object(name, version);
    object["data"] = json!(["hunter2"]);
    object
}

/// A list up to its first item. `]}` ends it.
pub fn page_start(version: usize, token: &str) -> String {
    let metadata = json!({"resourceVersion": version.to_string(), "continue": token});
    format!(r#"{{"kind":"ConfigMapList","apiVersion":"v1","metadata":{metadata},"items":["#)
}

pub fn page(version: usize, token: &str, items: &[Value]) -> String {
    let items: Vec<String> = items.iter().map(Value::to_string).collect();
    format!("{}{}]}}", page_start(version, token), items.join(","))
}

pub fn event(kind: &str, object: Value) -> String {
    format!("{{\"type\":\"{kind}\",\"object\":{object}}}\n")
}

pub fn bookmark(version: usize) -> String {
    event("BOOKMARK", object("", version))
}

/// The bookmark that ends the initial events of a watch-list.
pub fn initial_events_end(version: usize) -> String {
    let mut object = object("", version);
    object["metadata"]["annotations"] = json!({"k8s.io/initial-events-end": "true"});
    event("BOOKMARK", object)
}
