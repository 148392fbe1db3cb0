//! The second stage: the body meets the stored object.

use super::decode::Decoded;
use super::head::Head;
use crate::meta::Status;
use crate::rest::Verb;
use crate::server::rules::{Remarks, metadata};
use crate::server::url::match_url;
use crate::validation::Rejection;
use crate::{Object, Value};

/// The object that a write proposes, and what has been learned on the way.
#[derive(Clone, Default)]
pub(super) struct Draft {
    /// Absent for a delete.
    pub(super) object: Option<Box<dyn Object>>,
    /// The untyped document that a patch has given.
    pub(super) patched: Option<Value>,
    pub(super) remarks: Remarks,
    /// Whether admission may have changed the object.
    pub(super) is_edited: bool,
}

/// `zero` is an empty object of the strategy's type.
pub(super) fn draft(
    head: &Head,
    decoded: &Decoded,
    old: Option<&dyn Object>,
    zero: &dyn Object,
) -> Result<Draft, Rejection> {
    let endpoint = &head.endpoint;
    let name = head.request.name().unwrap_or_default();
    if old.is_none() && !may_create(head, decoded) {
        return Err(Status::not_found(&endpoint.mapping.gvr().group_resource(), name).into());
    }
    let mut draft = Draft::default();
    let fields = endpoint.fields(head.subresource());
    let mut object = match decoded {
        Decoded::Delete(_) => return Ok(draft),
        Decoded::Object { object, remarks, .. } => {
            let mut object = object.clone();
            draft.remarks = remarks.clone();
            if let Some(finding) = fields.update_or_warn(old, &mut *object, &head.manager) {
                draft.remarks.findings.push(finding);
            }
            object
        }
        Decoded::Patch(patch, body) => {
            let mut object = old.unwrap_or(zero).erased_clone();
            let (findings, document) = patch.apply_read(body, &mut *object, &fields)?;
            draft.remarks.findings = findings;
            draft.patched = Some(document);
            match_url(&mut *object, &head.request)?;
            object
        }
    };
    if old.is_none() && head.request.verb() != Some(Verb::Create) {
        // A write with a UID is meant for an object that exists. Its resource version locks nothing.
        let meta = metadata::edit(&mut *object, |meta| meta.resource_version = Default::default())?;
        if !meta.uid.is_empty() {
            let uid = meta.uid;
            let why =
                format!("uid mismatch: the provided object specified uid {uid}, and no existing object was found");
            return Err(endpoint.conflict(name, &why));
        }
    }
    draft.object = Some(object);
    Ok(draft)
}

fn may_create(head: &Head, decoded: &Decoded) -> bool {
    if !head.subresource().is_empty() {
        return false;
    }
    match decoded {
        Decoded::Object { .. } => head.request.verb() == Some(Verb::Create) || head.endpoint.creates_on_update,
        Decoded::Patch(patch, _) => patch.patch_type().is_apply(),
        Decoded::Delete(_) => false,
    }
}
