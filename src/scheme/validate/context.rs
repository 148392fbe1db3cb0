//! What a validation function knows about the write that it checks.

use std::fmt::{self, Display};

use crate::{Object, string_enum};

string_enum! {
    /// What a request does.
    pub struct Operation {
        /// There is an object, and no old one.
        CREATE = "CREATE",
        /// There are both. A patch arrives as an update.
        UPDATE = "UPDATE",
        /// There is only an old object.
        DELETE = "DELETE",
        /// The object holds the options of an `exec`, a `proxy` or the like.
        CONNECT = "CONNECT",
    }
}

/// A create or an update, in one version.
#[derive(Clone, Copy)]
pub(super) struct Change<'a> {
    pub(super) new: &'a dyn Object,
    pub(super) old: Option<&'a dyn Object>,
    pub(super) subresource: &'a str,
}

/// The write that a [`validation_with`](crate::scheme::SchemeBuilder::validation_with) function is checking.
/// `T` is the type that the function is for.
pub struct ValidationContext<'a, T> {
    pub(super) change: Change<'a>,
    pub(super) old: Option<&'a T>,
    pub(super) warnings: &'a mut Vec<String>,
}

impl<'a, T> ValidationContext<'a, T> {
    /// [`Operation::CREATE`] or [`Operation::UPDATE`].
    pub fn operation(&self) -> Operation {
        if self.change.old.is_some() { Operation::UPDATE } else { Operation::CREATE }
    }

    /// The subresource that is written, such as `status`, or the empty string.
    pub fn subresource(&self) -> &'a str {
        self.change.subresource
    }

    /// The value that this one replaces. The two are paired as for
    /// [`update_validation`](crate::scheme::SchemeBuilder::update_validation).
    pub fn old(&self) -> Option<&'a T> {
        self.old
    }

    /// The whole object that holds the value.
    pub fn object(&self) -> &'a dyn Object {
        self.change.new
    }

    /// The whole stored object, on an update. It has the same type as [`object`](Self::object).
    pub fn old_object(&self) -> Option<&'a dyn Object> {
        self.change.old
    }

    /// Sends the client a warning, which kubectl prints. It does not refuse the write.
    pub fn warn(&mut self, warning: impl Display) {
        self.warnings.push(warning.to_string());
    }
}

/// Leaves out the objects, which may be Secrets.
impl<T> fmt::Debug for ValidationContext<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ValidationContext")
            .field("operation", &self.operation())
            .field("subresource", &self.subresource())
            .finish_non_exhaustive()
    }
}
