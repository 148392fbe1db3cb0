//! [`Stored`]: one version of one object, as bytes.

use std::sync::{Arc, OnceLock};

use apimachinery::{Map, Str};
use bytes::Bytes;

use super::encodings::Encodings;
use crate::Rejection;
use crate::storage::Revision;

/// One version of one object, as it is stored. Its clones share what has been derived from it.
#[derive(Clone)]
pub(crate) struct Stored(Arc<Inner>);

struct Inner {
    /// `namespace/name` or `name`.
    key: Str,
    /// Where in the key the name starts.
    name_start: usize,
    revision: Revision,
    value: Bytes,
    attributes: OnceLock<Result<Attributes, Box<Rejection>>>,
    encodings: Encodings,
}

/// What selectors need of an object, besides its key.
pub(super) struct Attributes {
    pub(super) labels: Map<Str>,
    /// The text of each of the resource's selectable fields.
    pub(super) fields: Box<[Str]>,
}

impl Stored {
    pub(super) fn new(key: &str, is_namespaced: bool, value: Bytes, revision: Revision) -> Self {
        let name_start = match key.find('/') {
            Some(slash) if is_namespaced => slash + 1,
            _ => 0,
        };
        let attributes = OnceLock::new();
        let encodings = Encodings::default();
        Self(Arc::new(Inner { key: key.into(), name_start, revision, value, attributes, encodings }))
    }

    /// Empty for a resource without namespaces.
    pub(crate) fn namespace(&self) -> &str {
        &self.0.key[..self.0.name_start.saturating_sub(1)]
    }

    pub(crate) fn name(&self) -> &str {
        &self.0.key[self.0.name_start..]
    }

    pub(crate) fn revision(&self) -> Revision {
        self.0.revision
    }

    /// The stored bytes, which have no resource version.
    pub(crate) fn value(&self) -> &Bytes {
        &self.0.value
    }

    /// The key in the storage, without the resource's prefix.
    pub(super) fn key(&self) -> &str {
        &self.0.key
    }

    pub(super) fn encodings(&self) -> &Encodings {
        &self.0.encodings
    }

    /// Calls `read` the first time only.
    pub(super) fn attributes(
        &self,
        read: impl FnOnce() -> Result<Attributes, Rejection>,
    ) -> Result<&Attributes, Rejection> {
        let attributes = self.0.attributes.get_or_init(|| read().map_err(Box::new));
        attributes.as_ref().map_err(|rejection| (**rejection).clone())
    }
}
