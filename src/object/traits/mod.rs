//! The traits of top-level objects: any object, a kind, a resource, and their metadata.

mod conditions;
mod foreign;
mod kind;
mod members;
mod metadata;
mod stored;
mod typed;

use std::any::Any;
use std::fmt::Debug;

pub use conditions::Conditions;
pub use foreign::Foreign;
pub use kind::{Cluster, Kind, Namespaced, Resource, Scope, SubresourceFacts};
pub use metadata::{Metadata, Store, StoreMut};
pub use stored::StoredObject;
pub use typed::{TypedConditions, TypedMetadata};

use crate::object::metadata::ObjectMeta;
use crate::object::unseen;
use crate::reflect::{Mut, Ref, Shape};
use crate::{GroupVersionKind, Reflect};

/// A top-level API object of any type: a [`Kind`], an [`Unstructured`](crate::Unstructured) or a
/// [`Foreign`]. Derive it; it must not be implemented by hand.
///
/// ```
/// use apimachinery::{Object, meta::Status};
///
/// let object: Box<dyn Object> = Box::new(Status { code: 404, ..Default::default() });
/// assert_eq!(object.gvk().unwrap().kind(), "Status");
/// assert_eq!(object.downcast_ref::<Status>().map(|status| status.code), Some(404));
/// ```
#[diagnostic::on_unimplemented(note = "add `#[derive(Object)]` and `#[object(group = .., version = ..)]` to `{Self}`")]
pub trait Object: Erased + Debug {
    /// What the object calls itself: the default of its type, or what an `Unstructured` holds.
    /// Only a scheme knows it for a `Foreign`.
    fn gvk(&self) -> Option<GroupVersionKind>;

    /// Its name, labels and so on, unless it is of a kind without `ObjectMeta`.
    ///
    /// Metadata that only serde knows, as in a `Foreign`, cannot be lent. [`StoredObject`] reads
    /// and writes that too.
    fn metadata(&self) -> Option<&dyn Metadata>;

    /// [`metadata`](Self::metadata), to edit.
    fn metadata_mut(&mut self) -> Option<&mut dyn Metadata>;
}

/// What `dyn Object` needs of traits that are not dyn-compatible. Only top-level objects pay for it.
/// Its methods are in scope wherever `Object` is a bound, so their names keep out of the way.
#[doc(hidden)]
pub trait Erased: Any + Send + Sync {
    fn erased_view(&self) -> Ref<'_>;
    fn erased_place(&mut self) -> Mut<'_>;
    fn erased_any(&mut self) -> &mut dyn Any;
    fn erased_shape(&self) -> Shape;
    fn erased_zero(&self) -> Box<dyn Object>;
    fn erased_clone(&self) -> Box<dyn Object>;
    fn erased_eq(&self, other: &dyn Any) -> bool;
    /// Becomes `other`, if that has the same type.
    fn erased_assign(&mut self, other: Box<dyn Any>);
    fn erased_type_name(&self) -> &'static str;
}

impl<T: Object + Reflect + Clone + PartialEq> Erased for T {
    fn erased_view(&self) -> Ref<'_> {
        self.view()
    }

    fn erased_place(&mut self) -> Mut<'_> {
        self.place()
    }

    fn erased_any(&mut self) -> &mut dyn Any {
        self
    }

    fn erased_shape(&self) -> Shape {
        T::shape()
    }

    fn erased_zero(&self) -> Box<dyn Object> {
        new_object::<T>()
    }

    fn erased_clone(&self) -> Box<dyn Object> {
        Box::new(self.clone())
    }

    fn erased_eq(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn erased_assign(&mut self, other: Box<dyn Any>) {
        if let Ok(other) = other.downcast() {
            *self = *other;
        }
    }

    fn erased_type_name(&self) -> &'static str {
        std::any::type_name::<T>()
    }
}

impl<T: Kind> Object for T {
    fn gvk(&self) -> Option<GroupVersionKind> {
        Some(T::GVK)
    }

    fn metadata(&self) -> Option<&dyn Metadata> {
        object_meta(self.metadata_field())
    }

    fn metadata_mut(&mut self) -> Option<&mut dyn Metadata> {
        object_meta_mut(self.metadata_field_mut())
    }
}

fn object_meta(field: Option<&dyn Any>) -> Option<&dyn Metadata> {
    Some(field?.downcast_ref::<ObjectMeta>()?)
}

fn object_meta_mut(field: Option<&mut dyn Any>) -> Option<&mut dyn Metadata> {
    Some(field?.downcast_mut::<ObjectMeta>()?)
}

impl dyn Object {
    /// Whether this is a `T`.
    pub fn is<T: Object>(&self) -> bool {
        (self as &dyn Any).is::<T>()
    }

    /// The `T`, if this is one.
    pub fn downcast_ref<T: Object>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    /// The `T` to edit, if this is one.
    pub fn downcast_mut<T: Object>(&mut self) -> Option<&mut T> {
        (self as &mut dyn Any).downcast_mut()
    }

    /// The `T` if this is one, or else the object back.
    pub fn downcast<T: Object>(self: Box<Self>) -> Result<T, Box<Self>> {
        if !self.is::<T>() {
            return Err(self);
        }
        Ok(*(self as Box<dyn Any>).downcast().expect("the type was just checked"))
    }

    /// Whether its type is one of Kubernetes' own, from this crate or `apimachinery-api`. The protobuf tags of
    /// such a type are those that servers use.
    pub fn is_built_in(&self) -> bool {
        self.erased_shape().is_built_in()
    }

    /// Whether it holds unknown fields that were read from protobuf. They have tags and no names, so only
    /// protobuf can write them.
    pub fn has_nameless_fields(&self) -> bool {
        unseen::has_nameless(self.erased_view())
    }

    /// Whether every part of it keeps the fields that it does not declare. If not, the document that it was read
    /// from may have had more.
    pub fn keeps_unknown_fields(&self) -> bool {
        !unseen::drops_undeclared(self.erased_view())
    }

    pub(crate) fn concrete_type(&self) -> std::any::TypeId {
        (self as &dyn Any).type_id()
    }
}

impl<T: Object> From<T> for Box<dyn Object> {
    fn from(object: T) -> Self {
        Box::new(object)
    }
}

impl Clone for Box<dyn Object> {
    fn clone(&self) -> Self {
        (**self).erased_clone()
    }
}

/// Objects are equal if they have one type and equal values.
impl PartialEq for dyn Object {
    fn eq(&self, other: &Self) -> bool {
        self.erased_eq(other)
    }
}

/// Without this, `a == b` on two boxes moves `b`: <https://github.com/rust-lang/rust/issues/31740>.
impl PartialEq<&Self> for Box<dyn Object> {
    fn eq(&self, other: &&Self) -> bool {
        **self == ***other
    }
}

/// A zero `T`, for decoding into.
pub(crate) fn new_object<T: Object + Reflect>() -> Box<dyn Object> {
    Box::new(T::zero())
}
