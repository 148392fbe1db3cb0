//! [`TypedContent`]: the rules that a Rust type gives its objects.

use super::rules::{Content, Context};
use crate::format::model;
use crate::reflect::Ref;
use crate::schema::type_schema::{TypeSchema, is_zero};
use crate::scheme::Scheme;
use crate::validation::{FieldErrors, Rejection};
use crate::{GroupVersionKind, Object, Result, Value};

/// The schema options of one version of a kind, and the scheme's validation functions.
pub(super) struct TypedContent {
    pub(super) scheme: Scheme,
    pub(super) gvk: GroupVersionKind,
    pub(super) schema: Option<TypeSchema>,
}

impl Content for TypedContent {
    fn validate(
        &self,
        new: &mut dyn Object,
        old: Option<&dyn Object>,
        context: &Context<'_>,
        mut errors: FieldErrors,
        warnings: &mut Vec<String>,
    ) -> Result<FieldErrors, Rejection> {
        let of_version = self.check_version(new, old, context, errors.clone(), warnings);
        let verdict = self.scheme.validate_write(new, old, context.subresource);
        warnings.extend(verdict.warnings);
        match of_version {
            Ok(found) => errors = found,
            Err(error) if errors.is_empty() && verdict.result.is_ok() => return Err(error.into()),
            // An invalid object need not convert, and its field errors say more than that does.
            Err(_) => {}
        }
        match verdict.result {
            Ok(()) => {}
            Err(rejection) if rejection.errors().is_empty() => return Err(rejection),
            Err(rejection) => errors.extend(rejection.errors().clone()),
        }
        Ok(errors)
    }
}

impl TypedContent {
    /// `errors`, and those that the version of the request finds. The objects may be of its hub.
    fn check_version(
        &self,
        new: &dyn Object,
        old: Option<&dyn Object>,
        context: &Context<'_>,
        errors: FieldErrors,
        warnings: &mut Vec<String>,
    ) -> Result<FieldErrors> {
        let version = self.scheme.registry().require(&self.gvk)?;
        if new.concrete_type() == version.id {
            return self.check_schema(new, new.erased_view(), old, context, errors);
        }
        let convert =
            |object: &dyn Object| self.scheme.convert_to_type(object.erased_clone(), version.id, version.name);
        let new = convert(new)?;
        let old = old.map(convert).transpose()?;
        // A conversion may make `Some(0)` of what the client left out, so the client's document is the better witness.
        let typed = if context.sent.is_some() { Ref::Null } else { new.erased_view() };
        let mut errors = self.check_schema(&*new, typed, old.as_deref(), context, errors)?;
        errors.extend(self.scheme.validate_version(&*new, old.as_deref(), context.subresource, warnings)?);
        Ok(errors)
    }

    fn check_schema(
        &self,
        new: &dyn Object,
        typed: Ref<'_>,
        old: Option<&dyn Object>,
        context: &Context<'_>,
        errors: FieldErrors,
    ) -> Result<FieldErrors> {
        let Some(schema) = &self.schema else { return Ok(errors) };
        let encode = |object: &dyn Object| model::to_value(object.erased_view(), Some(&(&self.gvk).into()), true);
        let mut new = encode(new)?;
        let mut old = old.map(encode).transpose()?;
        let mut sent = context.sent.cloned().unwrap_or_default();

        // What the client sent in the fields that this write does not set counts for nothing.
        let is_part = |name: &str| context.parts.iter().any(|part| part.name == name);
        let is_written =
            |name: &str| if is_part(context.subresource) { name == context.subresource } else { !is_part(name) };
        sent.make_map().retain(|name, _| is_written(name));
        // A custom resource has no status until one is written, where a type has a zero one.
        let is_unwritten_part = |name: &str, value: &Value| is_part(name) && is_zero(value);
        new.make_map().retain(|name, value| is_written(name) || !is_unwritten_part(name, value));
        if let Some(old) = &mut old {
            old.make_map().retain(|name, value| !is_unwritten_part(name, value));
        }
        schema.check(new, old, &sent, typed, context.extent(), errors)
    }
}
