//! [`Rule`], one entry of `x-kubernetes-validations`.

use std::sync::Arc;

use crate::schema::cel::Expression;
use crate::validation::FieldError;
use crate::{FieldPath, Segment, Str};

#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) condition: Arc<Expression>,
    pub(crate) message_expression: Option<Arc<Expression>>,
    /// Whether it also runs where there is no old value.
    pub(crate) has_optional_old_self: bool,
    pub(super) source: Str,
    pub(super) message: Option<Str>,
    pub(super) reason: Reason,
    /// Where below the rule's own value an error is reported.
    pub(super) field_path: Vec<Segment>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Reason {
    Invalid,
    Forbidden,
    Required,
    Duplicate,
}

impl Rule {
    /// How an evaluation error names the rule.
    pub(crate) fn name(&self) -> &str {
        self.message.as_ref().unwrap_or(&self.source)
    }

    /// The error for a value at `path` that breaks it. Like the server, it shows the value's type and not the value.
    pub(crate) fn error(&self, path: &FieldPath, type_name: &str, computed: Option<String>) -> FieldError {
        let path: FieldPath = path.segments().iter().chain(&self.field_path).cloned().collect();
        let message = computed.or_else(|| self.message.as_deref().map(String::from));
        let message = message.unwrap_or_else(|| format!("failed rule: {}", self.source));
        match self.reason {
            Reason::Invalid => FieldError::invalid(path, type_name, message),
            Reason::Forbidden => FieldError::forbidden(path, message),
            Reason::Required => FieldError::required(path, message),
            Reason::Duplicate => FieldError::duplicate(path, type_name),
        }
    }
}
