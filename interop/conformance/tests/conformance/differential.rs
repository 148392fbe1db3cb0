//! Mutated documents, read by Go and by us. Every difference must be of a class that the docs list.

mod classes;
mod evidence;
mod mutate;
mod records;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{LazyLock, Mutex};

use apimachinery::Error;
use apimachinery::codec::{Format, Typing};
use apimachinery_conformance::{Random, Reference, files_under, from_base64, number_from, read, samples_per_kind};
use serde_json::{Value, json};

use self::classes::CLASSES;
use crate::document::CODECS;

/// In a larger document, a mutation only costs more.
const MAX_SEED_BYTES: usize = 700;
const BATCH: usize = 250;

static REFERENCE: LazyLock<Mutex<Reference>> = LazyLock::new(|| Reference::start().into());

/// One input, and what each side made of it: a line of JSON for each document.
#[derive(Clone)]
struct Case {
    input: Vec<u8>,
    typed: bool,
    ours: Result<Vec<u8>, Error>,
    findings: Vec<Error>,
    go: Result<Vec<u8>, String>,
}

impl Case {
    fn new(input: Vec<u8>, typed: bool, go: Result<Vec<u8>, String>) -> Self {
        let typing = if typed { Typing::Mixed } else { Typing::Unstructured };
        let decoder = CODECS.decoder().typing(typing).drop_unknown(true);
        let (mut lines, mut findings) = (Vec::new(), Vec::new());
        let outcome = decoder.documents(&input).try_for_each(|decoded| {
            let decoded = decoded?;
            findings.extend_from_slice(decoded.findings());
            CODECS.encoder(Format::Json).encode_as(decoded.object(), decoded.gvk(), &mut lines)
        });
        Self { input, typed, ours: outcome.map(|()| lines), findings, go }
    }

    /// How the two agree, or else the class of their difference.
    fn class(&self) -> Option<&'static str> {
        match (&self.ours, &self.go) {
            (Err(_), Err(_)) => Some("(both refuse)"),
            (Ok(ours), Ok(go)) if ours == go => Some("(both write the same bytes)"),
            _ => CLASSES.iter().find(|class| (class.holds)(self)).map(|class| class.listed),
        }
    }

    fn describe(&self) -> Value {
        let text = |bytes: &[u8]| bytes.escape_ascii().to_string();
        json!({
            "input": text(&self.input),
            "typed": self.typed,
            "ours": self.ours.as_deref().map(text).map_err(Error::to_string),
            "findings": self.findings.iter().map(Error::to_string).collect::<Vec<_>>(),
            "go": self.go.as_deref().map(text),
        })
    }
}

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

/// Small documents in JSON, YAML and protobuf, as pools that are drawn from equally often.
fn seeds() -> Vec<Vec<Vec<u8>>> {
    let samples = samples_per_kind(2);
    let sampled = |format: &str, bytes: fn(&str) -> Vec<u8>| {
        let kinds = samples.iter().filter(|sample| sample["kind"] != "WatchEvent");
        kinds.filter_map(|sample| sample[format].as_str().map(bytes)).collect::<Vec<_>>()
    };
    let vectors = read(&root().join("api/tests/data/input.jsonl"));
    let rows = serde_json::Deserializer::from_slice(&vectors).into_iter::<Value>();
    let written = |extension| {
        let files = ["examples", "fuzz/seeds"].into_iter().flat_map(|it| files_under(&root().join(it), extension));
        files.map(|path| read(&path)).collect::<Vec<_>>()
    };
    let mut pools = vec![
        rows.filter_map(|row| row.unwrap()["input"].as_str().map(Vec::from)).collect(),
        sampled("json", |text| text.into()),
        sampled("yaml", |text| text.into()),
        sampled("protobuf", from_base64),
        written("json"),
        written("yaml"),
        written("pb"),
    ];
    for pool in &mut pools {
        pool.retain(|seed| seed.len() <= MAX_SEED_BYTES && !stalls_go(seed));
        assert!(!pool.is_empty());
    }
    pools
}

/// Reads each input on both sides. Its flag says whether to read known kinds as their types.
fn compare(inputs: Vec<(Vec<u8>, bool)>) -> Vec<Case> {
    let answers = REFERENCE.lock().unwrap().read(inputs.iter().map(|(input, typed)| (&input[..], *typed)));
    inputs.into_iter().zip(answers).map(|((input, typed), go)| Case::new(input, typed, go)).collect()
}

/// The seeds that Go accepts. Mutating the others would mostly give two errors, which compares nothing.
/// Our own decoder has no say here, or a regression in it would remove the seeds that show it.
fn valid_seeds() -> Vec<Vec<Vec<u8>>> {
    let mut pools = Vec::new();
    for pool in seeds() {
        let cases = compare(pool.into_iter().map(|seed| (seed, true)).collect());
        let valid: Vec<_> = cases.into_iter().filter(|case| case.go.is_ok()).map(|case| case.input).collect();
        assert!(!valid.is_empty());
        pools.push(valid);
    }
    pools
}

#[test]
fn the_seeds_themselves_mean_what_they_mean_to_go() {
    for pool in seeds() {
        for typed in [true, false] {
            for case in compare(pool.iter().map(|seed| (seed.clone(), typed)).collect()) {
                assert!(case.class().is_some(), "{}", case.describe());
            }
        }
    }
}

