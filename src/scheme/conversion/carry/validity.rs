//! Deciding whether a client could have written the restored values in their own version.

use std::any::TypeId;
use std::collections::HashSet;

use super::Mode;
use super::content::content;
use super::schema_options::{self, Needs};
use crate::scheme::{Registry, SchemaCheck, Scheme};
use crate::validation::FieldErrors;
use crate::{FieldPath, Object, Result, Segment, Value};

/// The versions whose schemas apply to the type `rich`. That is `rich` itself, unless it is an internal
/// hub. Then it is every served version but `holder` and those that convert through `holder`.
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
    let registry = scheme.registry();
    let rich = restored.concrete_type();
    let convert = |object: &dyn Object, id| scheme.convert_one(object.erased_clone(), id, Mode::Ignore);
    if !passes_options(scheme, restored, plain)? || !passes_functions(scheme, restored, plain)? {
        return Ok(false);
    }
    if let Some(hub) = registry.families.hub(rich).filter(|&hub| hub != rich) {
        return passes_functions(scheme, &*convert(restored, hub)?, &*convert(plain, hub)?);
    }
    if !registry.is_internal(rich) {
        return Ok(true);
    }
    // An internal hub has no schema, and its served versions may differ in their bounds. It is enough
    // that one version holds all the values and accepts them. Otherwise every version must accept its share.
    let mut all_pass = true;
    for version in served_as(registry, rich, holder) {
        let Ok(plain) = convert(plain, version) else { continue };
        let Ok(view) = convert(restored, version) else {
            all_pass = false;
            continue;
        };
        if !passes_options(scheme, &*view, &*plain)? || !passes_functions(scheme, &*view, &*plain)? {
            all_pass = false;
        } else if convert(&*view, rich).and_then(|back| content(&*back)).ok() == Some(content(restored)?) {
            return Ok(true);
        }
    }
    Ok(all_pass)
}

fn passes_options(scheme: &Scheme, restored: &dyn Object, plain: &dyn Object) -> Result<bool> {
    let shape = restored.erased_shape();
    let after = content(restored)?;
    let before = content(plain)?;
    let Ok(needs) = schema_options::check(shape, &after, &before) else { return Ok(false) };
    if needs.missing() != Needs::default() {
        return Ok(false);
    }
    if needs == Needs::default() || !cfg!(feature = "schema") {
        return Ok(true);
    }
    let member = &scheme.registry().families.members[&restored.concrete_type()];
    let Some(validator) = member.validator.get_or_init(|| scheme.schema_check(shape)) else { return Ok(false) };
    let errors_of = |object| validator(object, needs.cel && cfg!(feature = "cel"));
    let Some(found) = errors_of(restored) else { return Ok(false) };
    Ok(found.is_empty() || errors_of(plain).is_some_and(|known| adds_no_error(&found, &known, &after, &before)))
}

fn passes_functions(scheme: &Scheme, restored: &dyn Object, plain: &dyn Object) -> Result<bool> {
    if !scheme.has_validation(restored.concrete_type()) {
        return Ok(true);
    }
    // Validation functions are written for objects that have their defaults.
    let errors_of = |object: &dyn Object| {
        let mut object = object.erased_clone();
        scheme.apply_defaults(&mut *object)?;
        scheme.check(&*object, None)
    };
    let found = errors_of(restored)?;
    Ok(found.is_empty() || adds_no_error(&found, &errors_of(plain)?, &content(restored)?, &content(plain)?))
}

/// An error does not count if the object has it without the annotation too, and its value is not restored.
fn adds_no_error(found: &FieldErrors, known: &FieldErrors, restored: &Value, plain: &Value) -> bool {
    let known: HashSet<_> = known.iter().collect();
    found.iter().all(|error| known.contains(error) && at(restored, error.path()) == at(plain, error.path()))
}

fn at<'a>(root: &'a Value, path: &FieldPath) -> Option<&'a Value> {
    path.segments().iter().try_fold(root, |value, segment| match segment {
        Segment::Field(name) | Segment::Key(name) => value.as_map()?.get(name),
        Segment::Index(index) => value.as_list()?.get(*index),
    })
}
