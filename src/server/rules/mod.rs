//! [`Rules`]: the one copy of what a create and an update do to an object.
//!
//! They serve typed and untyped objects, with a server and without one. What differs from kind to kind is
//! data in `Rules`, or lies behind [`Content`].

mod content;
mod custom;
pub(super) mod metadata;

use std::collections::HashSet;
use std::sync::Arc;

pub(super) use content::{Content, Context, Part, Remarks, STATUS};
pub(super) use custom::CustomContent;

use crate::meta::ObjectMeta;
use crate::schema::resource::generated_name;
use crate::validation::{self, FieldErrors, NameFormat, Rejection};
use crate::{GroupKind, Object, Result};

/// Takes the new object and, on an update, the old one.
pub(super) type PrepareHook = dyn Fn(&mut dyn Object, Option<&dyn Object>) + Send + Sync;

/// How the objects of one version of a kind are written.
#[derive(Clone)]
pub(super) struct Rules {
    pub(super) kind: GroupKind,
    pub(super) is_namespaced: bool,
    pub(super) name_format: NameFormat,
    pub(super) content: Arc<dyn Content>,
    pub(super) parts: Vec<Part>,
    pub(super) prepare_hooks: Vec<Arc<PrepareHook>>,
    /// Whether the generation rises when more than the metadata changes.
    pub(super) counts_generations: bool,
    /// Gives a new object its UID, creation time, generation and name. Without it there is no server:
    /// none of these is made up, and what a request would supply may be absent.
    pub(super) identify: Option<fn(&mut ObjectMeta)>,
}

impl CustomContent {
    /// The rules of its version, without a server.
    pub(super) fn rules(&self) -> Rules {
        let mut rules = Rules::new(self.definition().group_kind(), self.definition().is_namespaced(), self.clone());
        if self.has_status() {
            rules.parts.push(Part::member(STATUS));
        }
        rules
    }
}

impl Rules {
    pub(super) fn new(kind: &GroupKind, is_namespaced: bool, content: impl Content + 'static) -> Self {
        Self {
            kind: kind.clone(),
            is_namespaced,
            name_format: NameFormat::DnsSubdomain,
            content: Arc::new(content),
            parts: Vec::new(),
            prepare_hooks: Vec::new(),
            counts_generations: true,
            identify: None,
        }
    }

    pub(super) fn part(&self, subresource: &str) -> Option<&Part> {
        self.parts.iter().find(|part| part.name == subresource)
    }

    /// Makes `object` what a create stores, or refuses it.
    pub(super) fn create(
        &self,
        object: &mut dyn Object,
        context: &Context<'_>,
        remarks: &mut Remarks,
    ) -> Result<(), Rejection> {
        let mut has_stand_in_name = false;
        let mut meta = metadata::edit(object, |meta| {
            self.tidy(meta, remarks);
            metadata::clear_server_fields(meta);
            if let Some(identify) = self.identify {
                identify(meta);
                return;
            }
            meta.resource_version = Default::default();
            if metadata::needs_generated_name(meta) {
                meta.name = generated_name(&meta.generate_name);
                has_stand_in_name = true;
            }
        })?;
        for part in &self.parts {
            let mut empty = object.erased_zero();
            (part.swap)(object, &mut *empty);
        }
        for hook in &self.prepare_hooks {
            hook(object, None);
            meta = metadata::read(object)?;
        }

        let errors = self.check_metadata(&meta, self.name_format);
        let errors = self.content.validate(object, None, context, errors, &mut remarks.warnings);
        if has_stand_in_name {
            meta = metadata::edit(object, |meta| meta.name = Default::default())?;
        }
        self.judge(&meta, errors?)?;
        metadata::warn_of_finalizers(&meta.finalizers, &[], &mut remarks.warnings);
        remarks.findings.extend(self.content.store(object, context)?);
        Ok(())
    }

