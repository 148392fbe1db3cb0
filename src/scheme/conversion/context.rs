//! [`Context`], what a conversion function is told.

use crate::GroupVersionKind;
use crate::scheme::Scheme;

/// The circumstances of one step of a conversion.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    pub(super) scheme: &'a Scheme,
    pub(super) source: &'a GroupVersionKind,
    pub(super) target: &'a GroupVersionKind,
}

impl Context<'_> {
    /// The scheme, for converting embedded objects.
    pub fn scheme(&self) -> &Scheme {
        self.scheme
    }

    /// The kind that this step converts from.
    pub fn source(&self) -> &GroupVersionKind {
        self.source
    }

    /// The kind that this step converts to.
    pub fn target(&self) -> &GroupVersionKind {
        self.target
    }
}
