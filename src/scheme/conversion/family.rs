//! The conversion table: each hub, the versions that hang off it, and the links between them.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::OnceLock;

use super::Context;
use crate::meta::{List, ListMeta};
use crate::scheme::{Registry, SchemeBuilder, Validator};
use crate::{Error, ErrorKind, Foreign, GroupVersionKind, Kind, Object, Reflect, Result, Str, UnknownFields};

/// A type that can be a hub or a version: any [`Kind`], or a [`Foreign`] that is registered.
/// It is sealed.
pub trait Convertible: Object + Reflect {
    /// Registers what the type knows of itself.
    #[doc(hidden)]
    fn register(builder: SchemeBuilder) -> (SchemeBuilder, Option<Lists>);
}

impl<T: Kind> Convertible for T {
    fn register(builder: SchemeBuilder) -> (SchemeBuilder, Option<Lists>) {
        let lists = Lists {
            id: TypeId::of::<List<T>>(),
            split: |list| {
                let List { metadata, items, _unknown } = take::<List<T>>(list)?;
                Ok(((metadata, _unknown), items.into_iter().map(Into::into).collect()))
            },
            join: |((metadata, _unknown), items)| {
                let items = items.into_iter().map(take::<T>).collect::<Result<_>>()?;
                Ok(Box::new(List { metadata, items, _unknown }))
            },
        };
        (builder.kind::<T>().kind::<List<T>>(), Some(lists))
    }
}

impl<T> Convertible for Foreign<T>
where
    Self: Object + Reflect,
{
    fn register(builder: SchemeBuilder) -> (SchemeBuilder, Option<Lists>) {
        (builder, None)
    }
}

/// A list's own members, and its items.
type Parts = ((ListMeta, UnknownFields), Vec<Box<dyn Object>>);

/// Takes the lists of one type apart, and puts them together.
#[derive(Clone, Copy)]
pub struct Lists {
    pub(super) id: TypeId,
    pub(super) split: fn(Box<dyn Object>) -> Result<Parts>,
    pub(super) join: fn(Parts) -> Result<Box<dyn Object>>,
}

