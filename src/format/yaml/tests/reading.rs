//! From YAML to JSON. Wherever a table gives JSON, it is what Go's `YAMLToJSON` gave.

use super::{generated, read, read_within};
use crate::base::findings::{Findings, Wanted};
use crate::yaml::read::compose::Composer;
use crate::yaml::read::dialect::Source;
use crate::yaml::read::tree::Transcoded;
use crate::yaml::read::{quick, with_the_full_parser};
use crate::yaml::to_json;
use crate::{ErrorKind, Limits};

#[track_caller]
fn assert_reads(cases: &[(&str, &str)]) {
    for &(yaml, json) in cases {
        assert_eq!(read(yaml), Ok((json.to_owned(), Vec::new())), "{yaml:?}");
    }
}

#[test]
fn plain_scalars_have_their_yaml_1_1_types() {
    assert_reads(&[
        ("[y, No, ON, off, TRUE, yEs, t]", r#"[true,false,true,false,true,"yEs","t"]"#),
        (r#"[~, null, NULL, nULL, "null", =, <<]"#, r#"[null,null,null,"nULL","null","=","\u003c\u003c"]"#),
        ("[0644, 0o17, 08, 0x1F, -0b11, 0b-1, 1_000, +12, 0x]", r#"[420,15,8,31,-3,-1,1000,12,"0x"]"#),
        ("[1.0, .5, -.5, 1., 1e3, 1e21, 1e-7, -0.0, .5_5, ._5]", r#"[1,0.5,-0.5,1,1000,1e+21,1e-7,-0,0.55,"._5"]"#),
        ("[1e999, inf, .iNf, 1.2.3, 22:22, 2024-01-02]", r#"["1e999","inf",".iNf","1.2.3","22:22","2024-01-02"]"#),
        ("[18446744073709551615, 18446744073709552000]", "[18446744073709551615,18446744073709552000]"),
        ("[+9223372036854776000, -9223372036854776000]", "[9223372036854776000,-9223372036854776000]"),
    ]);
}

#[test]
fn keys_become_sorted_strings() {
    assert_reads(&[
        ("b: 1\nB: 2\na10: 3\na2: 4", r#"{"B":2,"a10":3,"a2":4,"b":1}"#),
        (
            "on: 1\n0x10: 2\n1.10: 3\n1e7: 4\n-.inf: 5\n3.1415927: 6",
            r#"{"-.inf":5,"1.1":3,"16":2,"1e+07":4,"3.1415927":6,"true":1}"#,
        ),
        ("? a\n: <b>\n? c", r#"{"a":"\u003cb\u003e","c":null}"#),
    ]);
}

#[test]
fn standard_tags_decide_the_type() {
    assert_reads(&[
        (r#"[!!str 1, !!int "12", !!float 1, !!bool "yes", !!null ""]"#, r#"["1",12,1,true,null]"#),
        ("[!!timestamp 2024-01-02, !!binary aGk=, !!set {a}]", r#"["2024-01-02","hi",{"a":null}]"#),
    ]);
}

#[test]
fn aliases_and_merges_expand() {
    assert_reads(&[
        ("a: &x [1]\nb: *x\nc: &x k\n*x : 2", r#"{"a":[1],"b":[1],"c":"k","k":2}"#),
        ("a: &x b&c:d # &e?\nf: *x", r#"{"a":"b\u0026c:d","f":"b\u0026c:d"}"#),
        ("a: &a {p: 1, q: 2}\nm:\n  <<: *a\n  p: 9", r#"{"a":{"p":1,"q":2},"m":{"p":9,"q":2}}"#),
        ("a: &a {p: 1}\nm: {<<: [*a, {p: 2, r: 3}]}", r#"{"a":{"p":1},"m":{"p":1,"r":3}}"#),
        ("<<: {p: 1}\n<<: {p: 2}\n\"<<\": 3", r#"{"\u003c\u003c":3,"p":2}"#),
    ]);
}

#[test]
fn blocks_and_folded_lines_keep_their_text() {
    assert_reads(&[
        ("a: |\n  x\n\n   y\nb: |-\n  x\nc: |+\n  x\n\n", r#"{"a":"x\n\n y\n","b":"x","c":"x\n\n"}"#),
        ("a: >\n  x\n  y\n\n  z\n   w\nb: |2\n   x", r#"{"a":"x y\nz\n w\n","b":" x\n"}"#),
        ("a: x\n  y\n\n  z # c\nb: 'it''s\n  so'", r#"{"a":"x y\nz","b":"it's so"}"#),
        ("a: \"x\\\n  \\ y\\t\\u00e9\"", r#"{"a":"x y\té"}"#),
        ("a: |\r\n  x\r\n  y\r\n", r#"{"a":"x\ny\n"}"#),
        ("a: |\n  no final newline", r#"{"a":"no final newline\n"}"#),
        ("a: \"x\ny\"\nb: [\n1,\n]", r#"{"a":"x y","b":[1]}"#),
    ]);
}

#[test]
fn yaml_1_1_syntax_is_bridged() {
    assert_reads(&[
        ("args: [-f, -]", r#"{"args":["-f","-"]}"#),
        (r#"args: [-, a-, "b -]"] # -,"#, r#"{"args":["-","a-","b -]"]}"#),
        ("a: [C:, D:]\nb: {k:, j: }", r#"{"a":["C:","D:"],"b":{"j":null,"k:":null}}"#),
        ("a: |\n  [x, -] y:}\nb: >\n  [-]\n  z", r#"{"a":"[x, -] y:}\n","b":"[-] z\n"}"#),
        ("a: \"it\\'s \\x41\"\nb: 'c:\\'", r#"{"a":"it's A","b":"c:\\"}"#),
        ("a:\tb\nc: \"d:\te\"", r#"{"a":"b","c":"d:\te"}"#),
        ("a: 'x\u{2028}  y'\nb: |\n  x\u{2029}  y\u{2028}c: 1", r#"{"a":"x\u2028y","b":"x\u2029y\u2028","c":1}"#),
        ("{\n\t\"a\": [\n\t\t1\n\t]\n}", r#"{"a":[1]}"#),
    ]);
}

#[test]
fn what_surrounds_a_document_is_skipped() {
    assert_reads(&[("\u{feff}# c\n---\na: 1\n...\n# c\n", r#"{"a":1}"#), ("a: 1\n---\n", r#"{"a":1}"#)]);
}

#[test]
fn an_empty_document_is_none() {
    let limits = Limits::new();
    for yaml in ["", "\n# c\n", "---\n", "null", "~ # c\n...\n"] {
        assert!(to_json(yaml, &limits, &mut Findings::new(Wanted::All, &limits)).unwrap().is_none(), "{yaml:?}");
    }
}

#[test]
fn what_go_loses_in_silence_is_a_finding() {
    let cases = [
        ("a:\n- k: 1\n  k: 2", r#"{"a":[{"k":2}]}"#, "line 3, column 3: a[0].k: duplicate key"),
        ("k: 1\nk: 2\nj: &a 3", r#"{"j":3,"k":2}"#, "line 2, column 1: k: duplicate key"),
        ("y: 1\non: 2", r#"{"true":2}"#, "line 2, column 1: true: duplicate key"),
        ("kind: A\nkind: B", r#"{"kind":"B"}"#, "line 2, column 1: kind: duplicate key; is a --- missing"),
        ("p: 9\n<<: {p: 1}", r#"{"p":1}"#, "line 1, column 1: p: a later merge key"),
        ("password: !secret1", r#"{"password":""}"#, "line 1, column 11: password: a YAML tag is dropped"),
        ("a: !Sub [1]", r#"{"a":[1]}"#, "line 1, column 4: a: a YAML tag is dropped"),
        ("a: ! 12", r#"{"a":"12"}"#, "line 1, column 4: a: a YAML tag is dropped"),
        ("a: \"x\u{85}y\"", r#"{"a":"x y"}"#, "line 1, column 6: the character U+0085"),
    ];
    for (yaml, want, finding) in cases {
        let (json, findings) = read(yaml).unwrap();
        assert_eq!(json, want);
        assert!(matches!(&findings[..], [only] if only.starts_with(finding)), "{yaml:?}: {findings:?}");
    }
}

#[test]
fn errors_give_their_line_and_the_likely_fix() {
    let cases = [
        ("a:\n  image: {{ .Values.image }}", 2, "a.image: this looks like an unrendered template"),
        ("a: 1\n{{- if .x }}\nb: 2", 2, "unrendered template"),
        ("a:\n\tk: v", 2, "indent with spaces"),
        ("a:\n  cmd: echo a: b", 2, "quote the value"),
        ("a:\n    b: 1\n  c: 2", 3, "check the indentation"),
        ("host: *.example.com", 1, "quote the value"),
        ("url: a&b:c\npassword: &d:e", 2, "its & is part of the text"),
        ("password: &d?e", 1, "its & is part of the text"),
        ("at: @daily", 1, "quote it"),
        ("a: \"\\d+\"", 1, "use single quotes"),
        ("a: 1\nb: \"x\nc: 2", 2, "never closed"),
        ("a: \"x\"#c", 1, "a space before its #"),
        ("a: [?x]", 1, "a[0]: within brackets"),
        ("a: 1\n# \u{1b}", 2, "control characters"),
        ("a: 1\n\0b: 2", 2, "control characters"),
        ("a: 1\n...\nb: 2", 3, "put --- between documents"),
        ("  a: 1\nb: 2", 2, "put --- between documents"),
        ("{}\n{}", 2, "put --- between documents"),
        ("%YAML 1.1", 1, "remove the % line"),
        ("a: [.nan]", 1, "a[0]: JSON has no infinity or NaN"),
        ("~: 1", 1, "a key is missing or null"),
        ("[a]: 1", 1, "a key is a list or a mapping"),
        ("a: &a [*a]", 1, "inside its own anchor"),
        ("<<: 1", 1, "takes a mapping"),
        ("a: !!int x", 1, "not of the type that its tag names"),
        ("a: !!binary a*b", 1, "not valid base64"),
        ("a: !!binary /9j/4A==", 1, "not UTF-8"),
    ];
    for (yaml, line, words) in cases {
        let error = read(yaml).unwrap_err();
        assert_eq!(error.position().map(|position| position.line), Some(line), "{yaml:?}: {error}");
        assert!(error.to_string().contains(words), "{yaml:?}: {error}");
    }
}

#[test]
fn each_limit_admits_its_value_and_refuses_more() {
    type Set = fn(Limits, usize) -> Limits;
    let cases: [(&str, Set, usize, &str); 8] = [
        ("a: 1", Limits::max_document_bytes, 4, "max_document_bytes"),
        ("a:\n- b:\n  - 1", Limits::max_depth, 4, "max_depth"),
        ("a:\n- [[1]]", Limits::max_depth, 4, "max_depth"),
        ("a: &a [[1]]\nb: [*a]", Limits::max_depth, 4, "max_depth"),
        ("a: &a [1, 2]\nb: &b [*a]\nc: *b", Limits::max_alias_nodes, 7, "max_alias_nodes"),
        ("a: &a four\nb: [*a, *a]", Limits::max_alias_bytes, 8, "max_alias_bytes"),
        ("<<: {<<: {a: 1, b: 2}}", Limits::max_alias_nodes, 4, "max_alias_nodes"),
        ("<<: {<<: {a: four}}", Limits::max_alias_bytes, 10, "max_alias_bytes"),
    ];
    for (yaml, set, needed, name) in cases {
        read_within(yaml, &set(Limits::new(), needed)).unwrap();
        let error = read_within(yaml, &set(Limits::new(), needed - 1)).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.message().contains(name), "{yaml:?}: {error}");
    }
}

#[test]
fn the_deepest_document_is_read_and_written() {
    let depth = Limits::new().max_depth;
    let yaml = format!("k:\n{}a\n", "- ".repeat(depth - 1));
    assert_eq!(super::write(&read(&yaml).unwrap().0), yaml);
    for opener in ["- ", "[", "? "] {
        assert_eq!(read(&opener.repeat(100_000)).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn json_offsets_lead_back_to_the_yaml() {
    let limits = Limits::new();
    let simple = "z: é\nlist:\n- 'one'\n- key: 0x10\nempty:\nblock: |\n  text\n";
    let places =
        [("\"z\"", "z:"), ("\"one\"", "'one'"), ("{\"key", "key:"), ("16", "0x10"), ("null", "empty"), ("\"text", "|")];
    for yaml in [simple.to_owned(), format!("a: &anchor 1\n{simple}")] {
        let transcoded = to_json(&yaml, &limits, &mut Findings::new(Wanted::All, &limits)).unwrap().unwrap();
        for (in_json, in_yaml) in places {
            let offset = transcoded.source_offset(transcoded.json().find(in_json).unwrap());
            assert_eq!(Some(offset), yaml.find(in_yaml), "{in_json}");
        }
    }
}

#[test]
fn the_quick_scanner_agrees_with_the_full_parser() {
    let pieces = [
        "\nk: ",
        "\n  j: ",
        "\n  'l': ",
        "\n    m:",
        "\n- ",
        "\n  - ",
        "\n",
        "\n  ",
        "\n   ",
        " ",
        "a",
        "é b",
        "1",
        "-",
        ":",
        "#",
        " # c",
        "\"",
        "'",
        "\"x\\n\"",
        "\\",
        "|\n  ",
        "|+\n   ",
        ">-\n  ",
        "{}",
        "[a, ",
        "]",
        "<<",
        "\t",
        "?",
    ];
    let limits = Limits::new();
    let json = |transcoded: Option<Transcoded>| transcoded.map(|transcoded| transcoded.json().to_owned());
    let mut compared = 0;
    for text in generated(&pieces, 7).take(30_000) {
        let yaml = format!("r: {text}\n");
        let (mut quick_findings, mut findings) =
            (Findings::new(Wanted::All, &limits), Findings::new(Wanted::All, &limits));
        let mut composer = Composer::new(&yaml, &limits, &mut quick_findings);
        if quick::scan(&yaml, &mut composer).is_some() {
            let full = with_the_full_parser(&Source::new(&yaml).unwrap(), &limits, &mut findings);
            assert_eq!(composer.finish().map(json), full.map(json), "{yaml:?}");
            assert_eq!(quick_findings.into_vec(), findings.into_vec(), "{yaml:?}");
            compared += 1;
        }
    }
    assert!(compared > 5_000, "the quick scanner took only {compared}");
}

#[test]
fn doubled_carriage_returns_and_tabs_within_brackets_are_read_as_by_kubectl() {
    for (yaml, json) in [
        ("a: |\r\r\n  x\r\r\n\r\r\n  y\r\r\nb: 1\r\r\n", r#"{"a":"x\n\ny\n","b":1}"#),
        ("a: \"x\r\r\n  y\\\r\r\n  z\"\r\r\nb: x\r\r\n  y\r\r\n", r#"{"a":"x yz","b":"x y"}"#),
        ("a: [\n\t1,\n\t2\n]", r#"{"a":[1,2]}"#),
        (
            "a:\n  b: {\n\t\"c\": [ # d\n\t\t\"e\"\n\t]\n}\n  f: |\n    g\n    \th\n",
            r#"{"a":{"b":{"c":["e"]},"f":"g\n\th\n"}}"#,
        ),
        ("a: [\"x,\n\ty\",\r\n\r\n\t\"z\"]", r#"{"a":["x, y","z"]}"#),
    ] {
        assert_eq!(read(yaml).map(|(json, _)| json).as_deref(), Ok(json), "{yaml:?}");
    }
    for (yaml, line) in
        [("a: x,\n\ty\nb: [\n\t1]", 2), ("a: [\n\t1]\nb:\n c: x,\n\td: 1", 5), ("a: [\n\t1]\nb:\n\tc: 1", 4)]
    {
        let error = read(yaml).unwrap_err();
        assert!(error.message().contains("tab") && error.position().unwrap().line == line, "{yaml:?}: {error}");
    }
}

#[test]
fn a_tree_of_nearly_empty_nodes_is_refused_before_it_is_whole() {
    let limits = Limits::new().expansion_allowance_bytes(3200);
    for yaml in [format!("a:\n{}", "-\n".repeat(9000)), format!("a: [{}]", "{},".repeat(9000))] {
        let error = read_within(&yaml, &limits).unwrap_err();
        assert!(error.message().contains("max_expansion") && error.position().unwrap().line < 2000, "{error}");
    }
    read_within(&format!("a:\n{}", "- name: a container\n  image: registry/nginx\n".repeat(1000)), &limits).unwrap();
}

#[test]
fn within_brackets_what_kubectl_reads_otherwise_is_refused() {
    for (yaml, message) in [
        ("{k :, j: 1}", "part of the word"),
        ("[a :]", "part of the word"),
        ("[it's':, b]", "part of the word"),
        ("{debug\n replicas: 1}", "spans lines"),
        ("{\"metad\nata\": {}}", "spans lines"),
    ] {
        assert!(read(yaml).unwrap_err().message().contains(message), "{yaml:?}");
    }
    assert_reads(&[
        ("{k: , \"j\":, l : 1}", r#"{"j":null,"k":null,"l":1}"#),
        ("[C:, D:]", r#"["C:","D:"]"#),
        ("{? a\n b: c\n d, ? &e e\n f: 1}", r#"{"a b":"c d","e f":1}"#),
        ("{\"a\"\n: 1}", r#"{"a":1}"#),
    ]);
}

#[test]
fn of_two_spellings_of_one_key_the_later_counts_and_is_a_finding() {
    for yaml in ["true: a\n\"true\": b", "\"true\": a\nyes: b"] {
        let (json, findings) = read(yaml).unwrap();
        assert_eq!(json, r#"{"true":"b"}"#);
        assert!(matches!(&findings[..], [finding] if finding.contains("duplicate key")), "{findings:?}");
    }
}

#[test]
fn a_rounded_number_has_the_value_that_go_gives_it() {
    let (json, findings) = read("3.14159265358979: 18446744073709551616").unwrap();
    assert_eq!((json.as_str(), findings.len()), (r#"{"3.1415927":18446744073709552000}"#, 2));
}
