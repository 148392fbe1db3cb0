//! [`Discovery`]: what a server serves, apart from the form of the documents that say so.

mod aggregated;
mod cache;
mod legacy;
mod mapping;
mod read;
mod write;

use std::fmt::Display;
use std::sync::LazyLock;

use indexmap::IndexMap;
pub use mapping::{Mapping, Subresource};
pub use read::DiscoveryReader;

use crate::codec::CodecFactory;
use crate::meta::ServerAddressByClientCIDR;
use crate::scheme::Scheme;
use crate::{Error, ErrorKind, GroupVersion, Str, compare_versions};

/// Reads and writes the documents of both forms.
static CODECS: LazyLock<CodecFactory> = LazyLock::new(|| {
    let builder = Scheme::builder().meta_kinds(GroupVersion::from_static("", "v1"));
    let scheme = builder.kind::<aggregated::Document>().kind_as::<aggregated::Document>(aggregated::V2BETA1).build();
    CodecFactory::new(scheme.expect("the discovery kinds do not contradict each other"))
});

/// The groups, versions and resources of a server, in order of priority.
///
/// A client [loads](Self::load) it and gives it to a [`RestMapper`](crate::rest::RestMapper). A
/// server collects it from its [`Mapping`]s and [writes](Self::document) it.
///
/// ```
/// use apimachinery::GroupVersionResource;
/// use apimachinery::rest::{Discovery, Mapping};
///
/// let pizzas = Mapping::new(GroupVersionResource::new("restaurant.example.com", "v1", "pizzas"), "Pizza", true);
/// let served = Discovery::from_iter([pizzas]);
///
/// let get = |path: &str| served.document(path, Discovery::ACCEPT).map(|found| Some(found?.1));
/// assert_eq!(Discovery::load(get)?, served);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Discovery {
    /// The versions of each group by name, the preferred one first.
    groups: IndexMap<Str, IndexMap<Str, Version>>,
    server_addresses: Vec<ServerAddressByClientCIDR>,
}

#[derive(Clone, Debug, PartialEq)]
struct Version {
    id: GroupVersion,
    resources: IndexMap<Str, Mapping>,
    /// Why its resources are unknown or not to be trusted.
    error: Option<Error>,
}

impl Version {
    fn new(id: GroupVersion) -> Self {
        Self { id, resources: IndexMap::new(), error: None }
    }

    /// The first description of a resource stands.
    fn add(&mut self, mapping: Mapping) {
        self.resources.entry(mapping.gvr().resource().into()).or_insert(mapping);
    }

    fn fail(&mut self, reason: &str) {
        self.error = Some(self.unknown(reason));
    }

    fn unknown(&self, reason: impl Display) -> Error {
        let message = format!("the resources of {} are unknown: {reason}", self.id.to_string().escape_debug());
        Error::new(ErrorKind::Discovery, message)
    }
}

impl Discovery {
    /// The resources of `scheme`, with its order of versions.
    ///
    /// Groups with a stable version come first, so that a retired group does not hide the one that
    /// took its resources over.
    pub fn from_scheme(scheme: &Scheme) -> Self {
        let mut discovery: Self = scheme.resources().map(Mapping::registered).collect();
        for (group, versions) in &mut discovery.groups {
            let order = scheme.versions(group);
            versions.sort_by_cached_key(|_, version| order.iter().position(|known| *known == version.id));
        }
        discovery.groups.sort_by_cached_key(|group, versions| {
            let is_stable = versions.keys().any(|version| compare_versions(version, "v1").is_ge());
            (!group.is_empty(), !is_stable, group.clone())
        });
        discovery
    }

    /// Makes `version` the preferred one of its group, if it is served.
    #[must_use]
    pub fn with_preferred_version(mut self, version: &GroupVersion) -> Self {
        if let Some(versions) = self.groups.get_mut(version.group())
            && let Some(index) = versions.get_index_of(version.version())
        {
            versions.move_index(index, 0);
        }
        self
    }

    /// Marks `version` as stale, as an aggregator does when the server behind it is down.
    #[must_use]
    pub fn with_stale_version(mut self, version: &GroupVersion) -> Self {
        self.version_mut(version).fail(aggregated::STALE_REASON);
        self
    }

