//! [`Outcome`]: what a write comes to.

use super::warnings;
use crate::Error;
use crate::codec::status::finding_text;

/// What a server has to do to its storage.
///
/// If the stored object has changed meanwhile, it reads it again and repeats the write.
/// A server must handle every effect, so the list is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// Store the object under a new resource version. If its name is taken, answer
    /// [`already_exists`](crate::meta::Status::already_exists).
    Create,
    /// Store nothing, but answer as for [`Create`](Self::Create) if the name is taken. This is the
    /// dry run of a create.
    CheckName,
    /// Replace the stored object, under a new resource version.
    Update,
    /// Remove the stored object.
    Delete,
    /// Nothing: the write changes nothing, or is any other dry run.
    None,
}

impl Effect {
    pub(super) fn in_dry_run(self) -> Self {
        if self == Self::Create { Self::CheckName } else { Self::None }
    }
}

/// A write that was accepted.
#[derive(Clone, Debug)]
#[must_use = "nothing is stored until its effect is carried out"]
#[non_exhaustive]
pub struct Outcome<T> {
    /// What to do.
    pub effect: Effect,
    /// What to store, and to answer with.
    pub object: T,
    /// The HTTP status: 201 for a new object, and otherwise 200.
    pub code: u16,
    /// The unknown and duplicate fields of the body, and the reason if the write could not be recorded
    /// in `managedFields`.
    pub findings: Vec<Error>,
}

impl<T> Outcome<T> {
    /// A `Warning` header for each finding, which kubectl prints.
    ///
    /// They are cut as kube-apiserver cuts them. Once they pass 4,096 characters together, each keeps
    /// 256, and those that still do not fit are left out.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        warnings::headers(self.findings.iter().map(finding_text)).into_iter()
    }
}
