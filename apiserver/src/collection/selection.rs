//! [`Selection`]: which objects a list or a watch is about.

use std::sync::Arc;

use apimachinery::Str;
use apimachinery::meta::{ListOptions, Status};
use apimachinery::rest::Request;
use apimachinery::selector::{FieldSelector, Selector};
use apimachinery::server::list_options;

use super::source::{Source, is_segment};
use super::stored::Stored;
use crate::Rejection;
use crate::storage::Revision;

const NAME: &str = "metadata.name";
const NAMESPACE: &str = "metadata.namespace";

/// The checked options of a request. It selects as `server::Filter` does, but needs no decoded object.
pub(super) struct Selection {
    pub(super) options: ListOptions,
    /// What each selected key starts with: `namespace/`, or nothing.
    pub(super) scope: String,
    /// The one key that can be selected, if the request names it.
    pub(super) only_key: Option<String>,
    labels: Selector,
    /// The terms about the name and the namespace.
    key_fields: FieldSelector,
    /// The other terms, which take a look at the value.
    value_fields: FieldSelector,
    source: Arc<Source>,
}

impl Selection {
    pub(super) fn new(request: &Request, source: &Arc<Source>) -> Result<Self, Rejection> {
        let options = list_options(request)?;
        let labels = options.label_selector.parse()?;
        let fields: FieldSelector = options.field_selector.parse()?;
        fields.check_fields(&Vec::from_iter(source.selectable.iter().map(Str::as_str)))?;

        let mut key_fields = FieldSelector::default();
        let mut value_fields = FieldSelector::default();
        for term in fields.terms() {
            let selector = if matches!(term.field(), NAME | NAMESPACE) { &mut key_fields } else { &mut value_fields };
            let and = if term.is_negated() { FieldSelector::not_equals } else { FieldSelector::equals };
            *selector = and(std::mem::take(selector), term.field(), term.value())?;
        }
        if let Some(name) = request.name() {
            key_fields = key_fields.equals(NAME, name)?;
        }

        // As in Go, a selector for one namespace narrows the scope, to which continue tokens are relative.
        let selected = key_fields.exact_value(NAMESPACE).filter(|namespace| is_segment(namespace));
        let namespace = request.namespace().or(selected).filter(|_| source.is_namespaced);
        let scope = namespace.map(|namespace| format!("{namespace}/")).unwrap_or_default();
        let name = key_fields.exact_value(NAME);
        let only_key = name.and_then(|name| source.key(namespace.unwrap_or_default(), name).ok());
        Ok(Self { options, scope, only_key, labels, key_fields, value_fields, source: source.clone() })
    }

    /// Whether every object in the scope is selected.
    pub(super) fn is_whole_scope(&self) -> bool {
        self.labels.is_empty() && self.key_fields.is_empty() && self.value_fields.is_empty()
    }

    /// Whether an object with `key`, or with a later key, can be selected. `key` does not precede the scope.
    pub(super) fn reaches(&self, key: &str) -> bool {
        key.starts_with(&self.scope) && self.only_key.as_deref().is_none_or(|only| key <= only)
    }

    /// Whether `stored` is selected. It is an error if that depends on a value that does not decode.
    pub(super) fn matches(&self, stored: &Stored) -> Result<bool, Rejection> {
        let key_field = |field: &str| Some(if field == NAME { stored.name() } else { stored.namespace() });
        if !stored.key().starts_with(&self.scope) || !self.key_fields.matches_with(key_field) {
            return Ok(false);
        }
        if self.labels.is_empty() && self.value_fields.is_empty() {
            return Ok(true);
        }
        let attributes = self.source.attributes(stored)?;
        let value_field = |field: &str| {
            let index = self.source.selectable.iter().position(|selectable| selectable == field)?;
            attributes.fields.get(index)
        };
        Ok(self.labels.matches_labels(&attributes.labels) && self.value_fields.matches_with(value_field))
    }
}

/// Reads the `resourceVersion` of a request. `None` asks for the latest state, and 0 for any.
pub(super) fn parse_revision(text: &str) -> Result<Option<Revision>, Rejection> {
    if text.is_empty() {
        return Ok(None);
    }
    match text.parse() {
        Ok(revision) if !text.starts_with('+') => Ok(Some(revision)),
        _ => Err(Status::bad_request("invalid resource version: it must be a number that a server gave").into()),
    }
}
