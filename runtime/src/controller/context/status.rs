//! [`StatusUpdate`]: one write to the status of the reconciled object.

use std::fmt;
use std::future::IntoFuture;
use std::sync::{Arc, PoisonError};

use apimachinery::meta::Condition;
use apimachinery::patch::{Patch, PatchType};
use apimachinery::{Conditions, Object, Reflect, StoredObject, Unstructured, Value};
use futures_core::future::BoxFuture;

use super::children::uid_of;
use super::{Context, MAX_CONFLICTS, Scope};
use crate::controller::action::Deleted;
use crate::{Error, ErrorKind};

impl<T: Object + Reflect + Clone + PartialEq> Context<T> {
    /// Starts a write to the status of the reconciled object. Add changes, and then await it.
    ///
    /// ```no_run
    /// # use apimachinery::meta::{Condition, ConditionStatus};
    /// # use apimachinery_api::core::v1::Service;
    /// # async fn run(context: apimachinery_runtime::Context<Service>) -> apimachinery_runtime::Result<()> {
    /// let ready = Condition::new("Ready", ConditionStatus::TRUE, "Balanced", "");
    /// context.status().edit(|service| service.status.load_balancer.ingress.clear()).condition(ready).await?;
    /// # Ok(()) }
    /// ```
    pub fn status(&self) -> StatusUpdate<'_, T> {
        StatusUpdate { scope: &self.scope, edits: Vec::new(), conditions: Vec::new() }
    }
}

type Edit<'a, T> = Box<dyn FnMut(&mut T) + Send + 'a>;

/// Changes to the status of the reconciled object, which are written together when it is awaited.
///
/// Nothing is sent if nothing changes. After a conflict the changes are made again in the new state, so other
/// writers' fields and conditions are kept.
#[must_use = "await it"]
pub struct StatusUpdate<'a, T> {
    scope: &'a Scope,
    edits: Vec<Edit<'a, T>>,
    conditions: Vec<Condition>,
}

impl<'a, T: Object + Reflect + Clone + PartialEq> StatusUpdate<'a, T> {
    /// Lets `edit` change the status. It gets a copy of the whole object, and may run more than once.
    pub fn edit(mut self, edit: impl FnMut(&mut T) + Send + 'a) -> Self {
        self.edits.push(Box::new(edit));
        self
    }

    /// Sets a condition. Its `observedGeneration` becomes the generation that this reconcile was given, and its
    /// transition time moves only if its status does.
    pub fn condition(mut self, condition: Condition) -> Self {
        self.conditions.push(condition);
        self
    }

    fn change(&mut self, object: &mut T) -> apimachinery::Result<()> {
        for edit in &mut self.edits {
            edit(object);
        }
        for condition in &self.conditions {
            object.set_condition(condition.clone())?;
        }
        Ok(())
    }

    async fn send(mut self) -> Result<(), Error> {
        let scope = self.scope;
        scope.stamp(&mut self.conditions)?;
        let api = scope.surroundings.api::<T>(&scope.surroundings.kinds.primary.mapping, scope.key.namespace());
        let mut latest = scope.latest.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let mut conflicts = 0;
        loop {
            let before: &T = latest.downcast_ref().expect("a context has the type of its object");
            let mut after = before.clone();
            self.change(&mut after)?;
            if after == *before {
                break;
            }

            let patch = difference(before, &after)?.locked(before)?;
            let error = match api.status().patch(scope.key.name(), &patch).await {
                Ok(stored) => {
                    latest = Arc::new(stored);
                    break;
                }
                Err(error) if error.is_not_found() || (error.is_conflict() && conflicts < MAX_CONFLICTS) => error,
                Err(error) => return Err(error),
            };
            conflicts += 1;
            // An object that has taken the name meanwhile must not get this one's status.
            let live = match api.get_optional(scope.key.name()).await? {
                Some(live) if uid_of(&live)? == uid_of(before)? => live,
                _ => return Err(error.with_source(Deleted("the reconciled object is gone"))),
            };
            // The server gives the same answer as for a missing object.
            if error.is_not_found() {
                let message = "cannot write the status, since the kind has no subresource `status`";
                return Err(Error::new(ErrorKind::Config, message).with_source(error));
            }
            latest = Arc::new(live);
        }
        *scope.latest.lock().unwrap_or_else(PoisonError::into_inner) = latest;
        Ok(())
    }
}

impl Scope {
    fn stamp(&self, conditions: &mut [Condition]) -> Result<(), Error> {
        for condition in conditions {
            condition.observed_generation = self.object.read_metadata()?.generation;
        }
        Ok(())
    }
}

fn difference<T: Reflect>(before: &T, after: &T) -> Result<Patch, Error> {
    let patch = Patch::between(PatchType::Merge, before, after)?;
    let status = |object: &T| Value::from_typed(object).map(|value| value["status"].clone());
    // An absent status reads as one full of zeros. The server has none of those, and its schema may require them.
    let zero = status(&T::zero()).unwrap_or_default();
    if zero.as_map().is_none_or(|fields| fields.is_empty()) || status(before)? != zero {
        return Ok(patch);
    }
    let mut body = Unstructured::default();
    body.set(["status"], status(after)?)?;
    Ok(Patch::new(PatchType::Merge, body.into()))
}

impl<'a, T: Object + Reflect + Clone + PartialEq> IntoFuture for StatusUpdate<'a, T> {
    type Output = Result<(), Error>;
    type IntoFuture = BoxFuture<'a, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(self.send())
    }
}

impl<T> fmt::Debug for StatusUpdate<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StatusUpdate").field("conditions", &self.conditions).finish_non_exhaustive()
    }
}
