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

/// kube-apiserver does not hold an integer to its format, and one stored value that does not fit
/// would make every list of the resource unreadable. So a CRD `is_guarded` by bounds.
pub(super) fn integer(shape: IntShape, is_guarded: bool) -> Node {
    let (min, max) = shape.range();
    let is_narrow = max <= i32::MAX.into();
    let mut schema = node! { "type": "integer", "format": if is_narrow { "int32" } else { "int64" } };
    if is_guarded || !shape.signed || shape.bits < 32 {
        let bounds = [("minimum", min), ("maximum", max)].into_iter();
        let inner = |bound| i64::try_from(bound).ok().filter(|bound| ![i64::MIN, i64::MAX].contains(bound));
        schema.extend(bounds.filter_map(|(keyword, bound)| Some((keyword, Value::Int(inner(bound)?)))));
    }
    schema
}

/// As a CRD has it.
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

/// As an OpenAPI document has it, with the Go package that it is named after there.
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
            items.extend(matches!(item(), Shape::Option(_)).then_some(("nullable", Value::Bool(true))));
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
