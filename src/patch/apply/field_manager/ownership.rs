//! How one write moves fields between managers.

use std::collections::BTreeMap;

use super::FieldManager;
use super::kubectl::{KUBECTL, last_applied_fields};
use crate::codec::status::ApplyConflicts;
use crate::patch::apply::changes::{Changes, Parents, changes, fields_of};
use crate::patch::apply::field_set::FieldSet;
use crate::patch::apply::managed_fields::{Claim, Identifier, Managers, never_owned, reconcile};
use crate::patch::apply::merge::merge;
use crate::patch::apply::path_element::same;
use crate::patch::apply::prune::prune;
use crate::patch::apply::variants::displaced;
use crate::patch::apply::versions::Versions;
use crate::{Error, ErrorKind, Result, Value};

/// What a write does in each version that matters, by `apiVersion`.
type Effects<'a> = BTreeMap<&'a str, Changes>;

impl FieldManager {
    /// Gives `id` the fields that differ between `old` and `new`.
    pub(super) fn record_update(
        &self,
        old: &Value,
        new: &Value,
        id: Identifier,
        managers: &mut Managers,
    ) -> Result<()> {
        self.follow_schema(managers)?;
        let own = self.versions.own();
        let mut effects = self.effects(old, new, managers)?;
        release(managers, None, &effects);
        let mut fields = effects.remove(own.name.as_str()).unwrap_or_default().written;
        fields.subtract(never_owned());
        if !fields.is_empty() {
            managers.add(id, Claim { version: own.name.clone(), fields, time: Some((self.clock)()) });
        }
        managers.cap_updaters();
        Ok(())
    }

    /// Applies `body` to `live`, and gives the outcome unless it is `live` again.
    pub(super) fn record_apply(
        &self,
        live: &Value,
        body: &Value,
        id: &Identifier,
        force: bool,
        managers: &mut Managers,
    ) -> Result<Option<Value>> {
        self.follow_schema(managers)?;
        let own = self.versions.own();
        let mut new = live.clone();
        merge(&mut new, body, own.root())?;

        let mut fields = fields_of(body, own.root(), Parents::None)?;
        fields.subtract_trees(&self.reset_in(own));
        fields.subtract(never_owned());
        let last = managers.0.remove(id);
        let time = last.as_ref().and_then(|last| last.time);
        // Pruning is needed only if the manager may have owned something that it does not send this time.
        let dropped = last.filter(|last| last.version != own.name || !last.fields.is_subset(&fields));
        managers.0.insert(id.clone(), Claim { version: own.name.clone(), fields, time });
        if let Some(last) = dropped
            && let Some(version) = self.versions.find(&last.version)?
        {
            new = prune(new, &last.fields, version, managers, &self.versions)?;
        }
        if same(live, &new) {
            return Ok(None);
        }

        let effects = self.effects(live, &new, managers)?;
        if !force {
            let excused = if id.name == KUBECTL { last_applied_fields(live, own) } else { None };
            check_conflicts(managers, id, &effects, &self.versions, &excused.unwrap_or_default())?;
        }
        release(managers, Some(id), &effects);
        if let Some(claim) = managers.0.get_mut(id) {
            claim.time = Some((self.clock)());
        }
        Ok(Some(new))
    }

    /// Forgets the managers of versions that are gone, and fits the others' fields to today's types.
    fn follow_schema(&self, managers: &mut Managers) -> Result<()> {
        for claim in managers.0.values_mut() {
            match self.versions.find(&claim.version)? {
                Some(version) => reconcile(&mut claim.fields, version.root()),
                None => claim.fields = FieldSet::default(),
            }
        }
        managers.0.retain(|_, claim| !claim.fields.is_empty());
        Ok(())
    }

    /// What changes from `old` to `new`, in the version of the request and in each version that a manager used.
    fn effects(&self, old: &Value, new: &Value, managers: &Managers) -> Result<Effects<'_>> {
        let own = self.versions.own();
        let mut effects = Effects::new();
        for version in self.versions.all() {
            let mut changes = if version.name == own.name {
                changes(old, new, version.root())?
            } else if managers.0.values().any(|claim| claim.version == version.name) {
                let old = self.versions.convert(old.clone(), own, version)?;
                let new = self.versions.convert(new.clone(), own, version)?;
                changes(&old, &new, version.root())?
            } else {
                continue;
            };
            let reset = self.reset_in(version);
            changes.written.subtract_trees(&reset);
            changes.removed.subtract_trees(&reset);
            effects.insert(version.name.as_str(), changes);
        }
        Ok(effects)
    }
}

/// Takes what was written or removed from all managers but the `applier`.
fn release(managers: &mut Managers, applier: Option<&Identifier>, effects: &Effects<'_>) {
    for (_, claim) in managers.0.iter_mut().filter(|(id, _)| Some(*id) != applier) {
        if let Some(changes) = effects.get(claim.version.as_str()) {
            claim.fields.subtract(&changes.written);
            claim.fields.subtract(&changes.removed);
        }
    }
}

/// Fails if the apply changes fields that other managers own, apart from the `excused` ones.
///
/// Removing such a field together with its list item is no conflict. Removing it for another variant of an enum is.
fn check_conflicts(
    managers: &Managers,
    applier: &Identifier,
    effects: &Effects<'_>,
    versions: &Versions,
    excused: &FieldSet,
) -> Result<()> {
    let mut owners = Vec::new();
    for (id, claim) in managers.0.iter().filter(|(id, _)| *id != applier) {
        let Some(changes) = effects.get(claim.version.as_str()) else { continue };
        let mut contested = claim.fields.intersection(&changes.written);
        if let Some(version) = versions.find(&claim.version)? {
            contested = contested.union(&claim.fields.intersection(&displaced(&changes.removed, version.root())));
        }
        contested.subtract(excused);
        if !contested.is_empty() {
            owners.push((id, claim, contested));
        }
    }
    if owners.is_empty() {
        return Ok(());
    }
    owners.sort_by_cached_key(|(id, ..)| id.sort_key());
    let mut conflicts = Vec::new();
    let mut causes = Vec::new();
    for (id, claim, contested) in owners {
        for field in contested.paths() {
            let conflict = id.conflict(claim, field);
            let cause = Error::new(ErrorKind::Conflict, format!("conflict with {}", conflict.owner()));
            causes.push(cause.within(&conflict.field));
            conflicts.push(conflict);
        }
    }
    Err(Error::new(ErrorKind::Conflict, "the apply would change fields that other managers own")
        .with_hint("leave them out, or force the apply to take them over")
        .with_causes(causes)
        .with_source(ApplyConflicts(conflicts)))
}
