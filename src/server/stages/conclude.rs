//! The third stage: preconditions, the rules for writes, and the effect on storage.

use super::decode::Decoded;
use super::head::Head;
use super::propose::Draft;
use crate::meta::{DeleteOptions, ManagedFieldsEntry, ObjectMeta, Status, StatusDetails, StatusReason, Time};
use crate::server::deletion::{self, Fate, GracePeriod};
use crate::server::endpoint::Endpoint;
use crate::server::outcome::{Effect, Outcome};
use crate::server::rules::{Context, Remarks, metadata};
use crate::server::url::match_url;
use crate::validation::{FieldError, Rejection};
use crate::{GroupKind, Object, Result, StoredObject};

type AnyOutcome = Outcome<Box<dyn Object>>;

pub(super) fn conclude(
    head: &Head,
    decoded: &Decoded,
    draft: Draft,
    old: Option<&dyn Object>,
) -> Result<AnyOutcome, Rejection> {
    let Draft { mut object, patched, mut remarks, is_edited } = draft;
    let endpoint = &*head.endpoint;
    if is_edited && let Some(object) = &mut object {
        match_url(&mut **object, &head.request)?;
        endpoint.apply_defaults(&mut **object)?;
    }
    let sent = match decoded {
        Decoded::Object { sent, .. } => sent.as_ref(),
        _ => patched.as_ref(),
    };
    let context = Context { subresource: head.subresource(), is_pruned: false, sent, parts: &endpoint.rules.parts };

    let mut outcome = match (object, old, decoded.delete_options()) {
        (Some(object), None, _) => create(endpoint, object, &context, &mut remarks)?,
        (Some(mut object), Some(old), _) => {
            check_lock(endpoint, &mut *object, old, matches!(decoded, Decoded::Patch(..)))?;
            update(endpoint, object, old, &context, &mut remarks)?
        }
        (None, Some(old), Some(options)) => delete(endpoint, old, options)?,
        (None, ..) => unreachable!("only the delete of a stored object proposes no object"),
    };
    outcome.findings = remarks.findings;
    outcome.warnings = remarks.warnings;
    if head.is_dry_run {
        outcome.effect = outcome.effect.in_dry_run();
    }
    Ok(outcome)
}

fn create(
    endpoint: &Endpoint,
    mut object: Box<dyn Object>,
    context: &Context<'_>,
    remarks: &mut Remarks,
) -> Result<AnyOutcome, Rejection> {
    let sent = metadata::read(&*object)?;
    endpoint.rules.create(&mut *object, context, remarks)?;
    // kube-apiserver notices this only in its storage layer, and so late and with this code.
    if !sent.resource_version.is_empty() {
        let message = "resourceVersion should not be set on objects to be created";
        return Err(Status::failure(500, StatusReason::UNKNOWN, message).into());
    }
    for hook in &endpoint.warning_hooks {
        remarks.warnings.extend(hook(&*object, None));
    }
    let mut outcome = Outcome::new(Effect::Create, object);
    outcome.code = 201;
    outcome.has_generated_name = metadata::needs_generated_name(&sent);
    Ok(outcome)
}

fn update(
    endpoint: &Endpoint,
    mut new: Box<dyn Object>,
    old: &dyn Object,
    context: &Context<'_>,
    remarks: &mut Remarks,
) -> Result<AnyOutcome, Rejection> {
    endpoint.rules.update(&mut *new, old, context, remarks)?;
    if endpoint.rules.part(context.subresource).is_none() {
        for hook in &endpoint.warning_hooks {
            remarks.warnings.extend(hook(&*new, Some(old)));
        }
    }
    if deletion::is_released(&metadata::read(&*new)?, &metadata::read(old)?) {
        return Ok(Outcome::new(Effect::Delete, new));
    }
    if differs_only_in_times(&*new, old)? {
        return Ok(Outcome::new(Effect::None, old.erased_clone()));
    }
    Ok(Outcome::new(Effect::Update, new))
}

