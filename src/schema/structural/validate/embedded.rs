//! The checks of resources within a resource: `x-kubernetes-embedded-resource`.

use crate::schema::structural::node::Node;
use crate::schema::structural::place::Place;
use crate::schema::structural::prune::read_metadata;
use crate::schema::structural::report::ErrorReport;
use crate::validation::{self, FieldErrors, NameFormat};
use crate::{FieldPath, Map, Value};

pub(crate) fn check(node: &Node, value: &Value, place: &Place<'_>, errors: &mut ErrorReport) {
    if !node.holds.resources || errors.is_full() {
        return;
    }
    match (value, &node.items) {
        (Value::Map(members), _) => {
            if node.is_resource && !place.is_root() {
                for error in resource(members) {
                    errors.add(|| error.within(&place.path()));
                }
            }
            for (name, value) in members {
                if let Some(member) = node.member(name) {
                    check(member, value, &place.member(node, name), errors);
                }
            }
        }
        (Value::List(items), Some(node)) => {
            for (index, item) in items.iter().enumerate() {
                check(node, item, &place.index(index), errors);
            }
        }
        _ => {}
    }
}

#[inline(never)]
fn resource(members: &Map<Value>) -> FieldErrors {
    let mut errors = FieldErrors::new();
    for name in ["apiVersion", "kind"] {
        match members.get(name) {
            None => errors.required(name, ""),
            Some(Value::Str(text)) if text.is_empty() => errors.invalid(name, text, "must not be empty"),
            Some(Value::Str(kind)) if name == "kind" => {
                let details = NameFormat::Dns1035Label.problems(&kind.to_lowercase()).join(",");
                if !details.is_empty() {
                    errors.invalid(name, kind, format!("may have mixed case, but should otherwise match: {details}"));
                }
            }
            Some(Value::Str(text)) if text.matches('/').count() > 1 => {
                errors.invalid(name, text, format_args!("unexpected GroupVersion string: {text}"));
            }
            Some(Value::Str(_)) => {}
            Some(other) => errors.invalid(name, other, "must be a string"),
        }
    }
    let Some(value) = members.get("metadata") else { return errors };
    match read_metadata(value) {
        Ok((mut metadata, _)) => {
            // A template needs no name.
            if metadata.name.is_empty() {
                metadata.name = "unnamed".into();
            }
            let is_namespaced = !metadata.namespace.is_empty();
            errors.extend(validation::metadata("metadata", &metadata, is_namespaced, NameFormat::PathSegment));
        }
        Err(error) => errors.invalid(FieldPath::from("metadata"), value, error),
    }
    errors
}
