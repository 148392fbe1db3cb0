//! [`Action`] and [`Terminal`]: how a reconcile ends.

use std::fmt;
use std::time::Duration;

use crate::BoxError;

/// What follows a reconcile that has succeeded. After an error, the object is reconciled again with a backoff.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Action {
    pub(super) delay: Option<Duration>,
}

impl Action {
    /// Nothing follows until something changes.
    pub fn done() -> Self {
        Self { delay: None }
    }

    /// The object is reconciled again after `delay`, or sooner if something changes.
    pub fn requeue_after(delay: Duration) -> Self {
        Self { delay: Some(delay) }
    }
}

/// An error that no retry would cure, such as a spec that makes no sense. The object waits for its next change.
///
/// ```
/// use apimachinery_runtime::{Action, Result, Terminal};
///
/// fn check(slices: i32) -> Result<Action> {
///     if slices % 2 == 1 {
///         return Err(Terminal::new("the number of slices must be even").into());
///     }
///     Ok(Action::done())
/// }
/// ```
#[derive(Debug)]
pub struct Terminal(BoxError);

impl Terminal {
    /// Marks `error` as not worth a retry.
    pub fn new(error: impl Into<BoxError>) -> Self {
        Self(error.into())
    }
}

impl fmt::Display for Terminal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Terminal {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source()
    }
}

/// The source of an error that is due only to the deletion of the reconciled object. No retry would help.
#[derive(Debug)]
pub(super) struct Deleted(pub(super) &'static str);

impl Deleted {
    pub(super) fn is_cause_of(error: &BoxError) -> bool {
        std::iter::successors(error.source(), |cause| cause.source()).any(|cause| cause.is::<Self>())
    }
}

impl fmt::Display for Deleted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for Deleted {}
