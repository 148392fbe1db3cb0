//! What a run ends in: a [`Report`] or a [`Failure`].

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use super::diff::Change;
use crate::codec::Format;
use crate::{Error, FieldPath, GroupVersionKind};

/// The environment variable that replays a run.
pub(super) const SEED_VARIABLE: &str = "APIMACHINERY_SEED";

/// What a run that passed has covered.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// How many kinds were checked.
    pub kinds: usize,
    /// How many objects were generated, or read from golden files.
    pub objects: usize,
    /// How many times an object was converted and brought back.
    pub conversions: usize,
    /// What was not covered, such as a kind without a protobuf form, a sentence each.
    pub notes: Vec<String>,
}

/// The check that failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// The test itself is wrong: an override names no field, for example.
    Setup,
    /// Running a strategy or a fix-up.
    Generate,
    /// Writing the object in a format and reading it back.
    Format(Format),
    /// Turning it into an [`Unstructured`](crate::Unstructured) and back.
    Unstructured,
    /// Taking it through its serde impls.
    Serde,
    /// Defaulting it, and doing so again.
    Defaults,
    /// Defaulting it, writing it in a format, reading it back and defaulting it again.
    StoredDefaults(Format),
    /// Converting it to this kind and back.
    Convert(GroupVersionKind),
    /// Checking this golden file.
    Golden(PathBuf),
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setup => f.write_str("setting up the test"),
            Self::Generate => f.write_str("generating an object"),
            Self::Format(format) => write!(f, "going to {format} and back"),
            Self::Unstructured => f.write_str("going to Unstructured and back"),
            Self::Serde => f.write_str("going through serde and back"),
            Self::Defaults => f.write_str("applying defaults twice"),
            Self::StoredDefaults(format) => write!(f, "applying defaults before and after {format}"),
            Self::Convert(target) => write!(f, "converting to {} and back", name(target)),
            Self::Golden(file) => write!(f, "checking {}", file.display()),
        }
    }
}

pub(super) fn name(gvk: &GroupVersionKind) -> String {
    format!("{} {}", gvk.api_version(), gvk.kind())
}

/// A check that one object did not pass. A [`Failure`] adds what is needed to repeat it.
#[derive(Clone)]
pub(super) struct StepError {
    pub(super) step: Step,
    pub(super) cause: Box<CheckError>,
}

/// Why a check did not pass.
#[derive(Clone)]
pub(super) enum CheckError {
    Changed(Change),
    /// A message, which names the path itself.
    Other(FieldPath, String),
}

impl From<Change> for CheckError {
    fn from(change: Change) -> Self {
        Self::Changed(change)
    }
}

impl From<Error> for CheckError {
    fn from(error: Error) -> Self {
        let located = error.causes().first().filter(|_| error.path().is_empty()).unwrap_or(&error);
        Self::Other(located.path().clone(), error.to_string())
    }
}

impl StepError {
    pub(super) fn new(step: Step, cause: impl Into<CheckError>) -> Self {
        Self { step, cause: Box::new(cause.into()) }
    }
}

/// Runs one step. It may call users' functions, so a panic is an error like any other.
pub(super) fn attempt<T>(step: Step, run: impl FnOnce() -> Result<T, CheckError>) -> Result<T, StepError> {
    let outcome = catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
        Err(CheckError::Other(FieldPath::new(), format!("panicked: {}", message.unwrap_or("(no message)"))))
    });
    outcome.map_err(|cause| StepError::new(step, cause))
}

/// A failed check, with what it takes to understand and to repeat it. `Debug` prints the same as
/// `Display`, so `unwrap` and `?` in a test both show it in full.
#[derive(Clone)]
pub struct Failure(Box<Details>);

#[derive(Clone)]
struct Details {
    error: StepError,
    gvk: Option<GroupVersionKind>,
    seed: Option<u64>,
    object: Option<String>,
}

impl Failure {
    pub(super) fn new(
        error: StepError,
        gvk: Option<&GroupVersionKind>,
        seed: Option<u64>,
        object: Option<String>,
    ) -> Self {
        Self(Box::new(Details { error, gvk: gvk.cloned(), seed, object }))
    }

    pub(super) fn without_object(error: StepError, gvk: Option<&GroupVersionKind>) -> Self {
        Self::new(error, gvk, None, None)
    }

    pub(super) fn setup(message: String) -> Self {
        Self::without_object(StepError::new(Step::Setup, CheckError::Other(FieldPath::new(), message)), None)
    }

    /// The check that failed.
    pub fn step(&self) -> &Step {
        &self.0.error.step
    }

    /// The kind of the object that the check started from.
    pub fn gvk(&self) -> Option<&GroupVersionKind> {
        self.0.gvk.as_ref()
    }

    /// The field that changed or that an error is about. It is empty if there is none, as after a panic.
    pub fn path(&self) -> &FieldPath {
        match &*self.0.error.cause {
            CheckError::Changed(Change { path, .. }) | CheckError::Other(path, _) => path,
        }
    }

    /// The field's value before and after, as JSON, if it changed.
    pub fn values(&self) -> Option<(&str, &str)> {
        match &*self.0.error.cause {
            CheckError::Changed(change) => Some((&change.before, &change.after)),
            CheckError::Other(..) => None,
        }
    }

    /// The smallest object that fails, as YAML, before any defaults.
    pub fn object(&self) -> Option<&str> {
        self.0.object.as_deref()
    }

    /// The seed that repeats the run.
    pub fn seed(&self) -> Option<u64> {
        self.0.seed
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.gvk() {
            Some(gvk) => writeln!(f, "{} failed while {}", name(gvk), self.step())?,
            None => writeln!(f, "failed while {}", self.step())?,
        }
        match &*self.0.error.cause {
            CheckError::Changed(Change { path, before, after }) => {
                let field = if path.is_empty() { "the object".into() } else { path.to_string() };
                writeln!(f, "  {field} changed\n    before: {before}\n    after:  {after}")?;
            }
            CheckError::Other(_, message) => {
                for line in message.lines() {
                    writeln!(f, "  {line}")?;
                }
            }
        }
        if let Some(object) = self.object() {
            writeln!(f, "  the smallest object that fails:")?;
            for line in object.split_terminator('\n') {
                writeln!(f, "    {line}")?;
            }
        }
        if let Some(seed) = self.seed() {
            writeln!(f, "  to replay: {SEED_VARIABLE}={seed} cargo test")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
