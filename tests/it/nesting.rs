//! Users' types that nest options, collections, newtypes and inline structs in unusual ways.

use std::collections::BTreeMap;
use std::fmt::Debug;

use apimachinery::codec::{CodecFactory, Format};
use apimachinery::meta::{PartialObjectMetadata, Quantity, RawExtension, Time};
use apimachinery::scheme::Scheme;
use apimachinery::{
    Bytes, ErrorKind, Kind, Map, Object, Reflect, Str, UnknownFields, Unstructured, Value, json, protobuf, yaml,
};

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Holder<T> {
    #[api(tag = 1)]
    it: T,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Tree(Map<Tree>);

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Numbers(Vec<i32>);

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Maybe(Option<Str>);

/// Reads `it` as a `T`, which must write it back and survive every format.
#[track_caller]
fn survives<T: Reflect + Debug + PartialEq>(it: &str) {
    let text = format!(r#"{{"it":{it}}}"#);
    let value: Holder<T> = json::from_str(&text).unwrap();
    assert_eq!(json::to_string(&value).unwrap(), text);
    assert_eq!(yaml::from_str::<Holder<T>>(&yaml::to_string(&value).unwrap()).unwrap(), value);
    assert_eq!(Value::from_typed(&value).unwrap().to_typed::<Holder<T>>().unwrap(), value);
    assert_eq!(serde_yaml::from_str::<Holder<T>>(&serde_yaml::to_string(&value).unwrap()).unwrap(), value);
    assert_eq!(protobuf::from_slice::<Holder<T>>(&protobuf::to_vec(&value).unwrap()).unwrap(), value);
}

#[test]
fn nested_collections_survive_every_format() {
    survives::<Option<Option<i32>>>("0");
    survives::<Option<Vec<Str>>>(r#"[""]"#);
    survives::<Option<Map<bool>>>(r#"{"":false}"#);
    survives::<Option<Bytes>>(r#""""#);
    survives::<Vec<Option<i32>>>("[0,-1]");
    survives::<Vec<Vec<f64>>>("[[],[0,1.5],[]]");
    survives::<Vec<Map<Vec<u8>>>>(r#"[{},{"a":[],"é":[0,255]}]"#);
    survives::<Vec<Bytes>>(r#"["","YQ=="]"#);
    survives::<Vec<Value>>(r#"[null,1.5,{"a":[]}]"#);
    survives::<Vec<Time>>(r#"[null,"1970-01-01T00:00:00Z"]"#);
    survives::<Vec<RawExtension>>(r#"[null,{"a":1}]"#);
    survives::<Vec<Unstructured>>(r#"[{},{"a":null}]"#);
    survives::<Map<Option<Quantity>>>(r#"{"a":null,"b":"0"}"#);
    survives::<BTreeMap<String, Option<Vec<Str>>>>(r#"{"a":null,"b":[]}"#);
    survives::<Numbers>("[1,2]");
    survives::<Vec<Numbers>>("[[],[1]]");
    survives::<Option<Numbers>>("[0]");
    survives::<Map<Maybe>>(r#"{"a":null,"b":""}"#);
    survives::<Tree>(r#"{"a":{"b":{}},"c":{}}"#);
}

#[test]
fn protobuf_refuses_a_null_in_a_list() {
    let error = protobuf::to_vec(&Holder { it: vec![Some(1), None] }).unwrap_err();
    assert_eq!(error.to_string(), "it[1]: protobuf cannot hold a null here");
}

#[test]
fn a_newtype_that_holds_itself_has_a_protobuf_form() {
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "example.com", version = "v1")]
    struct Forest {
        #[api(tag = 1)]
        tree: Tree,
    }
    let codecs = CodecFactory::new(Scheme::builder().kind::<Forest>().build().unwrap());
    assert!(codecs.supports(Format::Protobuf, &Forest::GVK));
}

#[test]
fn a_union_that_is_given_twice_is_replaced_and_not_merged() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    #[api(union)]
    struct OneOrMany {
        one: Option<crate::kitchen::OvenSpec>,
        many: Vec<i32>,
    }

    #[derive(Clone, Debug, PartialEq, Reflect, apimachinery::Object)]
    #[object(group = "example.com", version = "v1")]
    struct Holder {
        items: OneOrMany,
    }

    let twice = br#"{"items":{"celsius":1},"items":{"fuel":"gas"}}"#;
    let decoded = crate::kitchen::codecs().decoder().decode_as::<Holder>(twice).unwrap();
    assert_eq!(apimachinery::json::to_string(&decoded.object().items).unwrap(), r#"{"fuel":"gas"}"#);
}

#[test]
fn unknown_records_of_a_union_are_not_lost_in_silence() {
    #[derive(Debug, Reflect)]
    #[api(union)]
    struct Either {
        #[api(tag = 1)]
        flag: bool,
        #[api(tag = 2)]
        names: Vec<Str>,
        #[api(unknown)]
        unknown: UnknownFields,
    }
    #[derive(Reflect)]
    struct Newer {
        #[api(tag = 3)]
        count: i32,
    }
    let bytes = protobuf::to_vec(&Holder { it: Newer { count: 1 } }).unwrap();
    let error = json::to_string(&protobuf::from_slice::<Holder<Either>>(&bytes).unwrap()).unwrap_err();
    assert_eq!(error.causes()[0].to_string(), "it: unknown field with protobuf tag 3");
}

#[test]
fn a_name_shared_with_an_inline_struct_fails_the_scheme() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Target {
        kind: Str,
        name: Str,
    }
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Step {
        name: Str,
        #[api(inline)]
        target: Target,
    }
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "example.com", version = "v1")]
    struct Plan {
        steps: Option<Vec<Step>>,
        #[api(inline)]
        target: Target,
    }
    let error = Scheme::builder().kind::<Plan>().build().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Registration);
    assert_eq!(
        error.causes().iter().map(|cause| cause.message()).collect::<Vec<_>>(),
        [
            "with its inline structs, Plan has two members called `kind`; rename one",
            "with its inline structs, Step has two members called `name`; rename one"
        ]
    );
}

#[test]
fn a_map_that_is_given_again_and_again_is_merged_and_each_finding_placed() {
    let repeats: Vec<String> = (0..20_000).map(|index| format!(r#""labels":{{"k{index}":""}}"#)).collect();
    let text = format!("{{\"metadata\":{{\n{}}}}}", repeats.join(",\n"));
    let decoded = CodecFactory::default().decoder().decode_as::<PartialObjectMetadata>(text.as_bytes()).unwrap();
    assert_eq!(decoded.object().metadata.labels.len(), repeats.len());
    let lines = decoded.findings().iter().map(|finding| finding.position().unwrap().line);
    assert!(lines.eq((3..103).chain([1])));
}
