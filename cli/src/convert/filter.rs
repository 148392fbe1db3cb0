//! The option `--selector`, which leaves out objects by their labels.

use std::collections::BTreeSet;

use apimachinery::selector::Selector;
use apimachinery::{Error, Unstructured, Value};

pub fn parse(text: &str) -> Result<Selector, String> {
    text.parse().map_err(|error: Error| {
        // An argument has only one line.
        let message = error.to_string();
        message.strip_prefix("line 1, ").unwrap_or(&message).to_owned()
    })
}

/// Whether `object` matches. The labels that `selector` asks for, and that are no strings, go to `mistyped`.
pub fn matches(selector: &Selector, object: &Unstructured, mistyped: &mut BTreeSet<String>) -> bool {
    let labels = object.content().get("metadata").and_then(|metadata| metadata["labels"].as_map());
    selector.matches_with(|key| match labels?.get(key)? {
        // Kubernetes reads a null label as an empty one.
        Value::Null => Some(""),
        Value::Str(text) => Some(text.as_str()),
        _ => {
            mistyped.insert(key.to_owned());
            None
        }
    })
}
