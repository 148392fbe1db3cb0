//! Go's zero values and sparse random objects, which show the omit rules that full fixtures hide.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use apimachinery::GroupVersionKind;
use apimachinery_conformance::{Tally, files_under, from_base64, read, samples};
use serde_json::Value;

use crate::document::{CODECS, Document, Format, Unknown};

pub static SAMPLES: LazyLock<Vec<Value>> = LazyLock::new(samples);

/// A type's zero value and its random objects.
const PER_TYPE: usize = 21;
const COUNT: usize = 355 * PER_TYPE;

const FORMATS: [(&str, Format); 4] =
    [("json", Format::Json), ("yaml", Format::Yaml), ("protobuf", Format::Protobuf), ("cbor", Format::Cbor)];

fn bytes(encodings: &Value, format: &str) -> Option<Vec<u8>> {
    let text = encodings[format].as_str()?;
    Some(if matches!(format, "protobuf" | "cbor") { from_base64(text) } else { text.into() })
}

fn converts_from((source, format): (&str, Format)) -> usize {
    assert_eq!(SAMPLES.len(), COUNT);
    let mut tally = Tally::default();
    for sample in &*SAMPLES {
        let Some(input) = bytes(sample, source) else { continue };
        let decoded = Document::decode(sample["kind"].as_str().unwrap(), &input, format, Unknown::Refuse);
        let Some(document) = tally.ok(&sample["name"], decoded) else { continue };
        let wanted = sample["after"].get(source).unwrap_or(sample);
        for (target, format) in FORMATS {
            if let Some(go) = bytes(wanted, target) {
                tally.same(format!("{} to {target}", sample["name"]), document.encode(format), &go);
            }
        }
    }
    tally.finish()
}

// Table has no protobuf form, so its samples have fewer conversions.

#[test]
fn json_converts_to_every_format_as_in_go() {
    assert_eq!(converts_from(FORMATS[0]), COUNT * 4 - PER_TYPE);
}

#[test]
fn yaml_converts_to_every_format_as_in_go() {
    assert_eq!(converts_from(FORMATS[1]), COUNT * 4 - PER_TYPE);
}

#[test]
fn protobuf_converts_to_every_format_as_in_go() {
    assert_eq!(converts_from(FORMATS[2]), (COUNT - PER_TYPE) * 4);
}

#[test]
fn cbor_converts_to_every_format_as_in_go() {
    assert_eq!(converts_from(FORMATS[3]), COUNT * 4 - PER_TYPE);
}

#[test]
fn the_scheme_has_the_kinds_that_go_has() {
    let names = SAMPLES.iter().map(|sample| sample["name"].as_str().unwrap().split('#').next().unwrap().to_owned());
    let go: BTreeSet<_> = names.filter(|name| name != "v1/WatchEvent").collect();
    // The samples have the options kinds of every group only once, under v1.
    let repeated = |gvk: &GroupVersionKind| {
        !gvk.group().is_empty() && gvk.kind().ends_with("Options") && go.contains(&format!("v1/{}", gvk.kind()))
    };
    let ours = CODECS.scheme().gvks().into_iter().filter(|gvk| !repeated(gvk));
    // Kubernetes removed these, and we keep them as deprecated.
    let removed = |gvk: &GroupVersionKind| {
        gvk.group_version().to_string() == "scheduling.k8s.io/v1alpha2" || gvk.kind() == "PodStatusResult"
    };
    let ours = ours.filter(|gvk| !removed(gvk));
    assert_eq!(ours.map(|gvk| format!("{}/{}", gvk.group_version(), gvk.kind())).collect::<BTreeSet<_>>(), go);
}

/// The ledger's structs, by names such as `meta/v1.Status`.
#[derive(Default)]
struct Ledger {
    fields: BTreeMap<String, Vec<Value>>,
    /// By `apiVersion` and kind.
    kinds: BTreeMap<(String, String), String>,
}

impl Ledger {
    fn read() -> Self {
        let mut ledger = Self::default();
        for path in files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../api/ledger"), "jsonl") {
            let text = read(&path);
            let mut records = serde_json::Deserializer::from_slice(&text).into_iter::<Value>().map(Result::unwrap);
            let header = records.next().unwrap();
            let package = header["package"].as_str().unwrap();
            let version = package.rsplit('/').next().unwrap();
            let api_version = header["group"].as_str().map_or(version.into(), |group| format!("{group}/{version}"));
            let mut owner = String::new();
            for record in records {
                if let Some(name) = record["name"].as_str() {
                    owner = format!("{package}.{name}");
                } else if record["field"].is_string() {
                    ledger.fields.entry(owner.clone()).or_default().push(record.clone());
                }
                if let Some(kind) = record["kind"].as_str() {
                    ledger.kinds.insert((api_version.clone(), kind.into()), owner.clone());
                }
            }
        }
        ledger
    }

    /// Takes the fields that `value` sets out of `unseen`.
    fn cross_off(&self, owner: &str, value: &Value, unseen: &mut BTreeSet<String>) {
        let package = owner.split('.').next().unwrap();
        for field in self.fields.get(owner).into_iter().flatten() {
            let member = field["json"].as_str().map_or(value, |name| &value[name]);
            if member.is_null() || *member == "" || *member == 0 || *member == false {
                continue;
            }
            unseen.remove(&format!("{owner}.{}", field["field"]));
            let name = field["type"].as_str().unwrap().trim_start_matches(['*', '[', ']']);
            let name = if name.contains('.') { name.into() } else { format!("{package}.{name}") };
            for element in member.as_array().map_or(std::slice::from_ref(member), Vec::as_slice) {
                self.cross_off(&name, element, unseen);
            }
        }
    }
}

/// The meta types are written by hand, so a field that no sample sets could be missing or wrong.
#[test]
fn the_samples_set_every_field_of_the_meta_types() {
    let ledger = Ledger::read();
    let meta = ledger.fields.iter().filter(|(owner, _)| owner.starts_with("meta/v1."));
    let mut unseen: BTreeSet<_> = meta
        .flat_map(|(owner, fields)| fields.iter().map(move |field| format!("{owner}.{}", field["field"])))
        .collect();
    assert!(unseen.len() > 100);
    for sample in &*SAMPLES {
        let [api_version, kind, json] = ["api_version", "kind", "json"].map(|key| sample[key].as_str().unwrap());
        let owner = ledger.kinds.get(&(api_version.into(), kind.into())).cloned();
        let owner = owner.unwrap_or_else(|| format!("meta/v1.{kind}"));
        ledger.cross_off(&owner, &serde_json::from_str(json).unwrap(), &mut unseen);
    }
    assert_eq!(unseen, BTreeSet::new());
}
