//! [`MediaType`] and [`View`]: one form of a response, as `Accept` and `Content-Type` spell it.

use std::fmt;
use std::str::FromStr;

use super::header::ContentType;
use crate::base::error::Subject;
use crate::codec::Format;
use crate::{Error, ErrorKind, Result};

const CBOR_SEQUENCE: &str = "application/cbor-seq";

/// What a response holds in place of the object: the parameters `g`, `v` and `as` of a media type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum View {
    /// The object itself.
    #[default]
    Object,
    /// A [`Table`](crate::meta::Table), which exists in JSON and YAML only.
    Table,
    /// A [`PartialObjectMetadata`](crate::meta::PartialObjectMetadata), also in each watch event.
    Metadata,
    /// A list of them.
    MetadataList,
    /// Aggregated discovery, at `/api` and `/apis`.
    AggregatedDiscovery,
}

impl View {
    const ALL: [Self; 5] = [Self::Object, Self::Table, Self::Metadata, Self::MetadataList, Self::AggregatedDiscovery];

    /// The values of `g`, `v` and `as`.
    fn parameters(self) -> Option<[&'static str; 3]> {
        match self {
            Self::Object => None,
            Self::Table => Some(["meta.k8s.io", "v1", "Table"]),
            Self::Metadata => Some(["meta.k8s.io", "v1", "PartialObjectMetadata"]),
            Self::MetadataList => Some(["meta.k8s.io", "v1", "PartialObjectMetadataList"]),
            Self::AggregatedDiscovery => Some(["apidiscovery.k8s.io", "v2", "APIGroupDiscoveryList"]),
        }
    }

    /// The view that a media type's parameters name, if it is a known one.
    pub(super) fn named<'a>(parameter: impl Fn(&str) -> Option<&'a str>) -> Option<Self> {
        let given = ["g", "v", "as"].map(parameter);
        Self::ALL.into_iter().find(|view| view.parameters().map_or([None; 3], |values| values.map(Some)) == given)
    }
}

/// A format, with the parameters that Kubernetes gives meaning to. It parses from a
/// `Content-Type`, and prints as one entry of an `Accept`.
///
/// ```
/// use apimachinery::codec::{Format, MediaType, View};
///
/// let table = MediaType::new(Format::Json).with_view(View::Table);
/// assert_eq!(
///     MediaType::accept([table, Format::Json.into()]),
///     "application/json;g=meta.k8s.io;v=v1;as=Table,application/json"
/// );
///
/// let received: MediaType = "application/cbor-seq".parse()?;
/// assert_eq!(received.format(), Format::Cbor);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MediaType {
    format: Format,
    view: View,
}

impl MediaType {
    /// The object itself, in `format`.
    pub const fn new(format: Format) -> Self {
        Self { format, view: View::Object }
    }

    /// The same format, holding `view`.
    #[must_use]
    pub const fn with_view(self, view: View) -> Self {
        Self { view, ..self }
    }

    /// The format.
    pub const fn format(self) -> Format {
        self.format
    }

    /// The view. A server's `Content-Type` names only [`View::AggregatedDiscovery`]; the others
    /// show in the kind of the body.
    pub const fn view(self) -> View {
        self.view
    }

    /// The `Accept` header that asks for the first of `choices` that the server has.
    pub fn accept(choices: impl IntoIterator<Item = Self>) -> String {
        Vec::from_iter(choices.into_iter().map(|choice| choice.to_string())).join(",")
    }

    /// The `Content-Type` that kube-apiserver answers with.
    pub(super) fn content_type(self, is_watch: bool) -> &'static str {
        macro_rules! discovery {
            ($essence:literal) => {
                concat!($essence, ";g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList")
            };
        }
        match (self.format, self.view) {
            (Format::Protobuf, _) if is_watch => "application/vnd.kubernetes.protobuf;stream=watch",
            (Format::Cbor, _) if is_watch => CBOR_SEQUENCE,
            (Format::Json, View::AggregatedDiscovery) => discovery!("application/json"),
            (Format::Yaml, View::AggregatedDiscovery) => discovery!("application/yaml"),
            (Format::Protobuf, View::AggregatedDiscovery) => discovery!("application/vnd.kubernetes.protobuf"),
            (Format::Cbor, View::AggregatedDiscovery) => discovery!("application/cbor"),
            (format, _) => format.media_type(),
        }
    }
}

impl From<Format> for MediaType {
    fn from(format: Format) -> Self {
        Self::new(format)
    }
}

impl FromStr for MediaType {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parsed = ContentType::parse(text).ok_or_else(|| Error::syntax("the media type is malformed"))?;
        let is_sequence = parsed.essence.eq_ignore_ascii_case(CBOR_SEQUENCE);
        let format = if is_sequence { Format::Cbor } else { Format::from_media_type(parsed.essence)? };
        let view = View::named(|name| parsed.parameters.get(name).map(String::as_str)).ok_or_else(|| {
            Error::new(ErrorKind::Unsupported, "the media type's `g`, `v` and `as` name no known view")
                .about(Subject::InputFormat)
        })?;
        Ok(Self { format, view })
    }
}

impl fmt::Display for MediaType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.format.media_type())?;
        self.view.parameters().map_or(Ok(()), |[group, version, kind]| write!(f, ";g={group};v={version};as={kind}"))
    }
}
