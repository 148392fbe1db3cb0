//! [`Place`], where a pass is in an object, and what it has found: [`Faults`] and [`Unknown`] fields.

use indexmap::IndexSet;

use super::node::Node;
use crate::base::error::did_you_mean;
use crate::validation::{FieldError, FieldErrors};
use crate::{Error, ErrorKind, FieldPath, Limits, Segment};

/// Each error repeats its path, so a long key above many faults would otherwise take gigabytes.
const MAX_REPORT_BYTES: usize = 16 << 20;

/// A path that lives on the stack, and costs nothing until an error needs it.
#[derive(Clone, Copy)]
pub(crate) enum Place<'a> {
    Root,
    Field(&'a Place<'a>, &'a str),
    Key(&'a Place<'a>, &'a str),
    Index(&'a Place<'a>, usize),
}

impl<'a> Place<'a> {
    pub(crate) fn field(&'a self, name: &'a str) -> Self {
        Self::Field(self, name)
    }

    pub(crate) fn index(&'a self, index: usize) -> Self {
        Self::Index(self, index)
    }

    /// A field if `parent` declares it, and otherwise the key of a map.
    pub(crate) fn member(&'a self, parent: &Node, name: &'a str) -> Self {
        if parent.properties.contains_key(name) { Self::Field(self, name) } else { Self::Key(self, name) }
    }

    pub(crate) fn is_root(&self) -> bool {
        matches!(self, Self::Root)
    }

    /// The name of the outermost field.
    pub(crate) fn top(&self) -> Option<&'a str> {
        match *self {
            Self::Root => None,
            Self::Field(Self::Root, name) => Some(name),
            Self::Field(parent, _) | Self::Key(parent, _) | Self::Index(parent, _) => parent.top(),
        }
    }

    /// Whether this is, or lies within, a field called `name`.
    pub(crate) fn is_within(&self, name: &str) -> bool {
        match *self {
            Self::Root => false,
            Self::Field(parent, field) => field == name || parent.is_within(name),
            Self::Key(parent, _) | Self::Index(parent, _) => parent.is_within(name),
        }
    }

    pub(crate) fn path(&self) -> FieldPath {
        let (mut segments, mut place) = (Vec::new(), self);
        loop {
            let (parent, segment) = match *place {
                Self::Root => return segments.into_iter().rev().collect(),
                Self::Field(parent, name) => (parent, Segment::Field(name.into())),
                Self::Key(parent, key) => (parent, Segment::Key(key.into())),
                Self::Index(parent, index) => (parent, Segment::Index(index)),
            };
            segments.push(segment);
            place = parent;
        }
    }
}

/// The errors of one object, each once.
#[derive(Default)]
pub(crate) struct Faults {
    errors: IndexSet<FieldError>,
    bytes: usize,
}

impl Faults {
    pub(crate) fn add(&mut self, error: impl FnOnce() -> FieldError) {
        if !self.is_full() {
            let error = error();
            self.bytes += error.to_string().len();
            self.errors.insert(error);
        }
    }

    pub(crate) fn add_all(&mut self, errors: FieldErrors) {
        errors.into_iter().for_each(|error| self.add(|| error));
    }

    pub(crate) fn is_full(&self) -> bool {
        self.bytes > MAX_REPORT_BYTES
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &FieldError> {
        self.errors.iter()
    }

    pub(crate) fn finish(self) -> FieldErrors {
        let cut = self.is_full().then(|| FieldError::invalid("", "", "there are too many errors to list them all"));
        self.errors.into_iter().chain(cut.map(FieldError::without_value)).collect()
    }
}

/// The findings for the fields that were pruned.
#[derive(Default)]
pub(crate) struct Unknown {
    findings: Vec<Error>,
    bytes: usize,
    unlisted: usize,
}

impl Unknown {
    /// Notes the field `name` at `place`, with a guess at which of the `known` ones was meant.
    #[cold]
    pub(crate) fn field<'a>(&mut self, name: &str, place: &Place<'_>, known: impl FnOnce() -> Vec<&'a str>) {
        self.add(|| {
            let error = Error::new(ErrorKind::UnknownField, "unknown field").within(&place.path());
            did_you_mean(name, known()).into_iter().fold(error, Error::with_hint)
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
