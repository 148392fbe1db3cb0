//! [`Position`]: what the types of a kind say about one place in an object.

use crate::Str;
use crate::reflect::{Field, ListType, Shape};

/// A place, in the type that is being restored and in each other version that has the same path.
/// The others are asked only for a list's keys, which an internal hub seldom declares.
pub(super) struct Position {
    /// The type that is being restored comes first.
    types: Vec<Declared>,
    depth: usize,
}

#[derive(Clone, Copy)]
struct Declared {
    shape: Shape,
    field: Option<&'static Field>,
}

/// The field called `name` of a struct, or of some variant of an enum.
pub(super) fn field_of(shape: Shape, name: &str) -> Option<&'static Field> {
    match shape.required() {
        Shape::Struct(shape) => shape.member(name),
        Shape::Enum(shape) => shape.member(name),
        _ => None,
    }
}

impl Position {
    pub(super) fn root(shapes: impl IntoIterator<Item = Shape>) -> Self {
        Self { types: shapes.into_iter().map(|shape| Declared { shape, field: None }).collect(), depth: 0 }
    }

    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    pub(super) fn shape(&self) -> Shape {
        self.types.first().map_or(Shape::Value, |declared| declared.shape.required())
    }

    pub(super) fn member(&self, name: &str) -> Self {
        self.below(|shape| match (shape, field_of(shape, name)) {
            (Shape::Map(entry), _) => Declared { shape: entry(), field: None },
            (_, field) => Declared { shape: field.map_or(Shape::Value, |field| (field.shape)()), field },
        })
    }

    pub(super) fn item(&self) -> Self {
        self.below(|shape| match shape {
            Shape::List(item) => Declared { shape: item(), field: None },
            _ => Declared { shape: Shape::Value, field: None },
        })
    }

    fn below(&self, descend: impl Fn(Shape) -> Declared) -> Self {
        let types = self.types.iter().map(|declared| descend(declared.shape.required())).collect();
        Self { types, depth: self.depth + 1 }
    }

    /// The members that tell the items of this list apart: its `list_keys`, or else its merge key.
    pub(super) fn list_keys(&self) -> Vec<Str> {
        let item = self.item().shape();
        for declared in &self.types {
            let mut keys = declared.field.map_or_else(|| declared.shape.list_keys(), Field::list_keys).to_vec();
            if keys.is_empty()
                && let Some(merge_key) = declared.field.and_then(Field::merge_key)
            {
                keys.push(merge_key);
            }
            // Another version may have other names for them.
            let is_known = |key: &&str| !matches!(item, Shape::Struct(_)) || field_of(item, key).is_some();
            if !keys.is_empty() && keys.iter().all(is_known) {
                return keys.into_iter().map(Str::from).collect();
            }
        }
        Vec::new()
    }

    /// Whether this list is declared as a set or has keys, so that each item stands by itself.
    pub(super) fn has_distinct_items(&self) -> bool {
        let is_set = |declared: &Declared| match declared.field {
            Some(field) => field.list_type() == Some(ListType::Set) || field.patch_strategy().merge,
            None => declared.shape.list_type() == Some(ListType::Set),
        };
        self.types.iter().any(is_set) || !self.list_keys().is_empty()
    }
}
