//! [`CustomResource`]: what a scheme says about each resource that a CRD defines.

use std::collections::BTreeMap;

use apimachinery::rest::{Discovery, Mapping};
use apimachinery::scheme::Scheme;
use apimachinery::{GroupKind, GroupVersionKind};

use crate::Error;
use crate::serving::config_error;

pub(crate) struct CustomResource {
    /// One of its versions. They all have the same plural and scope.
    pub(super) mapping: Mapping,
    /// The preferred one is first.
    pub(crate) versions: Vec<GroupVersionKind>,
    /// Whether it has several versions, and the scheme converts between them.
    pub(super) is_converted: bool,
}

impl CustomResource {
    /// The name of its CRD.
    pub(crate) fn name(&self) -> String {
        format!("{}.{}", self.mapping.gvr().resource(), self.mapping.gvr().group())
    }

    pub(crate) fn kind(&self) -> GroupKind {
        self.mapping.gvk().group_kind()
    }
}

/// Whether `group` is not Kubernetes' own. The group decides and not the type, since a program may declare a type
/// of its own for a built-in kind.
pub(super) fn is_custom(group: &str) -> bool {
    let is_under = |domain: &str| group.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
    group.contains('.') && !is_under("k8s.io") && !is_under("kubernetes.io")
}

/// The custom resources of `scheme`, and those that the user has `named`, in the order of their names.
pub(crate) fn custom_resources(scheme: &Scheme, named: &[Mapping]) -> Vec<CustomResource> {
    let discovery = Discovery::from_scheme(scheme);
    let registered = discovery.resources().filter(|mapping| is_custom(mapping.gvk().group()));
    let mut resources = BTreeMap::new();
    for mapping in registered.chain(named) {
        let gvk = mapping.gvk();
        let versions = scheme.versions(gvk.group()).iter().map(|version| version.with_kind(gvk.kind()));
        let versions: Vec<_> = versions.filter(|version| scheme.recognizes(version)).collect();
        let is_converted = versions.len() > 1 && versions.iter().any(|version| scheme.hub_of(version).is_some());
        let resource = CustomResource { mapping: mapping.clone(), versions, is_converted };
        resources.entry(resource.name()).or_insert(resource);
    }
    resources.into_values().collect()
}

/// The kinds of `scheme` that a CRD could define, whether or not their resources are known.
pub(crate) fn custom_kinds(scheme: &Scheme) -> Vec<GroupVersionKind> {
    let mut kinds = scheme.gvks();
    kinds.retain(|gvk| {
        let is_list =
            gvk.kind().strip_suffix("List").is_some_and(|item| scheme.recognizes(&gvk.group_version().with_kind(item)));
        // Options and `Status` are registered under custom groups too.
        let is_built_in = scheme.new_object(gvk).is_ok_and(|object| object.is_built_in());
        is_custom(gvk.group()) && !gvk.is_internal() && !is_list && !is_built_in
    });
    kinds
}

/// A webhook is registered by the plural of its resource. Without that, a kind's functions would silently never run.
pub(super) fn check_none_is_missing(scheme: &Scheme, resources: &[CustomResource]) -> Result<(), Error> {
    for gvk in custom_kinds(scheme) {
        let is_other_version =
            |other: &GroupVersionKind| other.group_kind() == gvk.group_kind() && !other.is_internal();
        let has_functions = scheme.validates(&gvk)
            || scheme.has_default_functions(&gvk)
            || scheme.convertible(&gvk).iter().any(is_other_version);
        if has_functions && !resources.iter().any(|resource| resource.kind() == gvk.group_kind()) {
            return Err(config_error(format!(
                "`{gvk}` needs a webhook, but the scheme does not know its resource; \
                 register it with `SchemeBuilder::resource`, or name it with `Webhooks::resource`"
            )));
        }
    }
    Ok(())
}
