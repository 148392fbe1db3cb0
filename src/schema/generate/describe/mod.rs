//! [`Describer`]: the walk from a shape to its schema.

mod checks;
mod enums;
mod keywords;

use std::collections::HashSet;

use super::components::{Components, ShapeId};
use super::{MAP_TYPE, Node, PRESERVE, RULES, append, leaves, node};
use crate::reflect::{Class, Field, Note, Shape, StructShape, Substitute};
use crate::schema::Schema;
use crate::{Error, ErrorKind, FieldPath, Segment, Value, json};

/// Mutually recursive types can be reached along very many paths, and each path would be an error.
const MAX_ERRORS: usize = 32;

#[derive(Default)]
pub(super) struct Describer<'s> {
    /// Where an OpenAPI document keeps its named types. A CRD has none, and spells everything out.
    pub(super) components: Option<Components<'s>>,
    pub(super) errors: Vec<Error>,
    path: Vec<Segment>,
    /// The types that are being spelled out.
    ancestors: Vec<ShapeId>,
    /// The length of the path at the kind that a CRD is for.
    root_depth: Option<usize>,
    /// Whether the schema is used in spite of its errors. It must then compile, and allow every valid object.
    is_lenient: bool,
    /// The types that have been found to hold themselves, directly or through others.
    recursive: HashSet<ShapeId>,
}

impl<'s> Describer<'s> {
    pub(super) fn for_document(components: Components<'s>) -> Self {
        Self { components: Some(components), ..Self::default() }
    }

    /// For a schema that validates a type's objects, even if the type cannot have a CRD.
    #[cfg(feature = "server")]
    pub(super) fn lenient() -> Self {
        Self { is_lenient: true, ..Self::default() }
    }

    /// Describes each type that has been referred to. Returns the schemas by name, and all errors.
    pub(super) fn into_components(mut self) -> (Node, Vec<Error>) {
        while let Some((shape, id)) = self.components.as_mut().and_then(Components::next_pending) {
            let schema = self.within(Segment::member(id.1), |this| this.definition(shape, id));
            let schema = self.finish(schema);
            if let Some(components) = &mut self.components {
                components.complete(id, schema);
            }
        }
        (self.components.map(Components::into_schemas).unwrap_or_default(), self.errors)
    }

    fn is_for_crd(&self) -> bool {
        self.components.is_none()
    }

    /// Records an error at the current path. The walk goes on, so that the user sees all errors at once.
    pub(super) fn report(&mut self, message: impl Into<String>, hint: impl Into<String>) {
        let path: FieldPath = self.path.iter().cloned().collect();
        self.errors.push(Error::new(ErrorKind::Unsupported, message.into()).with_hint(hint.into()).within(&path));
    }

    pub(super) fn within<T>(&mut self, segment: Segment, describe: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(segment);
        let described = describe(self);
        self.path.pop();
        described
    }

    /// The schema of a value that is not `null`.
    pub(super) fn value(&mut self, shape: Shape) -> Node {
        let every = || Segment::Key("*".into());
        match shape {
            Shape::Bool => node! { "type": "boolean" },
            Shape::Int(shape) => leaves::integer(shape, self.is_for_crd()),
            // It has no bounds, since the server overflows on any beyond those of an `i64`.
            Shape::Float32 => node! { "type": "number", "format": "float" },
            Shape::Float64 => node! { "type": "number", "format": "double" },
            Shape::Str => node! { "type": "string" },
            Shape::Bytes => node! { "type": "string", "format": "byte" },
            Shape::Option(inner) => self.value(inner()),
            Shape::List(item) => node! { "type": "array", "items": self.within(every(), |it| it.item(item(), &[])) },
            Shape::Map(item) if matches!(item(), Shape::Value) => leaves::any_object(),
            Shape::Map(item) => {
                node! { "type": "object", "additionalProperties": self.within(every(), |it| it.item(item(), &[])) }
            }
            Shape::Scalar(scalar) => match &mut self.components {
                Some(components) => components.scalar(scalar),
                None => leaves::scalar(scalar),
            },
            Shape::SerdeOnly(_) if self.is_for_crd() => {
                let hint = "derive `Reflect` on it, or give the field `#[api(schema = ..)]` or `#[api(schemaless)]`";
                self.report("only serde knows the form of this type", hint);
                leaves::anything()
            }
            Shape::Raw | Shape::Value | Shape::SerdeOnly(_) => leaves::anything(),
            Shape::Struct(it) => self.derived(shape, ((it.type_id)(), it.name), true),
            Shape::Enum(it) => self.derived(shape, ((it.type_id)(), it.name), !it.plain),
            Shape::Newtype(it) => self.derived(shape, ((it.type_id)(), it.name), false),
        }
    }

