//! [`Error`]: what went wrong, where, and what to do about it.

use std::borrow::Cow;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use crate::{FieldPath, Segment};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, and where.
///
/// An error names fields and kinds but never quotes a value, since the document may be a Secret.
///
/// ```
/// use apimachinery::{ErrorKind, json, meta::ObjectMeta};
///
/// let error = json::from_str::<ObjectMeta>(r#"{"labels": {"tier": 1}}"#).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Type);
/// assert_eq!(
///     error.to_string(),
///     "line 1, column 21: labels.tier: expected a string, found a number; quote this value"
/// );
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: Cow<'static, str>,
    hint: Option<Cow<'static, str>>,
    path: FieldPath,
    /// A byte offset, which the layer that knows the whole text turns into `position`.
    offset: Option<usize>,
    position: Option<Position>,
    document: Option<usize>,
    causes: Vec<Error>,
    subject: Option<Subject>,
    source: Source,
}

/// The error behind an error. It is shared, so that its owner can be cloned.
///
/// Only shared references to it are handed out, so a panic cannot leave it half changed.
#[derive(Default)]
pub(crate) struct Source(AssertUnwindSafe<Option<Arc<dyn std::error::Error + Send + Sync>>>);

impl Source {
    pub(crate) fn new(source: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self(AssertUnwindSafe(Some(Arc::from(source.into()))))
    }

    pub(crate) fn get(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.as_deref()?)
    }
}

impl Clone for Source {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(self.0.clone()))
    }
}

/// Errors of other crates cannot be compared, so the owner's other fields decide.
impl PartialEq for Source {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Source {}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.get(), f)
    }
}

/// What an error is about, where a server answers that with a code of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// How large the input is.
    Size,
    /// The format that the input is in.
    InputFormat,
    /// The format that was asked for.
    OutputFormat,
    /// A server-side apply, such as of a value that does not fit its type.
    #[cfg(feature = "patch")]
    #[cfg(feature = "patch")]
    Apply,
    /// A value in a server's own storage, which no request is to blame for.
    Storage,
}

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is not well-formed in its format or its text encoding.
    Syntax,
    /// A value has the wrong type for its place.
    Type,
    /// A value has the right type but is not allowed, such as a malformed time or quantity.
    Invalid,
    /// The input is past one of the [`Limits`](crate::Limits).
    Limit,
    /// The document has no `kind` or no `apiVersion`.
    MissingKind,
    /// The scheme does not know the kind or the type.
    NotRegistered,
    /// The document is of another kind than the one asked for.
    WrongKind,
    /// The type has no such field.
    UnknownField,
    /// A key occurs twice.
    DuplicateField,
    /// Some content is dropped or altered on reading, as Kubernetes does in silence.
    Lossy,
    /// Strict decoding had findings, which are the [causes](Error::causes).
    Strict,
    /// The format or media type is unknown, or cannot hold this value.
    Unsupported,
    /// A server has no form of the response that the request accepts.
    NotAcceptable,
    /// A server does not read the media type of the request's body.
    UnsupportedMediaType,
    /// A scheme's registrations contradict each other, as the [causes](Error::causes) say.
    Registration,
    /// An object could not be converted to another version.
    Conversion,
    /// A server's discovery, a part of it or a cache of it could not be read.
    Discovery,
    /// The server has no such kind or resource. The [causes](Error::causes) are the failed parts of
    /// discovery that might have it.
    NoMatch,
    /// A name stands for several resources.
    Ambiguous,
    /// A change contradicts one that someone else has made. For an apply, see [`Error::conflicts`].
    Conflict,
}

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Position {
    /// The line, counted from 1.
    pub line: usize,
    /// The column in characters, counted from 1.
    pub column: usize,
}

