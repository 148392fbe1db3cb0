//! Lists that are larger than the size limit, which are read and written item by item.

use std::process::Command;

use apimachinery::{Value, json, yaml};

use crate::files::saved_forms;
use crate::support::{APIM, Folder, Run, convert, piped};

/// More than any one pod takes, and less than any list.
const LIMIT: &str = "--limit=max_document_bytes=900";

fn pod(index: usize, is_bare: bool) -> String {
    let kind = if is_bare { "" } else { r#""apiVersion":"v1","kind":"Pod","# };
    let note = r#"é😀 \"]}\n- a\nitems:\n---\n\n"#;
    let metadata =
        format!(r#"{{"annotations":{{"a":"{note}"}},"labels":{{"odd":"{}"}},"name":"p{index}"}}"#, index % 2);
    format!(r#"{{{kind}"metadata":{metadata},"spec":{{"containers":[{{"name":"c"}}],"priority":1{index:03}}}}}"#)
}

fn pods(count: usize, is_bare: bool) -> String {
    Vec::from_iter((0..count).map(|index| pod(index, is_bare))).join(",")
}

/// Twelve pods in each text form that kubectl writes a list in.
fn text_dumps() -> Vec<String> {
    let mut dumps = Vec::new();
    for (kind, is_bare) in [("List", false), ("PodList", true)] {
        let items = pods(12, is_bare);
        let raw =
            format!(r#"{{"kind":"{kind}","apiVersion":"v1","metadata":{{"resourceVersion":"7"}},"items":[{items}]}}"#);
        let value: Value = json::from_str(&raw).unwrap();
        dumps.extend([json::to_string_pretty(&value).unwrap(), yaml::to_string(&value).unwrap(), raw]);
    }
    let kyaml =
        |index| format!("{{\n    {}\n  }}", pod(index, false).strip_prefix('{').unwrap().strip_suffix('}').unwrap());
    let items = Vec::from_iter((0..12).map(kyaml)).join(", ");
    dumps.push(format!("---\n{{\n  apiVersion: \"v1\",\n  items: [{items}],\n  kind: \"List\",\n}}\n"));
    let indented = Vec::from_iter((0..12).map(|index| format!("  - {}\n# next\n\n", pod(index, false)))).concat();
    dumps.push(format!("kind: List\napiVersion: v1\nitems: # pods\n\n{indented}"));
    dumps
}

#[test]
fn a_list_gives_the_same_bytes_item_by_item_as_whole() {
    let mut dumps = Vec::from_iter(text_dumps().into_iter().map(String::into_bytes));
    for index in [0, 3] {
        dumps.extend(["cbor", "protobuf"].map(|format| convert(&["-o", format], &dumps[index]).clean().stdout));
    }
    let outputs = [
        "yaml",
        "json",
        "json --pretty",
        "cbor",
        "protobuf",
        "yaml --typed -l odd=1",
        "cbor --typed -l none",
        "json -l odd=0",
    ];
    for (index, dump) in dumps.iter().enumerate() {
        for output in outputs {
            let arguments = Vec::from_iter(["-o"].into_iter().chain(output.split(' ')));
            let whole = convert(&arguments, dump).clean();
            let in_pieces = convert(&[&arguments[..], &[LIMIT]].concat(), dump).clean();
            assert!(whole.stdout == in_pieces.stdout, "dump {index}, {output}");
        }
    }
}

#[test]
fn unicode_line_breaks_in_strings_do_not_move_the_ends_of_items() {
    for text in ["a\n\u{2028}b", "a\nb\u{2028}", "a\n\u{2029}\u{2029}", "a\u{2028}", "a\u{2029}- b", "€\u{2028}kind: x"]
    {
        let text = json::to_string(&Value::from(text)).unwrap();
        let item = format!(r#"{{"apiVersion":"a.io/v1","kind":"Note","spec":{{"a":{text},"b":{text}}}}}"#);
        let list = format!(r#"{{"apiVersion":"v1","items":[{}],"kind":"List"}}"#, vec![item; 20].join(","));
        let whole = convert(&[], &list).clean();
        assert_eq!(convert(&[LIMIT], &list).clean().text(), whole.text());
        let read_again = convert(&[LIMIT, "-o", "json"], &whole.stdout).clean();
        assert_eq!(json::from_str::<Value>(read_again.text()).unwrap(), json::from_str::<Value>(&list).unwrap());
    }
}

#[test]
fn documents_before_and_after_a_list_follow_in_order() {
    let dumps = text_dumps();
    for input in [
        [&*pod(1, false), &dumps[0], &dumps[5], &pod(2, false)].join("\n"),
        [&*dumps[1], &dumps[6][4..], &dumps[4]].join("---\n"),
    ] {
        assert_eq!(convert(&[LIMIT], &input).clean().text(), convert(&[], &input).clean().text());
    }
}

#[test]
fn a_problem_in_an_item_has_its_place_in_the_file_however_that_was_saved() {
    for dump in text_dumps() {
        let bad = dump.replace("1007", "false");
        let before = &bad[..bad.find("false").unwrap()];
        let (line, column) =
            (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().chars().count() + 1);
        for saved in saved_forms(&bad) {
            let run = convert(&[LIMIT, "-o", "json"], &saved);
            let want = format!("error: <stdin>:{line}:{column}: items[7].spec.priority: expected an integer");
            assert!(run.status == Some(1) && run.stderr.starts_with(&want), "{want}: {run:?}");
            assert_eq!(run.text().matches("\"priority\"").count(), 11);

            let run = piped(&["validate", LIMIT], &saved);
            assert!(
                run.stderr.starts_with(&format!("error: <stdin>:{line}:")) && run.stderr.contains("items[7]"),
                "{run:?}"
            );
            assert_eq!(run.text(), "12 objects: 11 valid, 1 invalid\n");
        }
    }
}

#[test]
fn a_problem_after_the_items_has_its_line() {
    let dump = text_dumps()[1].clone() + "extra: 1\n";
    let want = format!("warning: <stdin>:{}:1: extra: unknown field", dump.lines().count());
    assert!(convert(&[LIMIT], &dump).stderr.starts_with(&want));
    assert_eq!(convert(&[LIMIT, "--strict"], &dump).text(), "");
}

#[test]
fn an_object_past_the_limit_is_left_out_alone() {
    let stream = Vec::from_iter((0..12).map(|index| pod(index, false)));
    for dump in text_dumps().into_iter().chain([stream.join("\n"), format!("---\n{}", stream.join("\n---\n"))]) {
        let run = convert(&[LIMIT, "-o", "json"], dump.replace("p7", &"p".repeat(1000)));
        assert!(run.status == Some(1) && run.stderr.contains("pass --limit max_document_bytes="), "{run:?}");
        assert_eq!(run.text().matches("\"priority\"").count(), 11);
    }
}

#[test]
fn a_list_that_is_cut_short_is_not_written() {
    let dumps = text_dumps();
    let binary = ["cbor", "protobuf"].map(|format| convert(&["-o", format], &dumps[0]).stdout);
    for dump in [dumps[0].as_bytes(), dumps[1].as_bytes(), dumps[2].as_bytes(), &binary[0], &binary[1]] {
        let length = dump.windows(3).rposition(|bytes| bytes == b"p11").unwrap();
        let run = convert(&[LIMIT], &dump[..length]);
        assert_eq!((run.status, run.text()), (Some(1), ""));
        assert!(!run.stderr.contains("too large"), "{run:?}");
    }
}

#[test]
fn a_list_whose_items_share_an_anchor_is_read_whole() {
    let filler = "x".repeat(1 << 20);
    let item = |labels| format!("- {{apiVersion: v1, kind: Pod, metadata: {{labels: {labels}}}}}\n");
    let dump = format!("apiVersion: v1\nitems:\n{}# {filler}\n{}kind: List\n", item("&common {a: b}"), item("*common"));
    assert_eq!(convert(&[], dump).clean().text().matches("a: b").count(), 2);
}

#[test]
fn no_line_of_a_bare_secret_is_shown() {
    let secret = "- metadata: {ownerReferences: [{kind: Pod}]}\n  dat: {a: hunter2}\n";
    let run = convert(&[LIMIT], format!("apiVersion: v1\nitems:\n{}kind: SecretList\n", secret.repeat(20)));
    assert!(run.stderr.contains("items[19].dat") && !run.stderr.contains("hunter2"), "{run:?}");
}

#[test]
fn the_selector_keeps_to_raised_limits() {
    let deep = format!(r#"{{"apiVersion":"a.b/v1","kind":"A","a":{}{}}}"#, "[".repeat(300), "]".repeat(300));
    let list = format!(r#"{{"apiVersion":"v1","kind":"List","items":[{deep},{}]}}"#, pod(1, false));
    let quantity = pod(0, true).replace(r#""priority""#, r#""overhead":{"cpu":"1e2000"},"priority""#);
    let pod_list = format!(r#"{{"apiVersion":"v1","kind":"PodList","items":[{quantity},{}]}}"#, pod(1, true));
    for (input, limit, kept) in [(list, "max_depth=400", "[[[["), (pod_list, "max_quantity_exponent=3000", "p0")] {
        for options in [&[][..], &["--typed"]] {
            let run = convert(&[&["-o", "json", "-l", "odd!=1", "--limit", limit], options].concat(), &input).clean();
            assert!(run.text().contains(kept) && !run.text().contains("p1"));
        }
    }
}

/// The dump is larger than all the data that the process may have.
#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_a_list() {
    let folder = Folder::new("dump");
    let filler = "x".repeat(100_000);
    let item =
        format!(r#"{{"apiVersion":"v1","kind":"ConfigMap","metadata":{{"name":"a"}},"data":{{"a":"{filler}"}}}}"#);
    let items = vec![&*item; 300];
    folder.write("json", format!(r#"{{"apiVersion":"v1","items":[{}],"kind":"List"}}"#, items.join(",")));
    folder.write(
        "yaml",
        format!("apiVersion: v1\nitems:\n{}kind: ConfigMapList\n", format!("- data:\n    a: {filler}\n").repeat(300)),
    );
    folder.write("lines", items.join("\n"));
    for line in [
        "apim convert json -o json",
        "apim convert yaml -o json",
        "cat lines | apim convert -o cbor",
        "apim validate json -o json",
    ] {
        let script = format!("ulimit -d 24576 && apim() {{ \"$0\" \"$@\"; }} && {line}");
        let run = Run::from(Command::new("sh").current_dir(&folder.0).args(["-c", &script, APIM]).output().unwrap());
        assert!(run.status == Some(0) && run.stdout.len() > 300 * 100_000, "{line}: {}", run.stderr);
    }
    std::fs::remove_dir_all(&folder.0).unwrap();
}

/// Both the input and the output are too large to wait in memory.
#[test]
fn a_large_list_passes_from_a_pipe_to_a_binary_format() {
    let item = |index| format!(r#"{{"data":{{"a":"{}"}},"metadata":{{"name":"n{index}"}}}}"#, "x".repeat(1_000_000));
    let items = Vec::from_iter((0..35).map(item)).join(",");
    let dump = format!("{{\"apiVersion\":\"v1\",\"items\":[{items}],\"kind\":\"ConfigMapList\"}}\n");
    let written = convert(&["-o", "cbor"], &dump).clean().stdout;
    assert!(convert(&["-o", "json"], written).clean().text() == dump);
}
