//! [`Rejection`], why an object did not pass validation.

use std::fmt;

use super::FieldErrors;
use crate::meta::Status;
use crate::{Error, GroupKind};

/// Why an object did not pass validation: its faults, and the [`Status`] to answer with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    errors: FieldErrors,
    status: Box<Status>,
}

impl Rejection {
    pub(crate) fn new(kind: &GroupKind, name: &str, errors: FieldErrors) -> Self {
        Self { status: Box::new(Status::invalid(kind, name, &errors)), errors }
    }

    pub(crate) fn of_status(status: Status) -> Self {
        Self { errors: FieldErrors::new(), status: Box::new(status) }
    }

    /// Every fault. There are none if the object could not be checked at all, for instance because
    /// its kind is not registered.
    pub fn errors(&self) -> &FieldErrors {
        &self.errors
    }

    /// A 422 with the faults as its causes, or the status of the error that prevented the check.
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
        Self::of_status(error.into())
    }
}

impl From<Rejection> for Status {
    fn from(rejection: Rejection) -> Self {
        *rejection.status
    }
}
