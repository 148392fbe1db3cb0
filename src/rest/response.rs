//! The [`Status`] of a response that failed, whoever wrote it.

use crate::codec::{CodecFactory, FieldValidation, Format};
use crate::meta::{CauseType, Status, StatusCause, StatusReason};

/// How much of a foreign body is kept, as in Go.
const MAX_QUOTED_BYTES: usize = 2048;

impl Status {
    /// Why a request failed, from the HTTP status and the body of its response.
    ///
    /// The body is a `Status` in any format, or else the work of a proxy. Then the reason follows
    /// from the code, and the start of a textual body becomes the one cause.
    ///
    /// Give the result the response's `Retry-After` with [`with_retry_after_header`](Self::with_retry_after_header).
    ///
    /// ```
    /// use apimachinery::meta::Status;
    ///
    /// let status = Status::from_response(409, br#"{"kind":"Status","status":"Failure","reason":"AlreadyExists"}"#);
    /// assert!(status.is_already_exists() && status.code == 409);
    ///
    /// let status = Status::from_response(503, b"no healthy upstream\n").with_retry_after_header("2");
    /// assert!(status.is_service_unavailable() && status.retry_after().is_some());
    /// assert_eq!(status.causes()[0].message, "no healthy upstream");
    /// ```
    pub fn from_response(code: u16, body: &[u8]) -> Self {
        let decoder = CodecFactory::default().decoder().field_validation(FieldValidation::Ignore);
        let sent = decoder.decode_as::<Self>(body).map(|decoded| decoded.into_object());
        match sent {
            Ok(status) if status.status == "Failure" && status.code == 0 => Self { code: code.into(), ..status },
            Ok(status) if status.status == "Failure" => status,
            _ => Self::failure(code.into(), reason_for(code), format_args!("the server answered with status {code}"))
                .with_causes([foreign_body(body)]),
        }
    }
}

fn reason_for(code: u16) -> StatusReason {
    match code {
        400 => StatusReason::BAD_REQUEST,
        401 => StatusReason::UNAUTHORIZED,
        403 => StatusReason::FORBIDDEN,
        404 => StatusReason::NOT_FOUND,
        405 => StatusReason::METHOD_NOT_ALLOWED,
        406 => StatusReason::NOT_ACCEPTABLE,
        409 => StatusReason::CONFLICT,
        415 => StatusReason::UNSUPPORTED_MEDIA_TYPE,
        422 => StatusReason::INVALID,
        429 => StatusReason::TOO_MANY_REQUESTS,
        503 => StatusReason::SERVICE_UNAVAILABLE,
        504 => StatusReason::TIMEOUT,
        500.. => StatusReason::INTERNAL_ERROR,
        _ => StatusReason::UNKNOWN,
    }
}

/// What may be an object is not quoted, since it may be a Secret.
fn foreign_body(body: &[u8]) -> StatusCause {
    let start = body[..body.len().min(MAX_QUOTED_BYTES)].utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let is_prose = Format::detect(body) == Format::Yaml && !start.contains("apiVersion:");
    let message = if is_prose { start.trim() } else { "unknown" };
    StatusCause { reason: CauseType::UNEXPECTED_SERVER_RESPONSE, message: message.into(), ..Default::default() }
}
