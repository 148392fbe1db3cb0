//! Carries an edit of a typed object over to the document that it was read from.
//!
//! A typed object is written with zero values that its document lacked, without the fields that its
//! type lacks, and with quantities and times in their canonical form. None of that is an edit.

use std::mem;

use crate::format::model::to_value;
use crate::object::matching::sources;
use crate::reflect::Shape;
use crate::{Map, Object, Result, Value};

/// Makes in `document` the edit that turned `before` into `after`. `before` is what `document` decodes to.
///
/// Whatever the type has no field for stays in the document, also within the items of a list that has changed.
///
/// ```
/// use apimachinery::meta::PartialObjectMetadata;
/// use apimachinery::{Metadata, Value, json, patch};
///
/// let mut document: Value = json::from_str(r#"{"metadata":{"name":"web"},"spec":{"replicas":3}}"#)?;
/// let before = PartialObjectMetadata { metadata: document["metadata"].to_typed()?, ..Default::default() };
/// let mut after = before.clone();
/// after.set_name("shop");
///
/// patch::repeat_edit(&mut document, &before, &after)?;
/// assert_eq!(json::to_string(&document)?, r#"{"metadata":{"name":"shop"},"spec":{"replicas":3}}"#);
/// # Ok::<(), apimachinery::Error>(())
/// ```
pub fn repeat_edit(document: &mut Value, before: &dyn Object, after: &dyn Object) -> Result<()> {
    let shape = before.erased_shape();
    let before = to_value(before.erased_view(), None, false)?;
    let after = to_value(after.erased_view(), None, false)?;
    let original = document.clone();
    rebase(document, &before, &after, shape, &[]);
    complete(document, &original, &after, shape);
    Ok(())
}

/// Fills in each struct of a user's type that the edit has added to `document`, such as a first status. The fields
/// that stayed zero are no edit, but a CRD may require them.
fn complete(document: &mut Value, original: &Value, after: &Value, shape: Shape) {
    let (Value::Map(members), Value::Map(_)) = (document, after) else { return };
    for (name, value) in members {
        let (inner, _) = member(shape, name);
        let old = &original[name.as_str()];
        let new = &after[name.as_str()];
        if old.is_null() && !value.is_null() && !inner.is_built_in() {
            value.clone_from(new);
        } else {
            complete(value, old, new, inner);
        }
    }
}

#[cfg(feature = "webhook")]
impl super::Patch {
    /// The JSON Patch that makes the edit from `before` to `after` in `document`. `before` is what `document`
    /// decodes to, and `shape` is its type.
    pub(crate) fn rebased(document: &Value, before: &Value, after: &Value, shape: Shape) -> Self {
        let mut edited = document.clone();
        rebase(&mut edited, before, after, shape, &[]);
        Self::new(super::PatchType::Json, super::json::diff(document, &edited))
    }
}

/// Changes in `document` what differs between `before` and `after`. If they are lists, `keys` are their list keys.
fn rebase(document: &mut Value, before: &Value, after: &Value, shape: Shape, keys: &[&str]) {
    match (before, after, document) {
        _ if before == after => {}
        (Value::Map(before), Value::Map(after), document) => maps(document.make_map(), before, after, shape),
        (Value::List(before), Value::List(after), Value::List(items)) if items.len() == before.len() => {
            let item = if let Shape::List(item) = shape.required() { item() } else { Shape::Value };
            let mut edited = Vec::with_capacity(after.len());
            for (new, source) in after.iter().zip(sources(before, after, keys)) {
                match source {
                    Some(at) => {
                        rebase(&mut items[at], &before[at], new, item, item.list_keys());
                        edited.push(mem::take(&mut items[at]));
                    }
                    None => edited.push(new.clone()),
                }
            }
            **items = edited;
        }
        (_, _, document) => document.clone_from(after),
    }
}

fn maps(document: &mut Map<Value>, before: &Map<Value>, after: &Map<Value>, shape: Shape) {
    document.retain(|name, _| after.contains_key(name) || !before.contains_key(name));
    for (name, new) in after {
        match before.get(name) {
            Some(old) if old == new => {}
            Some(old) => {
                let (inner, keys) = member(shape, name);
                rebase(document.get_or_insert_with(name, Value::default), old, new, inner, keys);
            }
            None => match (document.get_mut(name), new) {
                // The type has left out a struct that looked empty, but the document has other fields in it.
                (Some(Value::Map(members)), Value::Map(new)) => maps(members, &Map::new(), new, member(shape, name).0),
                _ => {
                    document.insert(name, new.clone());
                }
            },
        }
    }
}

/// The type of the member `name`, and its keys if it is a list.
fn member(holder: Shape, name: &str) -> (Shape, &'static [&'static str]) {
    let field = match holder.required() {
        Shape::Struct(shape) => shape.member(name),
        Shape::Enum(shape) => shape.member(name),
        Shape::Map(values) => return (values(), values().list_keys()),
        _ => None,
    };
    field.map_or((Shape::Value, &[]), |field| ((field.shape)(), field.list_keys()))
}
