//! The schemas of the types that hold no others.

use super::{INT_OR_STRING, Node, PRESERVE, node};
use crate::Value;
use crate::base::identity::TypeMeta;
use crate::reflect::{IntShape, ScalarShape, Shape, StructShape};

const DECIMAL: &str = r"([0-9]+(\.[0-9]*)?|\.[0-9]+)";

pub(super) fn anything() -> Node {
    node! { PRESERVE: true, "nullable": true }
}

pub(super) fn any_object() -> Node {
    node! { "type": "object", PRESERVE: true }
}

pub(super) fn int_or_string() -> Node {
    node! { INT_OR_STRING: true, "anyOf": [node! { "type": "integer" }, node! { "type": "string" }] }
}

/// kube-apiserver does not enforce an integer's format, and one stored value that does not fit would make every
/// list of the resource unreadable. So a CRD always states the type's bounds.
pub(super) fn integer(shape: IntShape, is_for_crd: bool) -> Node {
    let (min, max) = shape.range();
    let is_narrow = max <= i32::MAX.into();
    let mut schema = node! { "type": "integer", "format": if is_narrow { "int32" } else { "int64" } };
    if is_for_crd || !shape.signed || shape.bits < 32 {
        for (keyword, bound) in [("minimum", min), ("maximum", max)] {
            // The limits of an `i64` need no stating, and the server would misread them.
            if let Ok(bound) = i64::try_from(bound)
                && bound != i64::MIN
                && bound != i64::MAX
            {
                schema.insert(keyword, Value::Int(bound));
            }
        }
    }
    schema
}

/// The schema of a scalar in a CRD.
pub(super) fn scalar(shape: ScalarShape) -> Node {
    match shape {
        ScalarShape::Time | ScalarShape::MicroTime => node! { "type": "string", "format": "date-time" },
        // The format "duration" would also let in days and weeks, which Go's durations lack.
        ScalarShape::Duration => {
            node! { "type": "string", "pattern": format!("^[-+]?(0|({DECIMAL}(ns|us|µs|μs|ms|s|m|h))+)$") }
        }
        ScalarShape::Quantity => {
            let mut schema = int_or_string();
            schema.insert("pattern", format!("^[-+]?{DECIMAL}([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]+)?$").into());
            schema
        }
        ScalarShape::IntOrString => int_or_string(),
    }
}

/// The schema of a scalar in an OpenAPI document, with the Go package that it is named after there.
pub(super) fn named_scalar(shape: ScalarShape) -> (&'static str, Node) {
    let either = |other: &str| [node! { "type": other }, node! { "type": "string" }];
    match shape {
        ScalarShape::Quantity => ("api.resource", node! { "oneOf": either("number") }),
        ScalarShape::IntOrString => ("util.intstr", node! { "format": "int-or-string", "oneOf": either("integer") }),
        _ => ("apis.meta.v1", scalar(shape)),
    }
}

/// Allows whatever has the outer form of `shape`.
pub(super) fn outline(shape: Shape) -> Node {
    match shape {
        Shape::Option(inner) => outline(inner()),
        Shape::List(item) => {
            let mut items = outline(item());
            if matches!(item(), Shape::Option(_)) {
                items.insert("nullable", true.into());
            }
            node! { "type": "array", "items": items }
        }
        Shape::Map(_) => any_object(),
        Shape::Struct(shape) if !shape.is(StructShape::UNION) => any_object(),
        Shape::Enum(shape) if !shape.plain => any_object(),
        _ => anything(),
    }
}

/// The two properties that every kind has.
pub(super) fn type_meta() -> Node {
    let text = |description: &str| node! { "type": "string", "description": description };
    Node::from([
        (TypeMeta::API_VERSION, text("The API group and the version that this object is written in.")),
        (TypeMeta::KIND, text("The kind of this object.")),
    ])
}
