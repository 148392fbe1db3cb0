//! Applying and computing patches: JSON, merge, strategic and server-side apply.
//!
//! The [manual](crate::manual::patches) has the guide.

mod apply;
mod body;
mod budget;
mod json;
mod merge;
mod nulls;
mod patcher;
mod read;
mod rebase;
mod request;
mod strategic;
mod typed;

pub use apply::{FieldManager, FieldSet, apply_body};
pub use body::Patch;
pub use patcher::Patcher;
pub use rebase::repeat_edit;
#[cfg(feature = "server")]
pub(crate) use request::PatchBody;
pub use request::PatchRequest;

pub use crate::rest::patch_type::PatchType;
use crate::{Error, ErrorKind, Value};

/// One of the documents that a [`Patcher`] is given, by its number in [`Error::document`].
#[derive(Clone, Copy)]
enum Side {
    /// Also the document that a patch is applied to.
    Original = 1,
    Modified = 2,
    Current = 3,
}

impl Side {
    /// Marks `error` as being in this document.
    fn blame(self, mut error: Error) -> Error {
        error.set_document(self as usize);
        error
    }

    fn is_blamed(self, error: &Error) -> bool {
        error.document() == Some(self as usize)
    }
}

/// Whether `value` is a zero or is empty, or is an object that holds nothing else.
fn is_zero(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(flag) => !flag,
        Value::Int(number) => *number == 0,
        Value::Float(number) => *number == 0.0,
        Value::Str(text) => text.is_empty(),
        Value::List(items) => items.is_empty(),
        Value::Map(members) => members.values().all(is_zero),
    }
}

/// The error for a field that both sides of a three-way patch have changed.
fn conflict() -> Error {
    Error::new(ErrorKind::Conflict, "the patch conflicts with a change that was made since the original")
}
