//! Files as people type and save them, beside what Go makes of each.

use apimachinery::codec::{CodecFactory, FieldValidation, Format, Typing};
use apimachinery::scheme::Scheme;
use apimachinery::{Error, Result, json, yaml};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

/// All documents of an input, written again.
#[derive(Debug, Default)]
struct Outcome {
    json: String,
    yaml: Vec<String>,
    findings: Vec<Error>,
}

fn convert(codecs: &CodecFactory, row: &Value) -> Result<Outcome> {
    let input = match row["input"].as_str() {
        Some(text) => text.into(),
        None => STANDARD.decode(row["input_base64"].as_str().unwrap()).unwrap(),
    };
    let decoder = codecs
        .decoder()
        .drop_unknown(true)
        .typing(if row["mode"] == "typed" { Typing::Typed } else { Typing::Unstructured })
        .field_validation(if row["strict"] == true { FieldValidation::Strict } else { FieldValidation::Warn });
    let mut outcome = Outcome::default();
    for decoded in decoder.documents(&input) {
        let decoded = decoded?;
        let write = |format| String::from_utf8(codecs.encoder(format).to_vec(decoded.object()).unwrap()).unwrap();
        outcome.json += &write(Format::Json);
        outcome.yaml.push(write(Format::Yaml));
        outcome.findings.extend_from_slice(decoded.findings());
    }
    Ok(outcome)
}

/// The documents of `json`, with null for every empty list, map and string.
fn without_empties(json: &str) -> Vec<Value> {
    fn erase(value: Value) -> Value {
        match value {
            Value::Array(items) if !items.is_empty() => items.into_iter().map(erase).collect(),
            Value::Object(map) if !map.is_empty() => map.into_iter().map(|(key, value)| (key, erase(value))).collect(),
            Value::Array(_) | Value::Object(_) => Value::Null,
            Value::String(text) if text.is_empty() => Value::Null,
            other => other,
        }
    }
    json.lines().map(|line| erase(serde_json::from_str(line).unwrap())).collect()
}

/// Our YAML must read back as the JSON. It must also be Go's, unless Go's does not read back.
fn yaml_holds(row: &Value, outcome: &Outcome) -> bool {
    let reads_back = |yaml: &str, json: &str| yaml::from_str::<apimachinery::Value>(yaml) == json::from_str(json);
    outcome.yaml.iter().zip(outcome.json.lines()).all(|(ours, json)| {
        let gos = row["want_yaml"].as_str().filter(|gos| reads_back(gos, json));
        reads_back(ours, json) && gos.is_none_or(|gos| ours == gos)
    })
}

/// Whether `outcome` is right. A row's `leeway` marks where Go's answer is not the only right one.
fn holds(row: &Value, outcome: &Result<Outcome>) -> bool {
    let want = row["want_json"].as_str();
    let Ok(outcome) = outcome else {
        return want.is_none() || row["leeway"] == "loses" || row["leeway"] == "either";
    };
    match (row["leeway"].as_str(), want) {
        // Go drops content here: we say so, or we keep more than it does.
        (Some("loses"), Some(want)) => !outcome.findings.is_empty() || outcome.json.len() > want.len(),
        (Some("empty"), Some(want)) => without_empties(&outcome.json) == without_empties(want),
        (Some("either"), None) => true,
        (_, Some(want)) => outcome.json == want && yaml_holds(row, outcome),
        (_, None) => false,
    }
}

#[test]
fn every_input_means_what_it_means_to_go() {
    let codecs = CodecFactory::new(Scheme::builder().install(apimachinery_api::register).build().unwrap());
    let rows = include_str!("../data/input.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut failures = Vec::new();
    for row in rows {
        let outcome = convert(&codecs, &row);
        if !holds(&row, &outcome) {
            failures.push(format!("{row}\n  gave {outcome:?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
