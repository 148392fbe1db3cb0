//! [`Format`]: the wire formats, their media types, and telling them apart.

use std::fmt;
use std::str::FromStr;

use crate::base::error::Subject;
use crate::protobuf::envelope;
use crate::{Error, ErrorKind, Result, cbor};

/// A wire format.
///
/// ```
/// use apimachinery::codec::Format;
///
/// assert_eq!(Format::from_media_type("Application/JSON; charset=utf-8")?, Format::Json);
/// assert_eq!(Format::detect(b"kind: Pod"), Format::Yaml);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `application/json`.
    Json,
    /// `application/yaml`, as Kubernetes reads it: version 1.1, within JSON's data model.
    Yaml,
    /// `application/vnd.kubernetes.protobuf`: a message in an envelope that names its kind.
    Protobuf,
    /// `application/cbor`, which is detected by the self-describe tag that Kubernetes starts it with.
    Cbor,
}

impl Format {
    /// Every format, in the order in which kube-apiserver offers them.
    pub const ALL: &[Self] = &[Self::Json, Self::Yaml, Self::Protobuf, Self::Cbor];

    /// The media type, without parameters.
    pub const fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Yaml => "application/yaml",
            Self::Protobuf => "application/vnd.kubernetes.protobuf",
            Self::Cbor => "application/cbor",
        }
    }

    /// The format that a media type names, whatever its case and its parameters.
    pub fn from_media_type(media_type: &str) -> Result<Self> {
        let essence = media_type.split(';').next().unwrap_or_default().trim();
        Self::ALL.iter().copied().find(|format| essence.eq_ignore_ascii_case(format.media_type())).ok_or_else(|| {
            let known: Vec<&str> = Self::ALL.iter().map(|format| format.media_type()).collect();
            Error::new(ErrorKind::Unsupported, format!("the media type {essence:?} is not supported"))
                .about(Subject::InputFormat)
                .with_hint(format!("use one of {}", known.join(", ")))
        })
    }

    /// The format that `bytes` start like. YAML in flow style starts like JSON; a decoder that is
    /// left to detect the format tries both.
    pub fn detect(bytes: &[u8]) -> Self {
        // Byte order marks, and the zero halves of UTF-16.
        let is_filler = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, 0 | 0xEF | 0xBB | 0xBF | 0xFE | 0xFF);
        match bytes.iter().find(|byte| !is_filler(byte)) {
            _ if bytes.starts_with(envelope::MAGIC) => Self::Protobuf,
            _ if bytes.starts_with(cbor::MAGIC) => Self::Cbor,
            Some(b'{') => Self::Json,
            _ => Self::Yaml,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Json => "JSON",
            Self::Yaml => "YAML",
            Self::Protobuf => "protobuf",
            Self::Cbor => "CBOR",
        })
    }
}

/// Reads the name that a format prints as, in any case. For media types, see [`Format::from_media_type`].
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|format| format.to_string().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| Error::invalid("expected json, yaml, protobuf or cbor"))
    }
}
