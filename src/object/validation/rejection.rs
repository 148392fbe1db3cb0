//! [`Rejection`], why an object or a request was refused.

use std::fmt;

use super::FieldErrors;
use crate::meta::Status;
use crate::{Error, GroupKind};

/// Why an object or a request was refused: the [`Status`] to answer with, and the faults of its fields.
///
/// It is a server's error type: `?` makes one of an [`Error`] or a `Status`.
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
}

impl Rejection {
    pub(crate) fn new(kind: &GroupKind, name: &str, errors: FieldErrors) -> Self {
        Self { status: Box::new(Status::invalid(kind, name, &errors)), errors }
    }

    /// Every fault. There are none if it was refused for another reason, for instance because its
    /// kind is not registered.
    pub fn errors(&self) -> &FieldErrors {
        &self.errors
    }

    /// A 422 with the faults as its causes, or the status of that other reason.
    pub fn status(&self) -> &Status {
        &self.status
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.status.fmt(f)
    }
}

impl std::error::Error for Rejection {}

impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        Status::from(error).into()
    }
}

impl From<Status> for Rejection {
    fn from(status: Status) -> Self {
        Self { errors: FieldErrors::new(), status: Box::new(status) }
    }
}

impl From<Rejection> for Status {
    fn from(rejection: Rejection) -> Self {
        *rejection.status
    }
}
