//! [`Decoded`]: an object, and what was learnt while reading it.

use super::Format;
use crate::{Error, GroupVersionKind, Object, Position};

/// An object, with the identity that it had on the wire and the findings about it.
#[derive(Debug)]
pub struct Decoded<T: ?Sized = dyn Object> {
    pub(super) object: Box<T>,
    pub(super) gvk: GroupVersionKind,
    pub(super) format: Format,
    pub(super) findings: Vec<Error>,
    pub(super) position: Option<Position>,
}

impl<T: ?Sized> Clone for Decoded<T>
where
    Box<T>: Clone,
{
    fn clone(&self) -> Self {
        Self { object: self.object.clone(), gvk: self.gvk.clone(), findings: self.findings.clone(), ..*self }
    }
}

impl<T: ?Sized> Decoded<T> {
    /// The object.
    pub fn object(&self) -> &T {
        &self.object
    }

    /// The object, to edit.
    pub fn object_mut(&mut self) -> &mut T {
        &mut self.object
    }

    /// The identity that the document had, completed by any default.
    pub fn gvk(&self) -> &GroupVersionKind {
        &self.gvk
    }

    /// The format that the document was in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Where the document starts, if it is one of a [stream](super::Decoder::documents) of text.
    pub fn position(&self) -> Option<Position> {
        self.position
    }

    /// The errors that did not stop decoding, such as unknown and duplicate fields.
    pub fn findings(&self) -> &[Error] {
        &self.findings
    }

    /// The object and the findings.
    pub fn into_parts(self) -> (Box<T>, Vec<Error>) {
        (self.object, self.findings)
    }
}

impl<T: Object> Decoded<T> {
    /// The object alone.
    pub fn into_object(self) -> T {
        *self.object
    }
}

impl Decoded {
    /// The object alone.
    pub fn into_object(self) -> Box<dyn Object> {
        self.object
    }

    pub(super) fn downcast<T: Object>(self) -> Option<Decoded<T>> {
        let Self { object, gvk, format, findings, position } = self;
        Some(Decoded { object: (object as Box<dyn std::any::Any>).downcast().ok()?, gvk, format, findings, position })
    }
}
