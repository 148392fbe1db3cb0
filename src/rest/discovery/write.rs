//! Writing the document that a server answers a discovery request with.

use super::{CODECS, Discovery, aggregated, legacy};
use crate::codec::Format;
use crate::meta::{APIGroupList, APIVersions};
use crate::{GroupVersion, GroupVersionKind, Kind, Result};

/// The form in which `/api` and `/apis` are answered. Deeper paths have only the legacy form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DiscoveryForm {
    /// Lists of groups and versions, with a further document for each version.
    Legacy,
    /// Everything at once, as `apidiscovery.k8s.io/v2`.
    Aggregated,
    /// The same as `apidiscovery.k8s.io/v2beta1`, which clients before 1.30 ask for.
    AggregatedV2Beta1,
}

impl DiscoveryForm {
    /// The form for a request whose `Accept` header names `kind` with `g`, `v` and `as`, if any.
    pub fn from_kind(kind: Option<&GroupVersionKind>) -> Option<Self> {
        [Self::Legacy, Self::Aggregated, Self::AggregatedV2Beta1].into_iter().find(|form| form.kind().as_ref() == kind)
    }

    /// The kind that `Accept` and `Content-Type` name for this form; none for the legacy one.
    pub fn kind(self) -> Option<GroupVersionKind> {
        match self {
            Self::Legacy => None,
            Self::Aggregated => Some(aggregated::Document::GVK),
            Self::AggregatedV2Beta1 => Some(aggregated::V2BETA1),
        }
    }

    /// The `Content-Type` of `/api` and `/apis`. client-go tells the forms apart by it alone.
    pub fn content_type(self, format: Format) -> String {
        let media_type = format.media_type();
        match self.kind() {
            None => media_type.to_owned(),
            Some(kind) => format!("{media_type};g={};v={};as={}", kind.group(), kind.version(), kind.kind()),
        }
    }
}

impl Discovery {
    /// The body that kube-apiserver sends for `path`, or `None` if there is no such document.
    ///
    /// The paths are `/api`, `/api/VERSION`, `/apis`, `/apis/GROUP` and `/apis/GROUP/VERSION`, with
    /// or without a final `/`. Asking for a [failed](Self::failures) version gives its error, which
    /// a server answers with 503.
    pub fn document(&self, path: &str, form: DiscoveryForm, format: Format) -> Result<Option<Vec<u8>>> {
        let segments: Vec<&str> = path.strip_suffix('/').unwrap_or(path).splitn(5, '/').collect();
        match (segments.as_slice(), form.kind()) {
            (["", root @ ("api" | "apis")], Some(kind)) => {
                let document = aggregated::Document::new(self, |group| group.is_empty() == (*root == "api"));
                encode(&document, &kind, format)
            }
            (["", "api"], None) => {
                let Some(versions) = self.groups.get("") else { return Ok(None) };
                let document = APIVersions {
                    versions: versions.keys().cloned().collect(),
                    server_address_by_client_cidrs: self.server_addresses.clone(),
                    ..Default::default()
                };
                encode_legacy(&document, "", format)
            }
            (["", "apis"], None) => {
                let named = self.groups.iter().filter(|(name, _)| !name.is_empty());
                let groups = named.map(|(name, versions)| legacy::group(name, versions)).collect();
                encode(&APIGroupList { groups, ..Default::default() }, &APIGroupList::GVK, format)
            }
            (["", "apis", "", ..], _) => Ok(None),
            (["", "apis", group], _) => match self.groups.get(*group) {
                Some(versions) => encode_legacy(&legacy::group(group, versions), group, format),
                None => Ok(None),
            },
            (["", "api", version], _) => self.resource_list(&GroupVersion::new("", version), format),
            (["", "apis", group, version], _) => self.resource_list(&GroupVersion::new(group, version), format),
            _ => Ok(None),
        }
    }

    fn resource_list(&self, id: &GroupVersion, format: Format) -> Result<Option<Vec<u8>>> {
        let Some(version) = self.version(id) else { return Ok(None) };
        match &version.failure {
            Some(failure) => Err(failure.clone()),
            None => encode_legacy(&legacy::resource_list(version), id.group(), format),
        }
    }
}

/// The documents of the two oldest groups have no `apiVersion`, as in Kubernetes 1.1.
fn encode_legacy<T: Kind>(document: &T, group: &str, format: Format) -> Result<Option<Vec<u8>>> {
    let version = if matches!(group, "" | "extensions") { "" } else { "v1" };
    encode(document, &T::GVK.group_kind().with_version(version), format)
}

fn encode(document: &impl Kind, gvk: &GroupVersionKind, format: Format) -> Result<Option<Vec<u8>>> {
    let mut body = Vec::new();
    CODECS.encoder(format).encode_as(document, gvk, &mut body)?;
    Ok(Some(body))
}
