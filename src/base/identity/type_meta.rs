//! [`TypeMeta`], what a document calls itself.

use crate::{Error, ErrorKind, GroupVersionKind, Str};

/// A document's `apiVersion` and `kind`, each empty if it is absent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TypeMeta {
    pub(crate) api_version: Str,
    pub(crate) kind: Str,
}

impl TypeMeta {
    pub(crate) const API_VERSION: &str = "apiVersion";
    pub(crate) const KIND: &str = "kind";

    pub(crate) fn is_member(name: &str) -> bool {
        matches!(name, Self::API_VERSION | Self::KIND)
    }

    /// The part that a member called `name` holds.
    pub(crate) fn part_mut(&mut self, name: &str) -> Option<&mut Str> {
        match name {
            Self::API_VERSION => Some(&mut self.api_version),
            Self::KIND => Some(&mut self.kind),
            _ => None,
        }
    }

    /// The parts that are there, in the order in which Go writes them.
    pub(crate) fn members(&self) -> impl Iterator<Item = (&'static str, &str)> {
        [(Self::KIND, &*self.kind), (Self::API_VERSION, &*self.api_version)]
            .into_iter()
            .filter(|(_, it)| !it.is_empty())
    }

    /// The error for a document that is not a `wanted`.
    pub(crate) fn wrong_kind(&self, wanted: &Self) -> Error {
        Error::new(ErrorKind::WrongKind, format!("expected {wanted}, found {self}"))
    }
}

impl From<&GroupVersionKind> for TypeMeta {
    fn from(gvk: &GroupVersionKind) -> Self {
        let mut api_version = Str::from(gvk.group());
        if !api_version.is_empty() {
            api_version.push_str("/");
        }
        api_version.push_str(gvk.version());
        Self { api_version, kind: gvk.kind().into() }
    }
}

impl std::fmt::Display for TypeMeta {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let gap = if self.api_version.is_empty() || self.kind.is_empty() { "" } else { " " };
        write!(f, "{}{gap}{}", self.api_version.escape_debug(), self.kind.escape_debug())
    }
}
