//! The four decoders: typed, unstructured, and of a bare value.

use apimachinery::codec::{Decoder, Format, Typing};
use apimachinery::{Value, cbor, json, yaml};

use crate::round_trip::{CODECS, LIMITS, same, survives_every_format};

/// JSON round-trips, and means what it means to serde_json.
pub fn json(input: &[u8]) {
    objects(CODECS.decoder().format(Format::Json), input);
    let Ok(ours) = json::from_slice::<Value>(input) else { return };
    value(&ours);
    if let Ok(theirs) = serde_json::from_slice::<serde_json::Value>(input) {
        // `-0` is an integer to Go, and a float to serde_json.
        assert!(same(&ours, &theirs.clone().into(), false), "{ours:?} is {theirs} to serde_json");
    }
}

/// YAML round-trips, and its two readers agree.
pub fn yaml(input: &[u8]) {
    // Detection tries JSON first on flow style, and falls back.
    objects(CODECS.decoder(), input);
    // `yaml::from_slice` has the default limits, within which aliases may expand to 32 MiB.
    if input.iter().filter(|&&byte| byte == b'*').count() > 12 {
        return;
    }
    let read = yaml::from_slice::<Value>(input);
    read.iter().for_each(value);
    // The quick scanner leaves CRLF to the full parser.
    if let Some(text) = str::from_utf8(input).ok().filter(|text| !text.contains('\r')) {
        let fully = yaml::from_slice::<Value>(text.replace('\n', "\r\n").as_bytes());
        assert_eq!(read.as_ref().ok(), fully.as_ref().ok(), "with LF {read:?}, with CRLF {fully:?}");
    }
}

/// Protobuf round-trips.
pub fn protobuf(input: &[u8]) {
    objects(CODECS.decoder().format(Format::Protobuf), input);
}

/// CBOR round-trips.
pub fn cbor(input: &[u8]) {
    objects(CODECS.decoder().format(Format::Cbor), input);
    cbor::from_slice::<Value>(input).iter().for_each(value);
}

fn objects(decoder: Decoder, input: &[u8]) {
    let decoder = decoder.limits(LIMITS);
    let has_findings = documents(&decoder, input);
    if has_findings {
        // Only without its unknown fields can an object cross to or from protobuf.
        documents(&decoder.clone().drop_unknown(true), input);
    }
    documents(&decoder.typing(Typing::Unstructured), input);
}

/// Checks each document, and tells whether any had a finding.
fn documents(decoder: &Decoder, input: &[u8]) -> bool {
    let mut has_findings = false;
    for (index, outcome) in decoder.documents(input).enumerate() {
        assert!(index <= input.len(), "the documents do not end");
        let problems = match &outcome {
            Ok(decoded) => {
                survives_every_format(decoded);
                has_findings |= !decoded.findings().is_empty();
                decoded.findings()
            }
            Err(error) => std::slice::from_ref(error),
        };
        assert!(problems.iter().all(|problem| !problem.to_string().is_empty()));
    }
    has_findings
}

fn value(value: &Value) {
    let through_text = [
        json::from_slice(&json::to_vec(value).unwrap()),
        json::from_str(&json::to_string_pretty(value).unwrap()),
        yaml::from_str(&yaml::to_string(value).unwrap()),
    ];
    for again in through_text.map(Result::unwrap) {
        assert!(same(value, &again, false), "{value:?} became {again:?}");
    }
    assert_eq!(&cbor::from_slice::<Value>(&cbor::to_vec(value).unwrap()).unwrap(), value);
}
