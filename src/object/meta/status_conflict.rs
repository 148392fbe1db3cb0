//! [`ApplyConflict`]: a field that an apply may not change, and the 409 that lists such fields.

use std::fmt;

use super::{CauseType, ManagedFieldsOperationType as Operation, Status, StatusCause, StatusReason, Time};
use crate::object::quoting::quote;
use crate::{FieldPath, Segment, Str};

/// A field that a server-side apply would change, and the manager that owns it.
///
/// [`Error::conflicts`](crate::Error::conflicts) has those of a local apply, and [`Status::conflicts`] those of a
/// server's answer.
///
/// ```
/// use apimachinery::{json, meta::Status};
///
/// let status: Status = json::from_str(
///     r#"{"status": "Failure", "reason": "Conflict", "code": 409, "details": {"causes": [{
///         "reason": "FieldManagerConflict",
///         "message": "conflict with \"autoscaler\" with subresource \"scale\" using apps/v1",
///         "field": ".spec.replicas"
///     }]}}"#,
/// )?;
/// let conflict = &status.conflicts()[0];
/// assert_eq!(conflict.manager, "autoscaler");
/// assert_eq!(conflict.subresource, "scale");
/// assert_eq!(conflict.field.to_string(), "spec.replicas");
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ApplyConflict {
    /// The name of the manager that owns the field.
    pub manager: Str,
    /// Whether the manager got the field by an apply or by another write.
    pub operation: Operation,
    /// The version in which the manager wrote. A server sends it only if the operation is `Update`.
    pub api_version: Str,
    /// The subresource through which the manager wrote, or empty.
    pub subresource: Str,
    /// When the manager last wrote. kube-apiserver does not send it.
    pub time: Option<Time>,
    /// The field. An item of a keyed list is a [key](Segment::Key), as in `spec.ports[name="web"].port`.
    ///
    /// A server does not escape dots, so in its answer a map key with dots reads as several fields.
    pub field: FieldPath,
}

impl ApplyConflict {
    /// The manager as kube-apiserver describes it. Managers that share a name differ in the rest.
    pub(crate) fn owner(&self) -> String {
        let mut text = quote(&self.manager);
        if !self.subresource.is_empty() {
            text += &format!(" with subresource {}", quote(&self.subresource));
        }
        if self.operation == Operation::UPDATE {
            text += &format!(" using {}", self.api_version);
        }
        text
    }

    fn to_cause(&self) -> StatusCause {
        StatusCause {
            reason: CauseType::FIELD_MANAGER_CONFLICT,
            message: format!("conflict with {}", self.owner()).into(),
            field: format!(".{}", self.field).into(),
            ..Default::default()
        }
    }

    fn from_cause(cause: &StatusCause) -> Self {
        // The field is contested even if another server words the message differently.
        let mut conflict = read_owner(&cause.message).unwrap_or_default();
        conflict.field = read_field(&cause.field);
        conflict
    }
}

impl fmt::Display for ApplyConflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "conflict with {}: .{}", self.owner(), self.field)
    }
}

/// Conflicts of server-side apply.
impl Status {
    /// 409: an apply would change fields that other managers own. Each conflict becomes a cause.
    ///
    /// The message has a heading for each run of conflicts with one manager, so sort them by manager.
    pub fn apply_conflict(conflicts: &[ApplyConflict]) -> Self {
        let message = if let [only] = conflicts {
            format!("Apply failed with 1 conflict: {only}")
        } else {
            let mut lines = Vec::new();
            for group in conflicts.chunk_by(|a, b| a.owner() == b.owner()) {
                lines.push(format!("conflicts with {}:", group[0].owner()));
                for conflict in group {
                    lines.push(format!("- .{}", conflict.field));
                }
            }
            format!("Apply failed with {} conflicts: {}", conflicts.len(), lines.join("\n"))
        };
        Self::failure(409, StatusReason::CONFLICT, message).with_causes(conflicts.iter().map(ApplyConflict::to_cause))
    }

