//! The cases on kube-prometheus's manifests, which keep the tuning honest about other objects.

use apimachinery::Unstructured;
use apimachinery::codec::{Format, Typing};
use apimachinery_conformance::{files_under, read, upstream};
use k8s_openapi::api::{apps, core, rbac};

use crate::pod::codecs;
use crate::{Case, Entry};

pub const CASES: &[Entry] = &[
    ("mix-json-decode", || typed(Format::Json, "k8s-openapi")),
    ("mix-yaml-decode", || typed(Format::Yaml, "serde_yaml")),
    ("mix-json-encode", encode),
    ("mix-unstructured-decode", unstructured),
];

pub fn is_available() -> bool {
    std::env::var_os("APIMACHINERY_UPSTREAM").is_some()
}

/// An object of the peer's, which can write itself.
trait Written {
    fn write(&self, out: &mut Vec<u8>);
}

impl<T: serde::Serialize> Written for T {
    fn write(&self, out: &mut Vec<u8>) {
        sonic_rs::to_writer(out, self).unwrap();
    }
}

type Reader = fn(Format, &[u8]) -> Box<dyn Written>;

/// The peer is told each document's type.
fn reader(kind: &str) -> Option<Reader> {
    fn read_as<T: serde::de::DeserializeOwned + serde::Serialize + 'static>(
        format: Format,
        bytes: &[u8],
    ) -> Box<dyn Written> {
        Box::<T>::new(if format == Format::Json {
            serde_json::from_slice(bytes).unwrap()
        } else {
            serde_yaml::from_slice(bytes).unwrap()
        })
    }
    Some(match kind {
        "ClusterRole" => read_as::<rbac::v1::ClusterRole>,
        "ClusterRoleBinding" => read_as::<rbac::v1::ClusterRoleBinding>,
        "ConfigMap" => read_as::<core::v1::ConfigMap>,
        "DaemonSet" => read_as::<apps::v1::DaemonSet>,
        "Deployment" => read_as::<apps::v1::Deployment>,
        "Secret" => read_as::<core::v1::Secret>,
        "Service" => read_as::<core::v1::Service>,
        "ServiceAccount" => read_as::<core::v1::ServiceAccount>,
        _ => return None,
    })
}

/// Each manifest's kind, and its file or the JSON that kubectl would send for it.
fn manifests(format: Format) -> Vec<(String, &'static [u8])> {
    let files = files_under(&upstream("manifests/kube-prometheus"), "yaml").into_iter().map(|path| read(&path));
    let manifests = files.map(|file| {
        let object: Unstructured = apimachinery::yaml::from_slice(&file).unwrap();
        let bytes = if format == Format::Json { apimachinery::json::to_vec(&object).unwrap() } else { file };
        (object.kind().to_owned(), &*bytes.leak())
    });
    manifests.collect()
}

fn built_in(format: Format) -> (Vec<Reader>, Vec<&'static [u8]>) {
    manifests(format).into_iter().filter_map(|(kind, bytes)| Some((reader(&kind)?, bytes))).unzip()
}

fn typed(format: Format, peer: &'static str) -> Case {
    let (decoder, (readers, inputs)) = (codecs().decoder(), built_in(format));
    for (read, input) in readers.iter().zip(&inputs) {
        let mut theirs = Vec::new();
        read(format, input).write(&mut theirs);
        assert!(decoder.decode(input).unwrap().object() == decoder.decode(&theirs).unwrap().object());
    }
    let (ours, theirs) = (inputs.clone(), inputs.clone());
    Case::ours(move || ours.iter().for_each(|input| drop(decoder.decode(input).unwrap())))
        .rust(peer, move || readers.iter().zip(&theirs).for_each(|(read, input)| drop(read(format, input))))
        .go("decode", if format == Format::Json { "json" } else { "yaml" }, &inputs)
        .per(inputs.len())
}

fn encode() -> Case {
    let (decoder, encoder, (readers, inputs)) =
        (codecs().decoder(), codecs().encoder(Format::Json), built_in(Format::Json));
    let ours: Vec<_> = inputs.iter().map(|input| decoder.decode(input).unwrap().into_object()).collect();
    let theirs: Vec<_> = readers.iter().zip(&inputs).map(|(read, input)| read(Format::Json, input)).collect();
    for (object, (read, expected)) in ours.iter().zip(readers.iter().zip(&theirs)) {
        // The peer keeps the empty members that Go writes, so its reading of ours is compared once decoded.
        let (mut by_way_of_ours, mut direct) = (Vec::new(), Vec::new());
        read(Format::Json, &encoder.to_vec(&**object).unwrap()).write(&mut by_way_of_ours);
        expected.write(&mut direct);
        assert!(decoder.decode(&by_way_of_ours).unwrap().object() == decoder.decode(&direct).unwrap().object());
    }
    let (mut our_out, mut their_out) = (Vec::new(), Vec::new());
    let run = move || {
        our_out.clear();
        ours.iter().for_each(|object| encoder.encode(&**object, &mut our_out).unwrap());
    };
    let peer = move || {
        their_out.clear();
        theirs.iter().for_each(|object| object.write(&mut their_out));
    };
    Case::ours(run).rust("k8s-openapi with sonic-rs", peer).go("encode", "json", &inputs).per(inputs.len())
}

fn unstructured() -> Case {
    let decoder = codecs().decoder().typing(Typing::Unstructured);
    let inputs: Vec<&[u8]> = manifests(Format::Json).into_iter().map(|(_, bytes)| bytes).collect();
    let peer = |input: &[u8]| serde_json::from_slice::<serde_json::Value>(input).unwrap();
    for input in &inputs {
        assert_eq!(
            serde_json::Value::from(decoder.decode_as::<Unstructured>(input).unwrap().into_object()),
            peer(input)
        );
    }
    let (ours, theirs) = (inputs.clone(), inputs.clone());
    Case::ours(move || ours.iter().for_each(|input| drop(decoder.decode(input).unwrap())))
        .rust("`serde_json::Value`", move || theirs.iter().for_each(|input| drop(peer(input))))
        .go("unstructured", "json", &inputs)
        .per(inputs.len())
}
