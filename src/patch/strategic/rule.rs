//! [`Rule`]: how one place in an object is patched, as its shape says.

use crate::reflect::{PatchStrategy, Shape};
use crate::{Error, ErrorKind, Result};

#[derive(Clone, Copy)]
pub(in crate::patch) struct Rule {
    shape: Shape,
    pub(super) strategy: PatchStrategy,
    pub(super) merge_key: Option<&'static str>,
}

impl Rule {
    /// The rule of a whole object, if its shape has fields that could say anything.
    pub(in crate::patch) fn of_object(shape: Shape) -> Option<Self> {
        matches!(shape.required(), Shape::Struct(_) | Shape::Enum(_)).then(|| Self::plain(shape))
    }

    fn plain(shape: Shape) -> Self {
        Self { shape, strategy: PatchStrategy::default(), merge_key: None }
    }

    /// It is asked for only where two maps or two lists meet, so other unknown fields pass.
    pub(super) fn member(self, name: &str) -> Result<Self> {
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
        Ok(Self { shape: (field.shape)(), strategy: field.patch_strategy(), merge_key: field.merge_key() })
    }

    /// The rule of this list's items. `retainKeys` on a list is about them.
    pub(super) fn item(self) -> Self {
        let shape = if let Shape::List(item) = self.shape.required() { item() } else { self.shape };
        let strategy = PatchStrategy { retain_keys: self.strategy.retain_keys, ..PatchStrategy::default() };
        Self { strategy, ..Self::plain(shape) }
    }
}
