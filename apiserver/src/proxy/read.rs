//! [`Read`]: a get, a list or a watch that a cache understands in every detail, and the answers to the first two.

use std::sync::Arc;

use apimachinery::meta::{ListOptions, ResourceVersionMatch, Status};
use apimachinery::rest::Verb;
use apimachinery::selector::{FieldSelector, Selector};
use apimachinery::server::list_options;
use apimachinery::{GroupVersionResource, Str};
use bytes::Bytes;
use futures_util::stream;
use http::header::{ACCEPT, CONTENT_TYPE, UPGRADE, WARNING};
use http::{HeaderMap, HeaderValue};

use super::item::{Item, Kind, key, revision};
use super::state::{Objects, State};
use super::{group_path, is_plain_name};
use crate::{Body, Call, Response};

const NAME: &str = "metadata.name";
const NAMESPACE: &str = "metadata.namespace";
const CHUNK_BYTES: usize = 64 << 10;

const GET_PARAMETERS: &[&str] = &["resourceVersion", "timeout"];
const LIST_PARAMETERS: &[&str] = &[
    "allowWatchBookmarks",
    "fieldSelector",
    "labelSelector",
    "limit",
    "resourceVersion",
    "resourceVersionMatch",
    "sendInitialEvents",
    "timeout",
    "timeoutSeconds",
    "watch",
];

pub(super) struct Read {
    pub(super) verb: Verb,
    pub(super) resource: GroupVersionResource,
    pub(super) options: ListOptions,
    /// `None` asks for the latest state, and 0 for any.
    pub(super) revision: Option<u64>,
    /// Whether the caller would rather have a table or only metadata.
    prefers_view: bool,
    namespace: Option<Str>,
    /// The name of a get.
    name: Str,
    labels: Selector,
    fields: FieldSelector,
}

impl Read {
    /// It is `None` for anything unknown or wrong. The cluster has the answer to that, or the error.
    pub(super) fn parse(call: &Call) -> Option<Self> {
        let request = &call.request;
        let resource = request.gvr()?;
        let verb = request.verb()?;
        let parameters = match verb {
            Verb::Get => GET_PARAMETERS,
            Verb::List | Verb::Watch => LIST_PARAMETERS,
            _ => return None,
        };
        let is_known = |name: &str| parameters.contains(&name) && request.query().get_all(name).len() == 1;
        let is_plain = request.method() == "GET"
            && !call.headers.contains_key(UPGRADE)
            && request.query().iter().all(|(name, _)| is_known(name))
            && (resource.group().is_empty() || is_plain_name(resource.group()))
            && is_plain_name(resource.version())
            && is_plain_name(resource.resource());
        if !is_plain {
            return None;
        }

        // A Namespace counts as within itself, but its path and its key do not say so.
        let is_namespace = resource.group().is_empty() && resource.resource() == "namespaces";
        let namespace = request.namespace().filter(|_| !is_namespace);
        let name = request.name().filter(|_| verb == Verb::Get);
        let mut path = group_path(resource);
        path.extend(namespace.map(|namespace| format!("/namespaces/{namespace}")));
        path.extend(["/", resource.resource()]);
        path.extend(name.map(|name| format!("/{name}")));
        // This leaves out subresources, and the old paths of watches.
        if path != request.path() {
            return None;
        }

        let options = list_options(request).ok()?;
        let fields: FieldSelector = options.field_selector.parse().ok()?;
        fields.check_fields(&[]).ok()?;
        if options.resource_version_match == ResourceVersionMatch::EXACT || options.timeout_seconds.unwrap_or(0) < 0 {
            return None;
        }
        Some(Self {
            verb,
            resource: resource.clone(),
            revision: match options.resource_version.as_str() {
                "" => None,
                text => Some(revision(text).ok()?),
            },
            prefers_view: prefers_view(&call.headers)?,
            namespace: namespace.map(Str::from),
            name: name.unwrap_or_default().into(),
            labels: options.label_selector.parse().ok()?,
            fields,
            options,
        })
    }

    /// Whether a cache that follows the cluster may answer. It cannot prove that it has the latest state.
    pub(super) fn allows_cache(&self) -> bool {
        // The cluster ignores a limit with version 0. With any other, it answers in pages.
        let is_paged = self.verb == Verb::List && self.options.limit != 0 && self.revision != Some(0);
        self.revision.is_some() && !self.prefers_view && !is_paged
    }

