//! Making schemas from shapes: CustomResourceDefinitions, and the OpenAPI documents of a server.

mod carry_check;
mod components;
mod crd;
mod describe;
mod leaves;
mod openapi;

pub use crd::{Column, CrdBuilder, CrdVersion, WebhookAddress};
pub use openapi::{OpenApi, OpenApiBuilder};

use crate::{Map, Value};

/// A JSON object: a schema, or a part of a document.
type Node = Map<Value>;

/// A [`Node`] with these members.
macro_rules! node {
    ($($key:tt: $value:expr),* $(,)?) => {
        $crate::schema::generate::Node::from([$(($key, $crate::Value::from($value))),*])
    };
}
use node;

const EMBEDDED: &str = "x-kubernetes-embedded-resource";
const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
const LIST_KEYS: &str = "x-kubernetes-list-map-keys";
const LIST_TYPE: &str = "x-kubernetes-list-type";
const MAP_TYPE: &str = "x-kubernetes-map-type";
const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";
const RULES: &str = "x-kubernetes-validations";

/// The schema that a CRD has for `kind`. What a CRD cannot express is allowed in any form.
#[cfg(feature = "server")]
pub(super) fn lenient_schema(kind: &'static crate::reflect::StructShape) -> Value {
    let mut schema = describe::Describer::lenient().kind(kind);
    if let Some(Value::List(required)) = schema.get_mut("required") {
        // An object is created without its status.
        required.retain(|name| name.as_str() != Some("status"));
    }
    schema.into()
}

/// The schema's `type`, or `""`.
fn type_of(schema: &Node) -> &str {
    schema.get("type").and_then(Value::as_str).unwrap_or_default()
}

/// Adds `item` to the list under `key`.
fn append(node: &mut Node, key: &str, item: impl Into<Value>) {
    if let Value::List(items) = node.get_or_insert_with(key, || Vec::<Value>::new().into()) {
        items.push(item.into());
    }
}

/// Whether two schemas differ in nothing but their descriptions.
fn are_alike(left: &Value, right: &Value) -> bool {
    without(left, "description") == without(right, "description")
}

/// `schema`, with the `unwanted` keyword removed at every level.
fn without(schema: &Value, unwanted: &str) -> Value {
    let mut bare = schema.clone();
    let mut pending = vec![&mut bare];
    while let Some(next) = pending.pop() {
        let Value::Map(schema) = next else { continue };
        schema.remove(unwanted);
        for (keyword, value) in schema.iter_mut() {
            match (keyword.as_str(), value) {
                ("properties", Value::Map(properties)) => pending.extend(properties.values_mut()),
                ("items" | "additionalProperties", inner) => pending.push(inner),
                _ => {}
            }
        }
    }
    bare
}
