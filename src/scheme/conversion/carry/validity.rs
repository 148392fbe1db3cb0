//! Deciding whether a client could have written the restored values in their own version.

use std::any::TypeId;
use std::collections::HashSet;

use super::Mode;
use super::content::content;
use super::schema_options::{self, Needs};
use crate::scheme::{Registry, SchemaCheck, Scheme};
use crate::validation::FieldErrors;
use crate::{FieldPath, Object, Result, Segment, Value};

/// The versions whose schemas speak for the type `rich`: itself or, for an internal hub, all the
/// served versions but the `holder` of the annotation.
pub(super) fn served_as(registry: &Registry, rich: TypeId, holder: TypeId) -> Vec<TypeId> {
    if !registry.is_internal(rich) {
        return vec![rich];
    }
    let families = &registry.families;
    let is_behind_holder = |id: TypeId| families.ancestry(id).any(|ancestor| ancestor == holder);
    families.relatives(rich).into_iter().filter(|&id| id != rich && !is_behind_holder(id)).collect()
}

/// Whether `restored` is valid in all that it adds to `plain`, which is the same object as it is
/// without the annotation.
pub(super) fn is_valid(scheme: &Scheme, restored: &dyn Object, plain: &dyn Object, holder: TypeId) -> Result<bool> {
    let (registry, rich) = (scheme.registry(), restored.concrete_type());
    let to = |object: &dyn Object, id| scheme.convert_one(object.erased_clone(), id, Mode::Ignore);
    if !passes_options(scheme, restored, plain)? || !passes_functions(scheme, restored, plain)? {
        return Ok(false);
    }
    if let Some(hub) = registry.families.hub(rich).filter(|&hub| hub != rich) {
        return passes_functions(scheme, &*to(restored, hub)?, &*to(plain, hub)?);
    }
    if !registry.is_internal(rich) {
        return Ok(true);
    }
    // The versions may differ in their bounds. One that holds all the values and takes them is
    // enough. Otherwise the values come from several, and none may object.
    let mut all_pass = true;
    for version in served_as(registry, rich, holder) {
        let Ok(plain) = to(plain, version) else { continue };
        let Ok(view) = to(restored, version) else {
            all_pass = false;
            continue;
        };
        if !passes_options(scheme, &*view, &*plain)? || !passes_functions(scheme, &*view, &*plain)? {
            all_pass = false;
        } else if to(&*view, rich).and_then(|back| content(&*back)).ok() == Some(content(restored)?) {
            return Ok(true);
        }
    }
    Ok(all_pass)
}

fn passes_options(scheme: &Scheme, restored: &dyn Object, plain: &dyn Object) -> Result<bool> {
    let (shape, after, before) = (restored.erased_shape(), content(restored)?, content(plain)?);
    let Ok(needs) = schema_options::check(shape, &after, &before) else { return Ok(false) };
    if needs.missing() != Needs::default() {
        return Ok(false);
    }
    if needs == Needs::default() || !cfg!(feature = "schema") {
        return Ok(true);
    }
    let member = &scheme.registry().families.members[&restored.concrete_type()];
    let Some(validator) = member.validator.get_or_init(|| scheme.schema_check(shape)) else { return Ok(false) };
    let faults = |object| validator(object, needs.cel && cfg!(feature = "cel"));
    let Some(found) = faults(restored) else { return Ok(false) };
    Ok(found.is_empty() || faults(plain).is_some_and(|known| adds_no_fault(&found, &known, &after, &before)))
}

fn passes_functions(scheme: &Scheme, restored: &dyn Object, plain: &dyn Object) -> Result<bool> {
    if !scheme.has_validation(restored.concrete_type()) {
        return Ok(true);
    }
    // Validation functions are written for objects that have their defaults.
    let faults = |object: &dyn Object| {
        let mut object = object.erased_clone();
        scheme.apply_defaults(&mut *object)?;
        scheme.check(&*object, None)
    };
    let found = faults(restored)?;
    Ok(found.is_empty() || adds_no_fault(&found, &faults(plain)?, &content(restored)?, &content(plain)?))
}

/// A fault is not the annotation's if the object has it anyway, in a value that is not restored.
fn adds_no_fault(found: &FieldErrors, known: &FieldErrors, restored: &Value, plain: &Value) -> bool {
    let known: HashSet<_> = known.iter().collect();
    found.iter().all(|fault| known.contains(fault) && at(restored, fault.path()) == at(plain, fault.path()))
}

fn at<'a>(root: &'a Value, path: &FieldPath) -> Option<&'a Value> {
    path.segments().iter().try_fold(root, |value, segment| match segment {
        Segment::Field(name) | Segment::Key(name) => value.as_map()?.get(name),
        Segment::Index(index) => value.as_list()?.get(*index),
    })
}
