//! The writes that a [`Definition`] judges without a server.

use super::rules::{Context, CustomContent, Remarks, STATUS};
use crate::schema::Definition;
use crate::validation::Rejection;
use crate::{Error, Unstructured};

/// Where the object to be written comes from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// The body of a request, which is pruned before it is validated.
    Body,
    /// A server-side apply, whose outcome is validated before it is pruned.
    Apply,
}

impl Definition {
    /// Makes `object` what the server would answer a create with, or says why it would refuse.
    /// Gives a finding for each field that was dropped: those that its version lacks, and those that
    /// the stored version does.
    ///
    /// The metadata that a server sets, such as `uid`, is removed. What a request would supply may be
    /// absent, and stays so: the namespace, and the name if there is a `generateName`.
    pub fn create(&self, object: &mut Unstructured) -> Result<Vec<Error>, Rejection> {
        self.write(object, None, "", Origin::Body)
    }

    /// As [`create`](Self::create), for replacing the stored object `old`, which is in the same version.
    ///
    /// Transition rules apply, and a value that has not changed may stay invalid. The metadata that
    /// a server sets is taken from `old`.
    pub fn update(&self, object: &mut Unstructured, old: &Unstructured) -> Result<Vec<Error>, Rejection> {
        self.write(object, Some(old), "", Origin::Body)
    }

    /// As [`update`](Self::update), through the `status` subresource: all else is taken from `old`.
    pub fn update_status(&self, object: &mut Unstructured, old: &Unstructured) -> Result<Vec<Error>, Rejection> {
        self.write(object, Some(old), STATUS, Origin::Body)
    }

    /// As [`create`](Self::create) or, with `old`, [`update`](Self::update), for the outcome of a
    /// server-side apply. The server validates that before it prunes it, so a `null` is refused.
    pub fn applied(&self, object: &mut Unstructured, old: Option<&Unstructured>) -> Result<Vec<Error>, Rejection> {
        self.write(object, old, "", Origin::Apply)
    }

    /// As [`applied`](Self::applied), through the `status` subresource.
    pub fn applied_status(&self, object: &mut Unstructured, old: &Unstructured) -> Result<Vec<Error>, Rejection> {
        self.write(object, Some(old), STATUS, Origin::Apply)
    }

    fn write(
        &self,
        object: &mut Unstructured,
        old: Option<&Unstructured>,
        subresource: &str,
        origin: Origin,
    ) -> Result<Vec<Error>, Rejection> {
        let content = CustomContent::new(self, self.version_of(object)?);
        let rules = content.rules();
        if !subresource.is_empty() && rules.part(subresource).is_none() {
            return Err(Error::invalid("this version has no status subresource").into());
        }
        let mut remarks = Remarks::default();
        if origin == Origin::Body {
            remarks.findings = content.prune(object)?;
        }
        content.apply_defaults(object)?;
        let context = Context::untyped(subresource, origin == Origin::Body);
        match old {
            Some(old) => rules.update(object, old, &context, &mut remarks)?,
            None => rules.create(object, &context, &mut remarks)?,
        }
        Ok(remarks.findings)
    }
}
