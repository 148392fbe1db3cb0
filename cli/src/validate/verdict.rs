//! [`Checker`]: the verdict on one object, and the messages to print about it.

use std::mem;

use apimachinery::codec::Decoder;
use apimachinery::meta::{CauseType, Status, StatusCause};
use apimachinery::schema::{self, Definition};
use apimachinery::scheme::Scheme;
use apimachinery::validation::{FieldError, FieldErrors};
use apimachinery::{Error, ErrorKind, FieldPath, GroupVersionKind, Metadata, Object, Segment, Unstructured, Value};

use crate::definitions::{Definitions, is_definition};
use crate::limits;
use crate::report::Severity;

pub struct Checker<'a> {
    pub scheme: &'a Scheme,
    /// Has the limits that were asked for.
    pub typed: Decoder,
    pub definitions: Definitions,
    pub is_strict: bool,
}

pub enum Outcome {
    Valid(Unstructured),
    /// Its kind has no schema.
    Unchecked(Unstructured),
    Invalid(Box<Status>),
}

/// An error or a warning, as it is printed.
pub struct Message {
    pub severity: Severity,
    /// Where to point in the document.
    pub path: FieldPath,
    pub text: String,
}

impl Checker<'_> {
    pub fn finding_severity(&self) -> Severity {
        if self.is_strict { Severity::Error } else { Severity::Warning }
    }

    /// `findings` are those of decoding, which count against the object but have been reported.
    pub fn object(&self, mut object: Unstructured, mut findings: Vec<Error>) -> (Outcome, Vec<Message>) {
        let reported = findings.len();
        let mut unstored = Vec::new();
        let checked = self.check(&mut object, &mut findings, &mut unstored);
        let weigh = |finding| Message::of_error(self.finding_severity(), finding);
        let mut messages = Vec::from_iter(findings[reported..].iter().map(weigh));
        // Even a strict server only warns of these.
        messages.extend(unstored.iter().map(|finding| Message::of_error(Severity::Warning, finding)));
        let refused = if self.is_strict { &findings[..] } else { &[] };
        let outcome = match (checked, object.gvk()) {
            (Err(error), _) => {
                messages.push(Message::of_error(Severity::Error, &error));
                // A server gives no causes for what it cannot read.
                Outcome::Invalid(Box::new(Status::bad_request(&error)))
            }
            (Ok(Some(errors)), Some(gvk)) if !errors.is_empty() => {
                messages.extend(errors.iter().map(Message::of_field));
                let status = Status::invalid(&gvk.group_kind(), object.name(), &errors);
                Outcome::Invalid(Box::new(status.with_causes(refused.iter().map(cause))))
            }
            _ if !refused.is_empty() => {
                let all = Vec::from_iter(refused.iter().map(text_of)).join(", ");
                Outcome::Invalid(Box::new(Status::bad_request(all).with_causes(refused.iter().map(cause))))
            }
            (Ok(Some(_)), _) => Outcome::Valid(object),
            (Ok(None), _) => Outcome::Unchecked(object),
        };
        (outcome, messages)
    }

    /// The errors of `object`, or `None` if its kind has no schema. `unstored` gets the fields that the stored version lacks.
    fn check(
        &self,
        object: &mut Unstructured,
        findings: &mut Vec<Error>,
        unstored: &mut Vec<Error>,
    ) -> Result<Option<FieldErrors>, Error> {
        let gvk =
            object.gvk().ok_or_else(|| Error::new(ErrorKind::MissingKind, "it needs an apiVersion and a kind"))?;
        if self.scheme.recognizes(&gvk) {
            limits::check(&self.typed, object)?;
            findings.extend(schema::prune_by_type(self.scheme, object)?);
            let mut errors = schema::validate_by_type(self.scheme, object)?;
            if errors.is_empty()
                && is_definition(object)
                && gvk.version() == "v1"
                && let Err(error) = Definition::new(object)
            {
                errors.push(field_error(&error));
            }
            return Ok(Some(errors));
        }
        let Some(definition) = self.definitions.get(&gvk.group_kind())? else {
            findings.push(self.no_schema(&gvk)?);
            return Ok(None);
        };
        // Pruning comes first, so that a misspelt field is shown beside the error that it causes.
        if let Some(schema) = definition.schema(gvk.version()) {
            let mut value = Value::from(mem::take(object));
            findings.extend(schema.prune(&mut value)?);
            *object = value.try_into()?;
        }
        match definition.create(object) {
            Ok(lost) => {
                *unstored = lost;
                Ok(Some(FieldErrors::new()))
            }
            Err(rejection) if !rejection.errors().is_empty() => Ok(Some(rejection.errors().clone())),
            Err(rejection) => Err(Error::invalid(rejection.to_string())),
        }
    }

    /// The finding for a kind that may be a custom resource, or the error for one that no server has.
    fn no_schema(&self, gvk: &GroupVersionKind) -> Result<Error, Error> {
        let kind = gvk.kind();
        let api_version = gvk.api_version();
        let at_the_kind = |error: Error| error.within(&FieldPath::new().field("kind"));
        let hint = self.scheme.new_object(gvk).err().and_then(|error| error.hint().map(String::from));
        let is_built_in_group = !self.scheme.versions(gvk.group()).is_empty();
        // No CRD can have a group without a dot, so `app/v1` with a built-in kind is a slip too.
        if is_built_in_group || (!gvk.group().contains('.') && hint.is_some()) {
            let error = Error::new(ErrorKind::NotRegistered, format!("Kubernetes has no kind {kind} in {api_version}"));
            return Err(at_the_kind(error.with_hint(hint.unwrap_or("check the apiVersion and the kind".into()))));
        }
        let message = format!("there is no schema for {kind} in {api_version}, so it is not checked");
        Ok(at_the_kind(Error::new(ErrorKind::NotRegistered, message).with_hint("pass its CRD with --crd")))
    }
}

