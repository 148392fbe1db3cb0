//! [`Reconciler`]: one reconcile, from the key to the user's functions, with the finalizer around them.

use std::sync::Arc;

use apimachinery::meta::{ObjectMeta, PartialObjectMetadata};
use apimachinery::{Object, ObjectKey, StoredObject};

use super::action::{Action, Deleted};
use super::context::{Scope, Surroundings};
use super::plan::Handlers;
use super::triggers::References;
use crate::{Error, Result};

pub(super) struct Reconciler {
    pub(super) surroundings: Arc<Surroundings>,
    pub(super) handlers: Handlers,
    pub(super) references: Vec<Arc<References>>,
}

impl Reconciler {
    pub(super) async fn reconcile(&self, key: &ObjectKey) -> Result<Action> {
        let mut object = self.read(key).await?;
        if let Some((finalizer, _)) = &self.handlers.finalizer
            && let Some(unprotected) = &object
            && needs_finalizer(&*unprotected.read_metadata()?, finalizer)
        {
            // It is in place before the reconciler can make anything that would need cleaning up.
            let add = |metadata: &mut ObjectMeta| !metadata.is_being_deleted() && metadata.insert_finalizer(finalizer);
            self.edit_metadata(&**unprotected, add).await?;
            object = self.read(key).await?;
        }

        let Some(object) = object else {
            return match &self.handlers.on_gone {
                Some(on_gone) => on_gone(key.clone(), self.surroundings.informers.client().clone()).await,
                None => Ok(Action::done()),
            };
        };
        let scope = Arc::new(Scope::new(self.surroundings.clone(), key.clone(), object.clone()));
        let Some((finalizer, clean_up)) = &self.handlers.finalizer else {
            return self.call_reconciler(scope).await;
        };

        let metadata = object.read_metadata()?;
        match (metadata.is_being_deleted(), metadata.contains_finalizer(finalizer)) {
            (false, true) => self.call_reconciler(scope).await,
            (false, false) => Err("the object changed while its finalizer was being added".into()),
            (true, true) => {
                let action = clean_up(scope).await?;
                if action == Action::done() {
                    self.edit_metadata(&*object, |metadata| metadata.drop_finalizer(finalizer)).await?;
                }
                Ok(action)
            }
            // We have cleaned up, and someone else has not.
            (true, false) => Ok(Action::done()),
        }
    }

    /// A deletion is part of every object's life, so a reconcile that it cuts short has not failed.
    async fn call_reconciler(&self, scope: Arc<Scope>) -> Result<Action> {
        match (self.handlers.reconcile)(scope).await {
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
    async fn edit_metadata(
        &self,
        object: &dyn Object,
        edit: impl Fn(&mut ObjectMeta) -> bool + Sync,
    ) -> Result<(), Error> {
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

fn needs_finalizer(metadata: &ObjectMeta, finalizer: &str) -> bool {
    !metadata.is_being_deleted() && !metadata.contains_finalizer(finalizer)
}
