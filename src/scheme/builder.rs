//! Registering types, and checking the registrations against each other.

use std::any::{TypeId, type_name};
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::{ResourceInfo, Scheme, SchemeBuilder, TypeInfo, conversion, name_clashes};
use crate::base::order;
use crate::meta::{self, List};
use crate::object::traits::new_object;
use crate::reflect::Shape;
use crate::{
    Error, ErrorKind, GroupVersion, GroupVersionKind, Kind, Object, Reflect, Resource, Result, Str, compare_versions,
};

impl SchemeBuilder {
    /// Runs a group's `register` function.
    pub fn install(self, register: impl FnOnce(Self) -> Self) -> Self {
        register(self)
    }

    /// Registers `T` under its own identity.
    pub fn kind<T: Kind>(self) -> Self {
        self.kind_as::<T>(T::GVK)
    }

    /// Registers `T` under `gvk`. A type may have many identities.
    pub fn kind_as<T: Object + Reflect>(mut self, gvk: GroupVersionKind) -> Self {
        let index = self.type_index::<T>();
        self.add_identity(index, gvk);
        self
    }

    /// Registers `T`, a [`List`] of it, and the resource that serves them.
    pub fn resource<T: Resource>(self) -> Self {
        self.add_resource::<T>(Some(T::LIST_GVK)).kind::<List<T>>()
    }

    /// Registers `T` and a resource that has no lists, since its objects are only ever posted, as a
    /// `TokenReview` is.
    pub fn create_only_resource<T: Resource>(self) -> Self {
        self.add_resource::<T>(None)
    }

    fn add_resource<T: Resource>(mut self, list_gvk: Option<GroupVersionKind>) -> Self {
        let index = self.type_index::<T>();
        self.registry.types[index].resource = Some(ResourceInfo::of::<T>(list_gvk));
        self.kind::<T>()
    }

    /// Registers `T` under its own identity, and has it stand for its kind in every group and
    /// version that has no such kind.
    pub fn unversioned<T: Kind>(mut self) -> Self {
        let index = self.type_index::<T>();
        self.registry.types[index].unversioned = true;
        self.kind::<T>()
    }

    /// Registers what every served version has: the options kinds under `version`, and `Status`
    /// and the discovery kinds as unversioned.
    pub fn meta_kinds(self, version: GroupVersion) -> Self {
        self.kind_as::<meta::ListOptions>(version.with_kind_of(&meta::ListOptions::GVK))
            .kind_as::<meta::GetOptions>(version.with_kind_of(&meta::GetOptions::GVK))
            .kind_as::<meta::DeleteOptions>(version.with_kind_of(&meta::DeleteOptions::GVK))
            .kind_as::<meta::CreateOptions>(version.with_kind_of(&meta::CreateOptions::GVK))
            .kind_as::<meta::UpdateOptions>(version.with_kind_of(&meta::UpdateOptions::GVK))
            .kind_as::<meta::PatchOptions>(version.with_kind_of(&meta::PatchOptions::GVK))
            .unversioned::<meta::Status>()
            .unversioned::<meta::APIVersions>()
            .unversioned::<meta::APIGroupList>()
            .unversioned::<meta::APIGroup>()
            .unversioned::<meta::APIResourceList>()
    }

    /// Registers `meta.k8s.io/v1`, the forms in which a server offers any resource:
    /// [`Table`](meta::Table) with its options, and
    /// [`PartialObjectMetadata`](meta::PartialObjectMetadata) with its list.
    pub fn meta_group(self) -> Self {
        self.kind::<meta::Table>()
            .kind::<meta::TableOptions>()
            .kind::<meta::PartialObjectMetadata>()
            .kind::<List<meta::PartialObjectMetadata>>()
    }

