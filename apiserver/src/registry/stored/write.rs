//! Creates, updates, patches and deletes: the strategy's stages, with admission between them and storage after.

use apimachinery::codec::Negotiated;
use apimachinery::meta::Status;
use apimachinery::rest::Verb;
use apimachinery::scheme::Operation;
use apimachinery::server::{Effect, MAX_NAME_ATTEMPTS};
use apimachinery::{Object, StoredObject};

use super::Store;
use super::coding::swap_resource_version;
use super::latest::{Latest, Try};
use crate::auth::Access;
use crate::collection::{Presenter, Stored, Swap, list_response};
use crate::registry::admit::Admission;
use crate::registry::answer;
use crate::registry::stages::{Accepted, AnyWrite};
use crate::registry::version::{OwnVersions, Version};
use crate::{Call, Rejection, Response};

impl Store {
    /// Carries out a write to one object or to its status.
    pub(super) async fn write(
        &self,
        version: &Version,
        call: &Call,
        warnings: &mut Vec<String>,
    ) -> Result<Accepted, Rejection> {
        let write = version.strategy.decode(call)?;
        let Some(name) = call.request.name() else { return self.create(version, call, &*write, warnings).await };
        let mut latest = self.latest(call, name).await?;
        loop {
            let tried = self.try_write(version, call, &*write, latest.stored(), warnings).await;
            if let Some(accepted) = latest.settle(tried).await? {
                return Ok(accepted);
            }
        }
    }

    async fn try_write(
        &self,
        version: &Version,
        call: &Call,
        write: &dyn AnyWrite,
        stored: Option<&Stored>,
        warnings: &mut Vec<String>,
    ) -> Result<Try, Rejection> {
        let accepted = self.admit(version, call, write, stored, warnings).await?;
        self.commit(version, write, accepted, stored).await
    }

