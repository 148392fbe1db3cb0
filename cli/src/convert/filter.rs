//! The option `--selector`, which leaves out objects by their labels.

use std::collections::BTreeSet;

use apimachinery::selector::Selector;
use apimachinery::{Error, Unstructured, Value};
use clap::{Arg, ArgMatches};

pub fn argument() -> Arg {
    Arg::new("selector")
        .short('l')
        .long("selector")
        .value_name("SELECTOR")
        .value_parser(|text: &str| text.parse::<Selector>().map_err(explain))
        .help("Keep only the objects with matching labels, such as 'app=web,tier in (a,b),!canary'")
}

/// An argument has no lines to speak of.
fn explain(error: Error) -> String {
    let text = error.to_string();
    text.strip_prefix("line 1, ").unwrap_or(&text).to_owned()
}

pub fn selector(arguments: &ArgMatches) -> Selector {
    arguments.get_one("selector").cloned().unwrap_or_default()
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
