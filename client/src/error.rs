//! [`Error`]: what was asked, and why it failed.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use apimachinery::ObjectKey;
use apimachinery::meta::Status;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What was asked, and why it failed. It never shows a token, a key or a Secret's value.
///
/// The message is complete, so printing it is enough. [`status`](Self::status) is the server's answer.
/// [`source`](std::error::Error::source) is another library's error behind this one, if there is any.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    /// Such as `get pods "web" in "shop"`.
    action: Option<String>,
    message: Cow<'static, str>,
    status: Option<Status>,
    object: Option<ObjectKey>,
    /// Whether the answer is the plain text that kube-apiserver has for a group that it does not know.
    is_unknown_path: bool,
    source: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The kubeconfig, the service account or a setting is missing or wrong.
    Config,
    /// The credentials could not be had, as when an exec plugin fails. Nothing was sent.
    Credentials,
    /// The request cannot be made, as with a name that has a `/`. Nothing was sent.
    Request,
    /// No connection could be made, or the server turned the request away unread. It is safe to repeat.
    Connect,
    /// One side does not trust the other's certificate. Nothing was sent.
    Tls,
    /// The connection broke after the request may have been sent. A write may have happened.
    Interrupted,
    /// Time ran out. A write may have happened.
    Timeout,
    /// The server refused the request, and [`Error::status`] says why.
    Status,
    /// The reply is not Kubernetes', is malformed, is too large or lacks a part of an edit. A write may have happened.
    Response,
    /// An object does not fit its type. [`Error::object`] says which.
    Decode,
    /// The server has no such kind or resource in its discovery documents.
    NoMatch,
}

impl Error {
    /// An error for a [`Transport`](crate::Transport) to return. Its kind decides whether the request is repeated.
    pub fn new(kind: ErrorKind, message: impl Into<Cow<'static, str>>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            kind,
            action: None,
            message,
            status: None,
            object: None,
            is_unknown_path: false,
            source: None,
        }))
    }

    /// Keeps `source` as the error behind this one, and adds its text to the message.
    #[must_use]
    pub fn with_source(mut self, source: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        let source: Arc<dyn std::error::Error + Send + Sync> = Arc::from(source.into());
        let message = self.0.message.to_mut();
        let mut next: Option<&dyn std::error::Error> = Some(&*source);
        while let Some(cause) = next {
            // Many errors already repeat the text of their source.
            let text = cause.to_string();
            if !message.contains(&text) {
                message.push_str(": ");
                message.push_str(&text);
            }
            next = cause.source();
        }
        self.0.source = Some(source);
        self
    }

    /// Puts `context` before the message. The error is not made the source of a new one,
    /// since a reporter that prints each source would show its text twice.
    pub(crate) fn within(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message).into();
        self
    }

    /// Puts `advice` after the message.
    pub(crate) fn with_advice(mut self, advice: impl fmt::Display) -> Self {
        self.0.message = format!("{}; {advice}", self.0.message).into();
        self
    }

    pub(crate) fn with_message(mut self, message: String) -> Self {
        self.0.message = message.into();
        self
    }

    pub(crate) fn for_unknown_path(mut self) -> Self {
        self.0.is_unknown_path = true;
        self
    }

    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// The server has answered with `status`.
    pub(crate) fn refused(status: Status) -> Self {
        // The text is the server's, and must not move a terminal's cursor or forge a line of a log.
        let text: String = status.message.chars().map(|it| if it.is_control() { ' ' } else { it }).collect();
        let text = if text.is_empty() { "the server refused" } else { text.trim() };
        let code = format!("{} {}", status.code, status.reason.as_str().escape_debug());
        Self::new(ErrorKind::Status, format!("{text} ({})", code.trim_end())).with_status(status)
    }

    pub(crate) fn with_status(mut self, status: Status) -> Self {
        self.0.status = Some(status);
        self
    }

    pub(crate) fn with_object(mut self, key: ObjectKey) -> Self {
        self.0.object = Some(key);
        self
    }

    /// Says what was asked, unless a step within has said so already.
    pub(crate) fn during(mut self, action: impl fmt::Display) -> Self {
        self.0.action.get_or_insert_with(|| action.to_string());
        self
    }

    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The server's answer, if it refused the request. For an answer that is not Kubernetes', such as a
    /// proxy's page, it holds the HTTP code.
    pub fn status(&self) -> Option<&Status> {
        self.0.status.as_ref()
    }

    /// The object that did not [decode](ErrorKind::Decode), if it has a name.
    pub fn object(&self) -> Option<&ObjectKey> {
        self.0.object.as_ref()
    }

    /// Whether the server says that the object does not exist. A missing CRD or a proxy's 404 does not count.
    pub fn is_not_found(&self) -> bool {
        self.is_status(Status::is_not_found) && !self.is_not_served()
    }

    /// Whether the server does not have the resource at all, as before its CRD is installed.
    pub fn is_not_served(&self) -> bool {
        match (self.0.kind, &self.0.status) {
            (ErrorKind::NoMatch, _) => true,
            (ErrorKind::Response, _) => self.0.is_unknown_path,
            (ErrorKind::Status, Some(status)) => {
                status.is_not_found() && status.message == Status::not_served().message
            }
            _ => false,
        }
    }

    /// Whether a create found its name taken.
    pub fn is_already_exists(&self) -> bool {
        self.is_status(Status::is_already_exists)
    }

    /// Whether the object has changed since it was read, or another manager owns a field of an apply.
    pub fn is_conflict(&self) -> bool {
        self.is_status(Status::is_conflict)
    }

    /// Whether the user may not do this.
    pub fn is_forbidden(&self) -> bool {
        self.is_status(Status::is_forbidden)
    }

    pub(crate) fn is_status(&self, test: fn(&Status) -> bool) -> bool {
        self.0.kind == ErrorKind::Status && self.status().is_some_and(test)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(action) = &self.0.action {
            write!(f, "cannot {action}: ")?;
        }
        f.write_str(&self.0.message)
    }
}

/// One line, since this is what `main` and `unwrap` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.0.kind)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        // The `Status` is no source. The message has its text already, made safe to print.
        Some(self.0.source.as_deref()?)
    }
}

/// For a function that both calls a server and works on objects.
impl From<apimachinery::Error> for Error {
    fn from(error: apimachinery::Error) -> Self {
        let kind = match error.kind() {
            apimachinery::ErrorKind::NoMatch => ErrorKind::NoMatch,
            _ => ErrorKind::Request,
        };
        Self::new(kind, error.to_string()).with_source(error)
    }
}
