//! A [`Status`] as an error, and the questions that a client asks of one.

use std::fmt;
use std::time::Duration;

use super::{CauseType, Status, StatusCause, StatusReason};
use crate::Reflect;
use crate::reflect::Shape;

macro_rules! predicates {
    ($($name:ident: $reason:ident $(or $code:literal)?;)*) => {$(
        #[doc = concat!("Whether the reason is [`", stringify!($reason), "`](StatusReason::", stringify!($reason), ")")]
        $(#[doc = concat!("or, if it is empty or unknown, the code is ", $code)])?
        pub fn $name(&self) -> bool {
            self.reason == StatusReason::$reason $(|| (self.code == $code && !self.has_known_reason()))?
        }
    )*};
}

/// Predicates. Each answers as its namesake in Go does.
impl Status {
    predicates! {
        is_bad_request: BAD_REQUEST or 400;
        is_unauthorized: UNAUTHORIZED or 401;
        is_forbidden: FORBIDDEN or 403;
        is_not_found: NOT_FOUND or 404;
        is_method_not_supported: METHOD_NOT_ALLOWED or 405;
        is_not_acceptable: NOT_ACCEPTABLE or 406;
        is_already_exists: ALREADY_EXISTS;
        is_conflict: CONFLICT or 409;
        is_gone: GONE or 410;
        is_expired: EXPIRED;
        is_unsupported_media_type: UNSUPPORTED_MEDIA_TYPE or 415;
        is_invalid: INVALID or 422;
        is_internal: INTERNAL_ERROR or 500;
        is_server_timeout: SERVER_TIMEOUT;
        is_storage_read_error: STORAGE_READ_ERROR;
        is_service_unavailable: SERVICE_UNAVAILABLE or 503;
        is_timeout: TIMEOUT or 504;
    }

    /// Whether the reason says so or, whatever the reason, the code is 413.
    pub fn is_request_too_large(&self) -> bool {
        self.reason == StatusReason::REQUEST_ENTITY_TOO_LARGE || self.code == 413
    }

    /// Whether the reason says so or, whatever the reason, the code is 429.
    pub fn is_too_many_requests(&self) -> bool {
        self.reason == StatusReason::TOO_MANY_REQUESTS || self.code == 429
    }

    /// Whether the request asked for a resource version that the server has not reached.
    pub fn is_resource_version_too_large(&self) -> bool {
        // Before 1.18.6 only the message said so.
        self.has_cause(&CauseType::RESOURCE_VERSION_TOO_LARGE)
            || (self.is_timeout() && self.message.contains("Too large resource version"))
    }

    /// Whether this reports `Success`.
    pub fn is_success(&self) -> bool {
        self.status == "Success"
    }

    /// How long the server suggests waiting before another try, if it suggests one.
    pub fn retry_after(&self) -> Option<Duration> {
        let seconds = self.details.as_ref()?.retry_after_seconds;
        (seconds > 0 || self.is_server_timeout()).then(|| Duration::from_secs(seconds.try_into().unwrap_or(0)))
    }

    /// The value of the `Retry-After` header that a server sends with this status, if it sends one.
    ///
    /// ```
    /// use apimachinery::meta::Status;
    ///
    /// assert_eq!(Status::too_many_requests("busy", 3).retry_after_header().as_deref(), Some("3"));
    /// assert_eq!(Status::bad_request("no").retry_after_header(), None);
    /// ```
    pub fn retry_after_header(&self) -> Option<String> {
        let seconds = self.details.as_ref()?.retry_after_seconds;
        (seconds > 0).then(|| seconds.to_string())
    }

    /// Takes in the `Retry-After` header of the response that this status came in. Pass `""` if it had none.
    ///
    /// kube-apiserver's rate limiter and most proxies give the delay only there. If the body has one too,
    /// the longer one counts. As in client-go, a value that is not a number of seconds is ignored.
    ///
    /// ```
    /// use apimachinery::meta::Status;
    /// use std::time::Duration;
    ///
    /// let status = Status::too_many_requests("busy", 0).with_retry_after_header("5");
    /// assert_eq!(status.retry_after(), Some(Duration::from_secs(5)));
    /// ```
    #[must_use]
    pub fn with_retry_after_header(self, value: &str) -> Self {
        let digits = value.trim();
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return self;
        }
        // Digits fail to parse only if there are too many.
        let seconds = digits.parse().unwrap_or(u32::MAX);
        if Duration::from_secs(seconds.into()) > self.retry_after().unwrap_or_default() {
            return self.with_retry_after(seconds);
        }
        self
    }

    /// The single errors.
    pub fn causes(&self) -> &[StatusCause] {
        self.details.as_ref().map_or(&[], |details| &details.causes)
    }

    /// Whether some cause is of the class `reason`.
    pub fn has_cause(&self, reason: &CauseType) -> bool {
        self.causes().iter().any(|cause| cause.reason == *reason)
    }

    fn has_known_reason(&self) -> bool {
        let Shape::Newtype(reasons) = StatusReason::shape() else { return false };
        self.reason != StatusReason::UNKNOWN && reasons.values.contains(&self.reason.as_str())
    }
}

/// The message or, for want of one, whatever else the status says.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match [&*self.message, &*self.reason, &*self.status].into_iter().find(|text| !text.is_empty()) {
            Some(text) => f.write_str(text),
            None => write!(f, "status code {}", self.code),
        }
    }
}

impl std::error::Error for Status {}
