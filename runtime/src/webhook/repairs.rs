//! The updates that a webhook must let through, or an object could never be mended or deleted.

use apimachinery::codec::{CodecFactory, FieldValidation, Format};
use apimachinery::meta::Status;
use apimachinery::scheme::Scheme;
use apimachinery::webhook::{AdmissionRequest, AdmissionResponse, Operation};
use apimachinery::{Object, Result, Unstructured, json};

/// Whether `operator` itself changes nothing but finalizers. Anyone else's change to them may be what a handler guards.
pub(super) fn is_own_finalizer_update(request: &AdmissionRequest, operator: &str) -> bool {
    if *request.operation() != Operation::UPDATE || request.user_info().username != operator {
        return false;
    }
    let rest = |object: Result<Option<Unstructured>>| {
        let mut object = object.ok()??;
        for field in ["finalizers", "managedFields"] {
            object.remove(["metadata", field]).ok()?;
        }
        Some(object)
    };
    rest(request.object()).is_some_and(|new| Some(new) == rest(request.old_object()))
}

/// The verdict of the scheme's functions. If the stored object does not fit its type, the new one is judged alone.
pub(super) fn validate(scheme: &Scheme, request: &AdmissionRequest) -> AdmissionResponse {
    let response = request.validate();
    if response.is_allowed() {
        return response;
    }
    let (Ok(Some(new)), Ok(Some(old))) = (request.object(), request.old_object()) else { return response };
    let (Ok(new), Err(_)) = (typed(scheme, &new), typed(scheme, &old)) else { return response };
    match scheme.validate_create(&*new) {
        Ok(()) => AdmissionResponse::allow(),
        Err(rejection) => Status::from(rejection).into(),
    }
}

/// The object as its Rust type, without the fields that the type lacks.
pub(super) fn typed(scheme: &Scheme, object: &Unstructured) -> Result<Box<dyn Object>> {
    let decoder = CodecFactory::new(scheme.clone()).decoder().format(Format::Json);
    let decoder = decoder.field_validation(FieldValidation::Ignore).drop_unknown(true);
    Ok(decoder.decode(&json::to_vec(object)?)?.into_object())
}
