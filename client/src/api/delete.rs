//! [`DeleteRequest`] and [`DeleteCollectionRequest`].

use std::fmt::{self, Display};
use std::future::IntoFuture;
use std::marker::PhantomData;
use std::time::Duration;

use apimachinery::meta::{DeleteOptions, DeletionPropagation, ListOptions, Status};
use apimachinery::rest::Verb;
use apimachinery::{GroupVersionKind, Object, ObjectKey, StoredObject, Str, Unstructured, Value, json};
use bytes::Bytes;
use futures_core::future::BoxFuture;

use super::endpoint::{Endpoint, JSON, Namespace, http_request, status_in, typed, with_body};
use super::page::{Page, Read};
use super::selectors::narrow;
use crate::{Error, ErrorKind, Result};

/// The deletion or the eviction of one object, which has not been sent.
///
/// Awaiting it gives the object if the server sends it back. It does while finalizers or a grace period hold the
/// object, and for a few kinds such as pods.
#[must_use = "await it"]
pub struct DeleteRequest<T> {
    deletion: Deletion,
    object: PhantomData<fn() -> T>,
}

struct Deletion {
    endpoint: Endpoint,
    key: ObjectKey,
    options: DeleteOptions,
    is_eviction: bool,
}

impl<T: Object> DeleteRequest<T> {
    pub(super) fn new(endpoint: Endpoint, name: &str, is_eviction: bool) -> Self {
        let deletion = Deletion { key: endpoint.key(name), options: default_options(&endpoint), endpoint, is_eviction };
        Self { deletion, object: PhantomData }
    }

    /// Sets what becomes of the objects that this one owns. By default they are deleted afterwards.
    pub fn propagation(mut self, policy: DeletionPropagation) -> Self {
        self.deletion.options.propagation_policy = Some(policy);
        self
    }

    /// Replaces the time that a pod has to stop. It is rounded up to seconds, and zero removes the pod at once.
    pub fn grace_period(mut self, period: Duration) -> Self {
        self.deletion.options.grace_period_seconds = Some(whole_seconds(period));
        self
    }

    /// Makes it a conflict if the object has another UID, and so has been created anew.
    pub fn if_uid(mut self, uid: &str) -> Self {
        self.deletion.options.preconditions.get_or_insert_default().uid = Some(uid.into());
        self
    }

    /// Makes it a conflict if the object has changed since it had `resource_version`.
    pub fn if_version(mut self, resource_version: &str) -> Self {
        self.deletion.options.preconditions.get_or_insert_default().resource_version = Some(resource_version.into());
        self
    }

    /// Deletes the object, and waits up to `timeout` until it is gone.
    pub async fn wait(self, timeout: Duration) -> Result<()> {
        self.deletion.send_and_wait(timeout).await
    }
}

impl<T: Object> IntoFuture for DeleteRequest<T> {
    type Output = Result<Option<T>>;
    type IntoFuture = BoxFuture<'static, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move { Ok(self.deletion.send().await?.map(typed)) })
    }
}

impl<T> fmt::Debug for DeleteRequest<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DeleteRequest")
            .field("key", &self.deletion.key)
            .field("options", &self.deletion.options)
            .finish()
    }
}

impl Deletion {
    async fn send(&self) -> Result<Option<Box<dyn Object>>> {
        let send = async {
            let response = self.endpoint.sender.fetch(&self.request()?).await?;
            match status_in(&response)? {
                Some(_) => Ok(None),
                None => self.endpoint.decode(&response).map(Some),
            }
        };
        let verb = if self.is_eviction { "evict" } else { "delete" };
        send.await.map_err(|error| self.endpoint.blame(error, verb, &self.key))
    }

    fn request(&self) -> Result<http::Request<Bytes>> {
        let path = self.endpoint.object_path(&self.key);
        if !self.is_eviction {
            let request = http_request(&path.request(Verb::Delete)?, self.endpoint.accept())?;
            return Ok(with_body(request, JSON, json::to_vec(&self.options)?));
        }
        let mut eviction = Unstructured::new(&GroupVersionKind::new("policy", "v1", "Eviction"));
        eviction.set(["metadata", "name"], self.key.name())?;
        eviction.set(["deleteOptions"], Value::from_typed(&self.options)?)?;
        let request = http_request(&path.subresource("eviction").request(Verb::Create)?, JSON)?;
        Ok(with_body(request, JSON, json::to_vec(&eviction)?))
    }

