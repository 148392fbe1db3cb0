//! [`FieldPath`], the place of a value within an object.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result, Str};

/// The place of a value within an object, printed as Kubernetes prints it.
///
/// ```
/// use apimachinery::FieldPath;
///
/// let path = FieldPath::new().field("spec").field("containers").index(0).field("limits").key("cpu");
/// assert_eq!(path.to_string(), "spec.containers[0].limits[cpu]");
/// assert_eq!("spec.containers[0].limits[cpu]".parse::<FieldPath>()?, path);
/// # Ok::<(), apimachinery::Error>(())
/// ```
///
/// In text, a dot starts the next field. A key that has dots goes in brackets, without quotes, as in
/// `metadata.labels[app.kubernetes.io/name]`. Brackets around a number hold an index, so write the
/// key `80` as `ports.80`. To use any string as one step, pass it to [`key`](Self::key).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FieldPath(Vec<Segment>);

/// One step of a [`FieldPath`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Segment {
    /// A member of an object, printed `.name`.
    Field(Str),
    /// An entry of a map, printed `[key]`.
    Key(Str),
    /// An item of a list, printed `[0]`.
    Index(usize),
}

impl Segment {
    /// A key from a document: dotted, unless that would read as several steps.
    pub(crate) fn member(name: &str) -> Self {
        if name.is_empty() || name.contains(['.', '[', ']', ' ']) {
            Self::Key(name.into())
        } else {
            Self::Field(name.into())
        }
    }
}

impl FieldPath {
    /// The path of the object itself.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// This path, continued into the field `name`.
    #[must_use]
    pub fn field(&self, name: impl Into<Str>) -> Self {
        self.join(Segment::Field(name.into()))
    }

    /// This path, continued into the map entry `key`.
    #[must_use]
    pub fn key(&self, key: impl Into<Str>) -> Self {
        self.join(Segment::Key(key.into()))
    }

    /// This path, continued into the list item `index`.
    #[must_use]
    pub fn index(&self, index: usize) -> Self {
        self.join(Segment::Index(index))
    }

    /// The steps, outermost first.
    pub fn segments(&self) -> &[Segment] {
        &self.0
    }

    /// Whether this is the path of the object itself.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn join(&self, segment: Segment) -> Self {
        self.0.iter().cloned().chain([segment]).collect()
    }

    pub(crate) fn prepend(&mut self, segment: Segment) {
        self.0.insert(0, segment);
    }
}

impl FromIterator<Segment> for FieldPath {
    fn from_iter<I: IntoIterator<Item = Segment>>(segments: I) -> Self {
        Self(segments.into_iter().collect())
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, segment) in self.0.iter().enumerate() {
            match segment {
                Segment::Field(name) if depth == 0 => f.write_str(name)?,
                Segment::Field(name) => write!(f, ".{name}")?,
                Segment::Key(key) => write!(f, "[{key}]")?,
                Segment::Index(index) => write!(f, "[{index}]")?,
            }
        }
        Ok(())
    }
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
            let (segment, after) = step.map_err(|problem| {
                let column = text[..text.len() - rest.len()].chars().count() + 1;
                Error::syntax(format!("the step at character {column} of the field path {problem}"))
                    .with_hint("write it like `spec.containers[0].image` or `metadata.labels[example.com/team]`")
            })?;
            segments.push(segment);
            rest = after;
        }
        Ok(Self(segments))
    }
}

/// The field that `text` starts with, and what follows it; or else what is wrong with it.
fn take_field(text: &str) -> Result<(Segment, &str), &'static str> {
    let (name, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
    if name.is_empty() {
        return Err("has no name");
    }
    if name.contains(']') {
        return Err("has a `]` without a `[`");
    }
    if name.ends_with('\\') && !rest.is_empty() {
        return Err("ends in a backslash, which escapes nothing here");
    }
    Ok((Segment::Field(name.into()), rest))
}

/// Like [`take_field`], for the key or index after a `[`.
fn take_bracketed(text: &str) -> Result<(Segment, &str), &'static str> {
    // Kubernetes escapes nothing in a key, so only a bracket that could end a step is taken to.
    for (at, _) in text.match_indices(']') {
        let (inside, rest) = (&text[..at], &text[at + 1..]);
        if !rest.is_empty() && !rest.starts_with(['.', '[']) {
            continue;
        }
        // JSONPath quotes its keys. Taken as written, such a key would address a stray entry.
        if ['"', '\''].into_iter().any(|quote| inside.len() > 1 && inside.starts_with(quote) && inside.ends_with(quote))
        {
            return Err("has quotes around its key");
        }
        return match inside.parse::<usize>() {
            // `007` and `+7` are not how an index is printed.
            Ok(index) if index.to_string() == inside => Ok((Segment::Index(index), rest)),
            _ => Ok((Segment::Key(inside.into()), rest)),
        };
    }
    Err(if text.contains(']') { "needs a `.` or a `[` after its `]`" } else { "has a `[` without a `]`" })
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

impl From<&FieldPath> for FieldPath {
    fn from(path: &FieldPath) -> Self {
        path.clone()
    }
}
