//! `apim patch` and `apim diff`, on the recorded vectors and on the cases of the RFCs.

use std::process::Command;

use apimachinery::{Value, json};

use crate::support::{APIM, Folder, Run};

fn rows(lines: &str) -> impl Iterator<Item = Value> {
    lines.lines().map(|line| json::from_str(line).unwrap())
}

fn has(row: &Value, name: &str) -> bool {
    row.as_map().unwrap().contains_key(name)
}

fn apim(folder: &Folder, line: &str) -> Run {
    Command::new(APIM).current_dir(&folder.0).args(line.split(' ')).output().unwrap().into()
}

/// Writes each member of `row` to a file of its name, and gives what the command prints, unless it fails.
fn outcome(folder: &Folder, row: &Value, line: &str) -> Option<Value> {
    row.as_map().unwrap().iter().for_each(|(name, value)| folder.write(name.as_str(), json::to_vec(value).unwrap()));
    let run = apim(folder, &format!("{line} -o json"));
    if run.status == Some(1) && run.stdout.is_empty() && run.stderr.starts_with("error: ") {
        return None;
    }
    let may_replace = line.starts_with("diff") && !line.contains("--current") && run.text().contains("$patch");
    let has_due_warning = run.stderr.contains("start the path with a slash")
        || (may_replace && run.stderr.lines().all(|warning| warning.contains("the patch replaces")));
    let run = if has_due_warning && run.status == Some(0) { run } else { run.clean() };
    Some(json::from_slice(&run.stdout).unwrap())
}

#[test]
fn patches_apply_as_in_go_unless_that_loses_something() {
    let folder = Folder::new("patch-vectors");
    for row in rows(include_str!("../data/patch.jsonl")) {
        let (name, patch_type) = (row["name"].as_str().unwrap(), row["type"].as_str().unwrap());
        let ours = outcome(&folder, &row, &format!("patch original --type {patch_type} --patch-file patch"));
        match name {
            _ if !has(&row, "leeway") => assert_eq!(ours, has(&row, "want").then(|| row["want"].clone()), "{name}"),
            "merge/patch-is-string" => assert_eq!(ours, None),
            "merge/null-inside-list-element" => {
                assert_eq!(ours.unwrap()["spec"]["containers"], row["patch"]["spec"]["containers"]);
            }
            "json/test-integer-against-float" => assert_eq!(ours.unwrap(), row["original"]),
            // Go changes the port for UDP into a second one for TCP.
            "strategic/merge-key-twice-in-original" => assert_eq!(ours, None),
            _ => assert_eq!(ours.as_ref(), Some(&row["want"]), "{name}"),
        }
    }
}

#[test]
fn strategic_differences_are_those_of_go_unless_that_hits_the_wrong_item() {
    let folder = Folder::new("diff-vectors");
    for row in rows(include_str!("../data/diff.jsonl")) {
        let (flags, target) = match row["overwrite"].as_bool() {
            None => ("", "original"),
            Some(true) => (" --current current", "current"),
            Some(false) => (" --current current --no-overwrite", "current"),
        };
        let ours = outcome(&folder, &row, &format!("diff original modified --type strategic{flags}"));
        if row["leeway"].as_str() == Some("loses") {
            folder.write("ours", json::to_vec(&ours.unwrap()).unwrap());
            assert_eq!(outcome(&folder, &row, "patch original --patch-file ours").as_ref(), Some(&row["modified"]));
            continue;
        }
        assert_eq!(ours, has(&row, "want").then(|| row["want"].clone()), "{:?}", row["name"]);
        if ours.is_some() {
            let applied = outcome(&folder, &row, &format!("patch {target} --patch-file want"));
            assert_eq!(applied.as_ref(), Some(&row["want_applied"]), "{:?}", row["name"]);
        }
    }
}

