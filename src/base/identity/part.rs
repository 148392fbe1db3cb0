//! The storage of one part of a name.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::base::buffer::same;

/// A literal or a shared string: constructible in a `const`, and cloned without allocating.
/// It compares by its text alone.
#[derive(Clone)]
pub(super) enum Part {
    Static(&'static str),
    Shared(Arc<str>),
}

impl Part {
    pub(super) fn new(text: &str) -> Self {
        if text.is_empty() { Self::Static("") } else { Self::Shared(text.into()) }
    }

    #[inline]
    pub(super) fn as_str(&self) -> &str {
        match self {
            Self::Static(text) => text,
            Self::Shared(text) => text,
        }
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        same(self.as_str().as_bytes(), other.as_str().as_bytes())
    }
}

impl Eq for Part {}

impl PartialOrd for Part {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Part {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl Hash for Part {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl fmt::Debug for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
