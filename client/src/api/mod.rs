//! [`Api`]: the verbs for one resource.

mod apply;
mod delete;
mod edit;
mod endpoint;
mod ignored_edit;
mod list;
mod logs;
mod page;
mod pager;
mod scale;
mod selectors;
mod strict;
mod subresource;
mod table;
mod wait;
mod watch;
#[cfg(feature = "websocket")]
pub(crate) mod websocket;
mod write;

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::codec::FieldValidation;
use apimachinery::meta::{PartialObjectMetadata, Table};
use apimachinery::patch::Patch;
use apimachinery::{GroupVersionKind, GroupVersionResource, Namespaced, Object, Reflect};

pub use self::delete::{DeleteCollectionRequest, DeleteRequest};
pub use self::edit::Outcome;
use self::endpoint::{Endpoint, Form, Namespace, ObjectType, WriteOptions, typed, typed_mut};
pub use self::list::{ListRequest, ListStream, ObjectList};
pub use self::logs::{LogRequest, LogStream};
pub use self::subresource::Subresource;
pub use self::watch::{Change, WatchRequest, WatchStream};
use crate::send::Sender;
use crate::{Error, ErrorKind, Result};

/// The verbs for one resource, whose objects are of the type `T`. [`Client::api`](crate::Client::api) makes one.
///
/// It is cheap to make and to clone. The methods that set a namespace or an option return a new one.
///
/// `S` is the resource's scope, so these mistakes do not compile. A node has no namespace:
///
/// ```compile_fail,E0599
/// # fn run(client: apimachinery_client::Client) {
/// client.api::<apimachinery_api::core::v1::Node>().namespace("shop");
/// # }
/// ```
///
/// A name means nothing across namespaces:
///
/// ```compile_fail,E0599
/// # fn run(client: apimachinery_client::Client) {
/// client.api::<apimachinery_api::core::v1::Pod>().all_namespaces().get("web");
/// # }
/// ```
#[must_use]
pub struct Api<T, S = Namespaced> {
    endpoint: Endpoint,
    types: PhantomData<fn() -> (T, S)>,
}

impl<T, S> Api<T, S> {
    fn from_endpoint(endpoint: Endpoint) -> Self {
        Self { endpoint, types: PhantomData }
    }

    fn changed(&self, change: impl FnOnce(&mut Endpoint)) -> Self {
        let mut endpoint = self.endpoint.clone();
        change(&mut endpoint);
        Self::from_endpoint(endpoint)
    }
}

/// Options.
impl<T: Object + Reflect, S> Api<T, S> {
    pub(crate) fn new(
        sender: Arc<Sender>,
        gvk: GroupVersionKind,
        gvr: GroupVersionResource,
        is_namespaced: bool,
    ) -> Self {
        Self::from_endpoint(Endpoint {
            sender,
            gvk,
            gvr,
            is_namespaced,
            namespace: Namespace::Default,
            subresource: None,
            object_type: ObjectType::of::<T>(),
            options: WriteOptions::default(),
        })
    }

    /// Has the server check and answer each write and deletion, but store nothing.
    pub fn dry_run(&self) -> Self {
        self.changed(|endpoint| endpoint.options.is_dry_run = true)
    }

    /// Writes under `name`, in place of [the client's manager](crate::Client::with_field_manager).
    pub fn field_manager(&self, name: &str) -> Self {
        self.changed(|endpoint| endpoint.options.field_manager = Some(name.into()))
    }

    /// Makes an apply take over the fields that other managers own, in place of a conflict.
    pub fn force(&self) -> Self {
        self.changed(|endpoint| endpoint.options.is_forced = true)
    }

    /// Sets what the server does with a field that it does not know.
    ///
    /// By default the write fails, unless the server itself has sent the field, or `T` declares it and it is not set.
    /// A server checks this only in JSON, so objects then travel as [JSON](Self::json).
    pub fn field_validation(&self, mode: FieldValidation) -> Self {
        self.json().changed(|endpoint| endpoint.options.field_validation = Some(mode))
    }

    /// Uses JSON also for a built-in kind. That is slower than protobuf, but a newer server's fields have names.
    pub fn json(&self) -> Self {
        self.changed(|endpoint| {
            if endpoint.object_type.form == Form::Protobuf {
                endpoint.object_type.form = Form::Json;
            }
        })
    }

