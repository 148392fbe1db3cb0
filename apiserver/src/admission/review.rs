//! [`Review`]: a write as a webhook or an expression sees it, in the version that it has asked for.

use apimachinery::meta::Status;
use apimachinery::rest::Mapping;
use apimachinery::scheme::Operation;
use apimachinery::{GroupVersionKind, GroupVersionResource, Map, Object, Unstructured, Value, json};

use super::Attempt;
use crate::Rejection;

pub(super) struct Review {
    /// An `AdmissionRequest` without its objects.
    pub(super) request: Map<Value>,
    pub(super) object: Value,
    pub(super) old_object: Value,
}

impl Review {
    pub(super) fn new(
        attempt: &Attempt<'_>,
        object: Option<&dyn Object>,
        mapping: &Mapping,
    ) -> Result<Self, Rejection> {
        let encode = |object: Option<&dyn Object>| match object {
            Some(object) => {
                let bytes = attempt.versions.encode(object, mapping.gvr().version())?;
                json::from_slice::<Value>(&bytes).map_err(|error| Rejection::from(Status::internal(error)))
            }
            None => Ok(Value::Null),
        };
        Ok(Self {
            request: request(attempt, mapping)?,
            object: encode(object)?,
            old_object: encode(attempt.old_object)?,
        })
    }

    /// The variable `request` of a match condition. In Kubernetes it has the matched kind, but the client's resource.
    pub(super) fn request_for_conditions(&self) -> Value {
        let mut request = self.request.clone();
        request.insert("resource", self.request["requestResource"].clone());
        request.into()
    }

    /// The `AdmissionReview` that a webhook is sent.
    pub(super) fn to_json(&self, api_version: &str, uid: &str) -> Result<Vec<u8>, apimachinery::Error> {
        let mut request = self.request.clone();
        request.insert("uid", uid.into());
        request.insert("object", self.object.clone());
        request.insert("oldObject", self.old_object.clone());
        let mut review = texts([("apiVersion", api_version), ("kind", "AdmissionReview")]);
        review.insert("request", request.into());
        json::to_vec(&Value::from(review))
    }
}

fn request(attempt: &Attempt<'_>, mapping: &Mapping) -> Result<Map<Value>, Rejection> {
    let subresource = attempt.request.subresource().unwrap_or("");
    let mut request = texts([
        ("name", attempt.name),
        ("namespace", attempt.request.namespace().unwrap_or("")),
        ("operation", attempt.operation.as_str()),
        ("subResource", subresource),
        ("requestSubResource", subresource),
    ]);
    request.retain(|_, text| text.as_str() != Some(""));
    request.insert("uid", "".into());
    request.insert("kind", kind(kind_in(attempt, mapping)));
    request.insert("resource", resource(mapping.gvr()));
    request.insert("requestKind", kind(attempt.kind));
    request.insert("requestResource", resource(attempt.mapping.gvr()));
    request.insert("userInfo", user_info(attempt));
    request.insert("dryRun", attempt.is_dry_run.into());
    request.insert("options", options(attempt)?);
    Ok(request)
}

fn kind_in<'a>(attempt: &Attempt<'a>, mapping: &'a Mapping) -> &'a GroupVersionKind {
    if attempt.kind == attempt.mapping.gvk() {
        return mapping.gvk();
    }
    let subresource = attempt.request.subresource().and_then(|name| mapping.subresource(name));
    subresource.and_then(|subresource| subresource.gvk()).unwrap_or(attempt.kind)
}

fn kind(gvk: &GroupVersionKind) -> Value {
    texts([("group", gvk.group()), ("version", gvk.version()), ("kind", gvk.kind())]).into()
}

fn resource(gvr: &GroupVersionResource) -> Value {
    texts([("group", gvr.group()), ("version", gvr.version()), ("resource", gvr.resource())]).into()
}

fn user_info(attempt: &Attempt<'_>) -> Value {
    let user = attempt.user;
    let mut info = texts([("username", &user.name), ("uid", &user.uid)]);
    info.retain(|_, text| text.as_str() != Some(""));
    if !user.groups.is_empty() {
        info.insert("groups", user.groups.clone().into());
    }
    if !user.extra.is_empty() {
        let extra: Map<Value> = user.extra.iter().map(|(key, values)| (key.clone(), values.clone().into())).collect();
        info.insert("extra", extra.into());
    }
    info.into()
}

fn options(attempt: &Attempt<'_>) -> Result<Value, Rejection> {
    let kinds = [
        (Operation::CREATE, "CreateOptions"),
        (Operation::UPDATE, "UpdateOptions"),
        (Operation::DELETE, "DeleteOptions"),
    ];
    let Some((_, kind)) = kinds.into_iter().find(|(operation, _)| *operation == attempt.operation) else {
        return Ok(Value::Null);
    };
    let mut options = match attempt.options {
        Some(options) => Unstructured::from_object(options).map_err(Status::internal)?,
        None => Unstructured::from(Map::default()),
    };
    options.set_gvk(&GroupVersionKind::new("meta.k8s.io", "v1", kind));
    Ok(options.into())
}

fn texts<const N: usize>(entries: [(&str, &str); N]) -> Map<Value> {
    entries.into_iter().map(|(key, text)| (key, Value::from(text))).collect()
}
