//! The accesses that need no review.

use std::sync::Arc;

use apimachinery::meta::Status;

use super::{Access, Authorizer, MASTERS};
use crate::BoxFuture;

/// Lets every user who is known do anything.
#[derive(Clone, Copy, Debug, Default)]
pub struct AllowAll;

impl Authorizer for AllowAll {
    fn authorize<'a>(&'a self, _: Access<'a>) -> BoxFuture<'a, Result<(), Status>> {
        Box::pin(async { Ok(()) })
    }
}

/// Lets `system:masters` do anything, and passes the other users on. With no authorizer for them, they may only read
/// what the server has.
pub(crate) struct Privileged(pub(crate) Option<Arc<dyn Authorizer>>);

impl Authorizer for Privileged {
    fn authorize<'a>(&'a self, access: Access<'a>) -> BoxFuture<'a, Result<(), Status>> {
        match &self.0 {
            _ if access.user.is_in(MASTERS) => AllowAll.authorize(access),
            Some(authorizer) => authorizer.authorize(access),
            None if is_discovery(access) => AllowAll.authorize(access),
            None => Box::pin(async move { Err(access.forbidden("this server admits only the group system:masters")) }),
        }
    }
}

fn is_discovery(Access { request, .. }: Access<'_>) -> bool {
    let first = request.path().split('/').nth(1).unwrap_or_default();
    request.gvr().is_none() && request.method() == "GET" && matches!(first, "api" | "apis" | "openapi" | "version")
}