    pub(super) async fn latest<'a>(&'a self, call: &'a Call, name: &'a str) -> Result<Latest<'a>, Rejection> {
        Latest::find(&self.collection, &self.plan.resource, self.namespace(&call.request), name).await
    }

    async fn create(
        &self,
        version: &Version,
        call: &Call,
        write: &dyn AnyWrite,
        warnings: &mut Vec<String>,
    ) -> Result<Accepted, Rejection> {
        let mut attempts = 0;
        loop {
            attempts += 1;
            let accepted = self.admit(version, call, write, None, warnings).await?;
            let key = accepted.object.key();
            let has_generated_name = accepted.has_generated_name;
            let existing = match self.commit(version, write, accepted, None).await? {
                Try::Stored(accepted) => return Ok(accepted),
                Try::Failed(rejection) => return Err(rejection),
                Try::Conflict(existing) => existing,
                // A dry run must fail where the create would.
                Try::Unstored(accepted) => match self.collection.read(key.namespace(), key.name()).await? {
                    None => return Ok(accepted),
                    existing => existing,
                },
            };
            if !has_generated_name || attempts == MAX_NAME_ATTEMPTS {
                return Err(self.already_exists(key.name(), existing.as_ref(), has_generated_name).into());
            }
        }
    }

    fn already_exists(&self, name: &str, existing: Option<&Stored>, has_generated_name: bool) -> Status {
        let mut status = Status::already_exists(&self.plan.resource, name);
        if has_generated_name {
            let why = "the server was not able to generate a unique name for the object";
            status.message = format!("{}, {why}", status.message).into();
            return status.with_retry_after(1);
        }
        if let Some(existing) = existing
            && let Ok(object) = self.collection.decode(existing)
            && object.read_metadata().is_ok_and(|metadata| metadata.is_being_deleted())
        {
            status.message = format!("object is being deleted: {}", status.message).into();
        }
        status
    }

    /// `stored` as the strategy of `version` takes it.
    pub(super) async fn load(&self, version: &Version, stored: &Stored) -> Result<Box<dyn Object>, Rejection> {
        let object = self.collection.decode(stored)?;
        version.show(self.plan.coding.convert_one(object, version.gvk()).await?)
    }

    pub(super) async fn load_all(
        &self,
        version: &Version,
        stored: &[Stored],
    ) -> Result<Vec<Box<dyn Object>>, Rejection> {
        let mut objects = stored.iter().map(|stored| self.collection.decode(stored)).collect::<Result<Vec<_>, _>>()?;
        self.plan.coding.convert(&mut objects, version.gvk()).await?;
        objects.into_iter().map(|object| version.show(object)).collect()
    }

    /// Takes `write` from `stored` through admission and validation. `warnings` become those of this try.
    async fn admit(
        &self,
        version: &Version,
        call: &Call,
        write: &dyn AnyWrite,
        stored: Option<&Stored>,
        warnings: &mut Vec<String>,
    ) -> Result<Accepted, Rejection> {
        warnings.clear();
        let old = match stored {
            Some(stored) => Some(self.load(version, stored).await?),
            None => None,
        };
        let mut proposal = write.propose(old.as_deref())?;
        let settings = &self.context.settings;
        let operation = proposal.operation();
        if operation == Operation::CREATE && call.request.verb() != Some(Verb::Create) {
            let access = Access { user: &call.user, request: &call.request, verb: Some(Verb::Create) };
            settings.authorizer.authorize(access).await?;
        }
        let admission = Admission {
            plugins: &settings.admission,
            call,
            mapping: version.mapping(),
            kind: version.gvk(),
            operation,
            delete_options: write.delete_options(),
            is_dry_run: write.is_dry_run(),
            old_object: old.as_deref(),
            versions: &OwnVersions { all: &self.plan.versions, requested: version },
        };

        // Warnings are sent even if a later step refuses the write, so each step records them before it fails.
        let mut texts = Vec::new();
        let mut object = if admission.plugins.is_empty() { None } else { proposal.take_object() };
        let mutated = admission.mutate(object.as_mut(), &mut texts).await;
        *warnings = proposal.warn(texts);
        mutated?;
        if let Some(object) = object {
            proposal.put_object(object)?;
        }

        let mut outcome = proposal.validate()?;
        let mut texts = Vec::new();
        let object = write.delete_options().is_none().then(|| outcome.object());
        let validated = admission.validate(object, &mut texts).await;
        *warnings = outcome.warn(texts);
        validated?;
        Ok(outcome.accept())
    }

    /// Carries out the effect of `accepted`, provided that the object is still `stored`.
    pub(super) async fn commit(
        &self,
        version: &Version,
        write: &dyn AnyWrite,
        mut accepted: Accepted,
        stored: Option<&Stored>,
    ) -> Result<Try, Rejection> {
        let coding = &self.plan.coding;
        let is_delete = write.delete_options().is_some();
        let value = match (accepted.effect, stored) {
            (Effect::Create | Effect::Update, _) => Some(coding.encode(&mut accepted.object).await?),
            (Effect::Delete, _) => None,
            // An update that changes nothing is how clients move an object to another storage version or format.
            (Effect::None, Some(stored)) if !is_delete && !write.is_dry_run() => {
                Some(coding.encode(&mut self.collection.decode(stored)?).await?)
            }
            (Effect::None | Effect::CheckName, _) => return Ok(Try::Unstored(accepted)),
        };
        if let Some(value) = &value {
            // The client is told what a read will give, and a value that cannot be read is never stored.
            if !coding.is_faithful {
                let read_back = (coding.decode)(value)?;
                let resource_version = accepted.object.read_resource_version();
                accepted.object = version.show(coding.convert_one(read_back, version.gvk()).await?)?;
                swap_resource_version(&mut *accepted.object, resource_version)?;
            }
            if stored.is_some_and(|stored| stored.value() == value) {
                return Ok(Try::Unstored(accepted));
            }
        }

        // As in kube-apiserver, the update that removes the last finalizer answers with the version that it replaced.
        let gets_revision = value.is_some() || is_delete;
        let key = accepted.object.key();
        match self.collection.write(key.namespace(), key.name(), stored.map(Stored::revision), value).await {
            Ok(Swap::Done(revision)) => {
                if gets_revision {
                    swap_resource_version(&mut *accepted.object, revision.to_string().into())?;
                }
                Ok(Try::Stored(accepted))
            }
            Ok(Swap::Conflict(stored)) => Ok(Try::Conflict(stored)),
            Err(rejection) => Ok(Try::Failed(rejection)),
        }
    }

    /// Deletes each selected object as a delete of it alone would, and answers with those objects as they were selected.
    pub(super) async fn delete_collection(
        &self,
        version: &Version,
        call: &Call,
        negotiated: &Negotiated,
        warnings: &mut Vec<String>,
    ) -> Result<Response, Rejection> {
        if self.plan.is_namespaced && call.request.namespace().is_none() {
            return Err(answer::not_allowed(version.mapping(), &call.request));
        }
        // Bad options are refused even if nothing is selected.
        version.strategy.decode(&self.redirect(version, call, Verb::Delete, "any", None)?)?;

        let (selected, metadata) = self.collection.select(&call.request).await?;
        let objects = self.load_all(version, &selected).await?;
        let mut deleted = Vec::new();
        for (stored, object) in selected.iter().zip(objects) {
            let mut own_warnings = Vec::new();
            let result = self.delete_if_selected(version, call, stored.name(), &mut own_warnings).await;
            // One object's warnings are within the bounds of a response. Those of all might not be.
            if warnings.is_empty() {
                *warnings = own_warnings;
            }
            if result? {
                deleted.push(object);
            }
        }
        list_response(deleted, metadata, negotiated, version)
    }

    /// Deletes the object `name` if the delete-collection `call` selects its latest state, and tells whether it did.
    ///
    /// The list may show an old state, even one that the client chose. The selectors are what was authorized.
    async fn delete_if_selected(
        &self,
        version: &Version,
        call: &Call,
        name: &str,
        warnings: &mut Vec<String>,
    ) -> Result<bool, Rejection> {
        let delete = self.redirect(version, call, Verb::Delete, name, None)?;
        let write = version.strategy.decode(&delete)?;
        let mut latest = self.latest(&delete, name).await?;
        loop {
            let is_selected = match latest.stored() {
                Some(stored) => self.collection.selects(&call.request, stored)?,
                None => false,
            };
            if is_selected {
                let tried = self.try_write(version, &delete, &*write, latest.stored(), warnings).await;
                if latest.settle(tried).await?.is_some() {
                    return Ok(true);
                }
            } else if latest.confirm().await? {
                return Ok(false);
            }
        }
    }
}
