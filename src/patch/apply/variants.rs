//! What an apply does to an enum with payloads: the variant that the body names replaces the live one.
//!
//! A CRD's schema does not tell the field manager of such unions, so this holds for Rust types only.

use super::field_set::{Branch, FieldSet};
use super::structure::Type;
use crate::patch::is_zero;
use crate::reflect::EnumShape;
use crate::{Error, ErrorKind, Map, Result, Value};

/// Removes from `live` what belongs to its variant, if `body` names another.
pub(super) fn make_way(live: &mut Map<Value>, body: &Map<Value>, shape: &EnumShape) {
    let Some(key) = shape.discriminator else {
        // A `null` names a variant only if nothing else does.
        let has_payload = body.values().any(|payload| !payload.is_null());
        let is_named = |name: &str| body.get(name).is_some_and(|payload| !has_payload || !payload.is_null());
        if !body.is_empty() {
            live.retain(|name, _| is_named(name));
        }
        return;
    };
    let Some(payload) = shape.named_payload(body) else { return };
    if live.get(key) != body.get(key) {
        // A field that both variants have stays, unless it is a zero that encoding the old one wrote.
        live.retain(|name, value| name == key || (payload.member(name).is_some() && !is_zero(value)));
    }
}

/// Refuses a field of `body` that belongs to another variant than the one that `merged` has.
pub(super) fn check_fields(merged: &Map<Value>, body: &Map<Value>, shape: &EnumShape) -> Result<()> {
    let Some(payload) = shape.named_payload(merged) else { return Ok(()) };
    for (name, value) in body {
        if !value.is_null() && shape.discriminator != Some(name.as_str()) && payload.member(name).is_none() {
            return Err(Error::new(ErrorKind::UnknownField, "this field belongs to another variant").in_member(name));
        }
    }
    Ok(())
}

/// The fields among `removed` that were taken out of an enum which is still there.
pub(super) fn displaced(removed: &FieldSet, ty: Type<'_>) -> FieldSet {
    let mut branches = Vec::new();
    for branch in &removed.branches {
        if !branch.is_member {
            let below = displaced(&branch.below, ty.child(&branch.element).0);
            branches.push(Branch { element: branch.element.clone(), is_member: false, below });
        } else if ty.variants().is_some() {
            branches.push(branch.clone());
        }
    }
    FieldSet::from_branches(branches)
}
