//! [`Call`]: a request whose sender is known, and may make it.

use std::fmt;
use std::sync::Arc;

use apimachinery::rest::Request;
use bytes::Bytes;
use http::HeaderMap;

use crate::Body;
use crate::auth::User;

/// An answer. Its body may be a stream, and dropping that ends the work behind it.
pub type Response = http::Response<Body>;

/// A request that has been read, authenticated and authorized.
#[derive(Clone)]
#[non_exhaustive]
pub struct Call {
    /// The method and the URL.
    pub request: Request,
    /// The headers, without those that held credentials.
    pub headers: HeaderMap,
    /// Who sent it.
    pub user: Arc<User>,
    /// The whole body.
    pub body: Bytes,
}

impl Call {
    /// A call with no headers and no body.
    pub fn new(request: Request, user: Arc<User>) -> Self {
        Self { request, headers: HeaderMap::new(), user, body: Bytes::new() }
    }

    /// The first header called `name`, if it is text.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }
}

/// The body is left out, since it may be a Secret.
impl fmt::Debug for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut call = f.debug_struct("Call");
        call.field("method", &self.request.method()).field("path", &self.request.path()).field("user", &self.user.name);
        call.finish_non_exhaustive()
    }
}