#[test]
#[ignore = "needs APIMACHINERY_UPSTREAM"]
fn the_json_patch_suite_passes() {
    let (folder, upstream) = (Folder::new("json-patch-suite"), std::env::var("APIMACHINERY_UPSTREAM").unwrap());
    let mut count = 0;
    let mut tolerated = Vec::new();
    for file in ["tests.json", "spec_tests.json"] {
        let text = std::fs::read(format!("{upstream}/json-patch/{file}")).unwrap();
        // Two disabled cases have a duplicate key, which our own reader refuses.
        let cases = Value::from(serde_json::from_slice::<serde_json::Value>(&text).unwrap());
        for case in cases.as_list().unwrap().iter().filter(|case| has(case, "patch") && !has(case, "disabled")) {
            let ours = outcome(&folder, case, "patch doc --type json --patch-file patch");
            if has(case, "error") && ours.is_some() {
                tolerated.push(json::to_string(&case["patch"]).unwrap());
            } else {
                assert_eq!(ours, has(case, "expected").then(|| case["expected"].clone()), "{case:?}");
            }
            count += 1;
        }
    }
    assert!(count > 100, "{count}");
    // What the RFC forbids and kube-apiserver accepts.
    let accepted_by_the_server = [
        r#"[{"op":"add","path":"/bar/-1","value":"5"}]"#,
        r#"[{"op":"add","path":"/-"}]"#,
        r#"[{"op":"replace","path":"/0"}]"#,
        r#"[{"from":"/bar","op":"copy","path":"/foo"}]"#,
        r#"[{"op":"test","path":"/00","value":"foo"}]"#,
        r#"[{"op":"test","path":"/01","value":"bar"}]"#,
    ];
    assert_eq!(tolerated, accepted_by_the_server);
}

