//! Unknown fields survive a trip through serde, which is how kube-rs gets and replaces an object.

use apimachinery::codec::{CodecFactory, Format};
use apimachinery::meta::{ObjectMeta, RawExtension};
use apimachinery::scheme::Scheme;
use apimachinery::{Foreign, Kind, Map, Object, Reflect, Str, UnknownFields, json, protobuf};
use serde_json::{Value, json};

use crate::kitchen::Oven;

/// Only a part of cert-manager's kind.
#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "cert-manager.io", version = "v1", plural = "certificates", namespaced)]
struct Certificate {
    metadata: ObjectMeta,
    spec: CertificateSpec,
    #[api(unknown)]
    unknown: UnknownFields,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct CertificateSpec {
    secret_name: Str,
    #[api(unknown)]
    unknown: UnknownFields,
}

#[test]
fn a_get_an_edit_and_a_replace_change_only_the_edited_field() {
    let live = |secret: &str| {
        json!({
            "apiVersion": "cert-manager.io/v1", "kind": "Certificate",
            "metadata": {"name": "web", "future": null},
            "spec": {"secretName": secret, "privateKey": {"algorithm": "ECDSA", "size": 256}, "usages": []},
            "status": {"revision": 9007199254740993_i64},
        })
    };
    let mut certificate: Certificate = serde_json::from_str(&live("old").to_string()).unwrap();
    certificate.spec.secret_name = "new".into();
    assert_eq!(serde_json::to_value(&certificate).unwrap(), live("new"));
    assert_eq!(serde_yaml::from_str::<Value>(&serde_yaml::to_string(&certificate).unwrap()).unwrap(), live("new"));
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct Part {
    size: i32,
    #[api(unknown)]
    unknown: UnknownFields,
}

/// Its only place for unknown fields is in the inline struct.
#[derive(Debug, PartialEq, Reflect)]
struct Flat {
    name: Str,
    #[api(inline)]
    part: Part,
}

#[derive(Debug, PartialEq, Reflect)]
enum Keyed {
    Whole(Part),
}

#[derive(Debug, PartialEq, Reflect)]
#[api(discriminator = "type")]
enum Discriminated {
    Whole(Part),
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct OnlySerde {
    metadata: ObjectMeta,
    id: u64,
}

#[derive(Debug, PartialEq, Reflect)]
struct Everything {
    boxed: Option<Box<Part>>,
    list: Vec<Part>,
    map: Map<Part>,
    flat: Flat,
    keyed: Keyed,
    discriminated: Discriminated,
    kind: Oven,
    raw: RawExtension,
    #[api(serde)]
    only_serde: OnlySerde,
}

#[test]
fn unknown_fields_are_kept_in_every_kind_of_place() {
    let document = json!({
        "boxed": {"size": 1, "a": 1},
        "list": [{"size": 1, "b": [2.5]}],
        "map": {"key": {"size": 1, "c": {"deep": null}}},
        "flat": {"name": "n", "size": 1, "d": "text"},
        "keyed": {"whole": {"size": 1, "e": false}},
        "discriminated": {"type": "Whole", "size": 1, "f": ""},
        "kind": {"kind": "Oven", "apiVersion": "kitchen.example.com/v1", "metadata": {}, "spec": {"g": 0}, "h": {}},
        "raw": {"i": [1, -2.5, "\n", null, true, {}, []]},
        "onlySerde": {"metadata": {"j": 1}, "id": u64::MAX},
    });
    let everything: Everything = serde_json::from_value(document.clone()).unwrap();
    assert_eq!(serde_json::to_value(&everything).unwrap(), document);
    assert_eq!(serde_json::to_string(&everything).unwrap(), json::to_string(&everything).unwrap());
}

#[test]
fn a_codec_that_drops_unknown_fields_does_so_within_a_serde_only_type() {
    let gvk = Oven::GVK.group_version().with_kind("Mixer");
    let codecs = CodecFactory::new(Scheme::builder().kind_as::<Foreign<OnlySerde>>(gvk).build().unwrap());
    let input = br#"{"kind":"Mixer","apiVersion":"kitchen.example.com/v1","metadata":{"future":1},"id":1}"#;
    for (by_decoder, by_encoder) in [(true, false), (false, true), (false, false)] {
        let decoded = codecs.decoder().drop_unknown(by_decoder).decode(input).unwrap();
        let written = codecs.encoder(Format::Json).drop_unknown(by_encoder).to_vec(decoded.object()).unwrap();
        assert_eq!(String::from_utf8(written).unwrap().contains("future"), !by_decoder && !by_encoder);
    }
}

#[test]
fn an_object_with_unknown_protobuf_fields_is_shown_with_those_that_its_type_knows() {
    let known = b"k8s\0\x0a\x1e\x0a\x16kitchen.example.com/v1\x12\x04Oven\x12\x06\x12\x04\x08\x05";
    let oven: Oven = protobuf::from_slice(&[&known[..], b"\x78\x01"].concat()).unwrap();
    assert!(!oven.spec.unknown.is_empty());
    assert_eq!(serde_json::to_value(&oven).unwrap()["spec"], json!({"celsius": 5}));
}

#[test]
fn a_raw_fragment_that_is_not_json_is_an_error() {
    for bytes in [&b"{"[..], b"[1,]", b"1 2", b"{\"a\" 1}", b"\xff"] {
        let error = serde_json::to_string(&RawExtension::from_bytes(bytes)).unwrap_err();
        assert!(error.to_string().contains("the raw content is not JSON"), "{error}");
    }
}

#[test]
fn a_float_that_is_not_finite_is_an_error_and_not_null() {
    #[derive(Reflect)]
    struct Gauge {
        single: f32,
        double: f64,
    }
    assert!(serde_json::to_string(&Gauge { single: f32::NAN, double: 0.0 }).is_err());
    assert!(serde_json::to_string(&Gauge { single: 0.0, double: f64::INFINITY }).is_err());
    assert!(serde_json::to_string(&apimachinery::Value::Float(f64::NAN)).is_err());
}

#[test]
fn a_selector_sees_past_a_large_integer() {
    let metadata = ObjectMeta { name: "web".into(), ..Default::default() };
    let selector: apimachinery::selector::FieldSelector = "metadata.name=web".parse().unwrap();
    assert!(selector.matches(&Foreign(OnlySerde { metadata, id: u64::MAX })));
}

#[test]
fn a_twin_does_not_drop_unknown_fields_unasked() {
    #[derive(Reflect)]
    struct Twin {
        #[api(tag = 1)]
        metadata: ObjectMeta,
        #[api(tag = 2)]
        id: u64,
    }
    let builder = Scheme::builder().kind_as::<Foreign<OnlySerde>>(Oven::GVK.group_version().with_kind("Mixer"));
    let encoder =
        CodecFactory::new(builder.protobuf_twin::<OnlySerde, Twin>().build().unwrap()).encoder(Format::Protobuf);
    let mixer = Foreign::<OnlySerde>(serde_json::from_str(r#"{"metadata":{"future":1},"id":1}"#).unwrap());
    assert_eq!(encoder.to_vec(&mixer).unwrap_err().causes()[0].path().to_string(), "metadata.future");
    assert!(encoder.drop_unknown(true).to_vec(&mixer).is_ok());
}

#[test]
fn a_float_keeps_its_last_digit_through_serde_json() {
    for text in ["0.21291890726713458", "2.638344616030823e-256", "51.248178375505404"] {
        let value: apimachinery::Value = serde_json::from_str(text).unwrap();
        assert_eq!(json::to_string(&value).unwrap(), text);
    }
}