impl Error {
    /// An error with a message, and as yet no place.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<Cow<'static, str>>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            hint: None,
            path: FieldPath::new(),
            offset: None,
            position: None,
            document: None,
            causes: Vec::new(),
            subject: None,
            source: Source::default(),
        }))
    }

    /// An error of kind [`ErrorKind::Invalid`].
    #[cold]
    pub fn invalid(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What went wrong, without the place, the hint or the causes.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The likely fix.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The field that the error is about. It is empty for the object as a whole.
    pub fn path(&self) -> &FieldPath {
        &self.0.path
    }

    /// The line and column within the whole input, if that is text.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }

    /// The number of the document within a stream, counted from 1.
    pub fn document(&self) -> Option<usize> {
        self.0.document
    }

    /// The single errors, where this error reports several at once.
    pub fn causes(&self) -> &[Error] {
        &self.0.causes
    }

    /// Adds the likely fix.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<Cow<'static, str>>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Keeps the error that led to this one, as its [`source()`](std::error::Error::source).
    ///
    /// The message does not change, so the source never reaches a client in a `Status`. Clones share the source,
    /// and `==` ignores it.
    ///
    /// ```
    /// use apimachinery::Error;
    /// use std::io;
    ///
    /// let error = Error::invalid("the menu cannot be read").with_source(io::Error::from(io::ErrorKind::TimedOut));
    /// assert_eq!(error.find_source::<io::Error>().unwrap().kind(), io::ErrorKind::TimedOut);
    /// ```
    #[must_use]
    pub fn with_source(mut self, source: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        self.0.source = Source::new(source);
        self
    }

    /// The first error of type `E` in the chain of [sources](std::error::Error::source).
    pub fn find_source<E: std::error::Error + 'static>(&self) -> Option<&E> {
        let mut chain = std::iter::successors(self.0.source.get(), |error| error.source());
        chain.find_map(|error| error.downcast_ref())
    }

    /// Places the error within `path`, which goes before any path that it has.
    #[must_use]
    pub fn within(mut self, path: &FieldPath) -> Self {
        for segment in path.segments().iter().rev() {
            self.prepend(segment.clone());
        }
        self
    }

    #[cold]
    pub(crate) fn syntax(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(ErrorKind::Syntax, message)
    }

    /// What strict decoding fails with. The caller adds the findings as its causes.
    #[cold]
    pub(crate) fn strict() -> Self {
        Self::new(ErrorKind::Strict, "strict decoding found problems")
    }

    /// `expected` and `found` name types with their article: "a string".
    #[cold]
    pub(crate) fn mismatch(expected: &str, found: &str) -> Self {
        Self::new(ErrorKind::Type, format!("expected {expected}, found {found}"))
    }

    /// The same error at the same place, as the reason why `what` failed.
    pub(crate) fn explaining(mut self, kind: ErrorKind, what: &str) -> Self {
        self.0.kind = kind;
        self.0.message = format!("{what}: {}", self.0.message).into();
        self
    }

    /// Shares the source of `other`, which this error replaces.
    pub(crate) fn with_source_of(mut self, other: &Error) -> Self {
        self.0.source = other.0.source.clone();
        self
    }

    pub(crate) fn about(mut self, subject: Subject) -> Self {
        self.0.subject = Some(subject);
        self
    }

    pub(crate) fn subject(&self) -> Option<Subject> {
        self.0.subject
    }

    pub(crate) fn with_causes(mut self, causes: Vec<Error>) -> Self {
        self.0.causes = causes;
        self
    }

    /// Paths are built as an error travels outward, so that success pays nothing for them.
    pub(crate) fn prepend(&mut self, segment: Segment) {
        for cause in &mut self.0.causes {
            cause.prepend(segment.clone());
        }
        self.0.path.prepend(segment);
    }

    #[cold]
    pub(crate) fn in_member(mut self, name: &str) -> Self {
        self.prepend(Segment::member(name));
        self
    }

    #[cold]
    pub(crate) fn in_item(mut self, index: usize) -> Self {
        self.prepend(Segment::Index(index));
        self
    }

    /// Sets the byte offset, unless a more precise one is already there.
    #[cold]
    pub(crate) fn at(mut self, offset: usize) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    pub(crate) fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    /// Moves the offset from one text to another, or drops it.
    pub(crate) fn map_offset(&mut self, map: impl FnOnce(usize) -> Option<usize>) {
        self.0.offset = self.0.offset.and_then(map);
    }

    pub(crate) fn set_position(&mut self, position: Position) {
        self.0.position = Some(position);
    }

    pub(crate) fn set_document(&mut self, document: usize) {
        for cause in &mut self.0.causes {
            cause.set_document(document);
        }
        self.0.document = Some(document);
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.document, self.0.position) {
            (Some(document), Some(position)) => write!(f, "document {document}, {position}: ")?,
            (Some(document), None) => write!(f, "document {document}: ")?,
            (None, Some(position)) => write!(f, "{position}: ")?,
            (None, None) => {}
        }
        if !self.0.path.is_empty() {
            write!(f, "{}: ", self.0.path)?;
        }
        f.write_str(&self.0.message)?;
        if let Some(hint) = &self.0.hint {
            write!(f, "; {hint}")?;
        }
        for cause in &self.0.causes {
            write!(f, "\n  {cause}")?;
        }
        Ok(())
    }
}

/// Readable, because this is what `unwrap` and `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.0.kind)?;
        // Many messages quote their source already.
        match std::error::Error::source(self).map(ToString::to_string) {
            Some(source) if !self.to_string().contains(&source) => write!(f, "\n  caused by: {source}"),
            _ => Ok(()),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.get()
    }
}

impl From<std::convert::Infallible> for Error {
    fn from(never: std::convert::Infallible) -> Self {
        match never {}
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// "did you mean `x`?", if one of `candidates` is close to `typed`.
pub(crate) fn did_you_mean<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    // Nothing we know is this long, and the distance is quadratic.
    if typed.len() > 128 {
        return None;
    }
    let typed = typed.to_lowercase();
    let distances = candidates.into_iter().map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name));
    let (distance, name) = distances.min()?;
    (distance <= (typed.len() / 3).clamp(1, 3)).then(|| format!("did you mean `{name}`?"))
}
