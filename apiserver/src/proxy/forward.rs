//! Sends a caller's request on to the cluster, in the caller's name.

use std::fmt::Write;

use apimachinery::meta::{Status, StatusReason};
use apimachinery_client::{Relayed, Transport};
use http::header::{CONNECTION, UPGRADE};
use http::{HeaderMap, HeaderName, HeaderValue, StatusCode};

use crate::auth::User;
use crate::{Call, Rejection, Response};

/// The request carries the proxy's credentials, so the cluster may trust any header in it. Which headers name a user
/// is up to the cluster's flags. So we list what may pass, and not what may not.
const REQUEST_HEADERS: [&str; 13] = [
    "accept",
    "accept-encoding",
    "content-encoding",
    "content-type",
    "if-match",
    "if-modified-since",
    "if-none-match",
    "if-range",
    "kubectl-command",
    "kubectl-session",
    "range",
    "traceparent",
    "user-agent",
];

/// These are about the connection to the cluster, and not about the answer.
const HOP_BY_HOP: [&str; 8] = [
    "connection",
    "keep-alive",
    "proxy-authenticate",
    "proxy-connection",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
];

/// The cluster's answer, whatever its code. The request is sent once: it is for the caller to try again.
pub(super) async fn forward(cluster: &dyn Transport, call: &Call) -> Result<Response, Rejection> {
    if call.headers.contains_key(UPGRADE) {
        let message = "this proxy does not upgrade connections; send exec, attach and port-forward to the cluster";
        return Err(Status::bad_request(message).into());
    }
    let Some(mut headers) = impersonation(&call.user) else {
        let message = "this proxy cannot act for a user whose name or groups do not fit in a header";
        return Err(Status::failure(403, StatusReason::FORBIDDEN, message).into());
    };
    let dropped = named_in_connection(&call.headers);
    for name in REQUEST_HEADERS.into_iter().filter(|name| !dropped.iter().any(|dropped| dropped == name)) {
        for value in call.headers.get_all(name) {
            headers.append(name, value.clone());
        }
    }
    let mut request = call.request.to_http(call.body.clone())?;
    *request.headers_mut() = headers;
    request.extensions_mut().insert(Relayed);

    let response = cluster.send(request).await.map_err(|error| {
        tracing::warn!(%error, "cannot forward a request");
        // It has no Retry-After, since a write may have happened.
        Status::service_unavailable("the proxy got no answer from the cluster; its log has the reason")
    })?;
    // The caller would take a 401 to be about its own credentials. Only a pod or a service can mean it that way.
    if response.status() == StatusCode::UNAUTHORIZED && call.request.subresource() != Some("proxy") {
        return Err(Status::service_unavailable("the cluster does not accept the proxy's credentials").into());
    }
    let (mut head, body) = response.into_parts();
    for name in named_in_connection(&head.headers).iter().map(String::as_str).chain(HOP_BY_HOP) {
        head.headers.remove(name);
    }
    let mut response = Response::new(body);
    *response.status_mut() = head.status;
    *response.headers_mut() = head.headers;
    Ok(response)
}

fn named_in_connection(headers: &HeaderMap) -> Vec<String> {
    let lists = headers.get_all(CONNECTION).into_iter().filter_map(|value| value.to_str().ok());
    lists.flat_map(|list| list.split(',')).map(|name| name.trim().to_ascii_lowercase()).collect()
}

/// It is `None` if the cluster would read the headers as someone else.
fn impersonation(user: &User) -> Option<HeaderMap> {
    // With an empty name, the request would be the proxy's own.
    if user.name.is_empty() {
        return None;
    }
    let mut headers = HeaderMap::new();
    headers.insert("impersonate-user", exact_value(&user.name)?);
    if !user.uid.is_empty() {
        headers.insert("impersonate-uid", exact_value(&user.uid)?);
    }
    for group in &user.groups {
        headers.try_append("impersonate-group", exact_value(group)?).ok()?;
    }
    for (key, values) in &user.extra {
        let name = extra_header(key)?;
        for value in values {
            headers.try_append(&name, exact_value(value)?).ok()?;
        }
    }
    Some(headers)
}

/// HTTP drops the spaces around a value, which would turn ` admin` into `admin`.
fn exact_value(text: &str) -> Option<HeaderValue> {
    if text.trim() != text {
        return None;
    }
    HeaderValue::from_bytes(text.as_bytes()).ok()
}

/// The cluster puts the name in lower case and then decodes it, so capitals are escaped too.
fn extra_header(key: &str) -> Option<HeaderName> {
    let mut name = "impersonate-extra-".to_owned();
    for byte in key.bytes() {
        match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.' => name.push(byte.into()),
            _ => write!(name, "%{byte:02x}").ok()?,
        }
    }
    HeaderName::try_from(name).ok()
}