    /// Adds an address to those that the legacy document at `/api` lists.
    #[must_use]
    pub fn with_server_address(mut self, client_cidr: &str, address: &str) -> Self {
        let client_cidr = client_cidr.into();
        let server_address = address.into();
        self.server_addresses.push(ServerAddressByClientCIDR { client_cidr, server_address, ..Default::default() });
        self
    }

    /// The groups in order of priority. The core group is the empty string.
    pub fn groups(&self) -> impl Iterator<Item = &str> {
        self.groups.keys().map(Str::as_str)
    }

    /// The versions of `group` that did not [fail](Self::failures), the preferred one first.
    pub fn versions(&self, group: &str) -> impl Iterator<Item = &GroupVersion> + use<'_> {
        let versions = self.groups.get(group).into_iter().flat_map(IndexMap::values);
        versions.filter(|version| version.error.is_none()).map(|version| &version.id)
    }

    /// The version of `group` to use when any will do. It need not have all the group's resources.
    pub fn preferred_version(&self, group: &str) -> Option<&GroupVersion> {
        self.versions(group).next()
    }

    /// Every resource in every version that did not [fail](Self::failures), in order of priority.
    pub fn resources(&self) -> impl Iterator<Item = &Mapping> {
        let current = self.all_versions().filter(|version| version.error.is_none());
        current.flat_map(|version| version.resources.values()).filter(|mapping| mapping.has_kind())
    }

    /// The versions that are stale or could not be read, each with the reason.
    pub fn failures(&self) -> impl Iterator<Item = (&GroupVersion, &Error)> {
        self.all_versions().filter_map(|version| Some((&version.id, version.error.as_ref()?)))
    }

    /// Adds what `other` has beyond this, at a lower priority.
    pub(super) fn merge(&mut self, other: &Self) {
        for theirs in other.all_versions() {
            let is_new = self.version(&theirs.id).is_none();
            let ours = self.version_mut(&theirs.id);
            match (&ours.error, &theirs.error) {
                (None, None) => {
                    for mapping in theirs.resources.values() {
                        ours.add(mapping.clone());
                    }
                }
                (Some(_), None) => *ours = theirs.clone(),
                (_, Some(_)) if is_new => *ours = theirs.clone(),
                (_, Some(_)) => {}
            }
        }
        self.put_core_first();
    }

    /// kubectl prefers the core group to all others, wherever it is listed.
    fn put_core_first(&mut self) {
        if let Some(index) = self.groups.get_index_of("") {
            self.groups.move_index(index, 0);
        }
    }

    fn all_versions(&self) -> impl Iterator<Item = &Version> {
        self.groups.values().flat_map(IndexMap::values)
    }

    fn version(&self, id: &GroupVersion) -> Option<&Version> {
        self.groups.get(id.group())?.get(id.version())
    }

    /// The version `id`, which is added last if it is new.
    fn version_mut(&mut self, id: &GroupVersion) -> &mut Version {
        let versions = self.groups.entry(id.group().into()).or_default();
        versions.entry(id.version().into()).or_insert_with(|| Version::new(id.clone()))
    }
}

/// Groups keep the order in which they first appear, after the core group. Versions are put in
/// [Kubernetes' order](compare_versions) and resources sorted by name, as kube-apiserver lists them.
impl FromIterator<Mapping> for Discovery {
    fn from_iter<I: IntoIterator<Item = Mapping>>(mappings: I) -> Self {
        let mut discovery = Self::default();
        for mapping in mappings {
            discovery.version_mut(&mapping.gvr().group_version()).add(mapping);
        }
        for versions in discovery.groups.values_mut() {
            versions.sort_by(|a, _, b, _| compare_versions(b, a));
            for version in versions.values_mut() {
                version.resources.sort_keys();
            }
        }
        discovery.put_core_first();
        discovery
    }
}

/// The order of groups and versions counts, since it is their priority.
impl PartialEq for Discovery {
    fn eq(&self, other: &Self) -> bool {
        self.all_versions().eq(other.all_versions()) && self.server_addresses == other.server_addresses
    }
}
