//! The [`Scheme`]: which Rust type stands for which kind.
//!
//! ```
//! use apimachinery::meta::{List, ObjectMeta};
//! use apimachinery::scheme::Scheme;
//! use apimachinery::{Kind, Object, Reflect};
//!
//! #[derive(Clone, Debug, PartialEq, Reflect, Object)]
//! #[object(group = "restaurant.example.com", version = "v1", plural = "pizzas", namespaced)]
//! struct Pizza {
//!     metadata: ObjectMeta,
//! }
//!
//! let scheme = Scheme::builder().resource::<Pizza>().build()?;
//! assert_eq!(scheme.gvks_of::<Pizza>(), [Pizza::GVK]);
//! assert!(scheme.new_object(&Pizza::LIST_GVK)?.is::<List<Pizza>>());
//! # Ok::<(), apimachinery::Error>(())
//! ```

// This file holds the tables. Each of the modules `conversion`, `defaults`, `validate` and
// `foreign_protobuf` has the builder's methods that fill one, and the scheme's methods that use it.
mod builder;
pub(crate) mod conversion;
pub(crate) mod defaults;
mod foreign_protobuf;
mod name_clashes;
mod pairing;
mod registry;
mod schema_check;
mod type_walk;
mod validate;

use std::any::TypeId;
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

#[cfg(feature = "webhook")]
pub(crate) use conversion::check_kept;
pub use conversion::{Context, ConvertFrom, Convertible};
pub(crate) use registry::ResourceInfo;
pub(crate) use registry::TypeInfo;
pub(crate) use schema_check::{SchemaCheck, Validator};
pub use validate::{Operation, ValidationContext, Verdict};

use crate::base::order;
use crate::{Error, GroupVersion, GroupVersionKind, Map, Object, Result, Str};

/// An immutable map between Rust types and kinds. Clones share it.
#[derive(Clone, Default)]
pub struct Scheme(Arc<Registry>);

/// Collects registrations. Repeating one is harmless, and [`build`](Self::build) reports all that
/// contradict each other.
#[derive(Default)]
#[must_use]
pub struct SchemeBuilder {
    registry: Registry,
    priorities: Map<Vec<Str>>,
    errors: Vec<Error>,
}

/// The tables that a builder fills and a scheme reads.
#[derive(Default)]
pub(crate) struct Registry {
    types: Vec<TypeInfo>,
    /// The index of each type in `types`.
    by_type: HashMap<TypeId, usize>,
    /// The same by the kind's name, which needs no parsing. Few groups share a name.
    by_kind: HashMap<Str, Vec<(GroupVersionKind, usize)>>,
    /// The versions of each group, the preferred one first.
    versions: Map<Vec<GroupVersion>>,
    families: conversion::Families,
    carrying: conversion::CarrySettings,
    defaults: defaults::Defaults,
    validations: validate::Validations,
}

impl Scheme {
    /// Starts with no kinds.
    pub fn builder() -> SchemeBuilder {
        SchemeBuilder::default()
    }

    /// Whether some type stands for `gvk`.
    pub fn recognizes(&self, gvk: &GroupVersionKind) -> bool {
        self.0.find(gvk).is_some()
    }

    /// An object of the type that stands for `gvk`, with every field zero.
    pub fn new_object(&self, gvk: &GroupVersionKind) -> Result<Box<dyn Object>> {
        self.0.require(gvk).map(|info| (info.new)())
    }

    /// The identities of `T`, in the order of registration; none if it is not registered.
    pub fn gvks_of<T: Object>(&self) -> &[GroupVersionKind] {
        self.0.gvks(TypeId::of::<T>())
    }

    /// The identity that `object` is written with unless another is asked for: its own, or the
    /// first of its type if that was registered under others only.
    pub fn gvk_for(&self, object: &dyn Object) -> Result<GroupVersionKind> {
        let registered = self.0.gvks(object.concrete_type());
        // Such a kind, as `Status` is, need not be registered under the identity that it has.
        let fits_any_group = || object.erased_shape().identity().is_some_and(|identity| identity.any_group);
        match object.gvk() {
            Some(own) if registered.is_empty() || registered.contains(&own) || fits_any_group() => Ok(own),
            _ => registered.first().cloned().ok_or_else(|| registry::no_identity(object)),
        }
    }

    /// Whether `gvk` is a kind that decodes under any group and version, as `Status` does.
    pub fn is_unversioned(&self, gvk: &GroupVersionKind) -> bool {
        self.0.find(gvk).is_some_and(|info| info.unversioned)
    }

    /// Every registered identity, sorted.
    pub fn gvks(&self) -> Vec<GroupVersionKind> {
        let mut all: Vec<_> = self.0.types.iter().flat_map(|info| &info.gvks).cloned().collect();
        order::sort(&mut all);
        all
    }

    /// The kinds that were registered as resources, in the order of registration.
    #[cfg(feature = "rest")]
    pub(crate) fn resources(&self) -> impl Iterator<Item = &ResourceInfo> {
        self.0.types.iter().filter_map(|info| info.resource.as_ref())
    }

    /// The groups, sorted.
    pub fn groups(&self) -> impl Iterator<Item = &str> {
        self.0.versions.keys().map(|group| group.as_str())
    }

    /// The versions of `group` but the internal one, the preferred one first: those given to
    /// [`version_priority`](SchemeBuilder::version_priority), then the rest in
    /// [Kubernetes' order](crate::compare_versions).
    pub fn versions(&self, group: &str) -> &[GroupVersion] {
        self.0.versions.get(group).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn registry(&self) -> &Registry {
        &self.0
    }
}

impl fmt::Debug for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scheme").field("versions", &self.0.versions).finish_non_exhaustive()
    }
}
