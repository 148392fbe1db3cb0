//! [`Declaration`]: what the evaluator needs to know of a schema.

use crate::Str;

/// What a schema declares about one value. It decides the value's type in CEL.
pub(crate) trait Declaration {
    fn declared_type(&self) -> DeclaredType;

    /// The format of a string. Some formats make it a timestamp, a duration or bytes.
    fn format(&self) -> Option<&str>;

    /// Whether `name` is a declared field, as opposed to the key of a map.
    fn has_field(&self, name: &str) -> bool;

    /// The declaration of the field or map entry `name`.
    fn member(&self, name: &str) -> Option<&dyn Declaration>;

    /// The declaration of a map's values.
    fn map_values(&self) -> Option<&dyn Declaration>;

    /// The declaration of a list's items.
    fn items(&self) -> Option<&dyn Declaration>;

    /// The keys of a list of type `map`, or no keys for a `set`. `None` for a list whose order matters.
    fn unordered_keys(&self) -> Option<&[Str]>;
}

/// The declared types that a JSON value does not show by itself.
#[derive(Clone, Copy)]
pub(crate) enum DeclaredType {
    Object,
    String,
    /// Also an integer or a string.
    Integer,
    Number,
    Other,
}
