//! [`StreamError`]: an error in one piece of a stream, or in the whole of it.

use std::fmt;

use super::salvage::Salvaged;
use crate::meta::Status;
use crate::{Error, ErrorKind};

/// An error in one item or event, after which the stream goes on, or a [fatal](Self::is_fatal) one.
///
/// It converts to an [`Error`], so `?` works in a function that returns either.
#[derive(Clone, PartialEq)]
pub struct StreamError(Box<Details>);

#[derive(Clone, PartialEq)]
struct Details {
    error: Error,
    extent: Extent,
}

#[derive(Clone, PartialEq)]
enum Extent {
    Piece { noun: &'static str, index: usize, salvaged: Salvaged },
    Stream { byte: Option<usize> },
    Status(Status),
}

impl StreamError {
    /// `noun` is "item" or "event".
    pub(super) fn of_piece(error: Error, noun: &'static str, index: usize, salvaged: Salvaged) -> Self {
        Self(Box::new(Details { error, extent: Extent::Piece { noun, index, salvaged } }))
    }

    /// `byte` counts from the start of the stream.
    pub(super) fn fatal(error: Error, byte: Option<usize>) -> Self {
        Self(Box::new(Details { error, extent: Extent::Stream { byte } }))
    }

    /// The server sent `status` in place of a `what`.
    pub(super) fn unexpected_status(status: Status, what: &str) -> Self {
        let error =
            Error::new(ErrorKind::WrongKind, format!("expected a {what}, found a Status with code {}", status.code))
                .with_source(status.clone());
        Self(Box::new(Details { error, extent: Extent::Status(status) }))
    }

    /// What went wrong. Its path starts at the item, or at the event's object.
    pub fn error(&self) -> &Error {
        &self.0.error
    }

    /// Whether nothing more can be read from the stream.
    pub fn is_fatal(&self) -> bool {
        self.index().is_none()
    }

    /// The index of the bad item or event, counted from 0, unless the error is fatal.
    pub fn index(&self) -> Option<usize> {
        match self.0.extent {
            Extent::Piece { index, .. } => Some(index),
            _ => None,
        }
    }

    /// The name of the bad object, if that much of it could be read.
    pub fn name(&self) -> Option<&str> {
        self.salvaged().map(|salvaged| &*salvaged.name).filter(|name| !name.is_empty())
    }

    /// The namespace of the bad object, if it has one that could be read.
    pub fn namespace(&self) -> Option<&str> {
        self.salvaged().map(|salvaged| &*salvaged.namespace).filter(|namespace| !namespace.is_empty())
    }

    /// The `type` of the bad event, such as `DELETED`, if that could be read.
    pub fn event_type(&self) -> Option<&str> {
        self.salvaged().map(|salvaged| &*salvaged.event_type).filter(|name| !name.is_empty())
    }

    /// Whether [`name`](Self::name) and [`namespace`](Self::namespace) say for certain which object is bad.
    pub fn is_identified(&self) -> bool {
        self.salvaged().is_some_and(|salvaged| salvaged.is_whole && !salvaged.name.is_empty())
    }

    /// The `Status` that the body held in place of a list or a watch.
    pub fn status(&self) -> Option<&Status> {
        match &self.0.extent {
            Extent::Status(status) => Some(status),
            _ => None,
        }
    }

    fn salvaged(&self) -> Option<&Salvaged> {
        match &self.0.extent {
            Extent::Piece { salvaged, .. } => Some(salvaged),
            _ => None,
        }
    }

    fn place(&self) -> Option<String> {
        match &self.0.extent {
            Extent::Piece { noun, index, salvaged } if salvaged.name.is_empty() => Some(format!("{noun} {index}")),
            Extent::Piece { noun, index, salvaged } => Some(format!("{noun} {index} ({salvaged})")),
            Extent::Stream { byte } => byte.map(|byte| format!("byte {byte}")),
            Extent::Status(_) => None,
        }
    }
}

impl fmt::Display for StreamError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place() {
            Some(place) => write!(f, "{place}: {}", self.0.error),
            None => self.0.error.fmt(f),
        }
    }
}

/// Readable, because this is what `unwrap` and `main` print.
impl fmt::Debug for StreamError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.0.error.kind())
    }
}

/// The message includes that of [`error`](Self::error), so the source is what lies behind that.
impl std::error::Error for StreamError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.error.source()
    }
}

impl From<StreamError> for Error {
    fn from(stream_error: StreamError) -> Self {
        let place = stream_error.place();
        let error = stream_error.0.error;
        let kind = error.kind();
        match place {
            Some(place) => error.explaining(kind, &place),
            None => error,
        }
    }
}
