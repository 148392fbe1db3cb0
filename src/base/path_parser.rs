//! Reading a [`FieldPath`] from text.

use std::str::FromStr;

use crate::{Error, FieldPath, Result, Segment};

/// What is wrong with one step of a path.
#[derive(Debug, thiserror::Error)]
enum SegmentError {
    #[error("has no name")]
    NoName,
    #[error("has a `]` without a `[`")]
    Unopened,
    #[error("has a `[` without a `]`")]
    Unclosed,
    #[error("needs a `.` or a `[` after its `]`")]
    NoSeparator,
    #[error("ends in a backslash, which escapes nothing here")]
    Backslash,
    #[error("has quotes around its key")]
    Quoted,
}

/// Reads what `Display` prints. The empty string is the path of the object itself.
impl FromStr for FieldPath {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut segments = Vec::new();
        let mut rest = text;
        while !rest.is_empty() {
            let step = match rest.strip_prefix('[') {
                Some(inside) => take_bracketed(inside),
                None if segments.is_empty() => take_field(rest),
                // A step ends only before a bracket or a dot.
                None => take_field(&rest[1..]),
            };
            let (segment, after) = step.map_err(|error| {
                let column = text[..text.len() - rest.len()].chars().count() + 1;
                Error::syntax(format!("the step at character {column} of the field path {error}"))
                    .with_hint("write it like `spec.containers[0].image` or `metadata.labels[example.com/team]`")
            })?;
            segments.push(segment);
            rest = after;
        }
        Ok(Self::from_iter(segments))
    }
}

/// The field that `text` starts with, and what follows it.
fn take_field(text: &str) -> Result<(Segment, &str), SegmentError> {
    let (name, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
    if name.is_empty() {
        return Err(SegmentError::NoName);
    }
    if name.contains(']') {
        return Err(SegmentError::Unopened);
    }
    if name.ends_with('\\') && !rest.is_empty() {
        return Err(SegmentError::Backslash);
    }
    Ok((Segment::Field(name.into()), rest))
}

/// Like [`take_field`], for the key or index after a `[`.
fn take_bracketed(text: &str) -> Result<(Segment, &str), SegmentError> {
    // Kubernetes escapes nothing in a key, so a `]` ends it only before a dot, a bracket or the end.
    for (at, _) in text.match_indices(']') {
        let inside = &text[..at];
        let rest = &text[at + 1..];
        if !rest.is_empty() && !rest.starts_with(['.', '[']) {
            continue;
        }
        // JSONPath quotes its keys. Taken as written, such a key would address a stray entry.
        if ['"', '\''].into_iter().any(|quote| inside.len() > 1 && inside.starts_with(quote) && inside.ends_with(quote))
        {
            return Err(SegmentError::Quoted);
        }
        return match inside.parse::<usize>() {
            // `007` and `+7` are not how an index is printed.
            Ok(index) if index.to_string() == inside => Ok((Segment::Index(index), rest)),
            _ => Ok((Segment::Key(inside.into()), rest)),
        };
    }
    Err(if text.contains(']') { SegmentError::NoSeparator } else { SegmentError::Unclosed })
}

/// Parses a path that is written in the program, such as `"spec.replicas"`.
///
/// A text that is no path becomes the name of one field, so that a message still shows it as it
/// was given. For text from outside, use `parse`, which reports the mistake.
impl From<&str> for FieldPath {
    fn from(text: &str) -> Self {
        text.parse().unwrap_or_else(|_| Self::new().field(text))
    }
}
