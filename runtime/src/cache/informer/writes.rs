//! Turning what a write did into what this informer's store must show.

use std::time::Duration;

use apimachinery::{Map, ObjectKey, Str};

use super::expectations::{Condition, GRACE};
use super::store::{Holding, Uid};
use super::{Informer, Shared, State};
use crate::Error;
use crate::cache::source::Source;
use crate::cache::write::{Effect, Outcome};

/// How long to wait for an event that the selectors may never let through.
const SHORT_GRACE: Duration = Duration::from_millis(50);

/// How long a server is given to finish a request whose answer was lost.
const TIME_TO_FINISH: Duration = Duration::from_secs(1);

impl Informer {
    /// Makes later reads wait until the store shows `effect`.
    pub(in crate::cache) fn expect(&self, effect: &Effect) {
        let source = &self.shared.source;
        let Some(key) = key_within(source, &effect.key) else { return };
        let mut guard = self.shared.state();
        let state = &mut *guard;
        let unknown = Condition::Unknown { name_prefix: effect.name_prefix.clone() };
        let (condition, wait) = match (&effect.outcome, state.store.holding(&key)) {
            (Outcome::Stored { version, labels }, _) => match is_selected(source, labels.as_ref()) {
                Some(true) => (Condition::AtLeast(version.clone()), GRACE),
                Some(false) => (Condition::NotBefore(version.clone()), GRACE),
                None => (Condition::AtLeast(version.clone()), SHORT_GRACE),
            },
            // UIDs have no order, so this object may have come before or after the one that was deleted.
            (Outcome::Deleted { uid }, Holding::Object(entry)) if entry.uid != Uid::new(uid) => {
                (unknown, Duration::ZERO)
            }
            (Outcome::Deleted { uid }, _) => (Condition::Gone(Uid::new(uid)), GRACE),
            (Outcome::Missing, Holding::Nothing) => return,
            (Outcome::Missing | Outcome::Unknown, _) => (unknown, Duration::ZERO),
            (Outcome::Unfinished, _) => (unknown, TIME_TO_FINISH),
        };
        state.expectations.expect(&key, condition, wait, &state.store);

        // The kind has been installed, and the watch need not wait for its next attempt.
        if matches!(effect.outcome, Outcome::Stored { .. }) && state.failure.as_ref().is_some_and(Error::is_not_served)
        {
            state.failure = None;
            expect_list(state);
        }
        self.shared.wake_checker(state);
    }

    /// Makes later reads wait for a new list.
    pub(in crate::cache) fn refresh(&self) {
        let mut state = self.shared.state();
        expect_list(&mut state);
        self.shared.wake_checker(&mut state);
    }
}

impl Shared {
    /// Tells those who wait that the expectations have changed.
    pub(super) fn announce(&self, state: &mut State) {
        self.readers.notify_waiters();
        self.wake_checker(state);
    }

    fn wake_checker(&self, state: &mut State) {
        if state.expectations.take_new_due() {
            self.checker.notify_one();
        }
    }
}

fn expect_list(state: &mut State) {
    let unknown = Condition::Unknown { name_prefix: Str::new() };
    state.expectations.expect(&ObjectKey::default(), unknown, Duration::ZERO, &state.store);
}

/// The key under which the store would have what was written. It is `None` if it never would.
fn key_within(source: &Source, written: &ObjectKey) -> Option<ObjectKey> {
    // A request for a Namespace object is said to be within that namespace.
    let namespace = if source.mapping.is_namespaced() { written.namespace() } else { "" };
    if source.namespace.as_ref().is_some_and(|own| own != namespace) {
        return None;
    }
    for term in source.fields.terms() {
        let value = match term.field() {
            "metadata.name" => written.name(),
            "metadata.namespace" => namespace,
            _ => continue,
        };
        if !value.is_empty() && (value == term.value()) == term.is_negated() {
            return None;
        }
    }
    Some(ObjectKey::new(namespace, written.name()))
}

/// Whether an object with `labels` is watched. It is `None` if only the server knows. Each resource gives its
/// selectable fields a meaning of its own.
fn is_selected(source: &Source, labels: Option<&Map<Str>>) -> Option<bool> {
    if !source.labels.is_empty() && !source.labels.matches_labels(labels?) {
        return Some(false);
    }
    let is_by_key = source.fields.terms().iter().all(|it| matches!(it.field(), "metadata.name" | "metadata.namespace"));
    is_by_key.then_some(true)
}
