//! A registry with no server around it.

// The live tests use only a part of this.
#![allow(dead_code)]

use std::sync::Arc;

use apimachinery::codec::Format;
use apimachinery::meta::Status;
use apimachinery::rest::Request;
use apimachinery::scheme::Scheme;
use apimachinery_apiserver::auth::{Access, Authorizer, User};
use apimachinery_apiserver::registry::{Registration, Registry, Settings};
use apimachinery_apiserver::storage::Memory;
use apimachinery_apiserver::{BoxFuture, Call, Response};
use apimachinery_client::{Client, ResponseFuture, Transport};
use bytes::Bytes;
use serde_json::Value;

pub const JSON: &str = "application/json";
pub const MERGE: &str = "application/merge-patch+json";
pub const APPLY: &str = "application/apply-patch+yaml";
pub const TABLE: &str = "application/json;as=Table;g=meta.k8s.io;v=v1";

struct AllowAll;

impl Authorizer for AllowAll {
    fn authorize<'a>(&'a self, _: Access<'a>) -> BoxFuture<'a, Result<(), Status>> {
        Box::pin(async { Ok(()) })
    }
}

pub fn settings() -> Settings {
    Settings {
        storage: Arc::new(Memory::new()),
        prefix: "/registry".into(),
        media_type: Format::Json,
        admission: Vec::new(),
        authorizer: Arc::new(AllowAll),
    }
}

#[derive(Clone)]
pub struct Server(pub Registry);

pub struct Answer {
    pub code: u16,
    pub headers: http::HeaderMap,
    /// Null unless the body is JSON.
    pub json: Value,
}

impl Answer {
    pub async fn read(response: Response) -> Self {
        let (head, mut body) = response.into_parts();
        let mut bytes = Vec::new();
        while let Some(chunk) = body.next().await {
            bytes.extend_from_slice(&chunk.unwrap());
        }
        Self {
            code: head.status.as_u16(),
            headers: head.headers,
            json: serde_json::from_slice(&bytes).unwrap_or_default(),
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        let headers = self.headers.get_all("warning").iter();
        headers.map(|value| String::from_utf8(value.as_bytes().to_vec()).unwrap()).collect()
    }
}

impl Server {
    pub fn new(scheme: Scheme, settings: Settings, resource: impl Into<Registration>) -> Self {
        let registry = Registry::new(scheme, settings);
        registry.add(resource).unwrap();
        Self(registry)
    }

    pub fn client(&self) -> Client {
        Client::from_transport(self.clone()).with_namespace("shop").with_field_manager("test")
    }

    pub async fn respond(&self, request: http::Request<Bytes>) -> Response {
        let (head, body) = request.into_parts();
        let request = Request::parse(head.method.as_str(), head.uri.path_and_query().unwrap().as_str()).unwrap();
        let mut call = Call::new(request, Arc::new(User { name: "alice".into(), ..Default::default() }));
        call.headers = head.headers;
        call.body = body;
        self.0.handle(call).await
    }

    /// `line` is the method and the URL.
    pub async fn send(&self, line: &str, headers: &[(&str, &str)], body: impl AsRef<[u8]>) -> Answer {
        Answer::read(self.respond(request(line, headers, body.as_ref())).await).await
    }

    pub async fn get(&self, url: &str) -> Answer {
        self.send(&format!("GET {url}"), &[], "").await
    }
}

pub fn request(line: &str, headers: &[(&str, &str)], body: &[u8]) -> http::Request<Bytes> {
    let (method, url) = line.split_once(' ').unwrap();
    let mut request = http::Request::builder().method(method).uri(url);
    for (name, value) in headers {
        request = request.header(*name, *value);
    }
    request.body(Bytes::copy_from_slice(body)).unwrap()
}

impl Transport for Server {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        Box::pin(async { Ok(self.respond(request).await) })
    }
}
