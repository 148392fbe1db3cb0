//! The aggregated form, in which one document lists groups with all their resources.
//!
//! `v2` and `v2beta1` have the same fields.

use super::{Discovery, Mapping, Version};
use crate::meta::{self, ListMeta, ObjectMeta};
use crate::{GroupVersion, GroupVersionKind, Object, Reflect, Str};

pub(super) const V2BETA1: GroupVersionKind =
    GroupVersionKind::from_static("apidiscovery.k8s.io", "v2beta1", "APIGroupDiscoveryList");

pub(super) const STALE_REASON: &str = "the server marks them as stale";

pub(super) const NAMESPACED: &str = "Namespaced";
pub(super) const CLUSTER: &str = "Cluster";
pub(super) const CURRENT: &str = "Current";
pub(super) const STALE: &str = "Stale";

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "apidiscovery.k8s.io", version = "v2", kind = "APIGroupDiscoveryList")]
pub(super) struct Document {
    #[api(tag = 1, omit_empty)]
    metadata: ListMeta,
    #[api(tag = 2)]
    pub(super) items: Vec<GroupEntry>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub(super) struct GroupEntry {
    #[api(tag = 1, omit_empty)]
    metadata: ObjectMeta,
    #[api(tag = 2, omit_empty)]
    pub(super) versions: Vec<VersionEntry>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub(super) struct VersionEntry {
    #[api(tag = 1)]
    pub(super) version: Str,
    #[api(tag = 2, omit_empty)]
    pub(super) resources: Vec<ResourceEntry>,
    #[api(tag = 3, omit_empty)]
    pub(super) freshness: Str,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub(super) struct ResourceEntry {
    #[api(tag = 1)]
    pub(super) resource: Str,
    #[api(tag = 2, omit_empty)]
    response_kind: Option<Box<meta::GroupVersionKind>>,
    #[api(tag = 3)]
    pub(super) scope: Str,
    #[api(tag = 4)]
    singular_resource: Str,
    #[api(tag = 5, nullable)]
    verbs: Vec<Str>,
    #[api(tag = 6, omit_empty)]
    short_names: Vec<Str>,
    #[api(tag = 7, omit_empty)]
    categories: Vec<Str>,
    #[api(tag = 8, omit_empty)]
    subresources: Vec<SubresourceEntry>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct SubresourceEntry {
    #[api(tag = 1)]
    subresource: Str,
    #[api(tag = 2, omit_empty)]
    response_kind: Option<Box<meta::GroupVersionKind>>,
    #[api(tag = 3, omit_empty)]
    accepted_types: Vec<meta::GroupVersionKind>,
    #[api(tag = 4, nullable)]
    verbs: Vec<Str>,
}

impl Document {
    /// The groups of `discovery` whose names are `wanted`.
    pub(super) fn new(discovery: &Discovery, wanted: impl Fn(&str) -> bool) -> Self {
        let groups = discovery.groups.iter().filter(|(name, _)| wanted(name));
        let items = groups.map(|(name, versions)| GroupEntry {
            metadata: ObjectMeta { name: name.clone(), ..Default::default() },
            versions: versions.values().map(VersionEntry::new).collect(),
        });
        Self { metadata: ListMeta::default(), items: items.collect() }
    }

    pub(super) fn add_to(self, discovery: &mut Discovery) {
        for group in self.items {
            for entry in group.versions {
                let id = GroupVersion::new(&group.metadata.name, &entry.version);
                let version = discovery.version_mut(&id);
                if entry.freshness == STALE {
                    version.fail(STALE_REASON);
                }
                for resource in entry.resources {
                    version.add(resource.into_mapping(&id));
                }
            }
        }
    }
}

impl VersionEntry {
    fn new(version: &Version) -> Self {
        Self {
            version: version.id.version().into(),
            resources: version.resources.values().map(ResourceEntry::new).collect(),
            freshness: if version.error.is_some() { STALE } else { CURRENT }.into(),
        }
    }
}

impl ResourceEntry {
    /// A kind is written even if it is empty, since some releases of client-go crash without one.
    fn new(Mapping(facts): &Mapping) -> Self {
        let subresources = facts.subresources.iter().map(|subresource| SubresourceEntry {
            subresource: subresource.name.clone(),
            response_kind: Some(Box::new(subresource.spelled.clone())),
            accepted_types: subresource.accepted.clone(),
            verbs: subresource.verbs.clone(),
        });
        Self {
            resource: facts.gvr.resource().into(),
            response_kind: Some(Box::new(facts.spelled.clone())),
            scope: if facts.namespaced { NAMESPACED } else { CLUSTER }.into(),
            singular_resource: facts.singular.clone(),
            verbs: facts.verbs.clone(),
            short_names: facts.short_names.clone(),
            categories: facts.categories.clone(),
            subresources: subresources.collect(),
        }
    }

    fn into_mapping(self, version: &GroupVersion) -> Mapping {
        let kind = *self.response_kind.unwrap_or_default();
        let mut mapping = Mapping::bare(version.with_resource(&self.resource), kind, self.scope == NAMESPACED);
        let facts = mapping.edit();
        facts.singular = self.singular_resource;
        facts.verbs = self.verbs;
        facts.short_names = self.short_names;
        facts.categories = self.categories;
        for entry in self.subresources {
            let kind = *entry.response_kind.unwrap_or_default();
            mapping.push_subresource(entry.subresource, kind, entry.accepted_types, entry.verbs);
        }
        mapping
    }
}
