//! The objects that one document stands for: itself or, as for kubectl, the items of a list.

use apimachinery::codec::{Decoded, is_list_of_objects};
use apimachinery::{FieldPath, Unstructured, Value};

/// Each with its path within `document`, which was decoded as unstructured. If that is a part of a
/// larger list, its items are numbered from `first_index`.
pub fn of(mut document: Decoded, first_index: usize) -> Vec<(FieldPath, Unstructured)> {
    let mut objects = Vec::new();
    if let Some(object) = document.object_mut().downcast_mut::<Unstructured>() {
        flatten(FieldPath::new(), std::mem::take(object), first_index, &mut objects);
    }
    objects
}

fn flatten(
    path: FieldPath,
    mut object: Unstructured,
    first_index: usize,
    objects: &mut Vec<(FieldPath, Unstructured)>,
) {
    if !is_list_of_objects(&object) {
        objects.push((path, object));
        return;
    }
    let Some(Value::List(items)) = object.content_mut().remove("items") else { return };
    let kind = object.kind().strip_suffix("List").unwrap_or_default();
    for (index, item) in items.into_iter().enumerate() {
        // What is no object becomes an empty one, and is refused for what that lacks.
        let mut item = Unstructured::try_from(item).unwrap_or_default();
        // A server leaves these out of the items of a list of one kind.
        if !kind.is_empty() && item.kind().is_empty() && item.api_version().is_empty() {
            item.content_mut().insert("kind", kind.into());
            item.content_mut().insert("apiVersion", object.api_version().into());
        }
        flatten(path.field("items").index(first_index + index), item, 0, objects);
    }
}
