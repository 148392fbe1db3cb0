//! The statuses that a server answers with, in kube-apiserver's words.

use std::fmt::Display;

use super::{CauseType, Status, StatusCause, StatusDetails, StatusReason};
use crate::base::error::Subject;
use crate::validation::{FieldErrors, quote};
use crate::{Error, ErrorKind, GroupKind, GroupResource};

/// Constructors. Each gives what its namesake in Go gives.
///
/// ```
/// use apimachinery::{GroupResource, meta::Status};
///
/// let status = Status::not_found(&GroupResource::new("apps", "deployments"), "web");
/// assert_eq!(status.to_string(), r#"deployments.apps "web" not found"#);
/// assert!(status.is_not_found());
/// ```
impl Status {
    /// `Success`, and nothing else.
    pub fn success() -> Self {
        Self { status: "Success".into(), ..Self::default() }
    }

    /// A `Failure` without details.
    pub fn failure(code: i32, reason: StatusReason, message: impl Display) -> Self {
        Self { status: "Failure".into(), code, reason, message: message.to_string().into(), ..Self::default() }
    }

    /// 400: the request makes no sense.
    pub fn bad_request(message: impl Display) -> Self {
        Self::failure(400, StatusReason::BAD_REQUEST, message)
    }

    /// 401: credentials are missing or wrong. An empty message becomes "not authorized".
    pub fn unauthorized(message: impl Display) -> Self {
        let message = message.to_string();
        Self::failure(401, StatusReason::UNAUTHORIZED, if message.is_empty() { "not authorized" } else { &message })
    }

    /// 403: the caller may not do this. The resource and the name may be empty.
    pub fn forbidden(resource: &GroupResource, name: &str, why: impl Display) -> Self {
        let subject = match (resource.group(), resource.resource(), name) {
            ("", "", _) => String::new(),
            (_, _, "") => format!("{resource} is "),
            _ => format!("{resource} {} is ", quote(name)),
        };
        Self::failure(403, StatusReason::FORBIDDEN, format_args!("{subject}forbidden: {why}")).about(resource, name)
    }

    /// 404: there is no such object.
    pub fn not_found(resource: &GroupResource, name: &str) -> Self {
        let message = format!("{resource} {} not found", quote(name));
        Self::failure(404, StatusReason::NOT_FOUND, message).about(resource, name)
    }

    /// 404: the URL is of no resource that the server has.
    pub fn not_served() -> Self {
        let status = Self::failure(404, StatusReason::NOT_FOUND, "the server could not find the requested resource");
        Self { details: Some(Box::default()), ..status }
    }

    /// 405: the resource lacks the verb `action`.
    pub fn method_not_supported(resource: &GroupResource, action: &str) -> Self {
        let message = format!("{action} is not supported on resources of kind {}", quote(&resource.to_string()));
        Self::failure(405, StatusReason::METHOD_NOT_ALLOWED, message).about(resource, "")
    }

    /// 406: the caller accepts none of the media types that the server writes.
    pub fn not_acceptable(supported: impl IntoIterator<Item: Display>) -> Self {
        let message = format!("only the following media types are accepted: {}", joined(supported));
        Self::failure(406, StatusReason::NOT_ACCEPTABLE, message)
    }

    /// 409: the name is taken.
    pub fn already_exists(resource: &GroupResource, name: &str) -> Self {
        let message = format!("{resource} {} already exists", quote(name));
        Self::failure(409, StatusReason::ALREADY_EXISTS, message).about(resource, name)
    }

    /// 409: the write clashes with another.
    pub fn conflict(resource: &GroupResource, name: &str, why: impl Display) -> Self {
        let message = format!("Operation cannot be fulfilled on {resource} {}: {why}", quote(name));
        Self::failure(409, StatusReason::CONFLICT, message).about(resource, name)
    }

    /// 410: it is no longer there.
    pub fn gone(message: impl Display) -> Self {
        Self::failure(410, StatusReason::GONE, message)
    }

    /// 410: the resource version or the `continue` token is too old.
    pub fn expired(message: impl Display) -> Self {
        Self::failure(410, StatusReason::EXPIRED, message)
    }

    /// 413: the body is too large.
    pub fn request_too_large(why: impl Display) -> Self {
        Self::failure(413, StatusReason::REQUEST_ENTITY_TOO_LARGE, format_args!("Request entity too large: {why}"))
    }

    /// 415: the body is in none of the media types that the server reads.
    pub fn unsupported_media_type(supported: impl IntoIterator<Item: Display>) -> Self {
        let supported = joined(supported);
        let message =
            format!("the body of the request was in an unknown format - accepted media types include: {supported}");
        Self::failure(415, StatusReason::UNSUPPORTED_MEDIA_TYPE, message)
    }

    /// 422: the object failed validation. Each of `errors` becomes a cause.
    pub fn invalid(kind: &GroupKind, name: &str, errors: &FieldErrors) -> Self {
        let colon = if errors.is_empty() { "" } else { ": " };
        Self::failure(422, StatusReason::INVALID, format_args!("{kind} {} is invalid{colon}{errors}", quote(name)))
            .about(&GroupResource::new(kind.group(), kind.kind()), name)
            .with_causes(errors.iter().map(StatusCause::from))
    }

    /// 429: the caller should slow down. Zero seconds suggests no delay.
    pub fn too_many_requests(message: impl Display, retry_after_seconds: u32) -> Self {
        Self::failure(429, StatusReason::TOO_MANY_REQUESTS, message).with_retry_after(retry_after_seconds)
    }

    /// 500: the server is at fault.
    pub fn internal(cause: impl Display) -> Self {
        Self::failure(500, StatusReason::INTERNAL_ERROR, format_args!("Internal error occurred: {cause}"))
            .with_causes([StatusCause { message: cause.to_string().into(), ..StatusCause::default() }])
    }

