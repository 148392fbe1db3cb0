//! The mapping from an [`Error`] to the [`Status`] that a server answers with.

use crate::base::error::Subject;
use crate::meta::{ApplyConflict, Status, StatusReason};
use crate::validation::{Rejection, quote};
use crate::{Error, ErrorKind};

/// The code and the reason that kube-apiserver gives for the same error.
///
/// | Error | Status |
/// |---|---|
/// | A kind or a resource that is not served | 404 |
/// | No acceptable media type, or an object that protobuf cannot hold | 406 |
/// | A conflict, also that of an apply with other managers | 409 |
/// | A document past `max_document_bytes`, `max_frame_bytes` or `max_expansion` | 413 |
/// | An unknown media type, or protobuf for a type that has no such form | 415 |
/// | Any error of a [`StorageCodec`](super::StorageCodec), such as a corrupt stored value | 500 |
/// | A failed conversion, or a scheme that cannot be built | 500 |
/// | An apply whose body does not fit the type | 500 |
/// | Discovery that is stale or cannot be read | 503 |
/// | Anything else | 400 |
impl From<&Error> for Status {
    fn from(error: &Error) -> Self {
        if error.kind() == ErrorKind::Conflict && !error.conflicts().is_empty() {
            return Self::apply_conflict(error.conflicts());
        }
        match (error.kind(), error.subject()) {
            (_, Some(Subject::Storage)) => Self::internal(error),
            #[cfg(feature = "patch")]
            #[cfg(feature = "patch")]
            (_, Some(Subject::Apply)) => Self::failure(500, StatusReason::UNKNOWN, error),
            (ErrorKind::Conversion | ErrorKind::Registration, _) => Self::failure(500, StatusReason::UNKNOWN, error),
            (ErrorKind::NoMatch, _) => Self::failure(404, StatusReason::NOT_FOUND, error),
            (ErrorKind::NotAcceptable, _) | (ErrorKind::Unsupported, Some(Subject::OutputFormat)) => {
                Self::failure(406, StatusReason::NOT_ACCEPTABLE, error)
            }
            (ErrorKind::Conflict, _) => Self::failure(409, StatusReason::CONFLICT, error),
            (ErrorKind::Limit, Some(Subject::Size)) => Self::request_too_large(error),
            (ErrorKind::UnsupportedMediaType, _) | (ErrorKind::Unsupported, Some(Subject::InputFormat)) => {
                Self::failure(415, StatusReason::UNSUPPORTED_MEDIA_TYPE, error)
            }
            (ErrorKind::Discovery, _) => Self::failure(503, StatusReason::SERVICE_UNAVAILABLE, error),
            (ErrorKind::Strict, _) => {
                let findings: Vec<String> = error.causes().iter().map(finding_text).collect();
                // kubectl looks for these words.
                Self::bad_request(format_args!("strict decoding error: {}", findings.join(", ")))
            }
            _ => Self::bad_request(error),
        }
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        Self::from(&error)
    }
}

/// The error stays as the rejection's `source()`, for the server's log.
impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        Self::from(Status::from(&error)).with_source(error)
    }
}

/// A finding in the words of kube-apiserver.
pub(crate) fn finding_text(finding: &Error) -> String {
    match finding.kind() {
        ErrorKind::UnknownField | ErrorKind::DuplicateField if !finding.path().is_empty() => {
            format!("{} {}", finding.message(), quote(&finding.path().to_string()))
        }
        _ => finding.to_string(),
    }
}

/// The source of the error that an apply returns when it conflicts.
#[derive(Debug, thiserror::Error)]
#[error("{}", Status::apply_conflict(.0))]
pub(crate) struct ApplyConflicts(pub(crate) Vec<ApplyConflict>);

impl Error {
    /// The fields that made a server-side apply fail, each with the manager that owns it.
    ///
    /// It is empty for any other error. For a server's answer, use [`Status::conflicts`].
    pub fn conflicts(&self) -> &[ApplyConflict] {
        match self.find_source::<ApplyConflicts>() {
            Some(conflicts) => &conflicts.0,
            None => &[],
        }
    }
}
