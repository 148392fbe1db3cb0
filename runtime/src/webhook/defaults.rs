//! Defaulting an object in the version that it was sent in.

use apimachinery::patch::repeat_edit;
use apimachinery::scheme::Scheme;
use apimachinery::webhook::{AdmissionRequest, AdmissionResponse};
use apimachinery::{GroupVersionKind, Object, Result, Unstructured, Value};

use super::repairs::typed;

/// Whether there are defaulting functions for `gvk`, or for its hub.
pub(super) fn exist(scheme: &Scheme, gvk: &GroupVersionKind) -> bool {
    scheme.has_default_functions(gvk) || hub_with_functions(scheme, gvk).is_some()
}

/// Applies the defaults of the object's version, and then those of its hub.
pub(super) fn apply(scheme: &Scheme, request: &AdmissionRequest) -> Result<AdmissionResponse> {
    let Some(mut object) = request.object::<Unstructured>()? else { return Ok(AdmissionResponse::allow()) };
    scheme.apply_defaults(&mut object)?;

    let gvk = request.gvk();
    // An object that does not convert is left to validation, whose errors say more.
    if let Some(hub) = hub_with_functions(scheme, &gvk)
        && let Ok(mut converted) = scheme.convert_to(typed(scheme, &object)?, &hub.group_version())
    {
        // Only the difference is carried over, so nothing is lost that the way through the hub would lose.
        let before: Box<dyn Object> = scheme.convert_to(converted.clone(), &gvk.group_version())?;
        scheme.apply_defaults(&mut *converted)?;
        let after = scheme.convert_to(converted, &gvk.group_version())?;
        let mut document = Value::from(object);
        repeat_edit(&mut document, &*before, &*after)?;
        object = document.try_into()?;
    }
    request.allow_as(&object)
}

fn hub_with_functions<'a>(scheme: &'a Scheme, gvk: &GroupVersionKind) -> Option<&'a GroupVersionKind> {
    scheme.hub_of(gvk).filter(|hub| *hub != gvk && scheme.has_default_functions(hub))
}
