//! The [`Structure`] of a Rust type.

use std::any::TypeId;
use std::collections::HashMap;
use std::mem::discriminant;

use super::structure::{
    BOOLEAN, FREE, Id, Identity, ListRule, MapRule, NUMBER, Node, OPAQUE, SCALAR, STRING, Structure,
};
use crate::base::identity::TypeMeta;
use crate::meta::ObjectMeta;
use crate::reflect::{Class, Field, ListType, MapType, ScalarShape, Shape, StructShape};
use crate::{Map, Reflect, Result, Value};

/// What the attributes on a field or a type say of ownership.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Markers {
    pub(super) list: ListType,
    pub(super) keys: &'static [&'static str],
    merge_key: Option<&'static str>,
    pub(super) is_atomic_map: bool,
}

impl Markers {
    pub(super) fn of_field(field: &Field) -> Self {
        let merge_key = field.merge_key();
        // Types older than the list markers say the same with their patch strategy.
        let implied = match (field.patch_strategy().merge, merge_key) {
            (true, Some(_)) => ListType::Map,
            (true, None) => ListType::Set,
            (false, _) => ListType::Atomic,
        };
        let is_atomic_map = field.map_type() == Some(MapType::Atomic);
        Self { list: field.list_type().unwrap_or(implied), keys: field.list_keys(), merge_key, is_atomic_map }
    }

    pub(super) fn of_type(shape: Shape) -> Self {
        let list = shape.list_type();
        let is_atomic_map = shape.map_type() == Some(MapType::Atomic);
        Self { list: list.unwrap_or(ListType::Atomic), keys: shape.list_keys(), merge_key: None, is_atomic_map }
    }
}

/// Adds the nodes of Rust types to a structure.
pub(super) struct Shapes {
    pub(super) structure: Structure,
    /// The nodes of the named types so far. The markers are part of the key because they can change how a type
    /// is owned. The struct's name is part of it because the struct of a variant has the `TypeId` of its enum.
    known: HashMap<(TypeId, &'static str, Markers), Id>,
}

impl Shapes {
    pub(super) fn new() -> Self {
        Self { structure: Structure::new(), known: HashMap::new() }
    }

    pub(super) fn structure_of(kind: Shape) -> Result<Structure> {
        let mut shapes = Self::new();
        shapes.structure.root = match kind.unwrapped() {
            // Of a type that only serde knows, nothing is known but that it is an object.
            Shape::SerdeOnly(_) => {
                let mut fields = Map::new();
                shapes.add_object_fields(&mut fields)?;
                shapes.structure.add(map_node(fields, Some(FREE), false))
            }
            _ => shapes.add_type(kind)?,
        };
        Ok(shapes.structure)
    }

    /// Declares `apiVersion`, `kind` and `metadata`.
    pub(super) fn add_object_fields(&mut self, fields: &mut Map<Id>) -> Result<()> {
        let metadata = self.add_type(ObjectMeta::shape())?;
        fields.extend([(TypeMeta::API_VERSION, STRING), (TypeMeta::KIND, STRING), ("metadata", metadata)]);
        Ok(())
    }

    fn add_type(&mut self, shape: Shape) -> Result<Id> {
        self.add(shape, Markers::of_type(shape))
    }

    fn add(&mut self, shape: Shape, markers: Markers) -> Result<Id> {
        let inner = shape.required();
        // Leaves share the constant nodes. Of the rest, only a named type can hold itself and needs an id.
        let type_id = match (inner, outer_name(shape)) {
            (Shape::Bool, _) => return Ok(BOOLEAN),
            (Shape::Int(_) | Shape::Float32 | Shape::Float64, _) => return Ok(NUMBER),
            (Shape::Str | Shape::Bytes | Shape::Scalar(ScalarShape::Duration), _) => return Ok(STRING),
            (Shape::Enum(shape), _) if shape.plain => return Ok(STRING),
            (Shape::Scalar(_), _) => return Ok(SCALAR),
            (Shape::Raw, _) => return Ok(OPAQUE),
            (Shape::Struct(shape), _) if !shape.is(StructShape::UNION) => Some((shape.type_id)()),
            (Shape::Enum(shape), _) => Some((shape.type_id)()),
            (Shape::List(_) | Shape::Map(_), name) => name,
            _ => return Ok(if markers.is_atomic_map { OPAQUE } else { FREE }),
        };
        let name = inner.as_struct().map_or("", |shape| shape.name);
        let key = type_id.map(|id| (id, name, markers));
        if let Some(&id) = key.and_then(|key| self.known.get(&key)) {
            return Ok(id);
        }
        // The node is registered before it is filled in, so that a recursive type finds itself.
        let id = self.structure.add(Node::default());
        if let Some(key) = key {
            self.known.insert(key, id);
        }
        self.structure.nodes[id] = self.collection(inner, markers)?;
        Ok(id)
    }