    /// The fields that made a server refuse an apply. A 409 for a stale resource version has none.
    ///
    /// If a cause is not worded as kube-apiserver words it, only the conflict's `field` is set.
    pub fn conflicts(&self) -> Vec<ApplyConflict> {
        let causes = self.causes().iter().filter(|cause| cause.reason == CauseType::FIELD_MANAGER_CONFLICT);
        causes.map(ApplyConflict::from_cause).collect()
    }
}

/// Reads `conflict with "NAME"[ with subresource "NAME"][ using VERSION[ at TIME]]`.
fn read_owner(message: &str) -> Option<ApplyConflict> {
    let (manager, mut rest) = read_quoted(message.strip_prefix("conflict with ")?)?;
    let mut conflict = ApplyConflict { manager: manager.into(), operation: Operation::APPLY, ..Default::default() };
    if let Some(text) = rest.strip_prefix(" with subresource ") {
        let (subresource, after) = read_quoted(text)?;
        conflict.subresource = subresource.into();
        rest = after;
    }
    if let Some(text) = rest.strip_prefix(" using ") {
        let (api_version, time) = text.split_once(" at ").unwrap_or((text, ""));
        conflict.operation = Operation::UPDATE;
        conflict.api_version = api_version.into();
        conflict.time = time.parse().ok();
    }
    Some(conflict)
}

/// Reads the Go string literal that `text` starts with. Returns its value and the text after it.
fn read_quoted(text: &str) -> Option<(String, &str)> {
    let mut characters = text.strip_prefix('"')?.chars();
    let mut value = String::new();
    loop {
        match characters.next()? {
            '"' => return Some((value, characters.as_str())),
            '\\' => value.push(read_escape(&mut characters)?),
            character => value.push(character),
        }
    }
}

/// Reads what follows a backslash.
fn read_escape(characters: &mut std::str::Chars<'_>) -> Option<char> {
    let digits = match characters.next()? {
        'a' => return Some('\x07'),
        'b' => return Some('\x08'),
        't' => return Some('\t'),
        'n' => return Some('\n'),
        'v' => return Some('\x0b'),
        'f' => return Some('\x0c'),
        'r' => return Some('\r'),
        'x' => 2,
        'u' => 4,
        'U' => 8,
        other => return Some(other),
    };
    let mut code = 0;
    for _ in 0..digits {
        code = code * 16 + characters.next()?.to_digit(16)?;
    }
    char::from_u32(code)
}

/// Reads a path such as `.spec.ports[name="web"].port`. The result prints as the same text, less the first dot.
fn read_field(text: &str) -> FieldPath {
    let mut segments = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        if let Some((inside, after)) = read_bracketed(rest) {
            segments.push(match inside.parse::<usize>() {
                Ok(index) if index.to_string() == inside => Segment::Index(index),
                _ => Segment::Key(inside.into()),
            });
            rest = after;
            continue;
        }
        let name = rest.strip_prefix('.').unwrap_or(rest);
        let end = match name.find(['.', '[']) {
            // A bracket that opens no list item is part of a map key, whose end cannot be known.
            Some(at) if name[at..].starts_with('[') && read_bracketed(&name[at..]).is_none() => name.len(),
            Some(at) => at,
            None => name.len(),
        };
        segments.push(Segment::Field(name[..end].into()));
        rest = &name[end..];
    }
    segments.into_iter().collect()
}

/// Reads the `[...]` that `text` starts with. Returns what is inside and the text after it.
fn read_bracketed(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?;
    let mut rest = inside;
    loop {
        rest = &rest[rest.find(['"', ']'])?..];
        match rest.strip_prefix(']') {
            Some(after) if after.is_empty() || after.starts_with(['.', '[']) => {
                return Some((&inside[..inside.len() - rest.len()], after));
            }
            Some(after) => rest = after,
            // The value of a list key is quoted, and may hold brackets and dots.
            None => rest = read_quoted(rest)?.1,
        }
    }
}
