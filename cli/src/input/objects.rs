//! The objects that one document stands for: itself or, as for kubectl, the items of a list.

use apimachinery::codec::Decoded;
use apimachinery::{FieldPath, Unstructured, Value};

/// Each with its path within `document`, which was decoded as unstructured.
pub fn of(mut document: Decoded) -> Vec<(FieldPath, Unstructured)> {
    let mut objects = Vec::new();
    if let Some(object) = document.object_mut().downcast_mut::<Unstructured>() {
        flatten(FieldPath::new(), std::mem::take(object), &mut objects);
    }
    objects
}

fn flatten(path: FieldPath, mut object: Unstructured, objects: &mut Vec<(FieldPath, Unstructured)>) {
    let has_items = match object.content().get("items") {
        Some(Value::List(items)) => items.iter().all(|item| item.as_map().is_some()),
        items => items == Some(&Value::Null),
    };
    let Some(kind) = object.kind().strip_suffix("List").filter(|_| has_items).map(String::from) else {
        return objects.push((path, object));
    };
    let Some(Value::List(items)) = object.content_mut().remove("items") else { return };
    for (index, item) in items.into_iter().enumerate() {
        let mut item = Unstructured::try_from(item).unwrap_or_default();
        // A server leaves these out of the items of a list of one kind.
        if !kind.is_empty() && item.kind().is_empty() && item.api_version().is_empty() {
            item.content_mut().insert("kind", kind.as_str().into());
            item.content_mut().insert("apiVersion", object.api_version().into());
        }
        flatten(path.field("items").index(index), item, objects);
    }
}
