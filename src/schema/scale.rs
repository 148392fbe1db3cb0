//! [`Scale`]: the fields that a `scale` subresource reads, and what they must hold.

use super::structural::keywords::Keywords;
use crate::validation::{FieldError, FieldErrors};
use crate::{Result, Str, Value};

/// Paths such as `.spec.replicas`.
#[derive(Debug)]
pub(super) struct Scale {
    spec_replicas: Str,
    status_replicas: Str,
    selector: Option<Str>,
}

impl Scale {
    pub(super) fn new(scale: &Value) -> Result<Self> {
        let keywords = Keywords::of(scale)?;
        Ok(Self {
            spec_replicas: keywords.required_text("specReplicasPath")?.into(),
            status_replicas: keywords.required_text("statusReplicasPath")?.into(),
            selector: keywords.text("labelSelectorPath")?.map(Str::from),
        })
    }

    pub(super) fn check_spec(&self, object: &Value) -> FieldErrors {
        replicas(object, &self.spec_replicas).into_iter().collect()
    }

    pub(super) fn check_status(&self, object: &Value) -> FieldErrors {
        let mut errors = FieldErrors::from_iter(replicas(object, &self.status_replicas));
        if let Some(path) = self.selector.as_deref()
            && !matches!(find(object, path), Ok(None | Some(Value::Str(_))))
        {
            errors.invalid(path, "", format_args!("{path} accessor error: expected a string"));
        }
        errors
    }
}

fn replicas(object: &Value, path: &str) -> Option<FieldError> {
    let (count, detail) = match find(object, path) {
        Ok(None) => return None,
        Ok(Some(&Value::Int(count @ ..0))) => (count, "should be a non-negative integer".into()),
        Ok(Some(&Value::Int(count))) if i32::try_from(count).is_ok() => return None,
        Ok(Some(&Value::Int(count))) => (count, format!("should be less than or equal to {}", i32::MAX)),
        _ => (0, format!("{path} accessor error: expected an integer")),
    };
    Some(FieldError::invalid(path, &count, detail))
}

/// The value at `path`. An error if the path leads through something other than an object.
fn find<'a>(mut value: &'a Value, path: &str) -> Result<Option<&'a Value>, ()> {
    for name in path.strip_prefix('.').unwrap_or(path).split('.') {
        match value {
            Value::Map(members) if let Some(member) = members.get(name) => value = member,
            Value::Map(_) | Value::Null => return Ok(None),
            _ => return Err(()),
        }
    }
    Ok(Some(value))
}
