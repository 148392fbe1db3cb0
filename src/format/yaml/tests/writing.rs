//! From JSON to YAML. Unless a test says otherwise, its YAML is what Go's `JSONToYAML` gave.

use serde_json::json;

use super::{generated, read, write};
use crate::Limits;
use crate::yaml::from_json;

#[track_caller]
fn assert_writes(cases: &[(&str, &str)]) {
    for &(json, yaml) in cases {
        assert_eq!(write(json), yaml, "{json}");
    }
}

#[test]
fn strings_are_quoted_only_where_go_quotes_them() {
    assert_writes(&[
        (
            r#"["","~","no","nil","0644","1_","1e3","1e999"]"#,
            "- \"\"\n- \"~\"\n- \"no\"\n- nil\n- \"0644\"\n- \"1_\"\n- \"1e3\"\n- 1e999\n",
        ),
        (r#"["22:22","12:60","2024-02-29","2023-02-29"]"#, "- \"22:22\"\n- 12:60\n- \"2024-02-29\"\n- 2023-02-29\n"),
        (
            r#"["2024-1-2t3:4:5.5+02:00","2024-01-02T03:04:05"]"#,
            "- \"2024-1-2t3:4:5.5+02:00\"\n- 2024-01-02T03:04:05\n",
        ),
        (
            r#"["*","-","- a","-a","---","?a",":a","a:","<<"]"#,
            "- '*'\n- '-'\n- '- a'\n- -a\n- '---'\n- ?a\n- :a\n- 'a:'\n- <<\n",
        ),
        (
            r#"[" a","a ","a: b","a #b","a#b","'a'","it's"]"#,
            "- ' a'\n- 'a '\n- 'a: b'\n- 'a #b'\n- a#b\n- '''a'''\n- it's\n",
        ),
        (
            "[\"a\\tb\",\"é\",\"😀\",\"\u{feff}a\",\"a\\u2028b\",\"\\u001b\"]",
            "- \"a\\tb\"\n- é\n- \"\\U0001F600\"\n- \"\\uFEFF\\x61\"\n- 'a\u{2028}  b'\n- \"\\e\"\n",
        ),
    ]);
}

#[test]
fn lines_become_blocks_where_they_can() {
    assert_writes(&[
        (r#"{"k":"a\nb"}"#, "k: |-\n  a\n  b\n"),
        (r#"{"k":"a\n"}"#, "k: |\n  a\n"),
        (r#"{"k":"a\n\n"}"#, "k: |+\n  a\n\n"),
        (r#"{"k":"\n"}"#, "k: |2+\n\n"),
        (r#"{"k":" a\n\nb"}"#, "k: |2-\n   a\n\n  b\n"),
        (r#"{"k":"a \nb"}"#, "k: \"a \\nb\"\n"),
        (r#"{"k":"a\nb "}"#, "k: \"a\\nb \"\n"),
        (r#"{"k":"a\r\n"}"#, "k: \"a\\r\\n\"\n"),
    ]);
}

#[test]
fn long_lines_fold_after_column_80() {
    assert_writes(&[
        (
            r#"{"k":"word word word word word word word word word word word word word word word word word end"}"#,
            "k: word word word word word word word word word word word word word word word word\n  word end\n",
        ),
        (
            r#"{"k":"* word word word word word word word word word word word word word word word word word end"}"#,
            "k: '* word word word word word word word word word word word word word word word word\n  word end'\n",
        ),
        (
            r#"{"k":"\tword word word word word word word word word word word word word word words  end"}"#,
            "k: \"\\tword word word word word word word word word word word word word word words\n  \\ end\"\n",
        ),
        (
            r#"{"k":"é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é"}"#,
            "k: é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é é\n  é é é\n",
        ),
    ]);
}

#[test]
fn keys_are_in_natural_order() {
    assert_writes(&[
        (r#"{"a10":0,"a2":0,"a01":0,"a1":0,"a":0}"#, "a: 0\na1: 0\na01: 0\na2: 0\na10: 0\n"),
        ("{\"b\":0,\"B\":0,\"_\":0,\"0\":0,\"é\":0,\"\u{b2}\":0}", "_: 0\n\u{b2}: 0\n\"0\": 0\nB: 0\nb: 0\né: 0\n"),
        (r#"{"100":0,"19":0,"1001":0}"#, "\"19\": 0\n\"100\": 0\n\"1001\": 0\n"),
        (r#"{"a":1,"a":2}"#, "a: 2\n"),
    ]);
}

#[test]
fn collections_nest_as_in_go() {
    assert_writes(&[
        (
            r#"{"a":{},"b":[],"c":[[],[1,[2]],{"k":[{"j":null}],"l":true}]}"#,
            "a: {}\nb: []\nc:\n- []\n- - 1\n  - - 2\n- k:\n  - j: null\n  l: true\n",
        ),
        (r#"{"a\nb":[1,2],"c\n":{"d":1,"e":2}}"#, "? |-\n  a\n  b\n: - 1\n  - 2\n? |\n  c\n: d: 1\n  e: 2\n"),
        (
            r#"{"kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk":1}"#,
            "kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk: 1\n",
        ),
        (
            r#"{"kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk":1}"#,
            "? kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk\n: 1\n",
        ),
        (r#""a\nb""#, "|-\n  a\n  b\n"),
        ("{}", "{}\n"),
    ]);
}

#[test]
fn numbers_are_respelled() {
    assert_writes(&[
        ("[1000000,1000000.5,100000.0,1.0,-0,-0.0]", "- 1000000\n- 1.0000005e+06\n- 100000\n- 1\n- 0\n- -0\n"),
        ("[1e21,0.0001,0.00001,1159021335882214.2]", "- 1e+21\n- 0.0001\n- 1e-05\n- 1.1590213358822142e+15\n"),
        ("[18446744073709551615,18446744073709552000]", "- 18446744073709551615\n- 1.8446744073709552e+19\n"),
    ]);
}

#[test]
fn text_that_go_garbles_or_refuses_is_escaped() {
    assert_writes(&[
        (r#"{"<<":{"a":1}}"#, "\"<<\":\n  a: 1\n"),
        ("[\"a\u{85}b\",\"\u{7f}\"]", "- \"a\\Nb\"\n- \"\\x7F\"\n"),
        (r#"["a\nb\u2028"]"#, "- \"a\\nb\\L\"\n"),
    ]);
}

#[test]
fn any_string_is_read_back_as_key_and_as_value() {
    let pieces = [
        "a",
        "1",
        " ",
        " ",
        "\n",
        "\t",
        "\r",
        "-",
        ":",
        "#",
        "'",
        "\"",
        "\\",
        ",",
        "]",
        "?",
        ".",
        "<<",
        "no",
        "é",
        "😀",
        "\0",
        "\u{85}",
        "\u{a0}",
        "\u{2028}",
        "\u{feff}",
        "some words that fill up a good part of a line",
    ];
    for text in generated(&pieces, 6).take(10_000) {
        for value in [json!(text), json!({ &text: [text] })] {
            let yaml = write(&value.to_string());
            let (json, findings) = read(&yaml).unwrap_or_else(|error| panic!("{yaml:?}: {error}"));
            assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap(), value, "{yaml:?}");
            assert!(findings.is_empty() && yaml.ends_with('\n'), "{yaml:?}");
        }
    }
}

#[test]
fn keys_that_have_no_consistent_order_come_out_the_same_from_any_order() {
    let mut members: Vec<_> = generated(&["1", "2", "0", "b"], 5).take(300).map(|key| format!("\"{key}\":0")).collect();
    let forwards = write(&format!("{{{}}}", members.join(",")));
    members.reverse();
    assert_eq!(write(&format!("{{{}}}", members.join(","))), forwards);
    members.sort();
    members.dedup();
    assert_eq!(forwards.lines().count(), members.len());
}

#[test]
fn bad_json_writes_nothing() {
    for json in ["", "{\"a\":1", "[1] 2", &"[".repeat(100_000)] {
        let mut out = Vec::new();
        assert!(from_json(json, &mut out, &Limits::new()).is_err() && out.is_empty());
    }
}

#[test]
fn json_deeper_than_the_default_limit_is_written() {
    let yaml = write(&format!("{}1{}", "{\"k\":".repeat(1024), "}".repeat(1024)));
    assert_eq!(yaml.lines().count(), 1024);
}
