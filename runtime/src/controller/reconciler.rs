//! [`Reconciler`]: one reconcile, from the key to the user's functions, with the finalizer around them.

use std::sync::Arc;

use apimachinery::meta::{ObjectMeta, PartialObjectMetadata};
use apimachinery::{Object, ObjectKey, StoredObject};

use super::action::{Action, Deleted};
use super::context::{Scope, Surroundings};
use super::finalizer::Finalizer;
use super::plan::{GoneHandler, Handler};
use super::triggers::References;
use crate::{Error, Result};

pub(super) struct Reconciler {
    pub(super) surroundings: Arc<Surroundings>,
    pub(super) reconcile: Handler,
    /// The finalizer, and the function that cleans up.
    pub(super) finalizer: Option<(Finalizer, Handler)>,
    pub(super) on_gone: Option<GoneHandler>,
    pub(super) references: Vec<Arc<References>>,
}

impl Reconciler {
    pub(super) async fn reconcile(&self, key: &ObjectKey) -> Result<Action> {
        let mut object = self.read(key).await?;
        if let Some((finalizer, _)) = &self.finalizer {
            if let Some(unprotected) = &object
                && finalizer.is_needed_by(&*unprotected.read_metadata()?)
            {
                // It is in place before the reconciler can make anything that would need cleaning up.
                self.edit_metadata(&**unprotected, |metadata| finalizer.add(metadata)).await?;
                object = self.read(key).await?;
            }
            if object.is_none() {
                let Surroundings { kinds, informers, .. } = &*self.surroundings;
                object = finalizer.find_unselected(key, kinds.primary.cache.watch(), informers).await?;
            }
        }

        let Some(object) = object else {
            return match &self.on_gone {
                Some(on_gone) => on_gone(key.clone(), self.surroundings.informers.client().clone()).await,
                None => Ok(Action::done()),
            };
        };
        let scope = Arc::new(Scope::new(self.surroundings.clone(), key.clone(), object.clone()));
        let Some((finalizer, clean_up)) = &self.finalizer else {
            return self.call_reconciler(scope).await;
        };

        let metadata = object.read_metadata()?;
        match (metadata.is_being_deleted(), finalizer.is_on(&metadata)) {
            (false, true) => self.call_reconciler(scope).await,
            (false, false) => Err("the object changed while its finalizer was being added".into()),
            (true, true) => {
                let action = clean_up(scope).await?;
                if action == Action::done() {
                    self.edit_metadata(&*object, |metadata| finalizer.remove(metadata)).await?;
                }
                Ok(action)
            }
            // We have cleaned up, and someone else has not.
            (true, false) => Ok(Action::done()),
        }
    }

    /// Whether a reconcile of `key` could find an object, as far as is known now.
    pub(super) fn has_object(&self, key: &ObjectKey) -> bool {
        self.surroundings.kinds.primary.cache.contains(key)
            || self.finalizer.as_ref().is_some_and(|(finalizer, _)| finalizer.tracks(key))
    }

    /// A deletion is part of every object's life, so a reconcile that it cuts short has not failed.
    async fn call_reconciler(&self, scope: Arc<Scope>) -> Result<Action> {
        match (self.reconcile)(scope).await {
            Err(error) if Deleted::is_cause_of(&error) => {
                tracing::debug!(%error, "the reconcile has ended early");
                Ok(Action::done())
            }
            outcome => outcome,
        }
    }

    async fn read(&self, key: &ObjectKey) -> Result<Option<Arc<dyn Object>>, Error> {
        let object = self.surroundings.kinds.primary.cache.get(key).await?;
        for references in &self.references {
            references.record(key, object.as_deref());
        }
        Ok(object)
    }

    /// Edits the stored metadata of `object`, unless that is gone or another has taken its name.
    async fn edit_metadata(&self, object: &dyn Object, edit: impl Fn(&mut ObjectMeta) + Sync) -> Result<(), Error> {
        let ObjectMeta { namespace, name, uid, .. } = &*object.read_metadata()?;
        let api = self.surroundings.api::<PartialObjectMetadata>(&self.surroundings.kinds.primary.mapping, namespace);
        let edit = |live: &mut PartialObjectMetadata| {
            if live.metadata.uid == *uid {
                edit(&mut live.metadata);
            }
        };
        match api.edit(name, edit).await {
            Err(error) if !error.is_not_found() => Err(error),
            _ => Ok(()),
        }
    }
}
