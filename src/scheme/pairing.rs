//! What makes a value in an updated object the same one as a value in the old object.

use crate::format::model;
use crate::reflect::{Field, Ref, Shape};
use crate::{Object, Segment, Value, json};

/// `path` in `object`, with the keys of each list item in place of its index. It is `None` within a
/// list that has no keys, whose items have no identity.
pub(super) fn identity(object: &dyn Object, path: &[Segment]) -> Option<Vec<Segment>> {
    if !path.iter().any(|step| matches!(step, Segment::Index(_))) {
        return Some(path.to_vec());
    }
    let mut value = object.erased_view();
    let mut shape = object.erased_shape();
    let mut keys: &[&str] = &[];
    let mut identity = Vec::with_capacity(path.len());
    for step in path {
        match (step, value, shape.required()) {
            (Segment::Index(index), Ref::List(list), Shape::List(items)) if !keys.is_empty() => {
                value = list.item(*index);
                shape = items();
                identity.push(Segment::Key(key_of(value, shape, keys)?.into()));
                keys = shape.list_keys();
            }
            (Segment::Key(key), Ref::Map(map), Shape::Map(values)) => {
                value = map.entry_at(key)?;
                shape = values();
                identity.push(step.clone());
                keys = shape.list_keys();
            }
            (Segment::Field(name) | Segment::Key(name), ..) => {
                let field = field_of(value, name)?;
                value = value.member(name)?;
                shape = (field.shape)();
                identity.push(step.clone());
                keys = field.list_keys();
            }
            _ => return None,
        }
    }
    Some(identity)
}

fn field_of(holder: Ref<'_>, name: &str) -> Option<&'static Field> {
    match holder {
        Ref::Struct(shape, _) => shape.member(name),
        Ref::Enum(shape, variants) if shape.discriminator.is_some() => field_of(variants.variant().1, name),
        Ref::Enum(shape, _) => shape.member(name),
        _ => None,
    }
}

/// The values of the `keys` of `item`, as one text. An absent key counts as its default.
fn key_of(item: Ref<'_>, shape: Shape, keys: &[&str]) -> Option<String> {
    let mut values = Vec::new();
    for key in keys {
        let mut value = model::to_value(item.member(key).unwrap_or(Ref::Null), None, true).ok()?;
        if value.is_null() || value.as_str() == Some("") {
            let default = shape.required().as_struct().and_then(|shape| shape.schema_default(key).ok()?);
            value = default.unwrap_or(value);
        }
        values.push(value);
    }
    json::to_string(&Value::from(values)).ok()
}