fn manifests(name: &str) -> Folder {
    let folder = Folder::new(name);
    let pod =
        |image: &str| format!("apiVersion: v1\nkind: Pod\nspec:\n  containers:\n  - image: {image}\n    name: app\n");
    for name in ["old", "new", "live"] {
        folder.write(name, pod(name));
    }
    folder.write("image", "spec: {containers: [{name: app, image: new}]}");
    folder.write("keyless", "spec: {containers: [{image: new}]}");
    folder.write("faulty", "apiVersion: v1\nkind: Pod\nspec:\n  containers:\n  - name: app\n  - image: x\n");
    folder.write("twins", "spec: {containers: [{name: app, image: a}, {name: app, image: b}]}");
    folder.write("unspaced", "replicas:3");
    folder.write("nulled", "{apiVersion: example.com/v1, kind: Pizza, crust: null}");
    folder.write("numbered", b"k8s\0\n\x0f\n\x02v1\x12\x09ConfigMap\x12\x03\xf8\x06\x01");
    folder.write("pizza", "{apiVersion: example.com/v1, kind: Pizza}");
    folder.write("operations", "- {op: remove, path: /spec}");
    folder.write("two", "a: 1\n---\na: 2\n");
    folder.write("twice", r#"{"a": 1, "a": 2}"#);
    folder.write("empty", "# nothing\n");
    folder
}

#[test]
fn yaml_is_read_and_written_with_nothing_added() {
    let folder = manifests("patch-yaml");
    let patched = apim(&folder, "patch old --patch-file image").clean();
    assert_eq!(patched.stdout, std::fs::read(folder.0.join("new")).unwrap());
    for (line, want) in [
        ("diff old new --type json", "- op: replace\n  path: /spec/containers/0/image\n  value: new\n"),
        ("diff old new --type merge", "spec:\n  containers:\n  - image: new\n    name: app\n"),
        ("diff old old", "{}\n"),
        ("diff empty new --current new", "{}\n"),
    ] {
        assert_eq!(apim(&folder, line).clean().text(), want, "{line}");
    }
}

#[test]
fn binary_formats_are_read_and_written() {
    let folder = manifests("patch-binary");
    for format in ["cbor", "protobuf"] {
        folder.write("binary", apim(&folder, &format!("patch old --patch-file image -o {format}")).clean().stdout);
        assert!(apim(&folder, "diff old binary --type json").clean().text().contains("value: new"), "{format}");
    }
}

#[test]
fn a_failure_names_its_file_and_its_place() {
    let folder = manifests("patch-failures");
    for (line, status, want) in [
        ("patch old --patch-file keyless", 1, "keyless:1:21: spec.containers[0]: an item lacks its merge key `name`"),
        ("patch pizza --patch-file image", 1, "use --type merge"),
        ("patch old --patch-file empty --type merge", 1, "empty: the file holds no document"),
        ("patch old --patch-file image --type json", 1, "image: expected a list of operations, found an object"),
        ("patch old --patch-file operations", 1, "needs --type json"),
        ("patch old --patch-file operations --type merge", 1, "error: operations: this is a JSON Patch"),
        ("patch old --patch-file unspaced --type merge", 1, "would replace the whole document"),
        ("patch old --patch-file twins", 1, "twins:1:44: spec.containers[1]: this would overwrite an earlier item"),
        ("patch numbered --patch-file image", 1, "numbered: unknown field with protobuf tag 111; it would be lost"),
        ("patch faulty --patch-file image", 1, "faulty:6:5: spec.containers[1]: an item lacks"),
        ("diff faulty new", 1, "faulty:6:5: spec.containers[1]: an item lacks"),
        ("diff old faulty", 1, "faulty:6:5: spec.containers[1]: an item lacks"),
        ("diff faulty new --current live", 1, "faulty:6:5: spec.containers[1]: an item lacks"),
        ("diff old faulty --current live", 1, "faulty:6:5: spec.containers[1]: an item lacks"),
        ("diff old new --current faulty", 1, "faulty:6:5: spec.containers[1]: an item lacks"),
        ("diff old new --current operations --type merge", 1, "operations: expected an object"),
        ("diff operations new --current live", 1, "operations: expected an object"),
        ("diff old new --current pizza", 1, "pizza:1:30: kind: the live document is of another kind"),
        ("diff pizza nulled --type merge", 1, "nulled:1:43: crust: this patch cannot set a member to null"),
        ("patch two --patch-file image", 1, "expected one document, found a second"),
        ("patch old --patch-file twice", 1, "a: duplicate field; remove one of the two"),
        ("patch absent --patch-file image", 1, "absent: cannot read"),
        ("patch . --patch-file image", 1, "expected a file, found a folder"),
        ("patch old --patch-file image --limit max_depth=2", 1, "max_depth"),
        ("diff old new --current live --no-overwrite", 1, "new:5:5: spec.containers[0].image: the patch conflicts"),
        ("diff old new --current live --no-overwrite --type merge", 1, ": spec.containers: the patch conflicts"),
        ("diff - -", 2, "only one of the files"),
        ("diff old new -o protobuf", 2, "no protobuf form"),
    ] {
        let run = apim(&folder, line);
        assert!(run.status == Some(status) && run.stdout.is_empty() && run.stderr.contains(want), "{line}: {run:?}");
    }
}

#[test]
fn an_integer_is_kept_exactly_or_refused_in_every_file_and_format() {
    let folder = Folder::new("patch-big-integers");
    folder.write("plain", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}");
    let commands = [
        "patch big --patch-file plain --type merge",
        "patch plain --patch-file big",
        "diff big plain --type json",
        "diff plain big",
        "diff plain plain --current big",
        "apply big --field-manager ci",
        "apply plain --field-manager ci --live big",
    ];
    let cbor = b"\xd9\xd9\xf7\xa1\x62id\x1b\xff\xff\xff\xff\xff\xff\xff\xff";
    let texts = [r#"{"id": 9223372036854775808}"#, "id: 18446744073709551615", "id: -9223372036854775809"];
    for content in texts.map(str::as_bytes).into_iter().chain([&cbor[..]]) {
        folder.write("big", content);
        for line in commands {
            let run = apim(&folder, line);
            let is_named = run.stderr.starts_with("error: big") && run.stderr.contains(" id: ");
            assert!(run.status == Some(1) && run.stdout.is_empty() && is_named, "{line}: {run:?}");
        }
    }
    folder.write("big", "{most: 9223372036854775807, least: -9223372036854775808}");
    let patched = apim(&folder, "patch plain --patch-file big").clean();
    assert!(
        patched.text().contains("least: -9223372036854775808") && patched.text().contains("most: 9223372036854775807")
    );
}

#[test]
fn the_file_whose_kind_differs_from_the_other_two_is_named() {
    let folder = Folder::new("diff-odd-kind");
    folder.write("pod.yaml", "apiVersion: v1\nkind: Pod\n");
    folder.write("odd.yaml", "apiVersion: v1\nkind: Service\n");
    for (modified, current) in [("odd.yaml", "pod.yaml"), ("pod.yaml", "odd.yaml")] {
        let arguments = ["diff", "pod.yaml", modified, "--current", current];
        let run = Run::from(Command::new(APIM).current_dir(&folder.0).args(arguments).output().unwrap());
        assert!(run.status == Some(1) && run.stderr.starts_with("error: odd.yaml:2:1: kind: "), "{run:?}");
    }
}
