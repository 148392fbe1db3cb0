//! [`Documents`]: what a server says about itself in discovery, OpenAPI and `/version`.

mod openapi;

use std::env::consts::{ARCH, OS};
use std::sync::{Arc, OnceLock};

use apimachinery::meta::{Status, StatusReason};
use apimachinery::rest::{Discovery, Mapping};
use apimachinery::scheme::Scheme;
use apimachinery::{Map, Str, Value, json};
use bytes::Bytes;
use http::HeaderValue;
use http::header::{ETAG, VARY};
use ring::digest::{SHA256, digest};

use super::answer;
use super::service::Service;
use crate::{Body, Call, Rejection, Response};

const JSON: &str = "application/json";

#[derive(Clone, Copy)]
pub(super) struct KubernetesVersion {
    pub(super) major: u32,
    pub(super) minor: u32,
    pub(super) patch: u32,
}

/// The release whose types and rules these crates have.
impl Default for KubernetesVersion {
    fn default() -> Self {
        Self { major: 1, minor: 37, patch: 0 }
    }
}

/// One version of one resource.
struct Described {
    mapping: Mapping,
    /// The `spec` of its CRD.
    definition: Option<Arc<Value>>,
}

/// The documents for one set of resources. Each is made when it is first asked for, since a server that adds
/// fifty resources needs only those of the last set.
pub(super) struct Documents {
    scheme: Scheme,
    version: KubernetesVersion,
    resources: Vec<Described>,
    discovery: OnceLock<Discovery>,
    /// By path.
    openapi: OnceLock<Map<Result<Bytes, Rejection>>>,
}

impl Documents {
    pub(super) fn new<'a>(
        scheme: &Scheme,
        version: KubernetesVersion,
        services: impl IntoIterator<Item = &'a dyn Service>,
    ) -> Self {
        let mut resources = Vec::new();
        for service in services {
            for mapping in service.mappings() {
                resources.push(Described { mapping, definition: service.definition().cloned() });
            }
        }
        // A client takes the first group that has a name, and a CRD must not capture a built-in one.
        resources.sort_by_key(|resource| resource.definition.is_some());
        Self { scheme: scheme.clone(), version, resources, discovery: OnceLock::new(), openapi: OnceLock::new() }
    }

    pub(super) async fn answer(self: Arc<Self>, call: &Call) -> Result<Response, Rejection> {
        let path = call.request.path();
        let path = path.strip_suffix('/').unwrap_or(path);
        let document = if path == "/version" {
            Some((JSON, self.version.document()?))
        } else if path.starts_with(openapi::ROOT) {
            self.openapi(path).await?.map(|body| (JSON, body))
        } else {
            let document = self.discovery().document(path, call.header("accept").unwrap_or_default())?;
            document.map(|(content_type, body)| (content_type, body.into()))
        };
        let (content_type, body) = document.ok_or_else(Status::not_served)?;
        if !matches!(call.request.method(), "GET" | "HEAD") {
            let message = "the server does not allow this method on the requested resource";
            return Err(Status::failure(405, StatusReason::METHOD_NOT_ALLOWED, message).into());
        }

        let etag = format!("\"{}\"", hash(&body));
        let known = call.header("if-none-match").unwrap_or_default();
        let mut response = if known.split(',').any(|known| known.trim().trim_start_matches("W/") == etag) {
            answer::bytes(304, content_type, Body::default())
        } else {
            answer::bytes(200, content_type, body)
        };
        response.headers_mut().insert(ETAG, HeaderValue::try_from(etag).map_err(Status::internal)?);
        response.headers_mut().insert(VARY, HeaderValue::from_static("Accept"));
        Ok(response)
    }

    fn discovery(&self) -> &Discovery {
        self.discovery.get_or_init(|| {
            let mut discovery = Discovery::from_iter(self.resources.iter().map(|resource| resource.mapping.clone()));
            for group in self.scheme.groups() {
                for version in self.scheme.versions(group).iter().rev() {
                    discovery = discovery.with_preferred_version(version);
                }
            }
            discovery
        })
    }

    async fn openapi(self: &Arc<Self>, path: &str) -> Result<Option<Bytes>, Rejection> {
        if self.openapi.get().is_none() {
            // Describing every kind takes too long for a thread that serves other requests.
            let this = self.clone();
            let describe = move || {
                this.openapi.get_or_init(|| openapi::documents(&this.scheme, &this.resources));
            };
            tokio::task::spawn_blocking(describe).await.map_err(Status::internal)?;
        }
        self.openapi.get().and_then(|documents| documents.get(path)).cloned().transpose()
    }
}

impl KubernetesVersion {
    fn document(self) -> Result<Bytes, Rejection> {
        let Self { major, minor, patch } = self;
        let info: Map<Str> = Map::from([
            ("major", Str::from(major.to_string())),
            ("minor", minor.to_string().into()),
            ("gitVersion", format!("v{major}.{minor}.{patch}").into()),
            ("gitCommit", "".into()),
            ("gitTreeState", "".into()),
            ("buildDate", "".into()),
            ("goVersion", "".into()),
            ("compiler", "rustc".into()),
            ("platform", format!("{OS}/{ARCH}").into()),
        ]);
        Ok(json::to_vec(&info)?.into())
    }
}

/// Replicas that serve the same give the same.
fn hash(body: &[u8]) -> String {
    digest(&SHA256, body).as_ref().iter().map(|byte| format!("{byte:02X}")).collect()
}
