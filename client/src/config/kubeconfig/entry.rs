//! [`Entry`]: a cluster, a user or a context, with the file that it came from.

use std::fmt;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::config::{Pem, files, invalid};
use crate::{Error, Result};

/// Where a kubeconfig was read from.
#[derive(Clone)]
pub(super) enum Source {
    File(PathBuf),
    Text,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => write!(f, "kubeconfig {}", path.display()),
            Self::Text => f.write_str("kubeconfig"),
        }
    }
}

#[derive(Clone)]
pub(super) struct Entry<T> {
    pub(super) source: Source,
    /// "cluster", "user" or "context".
    pub(super) noun: &'static str,
    pub(super) name: String,
    pub(super) settings: T,
}

impl<T> fmt::Display for Entry<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} {:?}", self.source, self.noun, self.name)
    }
}

impl<T> Entry<T> {
    pub(super) fn error(&self, message: impl fmt::Display) -> Error {
        invalid(self, message)
    }

    /// The absolute form of a path in this entry. A relative one counts from the entry's own file.
    pub(super) fn locate(&self, field: &str, path: &str) -> Result<PathBuf> {
        let folder = match &self.source {
            Source::File(file) => file.parent().unwrap_or(file),
            Source::Text => Path::new("."),
        };
        files::locate(folder, Path::new(path))
            .map_err(|error| self.error(format_args!("cannot find the folder of `{field}`")).with_source(error))
    }

    /// [`locate`](Self::locate), for a file that must be there.
    pub(super) fn readable_file(&self, field: &str, path: &str) -> Result<PathBuf> {
        let located = self.locate(field, path)?;
        let Err(error) = files::check_readable(&located) else { return Ok(located) };
        let message = if files::is_content(path) {
            let other = if field == "tokenFile" { "`token`".to_owned() } else { format!("`{field}-data`, in base64") };
            format!("`{field}` takes a path, but seems to hold the content, which belongs in {other}")
        } else if path.starts_with(['~', '$']) {
            format!("cannot read `{field}` at {} (~ and variables are not expanded)", located.display())
        } else {
            format!("cannot read `{field}` at {}", located.display())
        };
        Err(self.error(message).with_source(error))
    }

    /// The PEM that is named by `field`, or given in `field-data`.
    pub(super) fn pem(&self, field: &str, path: &str, data: &[u8]) -> Result<Option<Pem>> {
        match (path, data) {
            ("", []) => Ok(None),
            (_, []) => Ok(Some(Pem::File(self.readable_file(field, path)?))),
            // The words that kubectl prints in place of a secret happen to be base64.
            ("", _) if matches!(BASE64_STANDARD.encode(data).as_str(), "DATA+OMITTED" | "REDACTED") => {
                Err(self.error(format_args!("`{field}-data` is a placeholder; use `kubectl config view --raw`")))
            }
            ("", _) => Ok(Some(Pem::Data(data.to_vec()))),
            _ => Err(self.error(format_args!("both `{field}` and `{field}-data` are set; remove one"))),
        }
    }
}

/// A kubeconfig does not tell an empty setting from an absent one.
pub(super) fn non_empty(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}
