//! [`Filter`]: the option `--selector`, which leaves out objects by their labels.

use std::collections::BTreeSet;

use apimachinery::codec::{CodecFactory, Decoded, Typing};
use apimachinery::selector::Selector;
use apimachinery::{Error, Object, Result, Unstructured, Value, json};
use clap::{Arg, ArgMatches};

use crate::report::DocumentReport;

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

pub struct Filter {
    selector: Selector,
    codecs: CodecFactory,
    /// The labels that the selector asked for, and that were no strings.
    mistyped: BTreeSet<String>,
}

impl Filter {
    pub fn new(arguments: &ArgMatches, codecs: &CodecFactory) -> Self {
        Self {
            selector: arguments.get_one("selector").cloned().unwrap_or_default(),
            codecs: codecs.clone(),
            mistyped: BTreeSet::new(),
        }
    }

    /// The document if it matches. A list always stays, with the items that match.
    pub fn apply(&mut self, decoded: Decoded, report: &mut DocumentReport<'_>) -> Result<Option<Decoded>> {
        let kept = self.select(decoded);
        for key in std::mem::take(&mut self.mistyped) {
            report.warning(&format!("the label {key} is not a string, so the selector takes it as absent; quote it"));
        }
        kept
    }

    fn select(&mut self, decoded: Decoded) -> Result<Option<Decoded>> {
        if self.selector.is_empty() {
            return Ok(Some(decoded));
        }
        let object = decoded.object();
        let is_list = match object.downcast_ref::<Unstructured>() {
            Some(untyped) => untyped.is_list() && untyped.kind().ends_with("List"),
            None => object.metadata().is_none() && decoded.gvk().kind().ends_with("List"),
        };
        if is_list { self.shorten(decoded).map(Some) } else { Ok(self.matches(object).then_some(decoded)) }
    }

    fn matches(&mut self, object: &dyn Object) -> bool {
        match object.downcast_ref::<Unstructured>() {
            Some(untyped) => self.matches_untyped(untyped.content().get("metadata").unwrap_or(&Value::Null)),
            None => self.selector.matches_with(|key| object.metadata()?.label(key)),
        }
    }

    fn matches_untyped(&mut self, metadata: &Value) -> bool {
        let labels = metadata["labels"].as_map();
        self.selector.matches_with(|key| {
            let text = label_text(labels?.get(key)?);
            self.mistyped.extend(text.is_none().then(|| key.to_owned()));
            text
        })
    }

    fn shorten(&mut self, decoded: Decoded) -> Result<Decoded> {
        let mut list = Unstructured::from_object(decoded.object())?;
        list.set_gvk(decoded.gvk());
        if !list.content_mut().get_mut("items").is_some_and(|items| self.retain(items)) {
            return Ok(decoded);
        }
        let typing = if decoded.object().is::<Unstructured>() { Typing::Unstructured } else { Typing::Typed };
        self.codecs.decoder().typing(typing).decode(&json::to_vec(&list)?)
    }

    /// Drops the items that do not match, also from lists within, and tells whether there were any.
    fn retain(&mut self, items: &mut Value) -> bool {
        let Some(items) = items.as_list_mut() else { return false };
        let (count, mut within) = (items.len(), false);
        items.retain_mut(|item| {
            let is_list = item["kind"].as_str().is_some_and(|kind| kind.ends_with("List"));
            match item.as_map_mut().and_then(|item| item.get_mut("items")).filter(|_| is_list) {
                Some(inner) => {
                    within |= self.retain(inner);
                    true
                }
                None => self.matches_untyped(&item["metadata"]),
            }
        });
        within || items.len() < count
    }
}

/// Kubernetes reads a null label as an empty one.
fn label_text(value: &Value) -> Option<&str> {
    if value.is_null() { Some("") } else { value.as_str() }
}
