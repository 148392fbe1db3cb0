//! The recorded errors for metadata and conditions, which the library's own tests rely on.

use std::path::Path;

use apimachinery_conformance::{Reference, read};
use serde_json::Value;

#[test]
fn go_still_gives_the_recorded_errors() {
    let rows = read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/validation.jsonl"));
    let mut reference = Reference::start();
    let mut compared = 0;
    for row in serde_json::Deserializer::from_slice(&rows).into_iter::<Value>() {
        let mut row = row.unwrap();
        if row["check"] != "metadata" && row["check"] != "conditions" {
            continue;
        }
        row["op"] = "validate".into();
        let go = reference.call(&row).unwrap();
        assert_eq!(go["want"], row["want"]);
        assert_eq!(go["want_update"], row["want_update"]);
        compared += 1;
    }
    assert!(compared >= 50, "{compared}");
}
