//! [`Endpoint`]: the address of a server or a proxy.

use std::fmt;

use http::Uri;
use http::uri::{Authority, PathAndQuery, Scheme};

use crate::credentials::invalid;
use crate::{Error, ErrorKind, Result};

/// A checked URL, without any name and password that it had.
#[derive(Clone)]
pub(super) struct Endpoint {
    scheme: Scheme,
    authority: Authority,
    /// What comes before the path of each request, as behind Rancher. It has no slash at its end.
    prefix: String,
}

impl Endpoint {
    pub(super) fn new(url: &Uri) -> Result<Self> {
        let scheme = url.scheme().filter(|scheme| [Scheme::HTTPS, Scheme::HTTP].contains(scheme));
        let (Some(scheme), Some(authority)) = (scheme, url.authority()) else {
            return Err(invalid("the server's URL must start with https:// or http://"));
        };
        let host_and_port = authority.as_str().rsplit('@').next().unwrap_or_default();
        let authority = match host_and_port.trim_end_matches(':').parse::<Authority>() {
            Ok(authority) if !authority.host().is_empty() => authority,
            _ => return Err(invalid("the server's URL has no host")),
        };
        // Left alone, a port that is not a number would be taken for the default one.
        if authority.port().is_none() && authority.as_str() != authority.host() {
            return Err(invalid("the port in the server's URL is not a number up to 65535"));
        }
        Ok(Self { scheme: scheme.clone(), authority, prefix: url.path().trim_end_matches('/').to_owned() })
    }

    pub(super) fn is_tls(&self) -> bool {
        self.scheme == Scheme::HTTPS
    }

    /// The name or the address, without the brackets of IPv6.
    pub(super) fn host(&self) -> &str {
        self.authority.host().trim_matches(['[', ']'])
    }

    pub(super) fn port(&self) -> u16 {
        self.authority.port_u16().unwrap_or(if self.is_tls() { 443 } else { 80 })
    }

    pub(super) fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    pub(super) fn has_origin_of(&self, other: &Self) -> bool {
        self.scheme == other.scheme && self.host().eq_ignore_ascii_case(other.host()) && self.port() == other.port()
    }

    /// The path and query to send for a request's `uri`. A host in `uri` does not count.
    pub(super) fn path_of(&self, uri: &Uri) -> Result<PathAndQuery> {
        match uri.path_and_query() {
            Some(path) if !path.path().starts_with('/') => Err(bad_path()),
            Some(path) if self.prefix.is_empty() => Ok(path.clone()),
            Some(path) => format!("{}{path}", self.prefix).try_into().map_err(|_| bad_path()),
            None => Err(bad_path()),
        }
    }

    pub(super) fn url(&self, path: PathAndQuery) -> Result<Uri> {
        let mut parts = http::uri::Parts::default();
        parts.scheme = Some(self.scheme.clone());
        parts.authority = Some(self.authority.clone());
        parts.path_and_query = Some(path);
        Uri::from_parts(parts).map_err(|_| bad_path())
    }

    pub(super) fn root(&self) -> Result<Uri> {
        self.url(PathAndQuery::from_static("/"))
    }
}

fn bad_path() -> Error {
    Error::new(ErrorKind::Request, "the request's path does not start with a slash, or is too long")
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", self.scheme, self.authority)
    }
}
