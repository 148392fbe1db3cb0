//! A webhook server on loopback, with TLS. The path of a call says how it answers.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bytes::Bytes;
use http::{Request, Response};
use http_body_util::{BodyExt, Full};
use hyper::body::Incoming;
use hyper_util::rt::TokioIo;
use rustls::pki_types::PrivateKeyDer;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::Barrier;
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;

pub struct WebhookServer {
    port: u16,
    certificate: String,
    #[allow(dead_code, reason = "the live tests do not count")]
    pub connections: Arc<AtomicUsize>,
    _task: JoinSet<()>,
}

impl WebhookServer {
    pub async fn start() -> Self {
        let issued = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let key = PrivateKeyDer::Pkcs8(issued.signing_key.serialize_der().into());
        #[allow(deprecated)] // As in the client, ring is chosen for its short build.
        let tls = rustls::ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![issued.cert.der().clone()], key)
            .unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let connections = Arc::new(AtomicUsize::new(0));
        let mut task = JoinSet::new();
        task.spawn(serve(listener, Arc::new(tls).into(), connections.clone()));
        Self { port, certificate: issued.cert.pem(), connections, _task: task }
    }

    pub fn client_config(&self, path: &str) -> Value {
        let url = format!("https://127.0.0.1:{}/{path}", self.port);
        json!({"url": url, "caBundle": BASE64_STANDARD.encode(&self.certificate)})
    }
}

async fn serve(listener: TcpListener, acceptor: TlsAcceptor, count: Arc<AtomicUsize>) {
    let meeting = Arc::new(Barrier::new(2));
    let mut connections = JoinSet::new();
    loop {
        let (stream, _) = listener.accept().await.unwrap();
        count.fetch_add(1, Ordering::Relaxed);
        let handshake = acceptor.accept(stream);
        let meeting = meeting.clone();
        connections.spawn(async move {
            let Ok(stream) = handshake.await else { return };
            let service = hyper::service::service_fn(move |request| answer(request, meeting.clone()));
            let _ = hyper::server::conn::http1::Builder::new().serve_connection(TokioIo::new(stream), service).await;
        });
    }
}

async fn answer(call: Request<Incoming>, meeting: Arc<Barrier>) -> Result<Response<Full<Bytes>>, Infallible> {
    let (head, body) = call.into_parts();
    let review: Value = serde_json::from_slice(&body.collect().await.unwrap().to_bytes()).unwrap();
    let request = &review["request"];
    let patch = |patch: Value| json!({"patchType": "JSONPatch", "patch": BASE64_STANDARD.encode(patch.to_string())});
    let deny = |status: Value| json!({"allowed": false, "status": status});
    let mut http = Response::builder().header("content-type", "application/json");
    let mut kind = "AdmissionReview";

    let path = &head.uri.path()[1..];
    let mut response = match path {
        "allow" => json!({}),
        "deny" => deny(json!({"code": 403, "reason": "Forbidden", "message": "no"})),
        "deny-with-200" => deny(json!({"code": 200, "status": "Success", "reason": "Closed"})),
        "deny-silently" => json!({"allowed": false}),
        "warn" => json!({"warnings": ["it is hot"]}),
        "echo" => deny(json!({"message": describe(&head, &review)})),
        "wrong-uid" => json!({"uid": "7"}),
        "patch-without-type" => json!({"patch": BASE64_STANDARD.encode("[]")}),
        "no-patch" => patch(json!({"op": "add"})),
        "unfit-patch" => patch(json!([{"op": "remove", "path": "/spec/crust/edge"}])),
        "idle-patch" => patch(json!([{"op": "replace", "path": "/spec/slices", "value": 8}])),
        "relabel" => patch(json!([{"op": "add", "path": "/metadata/labels/heat", "value": "burnt"}])),
        "huge" => json!({"auditAnnotations": {"filling": "x".repeat(9 << 20)}}),
        "hang" => std::future::pending().await,
        "meet" => {
            meeting.wait().await;
            json!({})
        }
        "wrong-kind" => {
            kind = "Pizza";
            json!({})
        }
        "500" => {
            http = http.status(500);
            json!({})
        }
        "redirect" => {
            http = http.status(307).header("location", "/allow");
            json!({})
        }
        letter => {
            let trail = request["object"]["spec"]["trail"].as_str().unwrap_or("");
            patch(json!([{"op": "replace", "path": "/spec/trail", "value": format!("{trail}{letter}")}]))
        }
    };
    let fields = response.as_object_mut().unwrap();
    fields.entry("allowed").or_insert(true.into());
    fields.entry("uid").or_insert(request["uid"].clone());
    let body = json!({"apiVersion": review["apiVersion"], "kind": kind, "response": response});
    Ok(http.body(body.to_string().into()).unwrap())
}

/// What the webhook was sent, in one line.
fn describe(head: &http::request::Parts, review: &Value) -> String {
    let pointers = "/apiVersion /request/operation /request/name /request/subResource /request/kind/version \
        /request/resource/version /request/requestKind/version /request/requestResource/version \
        /request/object/apiVersion /request/object/metadata/labels/heat /request/oldObject/metadata/labels/heat \
        /request/userInfo/username /request/options/apiVersion /request/options/kind";
    let text = |pointer| review.pointer(pointer).and_then(Value::as_str).unwrap_or("-");
    let words: Vec<_> = pointers.split(' ').map(text).collect();
    let has_token = head.headers.contains_key("authorization");
    format!("{} {} dry={} token={has_token}", words.join(" "), head.uri.query().unwrap(), review["request"]["dryRun"])
}
