//! The cases on the benchmark pod, and on a list of 2,000 like it.

use apimachinery::codec::{CodecFactory, Format, Typing};
use apimachinery::meta::{FieldsV1, List, PartialObjectMetadata, RawExtension};
use apimachinery::patch::{Patch, PatchType, Patcher};
use apimachinery::scheme::Scheme;
use apimachinery::{Object, Unstructured, json};
use apimachinery_api::core::v1::Pod;
use k8s_openapi::api::core::v1 as openapi;
use k8s_pb::api::core::v1 as pb;
use prost::Message;

use crate::{Case, Entry};

pub const JSON: &[u8] = include_bytes!("../../../benches/data/pod.json");
const BARE: &[u8] = include_bytes!("../../../benches/data/pod-no-managed-fields.json");
const YAML: &[u8] = include_bytes!("../../../benches/data/pod.yaml");
const PROTOBUF: &[u8] = include_bytes!("../../../benches/data/pod.pb");
const CBOR: &[u8] = include_bytes!("../../../benches/data/pod.cbor");
const PATCH: &[u8] = include_bytes!("../../../benches/data/pod-patch.json");

const LISTED: usize = 2000;

pub const CASES: &[Entry] = &[
    ("json-decode", || json_decode(JSON)),
    ("json-decode-bare", || json_decode(BARE)),
    ("json-decode-kind-last", kind_last),
    ("json-encode", || {
        let (pod, mut out) = (openapi_pod(JSON), Vec::new());
        encode(Format::Json, JSON).rust("k8s-openapi with sonic-rs", move || {
            out.clear();
            sonic_rs::to_writer(&mut out, &pod).unwrap();
        })
    }),
    ("protobuf-decode", || decode(PROTOBUF, &pod()).rust("k8s-pb", || pb_decode::<pb::Pod>(PROTOBUF))),
    ("protobuf-encode", || {
        // The peer is spared the envelope.
        let (pod, mut out) = (pb_decode::<pb::Pod>(PROTOBUF), Vec::new());
        encode(Format::Protobuf, PROTOBUF).rust("k8s-pb", move || {
            out.clear();
            pod.encode(&mut out).unwrap();
        })
    }),
    ("yaml-decode", || {
        decode(YAML, &pod()).rust("serde_yaml", || serde_yaml::from_slice::<openapi::Pod>(YAML).unwrap())
    }),
    ("yaml-encode", || {
        let (pod, mut out) = (openapi_pod(JSON), Vec::new());
        encode(Format::Yaml, YAML).rust("serde_yaml", move || {
            out.clear();
            serde_yaml::to_writer(&mut out, &pod).unwrap();
        })
    }),
    ("cbor-decode", || decode(CBOR, &pod())),
    ("cbor-encode", || encode(Format::Cbor, CBOR)),
    ("unstructured-decode", unstructured),
    ("metadata-decode", metadata),
    ("clone", || {
        let (ours, theirs) = (pod(), pb_decode::<pb::Pod>(PROTOBUF));
        assert_eq!(ours.clone(), ours);
        Case::ours(move || ours.clone()).rust("k8s-pb", move || theirs.clone()).go("clone", "protobuf", &[PROTOBUF])
    }),
    ("strategic-patch", strategic_patch),
    ("list-json-decode", || {
        let (case, bytes) = list(Format::Json);
        case.rust("k8s-openapi", move || serde_json::from_slice::<k8s_openapi::List<openapi::Pod>>(&bytes).unwrap())
    }),
    ("list-protobuf-decode", || {
        let (case, bytes) = list(Format::Protobuf);
        case.rust("k8s-pb", move || pb_decode::<pb::PodList>(&bytes))
    }),
    ("heap-typed", || json_decode(JSON).weighed()),
    ("heap-unstructured", || unstructured().weighed()),
    ("floor-arena", || {
        let sonic = || sonic_rs::from_slice::<sonic_rs::Value>(JSON).unwrap();
        untyped_case().rust("sonic-rs's arena value", sonic)
    }),
    ("floor-skip", || {
        let skip = || serde_json::from_slice::<serde::de::IgnoredAny>(JSON).unwrap();
        assert_eq!(json::from_slice::<RawExtension>(JSON).unwrap().as_bytes(), JSON.trim_ascii_end());
        Case::ours(|| json::from_slice::<RawExtension>(JSON).unwrap()).rust("serde_json's validating skip", skip)
    }),
];

pub fn codecs() -> CodecFactory {
    CodecFactory::new(Scheme::builder().install(apimachinery_api::register).build().unwrap())
}

/// The pod, which is right because it encodes to the server's bytes.
pub fn pod() -> Pod {
    let pod: Pod = json::from_slice(JSON).unwrap();
    assert_eq!(codecs().encoder(Format::Protobuf).to_vec(&pod).unwrap(), PROTOBUF);
    pod
}

fn openapi_pod(bytes: &[u8]) -> openapi::Pod {
    serde_json::from_slice(bytes).unwrap()
}

