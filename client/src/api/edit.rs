//! Read, change and write, again after each conflict.

use std::time::Duration;

use apimachinery::meta::Status;
use apimachinery::patch::{Patch, PatchType, Patcher};
use apimachinery::rest::Backoff;
use apimachinery::{Object, ObjectKey, StoredObject, Unstructured};
use tokio::time::sleep;

use super::endpoint::Endpoint;
use super::write::Stored;
use crate::{Error, ErrorKind, Result};

/// With these waits, an edit keeps trying for about twenty seconds.
const MAX_RETRIES: u32 = 30;

const BACKOFF: Backoff = Backoff {
    initial: Duration::from_millis(5),
    max: Duration::from_millis(500),
    jitter: true,
    reset_after: Duration::MAX,
};

/// What [`Api::create_or_update`](super::Api::create_or_update) has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The object did not exist.
    Created,
    /// The object has changed.
    Updated,
    /// The object was as it should be.
    Unchanged,
}

pub(super) type Editor<'a> = dyn FnMut(&mut dyn Object) -> Result<()> + Send + 'a;

impl Endpoint {
    pub(super) async fn edit(&self, key: &ObjectKey, editor: &mut Editor<'_>) -> Result<Box<dyn Object>> {
        let (object, _) = self.edit_stored(key, editor).await.map_err(|error| self.blame(error, "edit", key))?;
        Ok(object)
    }

    pub(super) async fn patch(&self, key: &ObjectKey, patch: &Patch) -> Result<Box<dyn Object>> {
        if !patch.may_drop_unknown_fields() {
            return self.send_patch(key, patch).await.map_err(|error| self.blame(error, "patch", key));
        }
        let mut editor = |object: &mut dyn Object| {
            // An untyped object shows every field, so it cannot tell which of them the patch did not know.
            if object.is::<Unstructured>() {
                let message = "the patch would drop fields that its type lacks; send it through the `Api` of that type";
                return Err(Error::new(ErrorKind::Request, message));
            }
            Ok((self.object_type.apply_patch)(patch, object)?)
        };
        let (object, _) = self.edit_stored(key, &mut editor).await.map_err(|error| self.blame(error, "patch", key))?;
        Ok(object)
    }

    pub(super) async fn create_or_update(
        &self,
        initial: &dyn Object,
        editor: &mut Editor<'_>,
    ) -> Result<(Box<dyn Object>, Outcome)> {
        let key = self.key_of(initial)?;
        let mut retries = 0;
        loop {
            match self.edit_stored(&key, editor).await {
                Err(error) if error.is_not_found() => {}
                outcome => return outcome.map_err(|error| self.blame(error, "create or update", &key)),
            }
            let mut object = initial.erased_clone();
            editor(&mut *object)?;
            match self.create(&key, &*object).await {
                // Someone else was faster.
                Err(error) if error.is_already_exists() && retries < MAX_RETRIES => retries += 1,
                outcome => return Ok((outcome?, Outcome::Created)),
            }
        }
    }

    async fn edit_stored(&self, key: &ObjectKey, editor: &mut Editor<'_>) -> Result<(Box<dyn Object>, Outcome)> {
        let mut retries = 0;
        loop {
            let stored = self.read_stored(key).await?;
            let mut edited = stored.known.clone();
            editor(&mut *edited)?;
            let patch = difference(&stored, &*edited)?;
            if patch.is_empty() {
                return Ok((self.decode(&stored.response)?, Outcome::Unchanged));
            }

            // An editor that sets a version of its own asks for a conflict, and no retry would cure that.
            let read_version = stored.known.read_resource_version();
            let version = edited.read_resource_version();
            let has_own_version = !version.is_empty() && version != read_version;
            let patch = if has_own_version { patch } else { patch.locked(&*stored.known)? };
            let error = match self.send_patch(key, &patch).await {
                Ok(object) => {
                    self.check_edit_was_stored(&*stored.known, &*edited, &*object)?;
                    // The server may have put back all that the edit removed, such as its defaults.
                    let is_same = !self.options.is_dry_run && object.read_resource_version() == read_version;
                    return Ok((object, if is_same { Outcome::Unchanged } else { Outcome::Updated }));
                }
                Err(error) => error,
            };
            if has_own_version || retries == MAX_RETRIES || !self.was_stale(key, &patch, &read_version, &error).await {
                return Err(error);
            }
            sleep(BACKOFF.delay(retries)).await;
            retries += 1;
        }
    }

    /// Whether the server has refused `patch` because the object has changed since it had `version`.
    async fn was_stale(&self, key: &ObjectKey, patch: &Patch, version: &str, error: &Error) -> bool {
        // An operation of a JSON Patch fails before the server compares the versions.
        if patch.patch_type() == PatchType::Json && error.is_status(Status::is_invalid) {
            return self.read_stored(key).await.is_ok_and(|stored| stored.known.read_resource_version() != version);
        }
        error.is_conflict()
    }
}

/// The patch is between whole documents, so a list that it replaces has the fields that the type lacks.
fn difference(stored: &Stored, edited: &dyn Object) -> Result<Patch> {
    let document = stored.edited_to(edited)?;
    let patcher = Patcher::new();
    // A stale merge patch always gets a 409, where a JSON Patch may get a 422. But only the latter can set a `null`.
    let merge = patcher.diff(PatchType::Merge, &stored.document, &document);
    Ok(merge.or_else(|_| patcher.diff(PatchType::Json, &stored.document, &document))?)
}
