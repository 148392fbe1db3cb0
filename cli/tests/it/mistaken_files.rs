//! Files that `apply`, `patch` and `diff` must not take for the one object that they expect, and patches that
//! would cost a live object some of its fields.

use std::process::Command;

use crate::support::{APIM, Folder, Run, config_map, convert};

const SERVICE: &str = "{apiVersion: v1, kind: Service, metadata: {name: dns}, spec: {ports: [{port: 53}]}}";

fn apim(folder: &Folder, line: &str) -> Run {
    Command::new(APIM).current_dir(&folder.0).args(line.split(' ')).output().unwrap().into()
}

#[track_caller]
fn assert_fails(folder: &Folder, line: &str, start: &str) {
    let run = apim(folder, line);
    assert_eq!((run.status, run.text()), (Some(1), ""), "{line}: {}", run.stderr);
    assert!(run.stderr.starts_with(&format!("error: {start}")), "{line}: {}", run.stderr);
}

fn folder_with_lists(name: &str) -> Folder {
    let folder = Folder::new(name);
    folder.write("service", SERVICE);
    folder.write(
        "list",
        format!("{{apiVersion: v1, kind: List, metadata: {{resourceVersion: ''}}, items: [{SERVICE}]}}"),
    );
    folder.write("services", "{apiVersion: v1, kind: ServiceList, items: []}");
    folder
}

#[test]
fn a_list_in_the_place_of_one_object_is_named() {
    let folder = folder_with_lists("list-for-object");
    for (file, kind) in [("list", "List"), ("services", "ServiceList")] {
        for line in [
            format!("apply {file} --field-manager a"),
            format!("apply service --field-manager a --live {file}"),
            format!("diff {file} service"),
            format!("diff service {file} --type merge"),
            format!("diff service service --current {file}"),
            format!("diff {file} service --current service"),
        ] {
            assert_fails(&folder, &line, &format!("{file}: the file holds a {kind}, but"));
        }
    }
}

#[test]
fn a_patch_for_one_object_is_not_applied_to_its_list() {
    let folder = folder_with_lists("patch-for-item");
    for (patch_type, patch) in [
        ("strategic", "{spec: {type: NodePort}}"),
        ("strategic", SERVICE),
        ("merge", "{metadata: {labels: {a: b}}}"),
        ("merge", "{spec: null}"),
        ("json", "[{op: add, path: /spec, value: {}}]"),
        ("json", "[{op: replace, path: /spec/ports/0/port, value: 1}]"),
        ("json", "[{op: add, path: /metadata/labels, value: {}}]"),
        ("json", "[{op: add, path: /metadata, value: {name: a}}]"),
    ] {
        folder.write("patch", patch);
        assert_fails(
            &folder,
            &format!("patch list --type {patch_type} --patch-file patch"),
            "list: the file holds a List",
        );
    }
}

#[test]
fn a_patch_for_the_list_itself_is_applied() {
    let folder = folder_with_lists("patch-for-list");
    for (patch_type, patch, result) in [
        ("json", "[{op: replace, path: /items/0/spec/ports/0/port, value: 54}]", r#""port":54"#),
        ("json", "[{op: copy, from: /items/0, path: /first}]", r#""first":{"#),
        ("json", "[{op: remove, path: /metadata/resourceVersion}]", r#""metadata":{}"#),
        ("merge", "{items: []}", r#""items":[]"#),
        ("merge", "{metadata: {continue: next}}", r#""continue":"next""#),
        ("strategic", "{items: []}", r#""items":[]"#),
        ("strategic", "{}", r#""port":53"#),
    ] {
        folder.write("patch", patch);
        let run = apim(&folder, &format!("patch list --type {patch_type} --patch-file patch -o json")).clean();
        assert!(run.text().contains(result), "{patch}: {}", run.text());
    }
    assert_eq!(apim(&folder, "diff list list -o json").clean().text(), "{}\n");

    // A custom resource with a name is no list, whatever its kind is called.
    folder.write("allowed", "{apiVersion: example.com/v1, kind: AllowList, metadata: {name: a}, items: []}");
    folder.write("patch", "{metadata: {labels: {a: b}}}");
    assert!(apim(&folder, "patch allowed --type merge --patch-file patch").clean().text().contains("a: b"));
}

#[test]
fn a_strategic_difference_needs_one_kind() {
    let folder = Folder::new("two-kinds");
    folder.write("service", SERVICE);
    folder.write("map", config_map("a"));
    assert_fails(&folder, "diff service map", "map:2:1: kind: the modified document is of another kind");
    assert_fails(&folder, "diff map service --current service", "map:2:1: kind: the original is of another kind");
    assert!(apim(&folder, "diff service map --type merge").clean().text().contains("kind: ConfigMap"));
}

#[test]
fn several_documents_are_reported_as_that_in_every_format() {
    let folder = Folder::new("several-documents");
    folder.write("service", SERVICE);
    let flow = format!("{SERVICE}\n---\n{SERVICE}\n");
    let as_format = |format| convert(&["-o", format], &flow).clean().stdout;
    for content in [flow.clone().into_bytes(), as_format("yaml"), as_format("json"), as_format("cbor"), as_format("pb")]
    {
        folder.write("two", content);
        for line in ["apply two --field-manager a", "patch service --patch-file two", "diff two service"] {
            let run = apim(&folder, line);
            assert_eq!(run.status, Some(1));
            assert!(run.stderr.starts_with("error: two:") && run.stderr.contains("found a second"), "{}", run.stderr);
        }
    }
    folder.write("two", flow);
    assert_fails(&folder, "apply two --field-manager a", "two:3:1: expected one document");
    folder.write("twice", "{apiVersion: v1, kind: Pod, kind: Pod}");
    assert_fails(&folder, "apply twice --field-manager a", "twice:1:29: kind: duplicate");
    folder.write("stray", r#"{"apiVersion": "v1", "kind": "Pod"}}"#);
    assert_fails(&folder, "apply stray --field-manager a", "stray:1:36: unexpected content");
}

#[test]
fn a_two_way_patch_warns_of_what_it_replaces() {
    const TCP: &str = "{name: tcp, port: 53, protocol: TCP}";
    const UDP: &str = "{name: udp, port: 53, protocol: UDP}";
    const MOVED: &str = "{name: udp, port: 53, protocol: UDP, targetPort: 5353}";
    const METRICS: &str = "{name: metrics, port: 9153}";
    let folder = Folder::new("replacing");
    let service = |ports: &[&str]| SERVICE.replace("{port: 53}", &ports.join(", "));
    let cases: [(&[&str], &[&str], Option<&str>); 4] = [
        (&[TCP, METRICS, UDP], &[TCP, METRICS, MOVED], Some("spec")),
        (&[TCP, UDP], &[TCP, MOVED], Some("spec.ports")),
        (&[TCP, UDP], &[UDP], Some("an item of spec.ports")),
        (&[TCP], &[METRICS], None),
    ];
    for (old, new, replaced) in cases {
        folder.write("old", service(old));
        folder.write("new", service(new));
        let run = apim(&folder, "diff old new");
        assert!(run.status == Some(0) && run.text().contains("ports"), "{run:?}");
        match replaced {
            Some(part) => {
                assert!(run.stderr.starts_with(&format!("warning: new: the patch replaces {part} whole")), "{run:?}");
                assert!(run.stderr.ends_with("--current\n") && run.stderr.lines().count() == 1, "{run:?}");
            }
            None => assert_eq!(run.stderr, ""),
        }
        apim(&folder, "diff old new --current old").clean();
    }
}
