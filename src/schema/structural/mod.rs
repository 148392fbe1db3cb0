//! [`Schema`], a compiled structural schema.
//!
//! `compile` reads an `openAPIV3Schema` into a tree of `node`s. `prune`, `defaults` and `validate` each walk an
//! object beside that tree.

#[cfg(feature = "cel")]
mod cel_types;
pub(crate) mod compile;
mod defaults;
pub(crate) mod keywords;
pub(crate) mod node;
pub(crate) mod place;
pub(crate) mod prune;
pub(crate) mod report;
mod rule;
pub(crate) mod validate;

use std::fmt;
use std::sync::Arc;

use self::compile::Compiler;
use self::node::Node;
use self::place::Place;
use self::report::ErrorReport;
use self::validate::{cel_rules, embedded, lists, values};
use crate::validation::FieldErrors;
use crate::{Error, Result, Value};

/// The `openAPIV3Schema` of one version of a custom resource, compiled. It is cheap to clone.
///
/// Its methods are the server's steps, in the server's order. [`Definition`](super::Definition)
/// runs them all, and checks metadata and subresources too.
///
/// ```
/// use apimachinery::{Value, schema::Schema, yaml};
///
/// let schema = Schema::new(&yaml::from_str(
///     "{type: object, properties: {slices: {type: integer, minimum: 1}, crust: {type: string, default: thin}}}",
/// )?)?;
/// let mut pizza: Value = yaml::from_str("{slices: 0, crusty: deep}")?;
///
/// let unknown = schema.prune(&mut pizza)?;
/// assert_eq!(unknown[0].path().to_string(), "crusty");
/// schema.apply_defaults(&mut pizza)?;
/// assert_eq!(pizza["crust"].as_str(), Some("thin"));
/// assert_eq!(
///     schema.validate(&pizza).to_string(),
///     "slices: Invalid value: 0: slices in body should be greater than or equal to 1"
/// );
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone)]
pub struct Schema(Arc<Node>);

impl Schema {
    /// Compiles `schema`. An error has the path of the keyword that is wrong.
    pub fn new(schema: &Value) -> Result<Self> {
        Self::compile(schema, &mut Compiler::default())
    }

    pub(crate) fn compile(schema: &Value, compiler: &mut Compiler) -> Result<Self> {
        compiler.root(schema).map(|root| Self(Arc::new(root)))
    }

    pub(crate) fn root(&self) -> &Node {
        &self.0
    }

    /// Removes the fields that the schema does not declare, and gives a finding for each. Also
    /// removes each `null` member that is neither nullable nor has a default.
    ///
    /// It fails if the `apiVersion`, `kind` or `metadata` of `object`, or of a resource embedded in
    /// it, has a wrong type.
    pub fn prune(&self, object: &mut Value) -> Result<Vec<Error>> {
        object.as_map_mut().map_or(Ok(Vec::new()), |members| prune::prune(&self.0, members))
    }

    /// Gives its default to each field that is absent, or `null` without being nullable.
    ///
    /// It fails if that would add more than 16 MiB.
    pub fn apply_defaults(&self, object: &mut Value) -> Result<()> {
        object.as_map_mut().map_or(Ok(()), |members| defaults::apply(&self.0, members))
    }

    /// All the errors of a new object, which has been pruned and defaulted.
    pub fn validate(&self, object: &Value) -> FieldErrors {
        self.errors(object, None)
    }

    /// All the errors of `object` as a replacement for `old`. Transition rules apply, and a value
    /// that has not changed may stay invalid.
    pub fn validate_update(&self, object: &Value, old: &Value) -> FieldErrors {
        self.errors(object, Some(old))
    }

    fn errors(&self, object: &Value, old: Option<&Value>) -> FieldErrors {
        let mut errors = ErrorReport::default();
        self.check_values(object, old, &mut errors);
        self.check_lists_and_rules(object, old, &mut errors);
        errors.finish()
    }

    pub(crate) fn check_values(&self, object: &Value, old: Option<&Value>, errors: &mut ErrorReport) {
        values::check(&self.0, object, old, &Place::Root, errors);
        embedded::check(&self.0, object, &Place::Root, errors);
    }

    /// Call this last, since rules run only if the other checks have found no blocking error.
    pub(crate) fn check_lists_and_rules(&self, object: &Value, old: Option<&Value>, errors: &mut ErrorReport) {
        // As on the server, lists are not checked at all if the old object already had a duplicate.
        let mut old_errors = ErrorReport::default();
        if let Some(old) = old {
            lists::check(&self.0, old, &Place::Root, &mut old_errors);
        }
        if old_errors.is_empty() {
            lists::check(&self.0, object, &Place::Root, errors);
        }
        cel_rules::check(&self.0, object, old, errors);
    }
}

impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Schema").finish_non_exhaustive()
    }
}
