//! Noticing a write that sets status fields through the annotation.
//!
//! A conversion cannot, since it sees neither the stored object nor the subresource. Admission sees both.

use std::any::TypeId;

use super::content::content;
use super::{Mode, STATUS};
use crate::scheme::Scheme;
use crate::{GroupVersionKind, Object, Result, Value};

impl Scheme {
    /// Whether the client that sent `new` as the kind `sent_as` has left the status as it was, but
    /// has given the annotation other status fields to carry.
    pub(crate) fn carries_new_status(
        &self,
        new: &dyn Object,
        old: Option<&dyn Object>,
        sent_as: &GroupVersionKind,
    ) -> Result<bool> {
        let families = &self.0.families;
        let versions = families.relatives(new.concrete_type());
        let Some(sent_as) = self.0.find(sent_as).map(|info| info.id) else { return Ok(false) };
        let carries = |id: &TypeId| families.members.get(id).is_some_and(|member| member.carry.is_some());
        if !versions.contains(&sent_as) || !versions.iter().any(carries) {
            return Ok(false);
        }

        let status_in = |version: TypeId, object: &dyn Object, mode: Mode| -> Result<Value> {
            let converted = self.convert_one(object.erased_clone(), version, mode)?;
            Ok(content(&*converted)?[STATUS].clone())
        };
        let nothing = new.erased_zero();
        let old = old.unwrap_or(&*nothing);
        // A write that changes the visible status is a write of the status, and may change all of it.
        if status_in(sent_as, new, Mode::Ignore)? != status_in(sent_as, old, Mode::Ignore)? {
            return Ok(false);
        }
        // A client that leaves the annotation out clears the carried fields, and sets none.
        let uncarried = self.convert_one(new.erased_clone(), sent_as, Mode::Ignore)?;
        for version in versions.into_iter().filter(|&id| id != sent_as && !self.0.is_internal(id)) {
            let status = status_in(version, new, Mode::BestEffort)?;
            if status != status_in(version, old, Mode::BestEffort)?
                && status != status_in(version, &*uncarried, Mode::Ignore)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
