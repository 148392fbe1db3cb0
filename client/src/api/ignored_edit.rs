//! Notices that a server has accepted an edit and left a part of it out.
//!
//! If a kind has the subresource `status`, a write to the object ignores the status, and a write to the status ignores
//! the rest. Neither is an error for the server.

use apimachinery::{Object, StoredObject, Unstructured, Value};

use super::endpoint::Endpoint;
use crate::{Error, ErrorKind, Result};

impl Endpoint {
    /// Fails if a part that belongs to the other endpoint was `edited`, and is in the `answer` as it was `before`.
    pub(super) fn check_edit_was_stored(
        &self,
        before: &dyn Object,
        edited: &dyn Object,
        answer: &dyn Object,
    ) -> Result<()> {
        // An editor that has put an object of its own in place of the stored one did not mean to clear the status.
        if edited.read_resource_version().is_empty() {
            return Ok(());
        }
        let (Some(before), Some(edited), Some(answer)) = (document(before), document(edited), document(answer)) else {
            return Ok(());
        };
        let was_ignored = |part: &str| edited[part] != before[part] && answer[part] == before[part];
        let message = match self.subresource.as_deref() {
            None if was_ignored("status") => {
                "the server ignored the change to the status, and took any other; write it through `status()`"
            }
            Some("status") if was_ignored("spec") => {
                "the server ignored the change to the spec, and took any to the status; write it without `status()`"
            }
            _ => return Ok(()),
        };
        Err(Error::new(ErrorKind::Response, message))
    }
}

fn document(object: &dyn Object) -> Option<Value> {
    Unstructured::from_object(object).ok().map(Value::from)
}
