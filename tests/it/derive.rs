//! What each feature of the derives does to a type on the wire, and that misuse does not compile.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::net::Ipv4Addr;
use std::path::PathBuf;

use apimachinery::{ErrorKind, Reflect, Str, UnknownFields, json, protobuf};
use serde::Serialize;
use serde::de::DeserializeOwned;

mod discriminated;
mod enums;
mod hygiene;
mod objects;
mod wide;

/// Asserts that `value` and `text` are each other's form, for our JSON and for serde_json.
#[track_caller]
fn assert_json<T: Reflect + Serialize + DeserializeOwned + Debug + PartialEq>(value: &T, text: &str) {
    assert_eq!(json::to_string(value).unwrap(), text);
    assert_eq!(&json::from_str::<T>(text).unwrap(), value);
    assert_eq!(serde_json::to_string(value).unwrap(), text);
    assert_eq!(&serde_json::from_str::<T>(text).unwrap(), value);
}

/// `message` in the envelope of a type that is no kind.
fn sealed(message: &[u8]) -> Vec<u8> {
    assert!(message.len() < 128, "the length takes one byte");
    [b"k8s\0\x0a\x04\x0a\0\x12\0\x12", &[message.len() as u8][..], message, b"\x1a\0\x22\0"].concat()
}

/// Asserts that `value` and `message` are each other's form.
#[track_caller]
fn assert_protobuf<T: Reflect + Debug + PartialEq>(value: &T, message: &[u8]) {
    assert_eq!(protobuf::to_vec(value).unwrap(), sealed(message));
    assert_eq!(&protobuf::from_slice::<T>(&sealed(message)).unwrap(), value);
}

#[test]
fn misuse_is_an_error_at_the_attribute() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

#[test]
#[ignore = "compares the compiler's own wording, which changes with its version"]
fn an_unsuitable_type_is_an_error_at_the_field() {
    trybuild::TestCases::new().compile_fail("tests/ui/types/*.rs");
}

