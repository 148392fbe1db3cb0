//! [`Handler`]: a user's function for admission, and the [`Admission`] that it is given.

use std::fmt;
use std::sync::Arc;

use apimachinery::Resource;
use apimachinery::meta::Status;
use apimachinery::webhook::{AdmissionRequest, AdmissionResponse, Operation};
use apimachinery_client::Client;
use futures_util::future::BoxFuture;

use crate::Result;

/// A write that kube-apiserver asks about.
#[non_exhaustive]
pub struct Admission<T> {
    /// The object as it is to be. On a delete, it is the one that is to be deleted.
    pub object: T,
    /// The stored object, on an update. It is `None` if that does not fit the type, so that it can be repaired.
    pub old: Option<T>,
    /// The operation, the user, and whether this is a dry run.
    pub request: Arc<AdmissionRequest>,
    /// The operator's client, to look other objects up. A handler must not write on a dry run.
    pub client: Client,
}

/// An async function from an [`Admission<T>`] to a `Result<Output>`. Any such function or closure is one.
///
/// An error or a panic denies the request. If the error is a [`Status`], the caller gets that, and otherwise a 500
/// with the error's text.
// Only `Fn` can say that the future is `Send`, and only `AsyncFn` tells an async closure the type of its argument.
pub trait Handler<T, Output>:
    AsyncFn(Admission<T>) -> Result<Output>
    + Fn(Admission<T>) -> <Self as Handler<T, Output>>::Future
    + Send
    + Sync
    + 'static
{
    /// What the function returns.
    type Future: Future<Output = Result<Output>> + Send + 'static;
}

impl<T, Output, H, F> Handler<T, Output> for H
where
    H: AsyncFn(Admission<T>) -> Result<Output> + Fn(Admission<T>) -> F + Send + Sync + 'static,
    F: Future<Output = Result<Output>> + Send + 'static,
{
    type Future = F;
}

/// A handler without its type.
pub(super) type Decide =
    Arc<dyn Fn(Arc<AdmissionRequest>, Client) -> BoxFuture<'static, Result<AdmissionResponse>> + Send + Sync>;

pub(super) fn validating<T: Resource>(handler: impl Handler<T, AdmissionResponse>) -> Decide {
    Arc::new(move |request, client| {
        let deciding = Admission::read(request, client).map(&handler);
        Box::pin(async move { deciding?.await })
    })
}

pub(super) fn mutating<T: Resource>(handler: impl Handler<T, T>) -> Decide {
    Arc::new(move |request, client| {
        let changing = Admission::read(request.clone(), client).map(&handler);
        Box::pin(async move { Ok(request.allow_as(&changing?.await?)?) })
    })
}

impl<T: Resource> Admission<T> {
    fn read(request: Arc<AdmissionRequest>, client: Client) -> Result<Self> {
        let (object, old) = if *request.operation() == Operation::DELETE {
            (request.old_object::<T>(), None)
        } else {
            (request.object::<T>(), request.old_object::<T>().unwrap_or_default())
        };
        let object = object.map_err(Status::from)?;
        let object = object.ok_or_else(|| Status::bad_request("the request has no object"))?;
        Ok(Self { object, old, request, client })
    }
}

/// Leaves out the objects, which may be Secrets.
impl<T> fmt::Debug for Admission<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Admission").field("request", &self.request).finish_non_exhaustive()
    }
}
