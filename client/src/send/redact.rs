//! Takes a Secret's values out of the server's reason for refusing it.
//!
//! When a patch does not decode, kube-apiserver quotes the whole patched object, with the values that were stored.
//! We know its wording, and cut those out. An admission webhook has words of its own, so we also look for the values
//! that were sent.

use std::cmp::Reverse;

use apimachinery::meta::Status;
use apimachinery::rest::Request;
use apimachinery::{Map, Reflect, Str, Value, protobuf, yaml};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytes::Bytes;

const INVALID_VALUE: &str = "Invalid value: ";

/// What kube-apiserver writes just before a value, or before text that may have one.
const BEFORE_A_VALUE: [&str; 12] = [
    // Validation, and a patch whose result does not decode.
    INVALID_VALUE,
    // An apply that does not fit the schema.
    ", got ",
    // Go's own way to print a map, as in the errors of a strategic patch.
    "map[",
    "unknown patch type: ",
    // The parsers.
    "cannot unmarshal number ",
    "invalid character ",
    "yaml: ",
    // The start of the body follows.
    "is unrecognized (must be of type Secret): ",
    "is unrecognized (must be of type TokenReview): ",
    // A JSON Patch can copy a stored value to any other field.
    "the name of the object ",
    "no kind ",
    "parsing ",
];

/// A shorter value would match inside ordinary words, and the gaps would give it away.
const MIN_SENT_LENGTH: usize = 4;

const REDACTED: &str = "<redacted>";

/// Hides the values in `status`, if `request` was about objects that hold secrets.
pub(super) fn secrets(request: &http::Request<Bytes>, status: &mut Status) {
    if !is_about_secrets(request) {
        return;
    }
    let sent = sent_values(request.body());
    status.message = without_sent(&without_values(&status.message), &sent).into();
    if let Some(details) = &mut status.details {
        for cause in &mut details.causes {
            cause.message = without_sent(&without_values(&cause.message), &sent).into();
        }
    }
}

/// Hides the values in a warning that came with the answer to `request`.
pub(super) fn warning(request: &http::Request<Bytes>, text: String) -> String {
    if is_about_secrets(request) { without_sent(&without_values(&text), &sent_values(request.body())) } else { text }
}

fn is_about_secrets(request: &http::Request<Bytes>) -> bool {
    let Ok(request) = Request::try_from(request) else { return false };
    request.gvr().is_some_and(|gvr| matches!(gvr.resource(), "secrets" | "tokenreviews"))
}

/// The fields of Kubernetes' Secret that hold its values.
#[derive(Reflect)]
struct SecretValues {
    #[api(tag = 2)]
    data: Map<Bytes>,
    #[api(tag = 4)]
    string_data: Map<Str>,
}

/// The values in a Secret or in a patch of one, each as text and as base64, with the longest first.
fn sent_values(body: &[u8]) -> Vec<String> {
    let document: Value = if body.starts_with(b"k8s\0") {
        protobuf::from_slice::<SecretValues>(body).and_then(|secret| Value::from_typed(&secret)).unwrap_or_default()
    } else {
        yaml::from_slice(body).unwrap_or_default()
    };
    let mut places = vec![&document["data"], &document["stringData"]];
    for operation in document.as_list().unwrap_or_default() {
        if !operation["path"].as_str().unwrap_or_default().starts_with("/metadata") {
            places.push(&operation["value"]);
        }
    }

    let mut values = Vec::new();
    while let Some(place) = places.pop() {
        if let Some(members) = place.as_map() {
            places.extend(members.values());
        }
        let Some(text) = place.as_str() else { continue };
        // A file's last newline is seldom quoted with the rest.
        values.push(text.trim().to_owned());
        values.push(STANDARD.encode(text));
        if let Ok(decoded) = STANDARD.decode(text) {
            values.push(String::from_utf8_lossy(&decoded).trim().to_owned());
        }
    }
    values.retain(|value| value.len() >= MIN_SENT_LENGTH);
    values.sort_by_key(|value| Reverse(value.len()));
    values
}

fn without_sent(text: &str, sent: &[String]) -> String {
    let mut text = text.to_owned();
    for value in sent {
        text = text.replace(value, REDACTED);
    }
    text
}

fn without_values(mut text: &str) -> String {
    let mut kept = String::new();
    while let Some(start) = BEFORE_A_VALUE.iter().filter_map(|words| Some(text.find(words)? + words.len())).min() {
        let (before, value) = text.split_at(start);
        kept.push_str(before);
        kept.push_str(REDACTED);
        // Only an invalid string has an end that can be found for certain, and the reason follows it.
        text = if before.ends_with(INVALID_VALUE) { after_string(value).unwrap_or_default() } else { "" };
    }
    kept.push_str(text);
    kept
}

/// What follows the quoted string that `text` starts with.
fn after_string(text: &str) -> Option<&str> {
    let mut characters = text.strip_prefix('"')?.chars();
    loop {
        match characters.next()? {
            '"' => return Some(characters.as_str()),
            '\\' => characters.next()?,
            _ => continue,
        };
    }
}
