//! What the other types of patch need to know of an endpoint.

use super::{FieldManager, Source};
use crate::{Object, Result, Value};

impl FieldManager {
    pub(in crate::patch) fn source(&self) -> &Source {
        &self.versions.source
    }

    /// All of `object`, in the version of the requests.
    pub(in crate::patch) fn document_of(&self, object: &dyn Object) -> Result<Value> {
        let (mut document, entries) = self.versions.open(object)?;
        if let Some(entries) = entries.ok().filter(|entries| !entries.is_empty()) {
            let metadata = document.make_map().get_or_insert_with("metadata", Value::default);
            metadata.make_map().insert("managedFields", Value::from_typed(&entries)?);
        }
        Ok(document)
    }
}