/// Makes sure that the client has seen the object that it replaces.
fn check_lock(endpoint: &Endpoint, new: &mut dyn Object, old: &dyn Object, is_patch: bool) -> Result<(), Rejection> {
    let sent = metadata::read(new)?;
    let stored = metadata::read(old)?;
    // In a patch, a UID is no precondition but a change, which validation refuses.
    if !is_patch && !sent.uid.is_empty() {
        check_precondition(endpoint, &stored, "UID", &sent.uid, &stored.uid)?;
    }
    if sent.resource_version.is_empty() || sent.resource_version == "0" {
        if endpoint.allows_unconditional_updates {
            metadata::edit(new, |meta| meta.resource_version = stored.resource_version.clone())?;
            return Ok(());
        }
        let error = FieldError::invalid("metadata.resourceVersion", &0, "must be specified for an update");
        // kube-apiserver names the resource here, and not the kind.
        let gvr = endpoint.mapping.gvr();
        return Err(Rejection::new(&GroupKind::new(gvr.group(), gvr.resource()), &stored.name, error.into()));
    }
    if sent.resource_version != stored.resource_version {
        let why = "the object has been modified; please apply your changes to the latest version and try again";
        return Err(endpoint.conflict(&stored.name, why));
    }
    Ok(())
}

fn check_precondition(
    endpoint: &Endpoint,
    stored: &ObjectMeta,
    field: &str,
    wanted: &str,
    actual: &str,
) -> Result<(), Rejection> {
    if wanted == actual {
        return Ok(());
    }
    let why = format!("Precondition failed: {field} in precondition: {wanted}, {field} in object meta: {actual}");
    Err(endpoint.conflict(&stored.name, &why))
}

/// A write to a field that is put back moves the time of its manager, and nothing else. That is not stored.
fn differs_only_in_times(new: &dyn Object, old: &dyn Object) -> Result<bool> {
    let timeless_entries = |object: &dyn Object| {
        let mut entries: Vec<ManagedFieldsEntry> = object.read_metadata().ok()?.managed_fields.clone();
        for entry in &mut entries {
            entry.time = None;
        }
        Some(entries)
    };
    if timeless_entries(new) != timeless_entries(old) {
        return Ok(false);
    }
    let mut with_old_times = new.erased_clone();
    metadata::copy_managed_fields(old, &mut *with_old_times)?;
    Ok(*with_old_times == *old)
}

fn delete(endpoint: &Endpoint, old: &dyn Object, options: &DeleteOptions) -> Result<AnyOutcome, Rejection> {
    let stored = metadata::read(old)?;
    if let Some(preconditions) = &options.preconditions {
        if let Some(uid) = &preconditions.uid {
            check_precondition(endpoint, &stored, "UID", uid, &stored.uid)?;
        }
        if let Some(version) = &preconditions.resource_version {
            check_precondition(endpoint, &stored, "ResourceVersion", version, &stored.resource_version)?;
        }
    }
    let grace_period = endpoint.grace_hook.as_ref().map(|hook| move |requested| hook(old, requested));
    let grace_period = grace_period.as_ref().map(|period| period as GracePeriod<'_>);
    let mut object = old.erased_clone();
    let mut fate = Fate::Removed;
    let marked =
        metadata::edit(&mut *object, |meta| fate = deletion::delete(meta, options, grace_period, Time::now()))?;

    let effect = match fate {
        Fate::Removed => Effect::Delete,
        Fate::Marked if marked != stored => Effect::Update,
        Fate::Marked | Fate::Waiting => Effect::None,
    };
    let mut outcome = Outcome::new(effect, object);
    // Only a client that uses the deprecated option is told by the code that the object stays.
    if fate != Fate::Removed && options.orphan_dependents == Some(false) {
        outcome.code = 202;
    }
    if fate != Fate::Marked && !endpoint.returns_deleted_object {
        outcome.status = Some(deleted_status(endpoint, &stored));
    }
    Ok(outcome)
}

fn deleted_status(endpoint: &Endpoint, stored: &ObjectMeta) -> Status {
    let gvr = endpoint.mapping.gvr();
    let details = StatusDetails {
        name: stored.name.clone(),
        group: gvr.group().into(),
        // kube-apiserver names the resource here, and not the kind.
        kind: gvr.resource().into(),
        uid: stored.uid.clone(),
        ..Default::default()
    };
    Status { code: 0, details: Some(details.into()), ..Status::success() }
}
