mod big_integers;
mod serde_bridge;

use std::collections::BTreeMap;

use apimachinery::meta::RawExtension;
use apimachinery::{ErrorKind, Value, json};
use proptest::proptest;

use crate::kitchen::{Oven, OvenSpec, Ticket, oven_json};

fn rewritten<T: apimachinery::Reflect>(text: &str) -> String {
    json::to_string(&json::from_str::<T>(text).unwrap()).unwrap()
}

#[test]
fn numbers_print_as_in_go() {
    for (input, want) in [
        ("1.0", "1"),
        ("1.50", "1.5"),
        ("1e3", "1000"),
        ("1e20", "100000000000000000000"),
        ("1e21", "1e+21"),
        ("0.000001", "0.000001"),
        ("1e-7", "1e-7"),
        ("-1.25e-10", "-1.25e-10"),
        ("-0.0", "-0"),
        ("-0", "0"),
        ("5e-324", "5e-324"),
        ("1.7976931348623157e308", "1.7976931348623157e+308"),
        ("9223372036854775807", "9223372036854775807"),
        ("9223372036854776000", "9223372036854776000"),
    ] {
        assert_eq!(rewritten::<Value>(input), want, "{input}");
    }
    assert_eq!(rewritten::<f32>("0.1"), "0.1");
    assert_eq!(rewritten::<u64>("18446744073709551615"), "18446744073709551615");
    assert_eq!(json::to_string(&f64::NAN).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn every_special_character_is_escaped_at_every_offset() {
    let cases = [
        ("\"", r#"\""#),
        ("\\", r"\\"),
        ("\n", r"\n"),
        ("\u{8}", r"\b"),
        ("\u{1f}", r"\u001f"),
        ("<", r"\u003c"),
        (">", r"\u003e"),
        ("&", r"\u0026"),
        ("\u{2028}", r"\u2028"),
        ("\u{2029}", r"\u2029"),
        ("€", "€"),
        ("\u{7f}", "\u{7f}"),
    ];
    for (character, escaped) in cases {
        for (before, after) in
            (0..20).flat_map(|before| (0..10).map(move |after| ("a".repeat(before), "b".repeat(after))))
        {
            let text = format!("{before}{character}{after}");
            let written = json::to_string(&text).unwrap();
            assert_eq!(written, format!("\"{before}{escaped}{after}\""));
            assert_eq!(json::from_str::<String>(&written).unwrap(), text);
        }
    }
}

#[test]
fn malformed_json_is_refused_whether_it_is_read_or_skipped() {
    for text in [
        "",
        "{",
        "[1,]",
        "[,1]",
        "{\"a\":1,}",
        "{a:1}",
        "[1 2]",
        "01",
        "1.",
        "-",
        "1e",
        "tru",
        "nul",
        "\"a",
        "\"\\x\"",
        "\"\\u12\"",
        "\"\n\"",
        "[}",
        "{]",
        "{\"a\"}",
        "1 1",
        "[1]]",
    ] {
        assert_eq!(json::from_str::<Value>(text).unwrap_err().kind(), ErrorKind::Syntax, "{text}");
        assert_eq!(json::from_str::<RawExtension>(text).unwrap_err().kind(), ErrorKind::Syntax, "{text}");
    }
}

#[test]
fn skipping_matches_brackets_at_any_depth() {
    let open = |depth: usize| if depth.is_multiple_of(3) { ("{\"a\":", "}") } else { ("[", "]") };
    let nested = (0..200).fold("1".to_owned(), |inner, depth| format!("{}{inner}{}", open(depth).0, open(depth).1));
    assert_eq!(rewritten::<RawExtension>(&nested), nested);
    for (at, _) in nested.match_indices(']') {
        assert!(json::from_str::<RawExtension>(&format!("{}}}{}", &nested[..at], &nested[at + 1..])).is_err());
    }
}

#[test]
fn raw_fragments_keep_their_order_and_digits_but_lose_their_spaces() {
    assert_eq!(rewritten::<RawExtension>("{ \"b\": 1.0,\n \"a\": \"x <y>\" }"), r#"{"b":1.0,"a":"x \u003cy\u003e"}"#);
}

#[test]
fn errors_give_the_place_and_never_the_value() {
    for (text, want) in [
        (
            r#"{"celsius":"secret"}"#,
            "line 1, column 12: celsius: expected an integer, found a string; write it without quotes",
        ),
        (
            r#"{"celsius":1.0}"#,
            "line 1, column 12: celsius: expected an integer, found a number with a fraction or an exponent",
        ),
        (
            r#"{"celsius":2147483648}"#,
            "line 1, column 12: celsius: the integer is out of range: it must be from -2147483648 to 2147483647",
        ),
        (
            "{\"fuel\":\"é\",\n\"shelves\":[{},{\"notes\":{\"a.b\":true}}]}",
            "line 2, column 31: shelves[1].notes[a.b]: expected a string, found a boolean; quote this value",
        ),
        (r#"{"fuel":"a","fuel":"b"}"#, "line 1, column 13: fuel: duplicate field"),
    ] {
        assert_eq!(json::from_str::<OvenSpec>(text).unwrap_err().to_string(), want);
    }
}

#[test]
fn a_named_type_refuses_another_kind_and_accepts_none() {
    assert_eq!(json::from_str::<Ticket>(r#"{"number":7}"#).unwrap().number, 7);
    for text in [
        oven_json(r#""number":7"#),
        r#"{"number":"x","kind":"Oven"}"#.into(),
        r#"{"apiVersion":"v1","kind":"Ticket"}"#.into(),
    ] {
        assert_eq!(json::from_str::<Ticket>(&text).unwrap_err().kind(), ErrorKind::WrongKind, "{text}");
    }
}

#[test]
fn nested_type_meta_is_written_back_but_is_no_part_of_the_value() {
    let (with, without) = (format!("[{}]", oven_json(r#""metadata":{},"spec":{}"#)), r#"[{"metadata":{},"spec":{}}]"#);
    assert_eq!(rewritten::<Vec<Oven>>(&with), with);
    assert_eq!(rewritten::<Vec<Oven>>(without), without);
    assert_eq!(json::from_str::<Vec<Oven>>(&with), json::from_str(without));
}

#[test]
fn indenting_keeps_empty_collections_on_one_line() {
    let value: Value = json::from_str(r#"{"a":[{},[],"x,:{\""],"b":{"c":1}}"#).unwrap();
    let want = "{\n  \"a\": [\n    {},\n    [],\n    \"x,:{\\\"\"\n  ],\n  \"b\": {\n    \"c\": 1\n  }\n}";
    assert_eq!(json::to_string_pretty(&value).unwrap(), want);
}

#[test]
fn serde_sees_the_kind_and_the_unknown_fields() {
    let oven: Oven = serde_json::from_str(&oven_json(r#""spec":{"celsius":5,"fan":1,"firmware":"AQ=="}"#)).unwrap();
    assert!(!oven.spec.unknown.is_empty());
    assert_eq!(
        serde_json::to_string(&oven).unwrap(),
        oven_json(r#""metadata":{},"spec":{"celsius":5,"firmware":"AQ==","fan":1}"#)
    );
    assert!(serde_json::from_str::<Ticket>(&oven_json(r#""number":1"#)).is_err());
}

proptest! {
    #[test]
    fn strings_are_unescaped_or_refused_as_by_serde_json(
        content in r#"([a-cé€]{0,40}|\\["\\/bfnrtx]|\\u(d83d|de00|00e9|\+041|004)|\n){0,12}"#,
    ) {
        for text in [format!(r#""{content}""#), format!(r#"{{"{content}":"{content}","z":"and more than a chunk"}}"#)] {
            let ours = json::from_str::<Value>(&text).map(serde_json::Value::from);
            assert_eq!(ours.ok(), serde_json::from_str(&text).ok(), "{text}");
        }
    }

    #[test]
    fn untyped_keys_may_come_in_any_order_and_share_any_prefix(
        keys in proptest::collection::vec("(f:shared|f:)?[ab\0]{0,5}", 0..40),
    ) {
        let entries = keys.iter().enumerate().map(|(index, key)| format!("{}:[{index},{{}}]", serde_json::json!(key)));
        let text = format!("{{{}}}", Vec::from_iter(entries).join(","));
        let expected: BTreeMap<String, serde_json::Value> = serde_json::from_str(&text).unwrap();
        match json::from_str::<Value>(&text) {
            Ok(read) => {
                assert_eq!(expected.len(), keys.len());
                assert_eq!(json::to_string(&read).unwrap(), serde_json::to_string(&expected).unwrap());
            }
            Err(error) => assert_eq!((error.kind(), expected.len() < keys.len()), (ErrorKind::DuplicateField, true)),
        }
    }
}

#[test]
fn a_bad_escape_is_refused_whatever_follows_it() {
    for bad in [r"\u", r"\u0", r"\u+041", r"\u00g0", r"\x", r"\ud83d ", r"\ude00", "\n"] {
        for gap in 0..8 {
            let text = format!(r#""\t{bad}{}\u0041""#, "z".repeat(gap));
            let error = json::from_str::<Value>(&text).unwrap_err();
            assert_eq!((error.kind(), error.position().unwrap().column), (ErrorKind::Syntax, 4), "{text}");
        }
    }
}

#[test]
fn nothing_of_a_refused_document_reaches_the_next() {
    let whole = r#"{"a":[1,{"b":"c"}],"d":{"e":[[],"f"]}}"#;
    for cut in 0..whole.len() {
        assert!(json::from_str::<Value>(&whole[..cut]).is_err());
        assert_eq!(rewritten::<Value>(whole), whole);
    }
}
