//! Migrating between kubectl's client-side apply and server-side apply, in both directions.

use crate::patch::apply::changes::{Parents, changes, fields_of};
use crate::patch::apply::check::check;
use crate::patch::apply::field_set::FieldSet;
use crate::patch::apply::versions::Version;
use crate::validation::MAX_ANNOTATION_BYTES;
use crate::{Metadata, Object, Result, Unstructured, Value, json};

/// The only manager that this concerns.
pub(super) const KUBECTL: &str = "kubectl";

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// The fields that still are as client-side apply last set them. kubectl takes them without a conflict.
pub(super) fn last_applied_fields(live: &Value, version: &Version) -> Option<FieldSet> {
    let last: Value = json::from_str(live["metadata"]["annotations"][LAST_APPLIED].as_str()?).ok()?;
    if last["apiVersion"].as_str() != Some(&version.name) || last["kind"].as_str() != Some(version.gvk.kind()) {
        return None;
    }
    check(&last, version.root()).ok()?;
    let changes = changes(&last, live, version.root()).ok()?;
    let mut fields = fields_of(&last, version.root(), Parents::None).ok()?;
    fields.subtract(&changes.written);
    fields.subtract(&changes.removed);
    Some(fields)
}

/// Keeps the annotation of client-side apply up to date, if `object` has it.
pub(super) fn refresh_last_applied(object: &mut dyn Object, body: &Unstructured) -> Result<()> {
    let Some(metadata) = object.metadata_mut() else { return Ok(()) };
    if metadata.annotation(LAST_APPLIED).is_none_or(str::is_empty) {
        return Ok(());
    }
    let mut body = body.clone();
    if body.annotation(LAST_APPLIED).is_some() {
        body.remove(["metadata", "annotations", LAST_APPLIED])?;
    }
    metadata.set_annotation(LAST_APPLIED, &(json::to_string(&body)? + "\n"));
    let size: usize = metadata.annotations()?.iter().map(|(key, value)| key.len() + value.len()).sum();
    if size > MAX_ANNOTATION_BYTES {
        metadata.remove_annotation(LAST_APPLIED);
    }
    Ok(())
}
