//! Plain enums, and enums whose variants have payloads.

use apimachinery::{ErrorKind, Reflect, Str, UnknownFields, json, protobuf};

use super::{Size, assert_json, assert_protobuf};

#[derive(Debug, PartialEq, Reflect)]
struct Holder<T> {
    #[api(tag = 1)]
    it: T,
}

#[derive(Debug, PartialEq, Reflect)]
enum Policy {
    Always = 3,
    IfNotPresent,
    #[api(rename = "")]
    Unset,
}

#[derive(Debug, PartialEq, Reflect)]
enum Source {
    #[api(tag = 1)]
    HostPath(Str),
    #[api(tag = 2)]
    EmptyDir,
    #[api(tag = 3)]
    HTTPGet {
        #[api(tag = 2)]
        base_url: Str,
        #[api(tag = 1, omit_empty)]
        port: i32,
    },
    #[api(tag = 5, rename = "disk")]
    Sized {
        #[api(tag = 1, inline)]
        size: Size,
        #[api(skip)]
        mounted: bool,
        #[api(unknown)]
        rest: UnknownFields,
    },
}

#[test]
fn a_plain_enum_is_its_name_as_written() {
    for (policy, name) in [(Policy::Always, "Always"), (Policy::IfNotPresent, "IfNotPresent"), (Policy::Unset, "")] {
        assert_json(&policy, &format!("{name:?}"));
        assert_protobuf(&Holder { it: policy }, &[&[0x0a, name.len() as u8], name.as_bytes()].concat());
    }
}

#[test]
fn a_variant_with_a_payload_is_an_object_with_one_member() {
    let sized = Source::Sized { size: Size { inches: 9 }, mounted: false, rest: UnknownFields::new() };
    let cases: [(Source, &str, &[u8]); 4] = [
        (Source::HostPath("/".into()), r#"{"hostPath":"/"}"#, b"\x0a\x03\x0a\x01/"),
        (Source::EmptyDir, r#"{"emptyDir":{}}"#, b"\x0a\x02\x12\0"),
        (
            Source::HTTPGet { base_url: "/".into(), port: 0 },
            r#"{"httpGet":{"baseUrl":"/"}}"#,
            b"\x0a\x07\x1a\x05\x08\0\x12\x01/",
        ),
        (sized, r#"{"disk":{"inches":9}}"#, b"\x0a\x06\x2a\x04\x0a\x02\x08\x09"),
    ];
    for (source, text, message) in cases {
        assert_json(&source, text);
        assert_protobuf(&Holder { it: source }, message);
    }
}

#[test]
fn a_struct_variant_keeps_unknown_fields() {
    let text = r#"{"disk":{"inches":9,"speed":1}}"#;
    assert_eq!(json::to_string(&json::from_str::<Source>(text).unwrap()).unwrap(), text);
}

#[test]
fn anything_but_one_known_variant_is_refused() {
    for text in [r#""always""#, "3", r#"{"Always":{}}"#] {
        assert!(json::from_str::<Policy>(text).is_err(), "{text}");
        assert!(serde_json::from_str::<Policy>(text).is_err(), "{text}");
    }
    for text in ["{}", r#"{"nfs":{}}"#, r#"{"emptyDir":{},"hostPath":"/"}"#, r#""emptyDir""#] {
        assert!(json::from_str::<Source>(text).is_err(), "{text}");
        assert!(serde_json::from_str::<Source>(text).is_err(), "{text}");
    }
}

#[test]
fn rename_all_changes_variants_but_not_their_fields() {
    #[derive(Debug, PartialEq, Reflect)]
    #[api(rename_all = "SCREAMING_SNAKE_CASE")]
    enum Protocol {
        PlainTcp,
    }
    #[derive(Debug, PartialEq, Reflect)]
    #[api(rename_all = "kebab-case")]
    enum Auth {
        BearerToken { secret_name: Str },
    }
    assert_json(&Protocol::PlainTcp, r#""PLAIN_TCP""#);
    assert_json(&Auth::BearerToken { secret_name: "a".into() }, r#"{"bearer-token":{"secretName":"a"}}"#);
}

#[derive(Debug, PartialEq, Reflect)]
enum Rule<T> {
    Not(Box<Self>),
    Both { left: Box<Rule<T>>, right: T },
    All(Vec<Rule<T>>),
    Is(T),
}

#[test]
fn an_enum_may_be_generic_and_hold_itself() {
    let both = Rule::Both { left: Box::new(Rule::All(vec![Rule::Is(1)])), right: 2 };
    assert_json(&Rule::Not(Box::new(both)), r#"{"not":{"both":{"left":{"all":[{"is":1}]},"right":2}}}"#);
}

#[test]
fn an_enum_without_tags_has_no_protobuf_form() {
    assert_eq!(protobuf::to_vec(&Holder { it: Rule::Is(1) }).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn an_absent_enum_is_the_default_or_the_first_unit_or_the_first_finite_variant() {
    fn absent<T: Reflect>() -> T {
        json::from_str::<Holder<T>>("{}").unwrap().it
    }
    #[derive(Debug, Default, PartialEq, Reflect)]
    enum Crust {
        Thin,
        #[default]
        Thick,
    }
    assert_eq!(absent::<Crust>(), Crust::Thick);
    assert_eq!(absent::<Policy>(), Policy::Always);
    assert_eq!(absent::<Source>(), Source::EmptyDir);
    assert_eq!(absent::<Rule<i32>>(), Rule::All(Vec::new()));
}
