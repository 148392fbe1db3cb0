//! What a schema says about a whole resource. The rules for writes, in `server`, call these checks.

use super::Schema;
use super::scale::Scale;
use super::structural::place::Place;
use super::structural::prune::read_metadata;
use super::structural::report::ErrorReport;
use super::structural::validate::{ratchet, values};
use crate::meta::ObjectMeta;
use crate::validation::FieldErrors;
use crate::{Result, Str, Value};

/// The most bytes of a `generateName` that go into a name. With the suffix, the name fits in a DNS label.
const MAX_NAME_PREFIX: usize = 58;

/// The part of a resource that a write may change, and that is therefore validated.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    Whole,
    Status,
}

/// One validation of a resource. Its two passes come in the server's order.
pub(crate) struct ResourceCheck<'a> {
    schema: &'a Schema,
    scale: Option<&'a Scale>,
    extent: Extent,
    errors: ErrorReport,
}

impl<'a> ResourceCheck<'a> {
    /// `earlier` are the errors in the metadata. Some of them keep the rules from being run.
    pub(super) fn new(schema: &'a Schema, scale: Option<&'a Scale>, extent: Extent, earlier: FieldErrors) -> Self {
        let mut errors = ErrorReport::default();
        errors.add_all(earlier);
        Self { schema, scale, extent, errors }
    }

    /// Checks types, bounds, formats and the like.
    pub(crate) fn check_values(&mut self, object: &Value, old: Option<&Value>) {
        match self.extent {
            Extent::Whole => self.schema.check_values(object, old, &mut self.errors),
            Extent::Status => self.check_status(object, old),
        }
        if let Some(scale) = self.scale {
            if self.extent == Extent::Whole {
                self.errors.add_all(scale.check_spec(object));
            }
            self.errors.add_all(scale.check_status(object));
        }
    }

    /// Checks the uniqueness of list items and the rules, and gives all the errors.
    pub(crate) fn finish(mut self, object: &Value, old: Option<&Value>) -> FieldErrors {
        self.schema.check_lists_and_rules(object, old, &mut self.errors);
        self.errors.finish()
    }

    fn check_status(&mut self, object: &Value, old: Option<&Value>) {
        let Some(node) = self.schema.root().properties.get("status") else { return };
        let Some(status) = ratchet::member(Some(object), "status") else { return };
        // The server checks the status on its own, so the texts of its errors leave that step out.
        let mut own = ErrorReport::default();
        values::check(node, status, ratchet::member(old, "status"), &Place::Root, &mut own);
        self.errors.add_all(own.finish().into_iter().map(|error| error.within(&"status".into())).collect());
    }
}

/// The metadata of an untyped object, without `managedFields`, which a server replaces where they are malformed.
pub(crate) fn checked_metadata(metadata: &Value) -> Result<ObjectMeta> {
    let (metadata, _) = read_metadata(metadata).map_err(|error| error.in_member("metadata"))?;
    Ok(ObjectMeta { managed_fields: Vec::new(), ..metadata })
}

/// The part of a `generateName` that a generated name starts with.
pub(crate) fn name_prefix(generate_name: &str) -> &str {
    &generate_name[..generate_name.floor_char_boundary(MAX_NAME_PREFIX)]
}

/// A stand-in of the length that the server's name would have.
pub(crate) fn generated_name(generate_name: &str) -> Str {
    format!("{}xxxxx", name_prefix(generate_name)).into()
}
