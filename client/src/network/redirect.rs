//! Which redirects are followed: those of reads, within the server. So credentials reach no other host.

use http::header::LOCATION;
use http::uri::PathAndQuery;
use http::{Method, Response, Uri};

use super::endpoint::Endpoint;
use crate::{Body, Error, ErrorKind, Result};

pub(super) const MAX_REDIRECTS: usize = 5;

/// The path to ask `server` for next, if `response` is a redirect.
pub(super) fn target(
    server: &Endpoint,
    method: &Method,
    path: &PathAndQuery,
    response: &Response<Body>,
) -> Result<Option<PathAndQuery>> {
    let code = response.status().as_u16();
    if !matches!(code, 301 | 302 | 303 | 307 | 308) {
        return Ok(None);
    }
    let Some(location) = response.headers().get(LOCATION) else {
        return Ok(None);
    };
    // The path and query of a sign-in page may hold secrets, so an error names only the host.
    let error =
        |rest: &str| Error::new(ErrorKind::Response, format!("{server} answered with a {code} redirect {rest}"));
    let Some((endpoint, url)) = location.to_str().ok().and_then(|location| resolve(server, path, location)) else {
        return Err(error("to something other than an HTTP URL"));
    };
    if !endpoint.has_origin_of(server) {
        return Err(error(&format!("to {endpoint}, which is not followed because that is another server")));
    }
    if method != Method::GET && method != Method::HEAD {
        return Err(error(&format!("to another path of {endpoint}, which is not followed for a {method}")));
    }
    Ok(url.into_parts().path_and_query)
}

/// Makes `location` absolute.
fn resolve(server: &Endpoint, current: &PathAndQuery, location: &str) -> Option<(Endpoint, Uri)> {
    let first_segment = location.split(['/', '?', '#']).next().unwrap_or_default();
    let url = if first_segment.contains(':') {
        location.to_owned()
    } else if location.starts_with("//") {
        format!("{}:{location}", server.scheme())
    } else if location.starts_with('/') {
        format!("{server}{location}")
    } else if first_segment.is_empty() {
        format!("{server}{}{location}", current.path())
    } else {
        let (folder, _) = current.path().rsplit_once('/')?;
        format!("{server}{folder}/{location}")
    };
    let url = url.parse().ok()?;
    Some((Endpoint::new(&url).ok()?, url))
}
