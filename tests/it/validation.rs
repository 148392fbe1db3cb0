//! The validation table.

use apimachinery::scheme::{Scheme, SchemeBuilder};
use apimachinery::validation::Rejection;
use apimachinery::{Map, Object, Reflect, Unstructured, json};

use crate::kitchen::texts;

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "g", version = "v1")]
struct Rack {
    plain: Tray,
    optional: Option<Box<Tray>>,
    named: Map<Tray>,
    listed: Vec<Tray>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Tray {
    size: i32,
}

fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .kind::<Rack>()
        .validation(|tray: &Tray, errors| {
            if tray.size < 0 {
                errors.invalid("size", &tray.size, "");
            }
        })
        .update_validation(|new: &Tray, old: &Tray, errors| {
            if new != old {
                errors.forbidden("", format!("{} to {}", old.size, new.size));
            }
        })
}

fn scheme() -> Scheme {
    // Registering twice must not report twice.
    Scheme::builder().install(register).install(register).build().unwrap()
}

fn rack(plain: i32, optional: i32, key: &str, named: i32, listed: i32) -> Rack {
    let tray = |size| Tray { size };
    let (optional, named) = (Some(Box::new(tray(optional))), Map::from([(key, tray(named))]));
    Rack { plain: tray(plain), optional, named, listed: vec![tray(listed)] }
}

fn faults(outcome: Result<(), Rejection>) -> Vec<String> {
    texts(outcome.unwrap_err().errors())
}

#[test]
fn functions_run_wherever_their_type_is_nested() {
    let bad = rack(-1, -2, "k", -3, -4);
    let expected = [
        "plain.size: Invalid value: -1",
        "optional.size: Invalid value: -2",
        "named[k].size: Invalid value: -3",
        "listed[0].size: Invalid value: -4",
    ];
    assert_eq!(faults(scheme().validate_create(&bad)), expected);
    assert_eq!(faults(scheme().validate_update(&bad, &bad)), expected);
    assert_eq!(faults(scheme().validate_create(&Unstructured::from_object(&bad).unwrap())), expected);
    assert_eq!(scheme().validate_create(&rack(1, 2, "k", 3, 4)), Ok(()));
}

#[test]
fn updates_pair_through_fields_options_and_keys_but_not_lists() {
    let (old, new) = (rack(1, 2, "k", 3, 4), rack(5, 6, "k", 7, 8));
    assert_eq!(
        faults(scheme().validate_update(&new, &Unstructured::from_object(&old).unwrap())),
        ["plain: Forbidden: 1 to 5", "optional: Forbidden: 2 to 6", "named[k]: Forbidden: 3 to 7"]
    );
    let unpaired = Rack { optional: None, ..rack(5, 0, "other", 0, 0) };
    assert_eq!(scheme().validate_update(&new, &unpaired), Ok(()));
    assert_eq!(scheme().validate_update(&unpaired, &new), Ok(()));
}

#[test]
fn what_cannot_be_checked_does_not_pass() {
    for text in [r#"{"apiVersion":"g/v1","kind":"Shelf"}"#, r#"{"apiVersion":"g/v1","kind":"Rack","plain":1}"#, "{}"] {
        let rejection = scheme().validate_create(&json::from_str::<Unstructured>(text).unwrap()).unwrap_err();
        assert_eq!((rejection.status().code, rejection.errors().len()), (400, 0), "{text}");
    }
}

#[test]
fn a_function_that_could_never_run_fails_the_build() {
    let error = Scheme::builder().validation(|_: &Vec<Tray>, _| {}).build().unwrap_err();
    assert!(error.to_string().contains("cannot have a validation function"), "{error}");
}

#[test]
fn a_compared_type_need_not_be_clone() {
    #[derive(Reflect)]
    struct Seal {}

    assert!(Scheme::builder().update_validation(|_: &Seal, _, _| {}).build().is_ok());
}