/// The answer to a document that could not be decoded.
pub fn status_of(error: &Error) -> Box<Status> {
    Box::new(Status::bad_request(error).with_causes([cause(error)]))
}

fn cause(error: &Error) -> StatusCause {
    let reason = match error.kind() {
        ErrorKind::Type => CauseType::FIELD_VALUE_TYPE_INVALID,
        ErrorKind::DuplicateField => CauseType::FIELD_VALUE_DUPLICATE,
        _ => CauseType::FIELD_VALUE_INVALID,
    };
    StatusCause {
        reason,
        message: detail_of(error).into(),
        field: error.path().to_string().into(),
        ..Default::default()
    }
}

fn field_error(error: &Error) -> FieldError {
    FieldError::invalid(error.path(), "", detail_of(error)).without_value()
}

fn detail_of(error: &Error) -> String {
    error.hint().map_or(error.message().into(), |hint| format!("{}; {hint}", error.message()))
}

fn text_of(error: &Error) -> String {
    if error.path().is_empty() { detail_of(error) } else { format!("{}: {}", error.path(), detail_of(error)) }
}

impl Message {
    fn of_error(severity: Severity, error: &Error) -> Self {
        Self { severity, path: error.path().clone(), text: text_of(error) }
    }

    fn of_field(error: &FieldError) -> Self {
        let (path, text) = match error.path().segments() {
            // The errors of `oneOf` and its like name their field only in their text.
            [] => {
                let named = error.detail().strip_prefix('"').and_then(|rest| rest.split_once("\" must "));
                (named.map(|(path, _)| parse_path(path)).unwrap_or_default(), error.detail().into())
            }
            // Those of a scale subresource have its JSON path.
            [Segment::Field(name)] if name.starts_with('.') => (parse_path(name), error.to_string()),
            _ => (error.path().clone(), error.to_string()),
        };
        Self { severity: Severity::Error, path, text }
    }

    /// The same message, for an object at `path` in a list.
    pub fn within(self, path: &FieldPath) -> Self {
        let text = if path.is_empty() { self.text } else { format!("{path}: {}", self.text) };
        Self { path: path.segments().iter().chain(self.path.segments()).cloned().collect(), text, ..self }
    }
}

/// A key with a dot in it is misread, which only makes the line that is shown that of its parent.
fn parse_path(text: &str) -> FieldPath {
    let segment = |step: &str| match step.strip_suffix(']').and_then(|digits| digits.parse().ok()) {
        Some(index) => Segment::Index(index),
        None => Segment::Field(step.into()),
    };
    text.split(['.', '[']).filter(|step| !step.is_empty()).map(segment).collect()
}