/// The peer has no envelope of its own, so it is given the message within at no cost in copying.
fn pb_decode<M: Message + Default>(document: &[u8]) -> M {
    let mut rest = &document[b"k8s\0".len()..];
    let mut field = || {
        rest = &rest[1..];
        let length = prost::decode_length_delimiter(&mut rest).unwrap();
        rest.split_off(..length).unwrap()
    };
    let (_type_meta, message) = (field(), field());
    M::decode(message).unwrap()
}

fn go_name(format: Format) -> String {
    format.to_string().to_lowercase()
}

/// Decoding with default options: the format and the kind are detected.
fn decode(bytes: &[u8], expected: &dyn Object) -> Case {
    let (decoder, input) = (codecs().decoder(), bytes.to_vec());
    let decoded = decoder.decode(bytes).unwrap();
    assert!(decoded.object() == expected && decoded.findings().is_empty());
    Case::ours(move || decoder.decode(&input).unwrap()).go("decode", &go_name(decoded.format()), &[bytes])
}

fn json_decode(bytes: &'static [u8]) -> Case {
    let mut expected = pod();
    if bytes == BARE {
        expected.metadata.managed_fields.clear();
    }
    decode(bytes, &expected).rust("k8s-openapi", move || openapi_pod(bytes))
}

fn kind_last() -> Case {
    let head = br#"{"kind":"Pod","apiVersion":"v1","#;
    let members = JSON.trim_ascii().strip_prefix(head).and_then(|rest| rest.strip_suffix(b"}")).unwrap();
    json_decode([b"{", members, br#","apiVersion":"v1","kind":"Pod"}"#].concat().leak())
}

fn encode(format: Format, servers: &[u8]) -> Case {
    let (encoder, pod, mut out) = (codecs().encoder(format), pod(), Vec::new());
    let written = encoder.to_vec(&pod).unwrap();
    // The server shuffles the keys of CBOR.
    assert!(if format == Format::Cbor { written.len() == servers.len() } else { written == servers });
    assert_eq!(codecs().decoder().decode(&written).unwrap().object().downcast_ref(), Some(&pod));
    let run = move || {
        out.clear();
        encoder.encode(&pod, &mut out).unwrap();
    };
    // Go is given the object as it would hold it after reading JSON or protobuf.
    let source = if format == Format::Cbor { &written } else { servers };
    Case::ours(run).go("encode", &go_name(format), &[source])
}

fn untyped_case() -> Case {
    let decoder = codecs().decoder().typing(Typing::Unstructured);
    let ours: Unstructured = decoder.decode(JSON).unwrap().into_object().downcast().unwrap();
    assert_eq!(serde_json::Value::from(ours), serde_json::from_slice::<serde_json::Value>(JSON).unwrap());
    Case::ours(move || decoder.decode(JSON).unwrap())
}

fn unstructured() -> Case {
    let peer = || serde_json::from_slice::<serde_json::Value>(JSON).unwrap();
    untyped_case().rust("`serde_json::Value`", peer).go("unstructured", "json", &[JSON])
}

fn metadata() -> Case {
    let decoder = codecs().decoder();
    let run = move || decoder.decode_as::<PartialObjectMetadata>(JSON).unwrap();
    assert_eq!(run().object().metadata, pod().metadata);
    let peer = || serde_json::from_slice::<kube_core::PartialObjectMeta<openapi::Pod>>(JSON).unwrap();
    Case::ours(run).rust("kube-core", peer).go("metadata", "json", &[JSON])
}

/// From JSON to JSON, as Go's `StrategicMergePatch` goes. Go checks that our result is its own.
fn strategic_patch() -> Case {
    let patcher = Patcher::for_type::<Pod>();
    let run = move || {
        let patch = Patch::new(PatchType::Strategic, json::from_slice(PATCH).unwrap());
        json::to_vec(&patcher.apply(&patch, json::from_slice(JSON).unwrap()).unwrap()).unwrap()
    };
    let result = run();
    Case::ours(run).go("strategic-patch", "json", &[JSON, PATCH, &result])
}

/// Copies of the pod with distinct names, uids and addresses.
pub fn pods(count: usize) -> impl Iterator<Item = Pod> {
    std::iter::repeat_n(pod(), count).enumerate().map(|(index, mut pod)| {
        pod.metadata.name = format!("{}{index:05x}", pod.metadata.generate_name).into();
        pod.metadata.uid = format!("{index:08x}{}", &pod.metadata.uid[8..]).into();
        let address = format!("10.{}.{}.{}", index >> 16, index >> 8 & 255, index & 255);
        // The kubelet's field set names the address, so it differs from pod to pod.
        let fields = pod.metadata.managed_fields.last_mut().and_then(|entry| entry.fields_v1.as_mut()).unwrap();
        let text = str::from_utf8(fields.as_bytes()).unwrap();
        assert!(text.contains(&*pod.status.pod_ip));
        *fields = FieldsV1::from_bytes(text.replace(&*pod.status.pod_ip, &address)).into();
        pod.status.pod_ip = address.into();
        pod
    })
}

fn list(format: Format) -> (Case, Vec<u8>) {
    let list: List<Pod> = pods(LISTED).collect();
    let bytes = codecs().encoder(format).to_vec(&list).unwrap();
    (decode(&bytes, &list).per(LISTED), bytes)
}
