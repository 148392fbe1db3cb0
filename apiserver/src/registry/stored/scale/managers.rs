//! Who owns the replicas: between the `managedFields` of an object and those of its scale.

use apimachinery::meta::{FieldsV1, ManagedFieldsEntry};
use apimachinery::patch::FieldSet;
use apimachinery::{Kind, Map, Result, Value, json};
use apimachinery_api::autoscaling::v1::Scale;

use super::paths::{ScalePaths, steps};
use crate::registry::version::Version;

const REPLICAS: &str = ".spec.replicas";

/// The entries of a scale: one for each of the object's `own` that has the replicas. `scales` is by version.
pub(super) fn to_scale(own: &[ManagedFieldsEntry], scales: &Map<ScalePaths>) -> Result<Vec<ManagedFieldsEntry>> {
    let mut entries = Vec::new();
    for entry in own {
        if !fields(entry)?.intersection(&replicas_in(entry, scales)?).is_empty() {
            let mut entry = with_fields(entry, &only(REPLICAS)?)?;
            entry.api_version = Scale::GVK.api_version().into();
            entries.push(entry);
        }
    }
    Ok(entries)
}

/// The object's `own` entries, with the replicas given to just those managers that have them `of_scale`.
pub(super) fn to_object(
    own: &[ManagedFieldsEntry],
    of_scale: &[ManagedFieldsEntry],
    version: &Version,
    scales: &Map<ScalePaths>,
) -> Result<Vec<ManagedFieldsEntry>> {
    let mut owners = Vec::new();
    for entry in of_scale {
        if !fields(entry)?.intersection(&only(REPLICAS)?).is_empty() {
            owners.push(entry);
        }
    }

    let mut entries = Vec::new();
    let mut placed = Vec::new();
    for entry in own {
        let replicas = replicas_in(entry, scales)?;
        let owned = fields(entry)?;
        let has_replicas = !owned.intersection(&replicas).is_empty();
        match owners.iter().find(|owner| is_same_manager(owner, entry)) {
            Some(owner) if has_replicas => {
                placed.push(*owner);
                entries.push(ManagedFieldsEntry { time: owner.time, ..entry.clone() });
            }
            _ if has_replicas => {
                let rest = owned.difference(&replicas);
                if !rest.is_empty() {
                    entries.push(with_fields(entry, &rest)?);
                }
            }
            _ => entries.push(entry.clone()),
        }
    }
    for owner in owners.into_iter().filter(|owner| !placed.contains(owner)) {
        let api_version = version.mapping().gvk().api_version().into();
        let entry = ManagedFieldsEntry { api_version, ..owner.clone() };
        entries.push(with_fields(&entry, &replicas_in(&entry, scales)?)?);
    }
    Ok(entries)
}

fn is_same_manager(left: &ManagedFieldsEntry, right: &ManagedFieldsEntry) -> bool {
    left.manager == right.manager && left.operation == right.operation && left.subresource == right.subresource
}

/// The replicas in the version of `entry`, or nothing if that version has no scale.
fn replicas_in(entry: &ManagedFieldsEntry, scales: &Map<ScalePaths>) -> Result<FieldSet> {
    match scales.get(entry.api_version.rsplit('/').next().unwrap_or_default()) {
        Some(paths) => only(paths.wanted()),
        None => Ok(FieldSet::default()),
    }
}

/// The set of the one field at `path`.
fn only(path: &str) -> Result<FieldSet> {
    let mut set = Map::<Value>::new();
    for step in steps(path).into_iter().rev() {
        let mut parent = Map::new();
        parent.insert(format!("f:{step}"), set.into());
        set = parent;
    }
    FieldSet::from_fields_v1(&FieldsV1::from_bytes(json::to_vec(&set)?))
}

fn fields(entry: &ManagedFieldsEntry) -> Result<FieldSet> {
    match &entry.fields_v1 {
        Some(fields) => FieldSet::from_fields_v1(fields),
        None => Ok(FieldSet::default()),
    }
}

fn with_fields(entry: &ManagedFieldsEntry, fields: &FieldSet) -> Result<ManagedFieldsEntry> {
    Ok(ManagedFieldsEntry { fields_v1: Some(Box::new(fields.to_fields_v1()?)), ..entry.clone() })
}
