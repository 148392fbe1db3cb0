//! Checking an untyped object against its type, while its content stays as it was written.
//!
//! Decoding into the type and encoding again would drop `ingress: []` and add `containers: null`, and
//! either changes what a manifest does when it is applied.

use super::{Decoder, Encoder, Format};
use crate::base::identity::TypeMeta;
use crate::format::model::{self, ValueSource};
use crate::reflect::{ScalarShape, Shape, StructShape};
use crate::{Error, GroupVersionKind, Map, Metadata, Result, Unstructured, Value, json};

/// Whether `object` stands for its `items`, as a `v1` `List` or a `PodList` does.
///
/// A custom resource may be called `AllowList` and have `items` too. It has a name, and a list has none.
pub fn is_list_of_objects(object: &Unstructured) -> bool {
    let has_items = matches!(object.content().get("items"), Some(Value::List(_) | Value::Null));
    // The group of a custom resource has a dot.
    let is_built_in = object.kind() == "List" || !object.api_version().contains('.');
    let is_named =
        !object.name().is_empty() || !object.content().get("metadata").is_none_or(|it| it["generateName"].is_null());
    has_items && object.kind().ends_with("List") && (is_built_in || !is_named)
}

impl Decoder {
    /// Checks `object` against the type of `gvk`, and gives the findings. A kind that the scheme lacks has none.
    ///
    /// The object stays as it is, except that [`drop_unknown`](Self::drop_unknown) removes its unknown
    /// fields. As when kubectl sends it, a whole number such as `80.0` counts as an integer.
    ///
    /// ```
    /// use apimachinery::{Kind, Unstructured, codec::CodecFactory, json, meta::Status, scheme::Scheme};
    ///
    /// let decoder = CodecFactory::new(Scheme::builder().kind::<Status>().build()?).decoder().drop_unknown(true);
    /// let mut status: Unstructured = json::from_str(r#"{"code": 0, "mesage": "gone"}"#)?;
    /// assert_eq!(decoder.check(&mut status, &Status::GVK)?[0].path().to_string(), "mesage");
    /// assert_eq!(json::to_string(&status)?, r#"{"code":0}"#);
    /// # Ok::<(), apimachinery::Error>(())
    /// ```
    pub fn check(&self, object: &mut Unstructured, gvk: &GroupVersionKind) -> Result<Vec<Error>> {
        let Some(info) = self.scheme.registry().find(gvk) else { return Ok(Vec::new()) };
        let mut reading = self.reading();
        model::read(
            &mut ValueSource::of_map(object.content(), &self.limits),
            (info.new)().erased_place(),
            &mut reading,
        )?;
        let findings = reading.findings.into_vec();
        if reading.drop_unknown {
            edit_members((info.shape)(), object.content_mut(), Edit::DropUnknown);
        }
        Ok(findings)
    }
}

impl Encoder {
    /// Respells the numbers in `object` that a server would refuse in this format for the type of `gvk`.
    ///
    /// Only CBOR has such numbers: there a quantity must be a string, and an integer cannot be a float.
    /// Bytes need nothing, since a server reads base64 in CBOR too.
    pub fn respell(&self, object: &mut Unstructured, gvk: &GroupVersionKind) {
        if self.format() == Format::Cbor
            && let Some(info) = self.scheme.registry().find(gvk)
        {
            edit_members((info.shape)(), object.content_mut(), Edit::RespellForCbor);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edit {
    DropUnknown,
    RespellForCbor,
}

/// Edits `value` and all within it. What does not fit `shape` is left alone.
fn edit_value(shape: Shape, value: &mut Value, edit: Edit) {
    match (shape.required(), value) {
        (Shape::Struct(union), value) if union.is(StructShape::UNION) => {
            for field in union.fields {
                edit_value((field.shape)(), value, edit);
            }
        }
        (Shape::List(item), Value::List(items)) => {
            for value in items {
                edit_value(item(), value, edit);
            }
        }
        (shape, Value::Map(members)) => edit_members(shape, members, edit),
        (shape, value) if edit == Edit::RespellForCbor => respell_number(shape, value),
        _ => {}
    }
}

fn edit_members(shape: Shape, members: &mut Map<Value>, edit: Edit) {
    members.retain(|name, value| {
        let (field, is_type_name) = match shape.required() {
            Shape::Map(entry) => (Some(entry), false),
            Shape::Struct(shape) => {
                (shape.member(name).map(|field| field.shape), shape.identity.is_some() && TypeMeta::is_member(name))
            }
            Shape::Enum(shape) => (shape.member(name).map(|field| field.shape), shape.discriminator == Some(name)),
            _ => return true,
        };
        if let Some(field) = field {
            edit_value(field(), value, edit);
        }
        field.is_some() || is_type_name || edit != Edit::DropUnknown
    });
}

fn respell_number(shape: Shape, value: &mut Value) {
    match (shape, &*value) {
        (Shape::Scalar(ScalarShape::Quantity), Value::Int(_) | Value::Float(_)) => {
            if let Ok(digits) = json::to_string(value) {
                *value = digits.into();
            }
        }
        (Shape::Int(_) | Shape::Scalar(ScalarShape::IntOrString), &Value::Float(float))
            if float as i64 as f64 == float =>
        {
            *value = Value::Int(float as i64);
        }
        _ => {}
    }
}
