//! [`Mapping`]: one served resource, and the kind of its objects.

use std::sync::Arc;

use crate::object::traits::SubresourceFacts;
use crate::rest::ResourcePath;
use crate::scheme::ResourceInfo;
use crate::{GroupVersionKind, GroupVersionResource, Resource, Scope, Str, meta};

const STANDARD_VERBS: [&str; 8] = ["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"];
const SUBRESOURCE_VERBS: [&str; 3] = ["get", "patch", "update"];

/// One resource in one version: its kind, its scope, its other names and what can be done with it.
///
/// A client gets it from a [`RestMapper`](crate::rest::RestMapper). A server builds one for each
/// resource, and collects them into a [`Discovery`](crate::rest::Discovery). Clones are cheap.
///
/// ```
/// use apimachinery::GroupVersionResource;
/// use apimachinery::rest::Mapping;
///
/// let gvr = GroupVersionResource::from_static("restaurant.example.com", "v1", "pizzas");
/// let pizzas = Mapping::new(gvr, "Pizza", true).with_short_names(["pz"]).with_status();
/// assert!(pizzas.supports("watch") && pizzas.subresource("status").is_some());
/// assert_eq!(pizzas.path().namespace("shop").build()?, "/apis/restaurant.example.com/v1/namespaces/shop/pizzas");
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mapping(pub(super) Arc<Facts>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Facts {
    pub(super) gvr: GroupVersionResource,
    /// Its kind is empty if only the subresources are served.
    pub(super) gvk: GroupVersionKind,
    /// The kind as discovery spells it. Servers differ in whether they repeat the group and version.
    pub(super) spelled: meta::GroupVersionKind,
    pub(super) namespaced: bool,
    pub(super) singular: Str,
    pub(super) verbs: Vec<Str>,
    pub(super) short_names: Vec<Str>,
    pub(super) categories: Vec<Str>,
    pub(super) subresources: Vec<Subresource>,
    pub(super) storage_version_hash: Str,
}

/// A part of an object that has a URL of its own, such as `status`, `scale` or `log`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subresource {
    pub(super) name: Str,
    gvk: GroupVersionKind,
    pub(super) spelled: meta::GroupVersionKind,
    pub(super) accepted: Vec<meta::GroupVersionKind>,
    pub(super) verbs: Vec<Str>,
}

/// A kind as discovery spells it, where an empty group and version stand for the resource's own.
pub(super) fn spell(group: &str, version: &str, kind: &str) -> meta::GroupVersionKind {
    meta::GroupVersionKind { group: group.into(), version: version.into(), kind: kind.into(), ..Default::default() }
}

