//! The statuses and reviews that the library's tests compare with are what Go writes today.

use apimachinery_conformance::Reference;
use serde_json::{Value, json};

#[test]
fn the_recorded_samples_are_current() {
    let recorded: Value = serde_json::from_str(include_str!("../../../../tests/data/webhook.json")).unwrap();
    assert_eq!(Reference::start().call(&json!({"op": "webhook_samples"})), Ok(recorded));
}
