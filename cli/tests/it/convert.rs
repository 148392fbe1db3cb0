//! What `apim convert` writes, under each of its options.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{APIM, EXAMPLES, Run, as_json, as_typed_json, config_map, convert};

const PIZZA: &str = "apiVersion: example.com/v1\nkind: Pizza\n";

fn two() -> String {
    format!("---\n{}---\n# nothing\n---\n{}---\n", config_map("a"), config_map("b"))
}

fn with_unknown_field() -> String {
    config_map("a") + "extra: 1\n"
}

#[test]
fn the_examples_convert_without_a_warning() {
    let run = convert(&[EXAMPLES, "-o", "json", "--strict"], "").clean();
    let kinds: Vec<_> = run.text().lines().map(|line| line.split(r#""kind":""#).nth(1)?.split('"').next()).collect();
    assert_eq!(kinds, ["Namespace", "ConfigMap", "Deployment", "Pizza", "Secret", "Service"].map(Some));
}

#[test]
fn separators_go_between_documents_only() {
    let pretty = |name| {
        format!(
            "{{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"ConfigMap\",\n  \"metadata\": {{\n    \"name\": \"{name}\"\n  }}\n}}"
        )
    };
    let cases: [(&[&str], String, String); 5] = [
        (&[], config_map("a"), config_map("a")),
        (&["-"], two(), format!("{}---\n{}", config_map("a"), config_map("b"))),
        (&["-o", "json"], two(), as_json(&["a", "b"])),
        (&["-ojson", "--pretty"], config_map("a"), pretty("a")),
        (&["--output=JSON", "--pretty"], two(), format!("{}\n{}", pretty("a"), pretty("b"))),
    ];
    for (arguments, input, expected) in cases {
        assert_eq!(convert(arguments, input).clean().text(), expected, "{arguments:?}");
    }
}

#[test]
fn several_documents_are_read_back_from_every_format() {
    for format in
        [&["-o", "yaml"][..], &["-o", "json"], &["-o", "json", "--pretty"], &["-o", "protobuf"], &["-o", "cbor"]]
    {
        let written = convert(format, two()).clean().stdout;
        assert_eq!(
            convert(&["-o", "json", "--typed"], written).clean().text(),
            as_typed_json(&["a", "b"]),
            "{format:?}"
        );
    }
}

#[test]
fn input_without_documents_gives_no_output() {
    for input in ["", "\n", "\u{feff}", "---\n# Source: chart/empty.yaml\n---\n"] {
        assert_eq!(convert(&[], input).clean().text(), "");
    }
}

#[test]
fn only_known_kinds_are_typed_and_lists_stay_whole() {
    let namespace = "apiVersion: v1\nkind: Namespace\n";
    let cases: [(&[&str], &str, &str); 5] = [
        (&["--typed"], namespace, r#"{"kind":"Namespace","apiVersion":"v1","metadata":{},"spec":{},"status":{}}"#),
        (&["--unstructured"], namespace, r#"{"apiVersion":"v1","kind":"Namespace"}"#),
        (&["--typed"], PIZZA, r#"{"apiVersion":"example.com/v1","kind":"Pizza"}"#),
        (
            &["--typed"],
            "apiVersion: v1\nkind: List\nitems: [{apiVersion: v1, kind: Pod}]\n",
            r#"{"kind":"List","apiVersion":"v1","metadata":{},"items":[{"apiVersion":"v1","kind":"Pod"}]}"#,
        ),
        // One type has this kind in every group.
        (
            &["--typed"],
            "apiVersion: batch/v1\nkind: DeleteOptions\n",
            r#"{"kind":"DeleteOptions","apiVersion":"batch/v1"}"#,
        ),
    ];
    for (arguments, input, expected) in cases {
        assert_eq!(convert(&[arguments, &["-o", "json"]].concat(), input).clean().text(), format!("{expected}\n"));
    }
}

#[test]
fn unknown_fields_are_kept_unless_dropped() {
    for (arguments, is_kept) in [(&[][..], true), (&["--drop-unknown"], false)] {
        let run = convert(arguments, with_unknown_field());
        assert_eq!((run.status, run.text().contains("extra: 1")), (Some(0), is_kept));
        assert!(run.stderr.starts_with("warning: <stdin>:5:1: extra: unknown field"), "{run:?}");
    }
}

#[test]
fn unknown_fields_that_the_format_cannot_hold_are_dropped_with_a_warning() {
    let newer = b"k8s\0\n\x0f\n\x02v1\x12\x09ConfigMap\x12\x07\n\x03\n\x01a\x78\x01\x1a\0\"\0";
    let yaml = with_unknown_field();
    let cases: [(&[&str], &[u8]); 3] =
        [(&["-o", "protobuf"], yaml.as_bytes()), (&["-o", "json"], newer), (&["--unstructured"], newer)];
    for (arguments, input) in cases {
        let run = convert(arguments, input);
        assert_eq!(run.status, Some(0));
        assert!(run.stderr.contains("the unknown fields are dropped"), "{run:?}");
        assert_eq!(convert(&["-o", "json", "--typed"], run.stdout).clean().text(), as_typed_json(&["a"]));

        let strict = convert(&[arguments, &["--strict"]].concat(), input);
        assert_eq!((strict.status, strict.text()), (Some(1), ""));
    }
    let same_format = convert(&["-o", "protobuf"], newer);
    assert!(same_format.stdout.ends_with(b"\x78\x01\x1a\0\"\0") && !same_format.stderr.contains("dropped"));
}

#[test]
fn strict_leaves_out_only_the_documents_with_findings() {
    let run = convert(&["--strict", "-o", "json"], format!("{}---\n{}", with_unknown_field(), config_map("b")));
    assert_eq!((run.status, run.text()), (Some(1), &*as_json(&["b"])));
    assert!(run.stderr.starts_with("error: <stdin>:5:1: extra: unknown field"), "{run:?}");
}

#[test]
fn a_custom_resource_has_no_protobuf_form() {
    let run = convert(&["-o", "protobuf"], format!("{}---\n{PIZZA}", config_map("a")));
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.starts_with("error: <stdin>:6:1: ") && run.stderr.contains("use JSON or YAML"), "{run:?}");
    assert_eq!(convert(&["-o", "json", "--typed"], run.stdout).clean().text(), as_typed_json(&["a"]));
}

#[test]
fn bad_usage_exits_with_2() {
    for arguments in [
        &["-o", "xml"][..],
        &["-o"],
        &["--strcit"],
        &["--unstructured", "-o", "protobuf"],
        &["--typed", "--unstructured"],
    ] {
        let run = convert(arguments, config_map("a"));
        assert_eq!((run.status, run.text()), (Some(2), ""));
        assert!(run.stderr.starts_with("error: "), "{run:?}");
    }
    assert_eq!(Command::new(APIM).output().unwrap().status.code(), Some(2));
}

#[test]
fn help_shows_examples() {
    for arguments in [&["--help"][..], &["convert", "-h"], &["help", "convert"]] {
        let run = Run::from(Command::new(APIM).args(arguments).output().unwrap()).clean();
        assert!(run.text().contains("Examples:\n  apim convert "));
    }
}

#[test]
#[ignore = "needs Go, which downloads the Kubernetes fixtures"]
fn kubernetes_fixtures_come_out_byte_for_byte() {
    let located = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../interop/fixtures")).output().unwrap();
    assert!(located.status.success(), "{}", String::from_utf8_lossy(&located.stderr));
    let fixtures = Path::new(str::from_utf8(&located.stdout).unwrap().trim_end()).join("HEAD");
    let mut compared = 0;
    for path in fs::read_dir(fixtures).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.to_str().unwrap();
        // A WatchEvent does not name its kind.
        if !name.contains(".WatchEvent.") {
            let run = convert(&[name, "--typed", "--pretty", "-o", name.rsplit('.').next().unwrap()], "").clean();
            assert!(run.stdout == fs::read(&path).unwrap(), "{name}");
            compared += 1;
        }
    }
    assert_eq!(compared, 192 * 3);
}