/// Go would not finish reading a quantity with such an exponent.
fn stalls_go(input: &[u8]) -> bool {
    input.windows(7).any(|window| {
        matches!(window[..2], [b'e' | b'E', b'+' | b'-' | b'0'..=b'9']) && window[2..].iter().all(u8::is_ascii_digit)
    })
}

#[test]
fn mutated_documents_mean_what_they_mean_to_go() {
    let (pools, mut random) = (valid_seeds(), Random::seeded());
    let total = number_from("APIMACHINERY_MUTATIONS", 4000);
    let (mut counts, mut unexplained) = (BTreeMap::<_, usize>::new(), Vec::new());
    for done in (0..total).step_by(BATCH) {
        let mutated = std::iter::repeat_with(|| {
            let pool = random.pick(&pools);
            (mutate::document(random.pick(pool).as_slice(), &mut random), random.below(3) > 0)
        });
        let batch: Vec<_> = mutated.filter(|(input, _)| !stalls_go(input)).take(BATCH.min(total - done)).collect();
        for case in compare(batch) {
            match case.class() {
                Some(class) => *counts.entry(class).or_default() += 1,
                None => unexplained.push(case.describe().to_string()),
            }
        }
    }
    for (class, count) in &counts {
        println!("{count:>7} {class}");
    }
    let report = Path::new(env!("CARGO_TARGET_TMPDIR")).join("differential.jsonl");
    std::fs::write(&report, unexplained.join("\n")).unwrap();
    assert!(unexplained.is_empty(), "{} of no class, in {}:\n{}", unexplained.len(), report.display(), unexplained[0]);
    assert!(counts["(both write the same bytes)"] > total / 4, "the mutations leave too little to compare");
}

/// Cases that only one in some hundred thousand mutations leads to.
#[test]
fn rare_documents_are_of_the_expected_class() {
    let yaml = |rest: &str| format!("apiVersion: v1\nkind: ConfigMap\n{rest}").into_bytes();
    let json = r#"{"apiVersion":"v1","kind":"ConfigMap""#;
    let protobuf = |kind: &str, message: &[u8]| {
        let record = |tag: u8, content: &[u8]| [&[tag << 3 | 2, content.len() as u8], content].concat();
        [b"k8s\0".to_vec(), record(1, &[record(1, b"v1"), record(2, kind.as_bytes())].concat()), record(2, message)]
            .concat()
    };
    let cases = [
        (format!("{json}}}{json},\"metad\nata\":{{}}}}").into_bytes(), "(both refuse)"),
        ([&b"---#\0one\n"[..], &yaml("")].concat(), "(both refuse)"),
        (["---# o\u{85}ne\n".as_bytes(), &yaml("")].concat(), "(both refuse)"),
        (["--- # one\u{2028}data: {a: b}\n".as_bytes(), &yaml("")].concat(), "(both write the same bytes)"),
        ([&b"---\n---\x0b\n---\n"[..], &yaml("")].concat(), "(both write the same bytes)"),
        (yaml("data: {k :, j: a}"), "`{k :, j: 1}`"),
        (yaml("data: {? a\n b: c, ? &e e\n f: g}"), "(both write the same bytes)"),
        // A limit with two values, of which the first is cut short, or is not.
        (protobuf("ResourceQuota", b"\x12\x0e\x0a\x0c\x0a\x01k\x12\x02\x0a\x1e\x12\x03\x0a\x012"), "(both refuse)"),
        (
            protobuf("ResourceQuota", b"\x12\x0f\x0a\x0d\x0a\x01k\x12\x03\x0a\x011\x12\x03\x0a\x012"),
            "(both write the same bytes)",
        ),
        (protobuf("Secret", b"\x12\x09\x0a\x01k\x12\x01a\x12\x01b"), "(both write the same bytes)"),
        // A target port of type 7, and then one of type 0.
        (
            protobuf("Service", b"\x12\x0c\x0a\x0a\x22\x02\x08\x07\x22\x04\x08\x00\x10\x50"),
            "An `IntOrString` type other than 0 or 1",
        ),
    ];
    for (input, class) in cases {
        let go = REFERENCE.lock().unwrap().read([(&input[..], true)].into_iter()).remove(0);
        let case = Case::new(input, true, go);
        assert_eq!(case.class(), Some(class), "{}", case.describe());
    }

    // Go's answer varies from run to run.
    let twice = yaml("data: {true: a, \"true\": b}");
    let answers = REFERENCE.lock().unwrap().read(std::iter::repeat_n((&twice[..], true), 200));
    let classes = BTreeSet::from_iter(answers.into_iter().map(|go| Case::new(twice.clone(), true, go).class()));
    assert_eq!(classes, BTreeSet::from([Some("(both write the same bytes)"), Some("Two spellings of one key")]));
}

#[test]
fn every_class_of_difference_is_in_the_docs() {
    let pages = ["docs/compatibility.md", "docs/yaml.md"].map(|page| read(&root().join(page))).concat();
    let text = String::from_utf8(pages).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    let missing: Vec<_> = CLASSES.iter().map(|class| class.listed).filter(|listed| !text.contains(listed)).collect();
    assert!(missing.is_empty(), "{missing:#?}");
}
