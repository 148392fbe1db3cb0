//! Which absent fields of built-in kinds `apim validate` refuses.

use std::process::Command;

use crate::support::{APIM, Folder, Run};

fn validate(name: &str, input: &str) -> Run {
    let folder = Folder::new(name);
    folder.write("in.yaml", input);
    Command::new(APIM).current_dir(&folder.0).args(["validate", "in.yaml", "--strict"]).output().unwrap().into()
}

#[test]
fn a_field_that_the_server_does_without_may_be_absent() {
    let run = validate("required-accepted", include_str!("../data/without-required-fields.yaml")).clean();
    assert!(run.text().starts_with("19 objects: 19 valid"), "{}", run.text());
}

#[test]
fn its_neighbours_may_not() {
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, \
               livenessProbe: {httpGet: {port: 80, httpHeaders: [{value: a}]}}}]}}";
    let run = validate("required-refused", pod);
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.contains("httpHeaders[0].name: Required value"), "{}", run.stderr);
}