    fn collection(&mut self, shape: Shape, markers: Markers) -> Result<Node> {
        let members = match shape {
            Shape::List(items) => {
                let rule = ListRule { items: self.add_type(items())?, identity: identity(items(), markers)? };
                return Ok(Node { list: Some(rule), ..Node::default() });
            }
            Shape::Map(values) => {
                return Ok(map_node(Map::new(), Some(self.add_type(values())?), markers.is_atomic_map));
            }
            Shape::Struct(shape) => shape.members(),
            Shape::Enum(shape) => shape.members(),
            _ => Vec::new(),
        };
        let mut fields = Map::new();
        for field in &members {
            // Variants with a discriminator may give one name different types, and then any value may fit.
            let clashes = |other: &&Field| other.name == field.name && !is_same_type((other.shape)(), (field.shape)());
            let is_untyped = matches!(shape, Shape::Enum(_)) && members.iter().any(clashes);
            let id = if is_untyped { FREE } else { self.add((field.shape)(), Markers::of_field(field))? };
            fields.insert(field.name, id);
        }
        if shape.identity().is_some() {
            fields.extend([(TypeMeta::API_VERSION, STRING), (TypeMeta::KIND, STRING)]);
        }
        let mut variants = None;
        if let Shape::Enum(shape) = shape {
            variants = Some(shape);
            if let Some(key) = shape.discriminator {
                fields.insert(key, STRING);
            }
        }
        // OpenAPI takes an object without properties for a free-form one.
        let others = fields.is_empty().then_some(FREE);
        let rule = MapRule { fields, others, is_atomic: markers.is_atomic_map, variants };
        Ok(Node { map: Some(rule), ..Node::default() })
    }
}

fn is_same_type(a: Shape, b: Shape) -> bool {
    // A newtype is not looked into if it is a collection, which might hold itself.
    if outer_name(a).is_some() && outer_name(a) == outer_name(b) {
        return true;
    }
    let is_named = outer_name(a).is_some() && outer_name(b).is_some();
    match (a.required(), b.required()) {
        (Shape::List(a), Shape::List(b)) | (Shape::Map(a), Shape::Map(b)) => !is_named && is_same_type(a(), b()),
        (Shape::Struct(a), Shape::Struct(b)) => (a.type_id)() == (b.type_id)(),
        (Shape::Enum(a), Shape::Enum(b)) => (a.type_id)() == (b.type_id)(),
        (Shape::Scalar(a), Shape::Scalar(b)) => a == b,
        (a, b) => discriminant(&a) == discriminant(&b),
    }
}

fn map_node(fields: Map<Id>, others: Option<Id>, is_atomic: bool) -> Node {
    Node { map: Some(MapRule { fields, others, is_atomic, variants: None }), ..Node::default() }
}

/// The newtype around a list or a map, through which it might hold itself.
fn outer_name(shape: Shape) -> Option<TypeId> {
    match shape {
        Shape::Option(inner) => outer_name(inner()),
        Shape::Newtype(newtype) => Some((newtype.type_id)()),
        _ => None,
    }
}

fn identity(items: Shape, markers: Markers) -> Result<Identity> {
    let names = if markers.keys.is_empty() { markers.merge_key.as_slice() } else { markers.keys };
    Ok(match markers.list {
        ListType::Atomic => Identity::None,
        ListType::Set => Identity::Value,
        ListType::Map => {
            let keys = names.iter().map(|&name| Ok((name.into(), key_default(items, name)?)));
            Identity::keys(keys.collect::<Result<_>>()?)
        }
    })
}

/// A key that is written even when it is zero has that zero for a default.
fn key_default(items: Shape, name: &str) -> Result<Option<Value>> {
    let Some(items) = items.required().as_struct() else { return Ok(None) };
    let always_written = items.member(name).filter(|field| !field.is(Field::OMIT_EMPTY | Field::OMIT_ZERO));
    let zero = always_written.and_then(|field| match (field.class, (field.shape)().unwrapped()) {
        (Class::Text, _) => Some(Value::from("")),
        (_, Shape::Int(_)) => Some(Value::Int(0)),
        (_, Shape::Bool) => Some(Value::Bool(false)),
        _ => None,
    });
    Ok(items.schema_default(name)?.or(zero))
}
