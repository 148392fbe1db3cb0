//! The legacy form, in which every version has a document of its own.

use indexmap::IndexMap;

use super::mapping::spell;
use super::{Mapping, Version};
use crate::meta::{self, APIGroup, APIResource, APIResourceList, GroupVersionForDiscovery};
use crate::{GroupVersion, Str};

/// The versions of `group`, the preferred one first.
pub(super) fn versions_of(group: &APIGroup) -> Vec<GroupVersion> {
    let mut versions: Vec<_> = group.versions.iter().map(|it| GroupVersion::new(&group.name, &it.version)).collect();
    versions.sort_by_key(|version| group.preferred_version.version != version.version());
    versions
}

pub(super) fn group(name: &str, versions: &IndexMap<Str, Version>) -> APIGroup {
    let entry = |version: &Version| GroupVersionForDiscovery {
        group_version: version.id.to_string().into(),
        version: version.id.version().into(),
        ..Default::default()
    };
    let versions: Vec<_> = versions.values().map(entry).collect();
    let preferred_version = versions.first().cloned().unwrap_or_default();
    APIGroup { name: name.into(), versions, preferred_version, ..Default::default() }
}

/// Adds the resources of `list` to `version`. A subresource may come before its parent, or lack one.
pub(super) fn read_resources(list: APIResourceList, version: &mut Version) {
    let (subresources, resources): (Vec<_>, Vec<_>) = list.resources.into_iter().partition(|it| it.name.contains('/'));
    for entry in resources {
        let kind = spell(&entry.group, &entry.version, &entry.kind);
        let mut mapping = Mapping::bare(version.id.with_resource(&entry.name), kind, entry.namespaced);
        let facts = mapping.edit();
        facts.singular = entry.singular_name;
        facts.verbs = entry.verbs;
        facts.short_names = entry.short_names;
        facts.categories = entry.categories;
        facts.storage_version_hash = entry.storage_version_hash;
        version.add(mapping);
    }
    for entry in subresources {
        let (parent, name) = entry.name.split_once('/').unwrap_or_default();
        let holder = || Mapping::bare(version.id.with_resource(parent), spell("", "", ""), entry.namespaced);
        let kind = spell(&entry.group, &entry.version, &entry.kind);
        let parent = version.resources.entry(parent.into()).or_insert_with(holder);
        parent.push_subresource(name.into(), kind, Vec::new(), entry.verbs);
    }
}

pub(super) fn resource_list(version: &Version) -> APIResourceList {
    let id = &version.id;
    let mut resources = Vec::new();
    for mapping @ Mapping(facts) in version.resources.values() {
        let entry = |name: Str, kind: &meta::GroupVersionKind, verbs: &[Str]| {
            // This form names the group and the version of a kind only where they are not the list's.
            let is_local = kind.group == id.group() && kind.version == id.version();
            let (group, version) =
                if is_local { Default::default() } else { (kind.group.clone(), kind.version.clone()) };
            let kind = kind.kind.clone();
            let namespaced = facts.namespaced;
            let verbs = verbs.to_vec();
            APIResource { name, namespaced, group, version, kind, verbs, ..Default::default() }
        };
        if mapping.has_kind() || facts.subresources.is_empty() {
            resources.push(APIResource {
                singular_name: facts.singular.clone(),
                short_names: facts.short_names.clone(),
                categories: facts.categories.clone(),
                storage_version_hash: facts.storage_version_hash.clone(),
                ..entry(facts.gvr.resource().into(), &facts.spelled, &facts.verbs)
            });
        }
        for subresource in &facts.subresources {
            let name = format!("{}/{}", facts.gvr.resource(), subresource.name);
            resources.push(entry(name.into(), &subresource.spelled, &subresource.verbs));
        }
    }
    APIResourceList { group_version: id.to_string().into(), resources, ..Default::default() }
}
