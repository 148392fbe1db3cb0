//! [`Request`]: the record of a request that the relay has received.

use http::header::AUTHORIZATION;
use http::request::Parts;
use http::{Method, Uri};

use crate::fault::Fault;

/// A request that the relay has received.
#[derive(Clone, Debug)]
pub struct Request {
    /// Its method.
    pub method: Method,
    /// Its path and query.
    pub uri: Uri,
    /// Its bearer token.
    pub token: Option<String>,
    /// What the relay did to it.
    pub fault: Option<Fault>,
}

impl Request {
    pub(crate) fn new(head: &Parts) -> Self {
        let authorization = head.headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok());
        let token = authorization.and_then(|value| value.strip_prefix("Bearer ")).map(str::to_owned);
        Self { method: head.method.clone(), uri: head.uri.clone(), token, fault: None }
    }

    /// The value of a parameter of the query, still percent-encoded.
    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.uri.query()?.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }

    /// Whether it is a watch, which may be a watch-list.
    pub fn is_watch(&self) -> bool {
        matches!(self.parameter("watch"), Some("true" | "1"))
    }

    /// Whether it is a watch that asks for the existing objects as events.
    pub fn is_watch_list(&self) -> bool {
        self.is_watch() && self.parameter("sendInitialEvents") == Some("true")
    }

    /// Whether a server could answer it with `fault`.
    pub(crate) fn can_get(&self, fault: Fault) -> bool {
        let resumes = self.is_watch() && self.parameter("resourceVersion").is_some();
        match fault {
            Fault::TooManyRequestsEvent => self.is_watch(),
            Fault::ExpiredEvent => resumes,
            Fault::Expired => resumes || self.parameter("continue").is_some(),
            _ => true,
        }
    }
}
