//! Collecting what a pass finds, within a bound on memory: an [`ErrorReport`], or the [`PrunedFields`].

use indexmap::IndexSet;

use super::place::Place;
use crate::base::error::did_you_mean;
use crate::validation::{FieldError, FieldErrors};
use crate::{Error, ErrorKind, Limits};

/// Each error repeats its path, so a long key above many errors would otherwise take gigabytes.
const MAX_REPORT_BYTES: usize = 16 << 20;

/// The errors of one object, each once.
#[derive(Default)]
pub(crate) struct ErrorReport {
    errors: IndexSet<FieldError>,
    bytes: usize,
}

impl ErrorReport {
    /// Adds the error that `error` makes. A full report does not call it.
    pub(crate) fn add(&mut self, error: impl FnOnce() -> FieldError) {
        if !self.is_full() {
            let error = error();
            self.bytes += error.to_string().len();
            self.errors.insert(error);
        }
    }

    pub(crate) fn add_all(&mut self, errors: FieldErrors) {
        for error in errors {
            self.add(|| error);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.errors.is_empty()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.bytes > MAX_REPORT_BYTES
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &FieldError> {
        self.errors.iter()
    }

    pub(crate) fn finish(self) -> FieldErrors {
        let is_full = self.is_full();
        let mut errors = FieldErrors::from_iter(self.errors);
        if is_full {
            errors.push(FieldError::invalid("", "", "there are too many errors to list them all").without_value());
        }
        errors
    }
}

/// The findings for the fields that were pruned.
#[derive(Default)]
pub(crate) struct PrunedFields {
    findings: Vec<Error>,
    bytes: usize,
    unlisted: usize,
}

impl PrunedFields {
    /// Notes the field `name` at `place`, with a guess at which of the `known` ones was meant.
    #[cold]
    pub(crate) fn field<'a>(&mut self, name: &str, place: &Place<'_>, known: impl FnOnce() -> Vec<&'a str>) {
        self.add(|| {
            let error = Error::new(ErrorKind::UnknownField, "unknown field").within(&place.path());
            match did_you_mean(name, known()) {
                Some(hint) => error.with_hint(hint),
                None => error,
            }
        });
    }

    pub(crate) fn add(&mut self, finding: impl FnOnce() -> Error) {
        if self.findings.len() < Limits::DEFAULT.max_findings && self.bytes <= MAX_REPORT_BYTES {
            let finding = finding();
            self.bytes += finding.path().to_string().len();
            self.findings.push(finding);
        } else {
            self.unlisted += 1;
        }
    }

    pub(crate) fn finish(mut self) -> Vec<Error> {
        if self.unlisted > 0 {
            let message = format!("{} more unknown fields are not listed", self.unlisted);
            self.findings.push(Error::new(ErrorKind::UnknownField, message));
        }
        self.findings
    }
}
