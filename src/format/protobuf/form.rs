//! Whether a type has a protobuf form.

use std::any::TypeId;
use std::collections::HashSet;

use crate::base::error::Subject;
use crate::reflect::Shape;
use crate::{Error, ErrorKind};

/// Whether every value of a kind with this shape can be written as protobuf.
pub(crate) fn has_form(shape: Shape) -> bool {
    shape.as_struct().is_some() && is_tagged(shape, &mut HashSet::new())
}

fn is_tagged(shape: Shape, seen: &mut HashSet<(TypeId, &'static str)>) -> bool {
    let (id, name, fields) = match shape {
        Shape::Option(inner) | Shape::List(inner) | Shape::Map(inner) => return is_tagged(inner(), seen),
        // A newtype around a collection may hold itself.
        Shape::Newtype(newtype) => {
            let is_new = seen.insert(((newtype.type_id)(), newtype.name));
            return !is_new || is_tagged((newtype.inner)(), seen);
        }
        Shape::Struct(shape) => (shape.type_id, shape.name, shape.fields),
        Shape::Enum(shape) if !shape.plain => (shape.type_id, "", shape.variants),
        _ => return true,
    };
    // The name tells apart the struct variants of an enum, which share its `TypeId`.
    let is_new = seen.insert((id(), name));
    !is_new || fields.iter().all(|field| field.tag != 0 && is_tagged((field.shape)(), seen))
}

/// The error for the type `name`, whose fields have no tags.
#[cold]
pub(crate) fn no_form(name: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("{name} has no protobuf form"))
        .with_hint("use JSON, or give its fields tags")
        .about(Subject::OutputFormat)
}

/// [`no_form`], for protobuf that has arrived.
#[cold]
pub(super) fn unreadable(name: &str) -> Error {
    no_form(name).about(Subject::InputFormat)
}
