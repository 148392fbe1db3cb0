//! Kubernetes' own fixtures: one fully populated object of each kind, in each format.

use std::path::PathBuf;

use apimachinery_conformance::{Reference, Tally, files_under, from_base64, read, to_base64, upstream};
use serde_json::json;

use crate::document::{Document, Format, Unknown};

const FORMATS: [(&str, Format); 3] = [("json", Format::PrettyJson), ("yaml", Format::Yaml), ("pb", Format::Protobuf)];

const REMOVED_IN_1_36: [&str; 4] = [
    "autoscaling.v2beta1.HorizontalPodAutoscaler",
    "autoscaling.v2beta2.HorizontalPodAutoscaler",
    "scheduling.k8s.io.v1alpha1.PriorityClass",
    "scheduling.k8s.io.v1alpha1.Workload",
];

struct Fixture {
    name: String,
    directory: PathBuf,
}

impl Fixture {
    fn all(release: &str) -> Vec<Self> {
        let directory = upstream("fixtures").join(release);
        let files = files_under(&directory, "json");
        let names = files.iter().map(|path| path.file_stem().unwrap().to_str().unwrap());
        names
            .filter(|name| !name.ends_with(".after_roundtrip") && !REMOVED_IN_1_36.contains(name))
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
fn every_1_36_fixture_converts_to_each_of_its_forms() {
    let mut tally = Tally::default();
    for fixture in Fixture::all("v1.36") {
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
    assert_eq!(tally.finish(), 185 * 8);
}

#[test]
fn indented_json_converts_to_the_protobuf_that_go_gives() {
    let (mut reference, mut tally) = (Reference::start(), Tally::default());
    for fixture in Fixture::all("v1.36").iter().filter(|fixture| fixture.name != "core.v1.WatchEvent") {
        let input = read(&fixture.path("json"));
        let go = reference.call(&json!({"op": "convert", "input": to_base64(&input)})).unwrap();
        let ours = fixture.decode(&input, Format::Json, Unknown::Refuse).and_then(|read| read.encode(Format::Protobuf));
        tally.same(&fixture.name, ours, &from_base64(go["documents"][0]["protobuf"].as_str().unwrap()));
    }
    assert_eq!(tally.finish(), 184);
}

#[test]
fn the_forms_of_a_1_36_fixture_decode_to_equal_objects() {
    let fixtures = Fixture::all("v1.36");
    assert_eq!(fixtures.len(), 185);
    for fixture in fixtures {
        let [json, yaml, protobuf] = FORMATS.map(|(extension, format)| {
            fixture.decode(&read(&fixture.path(extension)), format, Unknown::Refuse).unwrap()
        });
        assert!(json == yaml && yaml == protobuf, "{}", fixture.name);
    }
}

#[test]
fn fixtures_of_1_35_change_as_they_do_in_go() {
    let (mut tally, mut changed) = (Tally::default(), 0);
    for fixture in Fixture::all("v1.35") {
        for (extension, format) in FORMATS {
            let (before, after) = (fixture.path(extension), fixture.path(&format!("after_roundtrip.{extension}")));
            changed += usize::from(after.exists());
            let ours = fixture.decode(&read(&before), format, Unknown::Drop).and_then(|read| read.encode(format));
            tally.same(before.display(), ours, &read(if after.exists() { &after } else { &before }));
        }
    }
    assert_eq!((tally.finish(), changed), (179 * 3, 60));
}

/// Whether every field of `before` is in `after`, which may have more: 1.36 writes its new fields.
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
fn protobuf_of_1_35_loses_nothing_when_unknown_fields_are_kept() {
    let fixtures = Fixture::all("v1.35");
    assert_eq!(fixtures.len(), 179);
    let mut lossy_when_dropped = 0;
    for fixture in fixtures {
        let before = read(&fixture.path("pb"));
        let [kept, dropped] = [Unknown::Keep, Unknown::Drop].map(|unknown| {
            let after = fixture.decode(&before, Format::Protobuf, unknown).unwrap().encode(Format::Protobuf).unwrap();
            keeps_every_field(&before[4..], &after[4..])
        });
        assert!(kept, "{}", fixture.name);
        lossy_when_dropped += usize::from(!dropped);
    }
    assert!(lossy_when_dropped > 0, "no fixture has a field that 1.36 removed");
}