    /// 500: the server could not finish `operation` in time, and a retry may work.
    pub fn server_timeout(resource: &GroupResource, operation: &str, retry_after_seconds: u32) -> Self {
        let message = format!(
            "The {operation} operation against {resource} could not be completed at this time, please try again."
        );
        let status = Self::failure(500, StatusReason::SERVER_TIMEOUT, message);
        status.about(resource, operation).with_retry_after(retry_after_seconds)
    }

    /// 503: the service is down for now.
    pub fn service_unavailable(message: impl Display) -> Self {
        Self::failure(503, StatusReason::SERVICE_UNAVAILABLE, message)
    }

    /// 504: the request's time ran out, and it may yet take effect.
    pub fn timeout(why: impl Display, retry_after_seconds: u32) -> Self {
        Self::failure(504, StatusReason::TIMEOUT, format_args!("Timeout: {why}")).with_retry_after(retry_after_seconds)
    }

    /// Adds to the causes.
    #[must_use]
    pub fn with_causes(mut self, causes: impl IntoIterator<Item = StatusCause>) -> Self {
        self.details_mut().causes.extend(causes);
        self
    }

    /// Suggests how long to wait before trying again.
    #[must_use]
    pub fn with_retry_after(mut self, seconds: u32) -> Self {
        self.details_mut().retry_after_seconds = seconds.try_into().unwrap_or(i32::MAX);
        self
    }

    fn about(mut self, resource: &GroupResource, name: &str) -> Self {
        let details = self.details_mut();
        (details.group, details.kind, details.name) =
            (resource.group().into(), resource.resource().into(), name.into());
        self
    }

    fn details_mut(&mut self) -> &mut StatusDetails {
        self.details.get_or_insert_default()
    }
}

fn joined(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The code and the reason that kube-apiserver gives for the same fault in a request.
///
/// | Error | Status |
/// |---|---|
/// | A document past `max_document_bytes`, `max_frame_bytes` or `max_expansion` | 413 |
/// | An unknown media type, or protobuf for a type that has no such form | 415 |
/// | No acceptable media type, or an object that protobuf cannot hold | 406 |
/// | A failed conversion, or a scheme that cannot be built | 500 |
/// | A kind or a resource that is not served | 404 |
/// | A conflict | 409 |
/// | Discovery that is stale or cannot be read | 503 |
/// | An apply that conflicts with other managers | 409 |
/// | An apply whose body does not fit the type | 500 |
/// | Anything else | 400 |
impl From<&Error> for Status {
    fn from(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Conflict if error.subject() == Some(Subject::Apply) => field_conflicts(error.causes()),
            _ if error.subject() == Some(Subject::Apply) => Self::failure(500, StatusReason::UNKNOWN, error),
            ErrorKind::NotAcceptable => Self::failure(406, StatusReason::NOT_ACCEPTABLE, error),
            ErrorKind::UnsupportedMediaType => Self::failure(415, StatusReason::UNSUPPORTED_MEDIA_TYPE, error),
            ErrorKind::Limit if error.subject() == Some(Subject::Size) => Self::request_too_large(error),
            ErrorKind::Unsupported if error.subject() == Some(Subject::InputFormat) => {
                Self::failure(415, StatusReason::UNSUPPORTED_MEDIA_TYPE, error)
            }
            ErrorKind::Unsupported if error.subject() == Some(Subject::OutputFormat) => {
                Self::failure(406, StatusReason::NOT_ACCEPTABLE, error)
            }
            ErrorKind::Conversion | ErrorKind::Registration => Self::failure(500, StatusReason::UNKNOWN, error),
            ErrorKind::Conflict => Self::failure(409, StatusReason::CONFLICT, error),
            ErrorKind::NoMatch => Self::failure(404, StatusReason::NOT_FOUND, error),
            ErrorKind::Discovery => Self::failure(503, StatusReason::SERVICE_UNAVAILABLE, error),
            // Clients look for these words.
            ErrorKind::Strict => Self::bad_request(format_args!(
                "strict decoding error: {}",
                joined(error.causes().iter().map(finding_text))
            )),
            _ => Self::bad_request(error),
        }
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        Self::from(&error)
    }
}

/// Each of `conflicts` says "conflict with" and a manager, and those of one manager are together.
fn field_conflicts(conflicts: &[Error]) -> Status {
    let field = |conflict: &Error| format!(".{}", conflict.path());
    let message = if let [only] = conflicts {
        format!("Apply failed with 1 conflict: {}: {}", only.message(), field(only))
    } else {
        let lines = conflicts.chunk_by(|a, b| a.message() == b.message()).flat_map(|group| {
            let heading = format!("{}:", group[0].message().replacen("conflict", "conflicts", 1));
            std::iter::once(heading).chain(group.iter().map(|conflict| format!("- {}", field(conflict))))
        });
        format!("Apply failed with {} conflicts: {}", conflicts.len(), lines.collect::<Vec<_>>().join("\n"))
    };
    Status::failure(409, StatusReason::CONFLICT, message).with_causes(conflicts.iter().map(|conflict| StatusCause {
        reason: CauseType::FIELD_MANAGER_CONFLICT,
        message: conflict.message().into(),
        field: field(conflict).into(),
        ..Default::default()
    }))
}

/// A finding in the words of kube-apiserver.
pub(crate) fn finding_text(error: &Error) -> String {
    match error.kind() {
        ErrorKind::UnknownField | ErrorKind::DuplicateField if !error.path().is_empty() => {
            format!("{} {}", error.message(), quote(&error.path().to_string()))
        }
        _ => error.to_string(),
    }
}
