//! Validation functions in an update, as a server and a webhook run them.

use apimachinery::codec::CodecFactory;
use apimachinery::meta::ObjectMeta;
use apimachinery::rest::{Mapping, Request};
use apimachinery::scheme::{Operation, Scheme};
use apimachinery::server::Strategy;
use apimachinery::webhook::AdmissionWebhook;
use apimachinery::{Object, Reflect, json, yaml};
use serde_json::{Value, json};

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1", plural = "shelves", cluster)]
struct Shelf {
    metadata: ObjectMeta,
    #[api(optional)]
    spec: Spec,
    #[api(optional)]
    status: Pot,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Spec {
    #[api(omit_empty)]
    width: i32,
    #[api(omit_empty)]
    is_sealed: bool,
    #[api(omit_empty, list_keys = ["id"])]
    keyed: Vec<Pot>,
    #[api(omit_empty)]
    loose: Vec<Pot>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Pot {
    id: i32,
    #[api(omit_empty)]
    size: i32,
}

fn scheme() -> Scheme {
    Scheme::builder()
        .resource::<Shelf>()
        .validation(|pot: &Pot, errors| {
            // The error does not show the value, so only the value itself tells that it has changed.
            if pot.size > 5 {
                errors.forbidden("size", "is too large");
            }
        })
        .validation(|shelf: &Shelf, errors| {
            match shelf.spec.width {
                7 => errors.forbidden("", "is unlucky"),
                8 => errors.required("metadata.labels.owner", ""),
                9 | 10 => errors.forbidden("spec.no_such[3]", "has a path that leads nowhere"),
                _ => {}
            }
            if shelf.status.id > 100 && shelf.spec.width == 1 {
                errors.forbidden("spec.width", "is too narrow");
            }
        })
        .validation_with(|spec: &Spec, write, errors| {
            let was_sealed = write.old().is_some_and(|old| old.is_sealed);
            if was_sealed && write.subresource() == "status" {
                errors.forbidden("isSealed", "has frozen the status");
            }
            if spec.width == 2 {
                assert_eq!(write.old_object().is_some(), write.operation() == Operation::UPDATE);
                write.warn(format_args!("{} of {}", write.operation(), write.object().metadata().unwrap().name()));
            }
        })
        .build()
        .unwrap()
}

fn shelf(metadata: &str, members: &str) -> Shelf {
    yaml::from_str(&format!("{{metadata: {{name: a, resourceVersion: '1', {metadata}}}, {members}}}")).unwrap()
}

/// The fields with errors and the warnings, which a server and a webhook must agree on.
fn judge(old: &Shelf, new: &Shelf, subresource: &str) -> (Vec<String>, Vec<String>) {
    let review = json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": {
        "uid": "7", "operation": "UPDATE", "subResource": subresource, "object": new, "oldObject": old,
    }});
    let answer = AdmissionWebhook::new(scheme()).validate(review.to_string().as_bytes()).unwrap();
    let response = serde_json::from_slice::<Value>(&answer).unwrap()["response"].take();
    let causes = response["status"]["details"]["causes"].as_array().cloned().unwrap_or_default();
    let fields = Vec::from_iter(causes.iter().map(|cause| cause["field"].as_str().unwrap().to_owned()));
    assert_eq!(response["allowed"], fields.is_empty());
    let warnings: Vec<String> = serde_json::from_value(response["warnings"].clone()).unwrap_or_default();

    let shelves = Strategy::<Shelf>::new(&CodecFactory::new(scheme()), Mapping::of::<Shelf>()).unwrap();
    let request = Request::parse("PUT", &format!("/apis/example.com/v1/shelves/a/{subresource}")).unwrap();
    match shelves.status(|shelf| &mut shelf.status).write(&request, |_| None, &json::to_vec(new).unwrap(), Some(old)) {
        Ok(outcome) => {
            assert_eq!(fields, Vec::<String>::new());
            assert!(outcome.warnings().eq(warnings.iter().map(|text| format!(r#"299 - "{text}""#))));
        }
        Err(rejection) => {
            let causes = &rejection.status().details.as_ref().unwrap().causes;
            assert_eq!(fields, Vec::from_iter(causes.iter().map(|cause| cause.field.as_str())));
        }
    }
    (fields, warnings)
}

#[test]
fn an_invalid_object_can_lose_its_finalizer() {
    for members in
        ["spec: {width: 7}", "spec: {width: 8}", "spec: {width: 9}", "spec: {loose: [{size: 9}]}, status: {size: 9}"]
    {
        let old = shelf("finalizers: [a.b/c]", members);
        assert!(scheme().validate_create(&old).is_err(), "{members}");
        assert_eq!(judge(&old, &shelf("", members), "").0, Vec::<String>::new(), "{members}");
    }
}

#[test]
fn only_an_unchanged_value_may_stay_invalid() {
    for (old, new, want) in [
        ("keyed: [{id: 1, size: 9}]", "keyed: [{id: 2}, {id: 1, size: 9}], width: 3", &[][..]),
        ("keyed: [{id: 1, size: 9}]", "keyed: [{id: 1, size: 8}]", &["spec.keyed[0].size"]),
        ("keyed: [{id: 1, size: 9}]", "keyed: [{id: 2, size: 9}]", &["spec.keyed[0].size"]),
        ("keyed: [{id: 1, size: 9}, {id: 1}]", "keyed: [{id: 1, size: 9}, {id: 1, size: 9}]", &["spec.keyed[1].size"]),
        ("loose: [{size: 9}]", "loose: [{size: 9}], width: 3", &[]),
        ("loose: [{size: 9}]", "loose: [{size: 9}, {}]", &["spec.loose[0].size"]),
        ("width: 7", "width: 7, isSealed: true", &["<nil>"]),
        ("width: 9", "width: 10", &["spec.no_such[3]"]),
        ("width: 1", "width: 8", &["metadata.labels.owner"]),
    ] {
        let [old, new] = [old, new].map(|spec| shelf("", &format!("spec: {{{spec}}}")));
        assert_eq!(judge(&old, &new, "").0, want, "{:?}", new.spec);
    }
}

#[test]
fn a_write_to_the_status_is_checked_only_there() {
    for (spec, status, want) in [
        ("loose: [{size: 9}]", "size: 1", &[][..]),
        ("loose: [{size: 9}]", "size: 9", &["status.size"]),
        ("width: 7", "size: 1", &[]),
        ("width: 1", "id: 101", &[]),
        ("isSealed: true", "size: 1", &["spec.isSealed"]),
    ] {
        let old = shelf("", &format!("spec: {{{spec}}}"));
        let new = shelf("", &format!("spec: {{{spec}}}, status: {{{status}}}"));
        assert_eq!(judge(&old, &new, "status").0, want, "{spec} {status}");
    }
}

#[test]
fn a_function_sees_the_operation_and_can_warn() {
    let new = shelf("", "spec: {width: 2}");
    assert_eq!(judge(&shelf("", ""), &new, "").1, ["UPDATE of a"]);
    assert_eq!(scheme().validate_write(&new, None, "").warnings, ["CREATE of a"]);
}
