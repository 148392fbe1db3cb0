//! [`Rule`]: how one place in an object is patched, as its shape says.

use crate::reflect::{PatchStrategy, Shape};
use crate::{Error, ErrorKind, Result, Value};

#[derive(Clone, Copy)]
pub(in crate::patch) struct Rule {
    shape: Shape,
    pub(super) strategy: PatchStrategy,
    pub(super) merge_key: Option<&'static str>,
    list_keys: &'static [&'static str],
}

impl Rule {
    /// The rule of a whole object, if its shape has fields that could say anything.
    pub(in crate::patch) fn of_object(shape: Shape) -> Option<Self> {
        matches!(shape.required(), Shape::Struct(_) | Shape::Enum(_)).then(|| Self::plain(shape))
    }

    fn plain(shape: Shape) -> Self {
        Self { shape, strategy: PatchStrategy::default(), merge_key: None, list_keys: &[] }
    }

    /// The rule of the member `name`. An unknown field is an error. Callers ask only when they must merge two
    /// maps or two lists, so an unknown field that is only set or replaced is accepted.
    pub(in crate::patch) fn member(self, name: &str) -> Result<Self> {
        let field = match self.shape.required() {
            Shape::Struct(shape) => shape.member(name),
            Shape::Enum(shape) => shape.member(name),
            Shape::Map(value) => return Ok(Self::plain(value())),
            Shape::Value | Shape::SerdeOnly(_) => return Ok(Self::plain(Shape::Value)),
            _ => None,
        };
        let field = field.ok_or_else(|| {
            Error::new(ErrorKind::UnknownField, "the type does not say how to merge this field")
                .with_hint("check its spelling, or use a merge patch")
        })?;
        Ok(Self {
            shape: (field.shape)(),
            strategy: field.patch_strategy(),
            merge_key: field.merge_key(),
            list_keys: field.list_keys(),
        })
    }

    /// Whether this object's members are read into types, and are not kept as they are written.
    pub(in crate::patch) fn has_typed_members(self) -> bool {
        match self.shape.required() {
            Shape::Struct(_) | Shape::Enum(_) => true,
            Shape::Map(value) => !matches!(value().unwrapped(), Shape::Value | Shape::Raw | Shape::Option(_)),
            _ => false,
        }
    }

    /// What identifies this list's items besides their merge key.
    pub(super) fn other_keys(self) -> OtherKeys {
        let items = self.item().shape.required().as_struct();
        let names = self.list_keys.iter().filter(|name| Some(**name) != self.merge_key);
        let default = |name| items.and_then(|items| items.schema_default(name).ok().flatten());
        OtherKeys(names.map(|&name| (name, default(name).unwrap_or_default())).collect())
    }

    /// The rule of this list's items. `retainKeys` on a list is about them.
    pub(in crate::patch) fn item(self) -> Self {
        let shape = if let Shape::List(item) = self.shape.required() { item() } else { self.shape };
        let strategy = PatchStrategy { retain_keys: self.strategy.retain_keys, ..PatchStrategy::default() };
        Self { strategy, ..Self::plain(shape) }
    }
}

/// The `list_keys` of a list other than its merge key, such as a port's `protocol`, each with its default.
pub(super) struct OtherKeys(Vec<(&'static str, Value)>);

impl OtherKeys {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        self.0.iter().any(|(key, _)| *key == name)
    }

    /// The member `name` of `item`, or its default if it is one of these keys.
    pub(super) fn member<'a>(&'a self, item: &'a Value, name: &str) -> &'a Value {
        match self.0.iter().find(|(key, _)| *key == name) {
            Some((_, default)) if item[name].is_null() => default,
            _ => &item[name],
        }
    }

    pub(super) fn agree(&self, left: &Value, right: &Value) -> bool {
        self.0.iter().all(|(name, _)| self.member(left, name) == self.member(right, name))
    }
}
