//! What the rules for writes need to know about a kind, and about one write.

use std::sync::Arc;

use crate::schema::resource::Extent;
use crate::validation::{FieldErrors, Rejection};
use crate::{Error, Object, Result, Str, Unstructured};

pub(in crate::server) const STATUS: &str = "status";

/// The rules for all of an object but its metadata. They come from a CRD or from a Rust type.
pub(in crate::server) trait Content: Send + Sync {
    /// `errors`, and those of `new`. It is left as it is, and is mutable only to spare a copy.
    fn validate(
        &self,
        new: &mut dyn Object,
        old: Option<&dyn Object>,
        context: &Context<'_>,
        errors: FieldErrors,
        warnings: &mut Vec<String>,
    ) -> Result<FieldErrors, Rejection>;

    /// Makes a valid object what it is once it has been stored and read back. Gives a finding for each
    /// field that is lost on the way.
    fn store(&self, _object: &mut dyn Object, _context: &Context<'_>) -> Result<Vec<Error>> {
        Ok(Vec::new())
    }
}

/// How a write came about.
pub(in crate::server) struct Context<'a> {
    /// Empty for the object itself.
    pub(in crate::server) subresource: &'a str,
    /// Whether the object is known to have no unknown fields.
    pub(in crate::server) is_pruned: bool,
    /// The client's own document, which shows the zeros that it sent. A typed object does not.
    #[cfg(feature = "server")]
    pub(in crate::server) sent: Option<&'a crate::Value>,
    /// The subresources of the kind that are fields.
    #[cfg(feature = "server")]
    pub(in crate::server) parts: &'a [Part],
}

impl<'a> Context<'a> {
    /// For a write of an untyped object.
    pub(in crate::server) fn untyped(subresource: &'a str, is_pruned: bool) -> Self {
        Self {
            subresource,
            is_pruned,
            #[cfg(feature = "server")]
            sent: None,
            #[cfg(feature = "server")]
            parts: &[],
        }
    }

    pub(in crate::server) fn extent(&self) -> Extent {
        if self.subresource == STATUS { Extent::Status } else { Extent::Whole }
    }
}

/// What a client is told beside the object.
#[derive(Clone, Debug, Default)]
pub(in crate::server) struct Remarks {
    pub(in crate::server) findings: Vec<Error>,
    pub(in crate::server) warnings: Vec<String>,
}

/// A top-level field that is written only through the subresource of its name, as `status` is.
#[derive(Clone)]
pub(in crate::server) struct Part {
    pub(in crate::server) name: Str,
    /// Exchanges the field between two objects.
    pub(in crate::server) swap: Arc<Swap>,
}

type Swap = dyn Fn(&mut dyn Object, &mut dyn Object) + Send + Sync;

impl Part {
    /// The member `name` of an untyped object.
    pub(in crate::server) fn member(name: &'static str) -> Self {
        let swap = move |left: &mut dyn Object, right: &mut dyn Object| {
            let Some(left) = left.downcast_mut::<Unstructured>() else { return };
            let Some(right) = right.downcast_mut::<Unstructured>() else { return };
            let from_left = left.content_mut().remove(name);
            if let Some(from_right) = right.content_mut().remove(name) {
                left.content_mut().insert(name, from_right);
            }
            if let Some(from_left) = from_left {
                right.content_mut().insert(name, from_left);
            }
        };
        Self { name: name.into(), swap: Arc::new(swap) }
    }
}
