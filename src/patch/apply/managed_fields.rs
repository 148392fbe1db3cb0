//! [`Managers`]: `metadata.managedFields`, read into sets and written back.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::LazyLock;

use super::field_set::FieldSet;
use super::structure::{Identity, Type};
use super::versions::Version;
use crate::meta::{ApplyConflict, ManagedFieldsEntry, ManagedFieldsOperationType as Operation, Time};
use crate::{Error, FieldPath, Result, Str, json};

const FIELDS_TYPE: &str = "FieldsV1";

/// Beyond this many entries for updates, the oldest are merged.
const MAX_UPDATERS: usize = 10;

/// What makes two writes the same manager's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Identifier {
    pub(super) name: Str,
    /// An updater has an entry for each version. An applier has `None`, and one entry for all.
    pub(super) updated_in: Option<Str>,
    pub(super) subresource: Str,
}

impl Identifier {
    fn to_entry(&self) -> ManagedFieldsEntry {
        ManagedFieldsEntry {
            manager: self.name.clone(),
            operation: if self.updated_in.is_some() { Operation::UPDATE } else { Operation::APPLY },
            api_version: self.updated_in.clone().unwrap_or_default(),
            subresource: self.subresource.clone(),
            ..Default::default()
        }
    }

    /// Kubernetes keys its managers by this JSON, and so sorts them by it.
    pub(super) fn sort_key(&self) -> Vec<u8> {
        json::to_vec(&self.to_entry()).unwrap_or_default()
    }

    /// The conflict over `field`, which this manager owns by `claim`.
    pub(super) fn conflict(&self, claim: &Claim, field: FieldPath) -> ApplyConflict {
        let ManagedFieldsEntry { manager, operation, subresource, .. } = self.to_entry();
        ApplyConflict { manager, operation, api_version: claim.version.clone(), subresource, time: claim.time, field }
    }
}

/// What one manager owns.
#[derive(Clone)]
pub(super) struct Claim {
    /// The `apiVersion` in which the fields are named.
    pub(super) version: Str,
    pub(super) fields: FieldSet,
    pub(super) time: Option<Time>,
}

#[derive(Default)]
pub(super) struct Managers(pub(super) BTreeMap<Identifier, Claim>);

impl Managers {
    pub(super) fn read(entries: &[ManagedFieldsEntry]) -> Result<Self> {
        let mut claims = BTreeMap::new();
        for (at, entry) in entries.iter().enumerate() {
            let (id, claim) = read_entry(entry)
                .map_err(|error| error.in_item(at).in_member("managedFields").in_member("metadata"))?;
            claims.insert(id, claim);
        }
        Ok(Self(claims))
    }

    /// Appliers first, and the oldest first. A manager that owns nothing has no entry.
    pub(super) fn write(&self) -> Result<Vec<ManagedFieldsEntry>> {
        let mut claims: Vec<_> = self.0.iter().filter(|(_, claim)| !claim.fields.is_empty()).collect();
        claims.sort_by_key(|(id, claim)| {
            (id.updated_in.is_some(), seconds(claim), &id.name, &claim.version, &id.subresource)
        });
        let entries = claims.into_iter().map(|(id, claim)| {
            Ok(ManagedFieldsEntry {
                api_version: claim.version.clone(),
                time: claim.time,
                fields_type: FIELDS_TYPE.into(),
                fields_v1: Some(Box::new(claim.fields.to_fields_v1()?)),
                ..id.to_entry()
            })
        });
        entries.collect()
    }

    /// All that the managers of `version` own.
    pub(super) fn owned_in(&self, version: &Version) -> FieldSet {
        let claims = self.0.values().filter(|claim| claim.version == version.name);
        FieldSet::from_branches(claims.flat_map(|claim| &claim.fields.branches).cloned().collect())
    }

