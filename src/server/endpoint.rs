//! [`Endpoint`]: the settings of a `Strategy`, without its type.

use std::sync::Arc;

use super::identity::identify;
use super::rules::{CustomContent, Part, Rules};
use super::url::namespace_of;
use crate::codec::{CodecFactory, Decoder};
use crate::meta::Status;
use crate::patch::FieldManager;
use crate::rest::{Mapping, Request, Verb};
use crate::validation::Rejection;
use crate::{Limits, Map, Object, Result};

/// Takes the object and the seconds that the client asks for.
pub(super) type GraceHook = dyn Fn(&dyn Object, Option<i64>) -> Option<i64> + Send + Sync;

/// Takes the new object and, on an update, the old one.
pub(super) type WarningHook = dyn Fn(&dyn Object, Option<&dyn Object>) -> Vec<String> + Send + Sync;

/// One version of one resource. The stages work on this and on `dyn Object`, so that they are compiled
/// once and not for each kind.
#[derive(Clone)]
pub(super) struct Endpoint {
    pub(super) codecs: CodecFactory,
    pub(super) mapping: Mapping,
    pub(super) rules: Rules,
    /// Present for a custom resource.
    pub(super) custom: Option<CustomContent>,
    pub(super) limits: Limits,
    pub(super) grace_hook: Option<Arc<GraceHook>>,
    pub(super) warning_hooks: Vec<Arc<WarningHook>>,
    pub(super) allows_unconditional_updates: bool,
    pub(super) creates_on_update: bool,
    pub(super) returns_deleted_object: bool,
    /// A field manager that resets no field.
    plain_fields: FieldManager,
    object_fields: FieldManager,
    /// By the name of the subresource.
    part_fields: Map<FieldManager>,
}

impl Endpoint {
    pub(super) fn new(codecs: CodecFactory, mapping: Mapping, mut rules: Rules, fields: FieldManager) -> Self {
        rules.identify = Some(identify);
        let parts = std::mem::take(&mut rules.parts);
        let mut endpoint = Self {
            codecs,
            mapping,
            rules,
            custom: None,
            limits: Limits::for_server(),
            grace_hook: None,
            warning_hooks: Vec::new(),
            allows_unconditional_updates: false,
            creates_on_update: false,
            returns_deleted_object: false,
            object_fields: fields.clone(),
            plain_fields: fields,
            part_fields: Map::new(),
        };
        for part in parts {
            endpoint.add_part(part);
        }
        endpoint
    }

    pub(super) fn add_part(&mut self, part: Part) {
        let name = part.name.as_str();
        // A write to a subresource puts back every other field, so it must claim none of them.
        let mut fields = self.plain_fields.clone().subresource(name);
        for other in ["metadata", "spec"].into_iter().chain(self.plain_fields.top_level_fields()) {
            if other != name {
                fields = fields.reset_field([other]);
            }
        }
        self.part_fields.insert(name, fields);
        self.object_fields = self.object_fields.clone().reset_field([name]);
        self.mapping = self.mapping.clone().with_subresource(name, self.mapping.gvk(), ["get", "patch", "update"]);
        self.rules.parts.retain(|known| known.name != name);
        self.rules.parts.push(part);
    }

    /// The field manager for writes through `subresource`, which is empty for the object itself.
    pub(super) fn fields(&self, subresource: &str) -> FieldManager {
        match self.part_fields.get(subresource) {
            Some(fields) => fields.clone(),
            None => self.object_fields.clone().subresource(subresource),
        }
    }

    /// Whether `request` is for this resource, whatever its subresource.
    pub(super) fn is_addressed_by(&self, request: &Request) -> bool {
        let is_in_scope = match request.verb() {
            _ if namespace_of(request).is_some() => self.mapping.is_namespaced(),
            Some(Verb::List | Verb::Watch) => true,
            _ => request.name().is_none() || !self.mapping.is_namespaced(),
        };
        request.gvr() == Some(self.mapping.gvr()) && is_in_scope
    }

    pub(super) fn serves(&self, request: &Request) -> bool {
        let has_subresource = request.subresource().is_none_or(|name| self.rules.part(name).is_some());
        self.is_addressed_by(request) && has_subresource && request.subpath().is_none()
    }

    pub(super) fn decoder(&self, content_type: &str) -> Result<Decoder> {
        Ok(self.codecs.endpoint_for(self.mapping.gvk()).decoder(content_type)?.limits(self.limits))
    }

    pub(super) fn apply_defaults(&self, object: &mut dyn Object) -> Result<()> {
        match &self.custom {
            Some(custom) => custom.apply_defaults(object),
            None => self.codecs.scheme().apply_defaults(object),
        }
    }

    /// Makes a stored object what this version reads it as. A failure is the server's, not the client's.
    pub(super) fn read_stored(&self, object: &mut dyn Object) -> Result<(), Rejection> {
        let Some(custom) = &self.custom else { return Ok(()) };
        custom.read_stored(object).map_err(|error| Rejection::from(Status::internal(&error)).with_source(error))
    }

    pub(super) fn conflict(&self, name: &str, why: &str) -> Rejection {
        Status::conflict(&self.mapping.gvr().group_resource(), name, why).into()
    }
}
