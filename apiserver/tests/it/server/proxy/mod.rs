//! A proxy in front of our own server, which a fake completes with reviews and impersonation.

mod caching;
mod forwarding;
mod outages;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use apimachinery_apiserver::{Body, Error, ErrorKind, Proxy, ProxyOptions, Response, Service};
use apimachinery_client::{Bytes, Client, ResponseFuture, Transport};
use futures_util::stream;
use http::HeaderMap;
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::cluster::Cluster;
use super::{NOTES, get, ready, send, server};

const ALICE: &str = "token-of-alice";
const BOB: &str = "token-of-bob";

/// Alice may do anything, and Bob nothing.
#[derive(Clone)]
struct Upstream {
    server: Service,
    reviews: Cluster,
    /// The URI and the headers of each request for notes.
    requests: Arc<Mutex<Vec<(String, HeaderMap)>>>,
    /// Each open answer is a receiver.
    is_down: watch::Sender<bool>,
    is_aggregated: Arc<AtomicBool>,
    may_not_watch: Arc<AtomicBool>,
    /// The next watch is told that its version is too old.
    is_compacted: Arc<AtomicBool>,
}

impl Transport for Upstream {
    fn send(&self, mut request: http::Request<Bytes>) -> ResponseFuture<'_> {
        Box::pin(async move {
            let uri = request.uri().to_string();
            if *self.is_down.borrow() {
                return Err(Error::new(ErrorKind::Connect, "the cluster is down"));
            }
            if uri.contains("/apiservices/") {
                let service = self.is_aggregated.load(Ordering::SeqCst).then(|| json!({"name": "notes"}));
                return Ok(Response::new(json!({"spec": {"service": service}}).to_string().into()));
            }
            if !uri.contains("example.com") {
                return self.reviews.send(request).await;
            }
            if uri.contains("/notes") {
                self.requests.lock().unwrap().push((uri.clone(), request.headers().clone()));
            }
            let is_own_watch = uri.contains("watch=") && !request.headers().contains_key("impersonate-user");
            if is_own_watch && self.is_compacted.swap(false, Ordering::SeqCst) {
                let event = json!({"type": "ERROR", "object": {"kind": "Status", "code": 410, "reason": "Expired"}});
                return Ok(Response::new(format!("{event}\n").into()));
            }
            let token = if is_own_watch && self.may_not_watch.load(Ordering::SeqCst) { "guest" } else { "root" };
            request.headers_mut().remove("impersonate-user");
            request.headers_mut().remove("impersonate-group");
            request.headers_mut().insert("authorization", format!("Bearer {token}").parse().unwrap());
            let response = self.server.send(request).await?;
            Ok(response.map(|body| until_down(body, self.is_down.subscribe())))
        })
    }
}

fn until_down(body: Body, is_down: watch::Receiver<bool>) -> Body {
    Body::from_stream(stream::try_unfold((body, is_down), |(mut body, mut is_down)| async move {
        let chunk = tokio::select! {
            biased;
            _ = is_down.wait_for(|is_down| *is_down) => return Err(Error::new(ErrorKind::Interrupted, "cut")),
            chunk = body.next() => chunk.transpose()?,
        };
        Ok(chunk.map(|chunk| (chunk, (body, is_down))))
    }))
}

impl Upstream {
    async fn start() -> Self {
        let reviews = Cluster::default();
        reviews.state().users.extend(["alice", "bob"]);
        reviews.state().allowed.insert("alice");
        Self {
            server: ready(server(&[])).await.service,
            reviews,
            requests: Arc::default(),
            is_down: watch::Sender::new(false),
            is_aggregated: Arc::default(),
            may_not_watch: Arc::default(),
            is_compacted: Arc::default(),
        }
    }

    fn proxy(&self, flags: &[&str]) -> Service {
        Proxy::start(Client::from_transport(self.clone()), ProxyOptions::from_flags(flags).unwrap()).unwrap().service()
    }

    /// The requests that were made in a caller's name since the last call.
    fn take_forwarded(&self) -> Vec<(String, HeaderMap)> {
        let mut requests = self.requests.lock().unwrap();
        requests.extract_if(.., |(_, headers)| headers.contains_key("impersonate-user")).collect()
    }

    /// How many watches the proxy has begun for itself.
    fn own_watches(&self) -> usize {
        let requests = self.requests.lock().unwrap();
        requests
            .iter()
            .filter(|(uri, headers)| uri.contains("watch=") && !headers.contains_key("impersonate-user"))
            .count()
    }

    /// Creates or changes a note, and gives its resource version.
    async fn apply(&self, namespace: &str, name: &str, color: &str) -> u64 {
        let metadata = json!({"name": name, "labels": {"color": color}});
        let note = json!({"apiVersion": "example.com/v1", "kind": "Note", "metadata": metadata, "text": color});
        let request =
            http::Request::patch(format!("/apis/example.com/v1/namespaces/{namespace}/notes/{name}?fieldManager=t"))
                .header("authorization", "Bearer root")
                .header("content-type", "application/apply-patch+yaml");
        let (_, body) = send(&self.server, request, note.to_string()).await;
        settle().await;
        parse(&body)["metadata"]["resourceVersion"].as_str().expect(&body).parse().unwrap()
    }
}

/// The clock is paused, so this returns when every task is idle.
async fn settle() {
    sleep(Duration::from_millis(50)).await;
}

fn parse(text: &str) -> Value {
    serde_json::from_str(text).expect(text)
}

async fn open(service: &Service, token: &str, path: &str) -> Response {
    let request = http::Request::get(path).header("authorization", format!("Bearer {token}"));
    service.respond(request.body(Body::default()).unwrap()).await
}

/// The events that have come so far.
async fn events(watch: &mut Response) -> Vec<Value> {
    assert_eq!(watch.status(), 200);
    let mut text = Vec::new();
    while let Ok(Some(chunk)) = timeout(Duration::from_millis(50), watch.body_mut().next()).await {
        text.extend_from_slice(&chunk.unwrap());
    }
    String::from_utf8(text).unwrap().lines().map(parse).collect()
}
