//! [`Place`]: where a pass is in an object.

use super::node::Node;
use crate::{FieldPath, Segment};

/// A path that lives on the stack, and costs nothing until an error needs it.
#[derive(Clone, Copy)]
pub(crate) enum Place<'a> {
    Root,
    Field(&'a Place<'a>, &'a str),
    Key(&'a Place<'a>, &'a str),
    Index(&'a Place<'a>, usize),
}

impl<'a> Place<'a> {
    pub(crate) fn field(&'a self, name: &'a str) -> Self {
        Self::Field(self, name)
    }

    pub(crate) fn index(&'a self, index: usize) -> Self {
        Self::Index(self, index)
    }

    /// A field if `parent` declares it, and otherwise the key of a map.
    pub(crate) fn member(&'a self, parent: &Node, name: &'a str) -> Self {
        if parent.properties.contains_key(name) { Self::Field(self, name) } else { Self::Key(self, name) }
    }

    pub(crate) fn is_root(&self) -> bool {
        matches!(self, Self::Root)
    }

    /// The name of the outermost field.
    pub(crate) fn top(&self) -> Option<&'a str> {
        match *self {
            Self::Root => None,
            Self::Field(Self::Root, name) => Some(name),
            Self::Field(parent, _) | Self::Key(parent, _) | Self::Index(parent, _) => parent.top(),
        }
    }

    /// Whether this is, or lies within, a field called `name`.
    pub(crate) fn is_within(&self, name: &str) -> bool {
        match *self {
            Self::Root => false,
            Self::Field(parent, field) => field == name || parent.is_within(name),
            Self::Key(parent, _) | Self::Index(parent, _) => parent.is_within(name),
        }
    }

    pub(crate) fn path(&self) -> FieldPath {
        let mut segments = Vec::new();
        let mut place = self;
        loop {
            let (parent, segment) = match *place {
                Self::Root => return segments.into_iter().rev().collect(),
                Self::Field(parent, name) => (parent, Segment::Field(name.into())),
                Self::Key(parent, key) => (parent, Segment::Key(key.into())),
                Self::Index(parent, index) => (parent, Segment::Index(index)),
            };
            segments.push(segment);
            place = parent;
        }
    }
}
