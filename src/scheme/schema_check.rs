//! How a scheme checks an object against the CRD of its type, although the module `schema` lies above it.

use crate::Object;
use crate::reflect::Shape;
use crate::validation::FieldErrors;

/// Gives the errors of an object under the CRD of its type, or `None` if they cannot all be listed.
/// The flag says whether to evaluate the CEL rules too.
pub(crate) type Validator = dyn Fn(&dyn Object, bool) -> Option<FieldErrors> + Send + Sync;

/// The optional module `schema` implements this for [`Scheme`](super::Scheme).
pub(crate) trait SchemaCheck {
    /// Compiles the schema of the kind `shape`.
    fn schema_check(&self, shape: Shape) -> Option<Box<Validator>>;
}

#[cfg(not(feature = "schema"))]
impl SchemaCheck for super::Scheme {
    fn schema_check(&self, _: Shape) -> Option<Box<Validator>> {
        None
    }
}
