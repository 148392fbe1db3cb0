//! Responses that are not streamed.

use apimachinery::Object;
use apimachinery::codec::{CodecFactory, Format, Negotiated};
use apimachinery::meta::Status;
use apimachinery::rest::{Mapping, Request};
use http::header::{CONTENT_TYPE, RETRY_AFTER, WARNING};
use http::{HeaderValue, StatusCode};

use crate::collection::{Presenter, encode_object};
use crate::{Body, Call, Rejection, Response};

pub(super) fn bytes(code: u16, content_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    *response.status_mut() = StatusCode::from_u16(code).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

/// An object of a resource, or a `Status`, in the version and the view that were asked for.
pub(super) fn shown(
    code: u16,
    object: &dyn Object,
    negotiated: &Negotiated,
    presenter: &dyn Presenter,
) -> Result<Response, Rejection> {
    let mut body = Vec::with_capacity(2048);
    let content_type = encode_object(object, negotiated, presenter, &mut body)?;
    Ok(bytes(code, content_type, body))
}

/// An object of a kind that has no columns, as those of subresources are.
pub(super) fn plain(code: u16, object: &dyn Object, negotiated: &Negotiated) -> Result<Response, Rejection> {
    let mut body = Vec::new();
    let content_type = negotiated.encode(object, &mut body)?;
    Ok(bytes(code, content_type, body))
}

/// The `Status` goes as JSON, which every client reads whatever it has asked for.
pub(super) fn rejected(call: &Call, rejection: &Rejection) -> Response {
    let status = rejection.status();
    // A handler's status without a failing code must not look like a success.
    let code = u16::try_from(status.code).ok().filter(|code| (400..600).contains(code)).unwrap_or(500);
    if code == 500 {
        tracing::warn!(method = call.request.method(), path = call.request.path(), "a request failed in the server");
    }
    let body = CodecFactory::default().encoder(Format::Json).to_vec(status).unwrap_or_default();
    let mut response = bytes(code, Format::Json.media_type(), body);
    if let Some(seconds) = status.retry_after_header()
        && let Ok(value) = HeaderValue::try_from(seconds)
    {
        response.headers_mut().insert(RETRY_AFTER, value);
    }
    response
}

pub(super) fn not_allowed(mapping: &Mapping, request: &Request) -> Rejection {
    let action = request.verb().map_or(request.method(), |verb| verb.as_str());
    Status::method_not_supported(&mapping.gvr().group_resource(), action).into()
}

pub(super) fn add_warnings(response: &mut Response, headers: Vec<String>) {
    for header in headers {
        // A warning may have any character, and a header that is made from text only ASCII.
        if let Ok(value) = HeaderValue::from_bytes(header.as_bytes()) {
            response.headers_mut().append(WARNING, value);
        }
    }
}

/// The `Warning` headers for `texts` that no `Outcome` carries. They keep within the bounds of an outcome's.
pub(super) fn warning_headers(texts: &[String]) -> impl Iterator<Item = String> {
    const MAX_WARNINGS: usize = 16;
    const MAX_CHARACTERS: usize = 256;
    texts.iter().take(MAX_WARNINGS).map(|text| {
        let text: String = text.chars().take(MAX_CHARACTERS).collect();
        let text = text.replace(char::is_control, " ").replace('\\', r"\\").replace('"', r#"\""#);
        format!("299 - \"{text}\"")
    })
}
