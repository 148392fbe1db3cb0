//! [`Patch`]: a body and its type.

use std::fmt;

use super::{PatchType, json};
use crate::object::debug;
use crate::{Error, Object, Result, StoredObject, Value, cbor};

/// A patch, to send or to apply.
///
/// ```
/// use apimachinery::Metadata;
/// use apimachinery::meta::PartialObjectMetadata;
/// use apimachinery::patch::{Patch, PatchType};
///
/// let mut before = PartialObjectMetadata::default();
/// before.set_resource_version("7");
/// let mut after = before.clone();
/// after.set_label("tier", "front");
///
/// let patch = Patch::between(PatchType::Merge, &before, &after)?.locked(&before)?;
/// assert_eq!(patch.to_vec()?, br#"{"metadata":{"labels":{"tier":"front"},"resourceVersion":"7"}}"#);
/// patch.apply(&mut before)?;
/// assert_eq!(before, after);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone)]
pub struct Patch {
    patch_type: PatchType,
    body: Value,
    pub(super) may_drop_unknown_fields: bool,
}

/// Patches are equal if they make the same request.
impl PartialEq for Patch {
    fn eq(&self, other: &Self) -> bool {
        self.patch_type == other.patch_type && self.body == other.body
    }
}

/// It hides what would be a secret, since a patch need not say which kind it is for.
impl fmt::Debug for Patch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = debug::document(self.body.clone());
        f.debug_struct("Patch").field("patch_type", &self.patch_type).field("body", &body).finish()
    }
}

impl Patch {
    /// A patch with this body. The body is checked when it is applied.
    pub fn new(patch_type: PatchType, body: Value) -> Self {
        Self { patch_type, body, may_drop_unknown_fields: false }
    }

    /// Makes the server answer 409 if the object has changed since it was read as `object`.
    pub fn locked(mut self, object: &dyn Object) -> Result<Self> {
        let version = object.read_resource_version();
        if version.is_empty() {
            let error = Error::invalid("the object has no resourceVersion to lock on");
            return Err(error.with_hint("pass the object as it was read from the server"));
        }
        match (self.patch_type, &mut self.body) {
            // A failed `test` would be a 422, which clients do not retry.
            (PatchType::Json, Value::List(operations)) => {
                operations.push(json::operation("replace", "/metadata/resourceVersion", Some(version.into())));
            }
            (PatchType::Json, other) => return Err(Error::mismatch("a list of operations", other.type_name())),
            (_, Value::Map(members)) => {
                let metadata = members.get_or_insert_with("metadata", Value::default);
                metadata.make_map().insert("resourceVersion", version.into());
            }
            (_, other) => return Err(Error::mismatch("an object", other.type_name())),
        }
        Ok(self)
    }

    /// The type, whose [media type](PatchType::media_type) goes in the request's `Content-Type`.
    pub fn patch_type(&self) -> PatchType {
        self.patch_type
    }

    /// The body, as a value.
    pub fn body(&self) -> &Value {
        &self.body
    }

    /// Takes the body.
    pub fn into_body(self) -> Value {
        self.body
    }

    /// Whether it changes nothing, and so need not be sent. A [locked](Self::locked) patch is not empty.
    pub fn is_empty(&self) -> bool {
        match (self.patch_type, &self.body) {
            (PatchType::Json, Value::List(operations)) => operations.is_empty(),
            (PatchType::Merge | PatchType::Strategic, Value::Map(members)) => members.is_empty(),
            _ => false,
        }
    }

    /// Whether it was [computed](Self::between) for a list or an object that may be stored with fields that the
    /// typed one does not show. Replacing it would delete those, so a client makes the edit in the stored document
    /// instead, with [`repeat_edit`](super::repeat_edit).
    pub fn may_drop_unknown_fields(&self) -> bool {
        self.may_drop_unknown_fields
    }

    /// The body of the request.
    pub fn to_vec(&self) -> Result<Vec<u8>> {
        if self.patch_type == PatchType::ApplyCbor { cbor::to_vec(&self.body) } else { crate::json::to_vec(&self.body) }
    }
}
