//! [`Permission`]: something that a program must be allowed to do.

use std::collections::BTreeSet;

use apimachinery::{GroupResource, Resource, Scope, Str};

/// Some verbs on one resource. The manager turns these into RBAC roles.
///
/// ```
/// use apimachinery_api::core::v1::{Pod, Secret};
/// use apimachinery_runtime::Permission;
///
/// let evict = Permission::of::<Pod>(["create"]).subresource("eviction");
/// let read_one = Permission::of::<Secret>(["get"]).names(["registry"]).namespaces(["shop"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Permission {
    pub(crate) resource: GroupResource,
    pub(crate) subresource: Option<Str>,
    pub(crate) is_namespaced: bool,
    pub(crate) verbs: BTreeSet<Str>,
    /// `None` for all objects.
    pub(crate) names: Option<BTreeSet<Str>>,
    pub(crate) place: Place,
}

/// Where a permission for a namespaced resource holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// In the namespaces that the manager watches, which by default are all.
    Watched,
    /// In the namespace that the program runs in.
    Own,
    Namespaces(BTreeSet<Str>),
    Everywhere,
}

impl Permission {
    /// `verbs` on the kind `T`, in the namespaces that the manager watches.
    pub fn of<T: Resource>(verbs: impl IntoIterator<Item = impl Into<Str>>) -> Self {
        Self::new(T::gvr().group_resource(), T::Scope::NAMESPACED, verbs)
    }

    /// [`of`](Self::of), for a resource that has no Rust type.
    pub fn new(resource: GroupResource, is_namespaced: bool, verbs: impl IntoIterator<Item = impl Into<Str>>) -> Self {
        let verbs = verbs.into_iter().map(Into::into).collect();
        Self { resource, subresource: None, is_namespaced, verbs, names: None, place: Place::Watched }
    }

    /// On this subresource, in place of the objects themselves.
    pub fn subresource(mut self, name: &str) -> Self {
        self.subresource = Some(name.into());
        self
    }

    /// Only on the objects with these names, and so on none if there are no names. A `create` with names allows only
    /// a server-side apply, since other creates have no name in their URL.
    pub fn names(mut self, names: impl IntoIterator<Item = impl Into<Str>>) -> Self {
        self.names.get_or_insert_default().extend(names.into_iter().map(Into::into));
        self
    }

    /// Only in these namespaces, and so nowhere if there are none.
    pub fn namespaces(mut self, namespaces: impl IntoIterator<Item = impl Into<Str>>) -> Self {
        self.place = Place::Namespaces(namespaces.into_iter().map(Into::into).collect());
        self
    }

    /// Only in the namespace that the program runs in.
    pub fn own_namespace(mut self) -> Self {
        self.place = Place::Own;
        self
    }

    /// In all namespaces, even if the manager watches only some.
    pub fn all_namespaces(mut self) -> Self {
        self.place = Place::Everywhere;
        self
    }
}
