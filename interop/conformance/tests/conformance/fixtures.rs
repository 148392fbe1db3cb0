//! Kubernetes' own fixtures: one fully populated object of each kind, in each format.

use std::path::PathBuf;

use apimachinery::{Value, yaml};
use apimachinery_conformance::{Reference, Tally, files_under, fixtures, from_base64, read, to_base64};
use serde_json::json;

use crate::document::{Document, Format, Unknown};

const FORMATS: [(&str, Format); 3] = [("json", Format::PrettyJson), ("yaml", Format::Yaml), ("pb", Format::Protobuf)];

/// What a protobuf document starts with.
const MAGIC: &[u8] = b"k8s\0";

/// The folder of the current release, 1.37, and how many fixtures it has.
const CURRENT: &str = "HEAD";
const CURRENT_COUNT: usize = 193;

/// The older releases, each with the number of its fixtures.
const OLDER: [(&str, usize); 2] = [("v1.36.0", 184), ("v1.35.0", 178)];

/// Kinds of 1.35 that Kubernetes removed before 1.36. They have no types here, so they are read as unstructured.
const WITHOUT_TYPES: [&str; 4] = [
    "autoscaling.v2beta1.HorizontalPodAutoscaler",
    "autoscaling.v2beta2.HorizontalPodAutoscaler",
    "scheduling.k8s.io.v1alpha1.PriorityClass",
    "scheduling.k8s.io.v1alpha1.Workload",
];

/// Fixtures of 1.36 with a field that 1.37 removed. Go drops it, and we keep it as deprecated.
const WITH_REMOVED_FIELDS: [&str; 4] = [
    "core.v1.Pod",
    "resource.k8s.io.v1.ResourceSlice",
    "resource.k8s.io.v1beta1.ResourceSlice",
    "resource.k8s.io.v1beta2.ResourceSlice",
];

struct Fixture {
    name: String,
    directory: PathBuf,
}

impl Fixture {
    fn all(release: &str) -> Vec<Self> {
        let directory = fixtures(release);
        let files = files_under(&directory, "json");
        let names = files.iter().map(|path| path.file_stem().unwrap().to_str().unwrap());
        names
            .filter(|name| !name.ends_with(".after_roundtrip") && !WITHOUT_TYPES.contains(name))
            .map(|name| Self { name: name.to_owned(), directory: directory.clone() })
            .collect()
    }

    fn path(&self, extension: &str) -> PathBuf {
        self.directory.join(format!("{}.{extension}", self.name))
    }

    fn decode(&self, bytes: &[u8], format: Format, unknown: Unknown) -> apimachinery::Result<Document> {
        Document::decode(self.name.rsplit('.').next().unwrap(), bytes, format, unknown)
    }
}

#[test]
fn every_current_fixture_converts_to_each_of_its_forms() {
    let mut tally = Tally::default();
    for fixture in Fixture::all(CURRENT) {
        for (source, format) in FORMATS {
            let case = format!("{}.{source}", fixture.name);
            let decoded = fixture.decode(&read(&fixture.path(source)), format, Unknown::Refuse);
            let Some(document) = tally.ok(&case, decoded) else { continue };
            // Raw fragments carry their indentation from JSON into protobuf; see the next test.
            for (target, format) in FORMATS.into_iter().filter(|(target, _)| (source, *target) != ("json", "pb")) {
                tally.same(format!("{case} to {target}"), document.encode(format), &read(&fixture.path(target)));
            }
        }
    }
    assert_eq!(tally.finish(), CURRENT_COUNT * 8);
}

#[test]
fn indented_json_converts_to_the_protobuf_that_go_gives() {
    let (mut reference, mut tally) = (Reference::start(), Tally::default());
    for fixture in Fixture::all(CURRENT).iter().filter(|fixture| fixture.name != "core.v1.WatchEvent") {
        let input = read(&fixture.path("json"));
        let go = reference.call(&json!({"op": "convert", "input": to_base64(&input)})).unwrap();
        let ours = fixture.decode(&input, Format::Json, Unknown::Refuse).and_then(|read| read.encode(Format::Protobuf));
        tally.same(&fixture.name, ours, &from_base64(go["documents"][0]["protobuf"].as_str().unwrap()));
    }
    assert_eq!(tally.finish(), CURRENT_COUNT - 1);
}

#[test]
fn the_forms_of_a_current_fixture_decode_to_equal_objects() {
    let fixtures = Fixture::all(CURRENT);
    assert_eq!(fixtures.len(), CURRENT_COUNT);
    for fixture in fixtures {
        let [json, yaml, protobuf] = FORMATS.map(|(extension, format)| {
            fixture.decode(&read(&fixture.path(extension)), format, Unknown::Refuse).unwrap()
        });
        assert!(json == yaml && yaml == protobuf, "{}", fixture.name);
    }
}

