//! What is known of a kind and its resource at compile time.

use std::any::Any;
use std::fmt::Debug;

use crate::{GroupVersionKind, GroupVersionResource, Reflect};

/// A type with an identity of its own. Only `#[derive(Object)]` may implement it.
#[diagnostic::on_unimplemented(note = "add `#[derive(Object)]` and `#[object(group = .., version = ..)]` to `{Self}`")]
pub trait Kind: Reflect + Clone + Debug + PartialEq {
    /// The default identity. A scheme may give the type others.
    const GVK: GroupVersionKind;

    /// The identity of a [`List`](crate::meta::List) of this kind.
    const LIST_GVK: GroupVersionKind;

    #[doc(hidden)]
    fn metadata_field(&self) -> Option<&dyn Any> {
        None
    }

    #[doc(hidden)]
    fn metadata_field_mut(&mut self) -> Option<&mut dyn Any> {
        None
    }
}

/// A kind that is served at a URL. Only `#[derive(Object)]` may implement it, and does when given
/// a `plural`.
///
/// ```
/// use apimachinery::{Namespaced, Object, Reflect, Resource, meta::ObjectMeta};
///
/// #[derive(Clone, Debug, PartialEq, Reflect, Object)]
/// #[object(group = "restaurant.example.com", version = "v1", plural = "pizzas", namespaced)]
/// struct Pizza {
///     metadata: ObjectMeta,
/// }
///
/// fn describe<R: Resource<Scope = Namespaced>>() -> String {
///     format!("{} in {}", R::GVK.kind(), R::gvr().group_resource())
/// }
/// assert_eq!(describe::<Pizza>(), "Pizza in pizzas.restaurant.example.com");
/// ```
#[diagnostic::on_unimplemented(note = "add `plural = ..` and `namespaced` or `cluster` to the `#[object]` of `{Self}`")]
pub trait Resource: Kind {
    /// [`Namespaced`] or [`Cluster`].
    type Scope: Scope;

    /// The name in URLs: `deployments`.
    const PLURAL: &'static str;

    /// The name of one: `deployment`.
    const SINGULAR: &'static str;

    /// What kubectl accepts for short: `deploy`.
    const SHORT_NAMES: &'static [&'static str];

    /// The groupings that include it: `all`.
    const CATEGORIES: &'static [&'static str];

    /// The subresources of a built-in kind. `Mapping::of` is the public way to them.
    #[doc(hidden)]
    const SUBRESOURCES: &'static [SubresourceFacts] = &[];

    /// The identity of the resource.
    fn gvr() -> GroupVersionResource {
        Self::GVK.group_version().with_resource(Self::PLURAL)
    }
}

/// A subresource's name; the group, version and kind of its objects; and its verbs.
pub type SubresourceFacts = (&'static str, &'static str, &'static str, &'static str, &'static [&'static str]);

/// Where the objects of a resource live, as a type that bounds can ask for.
pub trait Scope: sealed::Sealed {
    /// Whether each object lives in a namespace.
    const NAMESPACED: bool;
}

/// The [`Scope`] of resources whose objects live in namespaces.
#[derive(Clone, Copy, Debug)]
pub enum Namespaced {}

/// The [`Scope`] of resources whose objects belong to the whole cluster.
#[derive(Clone, Copy, Debug)]
pub enum Cluster {}

impl Scope for Namespaced {
    const NAMESPACED: bool = true;
}

impl Scope for Cluster {
    const NAMESPACED: bool = false;
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for super::Namespaced {}
    impl Sealed for super::Cluster {}
}
