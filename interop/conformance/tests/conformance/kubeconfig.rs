//! The recorded answers of clientcmd, which the client's own tests rely on.

use std::path::Path;

use apimachinery::yaml;
use apimachinery_conformance::{Reference, read};
use serde_json::{Value, json};

#[test]
fn go_still_resolves_kubeconfigs_as_recorded() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../client/tests/data");
    let cases: Vec<apimachinery::Value> = yaml::from_slice(&read(&data.join("kubeconfigs.yaml"))).unwrap();
    let mut reference = Reference::start();
    let mut answers = Vec::new();
    for case in cases {
        let mut request = serde_json::to_value(case).unwrap();
        request["op"] = "kubeconfig".into();
        answers.push(json!({"go": reference.call(&request).unwrap(), "name": request["name"]}));
    }

    let recording = data.join("kubeconfigs.jsonl");
    if std::env::var_os("APIMACHINERY_RECORD").is_some() {
        let lines: Vec<String> = answers.iter().map(|answer| format!("{answer}\n")).collect();
        std::fs::write(&recording, lines.concat()).unwrap();
    }
    let recorded = read(&recording);
    let recorded: Vec<Value> =
        serde_json::Deserializer::from_slice(&recorded).into_iter().map(Result::unwrap).collect();
    for (answer, recorded) in answers.iter().zip(&recorded) {
        assert_eq!(answer, recorded);
    }
    assert_eq!(answers.len(), recorded.len());
    assert!(answers.len() >= 60, "{}", answers.len());
}