fn names(names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Str> {
    names.into_iter().map(|name| name.as_ref().into()).collect()
}

impl Mapping {
    /// The resource `gvr`, whose objects are of `kind`, with the eight standard verbs.
    pub fn new(gvr: GroupVersionResource, kind: &str, namespaced: bool) -> Self {
        Self::bare(gvr, spell("", "", kind), namespaced).with_singular(&kind.to_lowercase()).with_verbs(STANDARD_VERBS)
    }

    /// The names and scope of `R`, with the eight standard verbs. A built-in kind also has the subresources
    /// that kube-apiserver serves for it.
    pub fn of<R: Resource>() -> Self {
        Self::new(R::gvr(), R::GVK.kind(), R::Scope::NAMESPACED)
            .with_singular(R::SINGULAR)
            .with_short_names(R::SHORT_NAMES)
            .with_categories(R::CATEGORIES)
            .with_subresources(R::SUBRESOURCES)
    }

    fn with_subresources(mut self, subresources: &[SubresourceFacts]) -> Self {
        for &(name, group, version, kind, verbs) in subresources {
            self = self.with_subresource(name, &GroupVersionKind::new(group, version, kind), verbs);
        }
        self
    }

    pub(super) fn bare(gvr: GroupVersionResource, spelled: meta::GroupVersionKind, namespaced: bool) -> Self {
        Self(Arc::new(Facts {
            gvk: gvr.group_version().with_kind(&spelled.kind),
            gvr,
            spelled,
            namespaced,
            singular: Str::new(),
            verbs: Vec::new(),
            short_names: Vec::new(),
            categories: Vec::new(),
            subresources: Vec::new(),
            storage_version_hash: Str::new(),
        }))
    }

    /// The resource.
    pub fn gvr(&self) -> &GroupVersionResource {
        &self.0.gvr
    }

    /// The kind of its objects.
    pub fn gvk(&self) -> &GroupVersionKind {
        &self.0.gvk
    }

    /// Whether its objects live in namespaces.
    pub fn is_namespaced(&self) -> bool {
        self.0.namespaced
    }

    /// The path of the collection, which a namespace, a name and a subresource can narrow.
    pub fn path(&self) -> ResourcePath {
        ResourcePath::new(self.gvr(), self.is_namespaced())
    }

    /// The name of one: `deployment`. Servers before 1.27 leave it empty for built-in resources.
    pub fn singular(&self) -> &str {
        &self.0.singular
    }

    /// What can be done with it: `get`, `list`, `watch` and so on.
    pub fn verbs(&self) -> &[Str] {
        &self.0.verbs
    }

    /// Whether `verb` is among its [verbs](Self::verbs).
    pub fn supports(&self, verb: &str) -> bool {
        self.verbs().iter().any(|known| known == verb)
    }

    /// Its abbreviations: `deploy`.
    pub fn short_names(&self) -> &[Str] {
        &self.0.short_names
    }

    /// The sets that it belongs to: `all`.
    pub fn categories(&self) -> &[Str] {
        &self.0.categories
    }

    /// Its subresources.
    pub fn subresources(&self) -> &[Subresource] {
        &self.0.subresources
    }

    /// The subresource called `name`.
    pub fn subresource(&self, name: &str) -> Option<&Subresource> {
        self.subresources().iter().find(|subresource| subresource.name == name)
    }

    /// An opaque value that changes with the stored version. Only legacy documents carry it.
    pub fn storage_version_hash(&self) -> Option<&str> {
        Some(self.0.storage_version_hash.as_str()).filter(|hash| !hash.is_empty())
    }

    /// Replaces the singular, which starts as the kind in lower case.
    #[must_use]
    pub fn with_singular(mut self, singular: &str) -> Self {
        self.edit().singular = singular.into();
        self
    }

    /// Replaces the verbs.
    #[must_use]
    pub fn with_verbs(mut self, verbs: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.edit().verbs = names(verbs);
        self
    }

    /// Replaces the short names.
    #[must_use]
    pub fn with_short_names(mut self, short_names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.edit().short_names = names(short_names);
        self
    }

    /// Replaces the categories.
    #[must_use]
    pub fn with_categories(mut self, categories: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.edit().categories = names(categories);
        self
    }

    /// Sets the [storage version hash](Self::storage_version_hash).
    #[must_use]
    pub fn with_storage_version_hash(mut self, hash: &str) -> Self {
        self.edit().storage_version_hash = hash.into();
        self
    }

    /// Adds the usual `status` subresource.
    #[must_use]
    pub fn with_status(self) -> Self {
        let gvk = self.gvk().clone();
        self.with_subresource("status", &gvk, SUBRESOURCE_VERBS)
    }

    /// Adds the usual `scale` subresource, whose kind is `Scale` in `autoscaling/v1`.
    #[must_use]
    pub fn with_scale(self) -> Self {
        self.with_subresource("scale", &GroupVersionKind::from_static("autoscaling", "v1", "Scale"), SUBRESOURCE_VERBS)
    }

    /// Adds a subresource that answers with objects of `gvk`, in place of any of the same name.
    #[must_use]
    pub fn with_subresource(
        mut self,
        name: &str,
        gvk: &GroupVersionKind,
        verbs: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        let is_local = gvk.group_version() == self.gvr().group_version();
        let spelled = if is_local { spell("", "", gvk.kind()) } else { gvk.into() };
        self.edit().subresources.retain(|known| known.name != name);
        self.push_subresource(name.into(), spelled, Vec::new(), names(verbs));
        self
    }

    pub(super) fn push_subresource(
        &mut self,
        name: Str,
        spelled: meta::GroupVersionKind,
        accepted: Vec<meta::GroupVersionKind>,
        verbs: Vec<Str>,
    ) {
        let gvk = match (spelled.group.as_str(), spelled.version.as_str()) {
            ("", "") => self.gvr().group_version().with_kind(&spelled.kind),
            (group, "") => GroupVersionKind::new(group, self.gvr().version(), &spelled.kind),
            _ => (&spelled).into(),
        };
        self.edit().subresources.push(Subresource { name, gvk, spelled, accepted, verbs });
    }

    /// The same resource, with its kind in another spelling.
    pub(in crate::rest) fn respelled(mut self, kind: &str) -> Self {
        if self.gvk().kind() != kind {
            self.edit().gvk = self.gvr().group_version().with_kind(kind);
        }
        self
    }

    /// False for an entry that only holds subresources.
    pub(super) fn has_kind(&self) -> bool {
        !self.gvk().kind().is_empty()
    }

    pub(super) fn edit(&mut self) -> &mut Facts {
        Arc::make_mut(&mut self.0)
    }

    /// With the eight standard verbs, or only `create` if the resource has no lists.
    pub(super) fn registered(info: &ResourceInfo) -> Self {
        let mapping = Self::new(info.gvr.clone(), info.gvk.kind(), info.namespaced)
            .with_singular(info.singular)
            .with_short_names(info.short_names)
            .with_categories(info.categories)
            .with_subresources(info.subresources);
        if info.list_gvk.is_some() { mapping } else { mapping.with_verbs(["create"]) }
    }
}

impl Subresource {
    /// The last segment of its URL: `status`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The kind that it answers with, if the server names one.
    pub fn gvk(&self) -> Option<&GroupVersionKind> {
        Some(&self.gvk).filter(|gvk| !gvk.kind().is_empty())
    }

    /// What can be done with it.
    pub fn verbs(&self) -> &[Str] {
        &self.verbs
    }

    /// Whether `verb` is among its [verbs](Self::verbs).
    pub fn supports(&self, verb: &str) -> bool {
        self.verbs.iter().any(|known| known == verb)
    }
}
