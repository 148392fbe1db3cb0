//! Admission: code that changes or refuses a write before it is stored.
//!
//! A [`Plugin`] is such code. [`ClusterAdmission`] is the plugin that enforces what a cluster has configured: the
//! lifecycle of namespaces, admission policies and webhooks.

mod access;
mod cluster;
mod conditions;
mod matching;
mod namespaces;
mod policies;
mod review;
mod watched;
mod webhooks;

use std::fmt;

use apimachinery::meta::Status;
use apimachinery::rest::{Mapping, Request};
use apimachinery::scheme::Operation;
use apimachinery::{GroupVersionKind, Metadata, Object};

pub use self::cluster::ClusterAdmission;
use crate::auth::User;
use crate::{BoxFuture, Rejection};

/// Changes or refuses writes. A server runs every plugin's `mutate`, validates the object, and runs every plugin's
/// `validate`. After a conflict in the storage it does all that again, so a plugin should have no side effects.
pub trait Plugin: Send + Sync + 'static {
    /// Changes `object`, which is `None` for a delete and a connect. Warnings for the client go into `warnings`.
    fn mutate<'a>(
        &'a self,
        _attempt: &'a Attempt<'a>,
        _object: Option<&'a mut Box<dyn Object>>,
        _warnings: &'a mut Vec<String>,
    ) -> BoxFuture<'a, Result<(), Rejection>> {
        Box::pin(async { Ok(()) })
    }

    /// Refuses `object` as it would be stored, or accepts it.
    fn validate<'a>(
        &'a self,
        _attempt: &'a Attempt<'a>,
        _object: Option<&'a dyn Object>,
        _warnings: &'a mut Vec<String>,
    ) -> BoxFuture<'a, Result<(), Rejection>> {
        Box::pin(async { Ok(()) })
    }
}

/// A write that asks to be admitted.
///
/// Its objects are of the type that the server works with, which may be a hub. `versions` shows them as a client would
/// see them.
#[derive(Clone)]
#[non_exhaustive]
pub struct Attempt<'a> {
    /// The URL, with the resource, the subresource, the namespace and the options.
    pub request: &'a Request,
    /// The resource, in the request's version.
    pub mapping: &'a Mapping,
    /// The kind of the objects in the request's version. A subresource may have another than its resource.
    pub kind: &'a GroupVersionKind,
    /// The object's name. It is empty while a generated name has not been chosen.
    pub name: &'a str,
    /// What is done. A patch is an update, or a create if it is an apply to nothing.
    pub operation: Operation,
    /// The `CreateOptions`, `UpdateOptions` or `DeleteOptions`.
    pub options: Option<&'a dyn Object>,
    /// Whether nothing will be stored.
    pub is_dry_run: bool,
    /// Who writes.
    pub user: &'a User,
    /// The stored object, for an update and a delete.
    pub old_object: Option<&'a dyn Object>,
    /// Converts the objects.
    pub versions: &'a dyn Versions,
}

/// Converts the objects of an [`Attempt`] to and from the versions that are served.
pub trait Versions: Send + Sync {
    /// The versions in which the resource is served, the best first.
    fn served(&self) -> Vec<&Mapping>;

    /// `object` as JSON, as a client of the resource's `version` would get it.
    fn encode(&self, object: &dyn Object, version: &str) -> Result<Vec<u8>, Rejection>;

    /// The object that a client means by `json` in `version`, with its defaults, in the server's own type.
    fn decode(&self, json: &[u8], version: &str) -> Result<Box<dyn Object>, Rejection>;
}

impl fmt::Debug for Attempt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut attempt = f.debug_struct("Attempt");
        attempt.field("path", &self.request.path()).field("operation", &self.operation).field("user", &self.user.name);
        attempt.finish_non_exhaustive()
    }
}

impl<'a> Attempt<'a> {
    /// An attempt with no options and no old object, for the tests of a plugin. Assign to the fields to change it.
    pub fn new(
        request: &'a Request,
        mapping: &'a Mapping,
        operation: Operation,
        user: &'a User,
        versions: &'a dyn Versions,
    ) -> Self {
        Self {
            request,
            mapping,
            kind: mapping.gvk(),
            name: request.name().unwrap_or(""),
            operation,
            options: None,
            is_dry_run: false,
            user,
            old_object: None,
            versions,
        }
    }

    /// A 403 that names the object as well as it can be named yet.
    fn forbidden(&self, object: Option<&dyn Object>, why: impl fmt::Display) -> Status {
        let metadata = object.and_then(Object::metadata);
        let names = [self.name, metadata.map_or("", Metadata::name), metadata.map_or("", Metadata::generate_name)];
        let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or("Unknown");
        Status::forbidden(&self.mapping.gvr().group_resource(), name, why)
    }
}

/// A webhook that is called twice must not warn twice. A header cannot carry control characters.
fn add_warning(warnings: &mut Vec<String>, warning: &str) {
    if !warning.is_empty() && !warning.contains(char::is_control) && !warnings.iter().any(|known| known == warning) {
        warnings.push(warning.to_owned());
    }
}
