//! [`Write`]: what a request and its answer say about the objects on the server.

use apimachinery::codec::{CodecFactory, FieldValidation};
use apimachinery::meta::{DeleteOptions, ObjectMeta, PartialObjectMetadata, Status};
use apimachinery::patch::PatchType;
use apimachinery::rest::{Request, Verb};
use apimachinery::{GroupResource, GroupVersionResource, Map, Object, ObjectKey, Reflect, Str};
use bytes::Bytes;
use http::header::CONTENT_TYPE;
use http::{Method, StatusCode};

/// A server cuts `generateName` to this length, to leave room for the random part.
const MAX_NAME_PREFIX: usize = 58;

/// A request that may change objects.
pub(super) struct Write {
    request: Request,
    body: Bytes,
    is_json_patch: bool,
}

/// What the caches are told of a write.
pub(super) struct Effect {
    /// Its name is empty if any object in the namespace may be meant.
    pub(super) key: ObjectKey,
    /// If the name is empty, this is how it starts.
    pub(super) name_prefix: Str,
    pub(super) outcome: Outcome,
}

pub(super) enum Outcome {
    /// The object has this version. Its labels are unknown if the answer did not show them.
    Stored { version: Str, labels: Option<Map<Str>> },
    /// The object with this UID is gone.
    Deleted { uid: Str },
    /// The server has no such object.
    Missing,
    /// The request is over, and the server may have a state that the caches lack.
    Unknown,
    /// The answer was lost, and the server may still be working on the request.
    Unfinished,
}

impl Write {
    /// It is `None` for a request that stores nothing.
    pub(super) fn of(sent: &http::Request<Bytes>) -> Option<Self> {
        if !matches!(*sent.method(), Method::POST | Method::PUT | Method::PATCH | Method::DELETE) {
            return None;
        }
        let request = Request::try_from(sent).ok()?;
        let is_dry_run = match request.verb()? {
            // A server reads the options of a deletion from the query only if there is no body.
            Verb::Delete | Verb::DeleteCollection if !sent.body().is_empty() => {
                decode::<DeleteOptions>(sent.body()).is_some_and(|options| !options.dry_run.is_empty())
            }
            Verb::Create | Verb::Update | Verb::Patch | Verb::Delete | Verb::DeleteCollection => {
                request.query().get("dryRun").is_some()
            }
            _ => return None,
        };
        if is_dry_run || matches!(request.subresource(), Some("attach" | "exec" | "portforward" | "proxy" | "token")) {
            return None;
        }
        let is_json_patch = sent.headers().get(CONTENT_TYPE).is_some_and(|it| it == PatchType::Json.media_type());
        Some(Self { request, body: sent.body().clone(), is_json_patch })
    }

    pub(super) fn resource(&self) -> GroupResource {
        stored_resource(self.request.gvr().expect("a request with a verb has a resource"))
    }

    /// Whether the body of a success says what was stored.
    pub(super) fn has_telling_answer(&self) -> bool {
        self.request.verb() != Some(Verb::DeleteCollection)
            && matches!(self.request.subresource(), None | Some("status" | "scale"))
    }

    /// The effect of a success with this body.
    pub(super) fn answered(&self, answer: &[u8]) -> Effect {
        let is_deletion = self.request.verb() == Some(Verb::Delete);
        let Some(PartialObjectMetadata { metadata, .. }) = decode(answer) else {
            return match decode::<Status>(answer).and_then(|status| status.details) {
                Some(details) if is_deletion && !details.uid.is_empty() => {
                    self.effect(Outcome::Deleted { uid: details.uid })
                }
                _ => self.effect(Outcome::Unknown),
            };
        };
        if metadata.name.is_empty() || metadata.resource_version.is_empty() {
            return self.effect(Outcome::Unknown);
        }
        let key = ObjectKey::from(&metadata);
        let outcome = match self.request.subresource() {
            Some("scale") => Outcome::Stored { version: metadata.resource_version, labels: None },
            _ => outcome_for(metadata, is_deletion),
        };
        Effect { key, name_prefix: Str::new(), outcome }
    }

    /// The effect of an answer that is no success. It is `None` if that says nothing about any object.
    pub(super) fn refused(&self, code: StatusCode) -> Option<Effect> {
        let outcome = match code {
            StatusCode::NOT_FOUND if self.request.name().is_some() => Outcome::Missing,
            StatusCode::CONFLICT => Outcome::Unknown,
            // This is how a failed `test` is reported.
            StatusCode::UNPROCESSABLE_ENTITY if self.is_json_patch => Outcome::Unknown,
            StatusCode::REQUEST_TIMEOUT => Outcome::Unfinished,
            // It may have deleted some objects before it came to the one that it could not.
            _ if code.is_client_error() && self.request.verb() == Some(Verb::DeleteCollection) => Outcome::Unknown,
            _ if code.is_client_error() => return None,
            _ => Outcome::Unfinished,
        };
        Some(self.effect(outcome))
    }

    /// `outcome`, for whatever the request names.
    pub(super) fn effect(&self, outcome: Outcome) -> Effect {
        let mut name: Str = self.request.name().unwrap_or_default().into();
        let mut name_prefix = Str::new();
        if name.is_empty()
            && self.request.verb() == Some(Verb::Create)
            && let Some(PartialObjectMetadata { metadata, .. }) = decode(&self.body)
        {
            name = metadata.name;
            name_prefix = metadata.generate_name.chars().take(MAX_NAME_PREFIX).collect::<String>().into();
        }
        Effect { key: ObjectKey::new(self.request.namespace().unwrap_or_default(), name), name_prefix, outcome }
    }
}

/// The name that all versions of a resource share. Two groups serve the same events.
pub(super) fn stored_resource(gvr: &GroupVersionResource) -> GroupResource {
    match (gvr.group(), gvr.resource()) {
        ("events.k8s.io", "events") => GroupResource::from_static("", "events"),
        _ => gvr.group_resource(),
    }
}

/// The server may have removed the object that it sent back. An update does that when it drops the last finalizer,
/// and its answer may then have the resource version of before.
fn outcome_for(metadata: ObjectMeta, is_deletion: bool) -> Outcome {
    let is_released = metadata.is_being_deleted() && metadata.finalizers.is_empty();
    match metadata.deletion_grace_period_seconds {
        _ if is_deletion && !metadata.is_being_deleted() => Outcome::Deleted { uid: metadata.uid },
        Some(0) if is_released => Outcome::Deleted { uid: metadata.uid },
        // Namespaces and CRDs have no grace period, and a namespace also waits for the finalizers in its spec.
        None if is_released => Outcome::Unknown,
        _ => Outcome::Stored { version: metadata.resource_version, labels: Some(metadata.labels) },
    }
}

fn decode<T: Object + Reflect>(body: &[u8]) -> Option<T> {
    let decoder = CodecFactory::default().decoder().field_validation(FieldValidation::Ignore);
    decoder.decode_as::<T>(body).ok().map(|decoded| decoded.into_object())
}
