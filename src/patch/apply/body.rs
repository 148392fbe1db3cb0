//! The body of an apply, written from a typed object.

use super::from_shape::Markers;
use super::versions::set_entries;
use crate::reflect::{Class, Field, Fields, ListType, Ref, Shape, StructShape};
use crate::{Map, Object, Result, Unstructured, Value};

/// The body of an apply that claims what is set in `object`, and no more.
///
/// Encoding an object writes some fields even when they are zero, such as `"status": {}` or
/// `"targetPort": 0`, and applying that would claim them. This leaves out every field that is zero or
/// empty, unless it is an `Option` that is `Some` or is within a value that is owned as a whole. To
/// claim a zero elsewhere, [`set`](Unstructured::set) it in the result.
///
/// ```
/// use apimachinery::meta::ObjectMeta;
/// use apimachinery::{Object, Reflect, json, patch};
///
/// #[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
/// #[object(group = "example.com", version = "v1")]
/// struct Oven {
///     metadata: ObjectMeta,
///     degrees: i32,
///     fan: Option<bool>,
/// }
///
/// let body = patch::apply_body(&Oven { fan: Some(false), ..Default::default() })?;
/// assert_eq!(json::to_string(&body)?, r#"{"apiVersion":"example.com/v1","fan":false,"kind":"Oven"}"#);
/// # Ok::<(), apimachinery::Error>(())
/// ```
pub fn apply_body(object: &dyn Object) -> Result<Unstructured> {
    let mut written = Value::from(Unstructured::from_object(object)?);
    let shape = object.erased_shape();
    drop_unset(&mut written, object.erased_view(), shape, Markers::of_type(shape));
    let mut body = Unstructured::try_from(written)?;
    set_entries(&mut body, Vec::new())?;
    Ok(body)
}

/// `written` is what encoding `typed` gave.
fn drop_unset(written: &mut Value, typed: Ref<'_>, shape: Shape, markers: Markers) {
    match (written, typed, shape.required()) {
        (Value::Map(_), ..) if markers.is_atomic_map => {}
        (Value::Map(entries), Ref::Struct(shape, fields), _) if !shape.is(StructShape::UNION) => {
            drop_unset_fields(entries, shape, fields);
        }
        (Value::Map(entries), Ref::Enum(shape, variants), _) => {
            let (index, payload) = variants.variant();
            let variant = &shape.variants[index];
            if let (Some(_), Ref::Struct(shape, fields)) = (shape.discriminator, payload) {
                drop_unset_fields(entries, shape, fields);
            } else if let Some(written) = entries.get_mut(variant.name) {
                drop_unset(written, payload, (variant.shape)(), Markers::of_field(variant));
            }
        }
        (Value::Map(entries), Ref::Map(map), Shape::Map(values)) => {
            for (key, written) in entries {
                let typed = map.entry_at(key).unwrap_or(Ref::Null);
                drop_unset(written, typed, values(), Markers::of_type(values()));
            }
        }
        (Value::List(items), Ref::List(list), Shape::List(shape)) if markers.list == ListType::Map => {
            for (index, written) in items.iter_mut().enumerate() {
                drop_unset(written, list.item(index), shape(), Markers::of_type(shape()));
            }
        }
        _ => {}
    }
}

fn drop_unset_fields(entries: &mut Map<Value>, shape: &StructShape, fields: &dyn Fields) {
    for (index, field) in shape.fields.iter().enumerate() {
        let typed = fields.field(index);
        if let (true, Ref::Struct(shape, fields)) = (field.is(Field::INLINE), typed) {
            drop_unset_fields(entries, shape, fields);
        } else if is_unset(field, typed) {
            entries.remove(field.name);
        } else if let Some(written) = entries.get_mut(field.name) {
            drop_unset(written, typed, (field.shape)(), Markers::of_field(field));
        }
    }
}

fn is_unset(field: &Field, typed: Ref<'_>) -> bool {
    match typed {
        Ref::Null => true,
        _ if field.class == Class::Option => false,
        Ref::Bool(flag) => !flag,
        Ref::Int(number) => number == 0,
        Ref::Uint(number) => number == 0,
        Ref::Float32(number) => number == 0.0,
        Ref::Float64(number) => number == 0.0,
        Ref::Str(text) => text.is_empty(),
        Ref::Bytes(bytes) => bytes.is_empty(),
        Ref::List(list) => list.count() == 0,
        Ref::Map(map) => map.count() == 0,
        Ref::Scalar(scalar) => scalar.is_zero(),
        Ref::Raw(raw) => raw.bytes().is_empty(),
        Ref::Value(value) => value.is_null(),
        Ref::SerdeOnly(value) => {
            matches!(value.to_json().as_deref(), Ok("null" | "false" | "0" | "0.0" | "\"\"" | "[]" | "{}"))
        }
        Ref::Struct(shape, fields) => {
            fields.unknown().is_none_or(|kept| kept.named.is_empty())
                && shape.fields.iter().enumerate().all(|(index, field)| is_unset(field, fields.field(index)))
        }
        Ref::Enum(..) | Ref::Unknown(_) => false,
    }
}
