//! [`PatchType`]: the media types of a PATCH request.

use std::fmt;
use std::str::FromStr;

use crate::{Error, ErrorKind, Result};

/// How a patch says what to change.
///
/// ```
/// use apimachinery::patch::PatchType;
///
/// let patch_type = PatchType::from_media_type("application/merge-patch+json; charset=utf-8")?;
/// assert_eq!(patch_type, PatchType::Merge);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PatchType {
    /// JSON Patch (RFC 6902): a list of operations.
    Json,
    /// JSON Merge Patch (RFC 7386): the members that change. Lists are replaced.
    Merge,
    /// Strategic merge patch: a merge patch whose lists merge as the object's type says.
    Strategic,
    /// Server-side apply, in YAML or JSON: all the fields that one manager wants.
    Apply,
    /// Server-side apply, in CBOR.
    ApplyCbor,
}

impl PatchType {
    /// Every type, in the order in which kube-apiserver lists them.
    pub const ALL: &[Self] = &[Self::Json, Self::Merge, Self::Strategic, Self::Apply, Self::ApplyCbor];

    /// The `Content-Type` of a request with such a patch.
    pub const fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json-patch+json",
            Self::Merge => "application/merge-patch+json",
            Self::Strategic => "application/strategic-merge-patch+json",
            Self::Apply => "application/apply-patch+yaml",
            Self::ApplyCbor => "application/apply-patch+cbor",
        }
    }

    /// The type that a `Content-Type` names. Its parameters are ignored.
    pub fn from_media_type(media_type: &str) -> Result<Self> {
        let essence = media_type.split(';').next().unwrap_or_default().trim();
        Self::ALL.iter().copied().find(|known| known.media_type() == essence).ok_or_else(|| {
            let known: Vec<_> = Self::ALL.iter().map(|known| known.media_type()).collect();
            Error::new(ErrorKind::UnsupportedMediaType, "the media type is not that of a patch")
                .with_hint(format!("use one of {}", known.join(", ")))
        })
    }

    /// Whether this is server-side apply, which may create the object.
    pub const fn is_apply(self) -> bool {
        matches!(self, Self::Apply | Self::ApplyCbor)
    }
}

/// The media type.
impl fmt::Display for PatchType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.media_type())
    }
}

/// Reads the media type, as [`from_media_type`](Self::from_media_type) does.
impl FromStr for PatchType {
    type Err = Error;

    fn from_str(media_type: &str) -> Result<Self> {
        Self::from_media_type(media_type)
    }
}
