//! The server's part of an object's metadata, for typed and untyped objects alike.

use std::collections::{BTreeSet, HashSet};

use crate::format::model;
use crate::meta::ObjectMeta;
use crate::schema::resource::checked_metadata;
use crate::validation::quote;
use crate::{Map, Object, Reflect, Result, StoredObject, Str, Unstructured, Value, json};

const METADATA: &str = "metadata";
const MANAGED_FIELDS: &str = "managedFields";

/// The finalizers of Kubernetes itself, which need no domain.
const STANDARD_FINALIZERS: [&str; 3] = ["kubernetes", "orphan", "foregroundDeletion"];

/// The metadata of `object`. That of an untyped object comes without its `managedFields`.
pub(in crate::server) fn read(object: &dyn Object) -> Result<ObjectMeta> {
    if let Some(untyped) = object.downcast_ref::<Unstructured>() {
        return checked_metadata(untyped.content().get(METADATA).unwrap_or(&Value::Null));
    }
    Ok(object.read_metadata()?.into_owned())
}

/// Lets `change` edit the metadata of `object`, and gives the result as [`read`] would.
pub(in crate::server) fn edit(object: &mut dyn Object, change: impl FnOnce(&mut ObjectMeta)) -> Result<ObjectMeta> {
    let before = read(object)?;
    let mut after = before.clone();
    change(&mut after);
    if let Some(untyped) = object.downcast_mut::<Unstructured>() {
        write_changes(members_of(untyped), &before, &after)?;
    } else if before != after {
        object.write_metadata(after.clone())?;
    }
    Ok(after)
}

/// Writes only the members that have changed, so that the others stay as the client wrote them.
fn write_changes(members: &mut Map<Value>, before: &ObjectMeta, after: &ObjectMeta) -> Result<()> {
    members.retain(|_, value| !value.is_null());
    if before == after {
        return Ok(());
    }
    let before = model::to_value(before.view(), None, true)?;
    let after = model::to_value(after.view(), None, true)?;
    members.retain(|name, _| before[name.as_str()].is_null() || !after[name.as_str()].is_null());
    for (name, value) in after.as_map().into_iter().flatten() {
        if before[name.as_str()] != *value {
            members.insert(name, value.clone());
        }
    }
    Ok(())
}

fn members_of(object: &mut Unstructured) -> &mut Map<Value> {
    object.content_mut().get_or_insert_with(METADATA, Value::default).make_map()
}

/// Gives `to` the `managedFields` of `from`, which has the same type.
pub(in crate::server) fn copy_managed_fields(from: &dyn Object, to: &mut dyn Object) -> Result<()> {
    if let Some(from) = from.downcast_ref::<Unstructured>()
        && let Some(to) = to.downcast_mut::<Unstructured>()
    {
        match from.content().get(METADATA).and_then(|metadata| metadata.as_map()?.get(MANAGED_FIELDS)) {
            Some(entries) => members_of(to).insert(MANAGED_FIELDS, entries.clone()),
            None => members_of(to).remove(MANAGED_FIELDS),
        };
        return Ok(());
    }
    let managed_fields = read(from)?.managed_fields;
    let meta = ObjectMeta { managed_fields, ..read(to)? };
    to.write_metadata(meta)
}

/// Whether the two objects differ in nothing but their metadata.
pub(super) fn has_same_content(new: &mut dyn Object, old: &dyn Object) -> Result<bool> {
    if let Some(new) = new.downcast_ref::<Unstructured>()
        && let Some(old) = old.downcast_ref::<Unstructured>()
    {
        return Ok(content_of(new).eq(content_of(old)));
    }
    // A type can only be compared as a whole, so it borrows the old metadata for a moment.
    let own = read(new)?;
    new.write_metadata(read(old)?)?;
    let is_same = *new == *old;
    new.write_metadata(own)?;
    Ok(is_same)
}

fn content_of(object: &Unstructured) -> impl Iterator<Item = (&Str, &Value)> {
    object.content().iter().filter(|(name, _)| *name != METADATA)
}

pub(in crate::server) fn needs_generated_name(meta: &ObjectMeta) -> bool {
    meta.name.is_empty() && !meta.generate_name.is_empty()
}

/// Removes what only a server may set in a new object.
pub(in crate::server) fn clear_server_fields(meta: &mut ObjectMeta) {
    meta.uid = Default::default();
    meta.generation = 0;
    meta.creation_timestamp = Default::default();
    meta.deletion_timestamp = None;
    meta.deletion_grace_period_seconds = None;
    meta.self_link = Default::default();
}

/// Carries the server's fields over to an update. Some are overruled. The others are only filled in, so
/// that validation refuses an attempt to change them.
pub(super) fn inherit_server_fields(meta: &mut ObjectMeta, stored: &ObjectMeta) {
    meta.generation = stored.generation;
    meta.creation_timestamp = stored.creation_timestamp;
    meta.self_link = stored.self_link.clone();
    meta.deletion_timestamp = stored.deletion_timestamp.or(meta.deletion_timestamp);

    meta.deletion_grace_period_seconds = meta.deletion_grace_period_seconds.or(stored.deletion_grace_period_seconds);
    if meta.uid.is_empty() {
        meta.uid = stored.uid.clone();
    }
    if meta.namespace.is_empty() {
        meta.namespace = stored.namespace.clone();
    }
    if meta.resource_version.is_empty() {
        meta.resource_version = stored.resource_version.clone();
    }
}

/// Keeps the first of the references that are equal in every member, and warns in kube-apiserver's words.
/// `is_late` means that mutating admission has had its turn.
pub(in crate::server) fn merge_repeated_owners(meta: &mut ObjectMeta, is_late: bool, warnings: &mut Vec<String>) {
    if meta.owner_references.len() < 2 {
        return;
    }
    let mut seen = HashSet::new();
    let mut repeated = Vec::new();
    meta.owner_references.retain(|owner| {
        let is_first = json::to_string(owner).map_or(true, |text| seen.insert(text));
        if !is_first {
            repeated.push(owner.uid.to_string());
        }
        is_first
    });
    if !repeated.is_empty() {
        let when = if is_late { " after mutating admission happens" } else { "" };
        warnings.push(format!(
            ".metadata.ownerReferences contains duplicate entries{when}; API server dedups owner references in 1.20+, \
             and may reject such requests as early as 1.24; please fix your requests; duplicate UID(s) observed: {}",
            repeated.join(", ")
        ));
    }
}

/// Warns, in kube-apiserver's words, of each new finalizer whose name has no domain.
pub(super) fn warn_of_finalizers(finalizers: &[Str], old: &[Str], warnings: &mut Vec<String>) {
    let old: HashSet<&Str> = old.iter().collect();
    let added: BTreeSet<&str> = finalizers.iter().filter(|name| !old.contains(name)).map(Str::as_str).collect();
    for name in added {
        if name.contains('/') || STANDARD_FINALIZERS.contains(&name) {
            continue;
        }
        let path = if name.contains('.') { " including a path (/)" } else { "" };
        warnings.push(format!(
            "metadata.finalizers: {}: prefer a domain-qualified finalizer name{path} to avoid accidental conflicts \
             with other finalizer writers",
            quote(name)
        ));
    }
}
