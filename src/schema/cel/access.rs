//! The questions that expressions put to `authorizer`, and their answers.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Str;

/// What an expression asks of `authorizer`. The parts that it does not name are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AccessCheck {
    /// The namespace and the name of the service account that is asked about, in place of the request's user.
    pub service_account: Option<(Str, Str)>,
    /// The verb, which may be any word.
    pub verb: Str,
    /// The path, if the question is about no resource.
    pub path: Str,
    /// The API group.
    pub group: Str,
    /// The resource.
    pub resource: Str,
    /// The subresource.
    pub subresource: Str,
    /// The namespace.
    pub namespace: Str,
    /// The object's name.
    pub name: Str,
    /// The field selector.
    pub field_selector: Str,
    /// The label selector.
    pub label_selector: Str,
}

/// What `authorizer` knows.
///
/// An expression cannot wait, so a check that has no answer fails and is noted. Answer it, and evaluate again.
#[derive(Clone, Debug, Default)]
pub struct AccessAnswers(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    answers: Vec<(AccessCheck, bool)>,
    open: Option<AccessCheck>,
    has_missed: bool,
}

impl AccessAnswers {
    /// Takes the first check that has found no answer since the last call.
    pub fn take_open(&self) -> Option<AccessCheck> {
        self.state().open.take()
    }

    /// Records whether `check` is allowed.
    pub fn answer(&self, check: AccessCheck, is_allowed: bool) {
        self.state().answers.push((check, is_allowed));
    }

    pub(super) fn ask(&self, check: AccessCheck) -> Option<bool> {
        let mut state = self.state();
        let answer = state.answers.iter().find(|(known, _)| *known == check).map(|(_, is_allowed)| *is_allowed);
        if answer.is_none() {
            state.has_missed = true;
            state.open.get_or_insert(check);
        }
        answer
    }

    /// Notes that an expression wanted something that no answer can give.
    pub(super) fn miss(&self) {
        self.state().has_missed = true;
    }

    pub(super) fn take_missed(&self) -> bool {
        std::mem::take(&mut self.state().has_missed)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The value of `authorizer`, and of each step from there to a decision.
#[derive(Clone, Debug)]
pub(super) struct Question {
    pub(super) check: AccessCheck,
    pub(super) answers: AccessAnswers,
    pub(super) is_allowed: bool,
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        self.check == other.check
    }
}
