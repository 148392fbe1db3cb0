//! [`RestMapper`]: from kinds to resources and back.

mod argument;
mod index;
mod miss;
mod refresh;
mod resolve;
mod throttle;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use index::{Groups, Index, Rank, lower};
pub use refresh::RefreshingMapper;

use crate::rest::{Discovery, Mapping};
use crate::scheme::Scheme;
use crate::{GroupKind, GroupResource, GroupVersionKind, GroupVersionResource, Result};

/// Finds the resource for a kind, the kind for a resource, and either for what a person typed.
///
/// It knows only what [`Discovery`] lists, and never guesses a plural. Where several resources
/// match, the core group comes first, then the groups as the server orders them, and within a group
/// its preferred version. It is immutable, and clones share it.
///
/// ```
/// use apimachinery::rest::{Discovery, Mapping, RestMapper};
/// use apimachinery::{GroupVersionKind, GroupVersionResource};
///
/// let deployments = Mapping::new(GroupVersionResource::new("apps", "v1", "deployments"), "Deployment", true);
/// let mapper = RestMapper::new(Discovery::from_iter([deployments.with_short_names(["deploy"])]));
///
/// let mapping = mapper.for_kind(&GroupVersionKind::new("apps", "v1", "Deployment"))?;
/// assert_eq!(mapping.gvr().resource(), "deployments");
///
/// let path = mapper.resolve("deploy")?.path().namespace("shop").name("web").build()?;
/// assert_eq!(path, "/apis/apps/v1/namespaces/shop/deployments/web");
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct RestMapper(Arc<Tables>);

#[derive(Default)]
struct Tables {
    discovery: Discovery,
    /// In order of priority.
    mappings: Vec<Mapping>,
    /// Plurals and singulars.
    names: Index,
    /// Kinds, as they are spelled and in lower case.
    kinds: Index,
    short_names: Index,
    categories: Index,
}

impl RestMapper {
    /// Maps the resources of `discovery`, but for those of its failed versions.
    pub fn new(discovery: Discovery) -> Self {
        let mappings: Vec<Mapping> = discovery.resources().cloned().collect();
        let names = Index::new(&mappings, |it| {
            let singular = if it.singular().is_empty() { lower(it.gvk().kind()) } else { it.singular().into() };
            [it.gvr().resource().into(), singular]
        });
        let kinds = Index::new(&mappings, |it| [it.gvk().kind().into(), lower(it.gvk().kind())]);
        let short_names = Index::new(&mappings, Mapping::short_names);
        let categories = Index::new(&mappings, Mapping::categories);
        Self(Arc::new(Tables { discovery, mappings, names, kinds, short_names, categories }))
    }

    /// Maps the resources of `scheme`, for use without a server.
    pub fn from_scheme(scheme: &Scheme) -> Self {
        Self::new(Discovery::from_scheme(scheme))
    }

    /// What it was built from: preferred versions, failed versions, and the cache to save.
    pub fn discovery(&self) -> &Discovery {
        &self.0.discovery
    }

    /// A mapper with the resources of both. The groups and versions that only `fallback` has come
    /// last, and where both describe a resource, this one's description stands.
    #[must_use]
    pub fn chain(&self, fallback: &Self) -> Self {
        let mut discovery = self.discovery().clone();
        discovery.merge(fallback.discovery());
        Self::new(discovery)
    }

    /// The resource that serves exactly `gvk`.
    pub fn for_kind(&self, gvk: &GroupVersionKind) -> Result<Mapping> {
        let found = self.of_kind(gvk.group(), gvk.kind()).filter(|it| it.gvk().version() == gvk.version());
        self.best(found, gvk.kind())?.ok_or_else(|| self.no_kind(&gvk.group_kind(), Some(gvk.version())))
    }

    /// The resource that serves `kind`, in the best version that has it.
    pub fn preferred_for_kind(&self, kind: &GroupKind) -> Result<Mapping> {
        self.best(self.of_kind(kind.group(), kind.kind()), kind.kind())?.ok_or_else(|| self.no_kind(kind, None))
    }

    /// The resources that serve `kind` in any version, the best first.
    pub fn all_for_kind(&self, kind: &GroupKind) -> Vec<Mapping> {
        self.of_kind(kind.group(), kind.kind()).cloned().collect()
    }