    /// Makes `new` what replaces `old`, or refuses it. Resource versions are left to the caller.
    pub(super) fn update(
        &self,
        new: &mut dyn Object,
        old: &dyn Object,
        context: &Context<'_>,
        remarks: &mut Remarks,
    ) -> Result<(), Rejection> {
        metadata::edit(new, |meta| self.tidy(meta, remarks))?;
        match self.part(context.subresource) {
            Some(part) => self.update_part(part, new, old, context, remarks)?,
            None => self.update_object(new, old, context, remarks)?,
        }
        remarks.findings.extend(self.content.store(new, context)?);
        Ok(())
    }

    /// A write to a subresource changes its own part and `managedFields`, and nothing else.
    fn update_part(
        &self,
        part: &Part,
        new: &mut dyn Object,
        old: &dyn Object,
        context: &Context<'_>,
        remarks: &mut Remarks,
    ) -> Result<(), Rejection> {
        let mut kept = old.erased_clone();
        (part.swap)(new, &mut *kept);
        metadata::copy_managed_fields(new, &mut *kept)?;
        new.erased_assign(kept);
        let errors = self.content.validate(new, Some(old), context, FieldErrors::new(), &mut remarks.warnings)?;
        self.judge(&metadata::read(old)?, errors)
    }

    fn update_object(
        &self,
        new: &mut dyn Object,
        old: &dyn Object,
        context: &Context<'_>,
        remarks: &mut Remarks,
    ) -> Result<(), Rejection> {
        for part in &self.parts {
            (part.swap)(new, &mut *old.erased_clone());
        }
        for hook in &self.prepare_hooks {
            hook(new, Some(old));
        }
        let mut stored = metadata::read(old)?;
        let has_server = self.identify.is_some();
        let is_counted = self.counts_generations && (has_server || stored.generation > 0);
        let is_new_generation = is_counted && !metadata::has_same_content(new, old)?;
        let mut meta = metadata::edit(new, |meta| {
            metadata::inherit_server_fields(meta, &stored);
            if is_new_generation {
                meta.generation = meta.generation.saturating_add(1);
            }
        })?;

        if !has_server {
            // These two are for a request to supply, so their absence is no error.
            meta.resource_version = "1".into();
            if stored.namespace.is_empty() {
                stored.namespace = meta.namespace.clone();
            }
        }
        let errors = validation::metadata_update("metadata", &meta, &stored);
        let mut errors = self.content.validate(new, Some(old), context, errors, &mut remarks.warnings)?;
        // The name cannot change, so it need not be of a format that was chosen after it.
        errors.extend(self.check_metadata(&meta, NameFormat::PathSegment));
        self.judge(&meta, errors)?;
        metadata::warn_of_finalizers(&meta.finalizers, &stored.finalizers, &mut remarks.warnings);
        Ok(())
    }

    /// Corrects what a server corrects in any object that it is given.
    fn tidy(&self, meta: &mut ObjectMeta, remarks: &mut Remarks) {
        if !self.is_namespaced {
            meta.namespace = Default::default();
        }
        // A server has merged those of a body already, so these come from a patch or from admission.
        let is_late = self.identify.is_some();
        metadata::merge_repeated_owners(meta, is_late, &mut remarks.warnings);
    }

    fn check_metadata(&self, meta: &ObjectMeta, name_format: NameFormat) -> FieldErrors {
        let needs_namespace = if self.identify.is_some() { self.is_namespaced } else { !meta.namespace.is_empty() };
        validation::metadata("metadata", meta, needs_namespace, name_format)
    }

    /// Refuses the object if there are `errors`, and lists each once.
    fn judge(&self, meta: &ObjectMeta, errors: FieldErrors) -> Result<(), Rejection> {
        if errors.is_empty() {
            return Ok(());
        }
        let mut seen = HashSet::new();
        let distinct = errors.into_iter().filter(|error| seen.insert(error.clone())).collect();
        Err(Rejection::new(&self.kind, &meta.name, distinct))
    }
}
