//! Saving discovery, as one aggregated document that includes the core group.

use super::aggregated::{CLUSTER, CURRENT, Document, NAMESPACED, STALE, VersionEntry};
use super::{CODECS, Discovery};
use crate::codec::{FieldValidation, Format};
use crate::{Error, ErrorKind, Result};

impl Discovery {
    /// The bytes to keep: an `APIGroupDiscoveryList` in JSON. Failed versions are saved as stale.
    pub fn to_cache(&self) -> Result<Vec<u8>> {
        CODECS.encoder(Format::Json).to_vec(&Document::new(self, |_| true))
    }

    /// Reads what [`to_cache`](Self::to_cache) wrote. It is stricter than reading from a server,
    /// since a damaged cache can simply be fetched again.
    pub fn from_cache(bytes: &[u8]) -> Result<Self> {
        let document = read(bytes).map_err(|cause| {
            Error::new(ErrorKind::Discovery, "the discovery cache is damaged")
                .with_hint("delete it, and fetch discovery again")
                .with_causes(vec![cause.clone()])
                .with_source(cause)
        })?;
        let mut discovery = Self::default();
        document.add_to(&mut discovery);
        discovery.put_core_first();
        Ok(discovery)
    }
}

fn read(bytes: &[u8]) -> Result<Document> {
    let decoder = CODECS.decoder().format(Format::Json).field_validation(FieldValidation::Strict);
    let document: Document = (decoder.decode(bytes)?.into_object().downcast())
        .map_err(|_| Error::new(ErrorKind::WrongKind, "expected an APIGroupDiscoveryList"))?;
    for (group, entry) in document.items.iter().enumerate() {
        for (index, version) in entry.versions.iter().enumerate() {
            check(version).map_err(|it| it.in_item(index).in_member("versions").in_item(group).in_member("items"))?;
        }
    }
    Ok(document)
}

fn check(version: &VersionEntry) -> Result<()> {
    if version.freshness != CURRENT && version.freshness != STALE {
        return Err(Error::invalid("expected Current or Stale").in_member("freshness"));
    }
    let Some(index) = version.resources.iter().position(|it| it.scope != NAMESPACED && it.scope != CLUSTER) else {
        return Ok(());
    };
    Err(Error::invalid("expected Namespaced or Cluster").in_member("scope").in_item(index).in_member("resources"))
}
