//! [`Item`]: an object as the cluster wrote it, and [`Kind`]: what is known about its resource.
//!
//! An object stays JSON text. No type is involved, so no field can be lost.

use apimachinery::meta::RawExtension;
use apimachinery::{Map, Reflect, Str, json};
use bytes::Bytes;
use http::HeaderValue;

use crate::{Error, ErrorKind};

pub(super) struct Item {
    /// Empty if the resource has no namespaces.
    pub(super) namespace: Str,
    pub(super) name: Str,
    pub(super) labels: Map<Str>,
    pub(super) revision: u64,
    /// It has `kind` and `apiVersion`.
    pub(super) json: Bytes,
}

/// The part of an object that the proxy reads.
#[derive(Reflect)]
struct Head {
    kind: Str,
    metadata: HeadMetadata,
}

#[derive(Reflect)]
struct HeadMetadata {
    name: Str,
    namespace: Str,
    resource_version: Str,
    labels: Map<Str>,
}

impl Item {
    pub(super) fn parse(text: &[u8], kind: &Kind) -> Result<Self, Error> {
        let head: Head = json::from_slice(text)?;
        // The items of a built-in list do not say what they are.
        let json = match text.trim_ascii_start().strip_prefix(b"{") {
            Some(members) if head.kind.is_empty() => [kind.opening.as_bytes(), members].concat().into(),
            _ => Bytes::copy_from_slice(text),
        };
        let HeadMetadata { name, namespace, resource_version, labels } = head.metadata;
        Ok(Self { namespace, name, labels, revision: revision(&resource_version)?, json })
    }

    pub(super) fn key(&self) -> String {
        key(&self.namespace, &self.name)
    }

    /// The object with another resource version.
    pub(super) fn json_at(&self, revision: u64) -> Result<Vec<u8>, Error> {
        let mut object: Map<RawExtension> = json::from_slice(&self.json)?;
        let mut metadata: Map<RawExtension> = object.remove("metadata").unwrap_or_default().parse()?;
        metadata.insert("resourceVersion", RawExtension::new(&revision.to_string())?);
        object.insert("metadata", RawExtension::new(&metadata)?);
        Ok(json::to_vec(&object)?)
    }
}

/// Keys sort as etcd's do, which is the order of a list.
pub(super) fn key(namespace: &str, name: &str) -> String {
    format!("{namespace}/{name}")
}

pub(super) fn revision(text: &str) -> Result<u64, Error> {
    match text.parse() {
        Ok(revision) if !text.starts_with('+') => Ok(revision),
        _ => Err(Error::new(ErrorKind::Response, "a resource version is not a number")),
    }
}

#[derive(Default)]
pub(super) struct Kind {
    pub(super) is_namespaced: bool,
    /// How an object starts: `{"kind":"Pod","apiVersion":"v1",`.
    pub(super) opening: String,
    /// How a list starts.
    pub(super) list_opening: String,
    /// What the cluster says with each answer, as for a deprecated version.
    pub(super) warnings: Vec<HeaderValue>,
}

pub(super) fn opening(kind: &Str, api_version: &Str) -> Result<String, Error> {
    Ok(format!(r#"{{"kind":{},"apiVersion":{},"#, json::to_string(kind)?, json::to_string(api_version)?))
}
