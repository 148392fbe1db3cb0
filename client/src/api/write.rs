//! Create, update and patch, none of which may delete a field that the Rust type lacks.

use apimachinery::codec::{CodecFactory, FieldValidation, Format};
use apimachinery::meta::{CauseType, PartialObjectMetadata, PatchOptions};
use apimachinery::patch::{Patch, PatchType, repeat_edit};
use apimachinery::rest::{ResourcePath, Verb};
use apimachinery::{Object, ObjectKey, StoredObject, Str, Unstructured, Value, json};
use bytes::Bytes;

use super::endpoint::{Endpoint, Form, JSON, http_request, not_kubernetes};
use super::strict::Write;
use crate::{Error, ErrorKind, Result};

/// An object as the server has it. JSON has a name for every field, also for those that the type lacks.
pub(super) struct Stored {
    pub(super) response: http::Response<Bytes>,
    pub(super) document: Value,
    /// What the type shows of the document.
    pub(super) known: Box<dyn Object>,
}

impl Stored {
    /// The document, with the fields that the type knows taken from `object`.
    pub(super) fn edited_to(&self, object: &dyn Object) -> Result<Value> {
        let mut document = self.document.clone();
        repeat_edit(&mut document, &*self.known, object)?;
        Ok(document)
    }
}

impl Endpoint {
    pub(super) async fn read_stored(&self, key: &ObjectKey) -> Result<Stored> {
        // `status` shows the whole object too, but fewer roles may get it.
        let path = if self.subresource.as_deref() == Some("status") { self.object_path(key) } else { self.path(key) };
        let response = self.sender.fetch(&http_request(&path.request(Verb::Get)?, JSON)?).await?;
        let mut known_only = self.object_type.clone();
        known_only.decoder = known_only.decoder.drop_unknown(true);
        let known = self.with_type(known_only).decode(&response)?;
        let document = json::from_slice(response.body()).map_err(not_kubernetes)?;
        Ok(Stored { response, document, known })
    }

    /// Creates `object` in the collection, or posts it to the subresource of the object `key`.
    pub(super) async fn create(&self, key: &ObjectKey, object: &dyn Object) -> Result<Box<dyn Object>> {
        let path = match self.subresource {
            Some(_) => self.path(key),
            // The name is in the body, and may be left to the server.
            None => ResourcePath::new(&self.gvr, self.is_namespaced).namespace(key.namespace()),
        };
        self.send_object(Verb::Create, &path, object).await.map_err(|error| self.blame(error, "create", key))
    }

    pub(super) async fn update(&self, object: &dyn Object) -> Result<Box<dyn Object>> {
        let key = self.key_of(object)?;
        self.replace(&key, object).await.map_err(|error| self.blame(error, "update", &key))
    }

    async fn replace(&self, key: &ObjectKey, object: &dyn Object) -> Result<Box<dyn Object>> {
        let is_metadata = object.is::<PartialObjectMetadata>();
        let was_read = !object.read_resource_version().is_empty();
        if is_metadata && !was_read {
            return Err(Error::new(ErrorKind::Request, "metadata alone cannot replace an object; use `edit`"));
        }
        let is_whole = !is_metadata && object.keeps_unknown_fields() && !has_unwritable_fields(object);
        if is_whole {
            return self.send_object(Verb::Update, &self.path(key), object).await;
        }
        let stored = match self.read_stored(key).await {
            // For a few kinds, an update creates the object.
            Err(error) if error.is_not_found() && !was_read => {
                return self.send_object(Verb::Update, &self.path(key), object).await;
            }
            outcome => outcome?,
        };
        // The object's resource version goes into the document, so a change since it was read is still a conflict.
        let document = stored.edited_to(object)?;
        self.send(Verb::Update, &self.path(key), JSON, json::to_vec(&document)?).await
    }

