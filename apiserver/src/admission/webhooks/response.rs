//! Reading a webhook's answer.

use apimachinery::meta::Status;
use apimachinery::{Reflect, Str, Value, json};
use apimachinery_api::admission::v1::{AdmissionResponse, PatchType};

pub(super) const V1: &str = "admission.k8s.io/v1";
pub(super) const V1BETA1: &str = "admission.k8s.io/v1beta1";

/// An `AdmissionReview` of either version.
#[derive(Reflect)]
struct Answer {
    api_version: Str,
    kind: Str,
    response: Option<AdmissionResponse>,
}

/// The response to the review `uid`, which was sent in `api_version`.
pub(super) fn read(body: &[u8], api_version: &str, uid: &str, is_mutating: bool) -> Result<AdmissionResponse, String> {
    let answer: Answer = json::from_slice(body).map_err(|error| error.to_string())?;
    let mut response = answer.response.ok_or("webhook response was absent")?;
    // Kubernetes has never asked more of the old version's answers, and its webhooks rely on that.
    if api_version == V1BETA1 {
        response.patch_type = Some(PatchType::JSON_PATCH);
        return Ok(response);
    }
    if response.uid != uid {
        return Err(format!("expected response.uid={uid:?}, got {:?}", response.uid.as_str()));
    }
    if answer.api_version != V1 || answer.kind != "AdmissionReview" {
        let slash = if answer.api_version.contains('/') { "" } else { "/" };
        let found = format!("{slash}{}, Kind={}", answer.api_version, answer.kind);
        return Err(format!("expected webhook response of {V1}, Kind=AdmissionReview, got {found}"));
    }
    let has_patch = !response.patch.is_empty();
    let has_type = response.patch_type.is_some();
    match (is_mutating, has_patch, has_type) {
        (true, true, false) => Err("webhook returned response.patch but not response.patchType".into()),
        (true, false, true) => Err("webhook returned response.patchType but not response.patch".into()),
        (false, true, _) => Err("validating webhook may not return response.patch".into()),
        (false, false, true) => Err("validating webhook may not return response.patchType".into()),
        _ => Ok(response),
    }
}

/// The operations of the response's patch, unless there are none.
pub(super) fn patch(response: &AdmissionResponse) -> Result<Option<Value>, String> {
    if response.patch.is_empty() {
        return Ok(None);
    }
    let undecodable = |why: &dyn std::fmt::Display| format!("received undecodable patch in webhook response: {why}");
    let patch: Value = json::from_slice(&response.patch).map_err(|error| undecodable(&error))?;
    match &patch {
        Value::Null => return Ok(None),
        Value::List(operations) if operations.is_empty() => return Ok(None),
        Value::List(operations) if operations.iter().all(|it| it.as_map().is_some() || it.is_null()) => {}
        _ => return Err(undecodable(&"it is no list of operations")),
    }
    match &response.patch_type {
        Some(other) if *other != PatchType::JSON_PATCH => Err(format!("unsupported patch type {:?}", other.as_str())),
        _ => Ok(Some(patch)),
    }
}

/// What the client is told when `webhook` denies its write.
pub(super) fn denial(webhook: &str, status: Option<Box<Status>>) -> Status {
    let mut status = *status.unwrap_or_default();
    if status.code < 400 {
        status.code = 400;
    } else if status.code > 599 {
        status.code = 500;
    }
    status.status = "Failure".into();
    let denied = format!("admission webhook {webhook:?} denied the request");
    let message = match [status.message.as_str(), status.reason.as_str()].into_iter().find(|text| !text.is_empty()) {
        Some(why) => format!("{denied}: {why}"),
        None => format!("{denied} without explanation"),
    };
    status.message = message.into();
    status
}
