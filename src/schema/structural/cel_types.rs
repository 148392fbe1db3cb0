//! What the CEL evaluator learns from a schema about the types of values.

use super::node::{ListType, Node, Type};
use crate::Str;
use crate::schema::cel::{Declaration, DeclaredType};

impl Declaration for Node {
    fn declared_type(&self) -> DeclaredType {
        match self.r#type {
            Some(Type::Object) => DeclaredType::Object,
            Some(Type::String) => DeclaredType::String,
            Some(Type::Integer | Type::IntOrString) => DeclaredType::Integer,
            Some(Type::Number) => DeclaredType::Number,
            Some(Type::Array | Type::Boolean) | None => DeclaredType::Other,
        }
    }

    fn format(&self) -> Option<&str> {
        Some(self.format.as_ref()?.name())
    }

    fn has_field(&self, name: &str) -> bool {
        self.properties.contains_key(name)
    }

    fn member(&self, name: &str) -> Option<&dyn Declaration> {
        Some(Node::member(self, name)?)
    }

    fn map_values(&self) -> Option<&dyn Declaration> {
        Some(self.values()?)
    }

    fn items(&self) -> Option<&dyn Declaration> {
        Some(self.items.as_deref()?)
    }

    fn unordered_keys(&self) -> Option<&[Str]> {
        match &self.list_type {
            ListType::Atomic => None,
            ListType::Set => Some(&[]),
            ListType::Map(keys) => Some(keys),
        }
    }
}