    /// The schema of a value that cannot be left out, so that `None` is `null`.
    fn item(&mut self, shape: Shape, notes: &[Note]) -> Node {
        let mut schema = self.with_notes(shape, notes, Self::value);
        if matches!(shape.unwrapped(), Shape::Option(_)) {
            schema.insert("nullable", true.into());
        }
        self.finish(schema)
    }

    /// The schema of `shape` with the `notes` applied. It comes from `describe`, unless a note replaces it.
    fn with_notes(&mut self, shape: Shape, notes: &[Note], describe: fn(&mut Self, Shape) -> Node) -> Node {
        let substitute = notes.iter().find_map(|note| if let Note::Instead(it) = note { Some(*it) } else { None });
        let mut schema = match substitute {
            None => describe(self, shape),
            Some(Substitute::Schemaless) => leaves::outline(shape),
            Some(Substitute::IntOrString) => leaves::int_or_string(),
            Some(Substitute::Json(text)) => json::from_str(text).unwrap_or_else(|error| {
                self.report(format!("the `schema` is no JSON object: {error}"), "correct it");
                leaves::anything()
            }),
        };
        // An OpenAPI document takes any JSON Schema, but only a structural one can be enforced.
        if self.is_lenient && matches!(substitute, Some(Substitute::Json(_))) && !compiles(&schema) {
            schema = leaves::anything();
        }
        self.apply_notes(notes, shape, &mut schema);
        schema
    }

    /// A derived type. A document refers to it if it `is_shared` or holds itself.
    fn derived(&mut self, shape: Shape, id: ShapeId, is_shared: bool) -> Node {
        let holds_itself = self.ancestors.contains(&id);
        if let Some(components) = self.components.as_mut().filter(|_| is_shared || holds_itself) {
            return components.refer(shape, id);
        }
        // Only recursive types multiply the paths, so the others keep their options in a lenient schema.
        if self.errors.len() >= MAX_ERRORS && (!self.is_lenient || self.recursive.contains(&id)) {
            return leaves::anything();
        }
        if holds_itself {
            self.recursive.extend(self.ancestors.iter().skip_while(|ancestor| **ancestor != id));
            let hint = "mark this field `#[api(schemaless)]`, and the server keeps its content unchecked";
            self.report(format!("`{}` holds itself, which a CRD cannot express", id.1), hint);
            return leaves::anything();
        }
        self.definition(shape, id)
    }

    /// The derived type `shape`, spelled out.
    fn definition(&mut self, shape: Shape, id: ShapeId) -> Node {
        self.ancestors.push(id);
        let schema = self.with_notes(shape, shape.own_notes(), |this, shape| match shape {
            Shape::Struct(shape) if shape.is(StructShape::UNION) => leaves::anything(),
            Shape::Struct(shape) => this.structure(shape),
            Shape::Enum(shape) => this.enumeration(shape),
            Shape::Newtype(shape) => this.value((shape.inner)()),
            other => this.value(other),
        });
        self.ancestors.pop();
        schema
    }

