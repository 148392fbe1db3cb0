//! Keeps a server from storing a guess at which of two variants an apply meant.
//!
//! Midway through an apply an enum may hold its old variant and its new one. If the other version has
//! one field for both, such as a discriminator, the converted object cannot say which is which.
//!
//! Mostly that does no harm, since the server only looks at which fields the object has. But if the
//! manager last applied in that other version, the server converts the object back and stores it. We
//! cannot tell the two cases apart, so the object gets a mark, and one with the mark is not converted.

use crate::{Error, ErrorKind, Metadata, Result, Unstructured};

/// Its value is the object's resource version. Storing an object changes that, so a mark that somebody
/// copies into a stored object does not make it unreadable.
const MARK: &str = "apimachinery/ambiguous-variant";

pub(super) fn mark(object: &mut Unstructured) {
    let version = object.resource_version().to_owned();
    object.set_annotation(MARK, &version);
}

pub(super) fn refuse_marked(object: &Unstructured) -> Result<()> {
    if object.annotation(MARK) != Some(object.resource_version()) {
        return Ok(());
    }
    let message = "an enum has both its old and its new variant, which this version cannot tell apart";
    Err(Error::new(ErrorKind::Conversion, message)
        .with_hint("change the variant and the apiVersion in separate applies"))
}
