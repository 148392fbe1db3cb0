//! [`Admission`]: running the plugins on one write.

use std::sync::Arc;

use apimachinery::meta::{CreateOptions, DeleteOptions, Status, UpdateOptions};
use apimachinery::rest::Mapping;
use apimachinery::scheme::Operation;
use apimachinery::{GroupVersionKind, Object, StoredObject};

use crate::admission::{Attempt, Plugin, Versions};
use crate::{Call, Rejection};

/// What the plugins are told about a write, in both of their phases.
pub(super) struct Admission<'a> {
    pub(super) plugins: &'a [Arc<dyn Plugin>],
    pub(super) call: &'a Call,
    pub(super) mapping: &'a Mapping,
    pub(super) kind: &'a GroupVersionKind,
    pub(super) operation: Operation,
    pub(super) delete_options: Option<&'a DeleteOptions>,
    pub(super) is_dry_run: bool,
    pub(super) old_object: Option<&'a dyn Object>,
    pub(super) versions: &'a dyn Versions,
}

impl Admission<'_> {
    /// Lets each plugin change `object`. The texts of their warnings go into `warnings`.
    pub(super) async fn mutate(
        &self,
        mut object: Option<&mut Box<dyn Object>>,
        warnings: &mut Vec<String>,
    ) -> Result<(), Rejection> {
        if self.plugins.is_empty() {
            return Ok(());
        }
        let before = object.as_ref().map(|object| (object.gvk(), object.key()));
        let options = self.options()?;
        let attempt = self.attempt(before.as_ref().map_or("", |(_, key)| key.name()), options.as_deref());
        for plugin in self.plugins {
            plugin.mutate(&attempt, object.as_deref_mut(), warnings).await?;
        }

        // The write was authorized, and the plugins were chosen, for the object as it was named.
        let (Some(object), Some((gvk, key))) = (object, &before) else { return Ok(()) };
        let after = object.key();
        let changed = if object.gvk() != *gvk {
            "kind"
        } else if !key.name().is_empty() && after.name() != key.name() {
            "name"
        } else if after.namespace() != key.namespace() {
            "namespace"
        } else {
            return Ok(());
        };
        Err(Status::bad_request(format_args!("admission may not change the {changed} of the object")).into())
    }

    /// Lets each plugin refuse `object`. The texts of their warnings go into `warnings`.
    pub(super) async fn validate(
        &self,
        object: Option<&dyn Object>,
        warnings: &mut Vec<String>,
    ) -> Result<(), Rejection> {
        if self.plugins.is_empty() {
            return Ok(());
        }
        let key = object.map(|object| object.key()).unwrap_or_default();
        let options = self.options()?;
        let attempt = self.attempt(key.name(), options.as_deref());
        for plugin in self.plugins {
            plugin.validate(&attempt, object, warnings).await?;
        }
        Ok(())
    }

    fn attempt<'b>(&'b self, own_name: &'b str, options: Option<&'b dyn Object>) -> Attempt<'b> {
        Attempt {
            request: &self.call.request,
            mapping: self.mapping,
            kind: self.kind,
            name: self.call.request.name().unwrap_or(own_name),
            operation: self.operation.clone(),
            options,
            is_dry_run: self.is_dry_run,
            user: &self.call.user,
            old_object: self.old_object,
            versions: self.versions,
        }
    }

    /// A patch has the options of the create or the update that it amounts to.
    fn options(&self) -> Result<Option<Box<dyn Object>>, Rejection> {
        let request = &self.call.request;
        Ok(if self.operation == Operation::CREATE {
            Some(Box::new(request.options::<CreateOptions>()?))
        } else if self.operation == Operation::UPDATE {
            Some(Box::new(request.options::<UpdateOptions>()?))
        } else {
            self.delete_options.map(|options| options.clone().into())
        })
    }
}
