//! [`Stored`]: the credentials that are in the settings, or in files that the settings name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use http::HeaderValue;
use percent_encoding::percent_decode_str;
use rustls::sign::CertifiedKey;

use super::{Credential, authorization, bearer, files, invalid, pem};
use crate::Result;
use crate::config::{Config, Pem};

pub(super) struct Stored {
    /// From a token, or from a name and a password.
    authorization: Option<HeaderValue>,
    token_file: Option<PathBuf>,
    certificate_and_key: Option<(Pem, Pem)>,
}

impl Stored {
    pub(super) fn new(config: &Config) -> Result<Self> {
        let credentials = &config.credentials;
        let token = credentials.token.as_ref().filter(|token| !token.expose().is_empty());
        let username = credentials.username.as_ref().filter(|name| !name.is_empty());
        if username.is_some() && (token.is_some() || credentials.token_file.is_some()) {
            return Err(invalid("there is both a token and a username, and only one can be sent"));
        }
        let authorization = match (token, username) {
            (Some(token), _) => Some(bearer(token.expose(), "the token")?),
            (None, Some(username)) => {
                let password = credentials.password.as_ref().map_or("", |password| password.expose());
                Some(basic(format!("{username}:{password}").as_bytes())?)
            }
            (None, None) if credentials.token_file.is_none() => basic_from_url(&config.server)?,
            (None, None) => None,
        };
        let certificate_and_key = match (&credentials.client_certificate, &credentials.client_key) {
            (Some(certificate), Some(key)) => Some((certificate.clone(), key.clone())),
            (Some(_), None) => return Err(invalid("there is a client certificate, but no client key")),
            // kubectl ignores a key that has no certificate.
            (None, _) => None,
        };
        Ok(Self { authorization, token_file: credentials.token_file.clone(), certificate_and_key })
    }

    pub(super) fn has_files(&self) -> bool {
        self.token_file.is_some() || matches!(self.certificate_and_key, Some((Pem::File(_), _) | (_, Pem::File(_))))
    }

    /// The first reading, which must succeed. A token in the settings stands in for a file that cannot be read.
    pub(super) fn read(&self) -> Result<Credential> {
        let authorization = match self.read_authorization() {
            Err(_) if self.authorization.is_some() => self.authorization.clone(),
            read => read?,
        };
        Ok(Credential { authorization, certificate: self.read_certificate()?, serial: 0 })
    }

    /// A later reading. A file may be missing or half written while it is rotated, and then its last content stays.
    pub(super) fn reread(&self, mut credential: Credential) -> Credential {
        match self.read_authorization() {
            Ok(authorization) => credential.authorization = authorization,
            Err(error) => tracing::warn!("keeping the last token: {error}"),
        }
        match self.read_certificate() {
            Ok(certificate) => credential.certificate = certificate,
            Err(error) => tracing::warn!("keeping the last client certificate: {error}"),
        }
        credential
    }

    fn read_authorization(&self) -> Result<Option<HeaderValue>> {
        match &self.token_file {
            Some(path) => read_token(path).map(Some),
            None => Ok(self.authorization.clone()),
        }
    }

    fn read_certificate(&self) -> Result<Option<Arc<CertifiedKey>>> {
        self.certificate_and_key.as_ref().map(|(certificate, key)| pem::certified_key(certificate, key)).transpose()
    }
}

fn read_token(path: &Path) -> Result<HeaderValue> {
    let name = format!("the token file {}", path.display());
    bearer(&files::text(&files::read(path, &name)?), &name)
}

fn basic(name_and_password: &[u8]) -> Result<HeaderValue> {
    authorization(&format!("Basic {}", BASE64_STANDARD.encode(name_and_password)), "the username")
}

/// kubectl sends the `name:password@` of a server's URL if it has no other header to send.
fn basic_from_url(server: &http::Uri) -> Result<Option<HeaderValue>> {
    let Some((user, _)) = server.authority().and_then(|authority| authority.as_str().rsplit_once('@')) else {
        return Ok(None);
    };
    let mut name_and_password: Vec<u8> = percent_decode_str(user).collect();
    if !user.contains(':') {
        name_and_password.push(b':');
    }
    basic(&name_and_password).map(Some)
}
