//! Who sends a request, and whether they may.

mod access_reviews;
mod answers;
mod certificates;
mod chain;
mod front_proxy;
mod privileged;
mod tokens;
mod trust;

use std::collections::BTreeMap;
use std::sync::Arc;

use apimachinery::meta::Status;
use apimachinery::rest::{Request, Verb};
use apimachinery::{GroupResource, Str};
use bytes::Bytes;
use http::HeaderMap;

pub use self::access_reviews::AccessReviews;
pub(crate) use self::answers::{Digest, digest};
pub(crate) use self::chain::Chain;
pub(crate) use self::front_proxy::ProxyRules;
pub use self::privileged::AllowAll;
pub(crate) use self::privileged::Privileged;
pub use self::tokens::{StaticTokens, TokenReviews};
pub(crate) use self::trust::{CertificateAuth, TrustSettings};
use crate::BoxFuture;

/// The group whose members may do anything.
pub(crate) const MASTERS: &str = "system:masters";
const AUTHENTICATED: &str = "system:authenticated";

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

impl User {
    /// A user with `groups`, and nothing else.
    pub fn new(name: &str, groups: &[&str]) -> Self {
        Self { name: name.into(), groups: groups.iter().copied().map(Str::from).collect(), ..Self::default() }
    }

    /// Whether the user is in `group`.
    pub fn is_in(&self, group: &str) -> bool {
        self.groups.iter().any(|own| own == group)
    }

    /// The user with the group that everyone has who is known. The front proxy may also vouch for someone unknown.
    fn authenticated(mut self) -> Self {
        if !self.is_in(AUTHENTICATED) && !self.is_in("system:unauthenticated") && self.name != "system:anonymous" {
            self.groups.push(AUTHENTICATED.into());
        }
        self
    }
}

/// The answer to credentials that fail. It does not say why, since the sender is unknown.
pub(crate) fn unauthorized() -> Status {
    Status::unauthorized("Unauthorized")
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

impl Access<'_> {
    /// The verb as RBAC spells it. For a path, that is the method in lower case.
    pub fn verb_name(&self) -> String {
        self.verb.map_or_else(|| self.request.method().to_lowercase(), |verb| verb.as_str().to_owned())
    }

    /// The 403 for this access, in kube-apiserver's words. `reason` may be empty.
    pub fn forbidden(&self, reason: &str) -> Status {
        let request = self.request;
        let mut message = format!("User {:?} cannot {} ", self.user.name, self.verb_name());
        let resource = request.gvr().map_or_else(|| GroupResource::new("", ""), |gvr| gvr.group_resource());
        match request.gvr() {
            None => message += &format!("path {:?}", request.path()),
            Some(gvr) => {
                let name = Vec::from_iter([gvr.resource()].into_iter().chain(request.subresource())).join("/");
                message += &format!("resource {name:?} in API group {:?} ", gvr.group());
                match request.namespace() {
                    Some(namespace) => message += &format!("in the namespace {namespace:?}"),
                    None => message += "at the cluster scope",
                }
            }
        }
        if !reason.is_empty() {
            message += &format!(": {reason}");
        }
        Status::forbidden(&resource, request.name().unwrap_or_default(), message)
    }
}

/// Decides who may do what.
pub trait Authorizer: Send + Sync + 'static {
    /// It is an error if the access is refused, or if that cannot be found out. The status is the answer.
    fn authorize<'a>(&'a self, access: Access<'a>) -> BoxFuture<'a, Result<(), Status>>;
}