    /// Merges the oldest updaters into one manager for each version, until few enough are left.
    pub(super) fn cap_updaters(&mut self) {
        self.0.retain(|_, claim| !claim.fields.is_empty());
        let mut updaters: Vec<_> = self.0.iter().filter(|(id, _)| id.updated_in.is_some()).collect();
        if updaters.len() <= MAX_UPDATERS {
            return;
        }
        let mut excess = updaters.len() - MAX_UPDATERS;
        updaters.sort_by_cached_key(|(id, claim)| (seconds(claim), id.sort_key()));

        let mut oldest = BTreeMap::<Option<Str>, Vec<Identifier>>::new();
        for (id, _) in updaters {
            let group = oldest.entry(id.updated_in.clone()).or_default();
            group.push(id.clone());
            // The first updater of a version only starts a group. Each further one saves an entry.
            if group.len() > 1 {
                excess -= 1;
            }
            if excess == 0 {
                break;
            }
        }
        for (updated_in, group) in oldest.into_iter().filter(|(_, group)| group.len() > 1) {
            let bucket = Identifier { name: "ancient-changes".into(), updated_in, subresource: Str::new() };
            let claims: Vec<_> = group.iter().filter_map(|id| self.0.remove(id)).collect();
            let Some(Claim { version, time, .. }) = claims.last().cloned() else { continue };
            let fields = FieldSet::from_branches(claims.into_iter().flat_map(|it| it.fields.branches).collect());
            self.add(bucket, Claim { version, fields, time });
        }
    }

    /// Adds to what a manager owns, and takes the time.
    pub(super) fn add(&mut self, id: Identifier, claim: Claim) {
        match self.0.entry(id) {
            Entry::Vacant(place) => {
                place.insert(claim);
            }
            Entry::Occupied(mut place) => {
                let fields = claim.fields.union(&place.get().fields);
                place.insert(Claim { fields, ..claim });
            }
        }
    }
}

fn seconds(claim: &Claim) -> i64 {
    claim.time.map_or(0, Time::unix_seconds)
}

fn read_entry(entry: &ManagedFieldsEntry) -> Result<(Identifier, Claim)> {
    let updated_in = match &entry.operation {
        operation if *operation == Operation::APPLY => None,
        operation if *operation == Operation::UPDATE => Some(entry.api_version.clone()),
        _ => return Err(Error::invalid("must be `Apply` or `Update`").in_member("operation")),
    };
    if entry.api_version.is_empty() {
        return Err(Error::invalid("must not be empty").in_member("apiVersion"));
    }
    if entry.fields_type != FIELDS_TYPE {
        return Err(Error::invalid("must be `FieldsV1`").in_member("fieldsType"));
    }
    let fields = entry.fields_v1.as_deref().map(FieldSet::from_fields_v1).transpose();
    let fields = fields.map_err(|error| error.in_member("fieldsV1"))?.unwrap_or_default();
    let id = Identifier { name: entry.manager.clone(), updated_in, subresource: entry.subresource.clone() };
    Ok((id, Claim { version: entry.api_version.clone(), fields, time: entry.time }))
}

/// The fields that identify an object or that the server keeps.
pub(super) fn never_owned() -> &'static FieldSet {
    static SET: LazyLock<FieldSet> = LazyLock::new(|| {
        let top = ["apiVersion", "kind", "metadata"].map(|name| FieldSet::of_field(&[name]));
        let identity = ["name", "namespace", "uid", "selfLink", "clusterName"];
        let bookkeeping = ["creationTimestamp", "generation", "resourceVersion", "managedFields"];
        let within = identity.into_iter().chain(bookkeeping).map(|name| FieldSet::of_field(&["metadata", name]));
        FieldSet::from_branches(top.into_iter().chain(within).flat_map(|set| set.branches).collect())
    });
    &SET
}

/// Follows a change of schema: whoever owned a part of what is now atomic owns the whole.
pub(super) fn reconcile(fields: &mut FieldSet, ty: Type<'_>) {
    for branch in fields.branches.iter_mut().filter(|branch| !branch.below.is_empty()) {
        let inner = ty.child(&branch.element).0;
        let is_atomic = match (&inner.node.map, &inner.node.list) {
            (Some(_), _) if inner.is_free_form() => continue,
            (Some(rule), _) => rule.is_atomic,
            (None, Some(rule)) => matches!(rule.identity, Identity::None),
            (None, None) => continue,
        };
        if is_atomic {
            branch.is_member = true;
            branch.below = FieldSet::default();
        } else {
            reconcile(&mut branch.below, inner);
        }
    }
}
