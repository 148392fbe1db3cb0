//! [`Node`], one level of a compiled schema.

use std::sync::Arc;

use super::rule::Rule;
use crate::schema::formats::Format;
use crate::schema::pattern::Pattern;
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
    pub(crate) required: Vec<Str>,
    pub(crate) format: Option<Format>,
    /// Boxed, since most nodes have none.
    pub(crate) constraints: Option<Box<Constraints>>,
    pub(crate) rules: Vec<Rule>,
    /// The properties that have a default.
    pub(crate) defaulted: Vec<Str>,
    pub(crate) holds: Holds,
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

/// What occurs in a node or anywhere below it. A pass skips the subtrees that have nothing for it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Holds {
    pub(crate) defaults: bool,
    pub(crate) resources: bool,
    pub(crate) unique_lists: bool,
    pub(crate) rules: bool,
}

/// The keywords that restrict a value without giving it structure.
#[derive(Debug, Default)]
pub(crate) struct Constraints {
    pub(crate) choices: Vec<Value>,
    pub(crate) minimum: Option<Bound>,
    pub(crate) maximum: Option<Bound>,
    pub(crate) multiple_of: Option<f64>,
    pub(crate) length: Count,
    pub(crate) items: Count,
    pub(crate) properties: Count,
    pub(crate) pattern: Option<Arc<Pattern>>,
    pub(crate) all_of: Vec<Node>,
    pub(crate) any_of: Vec<Node>,
    pub(crate) one_of: Vec<Node>,
    pub(crate) not: Option<Box<Node>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bound {
    pub(crate) limit: f64,
    pub(crate) is_exclusive: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Count {
    pub(crate) min: Option<usize>,
    pub(crate) max: Option<usize>,
}

impl Type {
    /// As the server's messages name it.
    pub(crate) fn name(self) -> &'static str {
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

    pub(crate) fn all_of(&self) -> &[Node] {
        self.constraints.as_ref().map_or(&[], |constraints| &constraints.all_of)
    }
}
