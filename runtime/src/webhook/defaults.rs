//! Defaulting an object in the version that it was sent in.

use apimachinery::codec::{CodecFactory, FieldValidation, Format};
use apimachinery::patch::repeat_edit;
use apimachinery::scheme::Scheme;
use apimachinery::webhook::{AdmissionRequest, AdmissionResponse};
use apimachinery::{GroupVersionKind, Object, Result, Unstructured, Value, json};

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
        && let Ok(mut converted) = scheme.convert_to(known_part(scheme, &object)?, &hub.group_version())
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

/// The object as its Rust type. A field that the type lacks would fail the conversion, and needs no default.
fn known_part(scheme: &Scheme, object: &Unstructured) -> Result<Box<dyn Object>> {
    let decoder = CodecFactory::new(scheme.clone()).decoder().format(Format::Json);
    let decoder = decoder.field_validation(FieldValidation::Ignore).drop_unknown(true);
    Ok(decoder.decode(&json::to_vec(object)?)?.into_object())
}

fn hub_with_functions<'a>(scheme: &'a Scheme, gvk: &GroupVersionKind) -> Option<&'a GroupVersionKind> {
    scheme.hub_of(gvk).filter(|hub| *hub != gvk && scheme.has_default_functions(hub))
}