/// Go writes some old fixtures differently today, and keeps that output beside them.
#[test]
fn older_fixtures_are_written_as_go_writes_them() {
    for (release, count) in OLDER {
        let mut tally = Tally::default();
        let differing: &[&str] = if release == "v1.36.0" { &WITH_REMOVED_FIELDS } else { &[] };
        for fixture in Fixture::all(release).iter().filter(|fixture| !differing.contains(&&*fixture.name)) {
            for (extension, format) in FORMATS {
                let before = fixture.path(extension);
                let after = fixture.path(&format!("after_roundtrip.{extension}"));
                let wanted = read(if after.exists() { &after } else { &before });
                let ours = fixture.decode(&read(&before), format, Unknown::Drop).and_then(|read| read.encode(format));
                tally.same(before.display(), ours, &wanted);
            }
        }
        assert_eq!(tally.finish(), (count - differing.len()) * 3, "{release}");
    }
}

#[test]
fn every_field_of_1_36_still_has_a_place_in_the_types() {
    for fixture in Fixture::all("v1.36.0") {
        for (extension, format) in FORMATS {
            let decoded = fixture.decode(&read(&fixture.path(extension)), format, Unknown::Refuse);
            assert_eq!(decoded.err(), None, "{}.{extension}", fixture.name);
        }
    }
}

#[test]
fn kinds_without_types_are_read_and_written_as_unstructured() {
    for name in WITHOUT_TYPES {
        let fixture = Fixture { name: name.to_owned(), directory: fixtures("v1.35.0") };
        for extension in ["json", "yaml"] {
            let documents = Document::decode_stream(&read(&fixture.path(extension)), true).unwrap();
            assert!(documents[0].encode(Format::Yaml).unwrap() == read(&fixture.path("yaml")), "{name}.{extension}");
        }
    }
}

/// Whether every value of `before` is in `after`, which may have more members.
fn keeps_every_value(before: &Value, after: &Value) -> bool {
    match (before, after) {
        (Value::Map(before), Value::Map(after)) => {
            before.iter().all(|(key, old)| after.get(key).is_some_and(|new| keeps_every_value(old, new)))
        }
        (Value::List(before), Value::List(after)) => {
            before.len() == after.len() && before.iter().zip(after).all(|(old, new)| keeps_every_value(old, new))
        }
        _ => before == after,
    }
}

#[test]
fn older_json_and_yaml_lose_nothing() {
    for (release, count) in OLDER {
        let fixtures = Fixture::all(release);
        assert_eq!(fixtures.len(), count, "{release}");
        for fixture in fixtures {
            for (extension, format) in [("json", Format::Json), ("yaml", Format::Yaml)] {
                let path = fixture.path(extension);
                let before = read(&path);
                let after = fixture.decode(&before, format, Unknown::Keep).unwrap().encode(format).unwrap();
                let [before, after] = [before, after].map(|bytes| yaml::from_slice::<Value>(&bytes).unwrap());
                assert!(keeps_every_value(&before, &after), "{}", path.display());
            }
        }
    }
}

/// Whether every field of `before` is in `after`, which may have more: a newer release writes its new fields.
fn keeps_every_field(before: &[u8], after: &[u8]) -> bool {
    before == after
        || records(before).zip(records(after)).is_some_and(|(before, after)| {
            !before.is_empty()
                && before.iter().all(|(key, old)| {
                    let is_message = key & 7 == 2;
                    let kept = |new: &[u8]| *old == new || is_message && keeps_every_field(old, new);
                    after.iter().any(|(other, new)| key == other && kept(new))
                })
        })
}

/// The keys and payloads of a message, if the bytes are one.
fn records(mut message: &[u8]) -> Option<Vec<(usize, &[u8])>> {
    fn varint<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
        bytes.split_off(..=bytes.iter().position(|byte| *byte < 0x80)?)
    }
    let number = |varint: &[u8]| varint.iter().rfold(0, |high, byte| high << 7 | usize::from(byte & 0x7f));
    let mut records = Vec::new();
    while !message.is_empty() {
        let (key, first) = (number(varint(&mut message)?), varint(&mut message)?);
        match key & 7 {
            0 => records.push((key, first)),
            2 => records.push((key, message.split_off(..number(first))?)),
            _ => return None,
        }
    }
    Some(records)
}

#[test]
fn older_protobuf_loses_nothing() {
    let mut lossy_when_dropped = 0;
    for (release, count) in OLDER {
        let fixtures = Fixture::all(release);
        assert_eq!(fixtures.len(), count, "{release}");
        for fixture in fixtures {
            let before = read(&fixture.path("pb"));
            let loses_nothing = |unknown| {
                let decoded = fixture.decode(&before, Format::Protobuf, unknown).unwrap();
                let after = decoded.encode(Format::Protobuf).unwrap();
                keeps_every_field(&before[MAGIC.len()..], &after[MAGIC.len()..])
            };
            assert!(loses_nothing(Unknown::Keep), "{release}/{}", fixture.name);
            if !loses_nothing(Unknown::Drop) {
                lossy_when_dropped += 1;
            }
        }
    }
    assert!(lossy_when_dropped > 0, "the comparison does not notice a dropped field");
}