    async fn send_and_wait(&self, timeout: Duration) -> Result<()> {
        // An eviction never sends the pod back, and a StatefulSet soon makes another with the same name.
        let evicted = if self.is_eviction { Some(self.endpoint.get(&self.key).await?) } else { None };
        let object = self.send().await?.or(evicted);
        match object {
            Some(object) if !self.endpoint.options.is_dry_run => {
                let uid: Str = object.read_metadata()?.uid.clone();
                let outcome = self.endpoint.wait_until_deleted(&self.key, Some(&uid), timeout).await;
                let name = self.key.name();
                outcome.map_err(|error| {
                    error.within(format_args!("the deletion of {name:?} was accepted, but the wait failed"))
                })
            }
            _ => Ok(()),
        }
    }
}

/// The deletion of many objects, which has not been sent. Without selectors it takes all in the namespace.
#[must_use = "await it"]
pub struct DeleteCollectionRequest {
    endpoint: Endpoint,
    selectors: ListOptions,
    options: DeleteOptions,
    has_empty_selector: bool,
}

impl DeleteCollectionRequest {
    pub(super) fn new(endpoint: Endpoint) -> Self {
        Self {
            options: default_options(&endpoint),
            endpoint,
            selectors: ListOptions::default(),
            has_empty_selector: false,
        }
    }

    /// Only objects whose labels match. An empty selector would match all, and is an error.
    pub fn labels(mut self, selector: impl Display) -> Self {
        self.has_empty_selector |= selector.to_string().trim().is_empty();
        narrow(&mut self.selectors.label_selector, &selector);
        self
    }

    /// Only objects whose fields match. An empty selector would match all, and is an error.
    pub fn fields(mut self, selector: impl Display) -> Self {
        self.has_empty_selector |= selector.to_string().trim_matches([' ', ',']).is_empty();
        narrow(&mut self.selectors.field_selector, &selector);
        self
    }

    /// See [`DeleteRequest::propagation`].
    pub fn propagation(mut self, policy: DeletionPropagation) -> Self {
        self.options.propagation_policy = Some(policy);
        self
    }

    /// See [`DeleteRequest::grace_period`].
    pub fn grace_period(mut self, period: Duration) -> Self {
        self.options.grace_period_seconds = Some(whole_seconds(period));
        self
    }

    async fn send(&self) -> Result<()> {
        let endpoint = &self.endpoint;
        if self.has_empty_selector {
            return Err(Error::new(ErrorKind::Request, "a selector is empty; leave it out to delete every object"));
        }
        if !endpoint.is_namespaced && matches!(endpoint.namespace, Namespace::Named(_)) {
            return Err(Error::new(
                ErrorKind::Request,
                "a namespace was named, but the resource belongs to the whole cluster",
            ));
        }
        let request = endpoint.collection_path().request(Verb::DeleteCollection)?.with_options(&self.selectors)?;
        let request = with_body(http_request(&request, endpoint.accept_list())?, JSON, json::to_vec(&self.options)?);
        // The body lists the objects, and may be large. It is read only to see that Kubernetes has answered.
        let mut page = Page::new(endpoint, endpoint.sender.open(&request).await?)?;
        loop {
            match page.next().await {
                Ok(Read::Item(_)) => {}
                Ok(Read::End { .. }) => return Ok(()),
                // An aggregated server may answer with a `Status`.
                Err(error) if error.is_status(Status::is_success) => return Ok(()),
                Err(error) => return Err(error),
            }
        }
    }
}

impl IntoFuture for DeleteCollectionRequest {
    type Output = Result<()>;
    type IntoFuture = BoxFuture<'static, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move {
            self.send().await.map_err(|error| self.endpoint.blame(error, "delete", &self.endpoint.key("")))
        })
    }
}

impl fmt::Debug for DeleteCollectionRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut request = f.debug_struct("DeleteCollectionRequest");
        request.field("selectors", &self.selectors).field("options", &self.options).finish()
    }
}

fn default_options(endpoint: &Endpoint) -> DeleteOptions {
    // For these two a server's own default leaves the pods running with no owner. For the others we name no policy,
    // since that would override an `orphan` finalizer that is already on the object.
    let leaves_orphans =
        matches!((endpoint.gvr.group(), endpoint.gvr.resource()), ("batch", "jobs") | ("", "replicationcontrollers"));
    DeleteOptions {
        dry_run: endpoint.dry_run(),
        propagation_policy: leaves_orphans.then_some(DeletionPropagation::BACKGROUND),
        ..DeleteOptions::default()
    }
}

/// Rounding down could turn a short grace period into a forced deletion.
fn whole_seconds(period: Duration) -> i64 {
    i64::try_from(period.as_nanos().div_ceil(1_000_000_000)).unwrap_or(i64::MAX)
}