    /// The same resource, of which the server sends only the metadata.
    pub fn metadata(&self) -> Api<PartialObjectMetadata, S> {
        self.with_type()
    }

    /// The same resource, with objects of another type, such as [`Unstructured`](apimachinery::Unstructured).
    pub fn with_type<U: Object + Reflect>(&self) -> Api<U, S> {
        Api::from_endpoint(self.endpoint.with_type(ObjectType::of::<U>()))
    }
}

/// Reading.
impl<T: Object + Reflect, S> Api<T, S> {
    /// The object `name`.
    pub async fn get(&self, name: &str) -> Result<T> {
        self.endpoint.get(&self.endpoint.key(name)).await.map(typed)
    }

    /// The object `name`, or `None` if the server says that it does not exist. A missing CRD is still an error.
    pub async fn get_optional(&self, name: &str) -> Result<Option<T>> {
        match self.get(name).await {
            Err(error) if error.is_not_found() => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// The columns that `kubectl get` prints for the object `name`.
    pub async fn get_table(&self, name: &str) -> Result<Table> {
        self.endpoint.get_table(&self.endpoint.key(name)).await
    }

    /// Lists the objects. Add selectors, and then await it or stream it.
    pub fn list(&self) -> ListRequest<T> {
        ListRequest::new(self.endpoint.clone())
    }

    /// Reports the objects that exist, and then each change.
    pub fn watch(&self) -> WatchRequest<T> {
        WatchRequest::new(self.endpoint.clone())
    }

    /// Waits up to `timeout` until the object `name` exists and meets `condition`.
    pub async fn wait_until(
        &self,
        name: &str,
        timeout: Duration,
        mut condition: impl FnMut(&T) -> bool + Send,
    ) -> Result<T> {
        let mut condition = |object: &dyn Object| object.downcast_ref().is_some_and(&mut condition);
        self.endpoint.wait_until(&self.endpoint.key(name), timeout, &mut condition).await.map(typed)
    }

    /// Waits up to `timeout` until the object `name` is gone. If it does not exist, that is at once.
    pub async fn wait_until_deleted(&self, name: &str, timeout: Duration) -> Result<()> {
        self.endpoint.wait_until_deleted(&self.endpoint.key(name), None, timeout).await
    }
}

/// Writing. Each verb returns the object as the server has stored it.
///
/// An object goes to its own namespace, or to that of the `Api` if it has none. If both name one, they must agree.
impl<T: Object + Reflect, S> Api<T, S> {
    /// Creates `object`.
    pub async fn create(&self, object: &T) -> Result<T> {
        self.endpoint.create(&self.endpoint.key_of(object)?, object).await.map(typed)
    }

    /// Replaces the stored object. It is a [conflict](Error::is_conflict) if that has changed since `object` was read.
    ///
    /// The fields that `T` lacks are kept. If `T` has no place for them, that takes one more request, a get.
    pub async fn update(&self, object: &T) -> Result<T> {
        self.endpoint.update(object).await.map(typed)
    }

    /// Patches the object `name`.
    ///
    /// A patch that [may drop unknown fields](Patch::may_drop_unknown_fields) is made as an [`edit`](Self::edit).
    pub async fn patch(&self, name: &str, patch: &Patch) -> Result<T> {
        self.endpoint.patch(&self.endpoint.key(name), patch).await.map(typed)
    }

    /// Creates or changes the object by server-side apply. It claims [the fields that are set](apimachinery::patch::apply_body),
    /// and gives up those that the same manager has set before.
    ///
    /// If `object` was read from the server and may lack some of its fields, a get comes first, so that they are kept.
    pub async fn apply(&self, object: &T) -> Result<T> {
        self.endpoint.apply(object).await.map(typed)
    }

    /// Reads the object `name`, lets `edit` change it, and sends the difference, if there is one.
    ///
    /// If someone else writes in between, it starts again with the new state. So `edit` may run many times.
    ///
    /// It is an error if the server ignores a change to the status, which belongs in [`status`](Self::status).
    pub async fn edit(&self, name: &str, mut edit: impl FnMut(&mut T) + Send) -> Result<T> {
        self.try_edit(name, |object| {
            edit(object);
            Ok(())
        })
        .await
    }

    /// [`edit`](Self::edit), which writes nothing if the closure fails. Its error is the source of the result.
    pub async fn try_edit(
        &self,
        name: &str,
        mut edit: impl FnMut(&mut T) -> Result<(), Box<dyn std::error::Error + Send + Sync>> + Send,
    ) -> Result<T> {
        let mut editor = |object: &mut dyn Object| {
            edit(typed_mut(object))
                .map_err(|error| Error::new(ErrorKind::Request, "the edit failed").with_source(error))
        };
        self.endpoint.edit(&self.endpoint.key(name), &mut editor).await.map(typed)
    }

    /// [Edits](Self::edit) the object that `initial` names. If there is none, it edits `initial` and creates that.
    pub async fn create_or_update(&self, initial: &T, mut edit: impl FnMut(&mut T) + Send) -> Result<(T, Outcome)> {
        let mut editor = |object: &mut dyn Object| {
            edit(typed_mut(object));
            Ok(())
        };
        let (object, outcome) = self.endpoint.create_or_update(initial, &mut editor).await?;
        Ok((typed(object), outcome))
    }

    /// Deletes the object `name`. Add options, and then await it.
    pub fn delete(&self, name: &str) -> DeleteRequest<T> {
        DeleteRequest::new(self.endpoint.clone(), name, false)
    }

    /// Deletes many objects. Add selectors, and then await it.
    pub fn delete_collection(&self) -> DeleteCollectionRequest {
        DeleteCollectionRequest::new(self.endpoint.clone())
    }
}

/// Subresources.
impl<T: Object + Reflect, S> Api<T, S> {
    /// The verbs for the objects' status. A write there ignores the rest of the object.
    pub fn status(&self) -> Subresource<T> {
        Subresource::new(self.endpoint.clone(), "status")
    }

    /// The verbs for any subresource, whose answers are of the type `U`.
    pub fn subresource<U: Object + Reflect>(&self, name: &str) -> Subresource<U> {
        Subresource::new(self.endpoint.with_type(ObjectType::of::<U>()), name)
    }

    /// How many replicas the object `name` should have, from its subresource `scale`.
    pub async fn replicas(&self, name: &str) -> Result<i32> {
        self.endpoint.replicas(name).await
    }

    /// Sets how many replicas the object `name` should have, and returns the number that was stored.
    pub async fn scale(&self, name: &str, replicas: i32) -> Result<i32> {
        self.endpoint.set_replicas(name, replicas).await
    }
}

/// Namespaces, and the subresources of pods.
impl<T: Object + Reflect> Api<T, Namespaced> {
    /// The same resource in `namespace`.
    pub fn namespace(&self, namespace: &str) -> Self {
        self.changed(|endpoint| endpoint.namespace = Namespace::Named(namespace.into()))
    }

    /// The same resource in all namespaces, to list or to watch.
    pub fn all_namespaces(&self) -> AllNamespaces<T> {
        AllNamespaces(self.changed(|endpoint| endpoint.namespace = Namespace::All))
    }

    /// Deletes the pod `name`, unless that would break a disruption budget. That is a 429, and is not retried.
    pub fn evict(&self, name: &str) -> DeleteRequest<T> {
        DeleteRequest::new(self.endpoint.clone(), name, true)
    }

    /// The log of the pod `name`.
    pub fn logs(&self, name: &str) -> LogRequest {
        LogRequest::new(self.endpoint.clone(), name)
    }
}

impl<T, S> Clone for Api<T, S> {
    fn clone(&self) -> Self {
        Self::from_endpoint(self.endpoint.clone())
    }
}

impl<T, S> fmt::Debug for Api<T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Api")
            .field("resource", &self.endpoint.gvr)
            .field("namespace", &self.endpoint.namespace())
            .finish()
    }
}

/// A namespaced resource in all namespaces at once. It has only the verbs that need no namespace.
#[derive(Clone, Debug)]
#[must_use]
pub struct AllNamespaces<T>(Api<T>);

impl<T: Object + Reflect> AllNamespaces<T> {
    /// See [`Api::list`].
    pub fn list(&self) -> ListRequest<T> {
        self.0.list()
    }

    /// See [`Api::watch`].
    pub fn watch(&self) -> WatchRequest<T> {
        self.0.watch()
    }

    /// See [`Api::metadata`].
    pub fn metadata(&self) -> AllNamespaces<PartialObjectMetadata> {
        AllNamespaces(self.0.metadata())
    }
}
