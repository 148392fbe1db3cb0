//! Who sends a request, and whether they may.

use std::collections::BTreeMap;
use std::sync::Arc;

use apimachinery::Str;
use apimachinery::meta::Status;
use apimachinery::rest::{Request, Verb};
use bytes::Bytes;
use http::HeaderMap;

use crate::BoxFuture;

/// The sender of a request.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct User {
    /// The name.
    pub name: Str,
    /// An identifier that is never reused, or the empty string.
    pub uid: Str,
    /// The groups.
    pub groups: Vec<Str>,
    /// Other attributes.
    pub extra: BTreeMap<Str, Vec<Str>>,
}

/// What a request offers as proof of its sender. It has no `Debug`, since that may be a token.
#[derive(Clone, Copy)]
pub struct Credentials<'a> {
    /// The request's headers.
    pub headers: &'a HeaderMap,
    /// The client's certificates in DER, its own first. The handshake has proved that the client has the key of
    /// the first, and nothing else.
    pub certificates: &'a [Bytes],
}

/// Finds out who sends a request.
pub trait Authenticator: Send + Sync + 'static {
    /// The user, or `None` if the request has no credentials of this sort. Credentials that fail are an error, which
    /// is the answer.
    fn authenticate<'a>(&'a self, credentials: Credentials<'a>) -> BoxFuture<'a, Result<Option<Arc<User>>, Status>>;

    /// Removes the headers that this authenticator reads, so that no handler is misled by them. The server itself
    /// removes `Authorization`.
    fn remove_headers(&self, _headers: &mut HeaderMap) {}
}

/// What someone wants to do.
#[derive(Clone, Copy, Debug)]
pub struct Access<'a> {
    /// Who.
    pub user: &'a User,
    /// The resource with its selectors, or the path if the request is for no resource.
    pub request: &'a Request,
    /// The verb. It is not always the request's: an apply that creates an object needs `create` as well.
    pub verb: Option<Verb>,
}

/// Decides who may do what.
pub trait Authorizer: Send + Sync + 'static {
    /// It is an error if the access is refused, or if that cannot be found out. The status is the answer.
    fn authorize<'a>(&'a self, access: Access<'a>) -> BoxFuture<'a, Result<(), Status>>;
}
