//! [`Chain`]: several authenticators, of which the first that knows the sender counts.

use std::sync::Arc;

use apimachinery::meta::Status;
use http::HeaderMap;
use http::header::AUTHORIZATION;

use super::{AUTHENTICATED, Authenticator, Credentials, User, unauthorized};

#[derive(Default)]
pub(crate) struct Chain(pub(crate) Vec<Arc<dyn Authenticator>>);

impl Chain {
    /// The user, or `None` if the request has no credentials at all.
    ///
    /// One authenticator's error does not end the search, since a token may be another's. But credentials that all
    /// refuse are never taken for none.
    pub(crate) async fn authenticate(&self, credentials: Credentials<'_>) -> Result<Option<Arc<User>>, Status> {
        let mut error: Option<Status> = None;
        for authenticator in &self.0 {
            match authenticator.authenticate(credentials).await {
                Ok(Some(user)) if user.is_in(AUTHENTICATED) => return Ok(Some(user)),
                Ok(Some(user)) => return Ok(Some(Arc::new(Arc::unwrap_or_clone(user).authenticated()))),
                Ok(None) => {}
                // If one could not find out, a 401 would have the client throw away a good token.
                Err(status) if error.as_ref().is_none_or(Status::is_unauthorized) => error = Some(status),
                Err(_) => {}
            }
        }
        match error {
            Some(status) => Err(status),
            None if credentials.headers.contains_key(AUTHORIZATION) => Err(unauthorized()),
            None => Ok(None),
        }
    }

    pub(crate) fn remove_headers(&self, headers: &mut HeaderMap) {
        headers.remove(AUTHORIZATION);
        for authenticator in &self.0 {
            authenticator.remove_headers(headers);
        }
    }
}
