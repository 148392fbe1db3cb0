//! [`Plan`]: what a [`Controller`](super::Controller) has been told, with its types erased.

use std::sync::Arc;
use std::time::Duration;

use apimachinery::validation::NameFormat;
use apimachinery::{Object, ObjectKey, Str};
use apimachinery_client::Client;
use futures_core::future::BoxFuture;
use futures_core::stream::BoxStream;

use super::action::Action;
use super::context::Scope;
use super::kinds::Role;
use super::triggers::Trigger;
use crate::cache::DynWatch;
use crate::events::Recorder;
use crate::queue::WorkQueue;
use crate::{Permission, Result};

pub(super) type Handler = Box<dyn Fn(Arc<Scope>) -> BoxFuture<'static, Result<Action>> + Send + Sync>;
pub(super) type GoneHandler = Box<dyn Fn(ObjectKey, Client) -> BoxFuture<'static, Result<Action>> + Send + Sync>;

pub(crate) struct Plan {
    pub(crate) name: Str,
    pub(super) primary: DynWatch,
    pub(super) sources: Vec<Source>,
    pub(super) streams: Vec<BoxStream<'static, ObjectKey>>,
    pub(super) handlers: Handlers,
    pub(super) queue: WorkQueue<ObjectKey>,
    pub(super) concurrency: usize,
    pub(super) timeout: Duration,
    pub(super) permissions: Vec<Permission>,
    /// Whether the reconciled kind has a type from `apimachinery-api`.
    pub(super) is_built_in: bool,
}

/// Another kind that the controller watches.
pub(super) struct Source {
    pub(super) watch: DynWatch,
    pub(super) trigger: Trigger,
}

impl Source {
    pub(super) fn role(&self) -> Role {
        if matches!(self.trigger, Trigger::Owner) { Role::Owned } else { Role::Read }
    }
}

/// The user's functions.
pub(super) struct Handlers {
    pub(super) reconcile: Handler,
    /// The finalizer's name, and the function that cleans up.
    pub(super) finalizer: Option<(Str, Handler)>,
    pub(super) on_gone: Option<GoneHandler>,
}

impl Plan {
    /// Finds what would otherwise fail at every reconcile, or break the metrics' text.
    pub(crate) fn check(&self) -> Result<(), String> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_./".contains(letter);
        if self.name.is_empty() || !self.name.chars().all(is_plain) {
            return Err(format!("the controller's name {:?} must be of letters, digits and `-_./`", self.name));
        }
        if let Some((name, _)) = &self.handlers.finalizer
            && !(name.contains('/') && NameFormat::LabelKey.is_valid(name))
        {
            return Err(format!("the finalizer {name:?} must be a name with a domain, such as `example.com/clean-up`"));
        }
        Ok(())
    }

    /// What the controller's declarations imply, and what was declared beside them.
    pub(crate) fn permissions(&self) -> Vec<Permission> {
        let mut permissions = vec![self.primary.permission()];
        // The status of Kubernetes' own kinds belongs to its own controllers, so writing it must be declared.
        if !self.is_built_in && self.primary.gvr().group().contains('.') {
            permissions.push(with_verbs(&self.primary, &["patch"]).subresource("status"));
        }
        if self.handlers.finalizer.is_some() {
            permissions.push(with_verbs(&self.primary, &["patch"]));
        }
        for source in &self.sources {
            permissions.push(source.watch.permission());
            if source.role() == Role::Owned {
                permissions.push(with_verbs(&source.watch, &["create", "update", "patch", "delete"]));
                // Some clusters demand this of whoever sets `blockOwnerDeletion`.
                permissions.push(with_verbs(&self.primary, &["update"]).subresource("finalizers"));
            }
        }
        permissions.extend(Recorder::permissions(&self.primary.permission()));
        permissions.extend(self.permissions.iter().cloned());
        permissions
    }
}

/// `verbs` on the watched resource, in the namespaces where it is watched.
fn with_verbs(watch: &DynWatch, verbs: &[&str]) -> Permission {
    Permission { verbs: verbs.iter().copied().map(Str::from).collect(), ..watch.permission() }
}

/// An object from a cache of the type `T`.
pub(super) fn typed<T: Object>(object: &dyn Object) -> &T {
    object.downcast_ref().expect("a cache holds the type that it was made for")
}
