//! [`Subresource`]: the verbs for a part of an object, such as its status.

use std::fmt;
use std::marker::PhantomData;

use apimachinery::Object;
use apimachinery::patch::Patch;

use super::endpoint::{Endpoint, typed, typed_mut};
use crate::Result;

/// The verbs for a subresource, whose answers are of the type `T`. It has the namespace and the options of the
/// [`Api`](super::Api) that made it, and its verbs behave as those do.
///
/// ```no_run
/// use apimachinery_api::authentication::v1::TokenRequest;
/// use apimachinery_api::core::v1::{Pod, ServiceAccount};
///
/// # async fn run(client: apimachinery_client::Client) -> apimachinery_client::Result<()> {
/// client.api::<Pod>().status().edit("web", |pod| pod.status.message = "checked".into()).await?;
///
/// let tokens = client.api::<ServiceAccount>().subresource::<TokenRequest>("token");
/// let token = tokens.create("robot", &TokenRequest::default()).await?.status.token;
/// # Ok(()) }
/// ```
#[must_use]
pub struct Subresource<T> {
    endpoint: Endpoint,
    object: PhantomData<fn() -> T>,
}

impl<T: Object> Subresource<T> {
    pub(super) fn new(mut endpoint: Endpoint, name: &str) -> Self {
        endpoint.subresource = Some(name.into());
        Self { endpoint, object: PhantomData }
    }

    /// Reads it for the object `name`.
    pub async fn get(&self, name: &str) -> Result<T> {
        self.endpoint.get(&self.endpoint.key(name)).await.map(typed)
    }

    /// Posts `body` for the object `name`. The body may be of another kind than the answer.
    pub async fn create(&self, name: &str, body: &dyn Object) -> Result<T> {
        self.endpoint.create(&self.endpoint.key(name), body).await.map(typed)
    }

    /// Replaces it for the object that `object` names.
    pub async fn update(&self, object: &T) -> Result<T> {
        self.endpoint.update(object).await.map(typed)
    }

    /// Patches it for the object `name`.
    pub async fn patch(&self, name: &str, patch: &Patch) -> Result<T> {
        self.endpoint.patch(&self.endpoint.key(name), patch).await.map(typed)
    }

    /// Applies it for the object that `object` names.
    pub async fn apply(&self, object: &T) -> Result<T> {
        self.endpoint.apply(object).await.map(typed)
    }

    /// Reads it, lets `edit` change it, and sends the difference, again after each conflict.
    pub async fn edit(&self, name: &str, mut edit: impl FnMut(&mut T) + Send) -> Result<T> {
        let mut editor = |object: &mut dyn Object| {
            edit(typed_mut(object));
            Ok(())
        };
        self.endpoint.edit(&self.endpoint.key(name), &mut editor).await.map(typed)
    }
}

impl<T> Clone for Subresource<T> {
    fn clone(&self) -> Self {
        Self { endpoint: self.endpoint.clone(), object: PhantomData }
    }
}

impl<T> fmt::Debug for Subresource<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let endpoint = &self.endpoint;
        f.debug_struct("Subresource").field("resource", &endpoint.gvr).field("name", &endpoint.subresource).finish()
    }
}
