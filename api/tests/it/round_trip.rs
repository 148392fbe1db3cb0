//! The round-trip kit and golden files, on the built-in kinds.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use apimachinery::scheme::Scheme;
use apimachinery::testing::{Golden, RoundTrip};
use apimachinery::{Unstructured, Value};
use apimachinery_api::apiextensions::v1::CustomResourceDefinition;
use apimachinery_api::core::v1::Pod;

#[test]
fn every_built_in_kind_survives_every_format() {
    let scheme = Scheme::builder().install(apimachinery_api::register).build().unwrap();
    let report = RoundTrip::new(&scheme).seed(1).run().unwrap();
    assert!(report.kinds > 300, "{report:?}");
    // Nor has it one in Go.
    assert_eq!(report.notes, ["meta.k8s.io/v1 Table has no protobuf form"]);
}

fn write_golden(scheme: &Scheme, name: &str) -> PathBuf {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = std::fs::remove_dir_all(&directory);
    Golden::new(scheme, &directory).update(true).run().unwrap();
    directory
}

#[test]
fn golden_files_of_recursive_kinds_with_unions_read_back() {
    let scheme = Scheme::builder().kind::<CustomResourceDefinition>().kind::<Pod>().build().unwrap();
    let report = Golden::new(&scheme, write_golden(&scheme, "golden-crd")).update(false).run().unwrap();
    assert!(report.kinds == 2 && report.notes.is_empty(), "{report:?}");
}

/// Notes the path of each value that is not zero, and of all that lead to it, without list indices.
fn note_set(value: &Value, path: &str, seen: &mut BTreeSet<String>) {
    match value {
        Value::Null | Value::Bool(false) | Value::Int(0) => return,
        Value::Str(text) if text.is_empty() => return,
        Value::List(items) => items.iter().for_each(|item| note_set(item, path, seen)),
        Value::Map(members) => members.iter().for_each(|(key, value)| note_set(value, &format!("{path}.{key}"), seen)),
        _ => {}
    }
    seen.insert(path.into());
}

#[test]
fn the_shortest_run_sets_every_field_of_a_pod() {
    let scheme = Scheme::builder().kind::<Pod>().build().unwrap();
    let seen = Rc::new(RefCell::new(BTreeSet::new()));
    let noted = seen.clone();
    let note =
        move |pod: &mut Pod| note_set(&Unstructured::from_object(pod).unwrap().into(), "", &mut noted.borrow_mut());
    RoundTrip::new(&scheme).seed(1).cases(0).fix(note).run().unwrap();

    let listing = std::fs::read_to_string(write_golden(&scheme, "golden-pod").join("core.v1.Pod.fields")).unwrap();
    assert!(listing.lines().count() > 1000);
    for line in listing.lines() {
        // An inline struct is listed as its tag in brackets.
        let steps = line.split(' ').next().unwrap().split('.').filter(|step| !step.starts_with('<'));
        let path = steps.fold(String::new(), |path, step| path + "." + step);
        assert!(seen.borrow().contains(&path), "{path}");
    }
}
