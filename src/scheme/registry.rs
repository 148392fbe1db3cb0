//! What a scheme knows of each type, and looking types up by kind.

use std::any::TypeId;
use std::sync::OnceLock;

use super::Registry;
use super::defaults::Work;
use super::foreign_protobuf::ForeignProtobuf;
use super::type_walk::TypeWalk;
use crate::base::error::did_you_mean;
use crate::base::order;
use crate::reflect::Shape;
use crate::{Error, ErrorKind, GroupVersionKind, GroupVersionResource, Object, Resource, Result, Scope, protobuf};

/// A registered Rust type.
pub(crate) struct TypeInfo {
    pub(crate) id: TypeId,
    pub(crate) name: &'static str,
    pub(crate) new: fn() -> Box<dyn Object>,
    pub(crate) shape: fn() -> Shape,
    pub(crate) gvks: Vec<GroupVersionKind>,
    pub(crate) unversioned: bool,
    pub(crate) resource: Option<ResourceInfo>,
    pub(crate) foreign_protobuf: Option<ForeignProtobuf>,
    /// Whether its derive gives it a protobuf form.
    pub(super) has_tags: OnceLock<bool>,
    /// Where in the type there are defaults. It is worked out when they are first applied.
    pub(super) defaults: OnceLock<TypeWalk<Work>>,
    /// The same for its validation functions.
    pub(super) validations: OnceLock<TypeWalk<()>>,
}

/// What a [`Resource`](crate::Resource) says of itself, at run time.
#[cfg_attr(not(feature = "rest"), expect(dead_code, reason = "every builder records it, and discovery reads it"))]
pub(crate) struct ResourceInfo {
    pub(crate) gvk: GroupVersionKind,
    /// None if it can [only be created](super::SchemeBuilder::create_only_resource).
    pub(crate) list_gvk: Option<GroupVersionKind>,
    pub(crate) gvr: GroupVersionResource,
    pub(crate) singular: &'static str,
    pub(crate) namespaced: bool,
    pub(crate) short_names: &'static [&'static str],
    pub(crate) categories: &'static [&'static str],
    pub(crate) subresources: &'static [crate::object::traits::SubresourceFacts],
}

impl ResourceInfo {
    pub(crate) fn of<T: Resource>(list_gvk: Option<GroupVersionKind>) -> Self {
        Self {
            gvk: T::GVK,
            list_gvk,
            gvr: T::gvr(),
            singular: T::SINGULAR,
            namespaced: T::Scope::NAMESPACED,
            short_names: T::SHORT_NAMES,
            categories: T::CATEGORIES,
            subresources: T::SUBRESOURCES,
        }
    }
}

impl TypeInfo {
    pub(crate) fn has_protobuf(&self) -> bool {
        self.foreign_protobuf.is_some() || *self.has_tags.get_or_init(|| protobuf::has_form((self.shape)()))
    }
}

impl Registry {
    pub(crate) fn of_type(&self, id: TypeId) -> Option<&TypeInfo> {
        self.by_type.get(&id).map(|&index| &self.types[index])
    }

    pub(super) fn gvks(&self, id: TypeId) -> &[GroupVersionKind] {
        self.of_type(id).map_or(&[], |info| &info.gvks)
    }

    pub(super) fn is_internal(&self, id: TypeId) -> bool {
        self.gvks(id).iter().any(GroupVersionKind::is_internal)
    }

    /// The identities that have the name `kind`, in any group and version, each with the index of its type.
    pub(super) fn namesakes(&self, kind: &str) -> &[(GroupVersionKind, usize)] {
        self.by_kind.get(kind).map_or(&[], Vec::as_slice)
    }

    /// The registered identity with this `apiVersion` and `kind`. Cloning it is cheaper than parsing them.
    pub(crate) fn spelled(&self, api_version: &str, kind: &str) -> Option<&GroupVersionKind> {
        self.namesakes(kind).iter().map(|(gvk, _)| gvk).find(|gvk| gvk.has_api_version(api_version))
    }

    /// The type that is registered as `gvk`, or else an unversioned one of that name.
    pub(crate) fn find(&self, gvk: &GroupVersionKind) -> Option<&TypeInfo> {
        let namesakes = self.namesakes(gvk.kind());
        let exact = namesakes.iter().find(|(known, _)| known == gvk);
        let found = exact.or_else(|| namesakes.iter().find(|(_, index)| self.types[*index].unversioned));
        found.map(|(_, index)| &self.types[*index])
    }

    pub(crate) fn require(&self, gvk: &GroupVersionKind) -> Result<&TypeInfo> {
        self.find(gvk).ok_or_else(|| self.not_registered(gvk))
    }

    #[cold]
    pub(crate) fn not_registered(&self, gvk: &GroupVersionKind) -> Error {
        let message =
            format!("no kind {} is registered in {}", gvk.kind().escape_debug(), gvk.api_version().escape_debug());
        let error = Error::new(ErrorKind::NotRegistered, message);
        let mut homes: Vec<&GroupVersionKind> =
            self.namesakes(gvk.kind()).iter().map(|(home, _)| home).filter(|home| !home.is_internal()).collect();
        order::sort_by(&mut homes, |a, b| crate::compare_versions(b.version(), a.version()).then(a.cmp(b)));
        let hint = if homes.is_empty() {
            let in_group = self.by_kind.values().flatten().filter(|(known, _)| known.group() == gvk.group());
            let mut kinds: Vec<&str> = in_group.map(|(known, _)| known.kind()).collect();
            order::sort(&mut kinds);
            did_you_mean(gvk.kind(), kinds)
        } else {
            let homes: Vec<String> = homes.iter().take(3).map(|home| home.api_version()).collect();
            Some(format!("this kind exists in {}", homes.join(", ")))
        };
        match hint {
            Some(hint) => error.with_hint(hint),
            None => error,
        }
    }
}

/// The error for an object that neither knows its kind nor is registered.
pub(super) fn no_identity(object: &dyn Object) -> Error {
    if object.is::<crate::Unstructured>() {
        return Error::new(ErrorKind::MissingKind, "the object needs a kind and a valid apiVersion");
    }
    Error::new(ErrorKind::NotRegistered, format!("the type {} is not registered", object.erased_type_name()))
}
