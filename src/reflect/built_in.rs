//! Telling Kubernetes' own types from a user's.

use super::{Note, Shape};

impl Shape {
    /// Whether this library or `apimachinery-api` declares the type, behind any options and newtypes.
    pub(crate) fn is_built_in(self) -> bool {
        self.all_notes().any(|note| match note {
            Note::Module(path) => path.starts_with("apimachinery::") || path.starts_with("apimachinery_api::"),
            _ => false,
        })
    }
}