    /// Exactly the resource `gvr`.
    pub fn for_resource(&self, gvr: &GroupVersionResource) -> Result<Mapping> {
        let found = self.of_resource(gvr.group(), gvr.resource()).find(|it| it.gvr().version() == gvr.version());
        found.cloned().ok_or_else(|| self.no_resource(&gvr.group_resource(), Some(gvr.version())))
    }

    /// `resource`, in the best version that has it.
    pub fn preferred_for_resource(&self, resource: &GroupResource) -> Result<Mapping> {
        let found = self.of_resource(resource.group(), resource.resource()).next();
        found.cloned().ok_or_else(|| self.no_resource(resource, None))
    }

    /// `resource` in every version, the best first.
    pub fn all_for_resource(&self, resource: &GroupResource) -> Vec<Mapping> {
        self.of_resource(resource.group(), resource.resource()).cloned().collect()
    }

    /// Each resource once, in the best version that has it: what `kubectl api-resources` lists.
    pub fn preferred_resources(&self) -> impl Iterator<Item = &Mapping> {
        once_each(self.0.mappings.iter())
    }

    /// The members of `category` in every version, in order of priority.
    pub fn category(&self, category: &str) -> Vec<Mapping> {
        self.find(&self.0.categories, category, Groups::Prefix("")).cloned().collect()
    }

    fn find<'a>(&'a self, index: &'a Index, name: &str, groups: Groups<'_>) -> Found<'a> {
        Found { mappings: &self.0.mappings, ranks: index.find(&self.0.mappings, name, groups), next: 0 }
    }

    fn of_kind<'a>(&'a self, group: &str, kind: &str) -> impl Iterator<Item = &'a Mapping> + Clone {
        self.find(&self.0.kinds, kind, Groups::Only(group)).filter(move |it| it.gvk().kind() == kind)
    }

    fn of_resource<'a>(&'a self, group: &str, plural: &str) -> impl Iterator<Item = &'a Mapping> + Clone {
        self.find(&self.0.names, plural, Groups::Only(group)).filter(move |it| it.gvr().resource() == plural)
    }

    /// The first of `found`, which all answer to `name`.
    ///
    /// Priority cannot part two resources of one version, such as `templates` and
    /// `processedtemplates` of the kind `Template`. The one that is named after `name` wins.
    fn best<'a>(&self, mut found: impl Iterator<Item = &'a Mapping>, name: &str) -> Result<Option<Mapping>> {
        let Some(first) = found.next() else { return Ok(None) };
        let place = |it: &'a Mapping| (it.gvr().version(), it.gvr().group());
        let rivals: Vec<&Mapping> = found.take_while(|other| place(other) == place(first)).collect();
        if rivals.is_empty() {
            return Ok(Some(first.clone()));
        }
        let tied = [vec![first], rivals].concat();
        let stem = lower(name);
        let plurals = [stem.to_string(), format!("{stem}s"), format!("{stem}es")];
        let plurals = plurals.into_iter().chain(stem.strip_suffix('y').map(|stem| format!("{stem}ies")));
        match plurals.into_iter().find_map(|plural| tied.iter().find(|it| it.gvr().resource() == plural)) {
            Some(&namesake) => Ok(Some(namesake.clone())),
            None => Err(miss::ambiguous(name, tied)),
        }
    }
}

/// What an index has under one name, the best first.
#[derive(Clone)]
struct Found<'a> {
    mappings: &'a [Mapping],
    ranks: Cow<'a, [Rank]>,
    next: usize,
}

impl<'a> Iterator for Found<'a> {
    type Item = &'a Mapping;

    fn next(&mut self) -> Option<&'a Mapping> {
        let rank = *self.ranks.get(self.next)?;
        self.next += 1;
        Some(&self.mappings[rank])
    }
}

/// Keeps the first version of each resource.
fn once_each<'a>(mappings: impl Iterator<Item = &'a Mapping>) -> impl Iterator<Item = &'a Mapping> {
    let mut seen = std::collections::HashSet::new();
    mappings.filter(move |&it| seen.insert((it.gvr().group(), it.gvr().resource())))
}

impl From<Discovery> for RestMapper {
    fn from(discovery: Discovery) -> Self {
        Self::new(discovery)
    }
}

impl fmt::Debug for RestMapper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RestMapper").field("resources", &self.0.mappings.len()).finish_non_exhaustive()
    }
}