    /// Whether a cache that has lost the cluster may answer. It ignores a limit, as any server may.
    pub(super) fn allows_stale(&self) -> bool {
        // A version with a limit asks for exactly that version.
        let is_exact = self.options.limit != 0 && self.revision.is_some_and(|revision| revision != 0);
        // The caller's right may have ended unseen before the Secret was last changed, which is how a leak is cured.
        let is_secret = self.resource.group().is_empty() && self.resource.resource() == "secrets";
        self.verb != Verb::Watch && !is_exact && !is_secret
    }

    /// Whether the path and the selector make sense for the resource's scope.
    pub(super) fn fits(&self, kind: &Kind) -> bool {
        if kind.is_namespaced {
            return self.verb != Verb::Get || self.namespace.is_some();
        }
        self.namespace.is_none() && self.fields.terms().iter().all(|term| term.field() != NAMESPACE)
    }

    pub(super) fn selects(&self, item: &Item) -> bool {
        let field = |field: &str| Some(if field == NAME { item.name.as_str() } else { item.namespace.as_str() });
        self.namespace.as_ref().is_none_or(|namespace| *namespace == item.namespace)
            && self.fields.matches_with(field)
            && self.labels.matches_labels(&item.labels)
    }

    pub(super) fn select(&self, objects: &Objects) -> Vec<Arc<Item>> {
        let scope = self.namespace.as_ref().map(|namespace| key(namespace, "")).unwrap_or_default();
        let in_scope = objects.range(scope.clone()..).take_while(|(key, _)| key.starts_with(&scope));
        in_scope.map(|(_, item)| item).filter(|item| self.selects(item)).cloned().collect()
    }

    /// Answers a get or a list. It is `None` if `state` is too old, or the request does not fit the resource.
    pub(super) fn answer(&self, state: &State) -> Option<Response> {
        if !self.fits(&state.kind) || self.revision.is_some_and(|revision| revision > state.revision) {
            return None;
        }
        if self.verb == Verb::List {
            return Some(response(&state.kind, list(state, self.select(&state.objects))));
        }
        Some(match state.objects.get(&key(self.namespace.as_deref().unwrap_or_default(), &self.name)) {
            Some(item) => response(&state.kind, item.json.clone().into()),
            None => Status::not_found(&self.resource.group_resource(), &self.name).into(),
        })
    }
}

/// Whether something other than a mere encoding is listed before plain JSON. It is `None` if JSON is not accepted.
fn prefers_view(headers: &HeaderMap) -> Option<bool> {
    let Some(accept) = headers.get(ACCEPT) else { return Some(false) };
    let accept = accept.to_str().ok().filter(|accept| !accept.contains("q="))?;
    let mut prefers_view = false;
    for media_type in accept.split(',').map(str::trim) {
        match media_type {
            "application/json" | "application/*" | "*/*" => return Some(prefers_view),
            "application/vnd.kubernetes.protobuf" | "application/cbor" | "application/cbor-seq" => {}
            _ => prefers_view = true,
        }
    }
    None
}

pub(super) fn response(kind: &Kind, body: Body) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    for warning in &kind.warnings {
        response.headers_mut().append(WARNING, warning.clone());
    }
    response
}

/// The text is put together as it is sent.
fn list(state: &State, items: Vec<Arc<Item>>) -> Body {
    let kind = state.kind.clone();
    let start = format!(r#"{}"metadata":{{"resourceVersion":"{}"}},"items":["#, kind.list_opening, state.revision);
    let mut items = items.into_iter().enumerate().peekable();
    let chunks = std::iter::from_fn(move || {
        items.peek()?;
        let mut chunk = Vec::new();
        while chunk.len() < CHUNK_BYTES
            && let Some((index, item)) = items.next()
        {
            if index > 0 {
                chunk.push(b',');
            }
            // Built-in objects start with their kind, and leave it out in a list. Custom ones do neither.
            match item.json.strip_prefix(kind.opening.as_bytes()) {
                Some(members) => {
                    chunk.push(b'{');
                    chunk.extend_from_slice(members);
                }
                None => chunk.extend_from_slice(&item.json),
            }
        }
        Some(Bytes::from(chunk))
    });
    let whole = [Bytes::from(start)].into_iter().chain(chunks).chain([Bytes::from("]}\n")]);
    Body::from_stream(stream::iter(whole.map(Ok)))
}
