//! [`Adviser`]: says which settings to look at when a server does not know us, or we do not trust it.

use http::{Response, StatusCode};

use crate::config::Config;
use crate::credentials::Credential;
use crate::transport::Advice;
use crate::{Body, Error, ErrorKind};

pub(super) struct Adviser {
    /// Such as `kubeconfig /home/jo/.kube/config: context "shop", user "jo"`.
    settings: String,
    has_plugin: bool,
    ignored_keys: Vec<String>,
}

impl Adviser {
    pub(super) fn new(config: &Config) -> Self {
        let mut settings = config.origin.clone().unwrap_or_else(|| "the client's `Config`".to_owned());
        if let Some(user) = &config.user {
            settings += &format!(", user {user:?}");
        }
        Self { settings, has_plugin: config.credentials.exec.is_some(), ignored_keys: config.ignored_keys.clone() }
    }

    /// Adds [`Advice`] to the answer to a request with `credential`, if that is why it was refused.
    pub(super) fn annotate(&self, response: &mut Response<Body>, credential: &Credential) {
        let settings = &self.settings;
        let is_anonymous = credential.authorization.is_none() && credential.certificate.is_none();
        let advice = match response.status() {
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN if is_anonymous => {
                format!("no credential was sent, as none is in effect for {settings}")
            }
            StatusCode::UNAUTHORIZED => format!("the credential is from {settings}; {}", self.remedy(credential)),
            _ => return,
        };
        let sentences = [&[advice], &self.ignored_keys[..]].concat();
        response.extensions_mut().insert(Advice(sentences.join("; ")));
    }

    fn remedy(&self, credential: &Credential) -> &'static str {
        let header = credential.authorization.as_ref().map_or(&[][..], |header| header.as_bytes());
        if header.to_ascii_lowercase().starts_with(b"bearer bearer ") {
            "remove the word Bearer from the token"
        } else if self.has_plugin {
            "sign in again, and check that the exec plugin uses an account of this cluster"
        } else {
            "it may have expired, or be another cluster's"
        }
    }

    /// A misspelled key may be why no connection could be made.
    pub(super) fn explain(&self, error: Error) -> Error {
        if self.ignored_keys.is_empty() || !matches!(error.kind(), ErrorKind::Tls | ErrorKind::Connect) {
            return error;
        }
        error.with_advice(self.ignored_keys.join("; "))
    }
}
