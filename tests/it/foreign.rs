//! Other crates' types in a scheme.

use apimachinery::codec::{CodecFactory, Format};
use apimachinery::scheme::Scheme;
use apimachinery::{Error, ErrorKind, Foreign, Kind, Object, Reflect};

use crate::kitchen::Oven;

/// Like k8s-openapi's types, it writes a TypeMeta of its own.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(tag = "kind")]
struct Mixer {
    speeds: Vec<u8>,
}

#[test]
fn a_foreign_type_gets_its_identity_findings_and_paths() {
    let gvk = Oven::GVK.group_version().with_kind("Mixer");
    let codecs = CodecFactory::new(Scheme::builder().kind_as::<Foreign<Mixer>>(gvk).build().unwrap());
    let head = "apiVersion: kitchen.example.com/v1\nkind: Mixer\n";
    let decoded = codecs.decoder().decode(format!("{head}speeds: [1]\nbowl: 2").as_bytes()).unwrap();
    assert_eq!(decoded.findings().iter().map(|it| it.path().to_string()).collect::<Vec<_>>(), ["bowl"]);
    let written = codecs.encoder(Format::Json).to_vec(decoded.object()).unwrap();
    assert_eq!(written, b"{\"kind\":\"Mixer\",\"apiVersion\":\"kitchen.example.com/v1\",\"speeds\":[1]}\n");
    let error = codecs.decoder().decode(format!("{head}speeds: [1, secret]").as_bytes()).unwrap_err();
    assert_eq!((error.path().to_string().as_str(), error.message()), ("speeds[1]", "expected u8"));
    assert_eq!(codecs.encoder(Format::Protobuf).to_vec(decoded.object()).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[cfg(feature = "prost")]
#[test]
fn a_foreign_prost_message_gets_protobuf() {
    #[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize, prost::Message)]
    struct Scale {
        #[prost(int32, tag = "1")]
        grams: i32,
    }

    let gvk = apimachinery::GroupVersionKind::new("", "v1", "Scale");
    let codecs = CodecFactory::new(
        Scheme::builder().kind_as::<Foreign<Scale>>(gvk.clone()).prost_message::<Scale>().build().unwrap(),
    );
    let bytes = codecs.encoder(Format::Protobuf).to_vec(&Foreign(Scale { grams: 5 })).unwrap();
    assert_eq!(bytes, b"k8s\0\x0a\x0b\x0a\x02v1\x12\x05Scale\x12\x02\x08\x05\x1a\x00\x22\x00");
    assert_eq!(codecs.decoder().decode_as::<Foreign<Scale>>(&bytes).unwrap().object().grams, 5);
    assert!(codecs.supports(Format::Protobuf, &gvk));
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Whisk {
    wires: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "kitchen.example.com", version = "v1", kind = "Whisk")]
struct TaggedWhisk {
    #[api(tag = 1)]
    wires: i32,
    #[api(tag = 2, omit_empty)]
    grams: i32,
}

fn with_twin<Twin: Reflect>() -> apimachinery::Result<CodecFactory> {
    let builder = Scheme::builder().kind_as::<Foreign<Whisk>>(TaggedWhisk::GVK);
    builder.protobuf_twin::<Whisk, Twin>().build().map(CodecFactory::new)
}

fn paths(errors: &[Error]) -> Vec<String> {
    errors.iter().map(|it| it.path().to_string()).collect()
}

#[test]
fn a_twin_lends_its_protobuf_form_and_what_only_it_holds_is_a_finding() {
    let codecs = with_twin::<TaggedWhisk>().unwrap();
    let bytes = |grams| apimachinery::protobuf::to_vec(&TaggedWhisk { wires: 8, grams }).unwrap();
    let whisk = Foreign(Whisk { wires: 8, colour: None });
    assert_eq!(codecs.encoder(Format::Protobuf).to_vec(&whisk).unwrap(), bytes(0));
    let decoded = codecs.decoder().decode_as::<Foreign<Whisk>>(&bytes(90)).unwrap();
    assert_eq!((decoded.object(), paths(decoded.findings())), (&whisk, vec!["grams".into()]));
}

#[test]
fn what_the_twin_lacks_is_refused_unless_it_is_dropped() {
    let encoder = with_twin::<TaggedWhisk>().unwrap().encoder(Format::Protobuf);
    let red = Foreign(Whisk { wires: 8, colour: Some("red".into()) });
    assert_eq!(paths(encoder.to_vec(&red).unwrap_err().causes()), ["colour"]);
    let dropped = encoder.drop_unknown(true).to_vec(&red).unwrap();
    assert_eq!(apimachinery::protobuf::from_slice(&dropped), Ok(TaggedWhisk { wires: 8, grams: 0 }));
}

#[test]
fn a_twin_without_tags_is_a_build_error() {
    let error = with_twin::<crate::kitchen::Ticket>().unwrap_err();
    assert!(error.causes()[0].message().ends_with("Ticket has no protobuf form"), "{error}");
}
