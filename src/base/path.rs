//! [`FieldPath`], the place of a value within an object.

use std::fmt;

use crate::Str;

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

impl From<&FieldPath> for FieldPath {
    fn from(path: &FieldPath) -> Self {
        path.clone()
    }
}