    /// Prefers `versions` of `group`, in this order, to its others.
    pub fn version_priority<'a>(mut self, group: &str, versions: impl IntoIterator<Item = &'a str>) -> Self {
        self.priorities.insert(group, versions.into_iter().map(Str::from).collect());
        self
    }

    /// The scheme, or an error whose [causes](Error::causes) are all the errors found.
    pub fn build(mut self) -> Result<Scheme> {
        self.check_unversioned();
        self.order_versions();
        self.add_errors(conversion::link_errors(&self.registry));
        self.add_errors(name_clashes::find(&self.registry));
        // These checks follow the links between versions, which must be sound first.
        if self.errors.is_empty() {
            self.add_errors(conversion::carry_errors(&self.registry));
        }
        if self.errors.is_empty() {
            return Ok(Scheme(Arc::new(self.registry)));
        }
        Err(Error::new(ErrorKind::Registration, "the scheme cannot be built").with_causes(self.errors))
    }

    /// The index of `T` among the types, to which it is added if it is new.
    pub(super) fn type_index<T: Object + Reflect>(&mut self) -> usize {
        self.add_type(TypeId::of::<T>(), type_name::<T>(), new_object::<T>, T::shape)
    }

    /// This is not generic, so that it is compiled once and not for each kind.
    fn add_type(
        &mut self,
        id: TypeId,
        name: &'static str,
        new: fn() -> Box<dyn Object>,
        shape: fn() -> Shape,
    ) -> usize {
        let types = &mut self.registry.types;
        *self.registry.by_type.entry(id).or_insert_with(|| {
            types.push(TypeInfo {
                id,
                name,
                new,
                shape,
                gvks: Vec::new(),
                unversioned: false,
                resource: None,
                foreign_protobuf: None,
                has_tags: OnceLock::new(),
                defaults: OnceLock::new(),
                validations: OnceLock::new(),
            });
            types.len() - 1
        })
    }

    fn add_identity(&mut self, index: usize, gvk: GroupVersionKind) {
        let name = self.registry.types[index].name;
        if gvk.version().is_empty() || gvk.kind().is_empty() || gvk.group().contains('/') || gvk.version().contains('/')
        {
            self.error(format!("{name} needs a kind, and a version and a group without `/`, but has `{gvk}`"));
            return;
        }
        let namesakes = self.registry.by_kind.entry(gvk.kind().into()).or_default();
        match namesakes.iter().find(|(known, _)| *known == gvk) {
            None => {
                namesakes.push((gvk.clone(), index));
                let versions = self.registry.versions.get_or_insert_with(gvk.group(), Vec::new);
                if !gvk.is_internal() && !versions.iter().any(|known| known.version() == gvk.version()) {
                    versions.push(gvk.group_version());
                }
                self.registry.types[index].gvks.push(gvk);
            }
            Some(&(_, other)) if other != index => {
                let other = self.registry.types[other].name;
                self.error(format!("both {other} and {name} are registered as `{gvk}`"));
            }
            Some(_) => {}
        }
    }

    /// Records an error for [`build`](Self::build) to report, once.
    pub(super) fn error(&mut self, message: String) {
        let error = Error::new(ErrorKind::Registration, message);
        if !self.errors.contains(&error) {
            self.errors.push(error);
        }
    }

    fn add_errors(&mut self, messages: Vec<String>) {
        for message in messages {
            self.error(message);
        }
    }

    /// An unversioned kind is found by its name alone, so two types cannot share one.
    fn check_unversioned(&mut self) {
        let unversioned = self.registry.types.iter().filter(|info| info.unversioned);
        let mut kinds: Vec<(Str, &str)> =
            unversioned.filter_map(|info| Some((info.gvks.first()?.kind().into(), info.name))).collect();
        order::sort(&mut kinds);
        for pair in kinds.windows(2) {
            if let [(kind, first), (next_kind, second)] = pair
                && kind == next_kind
            {
                self.error(format!("both {first} and {second} are the unversioned kind {kind}"));
            }
        }
    }

    fn order_versions(&mut self) {
        for versions in self.registry.versions.values_mut() {
            order::sort_by(versions, |a, b| compare_versions(b.version(), a.version()));
        }
        for (group, preferred) in std::mem::take(&mut self.priorities) {
            let mut versions = self.registry.versions.remove(&group).unwrap_or_default();
            for absent in preferred.iter().filter(|name| !versions.iter().any(|known| known.version() == **name)) {
                self.error(format!("{} has a priority but no kinds", GroupVersion::new(&group, absent)));
            }
            // The sort is stable, so the versions without a priority keep Kubernetes' order.
            order::sort_by_key(&mut versions, |known| {
                preferred.iter().position(|name| name == known.version()).unwrap_or(usize::MAX)
            });
            self.registry.versions.insert(group, versions);
        }
    }
}

impl fmt::Debug for SchemeBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SchemeBuilder").field("errors", &self.errors).finish_non_exhaustive()
    }
}