    /// Sends `patch` as it is.
    pub(super) async fn send_patch(&self, key: &ObjectKey, patch: &Patch) -> Result<Box<dyn Object>> {
        let write = Write {
            verb: Verb::Patch,
            path: &self.path(key),
            content_type: patch.patch_type().media_type(),
            body: patch.to_vec()?.into(),
            // A server refuses `force` on any other patch.
            is_forced: self.options.is_forced && matches!(patch.patch_type(), PatchType::Apply | PatchType::ApplyCbor),
        };
        match self.write(write).await {
            Err(error) if error.is_status(|status| status.has_cause(&CauseType::FIELD_MANAGER_CONFLICT)) => {
                Err(error.with_advice("leave those fields out, or take them over with `force`"))
            }
            outcome => outcome,
        }
    }

    async fn send_object(&self, verb: Verb, path: &ResourcePath, object: &dyn Object) -> Result<Box<dyn Object>> {
        let has_nameless = object.has_nameless_fields();
        let wants_protobuf = has_nameless || self.object_type.form == Form::Protobuf;
        if wants_protobuf && let Some(body) = to_protobuf(object) {
            match self.send(verb, path, Format::Protobuf.media_type(), body).await {
                // The server has not read the body, so it is safe to send another.
                Err(error) if !has_nameless && error.status().is_some_and(|it| it.is_unsupported_media_type()) => {}
                outcome => return outcome,
            }
        }
        if has_nameless {
            let message = "the object has parts that were read as protobuf from a newer server, and JSON would drop \
                their unknown fields; read them through `Api::json`";
            return Err(Error::new(ErrorKind::Request, message));
        }
        self.send(verb, path, JSON, self.to_json(object)?).await
    }

    async fn send(
        &self,
        verb: Verb,
        path: &ResourcePath,
        content_type: &'static str,
        body: Vec<u8>,
    ) -> Result<Box<dyn Object>> {
        self.write(Write { verb, path, content_type, body: body.into(), is_forced: false }).await
    }

    pub(super) fn to_json(&self, object: &dyn Object) -> Result<Vec<u8>> {
        if object.gvk().is_some() && !object.is::<PartialObjectMetadata>() {
            return Ok(CodecFactory::default().encoder(Format::Json).to_vec(object)?);
        }
        let mut body = Unstructured::from_object(object)?;
        self.complete_kind(&mut body, object);
        Ok(json::to_vec(&body)?)
    }

    /// Metadata has a kind of its own, and a foreign or unstructured object may state none.
    pub(super) fn complete_kind(&self, body: &mut Unstructured, object: &dyn Object) {
        let is_own_kind = matches!(self.subresource.as_deref(), None | Some("status"));
        let is_unstated = body.kind().is_empty() && body.api_version().is_empty();
        if is_own_kind && (is_unstated || object.is::<PartialObjectMetadata>()) {
            body.set_gvk(&self.gvk);
        }
    }

    /// Without `force`, these are also the options of a create and an update.
    pub(super) fn write_options(&self, validation: Option<FieldValidation>) -> PatchOptions {
        let field_validation = match validation {
            None => "",
            Some(FieldValidation::Ignore) => "Ignore",
            Some(FieldValidation::Strict) => "Strict",
            Some(_) => "Warn",
        };
        PatchOptions {
            dry_run: self.dry_run(),
            field_manager: self.field_manager().clone(),
            field_validation: field_validation.into(),
            ..PatchOptions::default()
        }
    }

    pub(super) fn field_manager(&self) -> &Str {
        self.options.field_manager.as_ref().unwrap_or(&self.sender.field_manager)
    }

    pub(super) fn dry_run(&self) -> Vec<Str> {
        if self.options.is_dry_run { vec!["All".into()] } else { Vec::new() }
    }
}

/// It is `None` if no server knows the type's tags, or if the object has unknown fields from JSON, which have none.
fn to_protobuf(object: &dyn Object) -> Option<Vec<u8>> {
    if !object.is_built_in() || object.is::<PartialObjectMetadata>() {
        return None;
    }
    CodecFactory::default().encoder(Format::Protobuf).to_vec(object).ok()
}

/// Whether no format holds all of the object's unknown fields.
fn has_unwritable_fields(object: &dyn Object) -> bool {
    object.has_nameless_fields() && to_protobuf(object).is_none()
}
