//! [`CustomContent`]: the rules that a CRD gives an untyped object.

use std::mem;
use std::sync::Arc;

use super::content::{Content, Context};
use crate::schema::Definition;
use crate::schema::definition::Version;
use crate::validation::{FieldErrors, Rejection};
use crate::{Error, ErrorKind, Object, Result, Unstructured, Value};

/// One served version of a custom resource.
#[derive(Clone)]
pub(in crate::server) struct CustomContent {
    definition: Definition,
    version: Arc<Version>,
}

impl CustomContent {
    pub(in crate::server) fn new(definition: &Definition, version: &Arc<Version>) -> Self {
        Self { definition: definition.clone(), version: version.clone() }
    }

    pub(in crate::server) fn definition(&self) -> &Definition {
        &self.definition
    }

    pub(in crate::server) fn has_status(&self) -> bool {
        self.version.has_status
    }

    /// Drops the unknown fields, and gives a finding for each.
    pub(in crate::server) fn prune(&self, object: &mut dyn Object) -> Result<Vec<Error>> {
        as_value(object, |value| self.version.schema.prune(value))
    }

    pub(in crate::server) fn apply_defaults(&self, object: &mut dyn Object) -> Result<()> {
        as_value(object, |value| self.version.schema.apply_defaults(value))
    }

    /// Makes a stored object what a server reads it as: in this version, pruned and defaulted.
    #[cfg(feature = "server")]
    pub(in crate::server) fn read_stored(&self, object: &mut dyn Object) -> Result<()> {
        let kind = self.definition.group_kind();
        let version = self.version.name.as_str();
        if let Some(own) = object.gvk().filter(|own| own.group_kind() == *kind && own.version() != version) {
            // Under another label, its fields would be pruned and not converted.
            if self.definition.has_conversion_webhook() {
                let message = format!(
                    "the stored object is in {}, and only a webhook can convert it to {version}",
                    own.version()
                );
                return Err(Error::new(ErrorKind::Conversion, message));
            }
            untyped(object)?.set_gvk(&kind.with_version(version));
        }
        self.prune(object)?;
        self.apply_defaults(object)
    }

    fn pass_through_storage(&self, object: &mut Value, is_pruned: bool) -> Result<Vec<Error>> {
        let own = &self.version.schema;
        let mut findings = if is_pruned { Vec::new() } else { own.prune(object)? };
        let Some((name, stored)) = self.definition.stored_apart_from(&self.version) else {
            // A status that was dropped gets its default.
            if self.version.has_status {
                own.apply_defaults(object)?;
            }
            return Ok(findings);
        };
        for lost in stored.prune(object)? {
            let message = format!("lost on the way to {name}, the stored version: {}", lost.message());
            findings.push(Error::new(ErrorKind::UnknownField, message).within(lost.path()));
        }
        stored.apply_defaults(object)?;
        own.prune(object)?;
        Ok(findings)
    }
}

impl Content for CustomContent {
    fn validate(
        &self,
        new: &mut dyn Object,
        old: Option<&dyn Object>,
        context: &Context<'_>,
        errors: FieldErrors,
        _: &mut Vec<String>,
    ) -> Result<FieldErrors, Rejection> {
        let old = old.and_then(|old| old.downcast_ref::<Unstructured>()).map(|old| Value::from(old.clone()));
        let mut check = self.version.check(context.extent(), errors);
        let errors = as_value(new, |new| {
            check.check_values(new, old.as_ref());
            Ok(check.finish(new, old.as_ref()))
        })?;
        Ok(errors)
    }

    fn store(&self, object: &mut dyn Object, context: &Context<'_>) -> Result<Vec<Error>> {
        as_value(object, |value| self.pass_through_storage(value, context.is_pruned))
    }
}

fn untyped(object: &mut dyn Object) -> Result<&mut Unstructured> {
    object.downcast_mut().ok_or_else(|| Error::new(ErrorKind::WrongKind, "a custom resource must be untyped"))
}

/// Lends `object` to `work` as the `Value` that a schema takes, without copying it.
fn as_value<R>(object: &mut dyn Object, work: impl FnOnce(&mut Value) -> Result<R>) -> Result<R> {
    let object = untyped(object)?;
    let mut value = Value::from(mem::take(object));
    let result = work(&mut value);
    *object = mem::take(value.make_map()).into();
    result
}