    /// The kind that a CRD is for.
    pub(super) fn kind(&mut self, shape: &'static StructShape) -> Node {
        self.root_depth = Some(self.path.len());
        self.definition(Shape::Struct(shape), ((shape.type_id)(), shape.name))
    }

    /// A type that is always spelled out, since its members join those of another.
    fn inline(&mut self, shape: Shape) -> Node {
        match shape {
            Shape::Newtype(_) => self.with_notes(shape, shape.own_notes(), |this, shape| match shape {
                Shape::Newtype(newtype) => this.inline((newtype.inner)()),
                _ => Node::new(),
            }),
            Shape::Struct(it) if !self.is_for_crd() => self.definition(shape, ((it.type_id)(), it.name)),
            _ => self.value(shape),
        }
    }

    fn structure(&mut self, shape: &'static StructShape) -> Node {
        let mut schema = node! { "type": "object" };
        let mut properties = Node::new();
        if shape.identity.is_some() {
            properties.extend(leaves::type_meta());
        }
        for (index, field) in shape.fields.iter().enumerate() {
            if field.is(Field::INLINE) {
                let inner = self.inline((field.shape)());
                self.absorb(inner, &mut schema, &mut properties);
                continue;
            }
            // The server has its own schema for this, and allows no other.
            if field.name == "metadata" && self.root_depth == Some(self.path.len()) {
                properties.insert(field.name, node! { "type": "object" }.into());
                continue;
            }
            let property = self.within(Segment::member(field.name), |this| this.field(shape, index));
            properties.insert(field.name, property.into());
            if field.is_required() {
                append(&mut schema, "required", field.name);
            }
        }
        if !properties.is_empty() {
            schema.insert("properties", properties.into());
        }
        schema
    }

    /// Moves what the schema of an inline struct says into that of its parent.
    fn absorb(&mut self, inner: Node, schema: &mut Node, properties: &mut Node) {
        for (keyword, value) in inner {
            match (keyword.as_str(), value) {
                ("properties", Value::Map(more)) => properties.extend(more),
                ("required" | RULES, Value::List(more)) => {
                    for item in more.iter() {
                        append(schema, &keyword, item.clone());
                    }
                }
                (PRESERVE, flag) => {
                    schema.insert(PRESERVE, flag);
                }
                // A struct that is atomic by itself does not make its holder so.
                ("type" | "description" | "nullable" | MAP_TYPE, _) => {}
                _ => self.report(
                    format!("an inline struct has `{keyword}`, which would also apply to its parent's fields"),
                    "move the option to the parent, or give the field a name",
                ),
            }
        }
    }

    fn field(&mut self, parent: &'static StructShape, index: usize) -> Node {
        let field = &parent.fields[index];
        let mut schema = self.with_notes((field.shape)(), field.own_notes(), Self::value);
        if field.is(Field::NULLABLE) {
            schema.insert("nullable", true.into());
        }
        match parent.schema_default(field.name) {
            Ok(None) => {}
            Ok(Some(default)) => {
                if field.class != Class::Option && parent.defaults.iter().any(|known| known.index == index) {
                    forbid_empty(&mut schema, &default);
                }
                schema.insert("default", default);
            }
            Err(error) => self.report(format!("the default cannot be made: {error}"), "correct it"),
        }
        self.finish(schema)
    }
}

fn compiles(schema: &Node) -> bool {
    Schema::new(&schema.clone().into()).is_ok()
}

/// For a field whose type cannot tell an empty value from an absent one. A server would store an
/// empty value as it is, and a program would then take it for the default.
fn forbid_empty(schema: &mut Node, default: &Value) {
    let keyword = match default {
        Value::Str(text) if !text.is_empty() => "minLength",
        Value::List(items) if !items.is_empty() => "minItems",
        Value::Map(entries) if !entries.is_empty() => "minProperties",
        _ => return,
    };
    if !schema.contains_key(keyword) && !schema.contains_key("enum") {
        schema.insert(keyword, 1.into());
    }
}
