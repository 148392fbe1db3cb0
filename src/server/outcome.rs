//! [`Outcome`]: what a write comes to.

use std::fmt::Display;

use super::warnings;
use crate::meta::Status;
use crate::{Error, Object};

/// What a server has to do to its storage.
///
/// If the stored object has changed meanwhile, it reads it again and calls
/// [`Write::propose`](super::Write::propose) again.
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
    /// What to store.
    pub object: T,
    /// The HTTP status: 201 for a new object, 202 for some deletes that leave the object, and otherwise 200.
    pub code: u16,
    /// The unknown and duplicate fields of the body, and the reason if the write could not be recorded
    /// in `managedFields`.
    pub findings: Vec<Error>,
    /// Whether the name was made from a `generateName`. If it is taken, validate the proposal again for
    /// another, up to [`MAX_NAME_ATTEMPTS`](super::MAX_NAME_ATTEMPTS) times in all.
    pub has_generated_name: bool,
    pub(super) warnings: Vec<String>,
    /// What to answer with in place of the object.
    pub(super) status: Option<Status>,
}

impl<T> Outcome<T> {
    pub(super) fn new(effect: Effect, object: T) -> Self {
        Self {
            effect,
            object,
            code: 200,
            findings: Vec::new(),
            has_generated_name: false,
            warnings: Vec::new(),
            status: None,
        }
    }

    pub(super) fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        let Self { effect, object, code, findings, has_generated_name, warnings, status } = self;
        Outcome { effect, object: change(object), code, findings, has_generated_name, warnings, status }
    }

    /// Adds a warning for the client, such as one from a webhook.
    pub fn warn(&mut self, warning: impl Display) {
        self.warnings.push(warning.to_string());
    }

    /// A `Warning` header for each finding and each other warning, which kubectl prints.
    ///
    /// They are cut as kube-apiserver cuts them. Once they pass 4,096 characters together, each keeps
    /// 256, and those that still do not fit are left out.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        warnings::headers(&self.findings, &self.warnings).into_iter()
    }
}

impl<T: Object> Outcome<T> {
    /// What to answer with: the object or, for a delete that has nothing more to do, a `Status`.
    pub fn answer(&self) -> &dyn Object {
        match &self.status {
            Some(status) => status,
            None => &self.object,
        }
    }
}