#[test]
fn names_are_camel_case_unless_renamed() {
    #[derive(Debug, PartialEq, Reflect)]
    struct Names {
        host_path: i32,
        r#type: i32,
        ref_: i32,
        #[api(rename = "podIP")]
        pod_ip: i32,
    }
    #[derive(Debug, PartialEq, Reflect)]
    #[api(rename_all = "kebab-case")]
    struct Config {
        current_context: i32,
        #[api(rename = "$ref")]
        reference: i32,
    }
    assert_json(&Names { host_path: 1, r#type: 2, ref_: 3, pod_ip: 4 }, r#"{"hostPath":1,"type":2,"ref":3,"podIP":4}"#);
    assert_json(&Config { current_context: 1, reference: 2 }, r#"{"current-context":1,"$ref":2}"#);
}

#[test]
fn structs_without_fields_are_empty_objects() {
    #[derive(Debug, PartialEq, Reflect)]
    struct Braced {}
    #[derive(Debug, PartialEq, Reflect)]
    struct Bare;
    assert_json(&Braced {}, "{}");
    assert_json(&Bare, "{}");
    assert_protobuf(&Bare, b"");
}

#[derive(Debug, Default, PartialEq, Reflect)]
struct Size {
    #[api(tag = 1)]
    inches: i32,
}

/// Declares a struct whose fields all have the same options.
macro_rules! with_rule {
    ($name:ident $(, $rule:meta)*) => {
        with_rule!(@ $name #[api($($rule),*)]);
    };
    (@ $name:ident #[$options:meta]) => {
        #[derive(Debug, Default, PartialEq, Reflect)]
        struct $name {
            #[$options]
            number: i32,
            #[$options]
            list: Vec<i32>,
            #[$options]
            option: Option<i32>,
            #[$options]
            size: Size,
        }
    };
}

with_rule!(NoRule);
with_rule!(OmitEmpty, omit_empty);
with_rule!(OmitZero, omit_zero);
with_rule!(OmitBoth, omit_empty, omit_zero);
with_rule!(Nullable, nullable);

#[test]
fn omit_rules_decide_what_an_empty_field_becomes() {
    assert_json(&NoRule::default(), r#"{"number":0,"list":[],"size":{"inches":0}}"#);
    assert_json(&OmitEmpty::default(), r#"{"size":{"inches":0}}"#);
    assert_json(&OmitZero::default(), "{}");
    assert_json(&OmitBoth::default(), "{}");
    assert_json(&Nullable::default(), r#"{"number":0,"list":null,"option":null,"size":{"inches":0}}"#);
}

#[test]
fn omit_rules_keep_every_field_that_is_set() {
    let text = r#"{"number":1,"list":[0],"option":0,"size":{"inches":1}}"#;
    assert_json(&OmitEmpty { number: 1, list: vec![0], option: Some(0), size: Size { inches: 1 } }, text);
    assert_json(&OmitZero { number: 1, list: vec![0], option: Some(0), size: Size { inches: 1 } }, text);
    assert_json(&Nullable { number: 1, list: vec![0], option: Some(0), size: Size { inches: 1 } }, text);
}

#[test]
fn an_absent_field_is_zero_whatever_default_says() {
    #[derive(Debug, PartialEq, Reflect)]
    struct Scale {
        #[api(omit_empty)]
        replicas: i32,
    }
    impl Default for Scale {
        fn default() -> Self {
            Self { replicas: 1 }
        }
    }
    assert_json(&Scale { replicas: 0 }, "{}");
}

#[test]
fn the_zero_of_an_enum_is_a_variant_that_ends() {
    macro_rules! cases {
        ($({ $($variants:tt)* } => $zero:literal,)*) => {$({
            #[derive(Reflect)]
            enum Term { $($variants)* }
            #[derive(Reflect)]
            struct Sum {
                left: Box<Term>,
            }
            #[derive(Reflect)]
            struct Literal(i64);
            let sum: Sum = json::from_str("{}").unwrap();
            assert_eq!(json::to_string(&sum.left).unwrap(), $zero);
        })*};
    }
    cases! {
        { Add(Sum), Wrapped(Literal), Lit(i64) } => r#"{"lit":0}"#,
        { Add(Sum), Wrapped(Literal), All(Vec<Sum>) } => r#"{"all":[]}"#,
        { Add(Box<Sum>), Lit(Literal) } => r#"{"lit":0}"#,
        { Add(Sum), #[default] Lit(Literal) } => r#"{"lit":0}"#,
    }
}

#[test]
fn protobuf_follows_the_tags_and_json_the_declaration() {
    #[derive(Debug, PartialEq, Reflect)]
    struct Shuffled {
        #[api(tag = 536_870_911)]
        last: bool,
        #[api(tag = 2)]
        second: Str,
        #[api(tag = 1)]
        first: i32,
    }
    let value = Shuffled { last: true, second: "".into(), first: 7 };
    assert_json(&value, r#"{"last":true,"second":"","first":7}"#);
    assert_protobuf(&value, b"\x08\x07\x12\0\xf8\xff\xff\xff\x0f\x01");
}

#[test]
fn a_type_without_tags_has_no_protobuf_form() {
    assert_eq!(protobuf::to_vec(&NoRule::default()).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn inline_fields_spread_in_json_and_nest_in_protobuf() {
    #[derive(Debug, PartialEq, Reflect)]
    struct Base {
        #[api(tag = 1, inline)]
        size: Box<Size>,
    }
    #[derive(Debug, PartialEq, Reflect)]
    struct Pizza {
        #[api(tag = 1, inline)]
        base: Base,
        // An inline field's own name is not on the wire, so another field may have it.
        #[api(tag = 2, rename = "base")]
        sauce: Str,
    }
    let pizza = Pizza { base: Base { size: Box::new(Size { inches: 12 }) }, sauce: "x".into() };
    assert_json(&pizza, r#"{"inches":12,"base":"x"}"#);
    assert_protobuf(&pizza, b"\x0a\x04\x0a\x02\x08\x0c\x12\x01x");
}

#[test]
fn a_wrapped_list_is_a_message_in_protobuf_only() {
    #[derive(Debug, PartialEq, Reflect)]
    struct Rule {
        #[api(tag = 4, wrapped)]
        verbs: Vec<Str>,
    }
    assert_json(&Rule { verbs: vec!["get".into()] }, r#"{"verbs":["get"]}"#);
    assert_protobuf(&Rule { verbs: vec!["get".into()] }, b"\x22\x05\x0a\x03get");
    assert_protobuf(&Rule { verbs: Vec::new() }, b"");
}

#[test]
fn a_union_is_written_as_one_of_its_fields() {
    #[derive(Debug, PartialEq, Reflect)]
    #[api(union)]
    struct SizeOrSizes {
        one: Option<Size>,
        many: Vec<Size>,
    }
    assert_json(&SizeOrSizes { one: Some(Size { inches: 1 }), many: Vec::new() }, r#"{"inches":1}"#);
    assert_json(&SizeOrSizes { one: None, many: vec![Size { inches: 1 }] }, r#"[{"inches":1}]"#);
}

#[test]
fn a_skipped_field_is_neither_written_nor_read() {
    #[derive(Debug, PartialEq, Reflect)]
    struct Cached {
        #[api(skip)]
        hits: (u8, u8),
        #[api(tag = 1)]
        key: i32,
    }
    assert_eq!(json::to_string(&Cached { hits: (1, 2), key: 3 }).unwrap(), r#"{"key":3}"#);
    assert_eq!(json::from_str::<Cached>(r#"{"hits":[1,2],"key":3}"#).unwrap(), Cached { hits: (0, 0), key: 3 });
    assert_protobuf(&Cached { hits: (0, 0), key: 3 }, b"\x08\x03");
}

#[test]
fn a_serde_field_uses_its_own_impls() {
    #[derive(Debug, Default, PartialEq, Reflect)]
    struct Mount {
        #[api(tag = 1, serde)]
        address: Option<Ipv4Addr>,
        #[api(tag = 2, serde, omit_empty)]
        path: PathBuf,
    }
    let mount = Mount { address: Some(Ipv4Addr::LOCALHOST), path: "/a".into() };
    assert_json(&mount, r#"{"address":"127.0.0.1","path":"/a"}"#);
    assert_json(&Mount::default(), "{}");
    assert_protobuf(&mount, b"\x0a\x0d\x0a\x0b\"127.0.0.1\"\x12\x06\x0a\x04\"/a\"");
    assert_eq!(json::from_str::<Mount>(r#"{"address":"x"}"#).unwrap_err().path().to_string(), "address");
}

#[test]
fn the_unknown_member_keeps_what_has_no_field() {
    #[derive(Reflect)]
    struct Oven {
        #[api(unknown)]
        rest: UnknownFields,
        #[api(tag = 2)]
        celsius: i32,
    }
    let mut oven: Oven = json::from_str(r#"{"celsius":1,"rest":[true]}"#).unwrap();
    oven.celsius = 2;
    assert_eq!(json::to_string(&oven).unwrap(), r#"{"celsius":2,"rest":[true]}"#);

    let mut oven: Oven = protobuf::from_slice(&sealed(b"\x08\x09\x10\x01")).unwrap();
    oven.celsius = 2;
    assert_eq!(protobuf::to_vec(&oven).unwrap(), sealed(b"\x08\x09\x10\x02"));
}

#[test]
fn a_newtype_is_written_as_its_content() {
    #[derive(Debug, Default, PartialEq, Reflect)]
    struct Port(u16);
    #[derive(Debug, Default, PartialEq, Reflect)]
    struct Many<T>(Vec<T>);
    #[derive(Debug, Default, PartialEq, Reflect)]
    struct Socket(#[api(serde)] PathBuf);
    #[derive(Debug, Default, PartialEq, Reflect)]
    struct Service {
        #[api(tag = 1, omit_empty)]
        port: Port,
        #[api(tag = 2, omit_empty)]
        others: Many<Port>,
    }
    assert_json(&Port(80), "80");
    assert_json(&Socket("/a".into()), r#""/a""#);
    assert_json(&Service::default(), "{}");
    assert_protobuf(&Service::default(), b"\x08\0");
    let service = Service { port: Port(1), others: Many(vec![Port(2), Port(3)]) };
    assert_json(&service, r#"{"port":1,"others":[2,3]}"#);
    assert_protobuf(&service, b"\x08\x01\x10\x02\x10\x03");
}

#[test]
fn a_type_may_hold_itself() {
    #[derive(Debug, PartialEq, Reflect)]
    struct Chain {
        #[api(tag = 1)]
        next: Option<Box<Self>>,
    }
    #[derive(Debug, PartialEq, Reflect)]
    struct Tree<T = i32> {
        leaf: T,
        branches: BTreeMap<String, Tree<T>>,
        twin: Option<Box<Self>>,
    }
    let chain = Chain { next: Some(Box::new(Chain { next: None })) };
    assert_json(&chain, r#"{"next":{}}"#);
    assert_protobuf(&chain, b"\x0a\0");

    let branch: Tree = Tree { leaf: 2, branches: BTreeMap::new(), twin: None };
    let tree = Tree { leaf: 1, branches: [("a".to_owned(), branch)].into(), twin: None };
    assert_json(&tree, r#"{"leaf":1,"branches":{"a":{"leaf":2,"branches":{}}}}"#);
}

#[test]
fn each_instance_of_a_generic_type_has_its_own_shape() {
    #[derive(Debug, PartialEq, Reflect)]
    struct Holder<T> {
        #[api(tag = 1)]
        value: T,
    }
    assert_protobuf(&Holder { value: 0_i32 }, b"\x08\0");
    assert_protobuf(&Holder { value: String::new() }, b"\x0a\0");
}

#[test]
fn a_parameter_needs_only_what_its_fields_need() {
    trait Provider {
        type Spec;
    }
    #[derive(Debug, PartialEq)]
    struct NotReflected;
    impl Provider for NotReflected {
        type Spec = i32;
    }
    #[derive(Debug, PartialEq, Reflect)]
    struct Machine<P, S, M, const N: usize = 1>
    where
        P: Provider,
    {
        spec: P::Spec,
        previous: Option<<P as Provider>::Spec>,
        spares: Vec<Self>,
        #[api(serde)]
        foreign: S,
        #[api(skip)]
        marker: Option<M>,
    }
    let machine: Machine<NotReflected, (u8, u8), NotReflected> =
        Machine { spec: 1, previous: Some(2), spares: Vec::new(), foreign: (3, 4), marker: None };
    assert_json(&machine, r#"{"spec":1,"previous":2,"spares":[],"foreign":[3,4]}"#);
}
