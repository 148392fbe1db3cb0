//! Writing the document that a server answers a discovery request with.

use super::{CODECS, Discovery, aggregated, legacy};
use crate::codec::{Format, MediaType, View};
use crate::meta::{APIGroupList, APIVersions};
use crate::{GroupVersion, GroupVersionKind, Kind, Result};

impl Discovery {
    /// The `Content-Type` and the body that kube-apiserver answers with, or `None` if there is no
    /// such document. `accept` is the request's header, which chooses the form and the format.
    ///
    /// The paths are `/api`, `/api/VERSION`, `/apis`, `/apis/GROUP` and `/apis/GROUP/VERSION`, with
    /// or without a final `/`. Asking for a [failed](Self::failures) version gives its error, which
    /// a server answers with 503.
    pub fn document(&self, path: &str, accept: &str) -> Result<Option<(&'static str, Vec<u8>)>> {
        let segments: Vec<&str> = path.strip_suffix('/').unwrap_or(path).splitn(5, '/').collect();
        let views = match segments.as_slice() {
            ["", "api" | "apis"] => Some(View::AggregatedDiscovery),
            ["", "api", _] | ["", "apis", _] | ["", "apis", _, _] => None,
            _ => return Ok(None),
        };
        let negotiated = CODECS.endpoint().views(views).negotiate(accept)?;
        Ok(self.body(&segments, negotiated.media_type())?.map(|body| (negotiated.content_type(), body)))
    }

    fn body(&self, segments: &[&str], media_type: MediaType) -> Result<Option<Vec<u8>>> {
        let format = media_type.format();
        match (segments, media_type.view()) {
            (["", root @ ("api" | "apis")], View::AggregatedDiscovery) => {
                let document = aggregated::Document::new(self, |group| group.is_empty() == (*root == "api"));
                encode(&document, &aggregated::Document::GVK, format)
            }
            (["", "api"], _) => {
                let Some(versions) = self.groups.get("") else { return Ok(None) };
                let document = APIVersions {
                    versions: versions.keys().cloned().collect(),
                    server_address_by_client_cidrs: self.server_addresses.clone(),
                    ..Default::default()
                };
                encode_legacy(&document, "", format)
            }
            (["", "apis"], _) => {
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
        match &version.error {
            Some(error) => Err(error.clone()),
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