pub(super) type ConvertFn = Box<dyn Fn(Box<dyn Object>, &Context<'_>) -> Result<Box<dyn Object>> + Send + Sync>;

/// The conversions between a version and its parent, which is the next type on the way to the hub.
pub(super) struct Link {
    pub(super) parent: TypeId,
    pub(super) up: ConvertFn,
    pub(super) down: ConvertFn,
    /// It was declared as a spoke, so the parent must be a hub.
    is_spoke: bool,
}

pub(crate) struct Member {
    pub(super) name: &'static str,
    pub(super) lists: Option<Lists>,
    pub(super) link: Option<Link>,
    /// The annotation that was given to `carry` for it.
    pub(crate) carry: Option<Str>,
    /// Its schema, compiled when a carried value first needs it.
    pub(super) validator: OnceLock<Option<Box<Validator>>>,
    is_hub: bool,
}

/// A family is a hub and the versions that convert through it. Each member is a hub, or has one link
/// that leads towards one.
#[derive(Default)]
pub(crate) struct Families {
    pub(crate) members: HashMap<TypeId, Member>,
    /// The members, in the order of registration.
    pub(super) order: Vec<TypeId>,
    /// From each list type to the type of its items.
    pub(super) items: HashMap<TypeId, TypeId>,
}

impl Families {
    /// `id` and its ancestors. The walk is bounded, because unchecked links may form a ring.
    pub(super) fn ancestry(&self, id: TypeId) -> impl Iterator<Item = TypeId> {
        let parent = |id: &TypeId| Some(self.members.get(id)?.link.as_ref()?.parent);
        std::iter::successors(Some(id), parent).take(self.members.len() + 1)
    }

    pub(crate) fn hub(&self, id: TypeId) -> Option<TypeId> {
        self.ancestry(id).find(|id| self.members.get(id).is_some_and(|member| member.is_hub))
    }

    /// The annotation in which `holder` carries fields across the link of `child`. `holder` is either
    /// `child` or its parent.
    pub(super) fn annotation(&self, child: TypeId, holder: TypeId) -> Option<&str> {
        let of = |id: TypeId| self.members.get(&id)?.carry.as_deref();
        of(child).or_else(|| of(holder)).or_else(|| of(self.hub(child)?))
    }

    /// Whether `id` is a member, or the list of one.
    pub(crate) fn covers(&self, id: TypeId) -> bool {
        self.members.contains_key(&id) || self.items.contains_key(&id)
    }

    /// The types that `id` converts to, itself included, starting with the hub. For a list, they
    /// are lists.
    pub(crate) fn relatives(&self, id: TypeId) -> Vec<TypeId> {
        if let Some(&item) = self.items.get(&id) {
            return self.relatives(item).iter().filter_map(|id| Some(self.members[id].lists?.id)).collect();
        }
        let Some(hub) = self.hub(id) else { return vec![id] };
        let spokes = self.order.iter().copied().filter(|&other| other != hub && self.hub(other) == Some(hub));
        std::iter::once(hub).chain(spokes).collect()
    }
}

/// Downcasts `object`.
pub(super) fn take<T: Object>(object: Box<dyn Object>) -> Result<T> {
    object.downcast().map_err(|other| {
        Error::new(
            ErrorKind::WrongKind,
            format!("expected {}, found {}", std::any::type_name::<T>(), other.erased_type_name()),
        )
    })
}

fn erase<A: Object, B: Object>(convert: impl Fn(A, &Context<'_>) -> Result<B> + Send + Sync + 'static) -> ConvertFn {
    Box::new(move |object, context| Ok(Box::new(convert(take(object)?, context)?)))
}

impl SchemeBuilder {
    /// Makes `H` the type that the versions of its kind convert through, and registers it and its
    /// list. It may be a served version, or an `#[object(internal)]` type that is never on the wire.
    pub fn hub<H: Convertible>(self) -> Self {
        let mut builder = self.register::<H>();
        builder.member::<H>().is_hub = true;
        builder
    }

    /// Registers the version `S` and its list, with its conversions to and from the hub `H`. The
    /// two may be in different groups.
    pub fn spoke<S: Convertible, H: Convertible>(
        self,
        to_hub: impl Fn(S, &Context<'_>) -> Result<H> + Send + Sync + 'static,
        from_hub: impl Fn(H, &Context<'_>) -> Result<S> + Send + Sync + 'static,
    ) -> Self {
        self.link::<S, H>(erase(to_hub), erase(from_hub), true)
    }

    /// Like [`spoke`](Self::spoke), for a version `A` that reaches the hub by way of another
    /// version, `B`.
    pub fn chain<A: Convertible, B: Convertible>(
        self,
        forward: impl Fn(A, &Context<'_>) -> Result<B> + Send + Sync + 'static,
        back: impl Fn(B, &Context<'_>) -> Result<A> + Send + Sync + 'static,
    ) -> Self {
        self.link::<A, B>(erase(forward), erase(back), false)
    }

    pub(super) fn register<T: Convertible>(self) -> Self {
        let (mut builder, lists) = T::register(self);
        builder.member::<T>().lists = lists;
        if let Some(lists) = lists {
            builder.registry.families.items.insert(lists.id, TypeId::of::<T>());
        }
        builder
    }

    pub(super) fn member<T: Convertible>(&mut self) -> &mut Member {
        let Families { members, order, .. } = &mut self.registry.families;
        members.entry(TypeId::of::<T>()).or_insert_with(|| {
            order.push(TypeId::of::<T>());
            Member {
                name: std::any::type_name::<T>(),
                lists: None,
                link: None,
                carry: None,
                validator: OnceLock::new(),
                is_hub: false,
            }
        })
    }

    fn link<A: Convertible, B: Convertible>(self, up: ConvertFn, down: ConvertFn, is_spoke: bool) -> Self {
        let mut builder = self.register::<B>().register::<A>();
        let parent = TypeId::of::<B>();
        let member = builder.member::<A>();
        let replaced = member.link.replace(Link { parent, up, down, is_spoke });
        if replaced.is_some_and(|old| old.parent != parent) {
            let name = member.name;
            builder.error(format!("{name} converts to two types; keep the one that leads to its hub"));
        }
        builder
    }
}

/// Everything that keeps a version from reaching its hub, or from being reached.
pub(crate) fn link_errors(registry: &Registry) -> Vec<String> {
    let families = &registry.families;
    let mut errors: Vec<String> = families.order.iter().filter_map(|&id| member_error(registry, id)).collect();
    for &id in &families.order {
        let Some(hub) = families.hub(id) else { continue };
        for gvk in registry.gvks(id) {
            errors.extend(unlinked_versions(registry, gvk, families.members[&hub].name));
        }
    }
    for info in &registry.types {
        if registry.is_internal(info.id) && !families.covers(info.id) {
            errors.push(format!("{} is internal, but no hub; declare it with `hub`", info.name));
        }
    }
    errors
}

/// An error for each version of the kind `gvk` that does not convert through the hub of `gvk`.
fn unlinked_versions(registry: &Registry, gvk: &GroupVersionKind, hub_name: &str) -> Vec<String> {
    let families = &registry.families;
    let mut errors = Vec::new();
    for (version, index) in registry.namesakes(gvk.kind()) {
        if version.group() != gvk.group() {
            continue;
        }
        let info = &registry.types[*index];
        if !families.members.contains_key(&info.id) {
            let name = info.name;
            errors.push(format!(
                "{name} (`{version}`) has no conversion to or from its hub {hub_name}; add it as a spoke"
            ));
        } else if let Some(other_hub) = families.hub(info.id) {
            let other_name = families.members[&other_hub].name;
            // Two hubs are met from both sides. Comparing their names reports them once.
            if other_name > hub_name {
                errors.push(format!("{} has two hubs, {hub_name} and {other_name}", gvk.group_kind()));
            }
        }
    }
    errors
}

fn member_error(registry: &Registry, id: TypeId) -> Option<String> {
    let families = &registry.families;
    let member = &families.members[&id];
    let name = member.name;
    if registry.gvks(id).is_empty() {
        return Some(format!("{name} has conversions but no identity; register it with `kind_as`"));
    }
    if let Some(link) = &member.link {
        if member.is_hub {
            return Some(format!("{name} is a hub, so it cannot convert through another type"));
        }
        let parent = &families.members[&link.parent];
        if link.is_spoke && !parent.is_hub {
            let parent = parent.name;
            return Some(format!(
                "{name} is a spoke of {parent}, which is no hub; declare that with `hub`, or use `chain`"
            ));
        }
    }
    if families.hub(id).is_none() {
        return Some(format!("{name} cannot reach a hub, or be reached from one"));
    }
    if member.is_hub && member.carry.is_some() && registry.is_internal(id) {
        return Some(format!(
            "{name} is a hub, and so has nothing to carry while it is internal; name the served versions in `carry`"
        ));
    }
    None
}
