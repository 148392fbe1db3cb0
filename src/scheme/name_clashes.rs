//! Finding the names that a struct shares with its inline structs, which the derive cannot see.

use std::collections::HashSet;

use super::Registry;
use super::type_walk::{outline, walked_shape};
use crate::base::identity::TypeMeta;
use crate::reflect::{Shape, StructShape};

/// One message for each name that a registered type, or anything in it, would write twice.
pub(super) fn find(registry: &Registry) -> Vec<String> {
    let mut pending: Vec<Shape> = registry.types.iter().filter_map(|info| walked_shape((info.shape)())).collect();
    let mut seen = HashSet::new();
    let mut errors = Vec::new();
    while let Some(shape) = pending.pop() {
        let (id, fields) = outline(shape);
        if !seen.insert(id) {
            continue;
        }
        pending.extend(fields.iter().filter_map(|field| walked_shape((field.shape)())));
        if let Shape::Enum(shape) = shape
            && let Some(key) = shape.discriminator.filter(|key| shape.member(key).is_some())
        {
            errors.push(format!(
                "a variant of {} has a field called `{key}`, like the discriminator; rename one",
                shape.name
            ));
        }
        if let Shape::Struct(shape) = shape
            && shape.is(StructShape::HAS_INLINE)
        {
            let mut names = HashSet::new();
            if shape.identity.is_some() {
                names.extend([TypeMeta::KIND, TypeMeta::API_VERSION]);
            }
            for field in shape.members() {
                if !names.insert(field.name) {
                    errors.push(format!(
                        "with its inline structs, {} has two members called `{}`; rename one",
                        shape.name, field.name
                    ));
                }
            }
        }
    }
    errors
}
