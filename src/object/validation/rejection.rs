//! [`Rejection`], why an object or a request was refused.

use std::fmt;

use super::FieldErrors;
use crate::base::error::Source;
use crate::meta::{Status, StatusCause, StatusReason};
use crate::validation::quote;
use crate::{GroupKind, GroupResource};

/// Why an object or a request was refused: the [`Status`] to answer with, and the errors in its fields.
///
/// It is a server's error type: `?` makes one of an [`Error`](crate::Error) or a `Status`.
///
/// ```
/// use apimachinery::{rest::Request, validation::Rejection};
///
/// fn route(url: &str) -> Result<Request, Rejection> {
///     Ok(Request::parse("GET", url)?)
/// }
/// assert_eq!(route("/api/v1/pods/..").unwrap_err().status().code, 400);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    errors: FieldErrors,
    status: Box<Status>,
    source: Source,
}

impl Rejection {
    pub(crate) fn new(kind: &GroupKind, name: &str, errors: FieldErrors) -> Self {
        Self { status: Box::new(Status::invalid(kind, name, &errors)), errors, source: Source::default() }
    }

    /// Keeps the error that led to the rejection, as its [`source()`](std::error::Error::source). The client
    /// is not told of it, and `==` ignores it.
    #[must_use]
    pub fn with_source(mut self, source: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        self.source = Source::new(source);
        self
    }

    /// Every field error. There are none if it was refused for another reason, for instance because its
    /// kind is not registered.
    pub fn errors(&self) -> &FieldErrors {
        &self.errors
    }

    /// A 422 with the field errors as its causes, or the status of that other reason.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Takes the [`errors`](Self::errors).
    pub fn into_errors(self) -> FieldErrors {
        self.errors
    }

    /// Takes the [`status`](Self::status).
    pub fn into_status(self) -> Status {
        *self.status
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.status.fmt(f)
    }
}

impl std::error::Error for Rejection {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.source.get()
    }
}

impl From<Status> for Rejection {
    fn from(status: Status) -> Self {
        Self { errors: FieldErrors::new(), status: Box::new(status), source: Source::default() }
    }
}

impl From<Rejection> for Status {
    fn from(rejection: Rejection) -> Self {
        *rejection.status
    }
}

impl Status {
    /// 422: the object failed validation. Each of `errors` becomes a cause.
    pub fn invalid(kind: &GroupKind, name: &str, errors: &FieldErrors) -> Self {
        let colon = if errors.is_empty() { "" } else { ": " };
        Self::failure(422, StatusReason::INVALID, format_args!("{kind} {} is invalid{colon}{errors}", quote(name)))
            .about(&GroupResource::new(kind.group(), kind.kind()), name)
            .with_causes(errors.iter().map(StatusCause::from))
    }
}
