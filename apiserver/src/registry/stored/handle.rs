//! [`Handle`]: how the handler of a subresource reaches the stored object.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use apimachinery::codec::{CodecFactory, Format};
use apimachinery::meta::{DeleteOptions, Status};
use apimachinery::rest::Verb;
use apimachinery::{Kind, Object};
use http::header::CONTENT_TYPE;

use super::Store;
use super::latest::{Latest, Try};
use crate::registry::stages::{typed, wrong_type};
use crate::registry::version::Version;
use crate::{Call, Rejection};

/// The object that a request for a custom subresource names. It need not exist.
///
/// If the request is a dry run, so is each write through the handle.
pub struct Handle<T> {
    target: Target,
    kind: PhantomData<fn() -> T>,
}

impl<T: Kind> Handle<T> {
    pub(in crate::registry) fn new(target: Target) -> Self {
        Self { target, kind: PhantomData }
    }

    /// The request, with its user.
    pub fn call(&self) -> &Call {
        &self.target.call
    }

    /// The object's name.
    pub fn name(&self) -> &str {
        self.target.name()
    }

    /// Whether the client has asked that nothing be changed. A handler must then have no side effects of its own.
    pub fn is_dry_run(&self) -> bool {
        self.target.is_dry_run()
    }

    /// The latest state of the object, or a 404.
    pub async fn get(&self) -> Result<T, Rejection> {
        typed(self.target.get().await?)
    }

    /// Updates the object, and gives it as it is stored. After a conflict, `edit` runs again on the newer state.
    ///
    /// The update is validated, and recorded in `managedFields` under the subresource. Admission does not run
    /// again, since it has seen the request. Like any update it keeps the stored status: see
    /// [`edit_status`](Self::edit_status).
    pub async fn edit(&self, edit: impl FnMut(&mut T) -> Result<(), Rejection> + Send) -> Result<T, Rejection> {
        self.edit_through(self.call().request.subresource(), edit).await
    }

    /// As [`edit`](Self::edit), but through the subresource `status`, so that only the status is written.
    pub async fn edit_status(&self, edit: impl FnMut(&mut T) -> Result<(), Rejection> + Send) -> Result<T, Rejection> {
        self.edit_through(Some("status"), edit).await
    }

    /// Deletes the object as a DELETE with `options` by the same user would, admission included.
    pub async fn delete(&self, options: DeleteOptions) -> Result<(), Rejection> {
        self.target.delete(options).await
    }

    async fn edit_through(
        &self,
        subresource: Option<&str>,
        mut edit: impl FnMut(&mut T) -> Result<(), Rejection> + Send,
    ) -> Result<T, Rejection> {
        let mut edit = |object: &mut dyn Object| edit(object.downcast_mut().ok_or_else(wrong_type)?);
        typed(self.target.edit(subresource, &mut edit).await?)
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Handle").field(&self.target.call).finish()
    }
}

type Edit<'a> = dyn FnMut(&mut dyn Object) -> Result<(), Rejection> + Send + 'a;

/// A [`Handle`] without its type.
pub(in crate::registry) struct Target {
    pub(super) store: Arc<Store>,
    pub(super) version: Arc<Version>,
    pub(super) call: Call,
}

impl Target {
    fn name(&self) -> &str {
        self.call.request.name().unwrap_or_default()
    }

    pub(super) fn is_dry_run(&self) -> bool {
        self.call.request.query().get("dryRun").is_some()
    }

    async fn get(&self) -> Result<Box<dyn Object>, Rejection> {
        let store = &self.store;
        let stored = store.collection.read(store.namespace(&self.call.request), self.name()).await?;
        let stored = stored.ok_or_else(|| Status::not_found(&store.plan.resource, self.name()))?;
        store.load(&self.version, &stored).await
    }

    async fn edit(&self, subresource: Option<&str>, edit: &mut Edit<'_>) -> Result<Box<dyn Object>, Rejection> {
        let call = self.store.redirect(&self.version, &self.call, Verb::Update, self.name(), subresource)?;
        let mut latest = self.store.latest(&self.call, self.name()).await?;
        loop {
            let tried = self.try_edit(&call, &latest, edit).await;
            if let Some(accepted) = latest.settle(tried).await? {
                return Ok(accepted.object);
            }
        }
    }

    async fn try_edit(&self, call: &Call, latest: &Latest<'_>, edit: &mut Edit<'_>) -> Result<Try, Rejection> {
        let stored = latest.existing()?;
        let old = self.store.load(&self.version, stored).await?;
        let mut edited = old.clone();
        edit(&mut *edited)?;
        let write = self.version.strategy.replace_through(call, edited)?;
        let accepted = write.propose(Some(&*old))?.validate()?.accept();
        self.store.commit(&self.version, &*write, accepted, Some(stored)).await
    }

    async fn delete(&self, options: DeleteOptions) -> Result<(), Rejection> {
        let mut call = self.store.redirect(&self.version, &self.call, Verb::Delete, self.name(), None)?;
        call.headers.remove(CONTENT_TYPE);
        call.body = CodecFactory::default().encoder(Format::Json).to_vec(&options)?.into();
        self.store.write(&self.version, &call, &mut Vec::new()).await?;
        Ok(())
    }
}
