//! Protobuf, in Kubernetes' envelope, for one known type.
//!
//! A type has a protobuf form if its fields, and those of every struct within, have tags.
//!
//! ```
//! use apimachinery::{meta::Status, protobuf};
//!
//! let status = Status { code: 404, ..Default::default() };
//! let bytes = protobuf::to_vec(&status)?;
//! assert!(bytes.starts_with(b"k8s\0"));
//! assert_eq!(protobuf::from_slice::<Status>(&bytes)?, status);
//! # Ok::<(), apimachinery::Error>(())
//! ```

mod form;
mod fragments;
mod read;
mod texts;
mod write;

pub(crate) use form::{has_form, no_form};
pub(crate) use read::read;
pub(crate) use write::write;

use crate::format::document::{read_as, type_meta_of};
pub(crate) use crate::format::syntax::protobuf::{envelope, wire};
use crate::{Reflect, Result};

/// Reads a `T`.
///
/// A document of another kind is refused, and so is a string that is not UTF-8. Unknown fields are
/// kept where `T` has [`UnknownFields`](crate::UnknownFields), and ignored elsewhere.
pub fn from_slice<T: Reflect>(bytes: &[u8]) -> Result<T> {
    read_as(|place, reading| {
        reading.limits.check_document(bytes.len())?;
        let (type_meta, message) = envelope::open(bytes)?;
        reading.type_meta = type_meta;
        read(message, place, reading)
    })
}

/// Writes a struct in the envelope, which names it if it is a kind.
pub fn to_vec<T: Reflect>(value: &T) -> Result<Vec<u8>> {
    let mut out = Vec::with_capacity(256);
    envelope::seal(&mut out, &type_meta_of::<T>().unwrap_or_default(), |out| write(out, value.view(), false))?;
    Ok(out)
}
