//! [`Node`], one level of a compiled schema.

use std::sync::Arc;

use super::format::Format;
use super::pattern::Pattern;
use super::rule::Rule;
use crate::{Map, Str, Value};

/// What a schema says of one value.
#[derive(Debug, Default)]
pub(crate) struct Node {
    /// Absent where any value will do, and within `allOf` and its like.
    pub(crate) r#type: Option<Type>,
    pub(crate) is_nullable: bool,
    pub(crate) properties: Map<Node>,
    pub(crate) additional: Additional,
    pub(crate) items: Option<Box<Node>>,
    pub(crate) list_type: ListType,
    /// `x-kubernetes-map-type: atomic`.
    pub(crate) is_atomic_map: bool,
    pub(crate) preserves_unknown: bool,
    /// Whether the value has `apiVersion`, `kind` and `metadata`: an embedded resource, or the root.
    pub(crate) is_resource: bool,
    pub(crate) default: Option<Value>,
    pub(super) required: Vec<Str>,
    pub(super) format: Option<Format>,
    /// Boxed, since most nodes have none.
    pub(super) constraints: Option<Box<Constraints>>,
    pub(super) rules: Vec<Rule>,
    /// The properties that have a default.
    pub(super) defaulted: Vec<Str>,
    pub(super) holds: Holds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Object,
    Array,
    String,
    Integer,
    Number,
    Boolean,
    IntOrString,
}

/// `additionalProperties`.
#[derive(Debug, Default)]
pub(crate) enum Additional {
    #[default]
    Absent,
    /// `true` or `false`.
    Allowed(bool),
    Schema(Box<Node>),
}

/// `x-kubernetes-list-type`.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) enum ListType {
    #[default]
    Atomic,
    Set,
    /// With the names of the key fields.
    Map(Vec<Str>),
}

/// What a node or any below it has, so that a pass can skip the rest.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Holds {
    pub(super) defaults: bool,
    pub(super) resources: bool,
    pub(super) unique_lists: bool,
    pub(super) rules: bool,
}

/// The keywords that restrict a value without giving it structure.
#[derive(Debug, Default)]
pub(super) struct Constraints {
    pub(super) choices: Vec<Value>,
    pub(super) minimum: Option<Bound>,
    pub(super) maximum: Option<Bound>,
    pub(super) multiple_of: Option<f64>,
    pub(super) length: Count,
    pub(super) items: Count,
    pub(super) properties: Count,
    pub(super) pattern: Option<Arc<Pattern>>,
    pub(super) all_of: Vec<Node>,
    pub(super) any_of: Vec<Node>,
    pub(super) one_of: Vec<Node>,
    pub(super) not: Option<Box<Node>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bound {
    pub(super) limit: f64,
    pub(super) is_exclusive: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Count {
    pub(super) min: Option<usize>,
    pub(super) max: Option<usize>,
}

impl Type {
    /// As the server's messages name it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Object => "object",
            Self::Array => "array",
            Self::String => "string",
            Self::Integer => "integer",
            Self::Number => "number",
            Self::Boolean => "boolean",
            Self::IntOrString => "integer,string",
        }
    }
}

impl Node {
    /// The schema of the member `name`: its own, or else that of all additional properties.
    pub(crate) fn member(&self, name: &str) -> Option<&Node> {
        self.properties.get(name).or_else(|| self.values())
    }

    /// The schema of additional properties.
    pub(crate) fn values(&self) -> Option<&Node> {
        match &self.additional {
            Additional::Schema(values) => Some(values),
            _ => None,
        }
    }

    /// Whether `name` is a member that a resource has whatever its schema says.
    pub(crate) fn is_implicit(&self, name: &str) -> bool {
        self.is_resource && matches!(name, "apiVersion" | "kind" | "metadata")
    }

    pub(super) fn all_of(&self) -> &[Node] {
        self.constraints.as_ref().map_or(&[], |constraints| &constraints.all_of)
    }
}
