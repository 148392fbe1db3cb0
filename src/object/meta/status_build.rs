//! The statuses that a server answers with, in kube-apiserver's words.

use std::fmt::Display;

use super::{CauseType, Status, StatusCause, StatusDetails, StatusReason};
use crate::GroupResource;
use crate::object::quoting::quote;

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

    /// 429: the caller should slow down. Zero seconds suggests no delay.
    pub fn too_many_requests(message: impl Display, retry_after_seconds: u32) -> Self {
        Self::failure(429, StatusReason::TOO_MANY_REQUESTS, message).with_retry_after(retry_after_seconds)
    }

    /// 500: something went wrong in the server.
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

    /// 504: the request asks for a resource version that the server has not reached. `current` is its latest.
    pub fn resource_version_too_large(wanted: impl Display, current: impl Display, retry_after_seconds: u32) -> Self {
        let cause = StatusCause {
            reason: CauseType::RESOURCE_VERSION_TOO_LARGE,
            message: "Too large resource version".into(),
            ..StatusCause::default()
        };
        Self::timeout(format_args!("{}: {wanted}, current: {current}", cause.message), retry_after_seconds)
            .with_causes([cause])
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

    /// Names the object that the status is about.
    pub(crate) fn about(mut self, resource: &GroupResource, name: &str) -> Self {
        let details = self.details_mut();
        details.group = resource.group().into();
        details.kind = resource.resource().into();
        details.name = name.into();
        self
    }

    fn details_mut(&mut self) -> &mut StatusDetails {
        self.details.get_or_insert_default()
    }
}

fn joined(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
